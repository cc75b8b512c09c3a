//! The bound framebuffer: what it has, clearing it, and choosing among its buffers.

use super::driver::is_lost;
use super::parts::Backend;
use super::raster::Raster;
use crate::state::{ClearMask, DrawBuffer, Rect, State};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation};
use crate::vocabulary::{Checked, FramebufferInfo, GlEnum};
use glow::HasContext;

impl Backend {
    pub fn clear(&mut self, mask: ClearMask, state: &State) {
        let base = self.raster.unwrap_or(Raster::plain(state.viewport));
        self.set_raster(&Raster::for_clear(state, base));
        let (gl, [red, green, blue, alpha]) =
            (self.driver.gl(), state.color_buffer.clear.to_array());
        // SAFETY: the context is current.
        unsafe {
            gl.clear_color(red, green, blue, alpha);
            gl.clear_depth(state.depth.clear);
            gl.clear_stencil(state.stencil.clear);
            gl.clear((mask & (ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL)).bits());
        }
    }

    pub fn viewport_and_scissor(&self) -> (Rect, Rect) {
        let rect = |parameter| {
            let mut numbers = [0; 4];
            // SAFETY: the context is current, and both questions have four numbers for an answer.
            unsafe { self.driver.gl().get_parameter_i32_slice(parameter, &mut numbers) };
            let [x, y, width, height] = numbers;
            Rect { x, y, width, height }
        };
        (rect(glow::VIEWPORT), rect(glow::SCISSOR_BOX))
    }

    pub fn draw_and_read_buffer(&self) -> (DrawBuffer, DrawBuffer) {
        let buffer = |parameter| {
            // SAFETY: the context is current.
            let number = unsafe { self.driver.gl().get_parameter_i32(parameter) };
            // A context without a surface says none, but will be given something to draw to.
            DrawBuffer::from_gl(number as u32).filter(|&buffer| buffer != DrawBuffer::None)
        };
        (
            buffer(glow::DRAW_BUFFER0).unwrap_or_default(),
            buffer(glow::READ_BUFFER).unwrap_or_default(),
        )
    }

    pub fn set_draw_buffer(&self, buffer: DrawBuffer) -> Checked {
        // Drawing to no buffer is done with the colour mask, which works everywhere.
        if buffer != DrawBuffer::None
            && self.is_chosen_by_driver(buffer, glow::DRAW_FRAMEBUFFER_BINDING)?
        {
            // SAFETY: the context is current, and is desktop GL.
            self.checked(|gl| unsafe { gl.draw_buffer(buffer.to_gl()) })?;
        }
        Ok(())
    }

    pub fn set_read_buffer(&self, buffer: DrawBuffer) -> Checked {
        InvalidEnum.unless(buffer != DrawBuffer::None, "there must be a buffer to read")?;
        if self.is_chosen_by_driver(buffer, glow::READ_FRAMEBUFFER_BINDING)? {
            // SAFETY: the context is current.
            self.checked(|gl| unsafe { gl.read_buffer(buffer.to_gl()) })?;
        }
        Ok(())
    }

    /// Whether the framebuffer at `binding` is a window with colour buffers to choose from.
    fn is_chosen_by_driver(&self, buffer: DrawBuffer, binding: u32) -> Checked<bool> {
        if !self.is_window(binding) {
            return Ok(false);
        }
        let embedded = self.capabilities.features.embedded;
        let back = matches!(buffer, DrawBuffer::Back | DrawBuffer::BackLeft);
        InvalidOperation.unless(back || !embedded, "GLES reaches only a window's back buffer")?;
        Ok(!embedded)
    }

    fn is_window(&self, binding: u32) -> bool {
        let gl = self.driver.gl();
        // SAFETY: the context is current.
        unsafe {
            if !cfg!(target_family = "wasm") {
                return gl.get_parameter_framebuffer(binding).is_none();
            }
            // On the web glow panics where that answer is null: for the canvas, and on a lost context.
            let (target, buffer) = match binding {
                glow::READ_FRAMEBUFFER_BINDING => (glow::READ_FRAMEBUFFER, glow::READ_BUFFER),
                _ => (glow::DRAW_FRAMEBUFFER, glow::DRAW_BUFFER0),
            };
            let ask_of_an_object = |gl: &glow::Context| {
                let what = glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE;
                gl.get_framebuffer_attachment_parameter_i32(target, glow::COLOR_ATTACHMENT0, what);
            };
            match gl.get_parameter_i32(buffer) as u32 {
                glow::NONE => is_lost(gl) || !self.succeeds(ask_of_an_object),
                buffer => buffer == glow::BACK,
            }
        }
    }

    /// The framebuffer object at `binding`, or `None` for the window.
    pub(super) fn bound_framebuffer(&self, binding: u32) -> Option<glow::Framebuffer> {
        if cfg!(target_family = "wasm") && self.is_window(binding) {
            return None;
        }
        // SAFETY: the context is current.
        unsafe { self.driver.gl().get_parameter_framebuffer(binding) }
    }

    fn checked(&self, choose: impl FnOnce(&glow::Context)) -> Checked {
        InvalidOperation.unless(self.succeeds(choose), "the window has no such buffer")
    }

    /// Whether the driver takes `calls` without an error.
    pub(super) fn succeeds(&self, calls: impl FnOnce(&glow::Context)) -> bool {
        let gl = self.driver.gl();
        // SAFETY: the context is current.
        let failed = || unsafe { gl.get_error() } != glow::NO_ERROR;
        // An error from before would be taken for this call's.
        failed();
        calls(gl);
        !failed()
    }

    pub fn framebuffer_info(&self) -> FramebufferInfo {
        let gl = self.driver.gl();
        let window = self.is_window(glow::DRAW_FRAMEBUFFER_BINDING);
        // SAFETY: the context is current, and each question is asked of the API that has it.
        unsafe {
            if gl.check_framebuffer_status(glow::DRAW_FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return FramebufferInfo::default();
            }
            let count = |parameter| gl.get_parameter_i32(parameter).max(0) as u32;
            let embedded = self.capabilities.features.embedded;
            let double_buffered = window && (embedded || count(glow::DOUBLEBUFFER) != 0);
            let [color, depth, stencil] = match (window, double_buffered) {
                (true, true) => [glow::BACK_LEFT, glow::DEPTH, glow::STENCIL],
                (true, false) => [glow::FRONT_LEFT, glow::DEPTH, glow::STENCIL],
                _ => [glow::COLOR_ATTACHMENT0, glow::DEPTH_ATTACHMENT, glow::STENCIL_ATTACHMENT],
            };
            let bits = |attachment, on_desktop, on_gles| {
                let ask = |what| {
                    gl.get_framebuffer_attachment_parameter_i32(
                        glow::DRAW_FRAMEBUFFER,
                        attachment,
                        what,
                    ) as u32
                };
                if embedded {
                    count(on_gles)
                } else if ask(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == glow::NONE {
                    0
                } else {
                    ask(on_desktop)
                }
            };
            FramebufferInfo {
                color_bits: [0, 1, 2, 3].map(|channel| {
                    bits(
                        color,
                        glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE + channel,
                        glow::RED_BITS + channel,
                    )
                }),
                depth_bits: bits(depth, glow::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, glow::DEPTH_BITS),
                stencil_bits: bits(
                    stencil,
                    glow::FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE,
                    glow::STENCIL_BITS,
                ),
                samples: count(glow::SAMPLES),
                double_buffered,
            }
        }
    }
}
