//! From a framebuffer to bytes, an image and a file.

use crate::vocabulary::{Error, zeroes};
use glow::HasContext;
#[cfg(feature = "image")]
use image::{DynamicImage, ImageFormat, RgbaImage};

/// The packing under which the rows fill a buffer exactly.
const TIGHT_ROWS: [(u32, i32); 4] = [
    (glow::PACK_ALIGNMENT, 4),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::PACK_SKIP_ROWS, 0),
    (glow::PACK_SKIP_PIXELS, 0),
];

/// Reads RGBA rows, the bottom one first, and puts back the state that it needed.
///
/// # Safety
///
/// The context must be current.
pub(super) unsafe fn read(
    gl: &glow::Context,
    framebuffer: Option<glow::Framebuffer>,
    [width, height]: [u32; 2],
) -> Result<Vec<u8>, Error> {
    let len = (width as usize * height as usize).saturating_mul(4);
    let mut rows = zeroes(len).map_err(|refusal| refusal.of("screenshot"))?;
    // SAFETY: the context is current, and with tight rows GL writes just `rows.len()` bytes.
    unsafe {
        let old_framebuffer = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
        let old_buffer = gl.get_parameter_buffer(glow::PIXEL_PACK_BUFFER_BINDING);
        let old_packing = TIGHT_ROWS.map(|(name, _)| (name, gl.get_parameter_i32(name)));
        let set = |framebuffer, buffer, packing: [(u32, i32); 4]| {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, buffer);
            packing.into_iter().for_each(|(name, value)| gl.pixel_store_i32(name, value));
        };

        set(framebuffer, None, TIGHT_ROWS);
        let target = glow::PixelPackData::Slice(Some(&mut rows));
        gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, target);
        set(old_framebuffer, old_buffer, old_packing);
    }
    Ok(rows)
}

#[cfg(feature = "image")]
pub(super) fn to_image(rows: Vec<u8>, [width, height]: [u32; 2]) -> RgbaImage {
    let mut image = RgbaImage::from_raw(width, height, rows).expect("`read` sized the rows");
    image::imageops::flip_vertical_in_place(&mut image);
    image
}

/// Drops alpha, which blending leaves below one where the screen shows nothing through.
#[cfg(feature = "image")]
pub(super) fn save_png(image: RgbaImage, path: &std::path::Path) -> Result<(), Error> {
    let saved = DynamicImage::from(image).into_rgb8().save_with_format(path, ImageFormat::Png);
    saved.map_err(|error| Error::Save { path: path.to_owned(), cause: error.to_string() })
}
