//! The driver's texture objects: their lives, their parameters, and the alpha ramp.

use super::driver::{exhausted, has_room_for};
use super::formats::layout_of;
use super::parts::{Backend, Bound};
use super::texture_object::{RetiredTextures, TextureHandle, TextureObject};
use crate::shader::ramp;
use crate::state::Rect;
use crate::texture::{CompareMode, MagFilter, MinFilter, Sampling, TextureParameters, Wrap};
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{Checked, GlEnum, Swizzle, TextureTarget, assign};
use glow::HasContext;
use std::ops::RangeInclusive;

/// The unit on which textures are edited. No stage uses it.
pub(super) const SCRATCH_UNIT: u32 = IMAGE_UNITS as u32;

/// GLES has neither 1D nor rectangle textures, so they are 2D ones everywhere.
#[inline]
pub(super) fn gl_target(target: TextureTarget) -> u32 {
    match target {
        TextureTarget::Texture3D | TextureTarget::CubeMap => target.to_gl(),
        _ => glow::TEXTURE_2D,
    }
}

impl Backend {
    pub fn join(&mut self, retired: RetiredTextures) {
        self.textures.delete(self.driver.gl());
        self.textures.retired = retired;
    }

    pub fn free_retired_textures(&mut self) {
        // The driver may give their names to others.
        if self.textures.free_retired(self.driver.gl()) {
            self.bound = Bound::default();
        }
    }

    pub(super) fn new_texture(&self) -> Checked<TextureHandle> {
        // SAFETY: the context is current.
        let raw = unsafe { self.driver.gl().create_texture() }.map_err(exhausted)?;
        Ok(TextureHandle::owned(raw, self.textures.retired.clone()))
    }

    pub(super) fn bind_on_scratch_unit(&self, target: TextureTarget, texture: glow::Texture) {
        let gl = self.driver.gl();
        // SAFETY: the context is current, and shares the texture.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + SCRATCH_UNIT);
            gl.bind_texture(gl_target(target), Some(texture));
        }
    }

    /// The driver's texture for `object`, made now if there is none yet.
    pub(super) fn handle_of<'a>(
        &self,
        object: &'a mut TextureObject,
    ) -> Checked<&'a mut TextureHandle> {
        let handle = object.handle.take().map_or_else(|| self.new_texture(), Ok)?;
        Ok(object.handle.insert(handle))
    }

    pub(super) fn bind_for_editing(
        &self,
        target: TextureTarget,
        object: &mut TextureObject,
    ) -> Checked {
        self.handle_of(object).map(|handle| self.bind_on_scratch_unit(target, handle.raw()))
    }

    /// Works out how `object` is sampled and, if it is complete, gives the driver's texture the
    /// parameters for that.
    pub fn ready_for_sampling(
        &self,
        target: TextureTarget,
        object: &mut TextureObject,
    ) -> Option<Sampling> {
        let described = object.describe(target, !self.is_embedded());
        let sampling = (*object.sampling.insert(described))?;
        let mut wanted = object.parameters;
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
        let base = object.level(0, wanted.base_level).filter(|_| self.capabilities.images.swizzles);
        let swizzle = base.map_or(Swizzle::IDENTITY, |base| base.swizzles()[1]);
        let handle = self.handle_of(object).ok()?;
        self.set_parameters(target, handle, &wanted);
        self.set_swizzle(target, handle, swizzle);
        Some(sampling)
    }

    /// Has the driver's texture use `levels`, until it is next sampled.
    pub(super) fn use_levels(
        &self,
        target: TextureTarget,
        object: &mut TextureObject,
        levels: RangeInclusive<u32>,
    ) -> Checked {
        let handle = self.handle_of(object)?;
        let (base_level, max_level) = levels.into_inner();
        let wanted = TextureParameters { base_level, max_level, ..handle.parameters };
        if !handle.is_imported() && wanted != handle.parameters {
            self.set_parameters(target, handle, &wanted);
            object.sampling = None;
        }
        Ok(())
    }

    /// Drivers attach only a base level, or one of a complete chain.
    pub(super) fn make_attachable(
        &self,
        target: TextureTarget,
        object: &mut TextureObject,
        level: u32,
    ) -> Checked<glow::Texture> {
        let handle = self.handle_of(object)?;
        let (texture, TextureParameters { base_level, max_level, .. }) =
            (handle.raw(), handle.parameters);
        // Changing the range can make a driver move the texels, so a use in each frame must not.
        let past_base = object.chain(target, base_level, max_level).unwrap_or(0);
        if !(base_level..=base_level.saturating_add(past_base)).contains(&level) {
            self.use_levels(target, object, level..=level)?;
        }
        Ok(texture)
    }

    /// Tells the driver only what differs from what it has.
    pub(super) fn set_parameters(
        &self,
        target: TextureTarget,
        handle: &mut TextureHandle,
        wanted: &TextureParameters,
    ) {
        let old = std::mem::replace(&mut handle.parameters, *wanted);
        if old == *wanted {
            return;
        }
        self.bind_on_scratch_unit(target, handle.raw());
        let (gl, target, unknown) = (self.driver.gl(), gl_target(target), handle.is_imported());
        let most = self.capabilities.max_anisotropy;
        let [old, new] = [&old, wanted].map(|parameters| as_numbers(parameters, most));
        for (old, (name, value)) in old.into_iter().zip(new) {
            let exists = name != glow::TEXTURE_MAX_ANISOTROPY || most > 1.0;
            if exists && (unknown || old.1 != value) {
                // SAFETY: the context is current.
                unsafe { gl.tex_parameter_f32(target, name, value) };
            }
        }
    }

    pub(super) fn set_swizzle(
        &self,
        target: TextureTarget,
        handle: &mut TextureHandle,
        swizzle: Swizzle,
    ) {
        if assign(&mut handle.swizzle, swizzle) {
            self.bind_on_scratch_unit(target, handle.raw());
            let (gl, channels) =
                (self.driver.gl(), [glow::RED, glow::GREEN, glow::BLUE, glow::ALPHA]);
            let sources = swizzle.pick(channels, glow::ZERO, glow::ONE);
            for (name, source) in (glow::TEXTURE_SWIZZLE_R..).zip(sources) {
                // SAFETY: the context is current, and has swizzles.
                unsafe { gl.tex_parameter_i32(gl_target(target), name, source as i32) };
            }
        }
    }

    /// A new 2D texture without mipmaps, left bound on the scratch unit.
    pub(super) fn plain_texture(&self, filter: MagFilter) -> Checked<TextureHandle> {
        let mut handle = self.new_texture()?;
        let min_filter =
            if filter == MagFilter::Linear { MinFilter::Linear } else { MinFilter::Nearest };
        let wrap = [Wrap::ClampToEdge; 3];
        let parameters =
            TextureParameters { min_filter, mag_filter: filter, wrap, ..Default::default() };
        self.set_parameters(TextureTarget::Texture2D, &mut handle, &parameters);
        Ok(handle)
    }

    /// Gives the 2D texture on the scratch unit the driver's `format`, and room up to the far corner
    /// of `rect`. Only `RGBA8` may come with `texels`, which fill it.
    pub(super) fn define_plain(
        &mut self,
        format: u32,
        rect: Rect,
        texels: Option<&[u8]>,
    ) -> Checked {
        let ([_, components, ty], [.., x, y]) = (layout_of(format), rect.corners());
        let (gl, pixels) = (self.driver.gl(), glow::PixelUnpackData::Slice(texels));
        self.tally.bytes_uploaded += texels.map_or(0, <[u8]>::len);
        // SAFETY: the context is current, and `pixels` holds the whole image or nothing.
        has_room_for(gl, x as usize * y as usize, || unsafe {
            gl.tex_image_2d(glow::TEXTURE_2D, 0, format as i32, x, y, 0, components, ty, pixels)
        })
    }

    /// Gives the 2D texture on the scratch unit these colours, in rows of `width`.
    pub(super) fn define_rgba8(&mut self, width: u32, rgba: &[u8]) -> Checked {
        let rect = Rect::of_size([width, rgba.len() as u32 / 4 / width]);
        self.define_plain(glow::RGBA8, rect, Some(rgba))
    }

    /// The alpha ramp, made when it is first needed.
    pub fn ramp(&mut self) -> Option<(TextureTarget, glow::Texture)> {
        if self.textures.ramp.is_none() {
            self.textures.ramp = Some(self.plain_texture(MagFilter::Linear).ok()?);
            self.define_rgba8(ramp::WIDTH, ramp::texels().as_flattened()).ok()?;
        }
        self.textures.ramp.as_ref().map(|ramp| (TextureTarget::Texture2D, ramp.raw()))
    }
}

/// What the driver is told of `parameters`. Every one of GL's constants is exact as a float.
fn as_numbers(parameters: &TextureParameters, most_anisotropy: f32) -> [(u32, f32); 12] {
    // The shader adds the border.
    let [s, t, r] = parameters.wrap.map(|wrap| match wrap {
        Wrap::Clamp | Wrap::ClampToBorder => glow::CLAMP_TO_EDGE as f32,
        _ => wrap.to_gl() as f32,
    });
    [
        (glow::TEXTURE_MIN_FILTER, parameters.min_filter.to_gl() as f32),
        (glow::TEXTURE_MAG_FILTER, parameters.mag_filter.to_gl() as f32),
        (glow::TEXTURE_WRAP_S, s),
        (glow::TEXTURE_WRAP_T, t),
        (glow::TEXTURE_WRAP_R, r),
        (glow::TEXTURE_BASE_LEVEL, parameters.base_level.min(1000) as f32),
        (glow::TEXTURE_MAX_LEVEL, parameters.max_level.min(1000) as f32),
        (glow::TEXTURE_COMPARE_MODE, parameters.compare_mode.to_gl() as f32),
        (glow::TEXTURE_COMPARE_FUNC, parameters.compare_func.to_gl() as f32),
        (glow::TEXTURE_MIN_LOD, parameters.min_lod),
        (glow::TEXTURE_MAX_LOD, parameters.max_lod),
        (glow::TEXTURE_MAX_ANISOTROPY, parameters.max_anisotropy.min(most_anisotropy)),
    ]
}
