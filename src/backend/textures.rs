//! The driver's texture objects: their lives, their parameters, and the alpha ramp.

use super::driver::exhausted;
use super::parts::{Backend, Bound};
use super::texture_object::{RetiredTextures, TextureHandle, TextureObject};
use crate::shader::ramp;
use crate::texture::{CompareMode, MagFilter, MinFilter, TextureParameters, Wrap};
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{BaseFormat, Checked, GlEnum, TextureTarget, lock};
use glow::HasContext;

/// The unit on which textures are edited. No stage uses it.
pub(super) const SCRATCH_UNIT: u32 = IMAGE_UNITS as u32;

/// GLES has no 1D textures, so they are 2D ones of height 1 everywhere.
#[inline]
pub(super) fn gl_target(target: TextureTarget) -> u32 {
    if target == TextureTarget::Texture1D { glow::TEXTURE_2D } else { target.to_gl() }
}

impl Backend {
    pub fn join(&mut self, retired: RetiredTextures) {
        self.free_retired_textures();
        self.textures.retired = retired;
    }

    pub fn free_retired_textures(&mut self) {
        for texture in lock(&self.textures.retired.0).drain(..) {
            // The driver may give the name to another.
            self.bound = Bound::default();
            // SAFETY: the context is current, and shares the texture, which nothing refers to.
            unsafe { self.driver.gl().delete_texture(texture) };
        }
    }

    /// Binds the driver's texture for `data` on the scratch unit, making it if there is none yet.
    pub(super) fn bind_for_editing(
        &self,
        target: TextureTarget,
        data: &mut TextureObject,
    ) -> Checked<&glow::Context> {
        let gl = self.driver.gl();
        // SAFETY: the context is current, and shares the texture.
        unsafe {
            if data.handle.is_none() {
                let raw = gl.create_texture().map_err(exhausted)?;
                data.handle = Some(TextureHandle::owned(raw, self.textures.retired.clone()));
            }
            gl.active_texture(glow::TEXTURE0 + SCRATCH_UNIT);
            gl.bind_texture(gl_target(target), data.handle.as_ref().map(TextureHandle::raw));
        }
        Ok(gl)
    }

    /// Gives the driver's texture the parameters that sampling `data` needs, if it is complete.
    pub fn apply_parameters(&self, target: TextureTarget, data: &mut TextureObject) {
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
            let (gl, texels) = (self.driver.gl(), ramp::texels());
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
