//! Parts that are shaded on the CPU, and made into ones that the driver can rasterise.

use super::parts::Renderer;
use super::route::driver_draws_line;
use crate::geometry::{Topology, Vertices, faded};
use crate::shader::{Details, Feed, Paint, Progress};
use crate::software::{Corner, Interpolator, Part, smooth_line, wide_line};
use crate::state::{Attribute, Capability, Side, State};
use crate::vocabulary::Checked;
use glam::Vec4;

pub(super) struct Shading<'a> {
    state: &'a State,
    vertices: &'a dyn Vertices,
    /// Made when it is first needed, which it seldom is.
    interpolator: Option<Box<Interpolator<'a>>>,
    /// Whether the outlines of backs are drawn apart from those of fronts.
    goes_by_side: bool,
}

/// A corner, and perhaps a value for its normal's place.
type Shaped = (Corner, Option<Vec4>);

fn projected(topology: Topology) -> Feed {
    Feed { progress: Progress::Projected, ..Feed::stream(topology) }
}

impl<'a> Shading<'a> {
    pub fn new(state: &'a State, vertices: &'a dyn Vertices, goes_by_side: bool) -> Self {
        Self { state, vertices, interpolator: None, goes_by_side }
    }

    pub fn point(&mut self, renderer: &mut Renderer, part: &Part, mut corner: Corner) -> Checked {
        // A corner that clipping made lies on the view's border, where rounding must not lose it.
        let w = Vec4::splat(corner.clip.w);
        corner.clip = corner.clip.min(w).max(-w);
        self.stream(renderer, projected(Topology::Points), part, &[(corner, None)], None)
    }

    pub fn line(
        &mut self,
        renderer: &mut Renderer,
        part: &Part,
        ends: [Corner; 2],
        dash: Option<Vec4>,
    ) -> Checked {
        let (state, thin) = (self.state, projected(Topology::Lines));
        if driver_draws_line(state, renderer.features()) {
            self.stream(renderer, thin, part, &ends.map(|end| (end, None)), dash)
        } else if state.enables.has(Capability::LineSmooth) {
            let feed = Feed { paint: Paint::SmoothLine, ..projected(Topology::Triangles) };
            let corners = smooth_line(ends, state.line.width, state.viewport);
            self.stream(
                renderer,
                feed,
                part,
                &corners.map(|(corner, shape)| (corner, Some(shape))),
                dash,
            )
        } else {
            wide_line(ends, state.line.width, state.viewport).try_for_each(|strand| {
                self.stream(renderer, thin, part, &strand.map(|end| (end, None)), dash)
            })
        }
    }

    /// The GPU still transforms it, so that it lands on the very depths of any other route.
    pub fn triangle(&mut self, renderer: &mut Renderer, part: &Part) -> Checked {
        let feed = Feed { progress: Progress::Shaded, ..Feed::default() };
        let corners = [0, 1, 2].map(|at| (Corner::of_vertex(at, Vec4::W), None));
        self.stream(renderer, feed, part, &corners, None)
    }

    fn stream(
        &mut self,
        renderer: &mut Renderer,
        mut feed: Feed,
        part: &Part,
        corners: &[Shaped],
        dash: Option<Vec4>,
    ) -> Checked {
        let state = self.state;
        let interpolator = match &mut self.interpolator {
            Some(made) => made,
            none => {
                let read = renderer.attributes_read(state);
                none.insert(Box::new(Interpolator::new(state, self.vertices, read)?))
            }
        };
        feed.details.set(Details::DASH, dash.is_some());
        let is_outline = self.goes_by_side && feed.progress == Progress::Projected;
        feed.details.set(Details::BACK, is_outline && part.side == Side::Back);
        renderer.prepare_stream(state, feed)?;
        for &(ref corner @ Corner { clip, .. }, shape) in corners {
            let values = interpolator.at(part, corner);
            values.set(Attribute::DASH, dash.unwrap_or_default());
            values.set(Attribute::Normal, shape.unwrap_or(values.get(Attribute::Normal)));
            if let Some(scale) = renderer.vertex_fade(state) {
                values.set(Attribute::Color, faded(values.get(Attribute::Color), scale));
            }
            let position = match feed.progress {
                Progress::Shaded => values.get(Attribute::Position),
                _ => clip.with_z((clip.z + part.offset * clip.w).min(clip.w).max(-clip.w)),
            };
            renderer.recorder.try_vertex4(position, values);
        }
        renderer.recorder.commit_list(feed.topology, corners.len());
        Ok(())
    }
}
