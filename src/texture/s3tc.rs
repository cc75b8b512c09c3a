//! S3TC images. A driver that lacks the formats gets their texels.

use crate::pixels::{OwnedImage, RGBA8};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidValue};
use crate::vocabulary::{Checked, InternalFormat, zeroes};

/// The texels along one side of a block.
pub(crate) const BLOCK_SIDE: u32 = 4;

/// Refuses a format that this build cannot decode.
pub(crate) fn check_format(format: InternalFormat) -> Checked {
    InvalidEnum.unless(format.block_size().is_some(), "the format is not one of S3TC")?;
    InvalidEnum.unless(cfg!(feature = "s3tc"), "S3TC needs the crate's `s3tc` feature")
}

pub(crate) fn check_len(format: InternalFormat, size: [u32; 2], blocks: &[u8]) -> Checked {
    let exact = byte_len(format, size) == Some(blocks.len());
    InvalidValue.unless(exact, "the data's length does not suit the image's size")
}

pub(crate) fn decode(format: InternalFormat, size: [u32; 2], blocks: &[u8]) -> Checked<OwnedImage> {
    check_len(format, size, blocks)?;
    let mut image = OwnedImage::blank(RGBA8, [size[0], size[1], 1])?;
    if !blocks.is_empty() {
        convert(format, size, blocks, image.bytes_mut(), false);
    }
    Ok(image)
}

/// `rgba` must not be empty.
pub(crate) fn encode(format: InternalFormat, size: [u32; 2], rgba: &[u8]) -> Checked<Vec<u8>> {
    let mut blocks = zeroes(byte_len(format, size).unwrap_or_default())?;
    convert(format, size, rgba, &mut blocks, true);
    Ok(blocks)
}

/// The bytes of an image of `size`, or `None` if `format` has no blocks.
pub(crate) fn byte_len(format: InternalFormat, size: [u32; 2]) -> Option<usize> {
    let [columns, rows] = size.map(|side| side.div_ceil(BLOCK_SIDE) as usize);
    Some(format.block_size()?.saturating_mul(columns).saturating_mul(rows))
}

/// Overwrites part of an image that is `image_width` wide. `offset` is on a block's corner.
pub(crate) fn replace(
    format: InternalFormat,
    (image, image_width): (&mut [u8], u32),
    (part, part_width): (&[u8], u32),
    [x, y]: [u32; 2],
) {
    let row_len = |width| byte_len(format, [width, 1]).unwrap_or_default();
    let rows = image.chunks_mut(row_len(image_width)).skip((y / BLOCK_SIDE) as usize);
    for (row, blocks) in rows.zip(part.chunks(row_len(part_width))) {
        row[row_len(x)..][..blocks.len()].copy_from_slice(blocks);
    }
}

/// From blocks to texels, or the other way if it `encodes`. The format has passed its check.
#[cfg(feature = "s3tc")]
fn convert(format: InternalFormat, size: [u32; 2], from: &[u8], to: &mut [u8], encodes: bool) {
    use texpresso::{Algorithm, Format, Params};
    let [width, height] = size.map(|side| side as usize);
    let codec = match format.linear_blocks() {
        InternalFormat::CompressedRgbaS3tcDxt3 => Format::Bc2,
        InternalFormat::CompressedRgbaS3tcDxt5 => Format::Bc3,
        _ => Format::Bc1,
    };
    // Programs compress as they load, and expect a driver's speed of it.
    let params = Params { algorithm: Algorithm::RangeFit, ..Params::default() };
    match encodes {
        true => codec.compress(from, width, height, params, to),
        false => codec.decompress(from, width, height, to),
    }
}

#[cfg(not(feature = "s3tc"))]
fn convert(_: InternalFormat, _: [u32; 2], _: &[u8], _: &mut [u8], _: bool) {}
