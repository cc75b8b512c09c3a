//! Renderbuffers: images that can be drawn into, multisampled too, but not sampled.

use crate::backend::Renderbuffer;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{Level, LevelInfo};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, InternalFormat, Misuse, TextureTarget, lock};
use std::sync::Arc;

impl Context {
    /// An unused renderbuffer name. Any other number but 0 will do as well: binding makes the object.
    #[doc(alias = "glGenRenderbuffers")]
    #[track_caller]
    pub fn gen_renderbuffer(&mut self) -> u32 {
        self.immediate("gen_renderbuffer", |gl| lock(&gl.shared.renderbuffers).generate())
            .unwrap_or(0)
    }

    /// Whether `name` has been bound and not deleted since.
    #[doc(alias = "glIsRenderbuffer")]
    pub fn is_renderbuffer(&self, name: u32) -> bool {
        lock(&self.shared.renderbuffers).get(name).is_some()
    }

    /// Deletes a renderbuffer, and takes it off the bound framebuffer objects.
    #[doc(alias = "glDeleteRenderbuffers")]
    #[track_caller]
    pub fn delete_renderbuffer(&mut self, name: u32) {
        _ = self.immediate("delete_renderbuffer", |gl| {
            let Some(buffer) = lock(&gl.shared.renderbuffers).remove(name) else { return Ok(()) };
            if gl.state.framebuffers.renderbuffer == name {
                gl.state.framebuffers.renderbuffer = 0;
            }
            gl.detach(|attached| attached.is_renderbuffer(&buffer))?;
            drop(buffer);
            gl.renderer.access(Access::Unseen)?.free_retired_textures();
            Ok(())
        });
    }

    /// Has the calls that follow address renderbuffer `name`, and makes it if it is new.
    #[doc(alias = "glBindRenderbuffer")]
    #[track_caller]
    pub fn bind_renderbuffer(&mut self, name: u32) {
        _ = self.immediate("bind_renderbuffer", |gl| {
            if name != 0 {
                lock(&gl.shared.renderbuffers)
                    .slot(name)?
                    .get_or_insert_with(|| Arc::new(Renderbuffer::new(name)));
            }
            gl.state.framebuffers.renderbuffer = name;
            Ok(())
        });
    }

    /// Gives the bound renderbuffer an image with at least `samples` in a pixel, or with 0 a plain one.
    #[doc(alias("glRenderbufferStorage", "glRenderbufferStorageMultisample"))]
    #[track_caller]
    pub fn renderbuffer_storage(
        &mut self,
        format: InternalFormat,
        [width, height]: [u32; 2],
        samples: u32,
    ) {
        _ = self.immediate("renderbuffer_storage", |gl| {
            let (buffer, support) = (gl.bound_renderbuffer()?, gl.capabilities().images);
            let compressed = format.block_size().is_some() || format.as_reported() != format;
            let drawable =
                !compressed && !format.is_count() && (support.floats || !format.is_float());
            InvalidEnum.unless(drawable, "nothing can be drawn into that format")?;
            let fits = width.max(height) <= support.max_renderbuffer_size;
            InvalidValue.unless(fits, "the image is larger than the driver allows")?;
            InvalidValue.unless(samples <= support.max_samples, "the driver has fewer samples")?;
            let is_attached = gl.is_attached(|attached| attached.is_renderbuffer(&buffer));
            let access = if is_attached { Access::Framebuffer } else { Access::Unseen };
            let level = Level { samples, ..Level::new(format, [width, height, 1], &support) };
            let stored = gl.renderer.access(access)?.store_renderbuffer(&buffer, level);
            if is_attached { gl.refresh_framebuffers().and(stored) } else { stored }
        });
    }

    /// Describes the image of the bound renderbuffer, or gives `None` if it has none.
    ///
    /// # Errors
    /// If none is bound.
    #[doc(alias = "glGetRenderbufferParameteriv")]
    #[track_caller]
    pub fn renderbuffer_info(&mut self) -> Result<Option<LevelInfo>, Misuse> {
        self.immediate("renderbuffer_info", |gl| {
            Ok(gl.bound_renderbuffer()?.level().map(|level| level.info(TextureTarget::Texture2D)))
        })
    }

    fn bound_renderbuffer(&self) -> Checked<Arc<Renderbuffer>> {
        let buffer =
            lock(&self.shared.renderbuffers).get(self.state.framebuffers.renderbuffer).cloned();
        buffer.ok_or(InvalidOperation.because("no renderbuffer is bound"))
    }
}
