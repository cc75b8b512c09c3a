//! Clipping against the view volume and the user's planes.

use super::{Setup, ShadedVertex};
use crate::limits::CLIP_PLANES;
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
    fn distance(self, vertex: &ShadedVertex) -> f32 {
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

/// Each plane adds at most one corner to a convex polygon.
const MOST_CORNERS: usize = 3 + VIEW_VOLUME.len() + CLIP_PLANES;

impl Setup {
    fn planes(&self) -> impl Iterator<Item = Plane> {
        let user = self.enables.clip_planes().map(|index| Plane::User(self.clip_planes[index]));
        VIEW_VOLUME.into_iter().map(Plane::View).chain(user)
    }

    pub fn is_visible(&self, vertex: &ShadedVertex) -> bool {
        self.planes().all(|plane| plane.distance(vertex) >= 0.0)
    }

    pub fn is_within_user_planes(&self, vertex: &ShadedVertex) -> bool {
        self.planes().skip(VIEW_VOLUME.len()).all(|plane| plane.distance(vertex) >= 0.0)
    }

    /// The part of a line that is inside, if any.
    pub fn clip_line(&self, [from, to]: [ShadedVertex; 2]) -> Option<[ShadedVertex; 2]> {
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
    pub fn clip_polygon(
        &self,
        corners: &mut [ShadedVertex; 3],
        visible: impl FnOnce(&mut [ShadedVertex]),
    ) {
        if corners.iter().all(|corner| self.is_visible(corner)) {
            return visible(corners);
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
                        crossing.set_starts_boundary(matches!(plane, Plane::User(_)));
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
