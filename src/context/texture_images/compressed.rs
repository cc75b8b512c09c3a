//! S3TC images in the caller's memory.
//!
//! The blocks that a caller gives are kept, to be handed back as they came. An image that is given
//! uncompressed stays so, and is only encoded if somebody asks for its blocks.

use super::define::Definition;
use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{Level, Place, Region, Texels, s3tc};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, ImageTarget, InternalFormat, Misuse};

impl Context {
    /// [`tex_image_2d`](Self::tex_image_2d) from S3TC blocks, of which there must be exactly as
    /// many as the size needs.
    #[doc(alias = "glCompressedTexImage2D")]
    pub fn compressed_tex_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        size: [u32; 2],
        blocks: &[u8],
    ) {
        const CALL: &str = "compressed_tex_image_2d";
        let definition = Definition { target: target.into(), level, format, size, border: false };
        if definition.target.is_proxy() {
            return match s3tc::codec(format) {
                Ok(_) => self.define_blank(CALL, definition, None),
                Err(refusal) => self.note(CALL, Err(refusal)),
            };
        }
        let blocks = blocks.to_vec();
        self.command(CALL, move |gl| {
            s3tc::codec(format)?;
            let (place, level) = gl.check_definition(definition, None)?;
            gl.check_room(place, &level)?;
            let texels = decode(format, size, &blocks)?;
            gl.change_image(place, |gl, data| {
                gl.define_level(data, place, level, Some(&texels))?;
                data.edit().kept.insert((place.face, place.level), blocks.clone());
                Ok(())
            })
        });
    }

    /// Replaces whole blocks of an S3TC image of the same format.
    #[doc(alias = "glCompressedTexSubImage2D")]
    pub fn compressed_tex_sub_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 2],
        size: [u32; 2],
        format: InternalFormat,
        blocks: &[u8],
    ) {
        let (target, blocks) = (target.into(), blocks.to_vec());
        self.command("compressed_tex_sub_image_2d", move |gl| {
            s3tc::codec(format)?;
            let (place, level) = gl.existing_image::<2>(target, level)?;
            InvalidOperation.unless(format == level.format, "the image has another format")?;
            let (_, region) = level.part(offset, size)?;
            let texels = decode(format, size, &blocks)?;
            if region.is_empty() {
                return Ok(());
            }
            gl.change_image(place, |gl, data| {
                let image = (gl.settle_blocks(data, place, &level)?, level.size[0]);
                s3tc::replace(format, image, (&blocks, size[0]), offset.map(|at| at as u32));
                gl.renderer.access(Access::Unseen)?.write_texels(data, place, region, &texels)
            })
        });
    }

    /// The blocks of an S3TC image.
    ///
    /// # Errors
    /// If there is no such image, or it is not compressed.
    #[doc(alias = "glGetCompressedTexImage")]
    pub fn get_compressed_tex_image(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
    ) -> Result<Vec<u8>, Misuse> {
        self.immediate("get_compressed_tex_image", |gl| {
            let (place, level) = gl.readable_image(target.into(), level)?;
            let level = level.ok_or(InvalidValue.because("the level has no image"))?;
            let compressed = level.format.block_size().is_some();
            InvalidOperation.unless(compressed, "the image is not compressed")?;
            let texture = gl.bound_texture(place.target);
            let mut data = gl.renderer.edit_texture(&texture)?;
            Ok(gl.settle_blocks(&mut data, place, &level)?.to_vec())
        })
    }

    /// The blocks of an image. If it had none it loses what they cannot hold, since GL promises
    /// that the blocks give the same picture.
    fn settle_blocks<'a>(
        &mut self,
        data: &'a mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<&'a mut [u8]> {
        let (key, region) = ((place.face, place.level), Region::whole(level.size));
        let size = [level.size[0], level.size[1]];
        if !data.kept.contains_key(&key)
            && !region.is_empty()
            && let Texels::Color(colors) =
                self.renderer.access(Access::Unseen)?.read_texels(data, place, level)?
        {
            let blocks = s3tc::codec(level.format)?.encode(&colors, size);
            let texels = decode(level.format, size, &blocks)?;
            self.renderer.access(Access::Unseen)?.write_texels(data, place, region, &texels)?;
            data.edit().kept.insert(key, blocks);
        }
        Ok(data.edit().kept.entry(key).or_default())
    }
}

fn decode(format: InternalFormat, size: [u32; 2], blocks: &[u8]) -> Checked<Texels<'static>> {
    let exact = s3tc::byte_len(format, size) == Some(blocks.len());
    InvalidValue.unless(exact, "the data's length does not suit the image's size")?;
    let codec = s3tc::codec(format)?;
    let colors = if blocks.is_empty() { Vec::new() } else { codec.decode(blocks, size) };
    Ok(Texels::stored_as(format, colors.into()))
}
