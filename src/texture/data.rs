//! What the layer knows of a texture: its parameters, and what its levels hold.

use super::parameters::TextureParameters;
use crate::vocabulary::{InternalFormat, TextureTarget};

/// What one mipmap level of one face holds. The texels themselves live on the GPU.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    pub format: InternalFormat,
    /// Without the border, and 1 along the axes that the target lacks.
    pub size: [u32; 3],
    pub border: bool,
}

/// The part of a texture that changes, as far as it has nothing to do with the driver.
#[derive(Debug, Default)]
pub(crate) struct TextureData {
    parameters: TextureParameters,
    faces: [Vec<Option<Level>>; 6],
    /// By face and level, what only a read-back needs: the S3TC blocks that an image came from, or
    /// its stencil indices.
    pub kept: rustc_hash::FxHashMap<(usize, u32), Vec<u8>>,
    /// Whether the caller made it with GL, so that only level 0 is known.
    pub imported: bool,
}

impl TextureData {
    pub fn parameters(&self) -> &TextureParameters {
        &self.parameters
    }

    pub fn set_parameters(&mut self, parameters: TextureParameters) {
        self.parameters = parameters;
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
    }
}

impl TextureData {
    /// The base level, if there is one that every face shares.
    pub fn mipmap_base(&self, target: TextureTarget) -> Option<&Level> {
        let level = |face| self.level(face, self.parameters().base_level);
        let base = level(0).filter(|base| !base.size.contains(&0))?;
        (1..target.faces()).all(|face| level(face) == Some(base)).then_some(base)
    }
}

impl Level {
    pub fn halved(&self) -> Self {
        Self { size: self.size.map(|side| (side / 2).max(1)), ..self.clone() }
    }
}
