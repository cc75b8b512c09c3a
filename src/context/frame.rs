//! Everything that orders the recorded stream, and what a frame cost.
//!
//! Recorded draws go to the driver in [`Context::submit`] and nowhere else. It must run before
//! whatever could see or spoil their result: a clear, a read-back, a change to a texture that they
//! use, a change of draw buffer, an occlusion query's bounds, a hand-over, the frame's end.

use super::{Context, Dirty};
use crate::state::{ClearMask, DrawBuffer, FadeMethod};

/// What the layer did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that reached the driver.
    pub draw_calls: usize,
    /// Vertices that were drawn.
    pub vertices: usize,
    /// Bytes of vertices, indices, uniforms and texels that were sent to the GPU.
    pub bytes_uploaded: usize,
    /// Shader programs that were compiled.
    pub programs_compiled: usize,
    /// Blocks, array draws and meshes that were faded, by method.
    pub fades: FadeCounts,
    /// The size of the streaming buffers at the frame's end, on the CPU and the GPU together.
    pub stream_bytes: usize,
}

/// How often each fade method ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FadeCounts {
    /// Through the ramp.
    pub texture: usize,
    /// By rewriting vertex alpha.
    pub vertex: usize,
    /// By a multiplication in the shader.
    pub uniform: usize,
}

impl FadeCounts {
    pub(super) fn count(&mut self, method: FadeMethod) {
        match method {
            FadeMethod::Texture => self.texture += 1,
            FadeMethod::Vertex => self.vertex += 1,
            FadeMethod::Uniform | FadeMethod::Auto => self.uniform += 1,
        }
    }
}

impl Context {
    /// Draws what is recorded, and returns what the frame cost. Call it before swapping buffers.
    pub fn end_frame(&mut self) -> Stats {
        _ = self.immediate("end_frame", |gl| {
            gl.rewind();
            Ok(())
        });
        let tally = self.backend.take_tally();
        Stats {
            draw_calls: tally.draw_calls,
            bytes_uploaded: tally.bytes_uploaded,
            programs_compiled: tally.programs_compiled,
            stream_bytes: self.recorder.heap_bytes() + self.backend.stream_bytes(),
            ..std::mem::take(&mut self.stats)
        }
    }

    /// Draws what is recorded, and no more. Call it before another GL context is made current.
    pub fn draw_recorded(&mut self) {
        self.flush_recorded("draw_recorded");
    }

    /// Draws what is recorded, and tells the driver to get on with it.
    #[doc(alias = "glFlush")]
    pub fn flush(&mut self) {
        if self.flush_recorded("flush") {
            self.backend.flush();
        }
    }

    /// Draws what is recorded, and waits until it is done.
    #[doc(alias = "glFinish")]
    pub fn finish(&mut self) {
        if self.flush_recorded("finish") {
            self.backend.finish();
        }
    }

    /// Sends what is recorded to the GPU without drawing it yet, so that a benchmark can time the
    /// two apart.
    pub fn upload(&mut self) {
        _ = self.immediate("upload", |gl| {
            gl.backend.upload(&mut gl.recorder);
            Ok(())
        });
    }

    /// Fills buffers with their clear values, within the scissor box and the write masks.
    #[doc(alias = "glClear")]
    pub fn clear(&mut self, mask: ClearMask) {
        self.command("clear", move |gl| {
            if gl.state.render_mode == crate::RenderMode::Render {
                gl.submit();
                gl.backend.clear(mask, &gl.state);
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
    pub fn draw_buffer(&mut self, buffer: DrawBuffer) {
        self.command("draw_buffer", move |gl| {
            if buffer != gl.state.color_buffer.draw_buffer {
                gl.submit();
                gl.backend.set_draw_buffer(buffer)?;
                gl.state.color_buffer.draw_buffer = buffer;
                gl.dirty |= Dirty::RASTER | Dirty::PROGRAM;
            }
            Ok(())
        });
    }

    /// Chooses the window's colour buffer to read from.
    ///
    /// In a framebuffer object, any choice means its own read buffer.
    #[doc(alias = "glReadBuffer")]
    pub fn read_buffer(&mut self, buffer: DrawBuffer) {
        self.command("read_buffer", move |gl| {
            if buffer != gl.state.read_buffer {
                gl.backend.set_read_buffer(buffer)?;
                gl.state.read_buffer = buffer;
            }
            Ok(())
        });
    }

    /// Submits on behalf of the public `call`, and tells whether that was allowed.
    pub(super) fn flush_recorded(&mut self, call: &'static str) -> bool {
        self.immediate(call, |gl| {
            gl.submit();
            Ok(())
        })
        .is_ok()
    }

    /// Hands every recorded draw to the driver. No block may be open.
    pub(super) fn submit(&mut self) {
        self.backend.submit(&mut self.recorder);
        self.textures.in_flight.clear();
        self.backend.free_retired_textures();
        // The next primitive must claim its textures for the next submission.
        self.dirty |= Dirty::PROGRAM;
    }

    /// Submits, and starts the streams afresh in other GPU buffers.
    pub(super) fn rewind(&mut self) {
        self.submit();
        self.backend.rewind(&mut self.recorder);
        self.dirty = Dirty::all();
    }
}
