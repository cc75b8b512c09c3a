//! The end of a frame, clearing, and the choice of buffers.

use super::layer::Context;
use crate::backend::Backend;
use crate::renderer::{Access, Dirty, Stats};
use crate::state::{ClearMask, DrawBuffer, RenderMode};

impl Context {
    /// Draws what is recorded, and returns what the frame cost. Call it before swapping buffers.
    #[track_caller]
    pub fn end_frame(&mut self) -> Stats {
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
        self.after_drawing("flush", Backend::flush);
    }

    /// Draws what is recorded, and waits until it is done.
    #[doc(alias = "glFinish")]
    #[track_caller]
    pub fn finish(&mut self) {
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
            if gl.state.render_mode == RenderMode::Render {
                gl.renderer.access(Access::Framebuffer)?.clear(mask, &gl.state);
                if mask.contains(ClearMask::ACCUM) {
                    gl.clear_accumulation();
                }
            }
            Ok(())
        });
    }

    /// Chooses the window's colour buffers to draw to.
    ///
    /// In a framebuffer object, anything but `None` means its own draw buffers.
    #[doc(alias = "glDrawBuffer")]
    #[track_caller]
    pub fn draw_buffer(&mut self, buffer: DrawBuffer) {
        self.command("draw_buffer", move |gl| {
            if buffer != gl.state.color_buffer.draw_buffer {
                gl.renderer.access(Access::Framebuffer)?.set_draw_buffer(buffer)?;
                gl.state.color_buffer.draw_buffer = buffer;
                gl.renderer.touch(Dirty::RASTER | Dirty::PROGRAM);
            }
            Ok(())
        });
    }

    /// Chooses the window's colour buffer to read from.
    ///
    /// In a framebuffer object, any choice means its own read buffer.
    #[doc(alias = "glReadBuffer")]
    #[track_caller]
    pub fn read_buffer(&mut self, buffer: DrawBuffer) {
        self.command("read_buffer", move |gl| {
            if buffer != gl.state.read_buffer {
                gl.renderer.access(Access::Unseen)?.set_read_buffer(buffer)?;
                gl.state.read_buffer = buffer;
            }
            Ok(())
        });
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
