//! S3TC images in the caller's memory.
//!
//! The blocks that a caller gives are kept, to be handed back as they came. An image that is given
//! uncompressed stays so, and is only encoded if somebody asks for its blocks.

use super::checks::Definition;
use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::texture::{Level, Place, Region, Storage, s3tc};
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
            let (place, level) = gl.check_definition(definition, None)?;
            gl.check_room(place, &level)?;
            s3tc::check_len(format, size, blocks)?;
            let storage =
                if gl.driver_takes_blocks(place, &level) { Storage::Blocks } else { level.storage };
            let kept = copy_of(blocks)?;
            gl.change_image(place, |gl, object| {
                let level = gl.fitted(object, place, Level { storage, ..level })?;
                if level.storage == Storage::Blocks {
                    let backend = gl.renderer.access(Access::Unseen)?;
                    backend.write_blocks(object, (place, &level), None, blocks)?;
                    object.edit().set_level(place.face, place.level, level);
                } else {
                    let texels = s3tc::decode(format, size, blocks)?;
                    gl.define_level(object, (place, level), Some(texels.image()), false)?;
                }
                object.edit().blocks.insert((place.face, place.level), kept);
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
            let (place, level) = gl.existing_image::<2>(target, level)?;
            InvalidOperation.unless(format == level.format, "the image has another format")?;
            let (_, region) = level.part(offset, size)?;
            s3tc::check_len(format, size, blocks)?;
            if region.is_empty() {
                return Ok(());
            }
            gl.change_image(place, |gl, object| {
                let mut all = gl.take_blocks(object, place, &level)?;
                let corner = offset.map(|at| at as u32);
                s3tc::replace(format, (&mut all, level.size[0]), (blocks, size[0]), corner);
                let written = match level.storage {
                    Storage::Blocks => (gl.renderer.access(Access::Unseen)).and_then(|backend| {
                        backend.write_blocks(object, (place, &level), Some(region), blocks)
                    }),
                    _ => s3tc::decode(format, size, blocks).and_then(|texels| {
                        gl.write_region(object, place, region, texels.image(), false)
                    }),
                };
                object.edit().blocks.insert((place.face, place.level), all);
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
            let (place, level) = gl.readable_image(target.into(), level)?;
            let level = level.ok_or(InvalidValue.because("the level has no image"))?;
            let compressed = level.format.block_size().is_some();
            InvalidOperation.unless(compressed, "the image is not compressed")?;
            gl.edit_bound(place.target, |gl, object| {
                let blocks = gl.take_blocks(object, place, &level)?;
                copy_of(object.edit().blocks.entry((place.face, place.level)).or_insert(blocks))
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
            Some(Err(no_memory)) => self.note(call, Err(no_memory)),
        }
    }

    fn driver_takes_blocks(&self, place: Place, level: &Level) -> bool {
        // WebGL wants whole blocks, but at the end of a chain of mipmaps.
        let whole =
            |side: u32| side.is_multiple_of(s3tc::BLOCK_SIDE) || place.level > 0 && side <= 2;
        let suits = !cfg!(target_family = "wasm") || level.area().into_iter().all(whole);
        self.capabilities().images.s3tc && !level.format.is_srgb() && !level.is_empty() && suits
    }

    /// The blocks of an image, for the caller to put back. If it had none it loses what they cannot
    /// hold, since GL promises that the blocks give the same picture.
    fn take_blocks(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<Vec<u8>> {
        match object.edit().blocks.remove(&(place.face, place.level)) {
            None if !level.is_empty() => {
                let exact = self.texels_of(object, place, level)?;
                let blocks = s3tc::encode(level.format, level.area(), exact.bytes())?;
                let texels = s3tc::decode(level.format, level.area(), &blocks)?;
                self.write_region(object, place, Region::whole(level.size), texels.image(), false)?;
                Ok(blocks)
            }
            kept => Ok(kept.unwrap_or_default()),
        }
    }
}
