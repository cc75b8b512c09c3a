//! The driver's texture objects: their lives, their parameters, and the alpha ramp.

use super::{Backend, exhausted};
use crate::GlEnum;
use crate::error::Checked;
use crate::fade::ramp;
use crate::limits::TEXTURE_UNITS;
use crate::texture::{
    BaseFormat, CompareMode, MagFilter, MinFilter, TextureData, TextureParameters, TextureTarget,
    Wrap,
};
use glow::HasContext;
use std::sync::{Arc, Mutex, PoisonError};

/// The unit on which textures are edited. No stage uses it.
pub(super) const SCRATCH_UNIT: u32 = TEXTURE_UNITS as u32;

/// Textures whose last owner is gone, waiting for a context of their share group to delete them.
#[derive(Clone, Debug, Default)]
pub(crate) struct RetiredTextures(Arc<Mutex<Vec<glow::Texture>>>);

impl RetiredTextures {
    fn lock(&self) -> std::sync::MutexGuard<'_, Vec<glow::Texture>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One of the driver's textures. It can be dropped anywhere, since it only retires then.
#[derive(Debug)]
pub(crate) struct TextureHandle {
    raw: glow::Texture,
    /// `None` if the texture is the caller's.
    retired: Option<RetiredTextures>,
}

impl TextureHandle {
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
            retired.lock().push(self.raw);
        }
    }
}

#[derive(Default)]
pub(super) struct Textures {
    retired: RetiredTextures,
    ramp: Option<glow::Texture>,
}

impl Textures {
    pub fn delete(&mut self, gl: &glow::Context) {
        if let Some(ramp) = self.ramp.take() {
            // SAFETY: the context is current, and the texture is its own.
            unsafe { gl.delete_texture(ramp) };
        }
    }
}

/// GLES has no 1D textures, so they are 2D ones of height 1 everywhere.
#[inline]
pub(super) fn gl_target(target: TextureTarget) -> u32 {
    if target == TextureTarget::Texture1D { glow::TEXTURE_2D } else { target.to_gl() }
}

impl Backend {
    pub fn retired_textures(&self) -> RetiredTextures {
        self.textures.retired.clone()
    }

    pub fn join(&mut self, retired: RetiredTextures) {
        self.free_retired_textures();
        self.textures.retired = retired;
    }

    pub fn free_retired_textures(&self) {
        for texture in self.textures.retired.lock().drain(..) {
            // SAFETY: the context is current, and shares the texture, which nothing refers to.
            unsafe { self.driver.enter().delete_texture(texture) };
        }
    }

    /// Binds the driver's texture for `data` on the scratch unit, making it if there is none yet.
    pub(super) fn bind_for_editing(
        &self,
        target: TextureTarget,
        data: &mut TextureData,
    ) -> Checked<&glow::Context> {
        let gl = self.driver.enter();
        // SAFETY: the context is current, and shares the texture.
        unsafe {
            if data.handle.is_none() {
                let raw = gl.create_texture().map_err(exhausted)?;
                data.handle = Some(TextureHandle { raw, retired: Some(self.retired_textures()) });
            }
            gl.active_texture(glow::TEXTURE0 + SCRATCH_UNIT);
            gl.bind_texture(gl_target(target), data.handle.as_ref().map(TextureHandle::raw));
        }
        Ok(gl)
    }

    /// Gives the driver's texture the parameters that sampling `data` needs, if it is complete.
    pub fn apply_parameters(&self, target: TextureTarget, data: &mut TextureData) {
        let Some(Some(sampling)) = data.sampling else { return };
        let mut wanted = *data.parameters();
        if sampling.compare.is_none() {
            wanted.compare_mode = CompareMode::None;
        }
        // GLES would take a depth texture that it is asked to filter for incomplete.
        if sampling.border.is_some_and(|border| border.filters_depth) {
            (wanted.min_lod, wanted.max_lod) = (0.0, f32::MAX);
            let mipmapped = wanted.min_filter.split().1.is_some();
            wanted.min_filter =
                if mipmapped { MinFilter::NearestMipmapNearest } else { MinFilter::Nearest };
            wanted.mag_filter = MagFilter::Nearest;
        }
        let old = data.applied.replace(wanted);
        if old != Some(wanted)
            && let Ok(gl) = self.bind_for_editing(target, data)
        {
            self.set_parameters(gl, gl_target(target), &wanted);
        }
        if data.stray_alpha
            && let Ok(gl) = self.bind_for_editing(target, data)
        {
            let alpha = if sampling.format == BaseFormat::Rgb { glow::ONE } else { glow::ALPHA };
            // SAFETY: the context is current, and only desktop GL leaves stray alpha.
            unsafe {
                gl.tex_parameter_i32(gl_target(target), glow::TEXTURE_SWIZZLE_A, alpha as i32)
            };
        }
    }

    fn set_parameters(&self, gl: &glow::Context, target: u32, parameters: &TextureParameters) {
        // The shader adds the border.
        let [s, t, r] = parameters.wrap.map(|wrap| match wrap {
            Wrap::Clamp | Wrap::ClampToBorder => Wrap::ClampToEdge.to_gl(),
            _ => wrap.to_gl(),
        });
        // SAFETY: the context is current, and anisotropy is gated by its extension.
        unsafe {
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, parameters.min_filter.to_gl()),
                (glow::TEXTURE_MAG_FILTER, parameters.mag_filter.to_gl()),
                (glow::TEXTURE_WRAP_S, s),
                (glow::TEXTURE_WRAP_T, t),
                (glow::TEXTURE_WRAP_R, r),
                (glow::TEXTURE_BASE_LEVEL, parameters.base_level),
                (glow::TEXTURE_MAX_LEVEL, parameters.max_level.min(1000)),
                (glow::TEXTURE_COMPARE_MODE, parameters.compare_mode.to_gl()),
                (glow::TEXTURE_COMPARE_FUNC, parameters.compare_func.to_gl()),
            ] {
                gl.tex_parameter_i32(target, parameter, value as i32);
            }
            gl.tex_parameter_f32(target, glow::TEXTURE_MIN_LOD, parameters.min_lod);
            gl.tex_parameter_f32(target, glow::TEXTURE_MAX_LOD, parameters.max_lod);
            let most = self.capabilities.max_anisotropy;
            if most > 1.0 {
                gl.tex_parameter_f32(
                    target,
                    glow::TEXTURE_MAX_ANISOTROPY,
                    parameters.max_anisotropy.min(most),
                );
            }
        }
    }

    /// The alpha ramp, made when it is first needed.
    pub fn ramp(&mut self) -> Option<(TextureTarget, glow::Texture)> {
        if self.textures.ramp.is_none() {
            let (gl, texels) = (self.driver.enter(), ramp::texels());
            let pixels = glow::PixelUnpackData::Slice(Some(texels.as_flattened()));
            let (target, width) = (glow::TEXTURE_2D, ramp::WIDTH as i32);
            // SAFETY: the context is current, and `pixels` holds the whole image.
            unsafe {
                self.textures.ramp = Some(gl.create_texture().ok()?);
                gl.active_texture(glow::TEXTURE0 + SCRATCH_UNIT);
                gl.bind_texture(target, self.textures.ramp);
                gl.tex_image_2d(
                    target,
                    0,
                    glow::RGBA8 as i32,
                    width,
                    1,
                    0,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    pixels,
                );
            }
            let (min_filter, wrap) = (MinFilter::Linear, [Wrap::ClampToEdge; 3]);
            self.set_parameters(
                gl,
                target,
                &TextureParameters { min_filter, wrap, ..Default::default() },
            );
            self.tally.bytes_uploaded += size_of_val(&texels);
        }
        self.textures.ramp.map(|ramp| (TextureTarget::Texture2D, ramp))
    }
}
