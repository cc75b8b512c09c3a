//! The storage of renderbuffers.

use crate::backend::driver::{WORTH_ASKING, exhausted, has_room_for};
use crate::backend::parts::Backend;
use crate::backend::texture_object::{Renderbuffer, RenderbufferHandle};
use crate::texture::Level;
use crate::vocabulary::{Checked, NO_MEMORY, lock};
use glow::HasContext;

impl Backend {
    /// Gives `buffer` an image like `level`, with at least as many samples.
    pub fn store_renderbuffer(&mut self, buffer: &Renderbuffer, mut level: Level) -> Checked {
        let (gl, mut image) = (self.driver.gl(), lock(&buffer.image));
        if image.as_ref().is_some_and(|image| image.1 == level) {
            return Ok(());
        }
        let handle = image.take().map_or_else(|| self.new_renderbuffer(), |image| Ok(image.0))?;
        let ([width, height], format) = (level.area().map(|side| side as i32), level.gl_format());
        // GLES has fewer samples for some formats than it says, so those are always checked.
        let texels = if level.samples > 0 { usize::MAX } else { width as usize * height as usize };
        // SAFETY: the context is current, and shares the renderbuffer.
        let stored = unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(handle.raw));
            let (target, samples) = (glow::RENDERBUFFER, level.samples as i32);
            let stored = has_room_for(gl, texels, || {
                gl.renderbuffer_storage_multisample(target, samples, format, width, height);
            });
            if samples > 0 {
                level.samples =
                    gl.get_renderbuffer_parameter_i32(target, glow::RENDERBUFFER_SAMPLES) as u32;
            }
            // Mesa tells of a lack of memory only by leaving the buffer empty.
            let is_whole = texels < WORTH_ASKING
                || gl.get_renderbuffer_parameter_i32(target, glow::RENDERBUFFER_WIDTH) == width;
            stored.and(is_whole.then_some(()).ok_or(NO_MEMORY))
        };
        *image =
            Some((handle, if stored.is_ok() { level } else { Level { size: [0, 0, 1], ..level } }));
        stored
    }

    pub(in crate::backend) fn new_renderbuffer(&self) -> Checked<RenderbufferHandle> {
        // SAFETY: the context is current.
        let raw = unsafe { self.driver.gl().create_renderbuffer() }.map_err(exhausted)?;
        Ok(RenderbufferHandle { raw, retired: self.textures.retired.clone() })
    }
}
