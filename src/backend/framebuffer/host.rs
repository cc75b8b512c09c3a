//! The framebuffers that calls address, and the choice among a window's buffers.

use super::bindings::{Role, is_window};
use super::description::Description;
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::state::{ClearMask, DrawBuffer, Rect, State};
use crate::vocabulary::ErrorKind::{InvalidFramebufferOperation, InvalidOperation};
use crate::vocabulary::{Checked, FramebufferInfo, GlEnum};
use glow::HasContext;

impl Backend {
    pub fn clear(&mut self, mask: ClearMask, state: &State) {
        let base = self.raster.unwrap_or(Raster::plain(state.viewport));
        self.set_raster(&Raster::for_clear(state, base));
        let nudges = self.capabilities.features.quirks.clears_hide_flips
            && !self.framebuffers.made.is_empty();
        if nudges {
            self.bind_loose_array();
        }
        let (gl, [red, green, blue, alpha]) =
            (self.driver.gl(), state.color_buffer.clear.to_array());
        // SAFETY: the context is current.
        unsafe {
            if nudges {
                gl.draw_arrays(glow::POINTS, 0, 0);
            }
            gl.clear_color(red, green, blue, alpha);
            gl.clear_depth(state.depth.clear);
            gl.clear_stencil(state.stencil.clear);
            gl.clear(mask.difference(ClearMask::ACCUM).bits());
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

    /// The host's draw and read buffer.
    pub fn host_buffers(&self) -> [DrawBuffer; 2] {
        if self.framebuffers.front.is_only_buffer {
            return [DrawBuffer::Front; 2];
        }
        Role::BOTH.map(|role| {
            let parameter = [glow::DRAW_BUFFER0, glow::READ_BUFFER][role as usize];
            // SAFETY: the context is current.
            let number =
                self.with_host(role, role, |gl| unsafe { gl.get_parameter_i32(parameter) });
            // A context without a surface says none, but will be given something to draw to.
            let of_window =
                |buffer: &DrawBuffer| *buffer != DrawBuffer::None && buffer.attachment().is_none();
            DrawBuffer::from_gl(number as u32).filter(of_window).unwrap_or_default()
        })
    }

    /// Chooses among the buffers of the host's window, which must be bound in `role`, and tells
    /// whether that is done. The host's framebuffer objects keep their own choice.
    pub fn choose_host_buffers(&self, role: Role, buffers: &[DrawBuffer]) -> Checked<bool> {
        // Drawing to no buffer is done with the colour mask, which works everywhere.
        let Some(last) = buffers.iter().rposition(|&buffer| buffer != DrawBuffer::None) else {
            return Ok(true);
        };
        let Description { info, is_window, is_stereo, .. } = self.describe_host(role);
        let exists = |buffer: &DrawBuffer| {
            let in_window =
                (info.double_buffered || !buffer.is_back()) && (is_stereo || !buffer.is_right());
            buffer.attachment().is_none() && (in_window || !is_window)
        };
        InvalidOperation.unless(buffers.iter().all(exists), "the window has no such buffer")?;
        if is_window && !self.is_embedded() {
            let (gl, names) =
                (self.driver.gl(), Vec::from_iter(buffers[..=last].iter().map(|it| it.to_gl())));
            // SAFETY: the context is current, and is desktop GL.
            unsafe {
                match (role, &names[..]) {
                    (Role::Read, _) => gl.read_buffer(names[0]),
                    (Role::Draw, &[only]) => gl.draw_buffer(only),
                    (Role::Draw, _) => gl.draw_buffers(&names),
                }
            }
        }
        Ok(!is_window || !self.is_embedded())
    }

    pub(in crate::backend) fn is_embedded(&self) -> bool {
        self.capabilities.features.embedded
    }

    /// What the framebuffer that is drawn to has.
    pub fn framebuffer_info(&self) -> FramebufferInfo {
        self.describe(Role::Draw).map(|description| description.info).unwrap_or_default()
    }

    pub fn describe(&self, role: Role) -> Checked<Description> {
        let Some(chosen) = &self.framebuffers.chosen[role as usize] else {
            return Ok(self.describe_host(role));
        };
        chosen
            .description
            .ok_or(InvalidFramebufferOperation.because("the framebuffer is not complete"))
    }

    pub fn describe_host(&self, role: Role) -> Description {
        let known = &self.framebuffers.host_descriptions[role as usize];
        known.get().unwrap_or_else(|| {
            // GL describes only what is drawn to. In a browser, binding one framebuffer in the
            // other's role would need its name, which glow may not have.
            let (gl, on_the_web) = (self.driver.gl(), cfg!(target_family = "wasm"));
            let is_drawn = || {
                on_the_web
                    || self.framebuffers.host(gl, role) == self.framebuffers.host(gl, Role::Draw)
            };
            let mut description = match role {
                Role::Read if is_drawn() => self.describe_host(Role::Draw),
                _ => self.with_host(role, Role::Draw, |gl| {
                    let is_window = is_window(gl, Role::Draw);
                    Description {
                        #[cfg(not(target_family = "wasm"))]
                        size: (!is_window)
                            .then(|| super::description::size_of_renderbuffers(gl))
                            .flatten(),
                        ..Description::ask(gl, is_window)
                    }
                }),
            };
            description.info.double_buffered &= !self.framebuffers.front.is_only_buffer;
            known.set(Some(description));
            description
        })
    }

    /// Runs `ask` while the host's framebuffer for `role` is bound in the role `bound_as`.
    fn with_host<T>(&self, role: Role, bound_as: Role, ask: impl FnOnce(&glow::Context) -> T) -> T {
        let (gl, framebuffers) = (self.driver.gl(), &self.framebuffers);
        if role != bound_as || !framebuffers.is_untouched() {
            framebuffers.bind(gl, bound_as, framebuffers.host(gl, role));
        }
        let answer = ask(gl);
        framebuffers.restore(gl);
        answer
    }
}
