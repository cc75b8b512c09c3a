//! Selection and feedback. The core fills buffers of its own, which are copied out at the end.

use crate::constants::{GL_FEEDBACK_BUFFER_POINTER, GL_SELECTION_BUFFER_POINTER};
use crate::dispatch::{Checked, require};
use crate::pointers::Out;
use crate::session::Session;
use fixedgl::ErrorKind::InvalidOperation;
use fixedgl::{FeedbackType, RenderMode};

/// The caller's buffers, whose lengths the core knows.
#[derive(Default)]
pub struct ResultBuffers {
    selection: Out<u32>,
    feedback: Out<f32>,
}

impl ResultBuffers {
    pub fn pointer(&self, name: u32) -> Option<Out<u8>> {
        match name {
            GL_SELECTION_BUFFER_POINTER => Some(Out::back(self.selection.into_in())),
            GL_FEEDBACK_BUFFER_POINTER => Some(Out::back(self.feedback.into_in())),
            _ => None,
        }
    }
}

impl Session {
    pub fn select_buffer(&mut self, len: usize, buffer: Out<u32>) -> Checked {
        require(self.state().render_mode != RenderMode::Select, InvalidOperation, "it is in use")?;
        self.results.selection = buffer.check(len)?;
        self.gl.select_buffer(len);
        Ok(())
    }

    pub fn feedback_buffer(&mut self, len: usize, ty: FeedbackType, buffer: Out<f32>) -> Checked {
        require(
            self.state().render_mode != RenderMode::Feedback,
            InvalidOperation,
            "it is in use",
        )?;
        self.results.feedback = buffer.check(len)?;
        self.gl.feedback_buffer(len, ty);
        Ok(())
    }

    pub fn render_mode(&mut self, mode: RenderMode) -> Checked<i32> {
        let left = self.state().render_mode;
        let count = self.gl.render_mode(mode);
        match left {
            RenderMode::Render => {}
            RenderMode::Select => {
                self.results.selection.write(self.selection().words().iter().copied())?
            }
            RenderMode::Feedback => {
                self.results.feedback.write(self.feedback().values().iter().copied())?
            }
        }
        Ok(count.map_or(-1, |count| count as i32))
    }
}
