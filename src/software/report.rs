//! Selection and feedback: primitives that are reported in place of being drawn.

use super::assemble::{Assembler, Job, Part, Sink};
use super::clip::Clipper;
use super::interpolate::Interpolator;
use super::shade::Corner;
use crate::render_mode::{Feedback, FeedbackToken, Selection};
use crate::state::{Attributes, RenderMode, State};
use crate::vocabulary::Checked;

/// What the two modes have gathered.
#[derive(Default)]
pub(crate) struct Reports {
    pub selection: Selection,
    pub feedback: Feedback,
}

impl Reports {
    /// `read` are the attributes that shading needs.
    pub fn take(&mut self, assembler: &Assembler, job: &Job, read: Attributes) -> Checked {
        let state = assembler.state;
        let shades = state.render_mode == RenderMode::Feedback;
        let attributes =
            shades.then(|| Interpolator::new(state, job.vertices, read)).transpose()?;
        assembler.assemble(job, &mut Reporter { reports: self, state, attributes })
    }
}

struct Reporter<'a> {
    reports: &'a mut Reports,
    state: &'a State,
    /// `None` in selection.
    attributes: Option<Interpolator<'a>>,
}

impl Reporter<'_> {
    /// Takes a primitive that is already clipped.
    fn report(&mut self, token: FeedbackToken, part: Part, corners: &[Corner]) {
        let window = |corner: &Corner| self.state.viewport.to_window(corner.clip);
        let Reports { selection, feedback } = self.reports;
        let Some(attributes) = &mut self.attributes else {
            return corners.iter().for_each(|corner| selection.hit(window(corner).z));
        };
        feedback.start(token, corners.len());
        for corner in corners {
            feedback.add_vertex(window(corner).extend(corner.clip.w), attributes.at(part, corner));
        }
    }
}

impl Sink for Reporter<'_> {
    fn point(&mut self, part: Part, corner: Corner) {
        if part.is_outline || Clipper::new(self.state).is_visible(&corner) {
            self.report(FeedbackToken::Point, part, &[corner]);
        }
    }

    fn line(&mut self, part: Part, ends: [Corner; 2], starts_strip: bool) {
        let visible =
            if part.is_outline { Some(ends) } else { Clipper::new(self.state).clip_line(ends) };
        let token = if starts_strip { FeedbackToken::LineReset } else { FeedbackToken::Line };
        visible.into_iter().for_each(|ends| self.report(token, part, &ends));
    }

    fn triangle(&mut self, part: Part, mut corners: [Corner; 3]) {
        let clipper = Clipper::new(self.state);
        clipper.clip_polygon(&mut corners, |outline| {
            self.report(FeedbackToken::Polygon, part, outline)
        });
    }
}
