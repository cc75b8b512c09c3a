//! Clipping against the view volume and the user's planes.

use super::shade::Corner;
use crate::state::State;
use crate::vocabulary::limits::CLIP_PLANES;
use glam::{Vec4, vec4};

#[derive(Clone, Copy)]
enum Plane {
    /// In clip coordinates.
    View(Vec4),
    /// In eye coordinates.
    User(Vec4),
}

impl Plane {
    /// How far inside `vertex` is.
    fn distance(self, vertex: &Corner) -> f32 {
        match self {
            Self::View(plane) => plane.dot(vertex.clip),
            Self::User(plane) => plane.dot(vertex.eye),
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

/// A bit for each side of the view volume that a point is not within.
#[inline]
pub(crate) fn outcode(clip: Vec4) -> u32 {
    let w = Vec4::splat(clip.w);
    !(clip.cmple(w).bitmask() | clip.cmpge(-w).bitmask() << 4) & 0x77
}

/// Each plane adds at most one corner to a convex polygon.
const MOST_CORNERS: usize = 3 + VIEW_VOLUME.len() + CLIP_PLANES;

/// Clips in one state.
#[derive(Clone, Copy)]
pub(crate) struct Clipper<'a>(&'a State);

impl<'a> Clipper<'a> {
    pub fn new(state: &'a State) -> Self {
        Self(state)
    }

    fn planes(&self) -> impl Iterator<Item = Plane> {
        let user = self
            .0
            .enables
            .clip_planes()
            .map(|index| Plane::User(self.0.transform.clip_planes[index]));
        VIEW_VOLUME.into_iter().map(Plane::View).chain(user)
    }

    #[inline]
    pub fn is_visible(&self, vertex: &Corner) -> bool {
        outcode(vertex.clip) == 0 && self.is_within_user_planes(vertex)
    }

    pub fn is_within_user_planes(&self, vertex: &Corner) -> bool {
        let planes = &self.0.transform.clip_planes;
        self.0.enables.clip_planes().all(|index| planes[index].dot(vertex.eye) >= 0.0)
    }

    /// The part of a line that is inside, if any.
    pub fn clip_line(&self, [from, to]: [Corner; 2]) -> Option<[Corner; 2]> {
        if self.is_visible(&from) && self.is_visible(&to) {
            return Some([from, to]);
        }
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for plane in self.planes() {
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

    /// Calls `visible` with the outline of what is inside of a triangle, if anything is.
    ///
    /// As on Mesa and NVIDIA, a cut by a user's plane is a boundary edge, and one by the view volume
    /// is not.
    pub fn clip_polygon(&self, corners: &mut [Corner; 3], visible: impl FnOnce(&mut [Corner])) {
        if corners.iter().all(|corner| self.is_visible(corner)) {
            return visible(corners);
        }
        if corners.iter().fold(!0, |beyond, corner| beyond & outcode(corner.clip)) != 0 {
            return;
        }
        let mut buffers = [[corners[0]; MOST_CORNERS]; 2];
        let [mut outline, mut cut] = buffers.each_mut();
        outline[..3].copy_from_slice(corners);
        let mut len = 3;
        for plane in self.planes() {
            let mut kept = 0;
            let mut keep = |vertex| {
                // Rounding can bend a sliver so that a plane crosses it more than twice.
                if let Some(place) = cut.get_mut(kept) {
                    (*place, kept) = (vertex, kept + 1);
                }
            };
            for at in 0..len {
                let (from, to) = (&outline[at], &outline[(at + 1) % len]);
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
        if len >= 3 {
            visible(&mut outline[..len]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::software::shade::VertexStage;

    #[test]
    fn what_clipping_leaves_is_inside_and_on_the_triangle() {
        let (state, mut dice) = (State::default(), fastrand::Rng::with_seed(4));
        let (stage, mut seen) = (VertexStage::new(&state), 0);
        for _ in 0..500 {
            let mut corners = glam::Vec3::AXES.map(|weights| {
                let [x, y, z] = [(); 3].map(|()| dice.f32() * 4.0 - 2.0);
                Corner { weights, ..stage.place(vec4(x, y, z, 1.0)) }
            });
            let whole =
                glam::Mat3::from_cols_array_2d(&corners.map(|it| it.clip.truncate().into()));
            Clipper::new(&state).clip_polygon(&mut corners, |outline| {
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
