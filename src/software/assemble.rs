//! From vertices to points, lines and triangles: facing, culling and the polygon modes. Only
//! positions are read here, so what is never seen is never shaded.

use super::clip::{Clipper, outcode};
use super::shade::{Corner, VertexStage};
use crate::geometry::{Column, Diagonal, Elements, Primitive, Topology, Vertices};
use crate::state::{Attribute, PolygonMode, RenderMode, Side, State, Winding};
use crate::vocabulary::Checked;
use glam::{Mat3, Vec3, Vec4Swizzles};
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
}

/// The point, line or triangle that some corners lie on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    /// What the corners' weights refer to. Flat shading takes the last one's colours.
    pub vertices: [usize; 3],
    pub side: Side,
    /// Whether the corners are of a polygon's outline. They are then already clipped, and only
    /// their `clip` has the polygon offset.
    pub is_outline: bool,
}

/// What takes assembled primitives.
pub(crate) trait Sink {
    fn point(&mut self, part: Part, corner: Corner);
    /// `starts_strip` is where the stipple pattern starts over.
    fn line(&mut self, part: Part, ends: [Corner; 2], starts_strip: bool);
    /// A filled triangle that culling has spared. It is not clipped yet.
    fn triangle(&mut self, part: Part, corners: [Corner; 3]);
}

pub(crate) struct Assembler<'a> {
    pub state: &'a State,
    pub diagonal: Diagonal,
    /// The bits of depth, by which a polygon offset goes.
    pub depth_bits: u32,
}

impl Assembler<'_> {
    pub fn assemble(&self, job: &Job, sink: &mut dyn Sink) -> Checked {
        let Job { vertices, primitive, elements, .. } = *job;
        let Some(positions) = vertices.column(Attribute::Position)? else { return Ok(()) };
        let stage = VertexStage::new(self.state);
        let place = |index, weights| Corner { weights, ..stage.place(positions.read(index)) };
        let span = elements.span();
        let stays_beyond = |beyond: u32, index| {
            Some(beyond & outcode(place(index, Vec3::X).clip)).filter(|&it| it != 0)
        };
        if span.len() <= elements.len() && span.into_iter().try_fold(!0, stays_beyond).is_some() {
            return Ok(());
        }
        let part = |vertices| Part { vertices, side: Side::Front, is_outline: false };
        match primitive.topology() {
            Topology::Points => {
                for index in job.parts.clone().map(|k| elements.get(k)) {
                    sink.point(part([index; 3]), place(index, Vec3::X));
                }
            }
            Topology::Lines => {
                for k in job.parts.clone() {
                    let [from, to] = primitive.line(k, elements.len());
                    let (from, to) = (elements.get(from), elements.get(to));
                    let ends = [place(from, Vec3::X), place(to, Vec3::Y)];
                    sink.line(part([from, to, to]), ends, k == 0 || primitive == Primitive::Lines);
                }
            }
            Topology::Triangles => {
                let flags = vertices.column(Attribute::EdgeFlag)?;
                let flags =
                    flags.unwrap_or(Column::current(&self.state.current, Attribute::EdgeFlag));
                let flagged = |index| !primitive.heeds_edge_flags() || flags.read(index).x != 0.0;
                let all = primitive.parts(elements.len());
                for k in job.parts.clone() {
                    let indices = primitive.triangle(k, self.diagonal).map(|at| elements.get(at));
                    let outer = primitive.outer_edges(k, all);
                    let corner = |at: usize| Corner {
                        starts_boundary: outer[at] && flagged(indices[at]),
                        ..place(indices[at], Vec3::AXES[at])
                    };
                    let corners = [corner(0), corner(1), corner(2)];
                    let starts_polygon = match primitive {
                        Primitive::Polygon => k == 0,
                        Primitive::Quads | Primitive::QuadStrip => k % 2 == 0,
                        _ => true,
                    };
                    self.triangle(part(indices), corners, starts_polygon, sink);
                }
            }
        }
        Ok(())
    }

    fn triangle(
        &self,
        mut part: Part,
        mut corners: [Corner; 3],
        mut starts_polygon: bool,
        sink: &mut dyn Sink,
    ) {
        let State { polygon, enables, .. } = self.state;
        // In homogeneous coordinates the winding is right even for corners behind the eye.
        let [a, b, c] = corners.each_ref().map(|corner| corner.clip.xyw());
        let counter_clockwise = Mat3::from_cols(a, b - a, c - a).determinant() > 0.0;
        let front = counter_clockwise == (polygon.front_face == Winding::CounterClockwise);
        part.side = if front { Side::Front } else { Side::Back };
        let Some(mode) = self.state.polygon_mode(part.side) else { return };
        if mode == PolygonMode::Fill {
            return sink.triangle(part, corners);
        }
        let clipper = Clipper::new(self.state);
        let is_clipped = !corners.iter().all(|corner| clipper.is_visible(corner));
        if is_clipped {
            starts_polygon = true;
        } else if mode == PolygonMode::Line {
            // The last corner's edge goes first: in a polygon it joins on to the one before.
            corners = [corners[2], corners[0], corners[1]];
        }
        part.is_outline = true;
        clipper.clip_polygon(&mut corners, |outline| {
            if enables.has(mode.offset_switch()) && self.state.render_mode == RenderMode::Render {
                self.offset(outline);
            }
            if is_clipped && mode == PolygonMode::Point {
                // Mesa makes a fan of it, whose first triangle ends on the first corner.
                let turned = if outline.len() == 3 { 3 } else { 2 };
                outline[..turned].rotate_left(1);
            }
            for (at, &from) in outline.iter().enumerate().filter(|(_, from)| from.starts_boundary) {
                if mode == PolygonMode::Point {
                    sink.point(part, from);
                } else {
                    let to = *outline.get(at + 1).unwrap_or(&outline[0]);
                    sink.line(part, [from, to], std::mem::take(&mut starts_polygon));
                }
            }
        });
    }

    fn offset(&self, outline: &mut [Corner]) {
        let [a, b, c] = [0, 1, 2].map(|at| self.state.viewport.to_window(outline[at].clip));
        let normal = (b - a).cross(c - a);
        let slope = (normal.truncate() / normal.z).abs().max_element();
        let offset = &self.state.polygon.offset;
        // A float near 1 resolves no more than 23 bits.
        let depth = offset.units * 0.5_f32.powi(self.depth_bits.min(23) as i32)
            + if slope.is_finite() { offset.factor * slope } else { 0.0 };
        let shift = depth / self.state.viewport.scale().z;
        for vertex in outline.iter_mut().filter(|_| shift.is_finite()) {
            let (z, w) = (vertex.clip.z, vertex.clip.w);
            vertex.clip.z = (z + shift * w).min(w).max(-w);
        }
    }
}
