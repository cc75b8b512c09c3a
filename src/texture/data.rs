//! What the layer knows of a texture: its parameters, and what its levels hold.

use super::image::{Mip, Place};
use super::kept_blocks::KeptBlocks;
use super::level::Level;
use super::parameters::TextureParameters;
use crate::vocabulary::TextureTarget;

/// The part of a texture that changes, as far as it has nothing to do with the driver.
#[derive(Debug, Default)]
pub(crate) struct TextureData {
    pub parameters: TextureParameters,
    faces: [Vec<Option<Level>>; 6],
    pub blocks: KeptBlocks,
    /// Whether the caller made it with GL, so that only level 0 is known.
    pub imported: bool,
    /// Whether it has given up compact storage.
    pub is_wide: bool,
}

impl TextureData {
    pub fn level(&self, face: usize, level: u32) -> Option<&Level> {
        self.faces[face].get(level as usize)?.as_ref()
    }

    pub fn mip(&self, place: Place) -> Option<Mip> {
        self.level(place.face, place.level).map(|&level| Mip { place, level })
    }

    pub fn set(&mut self, Mip { place, level }: Mip) {
        self.blocks.remove(place);
        let (levels, index) = (&mut self.faces[place.face], place.level as usize);
        levels.resize(levels.len().max(index + 1), None);
        levels[index] = Some(level);
    }

    /// Every image of a texture of `target`.
    pub fn mips(&self, target: TextureTarget) -> impl Iterator<Item = Mip> {
        let places = move |face: usize| {
            (0..self.faces[face].len() as u32).map(move |level| Place { target, face, level })
        };
        (0..target.faces()).flat_map(places).filter_map(|place| self.mip(place))
    }

    /// The base level, if there is one that every face shares.
    pub fn mipmap_base(&self, target: TextureTarget) -> Option<&Level> {
        let level = |face| self.level(face, self.parameters.base_level);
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
