//! Making a texture's smaller levels from its base level.

use super::store::Source::Own;
use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::pixels::{Conversion, Encoding, OwnedImage};
use crate::renderer::Access;
use crate::texture::{Level, Mip, Place, Storage};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation};
use crate::vocabulary::{BaseFormat, Checked, PixelFormat, PixelType, TextureTarget};
use std::iter::successors;

const DEPTHS: Encoding = (PixelFormat::DepthComponent, PixelType::Float);

impl Context {
    /// Remakes every level of the bound texture from its base level.
    #[doc(alias("glGenerateMipmap", "glGenerateMipmapEXT"))]
    #[track_caller]
    pub fn generate_mipmap(&mut self, target: TextureTarget) {
        self.command("generate_mipmap", move |gl| gl.remake_mipmaps(target));
    }

    /// [`generate_mipmap`](Self::generate_mipmap) as C has it, where display lists do not hold it.
    #[doc(hidden)]
    #[track_caller]
    pub fn generate_mipmap_now(&mut self, target: TextureTarget) {
        _ = self.immediate("generate_mipmap", |gl| gl.remake_mipmaps(target));
    }

    pub(super) fn remake_mipmaps(&mut self, target: TextureTarget) -> Checked {
        InvalidEnum.unless(target != TextureTarget::Rectangle, "a rectangle has no mipmaps")?;
        self.edit_bound(target, |gl, object| gl.build_mipmaps(object, target))
    }

    pub(super) fn build_mipmaps(
        &mut self,
        object: &mut TextureObject,
        target: TextureTarget,
    ) -> Checked {
        if object.mipmap_base(target).is_some_and(|base| base.storage == Storage::Blocks) {
            self.widen(object, target)?;
        }
        let unlike =
            InvalidOperation.because("the base level is empty, or its faces are not all alike");
        let level = *object.mipmap_base(target).ok_or(unlike)?;
        let (first, longest) =
            (object.parameters.base_level, level.size.into_iter().fold(1, u32::max));
        let last = object.parameters.max_level.min(first + longest.ilog2());
        for face in (0..target.faces()).filter(|_| last > first) {
            let base = Mip { place: Place { target, face, level: first }, level };
            let chain =
                successors(Some(base), |mip| Some(mip.halved())).take((last - first) as usize);
            if level.format.base() == BaseFormat::Depth {
                // GLES cannot filter depths, so the CPU averages them.
                let mut depths =
                    self.texels_of(object, base)?.image().converted(DEPTHS, Conversion::PLAIN)?;
                for larger in chain {
                    depths = halve(depths.pixels(), &larger.level)?;
                    self.store(object, larger.halved(), None, Some(Own(depths.image())))?;
                }
                continue;
            }
            if face == 0 {
                self.renderer.access(Access::Unseen)?.generate_mipmap(object, base, last)?;
            }
            chain.for_each(|larger| object.edit().set(larger.halved()));
        }
        Ok(())
    }
}

/// The mean of each 2 by 2 of the `depths` of `level`.
fn halve(depths: &[f32], level: &Level) -> Checked<OwnedImage> {
    let ([width, height, _], size) = (level.size.map(|side| side as usize), level.halved().size);
    let at = |x: usize, y: usize| depths[y.min(height - 1) * width + x.min(width - 1)];
    let mut means = OwnedImage::blank(DEPTHS, size)?;
    for (index, mean) in means.pixels::<f32>().iter_mut().enumerate() {
        let [x, y] = [index % size[0] as usize * 2, index / size[0] as usize * 2];
        *mean = (at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4.0;
    }
    Ok(means)
}
