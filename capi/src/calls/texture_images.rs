//! The images of textures.

use super::framebuffers::component_type;
use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{count, named, number};
use fixedgl::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use fixedgl::{
    GlEnum, ImageTarget, InternalFormat, PixelFormat, PixelType, Pixels, PixelsMut, TextureTarget,
};
use std::convert::identity;

/// The names of the sizes in `LevelInfo::component_bits`.
const COMPONENT_SIZES: [u32; 8] = [
    GL_TEXTURE_RED_SIZE,
    GL_TEXTURE_GREEN_SIZE,
    GL_TEXTURE_BLUE_SIZE,
    GL_TEXTURE_ALPHA_SIZE,
    GL_TEXTURE_LUMINANCE_SIZE,
    GL_TEXTURE_INTENSITY_SIZE,
    GL_TEXTURE_DEPTH_SIZE,
    GL_TEXTURE_STENCIL_SIZE_EXT,
];

fn has_border(border: i32) -> Checked<bool> {
    require(matches!(border, 0 | 1), InvalidValue, "a border is 0 or 1").map(|()| border == 1)
}

/// Declares the updates of images of so many dimensions. `$pass` gives an array as the core takes it.
macro_rules! updates {
    ($($method:ident $copy:ident: $axes:literal $copied:literal, $pass:expr;)*) => {$(
        pub fn $method(
            &mut self, target: ImageTarget, level: i32, offset: [i32; $axes], size: [u32; $axes],
            format: PixelFormat, ty: PixelType, data: In<u8>,
        ) -> Checked {
            let bytes = self.unpacked(size, (format, ty), data)?;
            let pixels = Pixels::new(format, ty, &bytes);
            self.gl.$method(target, level, $pass(offset), $pass(size), pixels);
            Ok(())
        }

        pub fn $copy(
            &mut self, target: ImageTarget, level: i32, offset: [i32; $axes], from: [i32; 2],
            size: [u32; $copied],
        ) {
            self.gl.$copy(target, level, $pass(offset), from, $pass(size));
        }
    )*};
}

impl Session {
    updates! {
        tex_sub_image_1d copy_tex_sub_image_1d: 1 1, |[only]: [_; 1]| only;
        tex_sub_image_2d copy_tex_sub_image_2d: 2 2, identity;
        tex_sub_image_3d copy_tex_sub_image_3d: 3 2, identity;
    }

    pub fn tex_image<const N: usize>(
        &mut self,
        target: ImageTarget,
        level: i32,
        internal: i32,
        size: [u32; N],
        border: i32,
        format: PixelFormat,
        ty: PixelType,
        data: In<u8>,
    ) -> Checked {
        let (border, name) = (has_border(border)?, internal as u32);
        let internal = InternalFormat::from_gl(name).ok_or(Refusal::InternalFormat(name))?;
        if !self.names_pixels(data) || target.is_proxy() {
            self.gl.tex_image_without_data(target, level, internal, size, border, (format, ty));
        } else {
            let bytes = self.unpacked(size, (format, ty), data)?;
            let pixels = Some(Pixels::new(format, ty, &bytes));
            self.gl.tex_image(target, level, internal, size, border, pixels);
        }
        Ok(())
    }

    pub fn copy_tex_image<const N: usize>(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        from: [i32; 2],
        size: [u32; N],
        border: i32,
    ) -> Checked {
        has_border(border).map(|it| self.gl.copy_tex_image(target, level, format, from, size, it))
    }

    pub fn compressed_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        size: [u32; 2],
        border: i32,
        len: usize,
        data: In<u8>,
    ) -> Checked {
        require(format.block_size().is_some(), InvalidEnum, "that format has no blocks")?;
        require(border == 0, InvalidOperation, "a compressed image has no border")?;
        if !self.names_pixels(data) || target.is_proxy() {
            let source = (PixelFormat::Rgba, PixelType::UnsignedByte);
            self.gl.tex_image_without_data(target, level, format, size, false, source);
        } else {
            let blocks = self.unpack_bytes(data, len, 1)?;
            self.gl.compressed_tex_image_2d(target, level, format, size, &blocks);
        }
        Ok(())
    }

    pub fn compressed_tex_sub_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        offset: [i32; 2],
        size: [u32; 2],
        format: InternalFormat,
        len: usize,
        data: In<u8>,
    ) -> Checked {
        let blocks = self.unpack_bytes(data, len, 1)?;
        self.gl.compressed_tex_sub_image_2d(target, level, offset, size, format, &blocks);
        Ok(())
    }

    /// `glCompressedTexImage1D` and its like.
    pub fn compressed_other(&mut self) -> Checked {
        Err(Refusal::Because(InvalidEnum, "every compressed format is for 2D images"))
    }

    pub fn get_compressed_tex_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        out: Out<u8>,
    ) -> Checked {
        let blocks = self.gl.get_compressed_tex_image(target, level)?;
        self.pack_bytes(out, blocks.len(), 1).map(|mut room| room.copy_from_slice(&blocks))
    }

    pub fn get_tex_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: PixelFormat,
        ty: PixelType,
        out: Out<u8>,
    ) -> Checked {
        let size = self.gl.tex_level(target, level)?.map_or([0; 3], |image| image.size);
        let mut room = match target.texture_target() {
            TextureTarget::Texture3D => self.packed(size, (format, ty), out),
            _ => self.packed([size[0], size[1]], (format, ty), out),
        }?;
        Ok(self.gl.get_tex_image(target, level, PixelsMut::new(format, ty, &mut room))?)
    }

    pub fn get_tex_level_parameter<T: Scalar>(
        &mut self,
        target: ImageTarget,
        level: i32,
        name: u32,
        out: Out<T>,
    ) -> Checked {
        let image = self.gl.tex_level(target, level)?;
        let side = |axis: usize| number(image.map_or(0, |image| image.size[axis]));
        let compressed_size = image.and_then(|image| image.compressed_size);
        let value = match name {
            GL_TEXTURE_WIDTH => side(0),
            GL_TEXTURE_HEIGHT => side(1),
            GL_TEXTURE_DEPTH => side(2),
            GL_TEXTURE_BORDER => number(image.is_some_and(|image| image.border)),
            GL_TEXTURE_INTERNAL_FORMAT => {
                named(image.map_or(InternalFormat::Components1, |image| image.format))
            }
            GL_TEXTURE_COMPRESSED => number(compressed_size.is_some()),
            GL_TEXTURE_COMPRESSED_IMAGE_SIZE => {
                let stored = compressed_size.filter(|_| !target.is_proxy());
                count(stored.ok_or(Refusal::Because(InvalidOperation, "no compressed image"))?)
            }
            GL_TEXTURE_RED_TYPE_ARB..=GL_TEXTURE_DEPTH_TYPE_ARB => {
                let component = (name - GL_TEXTURE_RED_TYPE_ARB) as usize;
                let held = image.filter(|image| image.component_bits()[component] > 0);
                number(held.map_or(GL_NONE, |image| component_type(image.format)))
            }
            _ => {
                let component = COMPONENT_SIZES.iter().position(|&size| size == name);
                let component = component.ok_or(UNKNOWN_NAME)?;
                number(image.map_or(0, |image| image.component_bits()[component]))
            }
        };
        value.write(out)
    }
}
