//! The end of a frame, and clearing.

use super::framebuffers::parts::Moment;
use super::layer::Context;
use crate::backend::Backend;
use crate::renderer::{Access, Stats};
use crate::state::{ClearMask, RenderMode};

impl Context {
    /// Draws what is recorded, and returns what the frame cost. Call it before swapping buffers.
    #[track_caller]
    pub fn end_frame(&mut self) -> Stats {
        _ = self.outside_block().and_then(|()| self.tend_front_buffer(Moment::BeforeSwap));
        self.end_unswapped_frame()
    }

    /// [`end_frame`](Self::end_frame) for a program that shows its frames by flushing.
    #[doc(hidden)]
    #[track_caller]
    pub fn end_unswapped_frame(&mut self) -> Stats {
        self.witness_end_of_frame();
        _ = self.immediate("end_frame", |gl| gl.renderer.end_frame());
        self.renderer.take_stats()
    }

    /// Draws what is recorded, and no more. Call it before another GL context is made current.
    #[track_caller]
    pub fn draw_recorded(&mut self) {
        self.after_drawing("draw_recorded", |_| ());
    }

    /// Draws what is recorded, and tells the driver to get on with it.
    #[doc(alias = "glFlush")]
    #[track_caller]
    pub fn flush(&mut self) {
        self.show_front_buffer();
        self.after_drawing("flush", Backend::flush);
    }

    /// Draws what is recorded, and waits until it is done.
    #[doc(alias = "glFinish")]
    #[track_caller]
    pub fn finish(&mut self) {
        self.show_front_buffer();
        self.after_drawing("finish", Backend::finish);
    }

    /// Sends what is recorded to the GPU without drawing it yet, so that a benchmark can time the
    /// two apart.
    #[track_caller]
    pub fn upload(&mut self) {
        _ = self.immediate("upload", |gl| gl.renderer.upload());
    }

    /// Fills buffers with their clear values, within the scissor box and the write masks.
    #[doc(alias = "glClear")]
    #[track_caller]
    pub fn clear(&mut self, mask: ClearMask) {
        self.command("clear", move |gl| {
            gl.witness_clear(mask);
            gl.state.framebuffers.check_complete()?;
            if gl.state.render_mode != RenderMode::Render {
                return Ok(());
            }
            gl.renderer.access(Access::Framebuffer)?.clear(mask, &gl.state);
            let accumulates = mask.contains(ClearMask::ACCUM) && gl.state.framebuffers.draw == 0;
            gl.clear_accumulation.filter(|_| accumulates).map_or(Ok(()), |clear| clear(gl))
        });
    }

    fn show_front_buffer(&mut self) {
        _ = self.outside_block().and_then(|()| self.tend_front_buffer(Moment::Flush));
    }

    #[track_caller]
    fn after_drawing(&mut self, call: &'static str, then: impl FnOnce(&Backend)) {
        let is_shared = !self.shared.has_one_member();
        _ = self.immediate(call, |gl| {
            let backend = gl.renderer.access(Access::Framebuffer)?;
            then(backend);
            // What another context changes from here on shows only once it is bound again.
            if is_shared {
                backend.forget_bindings();
            }
            Ok(())
        });
    }
}
