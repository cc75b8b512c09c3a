//! One primitive that is to be drawn.

use super::column::Vertices;
use super::indices::Elements;
use super::primitive::{Primitive, Topology};
use std::ops::Range;

/// Some parts of one primitive.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub vertices: &'a dyn Vertices,
    pub primitive: Primitive,
    pub elements: Elements<'a>,
    pub parts: Range<usize>,
}

impl<'a> Job<'a> {
    #[inline]
    pub fn whole(vertices: &'a dyn Vertices, primitive: Primitive, elements: Elements<'a>) -> Self {
        Self { vertices, primitive, elements, parts: 0..primitive.parts(elements.len()) }
    }

    /// The separate points, lines or triangles that `indices` name.
    pub fn listed(vertices: &'a dyn Vertices, topology: Topology, indices: &'a [u32]) -> Self {
        Self::whole(vertices, topology.into(), Elements::Indexed(indices.into()))
    }

    /// Whether going through all vertices from the lowest to the highest is no more work than going
    /// through those that are named.
    #[inline]
    pub fn is_dense(&self) -> bool {
        self.elements.span().len() <= 2 * self.elements.len()
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.parts == (0..self.primitive.parts(self.elements.len()))
    }

    /// The same in jobs of at most so many `parts`.
    pub fn pieces(&self, parts: usize) -> impl Iterator<Item = Self> {
        let piece = move |start| Self { parts: start..self.parts.end.min(start + parts), ..*self };
        self.parts.clone().step_by(parts).map(piece)
    }
}
