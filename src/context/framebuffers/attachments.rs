//! Giving framebuffer objects their images.

use crate::backend::Attached;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{AttachedImage, Attachment, AttachmentInfo, FramebufferTarget};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::limits::DRAW_BUFFERS;
use crate::vocabulary::{Checked, Misuse, TextureTarget, lock};

impl Context {
    /// Makes `image` a buffer of the bound framebuffer object, or with `None` removes the buffer.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.bind_renderbuffer(1);
    /// gl.renderbuffer_storage(InternalFormat::Rgba8, [64, 64], 4);
    /// gl.bind_framebuffer(FramebufferTarget::Both, 1);
    /// gl.attach(FramebufferTarget::Both, Attachment::Color0, AttachedImage::Renderbuffer(1));
    /// assert_eq!(gl.framebuffer_status(FramebufferTarget::Both), FramebufferStatus::Complete);
    /// assert!(gl.framebuffer_info().samples >= 4);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("glFramebufferTexture1D", "glFramebufferTexture2D", "glFramebufferTexture3D"))]
    #[doc(alias("glFramebufferTextureLayer", "glFramebufferRenderbuffer"))]
    #[track_caller]
    pub fn attach(
        &mut self,
        target: FramebufferTarget,
        attachment: Attachment,
        image: impl Into<Option<AttachedImage>>,
    ) {
        _ = self.immediate("attach", |gl| {
            gl.bound_object(target)?;
            gl.check_attachment(attachment)?;
            let attached = image.into().map(|image| gl.attachable(image)).transpose()?;
            gl.renderer.access(Access::Framebuffer)?;
            gl.bound_object(target)?.attachments[attachment.slots()].fill(attached);
            gl.refresh_framebuffers()
        });
    }

    /// What the bound framebuffer object has as one of its buffers.
    ///
    /// # Errors
    /// If none is bound, or if depth and stencil are asked for together and are different images.
    #[doc(alias = "glGetFramebufferAttachmentParameteriv")]
    #[track_caller]
    pub fn attachment(
        &mut self,
        target: FramebufferTarget,
        attachment: Attachment,
    ) -> Result<Option<AttachmentInfo>, Misuse> {
        self.immediate("attachment", |gl| {
            gl.check_attachment(attachment)?;
            let held = &gl.bound_object(target)?.attachments[attachment.slots()];
            let [first, last] =
                [held.first(), held.last()].map(|it| it?.as_ref().map(Attached::info));
            InvalidOperation.unless(first == last, "depth and stencil are different images")?;
            Ok(first)
        })
    }

    fn check_attachment(&self, attachment: Attachment) -> Checked {
        let missing = self.capabilities().images.max_draw_buffers..DRAW_BUFFERS;
        let exists = !missing.contains(&attachment.slots().start);
        InvalidOperation.unless(exists, "the driver has fewer attachments")
    }

    fn attachable(&mut self, image: AttachedImage) -> Checked<Attached> {
        let (name, target, level, layer) = match image {
            AttachedImage::Texture { name, target, level, layer } => (name, target, level, layer),
            AttachedImage::Renderbuffer(name) => {
                let buffer = lock(&self.shared.renderbuffers).get(name).cloned();
                let buffer = buffer.ok_or(InvalidOperation.because("no such renderbuffer"))?;
                return Ok(Attached::Renderbuffer(buffer));
            }
        };
        let texture = lock(&self.shared.textures).get(name).cloned();
        let texture =
            texture.filter(|it| it.target == target.texture_target() && !target.is_proxy());
        let texture =
            texture.ok_or(InvalidOperation.because("there is no such texture of that kind"))?;
        let place = self.place(target, level)?;
        let is_deep = place.target == TextureTarget::Texture3D;
        let layers = if is_deep { self.longest_side(place.target) } else { 1 };
        InvalidValue.unless(layer < layers, "no such layer")?;
        if !texture.lock().is_pinned {
            self.pin(&texture)?;
        }
        Ok(Attached::Texture(texture, place, layer))
    }
}
