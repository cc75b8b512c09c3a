//! Primitives that the CPU assembles, and how what shows of them gets into the stream.
//!
//! Nearly all are *picked*: the GPU is told which of the caller's vertices to draw, and shades them
//! as ever. Only what the driver cannot rasterise, and corners that clipping made, are *shaded* here.

use super::parts::Renderer;
use super::picked::Picker;
use super::shaded::Shading;
use crate::geometry::{Diagonal, Job, Topology, Vertices};
use crate::software::{Assembler, Chunk, Corner, Line, Part, Planes, Sink, Stipple};
use crate::state::{PolygonMode, RenderMode, Side, State};
use crate::vocabulary::Checked;
use glam::Vec4;
use std::ops::Range;

impl Renderer {
    /// Draws or reports some `jobs` on `vertices`. Unless it is empty, `span` holds all that they name.
    pub(super) fn draw_on_cpu<'a>(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        span: Range<usize>,
        mut jobs: &mut dyn Iterator<Item = Job<'a>>,
    ) -> Checked {
        if let Some(takeover) = self.takeover.filter(|_| self.shades_vertices(state)) {
            return (&mut jobs)
                .try_for_each(|job| (takeover.hooks.draw_outlines)(self, state, &job));
        }
        let mut placed = std::mem::take(&mut self.scratch.placed);
        let outcome = match Assembler::new(state, vertices, span, &mut placed) {
            Ok(Some(assembler)) => self.assemble(state, vertices, assembler, jobs),
            unseen => unseen.map(drop),
        };
        self.scratch.placed = placed;
        outcome
    }

    fn assemble<'a>(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        mut assembler: Assembler,
        jobs: &mut dyn Iterator<Item = Job<'a>>,
    ) -> Checked {
        if let Some(report) = self.report.filter(|_| state.render_mode != RenderMode::Render) {
            let read = self.attributes_read(state);
            let assemble =
                &mut |sink: &mut dyn Sink| jobs.for_each(|job| assembler.assemble(&job, sink));
            return report(&mut self.reports, state, vertices, read, assemble);
        }
        let mut jobs = jobs.peekable();
        let has_polygons =
            jobs.peek().is_some_and(|job| job.primitive.topology() == Topology::Triangles);
        let picker = Picker::new(self, state, has_polygons, vertices);
        assembler.has_sides |= picker.goes_by_side;
        if state.polygon.modes == [PolygonMode::Fill; 2] {
            assembler.diagonal = Diagonal::of(state, self.features().quirks);
        } else if state.offsets_outlines() {
            // A float near 1 resolves no more than 23 bits.
            let bits = self.backend()?.framebuffer_info().depth_bits.min(23);
            assembler.depth_step = Some(1.0 / (1 << bits) as f32);
        }
        let (stipple, shading) = (
            Stipple::new(state, self.block.stippled),
            Shading::new(state, vertices, picker.goes_by_side),
        );
        let mut streamer = Streamer { renderer: self, picker, shading, stipple, outcome: Ok(()) };
        jobs.for_each(|job| assembler.assemble(&job, &mut streamer));
        let Streamer { picker, stipple, outcome, .. } = streamer;
        self.block.stippled = stipple.map_or(0, |stipple| stipple.counted);
        outcome.and(picker.finish(self))
    }
}

/// Sends each part one way or the other, and keeps their order.
struct Streamer<'a, 'r> {
    renderer: &'r mut Renderer,
    picker: Picker<'a>,
    shading: Shading<'a>,
    stipple: Option<Stipple>,
    outcome: Checked,
}

impl<'a> Streamer<'a, '_> {
    /// Tells whether the part of these `vertices` could be picked.
    #[inline(always)]
    fn pick<const N: usize>(
        &mut self,
        part: &Part,
        vertices: Option<[u32; N]>,
        dash: Option<Vec4>,
    ) -> bool {
        let topology = [Topology::Points, Topology::Lines, Topology::Triangles][N - 1];
        let Some(vertices) = vertices.filter(|_| self.picker.takes(topology)) else { return false };
        if !self.picker.has_room_for(topology, part.side) {
            self.draw_picks();
        }
        self.picker.add(topology, part, vertices, dash);
        true
    }

    #[inline(never)]
    fn draw_picks(&mut self) {
        self.outcome = self.outcome.and(self.picker.draw(self.renderer));
    }

    #[inline(never)]
    fn shade(&mut self, draw: &dyn Fn(&mut Shading<'a>, &mut Renderer) -> Checked) {
        self.draw_picks();
        self.outcome = self.outcome.and_then(|()| draw(&mut self.shading, self.renderer));
    }
}

impl Sink for Streamer<'_, '_> {
    fn point(&mut self, part: &Part, corner: &Corner) {
        if !self.pick(part, corner.vertex.map(|at| [part.vertices[usize::from(at)]]), None) {
            self.shade(&|shading, renderer| shading.point(renderer, part, *corner));
        }
    }

    fn line(&mut self, part: &Part, ends: [&Corner; 2], starts_strip: bool) {
        let line = Line { ends: ends.map(|end| end.clip), starts_strip };
        let dash = self.stipple.as_mut().map(|stipple| stipple.lay(&[line])[0]);
        if !self.pick(part, self.picker.whole_line(part, ends), dash) {
            self.shade(&|shading, renderer| {
                shading.line(renderer, part, ends.map(|end| *end), dash)
            });
        }
    }

    /// The driver clips it again, or its pixels would differ from those of any other route.
    fn polygon(&mut self, part: &Part, _: &[Corner]) {
        if !self.pick(part, Some(part.vertices), None) {
            self.shade(&|shading, renderer| shading.triangle(renderer, part));
        }
    }

    fn take_unclipped(&mut self, assembler: &Assembler, chunk: &Chunk) -> Option<usize> {
        let shape = self.picker.plain_shape(chunk.job.primitive.topology())?;
        if !self.picker.has_room_for(shape.topology(Topology::Lines), Side::Front) {
            self.draw_picks();
        }
        self.picker.add_unclipped(assembler, chunk, shape, self.stipple.as_mut())
    }

    fn miss(&mut self, _: Planes, starts_strip: bool) {
        if let Some(stipple) = self.stipple.as_mut().filter(|_| starts_strip) {
            stipple.counted = 0;
        }
    }
}
