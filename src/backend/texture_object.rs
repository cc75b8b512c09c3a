//! Textures and renderbuffers, and the lives of the driver's objects behind them.

use crate::pixels::OwnedImage;
use crate::texture::{Level, Sampling, TextureData, TextureParameters};
use crate::vocabulary::{Swizzle, TextureTarget, lock};
use glow::HasContext;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard};

/// A texture object, which contexts may share.
#[derive(Debug)]
pub(crate) struct Texture {
    pub name: u32,
    pub target: TextureTarget,
    object: Mutex<TextureObject>,
}

impl Texture {
    pub fn new(name: u32, target: TextureTarget) -> Self {
        let mut object = TextureObject::default();
        object.data.parameters = TextureParameters::initial(target);
        Self { name, target, object: Mutex::new(object) }
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, TextureObject> {
        lock(&self.object)
    }
}

/// A texture's data, with what the driver has of it.
#[derive(Debug, Default)]
pub(crate) struct TextureObject {
    data: TextureData,
    /// The driver's texture, made when it is first needed.
    pub handle: Option<TextureHandle>,
    /// What the shader must know, or `None` if that has to be worked out again. The inner `None`
    /// is an incomplete texture.
    pub sampling: Option<Option<Sampling>>,
    /// Whether a framebuffer object or the caller may know the driver's texture.
    pub is_pinned: bool,
    /// How often it was updated while draws waited to sample it, and from then on its texels.
    pub interruptions: u32,
    pub shadow: Option<OwnedImage>,
    /// The last submission that draws with this texture.
    pub used_in: u64,
}

impl TextureObject {
    /// The data, for a change that may alter how it is sampled.
    pub fn edit(&mut self) -> &mut TextureData {
        self.sampling = None;
        &mut self.data
    }
}

impl Deref for TextureObject {
    type Target = TextureData;

    fn deref(&self) -> &TextureData {
        &self.data
    }
}

/// A renderbuffer object, which contexts may share.
#[derive(Debug)]
pub(crate) struct Renderbuffer {
    pub name: u32,
    /// `None` until it is given storage.
    pub image: Mutex<Option<(RenderbufferHandle, Level)>>,
}

impl Renderbuffer {
    pub fn new(name: u32) -> Self {
        Self { name, image: Mutex::default() }
    }

    pub fn level(&self) -> Option<Level> {
        lock(&self.image).as_ref().map(|image| image.1)
    }
}

#[derive(Debug)]
pub(super) enum Retired {
    Texture(glow::Texture),
    Renderbuffer(glow::Renderbuffer),
}

/// Objects whose last owner is gone, waiting for a context of their share group to delete them.
#[derive(Clone, Debug, Default)]
pub(crate) struct RetiredTextures(pub(super) Arc<Mutex<Vec<Retired>>>);

/// One of the driver's textures. It can be dropped anywhere, since it only retires then.
#[derive(Debug)]
pub(crate) struct TextureHandle {
    raw: glow::Texture,
    /// `None` if the texture is the caller's.
    retired: Option<RetiredTextures>,
    /// What the driver's texture has been told.
    pub(super) parameters: TextureParameters,
    pub(super) swizzle: Swizzle,
}

impl TextureHandle {
    pub fn owned(raw: glow::Texture, retired: RetiredTextures) -> Self {
        let parameters = TextureParameters::default();
        Self { raw, retired: Some(retired), parameters, swizzle: Swizzle::IDENTITY }
    }

    /// The texture is left alone for as long as `parameters` are what is wanted of it.
    pub fn imported(raw: glow::Texture, parameters: TextureParameters) -> Self {
        Self { raw, retired: None, parameters, swizzle: Swizzle::IDENTITY }
    }

    pub fn is_imported(&self) -> bool {
        self.retired.is_none()
    }

    #[inline]
    pub fn raw(&self) -> glow::Texture {
        self.raw
    }
}

impl Drop for TextureHandle {
    fn drop(&mut self) {
        if let Some(retired) = &self.retired {
            lock(&retired.0).push(Retired::Texture(self.raw));
        }
    }
}

/// Like a [`TextureHandle`].
#[derive(Debug)]
pub(crate) struct RenderbufferHandle {
    pub(super) raw: glow::Renderbuffer,
    pub(super) retired: RetiredTextures,
}

impl Drop for RenderbufferHandle {
    fn drop(&mut self) {
        lock(&self.retired.0).push(Retired::Renderbuffer(self.raw));
    }
}

/// A texture that was replaced by a newer version of itself.
pub(super) struct Spare {
    pub handle: TextureHandle,
    pub level: Level,
    /// The last submission that draws with it.
    pub used_in: u64,
}

#[derive(Default)]
pub(super) struct Textures {
    pub retired: RetiredTextures,
    pub ramp: Option<TextureHandle>,
    /// The oldest first.
    pub spares: std::collections::VecDeque<Spare>,
    /// A submission, and the bytes of the deleted textures that wait for it.
    pub deleted: (u64, usize),
}

impl Textures {
    /// Deletes what has retired, and tells whether there was any.
    pub fn free_retired(&self, gl: &glow::Context) -> bool {
        let delete = |retired| {
            // SAFETY: the context is current, and shares the object, which nothing refers to.
            unsafe {
                match retired {
                    Retired::Texture(texture) => gl.delete_texture(texture),
                    Retired::Renderbuffer(buffer) => gl.delete_renderbuffer(buffer),
                }
            }
        };
        let mut retired = lock(&self.retired.0);
        let any = !retired.is_empty();
        retired.drain(..).for_each(delete);
        any
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        self.ramp = None;
        self.spares.clear();
        self.free_retired(gl);
    }
}
