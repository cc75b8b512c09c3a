//! S3TC images in the caller's memory.
//!
//! The blocks that a caller gives are kept, to be handed back as they came. An image that is given
//! uncompressed stays so, and is only encoded if somebody asks for its blocks.

use super::checks::Definition;
use super::store::Source::Own;
use crate::backend::{Payload, TextureObject};
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{Mip, Region, Storage, s3tc};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, ImageTarget, InternalFormat, Misuse, copy_of};

impl Context {
    /// [`tex_image_2d`](Self::tex_image_2d) from S3TC blocks, of which there must be exactly as
    /// many as the size needs.
    #[doc(alias = "glCompressedTexImage2D")]
    #[track_caller]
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
            return match s3tc::check_format(format) {
                Ok(()) => self.define_blank(CALL, definition, None),
                Err(refusal) => self.note(CALL, Err(refusal)),
            };
        }
        self.blocks_command(CALL, blocks, move |gl, blocks| {
            s3tc::check_format(format)?;
            let mut mip = gl.check_room(gl.check_definition(definition, None)?)?;
            s3tc::check_len(format, size, blocks)?;
            if gl.driver_takes_blocks(mip) {
                mip.level.storage = Storage::Blocks;
            }
            let mut kept = copy_of(blocks)?;
            gl.change_image(mip.place, &mut |gl, object| {
                let mip = gl.fitted(object, mip)?;
                gl.store_blocks(object, mip, None, blocks)?;
                object.edit().blocks.insert(mip.place, std::mem::take(&mut kept));
                Ok(())
            })
        });
    }

    /// Replaces whole blocks of an S3TC image of the same format.
    #[doc(alias = "glCompressedTexSubImage2D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 2],
        size: [u32; 2],
        format: InternalFormat,
        blocks: &[u8],
    ) {
        let target = target.into();
        self.blocks_command("compressed_tex_sub_image_2d", blocks, move |gl, blocks| {
            s3tc::check_format(format)?;
            let mip @ Mip { place, level } = gl.existing_image::<2>(target, level)?;
            InvalidOperation.unless(format == level.format, "the image has another format")?;
            let (_, region) = level.part(offset, size)?;
            s3tc::check_len(format, size, blocks)?;
            if region.is_empty() {
                return Ok(());
            }
            gl.change_image(place, &mut |gl, object| {
                let mut all = gl.take_blocks(object, mip)?;
                let corner = offset.map(|at| at as u32);
                s3tc::replace(format, (&mut all, level.size[0]), (blocks, size[0]), corner);
                let written = gl.store_blocks(object, mip, Some(region), blocks);
                object.edit().blocks.insert(place, all);
                written
            })
        });
    }

    /// The blocks of an S3TC image.
    ///
    /// # Errors
    /// If there is no such image, or it is not compressed.
    #[doc(alias = "glGetCompressedTexImage")]
    #[track_caller]
    pub fn get_compressed_tex_image(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
    ) -> Result<Vec<u8>, Misuse> {
        self.immediate("get_compressed_tex_image", |gl| {
            let mip = gl.readable_image(target.into(), level)?;
            let mip @ Mip { place, level } =
                mip.ok_or(InvalidValue.because("the level has no image"))?;
            let compressed = level.format.block_size().is_some();
            InvalidOperation.unless(compressed, "the image is not compressed")?;
            gl.edit_bound(place.target, |gl, object| {
                let blocks = gl.take_blocks(object, mip)?;
                let copy = copy_of(&blocks);
                object.edit().blocks.insert(place, blocks);
                copy
            })
        })
    }

    /// A command that reads `blocks`, of which a display list gets a copy.
    #[track_caller]
    fn blocks_command(
        &mut self,
        call: &'static str,
        blocks: &[u8],
        run: impl Fn(&mut Self, &[u8]) -> Checked + Send + Sync + 'static,
    ) {
        match self.is_compiling().then(|| copy_of(blocks)) {
            None => _ = self.immediate(call, |gl| run(gl, blocks)),
            Some(Ok(copy)) => self.command(call, move |gl| run(gl, &copy)),
            Some(Err(no_memory)) => self.abandon_list(no_memory),
        }
    }

    fn driver_takes_blocks(&self, Mip { place, level }: Mip) -> bool {
        // WebGL wants whole blocks, but at the end of a chain of mipmaps.
        let whole =
            |side: u32| side.is_multiple_of(s3tc::BLOCK_SIDE) || place.level > 0 && side <= 2;
        let suits = !cfg!(target_family = "wasm") || level.area().into_iter().all(whole);
        self.capabilities().images.s3tc && !level.format.is_srgb() && !level.is_empty() && suits
    }

    /// The blocks of an image, for the caller to put back. If it had none it loses what they cannot
    /// hold, since GL promises that the blocks give the same picture.
    fn take_blocks(&mut self, object: &mut TextureObject, mip: Mip) -> Checked<Vec<u8>> {
        match object.edit().blocks.remove(mip.place) {
            None if !mip.level.is_empty() => {
                let exact = self.texels_of(object, mip)?;
                let blocks = s3tc::encode(mip.level.format, mip.level.area(), exact.bytes())?;
                self.store_blocks(object, mip, Some(Region::whole(mip.level.size)), &blocks)?;
                Ok(blocks)
            }
            kept => Ok(kept.unwrap_or_default()),
        }
    }

    /// [`store`](Self::store) from blocks, which are decoded unless the driver holds such.
    fn store_blocks(
        &mut self,
        object: &mut TextureObject,
        mip: Mip,
        region: Option<Region>,
        blocks: &[u8],
    ) -> Checked {
        if mip.level.storage == Storage::Blocks {
            return self.renderer.access(Access::Unseen)?.send(
                object,
                mip,
                region,
                Payload::Blocks(blocks),
            );
        }
        let [width, height, _] = region.map_or(mip.level.size, |region| region.size);
        let texels = s3tc::decode(mip.level.format, [width, height], blocks)?;
        self.store(object, mip, region, Some(Own(texels.image())))
    }
}
