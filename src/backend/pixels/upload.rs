//! Giving the driver's textures their texels.

use super::transfer::{UNPACK, exactly};
use crate::backend::driver::has_room_for;
use crate::backend::parts::Backend;
use crate::backend::texture_object::TextureObject;
use crate::backend::textures::gl_target;
use crate::pixels::Image;
use crate::texture::{Level, Place, Region};
use crate::vocabulary::{Checked, GlEnum, TextureTarget};
use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData};
use std::ops::RangeInclusive;

impl Backend {
    /// `texels` must come from [`Level::texels`], here and below.
    pub fn define_image(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
        texels: Option<Image>,
    ) -> Checked {
        self.bind_for_editing(place.target, object)?;
        // What takes the place of its like needs no more room, and may come in every frame.
        let is_new = object.level(place.face, place.level) != Some(level);
        let count = if is_new { Region::whole(level.size).texel_count() } else { 0 };
        self.define_bound(place, level, texels, count)
    }

    /// Replaces an image of the texture on the scratch unit, which grows by `new_texels`.
    pub(super) fn define_bound(
        &mut self,
        place: Place,
        level: &Level,
        texels: Option<Image>,
        new_texels: usize,
    ) -> Checked {
        let gl = self.driver.gl();
        let ([w, h, d], internal) = (level.size.map(|side| side as i32), level.gl_format() as i32);
        let (target, index) = (place.gl_target(), place.level as i32);
        let define = |format, ty, bytes| {
            let pixels = PixelUnpackData::Slice(bytes);
            // SAFETY: the context is current, and `pixels` holds the whole image or nothing.
            has_room_for(gl, new_texels, || unsafe {
                match target {
                    glow::TEXTURE_3D => {
                        gl.tex_image_3d(target, index, internal, w, h, d, 0, format, ty, pixels)
                    }
                    _ => gl.tex_image_2d(target, index, internal, w, h, 0, format, ty, pixels),
                }
            })
        };
        let Some(texels) = texels.filter(|_| !level.is_empty()) else {
            let (format, ty) = level.storage.encoding();
            return define(format.to_gl(), ty.to_gl(), None);
        };
        let transfer = exactly(texels.transfer(), level.size)?;
        self.tally.bytes_uploaded += transfer.bytes.len();
        transfer.hand_over(gl, UNPACK, |format, ty, bytes| define(format, ty, Some(bytes)))
    }

    pub fn write_texels(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        region: Region,
        texels: Image,
    ) -> Checked {
        let transfer = exactly(texels.transfer(), region.size)?;
        self.tally.bytes_uploaded += transfer.bytes.len();
        self.bind_for_editing(place.target, object)?;
        let [[x, y, z], [w, h, d]] = [region.origin, region.size].map(|it| it.map(|n| n as i32));
        let (gl, target, level) = (self.driver.gl(), place.gl_target(), place.level as i32);
        transfer.hand_over(gl, UNPACK, |format, ty, bytes| {
            let pixels = PixelUnpackData::Slice(Some(bytes));
            // SAFETY: the context is current, and `pixels` holds the whole region.
            unsafe {
                match target {
                    glow::TEXTURE_3D => {
                        gl.tex_sub_image_3d(target, level, x, y, z, w, h, d, format, ty, pixels)
                    }
                    _ => gl.tex_sub_image_2d(target, level, x, y, w, h, format, ty, pixels),
                }
            }
        });
        Ok(())
    }

    /// Replaces `region` of an image with S3TC `blocks`, or without a region defines all of it.
    pub fn write_blocks(
        &mut self,
        object: &mut TextureObject,
        (place, level): (Place, &Level),
        region: Option<Region>,
        blocks: &[u8],
    ) -> Checked {
        self.bind_for_editing(place.target, object)?;
        self.tally.bytes_uploaded += blocks.len();
        let Region { origin, size } = region.unwrap_or(Region::whole(level.size));
        let [[x, y, _], [w, h, _]] = [origin, size].map(|it| it.map(|n| n as i32));
        let (gl, target, index, format) =
            (self.driver.gl(), place.gl_target(), place.level as i32, level.gl_format());
        let (len, part) = (blocks.len() as i32, CompressedPixelUnpackData::Slice(blocks));
        // SAFETY: the context is current and has S3TC, and it is told the length of `blocks`.
        has_room_for(gl, blocks.len() / 4, || unsafe {
            match region {
                None => {
                    gl.compressed_tex_image_2d(target, index, format as i32, w, h, 0, len, blocks)
                }
                Some(_) => gl.compressed_tex_sub_image_2d(target, index, x, y, w, h, format, part),
            }
        })
    }

    /// Makes the rest of `levels` from the first.
    pub fn generate_mipmap(
        &mut self,
        object: &mut TextureObject,
        target: TextureTarget,
        levels: RangeInclusive<u32>,
        new_texels: usize,
    ) -> Checked {
        self.use_levels(target, object, levels)?;
        self.bind_for_editing(target, object)?;
        let gl = self.driver.gl();
        // SAFETY: the context is current.
        has_room_for(gl, new_texels, || unsafe { gl.generate_mipmap(gl_target(target)) })
    }
}
