//! From space to a grid of integers in the polygon's plane.

use fixedgl::glam::{DVec2, DVec3, I64Vec2};

use super::polygon::{MAX_POLYGON_VERTICES, Polygon};
use crate::error::{Error, NO_MEMORY, check_room_for, require};

/// Points lie from 0 to this on both axes, which is finer than the `f32` that they are drawn in.
pub(super) const GRID_SIZE: i64 = 1 << 29;

/// `GLU_TESS_MAX_COORD`. Products of two differences stay finite.
const MAX_COORDINATE: f64 = 1e150;

/// Enough for a vertex on the grid, its copy in the result, and its triangle of a fan.
const BYTES_PER_VERTEX: usize = 192;

/// Each vertex on the grid, as seen from where the normal points.
pub(super) fn flatten(polygon: &Polygon) -> Result<Vec<I64Vec2>, Error> {
    if polygon.is_incomplete {
        return Err(NO_MEMORY);
    }
    let positions = &polygon.positions;
    require(positions.len() <= MAX_POLYGON_VERTICES, "the polygon has too many vertices")?;
    let in_range = |at: &DVec3| at.abs().cmple(DVec3::splat(MAX_COORDINATE)).all();
    require(positions.iter().all(in_range), "a coordinate is too large, or not a number")?;
    require(polygon.normal.is_finite(), "the normal is not finite")?;
    check_room_for(positions.len(), BYTES_PER_VERTEX)?;

    let given = polygon.normal != DVec3::ZERO;
    let normal = if given { polygon.normal } else { plane_of(positions) };
    // Dropping a coordinate, as GLU does, adds no rounding.
    let axis = normal.abs().max_position();
    let flat = |at: &DVec3| DVec2::new(at[(axis + 1) % 3], at[(axis + 2) % 3]);
    let low = positions.iter().map(flat).fold(DVec2::INFINITY, DVec2::min);
    let high = positions.iter().map(flat).fold(DVec2::NEG_INFINITY, DVec2::max);
    let scale = (high - low).map(scale_for);
    let snap = |at| ((flat(at) - low) * scale).round().as_i64vec2();
    let mut points: Vec<_> = positions.iter().map(snap).collect();

    let area = |[from, to]: [usize; 2]| i128::from(points[from].perp_dot(points[to]));
    let from_behind =
        if given { normal[axis] < 0.0 } else { polygon.edges().map(area).sum::<i128>() < 0 };
    if from_behind {
        points.iter_mut().for_each(|point| point.y = GRID_SIZE - point.y);
    }
    Ok(points)
}

/// A normal, of either sign, of a large triangle of `positions`. A sum over the contours would not
/// do: that of a figure of eight is zero.
fn plane_of(positions: &[DVec3]) -> DVec3 {
    let largest = |best: DVec3, next: DVec3| {
        if next.abs().max_element() > best.abs().max_element() { next } else { best }
    };
    let spokes = positions.iter().map(|at| at - positions[0]);
    let longest = spokes.clone().fold(DVec3::ZERO, largest);
    let along = longest / longest.abs().max_element().max(f64::MIN_POSITIVE);
    spokes.map(|spoke| spoke.cross(along)).fold(DVec3::ZERO, largest)
}

/// What makes `extent` fill over half of the grid. It is a power of two, so that round coordinates
/// that are in line stay exactly so.
fn scale_for(extent: f64) -> f64 {
    const EXPONENT: u64 = 0x7FF << 52;
    let next_power = 2.0 * f64::from_bits(extent.max(1e-290).to_bits() & EXPONENT);
    GRID_SIZE as f64 / next_power
}
