//! Texture objects: their parameters, what their levels hold, and whether they can be sampled.

mod format;
mod image;
mod parameters;
pub(crate) mod s3tc;
mod sampling;

pub use format::{BaseFormat, InternalFormat};
pub use image::{ImageTarget, LevelInfo};
pub(crate) use image::{Place, Region, Texels};
pub use parameters::*;
pub(crate) use sampling::{Border, Sampling};

use crate::backend::TextureHandle;
use std::sync::{Mutex, MutexGuard, PoisonError};

gl_enum! {
    /// A kind of texture. Where several are enabled on a unit, the last of these wins.
    TextureTarget {
        Texture1D = "GL_TEXTURE_1D" 0x0DE0,
        Texture2D = "GL_TEXTURE_2D" 0x0DE1,
        Texture3D = "GL_TEXTURE_3D" 0x806F,
        CubeMap = "GL_TEXTURE_CUBE_MAP" 0x8513,
    }
}

impl TextureTarget {
    pub(crate) fn faces(self) -> usize {
        if self == Self::CubeMap { 6 } else { 1 }
    }

    /// How many axes an image of this target has.
    pub(crate) fn dimensions(self) -> usize {
        match self {
            Self::Texture1D => 1,
            Self::Texture2D | Self::CubeMap => 2,
            Self::Texture3D => 3,
        }
    }
}

/// What one mipmap level of one face holds. The texels themselves live on the GPU.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    pub format: InternalFormat,
    /// Without the border, and 1 along the axes that the target lacks.
    pub size: [u32; 3],
    pub border: bool,
}

/// A texture object, which contexts may share.
#[derive(Debug)]
pub(crate) struct Texture {
    pub name: u32,
    pub target: TextureTarget,
    data: Mutex<TextureData>,
}

impl Texture {
    pub fn new(name: u32, target: TextureTarget) -> Self {
        Self { name, target, data: Mutex::default() }
    }

    pub fn lock(&self) -> MutexGuard<'_, TextureData> {
        self.data.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The part of a texture that changes.
#[derive(Debug, Default)]
pub(crate) struct TextureData {
    parameters: TextureParameters,
    faces: [Vec<Option<Level>>; 6],
    /// By face and level, what only a read-back needs: the S3TC blocks that an image came from, or
    /// its stencil indices.
    pub kept: rustc_hash::FxHashMap<(usize, u32), Vec<u8>>,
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

impl TextureData {
    pub fn parameters(&self) -> &TextureParameters {
        &self.parameters
    }

    pub fn set_parameters(&mut self, parameters: TextureParameters) {
        self.parameters = parameters;
        self.sampling = None;
    }

    pub fn level(&self, face: usize, level: u32) -> Option<&Level> {
        self.faces[face].get(level as usize)?.as_ref()
    }

    pub fn set_level(&mut self, face: usize, level: u32, contents: Level) {
        self.kept.remove(&(face, level));
        let (levels, level) = (&mut self.faces[face], level as usize);
        if levels.len() <= level {
            levels.resize(level + 1, None);
        }
        levels[level] = Some(contents);
        self.sampling = None;
    }
}
