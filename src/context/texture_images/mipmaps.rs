//! Making a texture's smaller levels from its base level.

use std::ops::RangeInclusive;

use super::Context;
use crate::ErrorKind::InvalidOperation;
use crate::error::Checked;
use crate::texture::{BaseFormat, Level, Place, Texels, TextureData, TextureTarget};

impl Context {
    /// Remakes every level of the bound texture from its base level.
    #[doc(alias = "glGenerateMipmap")]
    pub fn generate_mipmap(&mut self, target: TextureTarget) {
        self.command("generate_mipmap", move |gl| {
            let texture = gl.bound_texture(target);
            let mut data = gl.edit_texture(&texture);
            gl.build_mipmaps(&mut data, target)
        });
    }

    pub(super) fn build_mipmaps(
        &mut self,
        data: &mut TextureData,
        target: TextureTarget,
    ) -> Checked {
        let base = data.mipmap_base(target).cloned().ok_or(
            InvalidOperation.because("the base level is empty, or its faces are not all alike"),
        )?;
        let first = data.parameters().base_level;
        let longest = base.size.into_iter().fold(1, u32::max);
        let levels = first..=data.parameters().max_level.min(first + longest.ilog2());
        if *levels.end() <= first {
            return Ok(());
        }
        if base.format.base() == BaseFormat::Depth {
            return self.build_depth_mipmaps(data, target, &base, levels);
        }
        self.backend.generate_mipmap(data, target, levels.clone())?;
        for face in 0..target.faces() {
            let smaller = std::iter::successors(Some(base.halved()), |level| Some(level.halved()));
            for (index, level) in levels.clone().skip(1).zip(smaller) {
                data.set_level(face, index, level);
            }
        }
        Ok(())
    }

    /// GLES cannot filter depths, so the CPU averages them.
    fn build_depth_mipmaps(
        &mut self,
        data: &mut TextureData,
        target: TextureTarget,
        base: &Level,
        levels: RangeInclusive<u32>,
    ) -> Checked {
        for face in 0..target.faces() {
            let place = |level| Place { target, face, level };
            let mut level = base.clone();
            let mut texels = self.backend.read_texels(data, place(*levels.start()), base)?;
            for index in levels.clone().skip(1) {
                if let Texels::Depth(depths) = &mut texels {
                    *depths = halve(depths, &level);
                }
                level = level.halved();
                self.define_level(data, place(index), level.clone(), Some(&texels))?;
            }
        }
        Ok(())
    }
}

impl TextureData {
    /// The base level, if there is one that every face shares.
    pub(super) fn mipmap_base(&self, target: TextureTarget) -> Option<&Level> {
        let level = |face| self.level(face, self.parameters().base_level);
        let base = level(0).filter(|base| !base.size.contains(&0))?;
        (1..target.faces()).all(|face| level(face) == Some(base)).then_some(base)
    }
}

impl Level {
    fn halved(&self) -> Self {
        Self { size: self.size.map(|side| (side / 2).max(1)), ..self.clone() }
    }
}

/// The mean of each 2 by 2 of the `depths` of `level`.
fn halve(depths: &[f32], level: &Level) -> Vec<f32> {
    let [width, height, _] = level.size.map(|side| side as usize);
    let [columns, rows, _] = level.halved().size.map(|side| side as usize);
    let at = |x: usize, y: usize| depths[y.min(height - 1) * width + x.min(width - 1)];
    let mean = |x, y| (at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4.0;
    (0..rows * columns).map(|index| mean(index % columns * 2, index / columns * 2)).collect()
}
