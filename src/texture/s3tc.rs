//! S3TC images. A driver that lacks the formats gets their texels.

use crate::pixels::{OwnedImage, RGBA8};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidValue};
use crate::vocabulary::{Checked, InternalFormat, zeroes};

/// The texels along one side of a block.
pub(crate) const BLOCK_SIDE: u32 = 4;

/// Refuses a format that this build cannot decode.
pub(crate) fn check_format(format: InternalFormat) -> Checked {
    codec(format).map(drop)
}

pub(crate) fn check_len(format: InternalFormat, size: [u32; 2], blocks: &[u8]) -> Checked {
    let exact = byte_len(format, size) == Some(blocks.len());
    InvalidValue.unless(exact, "the data's length does not suit the image's size")
}

pub(crate) fn decode(format: InternalFormat, size: [u32; 2], blocks: &[u8]) -> Checked<OwnedImage> {
    check_len(format, size, blocks)?;
    let mut image = OwnedImage::blank(RGBA8, [size[0], size[1], 1])?;
    if !blocks.is_empty() {
        codec(format)?.decode(blocks, size.map(|side| side as usize), image.bytes_mut());
    }
    Ok(image)
}

/// `rgba` must not be empty.
pub(crate) fn encode(format: InternalFormat, size: [u32; 2], rgba: &[u8]) -> Checked<Vec<u8>> {
    let mut blocks = zeroes(byte_len(format, size).unwrap_or_default())?;
    codec(format)?.encode(rgba, size.map(|side| side as usize), &mut blocks);
    Ok(blocks)
}

fn codec(format: InternalFormat) -> Checked<codec::Codec> {
    InvalidEnum.unless(format.block_size().is_some(), "the format is not one of S3TC")?;
    codec::Codec::of(format.linear_blocks())
        .ok_or(InvalidEnum.because("S3TC needs the crate's `s3tc` feature"))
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

#[cfg(feature = "s3tc")]
mod codec {
    use texpresso::{Algorithm, Format, Params};

    use crate::vocabulary::InternalFormat;

    /// Converts between the blocks of one format and texels. Images must not be empty.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Codec(Format);

    impl Codec {
        pub fn of(format: InternalFormat) -> Option<Self> {
            use InternalFormat::*;
            match format {
                CompressedRgbS3tcDxt1 | CompressedRgbaS3tcDxt1 => Some(Self(Format::Bc1)),
                CompressedRgbaS3tcDxt3 => Some(Self(Format::Bc2)),
                CompressedRgbaS3tcDxt5 => Some(Self(Format::Bc3)),
                _ => None,
            }
        }

        pub fn decode(self, blocks: &[u8], [width, height]: [usize; 2], rgba: &mut [u8]) {
            self.0.decompress(blocks, width, height, rgba);
        }

        pub fn encode(self, rgba: &[u8], [width, height]: [usize; 2], blocks: &mut [u8]) {
            // Programs compress as they load, and expect a driver's speed of it.
            let params = Params { algorithm: Algorithm::RangeFit, ..Params::default() };
            self.0.compress(rgba, width, height, params, blocks);
        }
    }
}

#[cfg(not(feature = "s3tc"))]
mod codec {
    use crate::vocabulary::InternalFormat;

    /// No format has a codec in this build.
    #[derive(Clone, Copy, Debug)]
    pub(crate) enum Codec {}

    impl Codec {
        pub fn of(_: InternalFormat) -> Option<Self> {
            None
        }

        pub fn decode(self, _: &[u8], _: [usize; 2], _: &mut [u8]) {
            match self {}
        }

        pub fn encode(self, _: &[u8], _: [usize; 2], _: &mut [u8]) {
            match self {}
        }
    }
}
