//! Blocks that are shaded on the CPU, and how their result gets back into the stream.

use super::{Context, Phase};
use crate::geometry::{Primitive, Supply, Topology};
use crate::limits::BUFFER_BYTES;
use crate::software::{self, Origin, ShadedVertex, Sink, Stipple, VertexStage};
use crate::state::{Attribute, Capability, FogSource};
use glam::Vec4;

impl Context {
    /// Whether a block that follows a software one is one too. Preparing for streamed vertices just
    /// to find that out would switch the program there and back for each block of a wireframe.
    #[inline(never)]
    pub(super) fn stays_in_software(&self, primitive: Primitive) -> bool {
        software::is_needed(
            &self.state,
            primitive.topology(),
            &self.backend.capabilities().features,
        )
    }

    /// Adds a vertex to a software block, and tells whether there was room.
    pub(super) fn shade_vertex(&mut self, position: Vec4) -> bool {
        let room = self.shaded.len() < BUFFER_BYTES / size_of::<ShadedVertex>();
        if room {
            let stage = VertexStage::new(&self.state, &self.matrices);
            self.shaded.push(stage.shade(position, &self.state.current));
        }
        room
    }

    /// Moves the open block, if it is being streamed, to the software path.
    pub(super) fn spill_block(&mut self) {
        if self.phase == Phase::IN_BLOCK {
            let stage = VertexStage::new(&self.state, &self.matrices);
            self.recorder.drain_open(self.state.current, |position, attributes| {
                self.shaded.push(stage.shade(position, attributes));
            });
            self.phase |= Phase::SOFTWARE;
        }
    }

    /// Draws the software block that has just ended.
    pub(super) fn draw_shaded(&mut self) {
        let mut vertices = std::mem::take(&mut self.shaded);
        let setup =
            software::Setup::new(&self.state, || self.backend.framebuffer_info().depth_bits);
        let primitive = self.primitive;
        if self.state.render_mode == crate::RenderMode::Render {
            setup.assemble(
                primitive,
                &vertices,
                &mut Streamer { gl: self, setup: &setup, dashes: Stipple::default() },
            );
            self.count_draw(vertices.len());
        } else {
            self.report_shaded(&setup, &vertices);
        }
        vertices.clear();
        self.shaded = vertices;
    }

    /// Streams whole primitives of `topology` whose attributes are final.
    ///
    /// For `Supply::Shaded` the GPU transforms their object coordinates, so that they land on the
    /// very depths that they would have by any other route. The other supplies use `clip`.
    pub(super) fn emit(
        &mut self,
        topology: Topology,
        supply: Supply,
        vertices: &mut [ShadedVertex],
    ) {
        self.prepare_stream(topology, supply);
        let measured = self.state.fog.source == FogSource::FragmentDepth;
        for vertex in vertices {
            if measured {
                let distance = vertex.distance(&self.state.fog);
                vertex.attributes.set(Attribute::FogCoord, Vec4::splat(distance));
            }
            let position = if supply == Supply::Shaded { vertex.object } else { vertex.clip };
            self.recorder.vertex(position, &mut vertex.attributes);
        }
        if let Some(scale) = self.vertex_fade() {
            self.recorder.scale_open_alpha(scale);
        }
        self.recorder.commit(Primitive::from(topology), self.recorder.open_vertices());
    }
}

/// Turns assembled primitives into ones that the driver can rasterise.
struct Streamer<'a> {
    gl: &'a mut Context,
    setup: &'a software::Setup,
    dashes: Stipple,
}

impl Sink for Streamer<'_> {
    fn point(&mut self, mut vertex: ShadedVertex, origin: Origin) {
        // A corner that clipping made lies on the view's border, where rounding must not lose it.
        if origin == Origin::Polygon {
            vertex.clip =
                vertex.clip.min(Vec4::splat(vertex.clip.w)).max(Vec4::splat(-vertex.clip.w));
        }
        // In clip coordinates, the distance that attenuates a point travels in place of the normal.
        vertex.attributes.set(Attribute::Normal, Vec4::splat(vertex.eye.z));
        self.gl.emit(Topology::Points, origin.supply(), &mut [vertex]);
    }

    fn line(&mut self, mut ends: [ShadedVertex; 2], origin: Origin, starts_strip: bool) {
        let Self { gl, setup, dashes } = self;
        if starts_strip {
            *dashes = Stipple::default();
        }
        let features = gl.backend.capabilities().features;
        let (line, viewport) = (gl.state.line, gl.state.viewport);
        let smooth = gl.state.enables.has(Capability::LineSmooth);
        let native = features.draws_line(line.width, smooth);
        let stippled = gl.state.enables.has(Capability::LineStipple) && line.stipple.pattern != !0;
        let clipped = origin == Origin::Polygon;
        if native
            && !stippled
            && (clipped || ends.iter().all(|end| setup.is_within_user_planes(end)))
        {
            return gl.emit(Topology::Lines, origin.supply(), &mut ends);
        }
        // Clipping twice could lose an edge that lies in a plane.
        let Some(ends) = (if clipped { Some(ends) } else { setup.clip_line(ends) }) else { return };
        let mut draw = |mut dash: [ShadedVertex; 2]| match (native, smooth) {
            (true, _) => gl.emit(Topology::Lines, Supply::Projected, &mut dash),
            (false, true) => {
                let mut triangles = software::smooth_line(dash, line.width, viewport);
                gl.emit(Topology::Triangles, Supply::SmoothLine, &mut triangles);
            }
            (false, false) => software::wide_line(dash, line.width, viewport)
                .for_each(|mut strand| gl.emit(Topology::Lines, Supply::Projected, &mut strand)),
        };
        if stippled { dashes.cut(ends, line.stipple, viewport, draw) } else { draw(ends) }
    }

    fn triangle(&mut self, mut corners: [ShadedVertex; 3]) {
        self.gl.emit(Topology::Triangles, Supply::Shaded, &mut corners);
    }
}
