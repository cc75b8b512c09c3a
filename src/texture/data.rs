//! What the layer knows of a texture: its parameters, and what its levels hold.

use super::level::Level;
use super::parameters::TextureParameters;
use crate::vocabulary::TextureTarget;

/// The part of a texture that changes, as far as it has nothing to do with the driver.
#[derive(Debug, Default)]
pub(crate) struct TextureData {
    parameters: TextureParameters,
    faces: [Vec<Option<Level>>; 6],
    /// By face and level, the S3TC blocks that an image came from, which GLES does not give back.
    pub blocks: rustc_hash::FxHashMap<(usize, u32), Vec<u8>>,
    /// Whether the caller made it with GL, so that only level 0 is known.
    pub imported: bool,
    /// Whether it has given up compact storage.
    pub is_wide: bool,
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
        self.blocks.remove(&(face, level));
        let (levels, level) = (&mut self.faces[face], level as usize);
        if levels.len() <= level {
            levels.resize(level + 1, None);
        }
        levels[level] = Some(contents);
    }

    /// Every image, with its face and level.
    pub fn levels(&self) -> impl Iterator<Item = (usize, u32, &Level)> {
        self.faces.iter().enumerate().flat_map(|(face, levels)| {
            (0..).zip(levels).filter_map(move |(index, level)| Some((face, index, level.as_ref()?)))
        })
    }

    /// The base level, if there is one that every face shares.
    pub fn mipmap_base(&self, target: TextureTarget) -> Option<&Level> {
        let level = |face| self.level(face, self.parameters().base_level);
        let base = level(0).filter(|base| !base.is_empty())?;
        (1..target.faces()).all(|face| level(face) == Some(base)).then_some(base)
    }

    /// How many levels follow `first` in a full chain that ends by `last`, if every face has them
    /// all and they fit together.
    pub fn chain(&self, target: TextureTarget, first: u32, last: u32) -> Option<u32> {
        let base = self.level(0, first).filter(|base| !base.is_empty())?;
        let count = last.checked_sub(first)?.min(base.size.into_iter().fold(1, u32::max).ilog2());
        let wanted = || std::iter::successors(Some(*base), |level| Some(level.halved()));
        let fits = |face| {
            (first..=first + count).zip(wanted()).all(|(at, it)| self.level(face, at) == Some(&it))
        };
        (0..target.faces()).all(fits).then_some(count)
    }
}
