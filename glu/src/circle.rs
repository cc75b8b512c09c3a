//! Directions around a circle, computed once for all the rings of a shape.

use std::f64::consts::{PI, TAU};

use fixedgl::glam::{DVec2, Vec2};

/// The cosine and sine of `steps + 1` angles, evenly from `start` through `sweep` radians.
///
/// A whole turn ends exactly where it began, so that its seam has no crack.
pub(crate) fn arc(start: f64, sweep: f64, steps: usize) -> Vec<Vec2> {
    let closed = sweep.abs() == TAU;
    let share = |step| if closed && step == steps { 0.0 } else { step as f64 / steps as f64 };
    (0..=steps).map(|step| DVec2::from_angle(start + sweep * share(step)).as_vec2()).collect()
}

/// The height and the radius of each ring of a unit sphere, from the pole at +z down.
pub(crate) fn meridian(stacks: usize) -> Vec<Vec2> {
    let mut rings = arc(0.0, PI, stacks);
    rings[stacks] = Vec2::NEG_X;
    rings
}
