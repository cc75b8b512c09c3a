//! Making a texture's smaller levels from its base level.

use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{Level, Place, Texels};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{BaseFormat, Checked, TextureTarget};
use std::ops::RangeInclusive;

impl Context {
    /// Remakes every level of the bound texture from its base level.
    #[doc(alias = "glGenerateMipmap")]
    pub fn generate_mipmap(&mut self, target: TextureTarget) {
        self.command("generate_mipmap", move |gl| {
            let texture = gl.bound_texture(target);
            let mut data = gl.renderer.edit_texture(&texture)?;
            gl.build_mipmaps(&mut data, target)
        });
    }

    pub(super) fn build_mipmaps(
        &mut self,
        data: &mut TextureObject,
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
        self.renderer.access(Access::Unseen)?.generate_mipmap(data, target, levels.clone())?;
        for face in 0..target.faces() {
            let smaller = std::iter::successors(Some(base.halved()), |level| Some(level.halved()));
            for (index, level) in levels.clone().skip(1).zip(smaller) {
                data.edit().set_level(face, index, level);
            }
        }
        Ok(())
    }

    /// GLES cannot filter depths, so the CPU averages them.
    fn build_depth_mipmaps(
        &mut self,
        data: &mut TextureObject,
        target: TextureTarget,
        base: &Level,
        levels: RangeInclusive<u32>,
    ) -> Checked {
        for face in 0..target.faces() {
            let place = |level| Place { target, face, level };
            let mut level = base.clone();
            let mut texels = self.renderer.access(Access::Unseen)?.read_texels(
                data,
                place(*levels.start()),
                base,
            )?;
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

/// The mean of each 2 by 2 of the `depths` of `level`.
fn halve(depths: &[f32], level: &Level) -> Vec<f32> {
    let [width, height, _] = level.size.map(|side| side as usize);
    let [columns, rows, _] = level.halved().size.map(|side| side as usize);
    let at = |x: usize, y: usize| depths[y.min(height - 1) * width + x.min(width - 1)];
    let mean = |x, y| (at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4.0;
    (0..rows * columns).map(|index| mean(index % columns * 2, index / columns * 2)).collect()
}
