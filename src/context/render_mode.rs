//! Selection and feedback.

use super::layer::Context;
use crate::render_mode::{Feedback, FeedbackType, Selection};
use crate::state::RenderMode;
use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::InvalidOperation;

impl Context {
    /// Switches between drawing, selection and feedback.
    ///
    /// Returns what the mode that ends has gathered: the count of hit records or of feedback
    /// values, or 0 for drawing. `None` means that its buffer overflowed.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.select_buffer(64);
    /// gl.render_mode(RenderMode::Select);
    /// gl.push_name(1);
    /// gl.rectf(2.0, 2.0, 3.0, 3.0);
    /// gl.load_name(2);
    /// gl.rectf(0.0, 0.0, 1.0, 1.0);
    /// assert_eq!(gl.render_mode(RenderMode::Render), Some(1));
    /// let nearest = gl.selection().hits().min_by(|a, b| a.near.total_cmp(&b.near));
    /// assert_eq!(nearest.map(|hit| hit.names), Some(&[2][..]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "glRenderMode")]
    #[track_caller]
    pub fn render_mode(&mut self, mode: RenderMode) -> Option<usize> {
        let gathered = self.immediate("render_mode", |gl| {
            let has_buffer = match mode {
                RenderMode::Render => true,
                RenderMode::Select => gl.renderer.reports.selection.capacity() > 0,
                RenderMode::Feedback => gl.renderer.reports.feedback.capacity() > 0,
            };
            InvalidOperation.unless(has_buffer, "that mode has been given no buffer")?;
            gl.renderer.start_reporting();
            Ok(match std::mem::replace(&mut gl.state.render_mode, mode) {
                RenderMode::Render => Some(0),
                RenderMode::Select => gl.renderer.reports.selection.finish(),
                RenderMode::Feedback => gl.renderer.reports.feedback.finish(),
            })
        });
        gathered.unwrap_or(Some(0))
    }

    /// Sets how many words of hit records selection may gather.
    #[doc(alias = "glSelectBuffer")]
    #[track_caller]
    pub fn select_buffer(&mut self, capacity: usize) {
        _ = self.immediate("select_buffer", |gl| {
            InvalidOperation
                .unless(gl.state.render_mode != RenderMode::Select, "selection is under way")?;
            gl.renderer.reports.selection.set_capacity(capacity);
            Ok(())
        });
    }

    /// The hit records and the name stack.
    pub fn selection(&self) -> &Selection {
        &self.renderer.reports.selection
    }

    /// Empties the name stack. Like the other calls for names, it does nothing outside selection.
    #[doc(alias = "glInitNames")]
    #[track_caller]
    pub fn init_names(&mut self) {
        self.name_command("init_names", |selection| {
            selection.init_names();
            Ok(())
        });
    }

    /// Puts a name on the name stack.
    #[doc(alias = "glPushName")]
    #[track_caller]
    pub fn push_name(&mut self, name: u32) {
        self.name_command("push_name", move |selection| selection.push_name(name));
    }

    /// Takes the top name off the name stack.
    #[doc(alias = "glPopName")]
    #[track_caller]
    pub fn pop_name(&mut self) {
        self.name_command("pop_name", Selection::pop_name);
    }

    /// Replaces the top name.
    #[doc(alias = "glLoadName")]
    #[track_caller]
    pub fn load_name(&mut self, name: u32) {
        self.name_command("load_name", move |selection| selection.load_name(name));
    }

    #[track_caller]
    fn name_command(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Selection) -> Checked + Send + Sync + 'static,
    ) {
        self.command(call, move |gl| match gl.state.render_mode {
            RenderMode::Select => run(&mut gl.renderer.reports.selection),
            _ => Ok(()),
        });
    }

    /// Sets how many values feedback may gather, and which of each vertex.
    #[doc(alias = "glFeedbackBuffer")]
    #[track_caller]
    pub fn feedback_buffer(&mut self, capacity: usize, ty: FeedbackType) {
        _ = self.immediate("feedback_buffer", |gl| {
            InvalidOperation
                .unless(gl.state.render_mode != RenderMode::Feedback, "feedback is under way")?;
            gl.renderer.reports.feedback.set_buffer(capacity, ty);
            Ok(())
        });
    }

    /// The values that feedback has gathered.
    pub fn feedback(&self) -> &Feedback {
        &self.renderer.reports.feedback
    }

    /// Puts a marker among the feedback values.
    #[doc(alias = "glPassThrough")]
    #[track_caller]
    pub fn pass_through(&mut self, marker: f32) {
        self.command("pass_through", move |gl| {
            if gl.state.render_mode == RenderMode::Feedback {
                gl.renderer.reports.feedback.pass_through(marker);
            }
            Ok(())
        });
    }
}
