//! Selection and feedback. The core fills buffers of its own, which are copied out at the end.

use crate::pointers::Out;
use crate::refusal::Checked;
use crate::session::{Lent, Session};
use fixedgl::{FeedbackType, RenderMode};

impl Session {
    pub fn select_buffer(&mut self, len: usize, buffer: Out<u32>) -> Checked {
        let buffer = Lent::new(buffer, len)?;
        self.gl.select_buffer(len);
        self.accepted().map(|()| self.results.selection = buffer)
    }

    pub fn feedback_buffer(&mut self, len: usize, ty: FeedbackType, buffer: Out<f32>) -> Checked {
        let buffer = Lent::new(buffer, len)?;
        self.gl.feedback_buffer(len, ty);
        self.accepted().map(|()| self.results.feedback = buffer)
    }

    pub fn render_mode(&mut self, mode: RenderMode) -> Checked<i32> {
        let left = self.state().render_mode;
        let count = self.gl.render_mode(mode);
        self.accepted()?;
        match left {
            RenderMode::Render => {}
            RenderMode::Select => self.results.selection.fill(self.selection().words())?,
            RenderMode::Feedback => self.results.feedback.fill(self.feedback().values())?,
        }
        Ok(count.map_or(-1, |count| count as i32))
    }
}
