//! The BSP tree, with the potentially visible set of each of its leaves.

use std::ops::Range;

use fixedgl::glam::{Vec3, Vec4};

/// No honest tree comes near this depth; the limit keeps a walk through any tree short.
pub(super) const MAX_DEPTH: usize = 1024;

/// A node's children come after it, and every index is in range: the loader sees to that.
#[derive(Clone)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) leaf_faces: Vec<u32>,
    /// For each leaf, a bit for every leaf from 1 on. A zero byte is followed by its repeat count.
    pub(super) visibility: Vec<u8>,
    /// How many leaves have such a bit.
    pub(super) world_leaves: usize,
}

#[derive(Clone)]
pub(super) struct Node {
    pub plane: Vec4,
    /// In front of the plane, and behind it.
    pub children: [Child; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Child {
    Node(usize),
    Leaf(usize),
}

#[derive(Clone)]
pub(super) struct Leaf {
    pub faces: Range<usize>,
    /// Where its bits start. From a leaf without any, everything may be seen.
    pub visibility: Option<usize>,
}

impl Tree {
    /// The leaf that stands for all solid space.
    pub const SOLID: usize = 0;

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    pub fn faces_in(&self, leaf: usize) -> impl Iterator<Item = usize> {
        self.leaf_faces[self.leaves[leaf].faces.clone()].iter().map(|&face| face as usize)
    }

    pub fn leaf_at(&self, point: Vec3) -> usize {
        let mut child = Child::Node(0);
        loop {
            match child {
                Child::Leaf(leaf) => return leaf,
                Child::Node(index) => {
                    let node = &self.nodes[index];
                    child = node.children[usize::from(node.plane.dot(point.extend(1.0)) < 0.0)];
                }
            }
        }
    }

    /// Whether the box reaches into one of the `marked` leaves.
    pub fn touches(&self, center: Vec3, half_size: Vec3, marked: &[bool]) -> bool {
        self.touches_below(Child::Node(0), center, half_size + 1.0, marked)
    }

    fn touches_below(&self, child: Child, center: Vec3, half: Vec3, marked: &[bool]) -> bool {
        match child {
            Child::Leaf(leaf) => marked[leaf],
            Child::Node(index) => {
                let Node { plane, children: [front, back] } = self.nodes[index];
                let (height, reach) =
                    (plane.dot(center.extend(1.0)), plane.truncate().abs().dot(half));
                height > -reach && self.touches_below(front, center, half, marked)
                    || height < reach && self.touches_below(back, center, half, marked)
            }
        }
    }

    /// Marks every leaf that may be seen from `leaf`.
    pub fn mark_visible_from(&self, leaf: usize, marked: &mut [bool]) {
        let Some(start) = self.leaves[leaf].visibility.filter(|_| leaf != Self::SOLID) else {
            return marked.fill(true);
        };
        marked[leaf] = true;
        let mut bytes = self.visibility[start..].iter();
        let mut groups = marked[1..=self.world_leaves].chunks_mut(8);
        while let (Some(&bits), Some(group)) = (bytes.next(), groups.next()) {
            for (bit, mark) in group.iter_mut().enumerate() {
                *mark |= bits >> bit & 1 == 1;
            }
            if bits == 0
                && let Some(&repeats @ 2..) = bytes.next()
            {
                groups.nth(usize::from(repeats) - 2);
            }
        }
    }
}
