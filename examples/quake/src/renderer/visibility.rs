//! Chooses the faces of a frame: in the potentially visible set, in the frustum, facing the eye.

use std::ops::RangeInclusive;

use fixedgl::glam::{Mat4, Vec3, Vec4};

use super::level::{Finish, Level, Tree, bounds};

/// A face of a model.
#[derive(Clone, Copy)]
pub struct Surface {
    pub face: usize,
    pub model: usize,
    pub texture: usize,
    finish: Finish,
    plane: Vec4,
    center: Vec3,
    half_size: Vec3,
}

pub struct Visibility {
    /// In the order of drawing, which the two shorter lists keep.
    all: Vec<Surface>,
    potentially_visible: Vec<Surface>,
    visible: Vec<Surface>,
    /// The leaf that `potentially_visible` was made for.
    leaf: Option<usize>,
    /// For each leaf, whether it may be seen from there.
    leaves: Vec<bool>,
    /// One for each model, and so the world's first.
    frustums: Vec<Frustum>,
}

impl Visibility {
    pub fn new(level: &Level, lightmap_page: impl Fn(usize) -> usize) -> Self {
        let surface = |model: usize, index: usize| {
            let face = &level.faces[index];
            let [low, high] = bounds(face.vertices.iter().map(|vertex| vertex.position));
            let (center, half_size) = (low.midpoint(high), (high - low) / 2.0);
            let (texture, plane) = (face.texture, face.plane);
            Surface {
                face: index,
                model,
                texture,
                finish: level.textures[texture].finish,
                plane,
                center,
                half_size,
            }
        };
        let models = level.models.iter().enumerate();
        let mut all: Vec<_> = models
            .flat_map(|(index, model)| model.faces.clone().map(move |face| surface(index, face)))
            .collect();
        all.sort_by_key(|surface| (surface.finish, lightmap_page(surface.face), surface.texture));
        Self {
            potentially_visible: all.clone(),
            all,
            visible: Vec::new(),
            leaf: None,
            leaves: Vec::new(),
            frustums: Vec::new(),
        }
    }

    /// The visible surfaces of these finishes.
    pub fn surfaces(&self, finishes: RangeInclusive<Finish>) -> &[Surface] {
        let start = self.visible.partition_point(|surface| surface.finish < *finishes.start());
        let end = self.visible.partition_point(|surface| surface.finish <= *finishes.end());
        &self.visible[start..end]
    }

    pub fn update(&mut self, level: &Level, eye: Vec3, projection: Mat4, modelviews: &[Mat4]) {
        if let Some(tree) = &level.tree {
            let leaf = tree.leaf_at(eye);
            if self.leaf.replace(leaf) != Some(leaf) {
                self.enter(leaf, tree, level);
            }
        }
        self.frustums.clear();
        self.frustums
            .extend(modelviews.iter().map(|&modelview| Frustum::new(projection, modelview)));
        self.visible.clear();
        self.visible.extend(
            self.potentially_visible
                .iter()
                .filter(|surface| self.frustums[surface.model].sees(surface)),
        );
    }

    /// Whether a box in the world may show.
    pub fn sees(&self, level: &Level, center: Vec3, half_size: Vec3) -> bool {
        self.frustums[0].reaches(center, half_size)
            && level.tree.as_ref().is_none_or(|tree| tree.touches(center, half_size, &self.leaves))
    }

    fn enter(&mut self, leaf: usize, tree: &Tree, level: &Level) {
        let mut leaves = vec![false; tree.leaf_count()];
        tree.mark_visible_from(leaf, &mut leaves);
        let mut faces = faces_in(&leaves, tree, level);

        // Most maps were compiled for opaque water. Ours is not, so add what its far side sees.
        let water = self
            .all
            .iter()
            .filter(|surface| surface.finish == Finish::Water && faces[surface.face]);
        let sides = |surface: &Surface| {
            [-1.0, 1.0].map(|side| {
                tree.leaf_at(level.faces[surface.face].center() + surface.plane.truncate() * side)
            })
        };
        let mut shores: Vec<_> =
            water.flat_map(sides).filter(|&shore| shore != Tree::SOLID && !leaves[shore]).collect();
        if !shores.is_empty() {
            shores.sort_unstable();
            shores.dedup();
            shores.into_iter().for_each(|shore| tree.mark_visible_from(shore, &mut leaves));
            faces = faces_in(&leaves, tree, level);
        }

        // Leaves list only the world's faces. Those of other models count if they reach into one.
        let is_marked = |surface: &&Surface| match surface.model {
            _ if leaf == Tree::SOLID => true,
            0 => faces[surface.face],
            model => {
                let (origin, halfway) =
                    (level.models[model].origin, level.models[model].travel() / 2.0);
                tree.touches(
                    surface.center + origin + halfway,
                    surface.half_size + halfway.abs(),
                    &leaves,
                )
            }
        };
        self.potentially_visible.clear();
        self.potentially_visible.extend(self.all.iter().filter(is_marked));
        self.leaves = leaves;
    }
}

/// For each face, whether it lies in one of the marked leaves.
fn faces_in(leaves: &[bool], tree: &Tree, level: &Level) -> Vec<bool> {
    let mut faces = vec![false; level.faces.len()];
    (0..leaves.len())
        .filter(|&leaf| leaves[leaf])
        .flat_map(|leaf| tree.faces_in(leaf))
        .for_each(|face| faces[face] = true);
    faces
}

/// The camera, in a model's own coordinates.
struct Frustum {
    eye: Vec4,
    /// Left, right, bottom and top, facing inward.
    sides: [Vec4; 4],
}

impl Frustum {
    fn new(projection: Mat4, modelview: Mat4) -> Self {
        let Mat4 { x_axis: x, y_axis: y, w_axis: w, .. } = (projection * modelview).transpose();
        Self { eye: modelview.inverse().w_axis, sides: [w + x, w - x, w + y, w - y] }
    }

    fn sees(&self, surface: &Surface) -> bool {
        surface.plane.dot(self.eye) > 0.0 && self.reaches(surface.center, surface.half_size)
    }

    fn reaches(&self, center: Vec3, half_size: Vec3) -> bool {
        let inside =
            |side: &Vec4| side.dot(center.extend(1.0)) > -side.truncate().abs().dot(half_size);
        self.sides.iter().all(inside)
    }
}
