//! Clipping against the view volume and the user's planes.

use crate::state::State;
use crate::vocabulary::limits::CLIP_PLANES;
use glam::{Mat4, Vec3, Vec4, vec4};

/// A vertex in clip coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub clip: Vec4,
    pub beyond: Planes,
}

bitflags::bitflags! {
    /// The planes that something is not within.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Planes: u32 {
        const FAR = 0x04;
        const NEAR = 0x40;
        const VIEW = 0x77;
        const USER = 0x3F00;
    }
}

/// A place on a point, line or triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub clip: Vec4,
    /// Its share of the attributes of each of the part's vertices.
    pub weights: Vec3,
    /// Which of those it is, unless clipping made it.
    pub vertex: Option<u8>,
    /// Whether the edge that starts here shows in an outline.
    pub starts_boundary: bool,
}

impl Corner {
    /// The part's own vertex number `at`.
    #[inline]
    pub fn of_vertex(at: usize, clip: Vec4) -> Self {
        Self { clip, weights: Vec3::AXES[at], vertex: Some(at as u8), starts_boundary: true }
    }

    /// The place a share `t` of the way to `other`, with this one's edge flag.
    fn lerp(&self, other: &Self, t: f32) -> Self {
        let clip = self.clip + (other.clip - self.clip) * t;
        let weights = self.weights + (other.weights - self.weights) * t;
        Self { clip, weights, vertex: None, ..*self }
    }
}

#[derive(Clone, Copy)]
enum Plane {
    /// In clip coordinates.
    View(Vec4),
    /// How far inside each of the part's vertices is.
    User(Vec3),
}

impl Plane {
    /// How far inside `corner` is.
    fn distance(self, corner: &Corner) -> f32 {
        match self {
            Self::View(plane) => plane.dot(corner.clip),
            Self::User(distances) => distances.dot(corner.weights),
        }
    }
}

const VIEW_VOLUME: [Vec4; 6] = [
    vec4(-1.0, 0.0, 0.0, 1.0),
    vec4(1.0, 0.0, 0.0, 1.0),
    vec4(0.0, -1.0, 0.0, 1.0),
    vec4(0.0, 1.0, 0.0, 1.0),
    vec4(0.0, 0.0, 1.0, 1.0),
    vec4(0.0, 0.0, -1.0, 1.0),
];

/// Each plane adds at most one corner to a convex polygon.
const MOST_CORNERS: usize = 3 + VIEW_VOLUME.len() + CLIP_PLANES;

/// Places and clips in one state. A part's `vertices` are given in object coordinates.
pub(crate) struct Clipper<'a> {
    state: &'a State,
    to_clip: Mat4,
}

impl<'a> Clipper<'a> {
    #[inline]
    pub fn new(state: &'a State) -> Self {
        Self { state, to_clip: state.matrices.projection.top * state.matrices.modelview.top }
    }

    #[inline(always)]
    pub fn place(&self, vertex: Vec4) -> Placed {
        let clip = self.to_clip * vertex;
        let w = Vec4::splat(clip.w);
        let mut beyond = !(clip.cmple(w).bitmask() | clip.cmpge(-w).bitmask() << 4) & 0x77;
        for plane in self.state.enables.clip_planes() {
            let is_within = self.user_distance(plane, vertex) >= 0.0;
            beyond |= u32::from(!is_within) << (8 + plane);
        }
        Placed { clip, beyond: Planes::from_bits_retain(beyond) }
    }

    fn user_distance(&self, plane: usize, vertex: Vec4) -> f32 {
        self.state.transform.clip_planes[plane].dot(self.state.matrices.modelview.top * vertex)
    }

    fn planes(&self, vertices: [Vec4; 3]) -> impl Iterator<Item = Plane> {
        let user =
            move |plane| Plane::User(vertices.map(|it| self.user_distance(plane, it)).into());
        VIEW_VOLUME.into_iter().map(Plane::View).chain(self.state.enables.clip_planes().map(user))
    }

    /// The part of a line that is inside, if any.
    pub fn clip_line(&self, [from, to]: [Corner; 2], vertices: [Vec4; 3]) -> Option<[Corner; 2]> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for plane in self.planes(vertices) {
            let (start, end) = (plane.distance(&from), plane.distance(&to));
            let crossing = start / (start - end);
            match (start >= 0.0, end >= 0.0) {
                (true, true) => {}
                (false, true) if crossing.is_finite() => enter = enter.max(crossing),
                (true, false) if crossing.is_finite() => leave = leave.min(crossing),
                _ => return None,
            }
        }
        let first = if enter > 0.0 { from.lerp(&to, enter) } else { from };
        let last = if leave < 1.0 { from.lerp(&to, leave) } else { to };
        (enter < leave).then_some([first, last])
    }

    /// Calls `visible` with the outline of what is inside of a triangle, and tells if anything is.
    ///
    /// As on Mesa and NVIDIA, a cut by a user's plane is a boundary edge, and one by the view volume
    /// is not.
    pub fn clip_triangle(
        &self,
        corners: &[Corner; 3],
        vertices: [Vec4; 3],
        visible: impl FnOnce(&mut [Corner]),
    ) -> bool {
        let mut buffers = [[corners[0]; MOST_CORNERS]; 2];
        let [mut outline, mut cut] = buffers.each_mut();
        outline[..3].copy_from_slice(corners);
        let mut len = 3;
        for plane in self.planes(vertices) {
            let mut kept = 0;
            let mut keep = |corner| {
                // Rounding can bend a sliver so that a plane crosses it more than twice.
                if let Some(place) = cut.get_mut(kept) {
                    (*place, kept) = (corner, kept + 1);
                }
            };
            for at in 0..len {
                let (from, to) = (&outline[at], &outline[if at + 1 < len { at + 1 } else { 0 }]);
                let (start, end) = (plane.distance(from), plane.distance(to));
                if start >= 0.0 {
                    keep(*from);
                }
                if (start >= 0.0) != (end >= 0.0) {
                    let mut crossing = from.lerp(to, start / (start - end));
                    if start >= 0.0 {
                        crossing.starts_boundary = matches!(plane, Plane::User(_));
                    }
                    keep(crossing);
                }
            }
            (outline, cut, len) = (cut, outline, kept);
        }
        (len >= 3).then(|| visible(&mut outline[..len])).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_clipping_leaves_is_inside_and_on_the_triangle() {
        let (state, mut dice, mut seen) = (State::default(), fastrand::Rng::with_seed(4), 0);
        for _ in 0..500 {
            let vertices = [(); 3].map(|()| Vec3::from([(); 3].map(|()| dice.f32() * 4.0 - 2.0)));
            let whole = glam::Mat3::from_cols(vertices[0], vertices[1], vertices[2]);
            let vertices = vertices.map(|it| it.extend(1.0));
            let corners = [0, 1, 2].map(|at| Corner::of_vertex(at, vertices[at]));
            Clipper::new(&state).clip_triangle(&corners, vertices, |outline| {
                for corner in outline {
                    assert!(corner.clip.abs().max_element() < 1.0001);
                    assert!((whole * corner.weights).abs_diff_eq(corner.clip.truncate(), 1e-4));
                    seen += 1;
                }
            });
        }
        assert!(seen > 1000);
    }
}
