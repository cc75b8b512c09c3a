//! From shaded vertices to points, lines and triangles: flat shading, facing, culling and the
//! polygon modes.

use super::ShadedVertex;
use crate::geometry::{Diagonal, Primitive, Supply, Topology};
use crate::limits::CLIP_PLANES;
use crate::state::{
    Capability, Enables, Polygon, PolygonMode, ShadeModel, Side, State, Viewport, Winding,
};
use glam::{Mat3, Vec4, Vec4Swizzles};

/// Where a point or a line came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The caller drew it. It is not clipped yet.
    Caller,
    /// It is a corner or an edge of a clipped polygon, and only its `clip` has the polygon offset.
    Polygon,
}

impl Origin {
    pub fn supply(self) -> Supply {
        match self {
            Self::Caller => Supply::Shaded,
            Self::Polygon => Supply::Projected,
        }
    }
}

/// What takes assembled primitives. Their front colours are the ones that show.
pub(crate) trait Sink {
    fn point(&mut self, vertex: ShadedVertex, origin: Origin);
    /// `starts_strip` is where the stipple pattern starts over.
    fn line(&mut self, ends: [ShadedVertex; 2], origin: Origin, starts_strip: bool);
    /// A filled triangle that culling has spared. It is not clipped yet.
    fn triangle(&mut self, corners: [ShadedVertex; 3]);
}

/// A copy of the state that assembly and clipping go by, so that a sink can borrow the context.
pub(crate) struct Setup {
    pub(super) enables: Enables,
    pub(super) clip_planes: [Vec4; CLIP_PLANES],
    flat: bool,
    diagonal: Diagonal,
    polygon: Polygon,
    viewport: Viewport,
    /// What one unit of polygon offset adds to a depth.
    depth_step: f32,
}

impl Setup {
    pub fn new(state: &State, depth_bits: impl FnOnce() -> u32) -> Self {
        let offsets = [Capability::PolygonOffsetLine, Capability::PolygonOffsetPoint];
        let bits = offsets.into_iter().any(|offset| state.enables.has(offset)).then(depth_bits);
        let filled = state.polygon.modes == [PolygonMode::Fill; 2]
            && state.render_mode == crate::RenderMode::Render;
        Self {
            diagonal: if filled { Diagonal::of(state) } else { Diagonal::FromLast },
            enables: state.enables,
            clip_planes: state.transform.clip_planes,
            flat: state.lighting.shade_model == ShadeModel::Flat,
            polygon: state.polygon,
            viewport: state.viewport,
            // A float near 1 resolves no more than 23 bits.
            depth_step: bits.map_or(0.0, |bits| 0.5_f32.powi(bits.min(23) as i32)),
        }
    }

    pub fn assemble(&self, primitive: Primitive, vertices: &[ShadedVertex], sink: &mut impl Sink) {
        let indices = primitive.index_count(vertices.len());
        match primitive.topology() {
            Topology::Points => {
                vertices.iter().for_each(|&vertex| sink.point(vertex, Origin::Caller))
            }
            Topology::Lines => {
                for k in 0..indices / 2 {
                    let mut ends = primitive.line(k, vertices.len()).map(|at| vertices[at]);
                    self.color(&mut ends, Side::Front);
                    sink.line(ends, Origin::Caller, k == 0 || primitive == Primitive::Lines);
                }
            }
            Topology::Triangles => {
                let flagged = matches!(
                    primitive,
                    Primitive::Triangles | Primitive::Quads | Primitive::Polygon
                );
                for k in 0..indices / 3 {
                    let mut corners = primitive.triangle(k, self.diagonal).map(|at| vertices[at]);
                    for (corner, outer) in
                        corners.iter_mut().zip(primitive.outer_edges(k, indices / 3))
                    {
                        corner.set_starts_boundary(outer && (!flagged || corner.starts_boundary()));
                    }
                    let starts_polygon = match primitive {
                        Primitive::Polygon => k == 0,
                        Primitive::Quads | Primitive::QuadStrip => k % 2 == 0,
                        _ => true,
                    };
                    self.triangle(corners, starts_polygon, sink);
                }
            }
        }
    }

    /// Gives each vertex the colours of `side`: its own, or with flat shading, the last one's.
    fn color<const N: usize>(&self, vertices: &mut [ShadedVertex; N], side: Side) {
        let last = vertices[N - 1].colors(side);
        for vertex in vertices {
            vertex.set_colors(if self.flat { last } else { vertex.colors(side) });
        }
    }

    fn triangle(
        &self,
        mut corners: [ShadedVertex; 3],
        mut starts_polygon: bool,
        sink: &mut impl Sink,
    ) {
        // In homogeneous coordinates the winding is right even for corners behind the eye.
        let [a, b, c] = corners.each_ref().map(|corner| corner.clip.xyw());
        let counter_clockwise = Mat3::from_cols(a, b - a, c - a).determinant() > 0.0;
        let front = counter_clockwise == (self.polygon.front_face == Winding::CounterClockwise);
        let side = if front { Side::Front } else { Side::Back };
        if self.enables.has(Capability::CullFace) && self.polygon.cull_face.includes(side) {
            return;
        }
        self.color(&mut corners, side);
        let mode = self.polygon.modes[side as usize];
        let offset = match mode {
            PolygonMode::Fill => return sink.triangle(corners),
            PolygonMode::Line => Capability::PolygonOffsetLine,
            PolygonMode::Point => Capability::PolygonOffsetPoint,
        };
        // The last corner's edge goes first: in a quad or a polygon it joins on to the one before.
        if mode == PolygonMode::Line {
            corners.rotate_right(1);
        }
        self.clip_polygon(&mut corners, |outline| {
            if self.enables.has(offset) {
                self.offset(outline);
            }
            for (at, &from) in outline.iter().enumerate().filter(|(_, from)| from.starts_boundary())
            {
                if mode == PolygonMode::Point {
                    sink.point(from, Origin::Polygon);
                } else {
                    let ends = [from, outline[(at + 1) % outline.len()]];
                    sink.line(ends, Origin::Polygon, std::mem::take(&mut starts_polygon));
                }
            }
        });
    }

    fn offset(&self, outline: &mut [ShadedVertex]) {
        let [a, b, c] = [0, 1, 2].map(|at| self.viewport.to_window(outline[at].clip));
        let normal = (b - a).cross(c - a);
        let slope = (normal.truncate() / normal.z).abs().max_element();
        let offset = &self.polygon.offset;
        let depth = offset.units * self.depth_step
            + if slope.is_finite() { offset.factor * slope } else { 0.0 };
        let shift = depth / self.viewport.scale().z;
        for vertex in outline.iter_mut().filter(|_| shift.is_finite()) {
            let (z, w) = (vertex.clip.z, vertex.clip.w);
            vertex.clip.z = (z + shift * w).min(w).max(-w);
        }
    }
}
