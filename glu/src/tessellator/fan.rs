//! The usual polygon, whose first vertex sees all the others, is a fan. It is one in GLU too, so
//! its colours are interpolated alike.

use fixedgl::glam::I64Vec2;

use super::output::Corner;
use super::polygon::{Polygon, WindingRule};

/// The corners of the fan, if the polygon is one.
pub(super) fn fill(polygon: &Polygon, points: &[I64Vec2]) -> Option<Vec<Corner>> {
    if !polygon.is_one_contour() || points.len() < 3 {
        return None;
    }
    let last = points.len() - 1;
    let turn = |from: usize, to: usize| (points[from] - points[0]).perp_dot(points[to] - points[0]);
    let winding = turn(1, 2).signum();
    let turns_one_way = (1..last).all(|spoke| turn(spoke, spoke + 1) * winding > 0);
    // Once past half a turn, the spokes must stop short of a whole one.
    let sides = (2..=last).map(|spoke| turn(1, spoke) * winding);
    let overlaps = sides.skip_while(|&side| side > 0).skip(1).any(|side| side >= 0);
    if !turns_one_way || overlaps {
        return None;
    }

    let inside = match polygon.winding_rule {
        WindingRule::Odd | WindingRule::NonZero => true,
        WindingRule::Positive => winding > 0,
        WindingRule::Negative => winding < 0,
        WindingRule::AbsGeqTwo => false,
    };
    let rim = |spoke| if winding > 0 { spoke } else { last + 1 - spoke };
    let triangle =
        |spoke| [(0, spoke == 1), (rim(spoke), true), (rim(spoke + 1), spoke + 1 == last)];
    let corners = (1..last).filter(|_| inside).flat_map(triangle);
    Some(corners.map(|(vertex, edge_flag)| Corner { vertex, edge_flag }).collect())
}
