//! Which colour buffers are drawn to and read.

use crate::backend::Role;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::state::{AttribMask, DrawBuffer, DrawBuffers, State};
use crate::texture::FramebufferTarget;
use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};

impl Context {
    /// Chooses the colour buffers that the bound framebuffer draws to.
    ///
    /// In a framebuffer object of the host's, anything but `None` means its own draw buffers.
    #[doc(alias = "glDrawBuffer")]
    #[track_caller]
    pub fn draw_buffer(&mut self, buffer: DrawBuffer) {
        self.command("draw_buffer", move |gl| gl.choose_draw_buffers(buffer.alone()));
    }

    /// Chooses one buffer for each colour of a fragment. Fixed function gives them all the same.
    #[doc(alias = "glDrawBuffers")]
    #[track_caller]
    pub fn draw_buffers(&mut self, buffers: &[DrawBuffer]) {
        use DrawBuffer::{Back, Front};
        let count = buffers.len();
        let chosen: DrawBuffers =
            std::array::from_fn(|at| buffers.get(at).copied().unwrap_or(DrawBuffer::None));
        self.command("draw_buffers", move |gl| {
            let most = gl.capabilities().images.max_draw_buffers;
            InvalidValue.unless(count <= most, "the driver has fewer draw buffers")?;
            for (at, &buffer) in chosen.iter().enumerate() {
                let several = matches!(buffer, Front | Back) || buffer.is_front_and_back();
                InvalidEnum.unless(!several, "each colour goes to one buffer")?;
                let repeated = buffer != DrawBuffer::None && chosen[..at].contains(&buffer);
                InvalidOperation.unless(!repeated, "a buffer is named twice")?;
            }
            gl.choose_draw_buffers(chosen)
        });
    }

    /// Chooses the colour buffer that the bound framebuffer is read from.
    ///
    /// In a framebuffer object of the host's, anything but `None` means its own read buffer.
    #[doc(alias = "glReadBuffer")]
    #[track_caller]
    pub fn read_buffer(&mut self, buffer: DrawBuffer) {
        self.command("read_buffer", move |gl| gl.choose_read_buffer(buffer));
    }

    fn choose_draw_buffers(&mut self, buffers: DrawBuffers) -> Checked {
        if buffers == self.state.framebuffers.draw_buffers {
            return Ok(());
        }
        if self.state.framebuffers.draw != 0 {
            buffers.iter().try_for_each(|&buffer| self.check_attachment_named(buffer))?;
            self.renderer.access(Access::Framebuffer)?;
            self.bound_object(FramebufferTarget::Draw)?.draw_buffers = buffers;
            return self.refresh_framebuffers();
        }
        let is_done =
            self.renderer.access(Access::Framebuffer)?.choose_host_buffers(Role::Draw, &buffers)?;
        let before = std::mem::replace(&mut self.framebuffers.host.0, buffers);
        self.show_buffer_choices();
        if is_done { Ok(()) } else { self.emulate_buffer_choice(before[0]) }
    }

    fn choose_read_buffer(&mut self, buffer: DrawBuffer) -> Checked {
        if buffer == self.state.read_buffer {
            return Ok(());
        }
        if self.state.framebuffers.read != 0 {
            self.check_attachment_named(buffer)?;
            self.bound_object(FramebufferTarget::Read)?.read_buffer = buffer;
            return self.refresh_framebuffers();
        }
        let is_done =
            self.renderer.access(Access::Unseen)?.choose_host_buffers(Role::Read, &[buffer])?;
        self.framebuffers.host.1 = buffer;
        self.show_buffer_choices();
        if is_done { Ok(()) } else { self.emulate_buffer_choice(DrawBuffer::None) }
    }

    fn check_attachment_named(&self, buffer: DrawBuffer) -> Checked {
        let exists =
            buffer.attachment().is_some_and(|at| at < self.capabilities().images.max_draw_buffers);
        InvalidOperation
            .unless(exists || buffer == DrawBuffer::None, "a framebuffer object has no such buffer")
    }

    /// Goes back to the choices of `saved` that are in `mask`, unless they were made for a window
    /// and an object is bound now, or the other way round.
    pub(in crate::context) fn restore_buffer_choices(
        &mut self,
        saved: &State,
        mask: AttribMask,
    ) -> Checked {
        let (then, now) = (saved.framebuffers, self.state.framebuffers);
        if mask.contains(AttribMask::COLOR_BUFFER) && (then.draw == 0) == (now.draw == 0) {
            self.choose_draw_buffers(then.draw_buffers)?;
        }
        if mask.contains(AttribMask::PIXEL_MODE) && (then.read == 0) == (now.read == 0) {
            self.choose_read_buffer(saved.read_buffer)?;
        }
        Ok(())
    }

    /// Takes the choices for framebuffer 0 from the driver.
    pub(in crate::context) fn adopt_buffer_choices(&mut self) -> Checked {
        let [draw, read] = self.renderer.backend()?.host_buffers();
        self.framebuffers.host = (draw.alone(), read);
        self.show_buffer_choices();
        Ok(())
    }
}
