//! Calls that make textures and move pixels.

use super::{floats, int};
use crate::common::{Reference, c};
use fixedgl::*;
use std::ffi::c_void;

#[rustfmt::skip]
pub const UNPACK: [u32; 8] = [
    c::UNPACK_ALIGNMENT, c::UNPACK_ROW_LENGTH, c::UNPACK_IMAGE_HEIGHT, c::UNPACK_SKIP_PIXELS,
    c::UNPACK_SKIP_ROWS, c::UNPACK_SKIP_IMAGES, c::UNPACK_SWAP_BYTES, c::UNPACK_LSB_FIRST,
];
#[rustfmt::skip]
const PACK: [u32; 8] = [
    c::PACK_ALIGNMENT, c::PACK_ROW_LENGTH, c::PACK_IMAGE_HEIGHT, c::PACK_SKIP_PIXELS,
    c::PACK_SKIP_ROWS, c::PACK_SKIP_IMAGES, c::PACK_SWAP_BYTES, c::PACK_LSB_FIRST,
];

pub fn set_store(gl: &c::Gl, names: [u32; 8], store: PixelStore) {
    let PixelStore { alignment, row_length, image_height, skip_pixels, skip_rows, .. } = store;
    let flags = [store.swap_bytes, store.lsb_first].map(u32::from);
    let values = [alignment, row_length, image_height, skip_pixels, skip_rows, store.skip_images];
    for (name, value) in names.into_iter().zip(values.into_iter().chain(flags)) {
        // SAFETY: the context is current.
        unsafe { gl.PixelStorei(name, value as i32) };
    }
}

fn set_transfer(gl: &c::Gl, transfer: PixelTransfer) {
    // SAFETY: the context is current.
    unsafe {
        let scales = [c::RED_SCALE, c::GREEN_SCALE, c::BLUE_SCALE, c::ALPHA_SCALE];
        let biases = [c::RED_BIAS, c::GREEN_BIAS, c::BLUE_BIAS, c::ALPHA_BIAS];
        for channel in 0..4 {
            gl.PixelTransferf(scales[channel], transfer.scale[channel]);
            gl.PixelTransferf(biases[channel], transfer.bias[channel]);
        }
        gl.PixelTransferf(c::DEPTH_SCALE, transfer.depth_scale);
        gl.PixelTransferf(c::DEPTH_BIAS, transfer.depth_bias);
        gl.PixelTransferi(c::INDEX_SHIFT, transfer.index_shift);
        gl.PixelTransferi(c::INDEX_OFFSET, transfer.index_offset);
        gl.PixelTransferi(c::MAP_COLOR, transfer.map_color.into());
        gl.PixelTransferi(c::MAP_STENCIL, transfer.map_stencil.into());
    }
}

/// The format, type and pointer of an image, which must be long enough unless GL will refuse it.
pub fn source<const N: usize>(
    reference: &Reference,
    size: [u32; N],
    Pixels { format, ty, bytes }: Pixels,
) -> (u32, u32, *const c_void) {
    let needed = reference.unpack.get().byte_len(format, ty, size).unwrap_or(0);
    assert!(needed <= bytes.len(), "the driver would read past the end of an image");
    (format.to_gl(), ty.to_gl(), bytes.as_ptr().cast())
}

calls! {
    trait ImageCalls for |reference, gl| {
        fn bind_texture(target: TextureTarget, name: u32) { gl.BindTexture(target.to_gl(), name) }
        fn delete_texture(name: u32) { gl.DeleteTextures(1, &name) }
        fn tex_parameter(target: TextureTarget, parameter: TexParameter) {
            use TexParameter::*;
            let target = target.to_gl();
            match parameter {
                MinFilter(filter) => gl.TexParameteri(target, c::TEXTURE_MIN_FILTER, int(filter)),
                MagFilter(filter) => gl.TexParameteri(target, c::TEXTURE_MAG_FILTER, int(filter)),
                WrapS(wrap) => gl.TexParameteri(target, c::TEXTURE_WRAP_S, int(wrap)),
                WrapT(wrap) => gl.TexParameteri(target, c::TEXTURE_WRAP_T, int(wrap)),
                WrapR(wrap) => gl.TexParameteri(target, c::TEXTURE_WRAP_R, int(wrap)),
                BorderColor(it) => gl.TexParameterfv(target, c::TEXTURE_BORDER_COLOR, floats(&it)),
                Priority(priority) => gl.TexParameterf(target, c::TEXTURE_PRIORITY, priority),
                MinLod(lod) => gl.TexParameterf(target, c::TEXTURE_MIN_LOD, lod),
                MaxLod(lod) => gl.TexParameterf(target, c::TEXTURE_MAX_LOD, lod),
                LodBias(bias) => gl.TexParameterf(target, c::TEXTURE_LOD_BIAS, bias),
                BaseLevel(level) => gl.TexParameteri(target, c::TEXTURE_BASE_LEVEL, level as i32),
                MaxLevel(level) => gl.TexParameteri(target, c::TEXTURE_MAX_LEVEL, level as i32),
                DepthMode(mode) => gl.TexParameteri(target, c::DEPTH_TEXTURE_MODE, int(mode)),
                CompareMode(mode) => gl.TexParameteri(target, c::TEXTURE_COMPARE_MODE, int(mode)),
                CompareFunc(func) => gl.TexParameteri(target, c::TEXTURE_COMPARE_FUNC, int(func)),
                GenerateMipmap(on) => gl.TexParameteri(target, c::GENERATE_MIPMAP, on.into()),
                MaxAnisotropy(it) => gl.TexParameterf(target, c::TEXTURE_MAX_ANISOTROPY_EXT, it),
            }
        }
        fn generate_mipmap(target: TextureTarget) { gl.GenerateMipmap(target.to_gl()) }

        fn tex_image_1d(
            target: ImageTarget, level: i32, internal: InternalFormat, width: u32, pixels: Pixels
        ) {
            let (format, ty, at) = source(reference, [width], pixels);
            gl.TexImage1D(target.to_gl(), level, int(internal), width as i32, 0, format, ty, at)
        }
        fn tex_image_2d(
            target: ImageTarget, level: i32, internal: InternalFormat, size: [u32; 2],
            pixels: Pixels
        ) {
            let ((format, ty, at), [w, h]) = (source(reference, size, pixels), signed(size));
            gl.TexImage2D(target.to_gl(), level, int(internal), w, h, 0, format, ty, at)
        }
        fn tex_image_3d(
            target: ImageTarget, level: i32, internal: InternalFormat, size: [u32; 3],
            pixels: Pixels
        ) {
            let ((format, ty, at), [w, h, d]) = (source(reference, size, pixels), signed(size));
            gl.TexImage3D(target.to_gl(), level, int(internal), w, h, d, 0, format, ty, at)
        }
        fn tex_sub_image_1d(target: ImageTarget, level: i32, x: i32, width: u32, pixels: Pixels) {
            let (format, ty, at) = source(reference, [width], pixels);
            gl.TexSubImage1D(target.to_gl(), level, x, width as i32, format, ty, at)
        }
        fn tex_sub_image_2d(
            target: ImageTarget, level: i32, to: [i32; 2], size: [u32; 2], pixels: Pixels
        ) {
            let ((format, ty, at), [w, h]) = (source(reference, size, pixels), signed(size));
            gl.TexSubImage2D(target.to_gl(), level, to[0], to[1], w, h, format, ty, at)
        }
        fn tex_sub_image_3d(
            target: ImageTarget, level: i32, to: [i32; 3], size: [u32; 3], pixels: Pixels
        ) {
            let ((format, ty, at), [w, h, d]) = (source(reference, size, pixels), signed(size));
            gl.TexSubImage3D(target.to_gl(), level, to[0], to[1], to[2], w, h, d, format, ty, at)
        }
        fn copy_tex_image_2d(
            target: ImageTarget, level: i32, internal: InternalFormat, from: [i32; 2],
            size: [u32; 2]
        ) {
            let [w, h] = signed(size);
            gl.CopyTexImage2D(target.to_gl(), level, internal.to_gl(), from[0], from[1], w, h, 0)
        }
        fn copy_tex_sub_image_2d(
            target: ImageTarget, level: i32, to: [i32; 2], from: [i32; 2], size: [u32; 2]
        ) {
            let [w, h] = signed(size);
            gl.CopyTexSubImage2D(target.to_gl(), level, to[0], to[1], from[0], from[1], w, h)
        }

        // Adds to each component of a level, under the default stores.
        fn offset_texels(target: ImageTarget, level: i32, by: [i8; 4]) {
            let (name, (format, ty)) = (target.to_gl(), (c::RGBA, c::UNSIGNED_BYTE));
            assert_eq!([reference.pack.get(), reference.unpack.get()], [PixelStore::default(); 2]);
            let [w, h, d] = [c::TEXTURE_WIDTH, c::TEXTURE_HEIGHT, c::TEXTURE_DEPTH].map(|axis| {
                let mut side = 0;
                gl.GetTexLevelParameteriv(name, level, axis, &mut side);
                side
            });
            let mut bytes = vec![0_u8; (4 * w * h * d) as usize];
            gl.PushAttrib(c::PIXEL_MODE_BIT);
            set_transfer(gl, PixelTransfer::default());
            gl.GetTexImage(name, level, format, ty, bytes.as_mut_ptr().cast());
            for (byte, &by) in bytes.iter_mut().zip(by.iter().cycle()) {
                *byte = byte.saturating_add_signed(by);
            }
            let at = bytes.as_ptr().cast();
            match target {
                ImageTarget::Texture1D => gl.TexSubImage1D(name, level, 0, w, format, ty, at),
                ImageTarget::Texture3D => {
                    gl.TexSubImage3D(name, level, 0, 0, 0, w, h, d, format, ty, at)
                }
                _ => gl.TexSubImage2D(name, level, 0, 0, w, h, format, ty, at),
            }
            gl.PopAttrib()
        } else |context| {
            _ = (context, target, level, by);
            unreachable!("only the driver is ever nudged")
        }

        fn set_unpack(store: PixelStore) {
            set_store(gl, UNPACK, store);
            reference.unpack.set(store)
        }
        fn set_pack(store: PixelStore) {
            set_store(gl, PACK, store);
            reference.pack.set(store)
        }
        fn set_pixel_transfer(transfer: PixelTransfer) { set_transfer(gl, transfer) }
        fn pixel_map(map: PixelMap, entries: &[f32]) {
            gl.PixelMapfv(map.to_gl(), entries.len() as i32, entries.as_ptr())
        }
        fn pixel_zoom(x: f32, y: f32) { gl.PixelZoom(x, y) }
        fn read_pixels(from: [i32; 2], size: [u32; 2], pixels: PixelsMut) {
            let (PixelsMut { format, ty, bytes }, [w, h]) = (pixels, signed(size));
            assert!(reference.pack.get().byte_len(format, ty, size).unwrap_or(0) <= bytes.len());
            let at = bytes.as_mut_ptr().cast();
            gl.ReadPixels(from[0], from[1], w, h, format.to_gl(), ty.to_gl(), at)
        } else |context| { _ = context.read_pixels(from, size, pixels) }
    }
}

pub fn signed<const N: usize>(size: [u32; N]) -> [i32; N] {
    size.map(|side| side as i32)
}
