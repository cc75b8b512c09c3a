//! Primitives that are shaded on the CPU, and how they get into the stream.

use super::parts::Renderer;
use super::recorder::Recorder;
use super::route::driver_draws_line;
use crate::geometry::{Assembly, Diagonal, Elements, Primitive, REACH, Shape, Topology, faded};
use crate::shader::{Feed, Paint, Progress};
use crate::software::{
    Assembler, Clipper, Corner, Interpolator, Job, Part, Sink, Stipple, smooth_line, wide_line,
};
use crate::state::{Attribute, Capability, Current, PolygonMode, RenderMode, State};
use crate::vocabulary::{Checked, saturate, saturate_color};
use glam::{Vec3, Vec4};

/// How many rectangles go into the stream between two looks at its room.
const RECTANGLES_AT_ONCE: usize = 32;

impl Renderer {
    pub(super) fn draw_on_cpu(&mut self, state: &State, job: &Job) -> Checked {
        if let Some(takeover) = self.takeover.filter(|_| self.shades_vertices(state)) {
            return (takeover.hooks.draw_outlines)(self, state, job);
        }
        let drawn = state.render_mode == RenderMode::Render;
        let filled = drawn && state.polygon.modes == [PolygonMode::Fill; 2];
        let offsets = [PolygonMode::Line, PolygonMode::Point]
            .map(|mode| state.enables.has(mode.offset_switch()));
        let assembler = Assembler {
            state,
            diagonal: if filled {
                Diagonal::of(state, self.features().quirks)
            } else {
                Diagonal::FromLast
            },
            depth_bits: if drawn && offsets != [false; 2] {
                self.backend()?.framebuffer_info().depth_bits
            } else {
                0
            },
        };
        let read = self.attributes_read(state);
        if let Some(report) = self.report.filter(|_| !drawn) {
            return report(&mut self.reports, &assembler, job, read);
        }
        let (native, margin) =
            (driver_draws_line(state, self.features()), self.lines_need_margin(state));
        let attributes = Interpolator::new(state, job.vertices, read)?;
        let mut room;
        let packed = if native && state.stipples_lines() {
            room = [[0.0; REACH]; 2];
            Some(&mut room)
        } else {
            None
        };
        let mut streamer =
            Streamer { renderer: self, state, attributes, native, margin, packed, outcome: Ok(()) };
        assembler.assemble(job, &mut streamer).and(streamer.outcome)
    }

    /// Streams rectangles of whole pixels, each from its lower to its upper corner, at the raster
    /// position's depth.
    pub fn draw_rectangles(
        &mut self,
        state: &State,
        paint: Paint,
        attributes: &Current,
        mut rectangles: impl ExactSizeIterator<Item = Vec4>,
    ) -> Checked {
        let extent = self.features().window_extent as f32;
        let z = saturate(state.raster_position.window.z) * 2.0 - 1.0;
        let quads = Assembly { primitive: Primitive::Quads, shape: Shape::default() };
        while rectangles.len() > 0 {
            self.prepare_stream(
                state,
                Feed { progress: Progress::InWindow, paint, ..Feed::default() },
            )?;
            let faded = self.vertex_fade(state).map(|scale| with_faded_color(attributes, scale));
            for rectangle in rectangles.by_ref().take(RECTANGLES_AT_ONCE) {
                // Clipping on the GPU could move the edges off their pixels.
                let [left, bottom, right, top] =
                    (saturate_color(rectangle / extent) * 2.0 - 1.0).to_array();
                for [x, y] in [[left, bottom], [right, bottom], [right, top], [left, top]] {
                    self.recorder
                        .try_vertex(Vec3::new(x, y, z), faded.as_ref().unwrap_or(attributes));
                }
            }
            let count = self.recorder.open_vertices();
            self.recorder.commit(
                quads,
                Elements::Run { first: 0, count },
                0..quads.primitive.parts(count),
            );
            self.count_draw(state, count);
        }
        Ok(())
    }
}

fn with_faded_color(attributes: &Current, scale: f32) -> Current {
    let mut attributes = *attributes;
    attributes.set(Attribute::Color, faded(attributes.get(Attribute::Color), scale));
    attributes
}

/// Turns assembled primitives into ones that the driver can rasterise.
struct Streamer<'a> {
    renderer: &'a mut Renderer,
    state: &'a State,
    attributes: Interpolator<'a>,
    /// Whether the driver draws such lines, and whether they need a margin.
    native: bool,
    margin: bool,
    /// The ends of the line that is being cut into dashes.
    packed: Option<&'a mut [[f32; REACH]; 2]>,
    outcome: Checked,
}

impl Streamer<'_> {
    fn prepare(&mut self, feed: Feed) -> bool {
        self.outcome = self.outcome.and_then(|()| self.renderer.prepare_stream(self.state, feed));
        self.outcome.is_ok()
    }

    /// The attributes to stream for `corner`, with `shape` in its normal's place.
    #[inline]
    fn shade(&mut self, part: Part, corner: &Corner, shape: Vec4) -> (&mut Recorder, &Current) {
        let attributes = self.attributes.at(part, corner);
        attributes.set(Attribute::Normal, shape);
        if let Some(scale) = self.renderer.vertex_fade(self.state) {
            attributes.set(Attribute::Color, faded(attributes.get(Attribute::Color), scale));
        }
        (&mut self.renderer.recorder, attributes)
    }

    /// Streams one point, line or some triangles. Each corner comes with what takes its normal's place.
    ///
    /// The GPU transforms what is only [`Progress::Shaded`], so that it lands on the very depths
    /// that it would have by any other route.
    fn emit(&mut self, feed: Feed, part: Part, corners: &[(Corner, Vec4)]) {
        if !self.prepare(feed) {
            return;
        }
        for (corner, shape) in corners {
            let position =
                if feed.progress == Progress::Shaded { corner.object } else { corner.clip };
            let (recorder, attributes) = self.shade(part, corner, *shape);
            recorder.try_vertex4(position, attributes);
        }
        self.renderer.recorder.commit_list(feed.topology, corners.len());
    }

    /// Where the driver draws the dashes, only the line's ends are shaded.
    fn emit_dashes(&mut self, part: Part, ends: [Corner; 2]) {
        let feed = Feed { progress: Progress::Projected, ..Feed::stream(Topology::Lines) };
        let (mut dashes, mut is_packed) = (std::mem::take(&mut self.renderer.dashes), false);
        dashes.cut(&ends, self.state.line.stipple, self.state.viewport, |shares| {
            if self.packed.is_none() {
                return self.emit_dash(part, shares.to_array().map(|t| ends[0].lerp(&ends[1], t)));
            }
            if !self.prepare(feed) {
                return;
            }
            if !std::mem::replace(&mut is_packed, true) {
                self.pack_ends(part, &ends);
            }
            if let Some(packed) = &self.packed {
                self.renderer.recorder.add_part_of_line(packed, shares);
            }
        });
        self.renderer.dashes = dashes;
    }

    fn pack_ends(&mut self, part: Part, ends: &[Corner; 2]) {
        let Some(packed) = self.packed.take() else { return };
        for (words, end) in packed.iter_mut().zip(ends) {
            let (recorder, attributes) = self.shade(part, end, Vec4::ZERO);
            recorder.layout.pack_homogeneous(words, end.clip, 0.0, attributes);
        }
        self.packed = Some(packed);
    }

    fn emit_line(&mut self, progress: Progress, part: Part, ends: [Corner; 2]) {
        self.emit(
            Feed { progress, ..Feed::stream(Topology::Lines) },
            part,
            &ends.map(|end| (end, Vec4::ZERO)),
        );
    }

    fn emit_dash(&mut self, part: Part, dash: [Corner; 2]) {
        let State { line, viewport, .. } = *self.state;
        if self.native {
            self.emit_line(Progress::Projected, part, dash);
        } else if self.state.enables.has(Capability::LineSmooth) {
            let feed =
                Feed { progress: Progress::Projected, paint: Paint::SmoothLine, ..Feed::default() };
            self.emit(feed, part, &smooth_line(dash, line.width, viewport));
        } else {
            wide_line(dash, line.width, viewport)
                .for_each(|strand| self.emit_line(Progress::Projected, part, strand));
        }
    }
}

fn progress_of(part: Part) -> Progress {
    if part.is_outline { Progress::Projected } else { Progress::Shaded }
}

impl Sink for Streamer<'_> {
    fn point(&mut self, part: Part, mut corner: Corner) {
        // A corner that clipping made lies on the view's border, where rounding must not lose it.
        let w = Vec4::splat(corner.clip.w);
        corner.clip = corner.clip.min(w).max(-w);
        // In clip coordinates, the distance that attenuates a point travels in place of the normal.
        let feed = Feed { progress: progress_of(part), ..Feed::stream(Topology::Points) };
        self.emit(feed, part, &[(corner, Vec4::splat(corner.eye.z))]);
    }

    fn line(&mut self, part: Part, ends: [Corner; 2], starts_strip: bool) {
        let (clipper, stippled) = (Clipper::new(self.state), self.state.stipples_lines());
        let unclipped_will_do =
            || !self.margin && ends.iter().all(|end| clipper.is_within_user_planes(end));
        if self.native && !stippled && (part.is_outline || unclipped_will_do()) {
            return self.emit_line(progress_of(part), part, ends);
        }
        if starts_strip {
            self.renderer.dashes = Stipple::default();
        }
        // Clipping twice could lose an edge that lies in a plane.
        let Some(ends) = (if part.is_outline { Some(ends) } else { clipper.clip_line(ends) })
        else {
            return;
        };
        if stippled { self.emit_dashes(part, ends) } else { self.emit_dash(part, ends) }
    }

    fn triangle(&mut self, part: Part, corners: [Corner; 3]) {
        let feed = Feed { progress: Progress::Shaded, ..Feed::default() };
        self.emit(feed, part, &corners.map(|corner| (corner, Vec4::ZERO)));
    }
}
