//! Selection and feedback: primitives that are reported in place of being drawn.

use super::assemble::{Part, Sink};
use super::clip::Corner;
use super::interpolate::Interpolator;
use crate::geometry::Vertices;
use crate::render_mode::{Feedback, FeedbackToken, Selection};
use crate::state::{Attributes, RenderMode, State, Viewport};
use crate::vocabulary::Checked;

/// What the two modes have gathered.
#[derive(Default)]
pub(crate) struct Reports {
    pub selection: Selection,
    pub feedback: Feedback,
}

/// Hands all that shows of a draw to a sink.
pub(crate) type Assemble<'a> = &'a mut dyn FnMut(&mut dyn Sink);

impl Reports {
    /// `read` are the attributes of `vertices` that shading needs.
    pub fn take(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        read: Attributes,
        assemble: Assemble,
    ) -> Checked {
        let viewport = state.viewport;
        if state.render_mode == RenderMode::Select {
            let mut depths = Depths([f32::INFINITY, f32::NEG_INFINITY]);
            assemble(&mut depths);
            let hits = depths.0.into_iter().filter(|depth| depth.is_finite());
            hits.for_each(|z| self.selection.hit(z * viewport.scale().z + viewport.center().z));
        } else {
            let attributes = Interpolator::new(state, vertices, read)?;
            assemble(&mut Reporter { feedback: &mut self.feedback, viewport, attributes });
        }
        Ok(())
    }
}

/// The least and the greatest depth, from -1 to 1.
struct Depths([f32; 2]);

impl Sink for Depths {
    fn point(&mut self, _: &Part, corner: &Corner) {
        let (depth, [least, greatest]) = (corner.clip.z * corner.clip.w.recip(), &mut self.0);
        *least = if depth < *least { depth } else { *least };
        *greatest = if depth > *greatest { depth } else { *greatest };
    }

    fn line(&mut self, part: &Part, ends: [&Corner; 2], _: bool) {
        ends.into_iter().for_each(|end| self.point(part, end));
    }

    fn polygon(&mut self, part: &Part, corners: &[Corner]) {
        corners.iter().for_each(|corner| self.point(part, corner));
    }
}

struct Reporter<'a> {
    feedback: &'a mut Feedback,
    viewport: Viewport,
    attributes: Interpolator<'a>,
}

impl Reporter<'_> {
    fn report(&mut self, token: FeedbackToken, part: &Part, corners: &[Corner]) {
        self.feedback.start(token, corners.len());
        for corner in corners {
            let window = self.viewport.to_window(corner.clip).extend(corner.clip.w);
            self.feedback.add_vertex(window, || &*self.attributes.at(part, corner));
        }
    }
}

impl Sink for Reporter<'_> {
    fn point(&mut self, part: &Part, corner: &Corner) {
        self.report(FeedbackToken::Point, part, &[*corner]);
    }

    fn line(&mut self, part: &Part, ends: [&Corner; 2], starts_strip: bool) {
        let token = if starts_strip { FeedbackToken::LineReset } else { FeedbackToken::Line };
        self.report(token, part, &ends.map(|end| *end));
    }

    fn polygon(&mut self, part: &Part, corners: &[Corner]) {
        self.report(FeedbackToken::Polygon, part, corners);
    }
}
