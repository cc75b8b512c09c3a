//! The names of framebuffer objects, and their binding.

use crate::backend::{Attached, FramebufferObject, Role};
use crate::context::layer::Context;
use crate::renderer::{Access, Dirty};
use crate::state::{Framebuffers, StoredAlpha};
use crate::texture::{FramebufferStatus, FramebufferTarget};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, FramebufferInfo, assign};

impl Context {
    /// An unused framebuffer name. Any other number but 0 will do as well: binding makes the object.
    ///
    /// Contexts share renderbuffers and textures, but not framebuffer objects.
    #[doc(alias("glGenFramebuffers", "glGenFramebuffersEXT"))]
    #[track_caller]
    pub fn gen_framebuffer(&mut self) -> u32 {
        self.immediate("gen_framebuffer", |gl| gl.framebuffers.objects.generate()).unwrap_or(0)
    }

    /// Whether `name` has been bound and not deleted since.
    #[doc(alias = "glIsFramebuffer")]
    pub fn is_framebuffer(&self, name: u32) -> bool {
        self.framebuffers.objects.get(name).is_some()
    }

    /// Deletes a framebuffer object. Where it was bound, framebuffer 0 takes its place.
    #[doc(alias = "glDeleteFramebuffers")]
    #[track_caller]
    pub fn delete_framebuffer(&mut self, name: u32) {
        _ = self.immediate("delete_framebuffer", |gl| {
            let bound = gl.bound_framebuffers();
            gl.rebind_framebuffers(bound.map(|bound| if bound == name { 0 } else { bound }))?;
            let Some(object) = gl.framebuffers.objects.remove(name) else { return Ok(()) };
            gl.renderer.access(Access::Unseen).map(|backend| backend.delete_framebuffer(object))
        });
    }

    /// Draws to or reads framebuffer `name` from now on, and makes it if it is new. 0 is the
    /// framebuffer that the host had bound. The viewport stays as it is.
    #[doc(alias("glBindFramebuffer", "glBindFramebufferEXT"))]
    #[track_caller]
    pub fn bind_framebuffer(&mut self, target: FramebufferTarget, name: u32) {
        _ = self.immediate("bind_framebuffer", |gl| {
            if name != 0 && !gl.is_framebuffer(name) {
                let place = gl.framebuffers.objects.slot(name)?;
                *place = Some(gl.renderer.access(Access::Unseen)?.new_framebuffer()?);
                gl.framebuffers.follow = Some(Self::follow_framebuffers);
            }
            let [draw, read] = gl.bound_framebuffers();
            gl.rebind_framebuffers(match target {
                FramebufferTarget::Both => [name, name],
                FramebufferTarget::Draw => [name, read],
                FramebufferTarget::Read => [draw, name],
            })
        });
    }

    /// Whether the bound framebuffer is complete. Unless it is, drawing and reading are refused.
    #[doc(alias = "glCheckFramebufferStatus")]
    pub fn framebuffer_status(&self, target: FramebufferTarget) -> FramebufferStatus {
        let object = self.framebuffers.objects.get(self.bound_framebuffer(target));
        object.map_or(FramebufferStatus::Complete, |object| object.status)
    }

    /// What framebuffer 0 has, whichever is bound.
    pub fn host_framebuffer_info(&self) -> FramebufferInfo {
        self.renderer.backend().map(|it| it.describe_host(Role::Draw).info).unwrap_or_default()
    }

    /// The names of those that are drawn to and read.
    pub(super) fn bound_framebuffers(&self) -> [u32; 2] {
        [self.state.framebuffers.draw, self.state.framebuffers.read]
    }

    pub(super) fn bound_framebuffer(&self, target: FramebufferTarget) -> u32 {
        self.bound_framebuffers()[usize::from(target == FramebufferTarget::Read)]
    }

    pub(super) fn bound_object(
        &mut self,
        target: FramebufferTarget,
    ) -> Checked<&mut FramebufferObject> {
        let object = self.framebuffers.objects.get_mut(self.bound_framebuffer(target));
        object.ok_or(InvalidOperation.because("no framebuffer object is bound"))
    }

    pub(super) fn rebind_framebuffers(&mut self, names @ [draw, read]: [u32; 2]) -> Checked {
        if names == self.bound_framebuffers() {
            return Ok(());
        }
        self.renderer.access(Access::Framebuffer)?;
        self.state.framebuffers = Framebuffers { draw, read, ..self.state.framebuffers };
        self.refresh_framebuffers()
    }

    /// After a change to a bound framebuffer object, or to one of its images.
    pub(in crate::context) fn refresh_framebuffers(&mut self) -> Checked {
        let followed = self.framebuffers.follow.map_or(Ok(()), |follow| follow(self));
        self.show_buffer_choices();
        followed
    }

    fn follow_framebuffers(&mut self) -> Checked {
        let (names @ [draw, read], objects) =
            (self.bound_framebuffers(), &mut self.framebuffers.objects);
        let backend = self.renderer.access(Access::Framebuffer)?;
        for &name in &names[..1 + usize::from(draw != read)] {
            if let Some(object) = objects.get_mut(name) {
                backend.refresh_framebuffer(object);
            }
        }
        let bound @ [drawn, _] = names.map(|name| objects.get(name));
        backend.choose_framebuffers(bound);
        let state = &mut self.state.framebuffers;
        state.is_complete = drawn.is_none_or(|object| object.status == FramebufferStatus::Complete);
        state.alpha = drawn.map_or(StoredAlpha::Held, FramebufferObject::stored_alpha);
        self.renderer.touch(Dirty::RASTER | Dirty::TEXTURES);
        Ok(())
    }

    /// Makes the state tell the draw and read buffers of the framebuffers that are bound.
    pub(in crate::context) fn show_buffer_choices(&mut self) {
        let [drawn, read] =
            self.bound_framebuffers().map(|name| self.framebuffers.objects.get(name));
        let draw_buffers = drawn.map_or(self.framebuffers.host.0, |object| object.draw_buffers);
        self.state.read_buffer = read.map_or(self.framebuffers.host.1, |object| object.read_buffer);
        self.state.color_buffer.draw_buffer = draw_buffers[0];
        if assign(&mut self.state.framebuffers.draw_buffers, draw_buffers) {
            self.renderer.touch(Dirty::RASTER | Dirty::PROGRAM);
        }
    }

    /// Whether a bound framebuffer object holds an image that `is_it`.
    pub(in crate::context) fn is_attached(&self, is_it: impl Fn(&Attached) -> bool) -> bool {
        let bound = self.bound_framebuffers().into_iter().filter(|&name| name != 0);
        let objects = bound.filter_map(|name| self.framebuffers.objects.get(name));
        objects.flat_map(|object| object.attachments.iter().flatten()).any(is_it)
    }

    /// Takes what is being deleted off the bound framebuffer objects. Others keep it alive.
    pub(in crate::context) fn detach(&mut self, is_it: impl Fn(&Attached) -> bool) -> Checked {
        if !self.is_attached(&is_it) {
            return Ok(());
        }
        self.renderer.access(Access::Framebuffer)?;
        for name in self.bound_framebuffers() {
            let object = self.framebuffers.objects.get_mut(name);
            for attachment in object.into_iter().flat_map(|object| &mut object.attachments) {
                attachment.take_if(|attached| is_it(attached));
            }
        }
        self.refresh_framebuffers()
    }
}
