//! Texture objects, and the lives of the driver's textures behind them.

use crate::texture::{Sampling, TextureData, TextureParameters};
use crate::vocabulary::{TextureTarget, lock};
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
        Self { name, target, object: Mutex::default() }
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
    /// The parameters that the driver's texture has.
    pub applied: Option<TextureParameters>,
    /// Whether a copy from the framebuffer has ever left other alphas than 1 in an RGB image.
    pub stray_alpha: bool,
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

/// Textures whose last owner is gone, waiting for a context of their share group to delete them.
#[derive(Clone, Debug, Default)]
pub(crate) struct RetiredTextures(pub(super) Arc<Mutex<Vec<glow::Texture>>>);

/// One of the driver's textures. It can be dropped anywhere, since it only retires then.
#[derive(Debug)]
pub(crate) struct TextureHandle {
    raw: glow::Texture,
    /// `None` if the texture is the caller's.
    retired: Option<RetiredTextures>,
}

impl TextureHandle {
    pub fn owned(raw: glow::Texture, retired: RetiredTextures) -> Self {
        Self { raw, retired: Some(retired) }
    }

    pub fn imported(raw: glow::Texture) -> Self {
        Self { raw, retired: None }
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
            lock(&retired.0).push(self.raw);
        }
    }
}

#[derive(Default)]
pub(super) struct Textures {
    pub retired: RetiredTextures,
    pub ramp: Option<glow::Texture>,
}

impl Textures {
    pub fn delete(&mut self, gl: &glow::Context) {
        if let Some(ramp) = self.ramp.take() {
            // SAFETY: the context is current, and the texture is its own.
            unsafe { gl.delete_texture(ramp) };
        }
    }
}
