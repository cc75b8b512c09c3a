//! Giving the driver's textures their texels.

use super::transfer::{UNPACK, exactly};
use crate::backend::driver::has_room_for;
use crate::backend::parts::Backend;
use crate::backend::texture_object::TextureObject;
use crate::backend::textures::gl_target;
use crate::pixels::Image;
use crate::texture::{Mip, Region};
use crate::vocabulary::{Checked, GlEnum};
use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData};

/// What is sent for an image.
#[derive(Clone, Copy)]
pub(crate) enum Payload<'a> {
    /// From [`Level::texels`](crate::texture::Level::texels).
    Texels(Image<'a>),
    /// Of S3TC.
    Blocks(&'a [u8]),
    Nothing,
}

impl Backend {
    /// Replaces `region` of an image, or without a region defines it anew.
    pub fn send(
        &mut self,
        object: &mut TextureObject,
        mip: Mip,
        region: Option<Region>,
        payload: Payload,
    ) -> Checked {
        self.bind_for_editing(mip.place.target, object)?;
        // What takes the place of its like needs no more room, and may come in every frame.
        let is_new = region.is_none() && object.mip(mip.place) != Some(mip);
        self.send_to_bound(mip, region, payload, if is_new { mip.level.texel_count() } else { 0 })?;
        if region.is_none() {
            object.edit().set(mip);
        }
        Ok(())
    }

    /// The same for the texture on the scratch unit, which grows by `new_texels`.
    pub(super) fn send_to_bound(
        &mut self,
        Mip { place, level }: Mip,
        region: Option<Region>,
        payload: Payload,
        new_texels: usize,
    ) -> Checked {
        let Region { origin, size } = region.unwrap_or(Region::whole(level.size));
        let [[x, y, z], [w, h, d]] = [origin, size].map(|it| it.map(|n| n as i32));
        let (gl, to, index) = (self.driver.gl(), place.gl_target(), place.level as i32);
        let (held, is_3d) = (level.gl_format() as i32, to == glow::TEXTURE_3D);
        let send = |format, ty, bytes| {
            let data = PixelUnpackData::Slice(bytes);
            // SAFETY: the context is current, and `data` is the whole region or nothing.
            has_room_for(gl, new_texels, || unsafe {
                match region {
                    None if is_3d => gl.tex_image_3d(to, index, held, w, h, d, 0, format, ty, data),
                    None => gl.tex_image_2d(to, index, held, w, h, 0, format, ty, data),
                    _ if is_3d => {
                        gl.tex_sub_image_3d(to, index, x, y, z, w, h, d, format, ty, data)
                    }
                    _ => gl.tex_sub_image_2d(to, index, x, y, w, h, format, ty, data),
                }
            })
        };
        match payload {
            Payload::Texels(texels) if !level.is_empty() => {
                let transfer = exactly(texels.transfer(), size)?;
                self.tally.bytes_uploaded += transfer.bytes.len();
                transfer.hand_over(gl, UNPACK, |format, ty, bytes| send(format, ty, Some(bytes)))
            }
            Payload::Blocks(blocks) => {
                self.tally.bytes_uploaded += blocks.len();
                let (len, part) = (blocks.len() as i32, CompressedPixelUnpackData::Slice(blocks));
                // SAFETY: the context is current and has S3TC, and it is told the length of `blocks`.
                has_room_for(gl, new_texels / 4, || unsafe {
                    match region {
                        None => gl.compressed_tex_image_2d(to, index, held, w, h, 0, len, blocks),
                        _ => gl.compressed_tex_sub_image_2d(to, index, x, y, w, h, held as _, part),
                    }
                })
            }
            _ => {
                let (format, ty) = level.storage.encoding();
                send(format.to_gl(), ty.to_gl(), None)
            }
        }
    }

    /// Makes the levels after `base`, up to `last`.
    pub fn generate_mipmap(&mut self, object: &mut TextureObject, base: Mip, last: u32) -> Checked {
        let (target, first) = (base.place.target, base.place.level);
        let is_new = object.chain(target, first, last).is_none();
        self.use_levels(target, object, first..=last)?;
        self.bind_for_editing(target, object)?;
        let (gl, new_texels) =
            (self.driver.gl(), if is_new { base.level.texel_count() / 3 } else { 0 });
        // SAFETY: the context is current.
        has_room_for(gl, new_texels, || unsafe { gl.generate_mipmap(gl_target(target)) })
    }
}
