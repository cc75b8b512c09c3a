//! Primitives that the CPU assembles, and how what shows of them gets into the stream.
//!
//! Nearly all are *picked*: the GPU is told which of the caller's vertices to draw, and shades them
//! as ever. Only what the driver cannot rasterise, and corners that clipping made, are shaded here.

use super::parts::Renderer;
use super::route::driver_draws_line;
use crate::geometry::{Choice, Diagonal, Job, Picks, Shape, Topology, Vertices, faded};
use crate::shader::{Details, Feed, Paint, Progress};
use crate::software::{
    Assembler, Corner, Interpolator, Part, Planes, Sink, Stipple, smooth_line, wide_line,
};
use crate::state::{
    Attribute, Attributes, Capability, PolygonMode, RenderMode, ShadeModel, Side, State,
};
use crate::vocabulary::{Checked, NO_MEMORY};
use glam::Vec4;
use std::ops::Range;

/// The picked vertices that are drawn at a time. They fit a stream in any layout.
const PICKED_VERTICES: usize = 6 << 10;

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
        let details = if has_polygons { details_of_outlines(state) } else { Details::empty() };
        if state.polygon.modes == [PolygonMode::Fill; 2] {
            assembler.diagonal = Diagonal::of(state, self.features().quirks);
        } else if details.contains(Details::OFFSET) {
            // A float near 1 resolves no more than 23 bits.
            let bits = self.backend()?.framebuffer_info().depth_bits.min(23);
            assembler.depth_step = Some(1.0 / (1 << bits) as f32);
        }
        let mut streamer = Streamer::new(self, state, vertices, details);
        jobs.for_each(|job| assembler.assemble(&job, &mut streamer));
        streamer.draw_picks();
        streamer.renderer.block.stippled = streamer.stipple.map_or(0, |stipple| stipple.counted);
        streamer.renderer.scratch.picks = streamer.picks;
        streamer.outcome
    }
}

/// What an outline's lines and points must know of their polygon.
fn details_of_outlines(state: &State) -> Details {
    let (on, lighting) = (|capability| state.enables.has(capability), &state.lighting);
    let is_offset = |mode: &PolygonMode| *mode != PolygonMode::Fill && on(mode.offset_switch());
    let mut details = Details::empty();
    details.set(Details::OFFSET, state.polygon.modes.iter().any(is_offset));
    details.set(Details::SIDE, on(Capability::Lighting) && lighting.two_side);
    details.set(Details::PAINTED, lighting.shade_model == ShadeModel::Flat);
    details
}

/// Turns assembled primitives into ones that the driver can rasterise.
struct Streamer<'a> {
    renderer: &'a mut Renderer,
    state: &'a State,
    vertices: &'a dyn Vertices,
    picks: Picks,
    /// By topology, what comes with each pick, if such parts can be picked.
    details: [Option<Details>; 3],
    stipple: Option<Stipple>,
    /// Whether the driver can be left to clip a line.
    driver_clips: bool,
    /// Made when it is first needed.
    attributes: Option<Box<Interpolator<'a>>>,
    outcome: Checked,
}

impl<'a> Streamer<'a> {
    fn new(
        renderer: &'a mut Renderer,
        state: &'a State,
        vertices: &'a dyn Vertices,
        of_outlines: Details,
    ) -> Self {
        let stipple = Stipple::new(state, renderer.block.stippled);
        let driver_clips = (!renderer.lines_need_margin(state) || renderer.can_cut_at_view(state))
            && state.enables.clip_planes().next().is_none();
        let spare = renderer.spare_attributes(state, vertices.present());
        // A vertex has one normal, and a flat polygon's lighting needs another's.
        let needs_two_normals = of_outlines.contains(Details::PAINTED)
            && state.enables.has(Capability::Lighting)
            && state.enables.textured_units().any(|(unit, _)| state.generates_from_normal(unit));
        let of_points = (spare >= Some(3) && !needs_two_normals).then_some(of_outlines);
        let mut of_lines = of_points.filter(|_| driver_draws_line(state, renderer.features()));
        if let Some(details) = &mut of_lines {
            details.set(Details::DASH, stipple.is_some());
            details.set(Details::WITHIN, !driver_clips);
        }
        let mut painted = Attributes::NONE;
        if of_outlines.contains(Details::PAINTED) {
            use Attribute::{Color, Normal, SecondaryColor};
            painted = Attributes::MATERIALS
                | Attributes::of(&[Color, SecondaryColor, Attribute::PAINTER]);
            painted.insert_if(state.enables.has(Capability::Lighting), Normal);
        }
        Self {
            picks: Picks { painted, ..std::mem::take(&mut renderer.scratch.picks) },
            details: [of_points, of_lines, spare.map(|_| Details::empty())],
            stipple,
            driver_clips,
            attributes: None,
            outcome: Ok(()),
            renderer,
            state,
            vertices,
        }
    }

    /// Picks the point, line or triangle of these `vertices`, if that can be done.
    #[inline(always)]
    fn pick<const N: usize>(
        &mut self,
        topology: Topology,
        part: &Part,
        vertices: [u32; N],
        dash: Option<Vec4>,
    ) -> bool {
        let Some(details) = self.details[topology as usize] else { return false };
        if self.picks.topology != topology || self.picks.vertices.len() >= PICKED_VERTICES {
            self.draw_picks();
            self.picks.topology = topology;
        }
        self.picks.vertices.extend_from_slice(&vertices);
        if let Some(dash) = dash {
            self.picks.dashes.extend_from_slice(&[dash; N]);
        }
        if details.contains(Details::PAINTED) {
            self.picks.painters.extend_from_slice(&[part.vertices[2]; N]);
        }
        if details.intersects(Details::OFFSET | Details::SIDE) {
            // The object entries mirror z where the depth range is reversed.
            let offset = self.offset_of(part) * self.state.viewport.scale().z.signum();
            let face = Vec4::new(offset, f32::from(part.side == Side::Back), 0.0, 0.0);
            self.picks.faces.extend_from_slice(&[face; N]);
        }
        true
    }

    /// The polygon offset of `part`, for depths from -1 to 1.
    #[inline]
    fn offset_of(&self, part: &Part) -> f32 {
        Some(part.offset / self.state.viewport.scale().z).filter(|it| it.is_finite()).unwrap_or(0.0)
    }

    #[inline(never)]
    fn draw_picks(&mut self) {
        let Self { renderer, state, vertices, picks, .. } = self;
        let (details, count) =
            (self.details[picks.topology as usize].unwrap_or_default(), picks.vertices.len());
        let mut draw = || {
            if (details - Details::WITHIN).is_empty() {
                let job = Job::listed(*vertices, picks.topology, &picks.vertices);
                return renderer.draw_on_gpu(state, &job, Shape::default(), details);
            }
            let feed = Feed { details, ..Feed::stream(picks.topology) };
            if !renderer.prepare_room(state, feed, |stride| stride * count, count)? {
                return Err(NO_MEMORY);
            }
            renderer.gather(state, *vertices, &Choice::Picks(picks))?;
            renderer.recorder.commit_list(picks.topology, count);
            Ok(())
        };
        if count > 0 {
            self.outcome = self.outcome.and_then(|()| draw());
        }
        self.picks.clear();
    }

    /// Shades and streams one point, line or some triangles. A corner can come with a value for
    /// its normal's place.
    ///
    /// The GPU transforms what is only [`Progress::Shaded`], so that it lands on the very depths
    /// that it would have by any other route.
    #[inline(never)]
    fn shade(
        &mut self,
        mut feed: Feed,
        part: &Part,
        corners: &[(Corner, Option<Vec4>)],
        dash: Option<Vec4>,
    ) {
        self.draw_picks();
        feed.details.set(Details::DASH, dash.is_some());
        let offset = self.offset_of(part);
        let Self { renderer, state, vertices, attributes, outcome, .. } = self;
        *outcome = outcome.and_then(|()| {
            let interpolator = match attributes {
                Some(made) => made,
                none => none.insert(Box::new(Interpolator::new(
                    state,
                    *vertices,
                    renderer.attributes_read(state),
                )?)),
            };
            renderer.prepare_stream(state, feed)?;
            for &(ref corner @ Corner { clip, .. }, shape) in corners {
                let attributes = interpolator.at(part, corner);
                attributes.set(Attribute::DASH, dash.unwrap_or_default());
                shape.into_iter().for_each(|shape| attributes.set(Attribute::Normal, shape));
                if let Some(scale) = renderer.vertex_fade(state) {
                    attributes
                        .set(Attribute::Color, faded(attributes.get(Attribute::Color), scale));
                }
                let position = match feed.progress {
                    Progress::Shaded => attributes.get(Attribute::Position),
                    _ => clip.with_z((clip.z + offset * clip.w).min(clip.w).max(-clip.w)),
                };
                renderer.recorder.try_vertex4(position, attributes);
            }
            renderer.recorder.commit_list(feed.topology, corners.len());
            Ok(())
        });
    }

    /// Draws a line that could not be picked.
    #[inline(never)]
    fn shade_line(&mut self, part: &Part, ends: [Corner; 2], dash: Option<Vec4>) {
        let (State { line, viewport, .. }, thin) = (self.state, projected(Topology::Lines));
        if driver_draws_line(self.state, self.renderer.features()) {
            self.shade(thin, part, &ends.map(|end| (end, None)), dash);
        } else if self.state.enables.has(Capability::LineSmooth) {
            let feed = Feed { paint: Paint::SmoothLine, ..projected(Topology::Triangles) };
            let corners = smooth_line(ends, line.width, *viewport);
            self.shade(feed, part, &corners.map(|(corner, shape)| (corner, Some(shape))), dash);
        } else {
            for strand in wide_line(ends, line.width, *viewport) {
                self.shade(thin, part, &strand.map(|end| (end, None)), dash);
            }
        }
    }

    /// The vertices of the line or edge that `ends` lie on, if the driver can draw that instead.
    #[inline(always)]
    fn whole_line(&self, part: &Part, ends: [&Corner; 2]) -> Option<[u32; 2]> {
        let [from, to] = match (ends[0].vertex, ends[1].vertex) {
            (Some(from), Some(to)) => [from.into(), to.into()],
            _ if self.driver_clips => {
                let opposite =
                    (0..3).find(|&at| ends[0].weights[at] + ends[1].weights[at] == 0.0)?;
                [opposite + 1, opposite + 2]
            }
            _ => return None,
        };
        Some([part.vertices[from % 3], part.vertices[to % 3]])
    }
}

fn projected(topology: Topology) -> Feed {
    Feed { progress: Progress::Projected, ..Feed::stream(topology) }
}

impl Sink for Streamer<'_> {
    fn point(&mut self, part: &Part, corner: &Corner) {
        if !corner.vertex.is_some_and(|at| {
            self.pick(Topology::Points, part, [part.vertices[usize::from(at)]], None)
        }) {
            // A corner that clipping made lies on the view's border, where rounding must not lose it.
            let w = Vec4::splat(corner.clip.w);
            let corner = Corner { clip: corner.clip.min(w).max(-w), ..*corner };
            self.shade(projected(Topology::Points), part, &[(corner, None)], None);
        }
    }

    fn line(&mut self, part: &Part, ends: [&Corner; 2], starts_strip: bool) {
        let dash = self.stipple.as_mut().map(|stipple| stipple.lay(ends, starts_strip));
        match self.whole_line(part, ends) {
            Some(vertices) if self.pick(Topology::Lines, part, vertices, dash) => {}
            _ => self.shade_line(part, ends.map(|end| *end), dash),
        }
    }

    fn miss(&mut self, _: Planes, starts_strip: bool) {
        if let Some(stipple) = self.stipple.as_mut().filter(|_| starts_strip) {
            stipple.counted = 0;
        }
    }

    /// The driver clips it again, or its pixels would differ from those of any other route.
    fn polygon(&mut self, part: &Part, _: &[Corner]) {
        if !self.pick(Topology::Triangles, part, part.vertices, None) {
            let corners = [0, 1, 2].map(|at| (Corner::of_vertex(at, Vec4::W), None));
            self.shade(
                Feed { progress: Progress::Shaded, ..Feed::default() },
                part,
                &corners,
                None,
            );
        }
    }
}
