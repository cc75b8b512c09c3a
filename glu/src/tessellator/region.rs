//! The part of the plane that a polygon's winding rule selects.

use std::collections::HashMap;

use fixedgl::glam::{DVec3, I64Vec2, IVec2};
use i_triangle::i_overlay::core::edge_data::{EdgeDataMerge, OverlayEdgeData};
use i_triangle::i_overlay::core::edge_overlay::{EdgeOverlay, InputEdge};
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::ShapeType;
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::output::{Crossing, Vertices};
use super::plane::GRID_SIZE;
use super::polygon::{Polygon, WindingRule};
use crate::error::{Error, check_room_for};

type Point = IntPoint<i32>;

/// A generous estimate of what the libraries take for an edge. They abort if they cannot have it.
const BYTES_PER_EDGE: usize = 1024;

/// The two vertices of the polygon's edge that a piece of the boundary was cut from.
#[derive(Clone, Copy, PartialEq)]
struct Source([u32; 2]);

impl<C> OverlayEdgeData<C> for Source {
    type Store = ();

    /// Edges that lie on each other serve equally well.
    fn merge(edges: EdgeDataMerge<C, Self>, (): &mut ()) -> Self {
        edges.lhs_data
    }
}

pub(super) struct Region {
    /// Each connected part: its outer contour, then its holes.
    pub shapes: Vec<Vec<Vec<Point>>>,
    pub vertices: Vertices,
    numbers: HashMap<IVec2, usize>,
}

impl Region {
    pub fn of(polygon: &Polygon, points: &[I64Vec2]) -> Result<Self, Error> {
        check_room_for(points.len(), BYTES_PER_EDGE)?;
        let (mut overlay, fill_rule) = overlay(polygon, points);
        let shapes = overlay.build_vector_shapes(OverlayRule::Union, fill_rule);
        // Crossings have made more edges.
        check_room_for(shapes.iter().flatten().map(Vec::len).sum(), BYTES_PER_EDGE)?;

        let mut vertices = Vertices::of(polygon.positions.clone());
        // Backward, so that the first in each place stays.
        let own = points.iter().enumerate().rev().map(|(number, at)| (at.as_ivec2(), number));
        let mut numbers: HashMap<_, _> = own.collect();
        for contour in shapes.iter().flatten() {
            for (before, after) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                numbers.entry(place(after.a)).or_insert_with_key(|at| {
                    add_crossing(&mut vertices, points, at.as_i64vec2(), [before.data, after.data])
                });
            }
        }
        let shapes = shapes.into_iter().map(|shape| {
            shape.iter().map(|contour| contour.iter().map(|edge| edge.a).collect()).collect()
        });
        Ok(Self { shapes: shapes.collect(), vertices, numbers })
    }

    /// The number of the vertex at a point of one of the shapes.
    pub fn vertex_at(&self, point: Point) -> usize {
        self.numbers[&place(point)]
    }
}

/// Edges whose union, under the fill rule, is the polygon's region.
fn overlay(polygon: &Polygon, points: &[I64Vec2]) -> (EdgeOverlay<i32, Source>, FillRule) {
    let fill_rule = match polygon.winding_rule {
        WindingRule::Odd => FillRule::EvenOdd,
        WindingRule::NonZero => FillRule::NonZero,
        WindingRule::Positive | WindingRule::AbsGeqTwo => FillRule::Positive,
        WindingRule::Negative => FillRule::Negative,
    };
    // The library lacks this rule. A clockwise frame takes 1 from every winding number, so that 2 is
    // the least that is positive. The same with the contours reversed finds -2 and below.
    let twice = polygon.winding_rule == WindingRule::AbsGeqTwo;
    let mut overlay = EdgeOverlay::new(points.len());
    let mut add = |from: I64Vec2, to: I64Vec2, data, shape| {
        let [a, b] = [from, to].map(|at| Point::new(at.x as i32, at.y as i32));
        overlay.add_edge(InputEdge { a, b, data }, shape);
    };
    for [from, to] in polygon.edges() {
        let source = Source([from as u32, to as u32]);
        add(points[from], points[to], source, ShapeType::Subject);
        if twice {
            add(points[to], points[from], source, ShapeType::Clip);
        }
    }
    if twice {
        let (low, high) = (-GRID_SIZE / 2, GRID_SIZE * 3 / 2);
        let frame = [[low, low], [low, high], [high, high], [high, low], [low, low]];
        for side in frame.windows(2) {
            for shape in [ShapeType::Subject, ShapeType::Clip] {
                add(side[0].into(), side[1].into(), Source([0; 2]), shape);
            }
        }
    }
    (overlay, fill_rule)
}

/// Adds the vertex where two edges cross, and gives its number. Each edge counts for half.
fn add_crossing(
    vertices: &mut Vertices,
    points: &[I64Vec2],
    at: I64Vec2,
    edges: [Source; 2],
) -> usize {
    let [[a, b], [c, d]] = edges.map(|edge| edge.0.map(|end| end as usize));
    let [first, second] = [(a, b), (c, d)].map(|(from, to)| {
        let (part, whole) = (at - points[from], points[to] - points[from]);
        (part.dot(whole) as f64 / whole.length_squared() as f64).clamp(0.0, 1.0) / 2.0
    });
    let (sources, weights) = ([a, b, c, d], [0.5 - first, first, 0.5 - second, second]);
    let position: DVec3 = (0..4).map(|end| vertices.positions[sources[end]] * weights[end]).sum();
    vertices.crossings.push(Crossing { sources, weights: weights.map(|weight| weight as f32) });
    vertices.positions.push(position);
    vertices.positions.len() - 1
}

fn place(point: Point) -> IVec2 {
    IVec2::new(point.x, point.y)
}
