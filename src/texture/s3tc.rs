//! S3TC images. GLES 3.0 has no such formats, so the GPU gets their texels and the blocks stay here.

use crate::vocabulary::ErrorKind::InvalidEnum;
use crate::vocabulary::{Checked, InternalFormat};

/// The texels along one side of a block.
pub(crate) const BLOCK_SIDE: u32 = 4;

pub(crate) fn codec(format: InternalFormat) -> Checked<codec::Codec> {
    InvalidEnum.unless(format.block_size().is_some(), "the format is not one of S3TC")?;
    codec::Codec::of(format).ok_or(InvalidEnum.because("S3TC needs the crate's `s3tc` feature"))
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

    use super::InternalFormat;
    use crate::vocabulary::Rgba8;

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

        pub fn decode(self, blocks: &[u8], size: [u32; 2]) -> Vec<Rgba8> {
            let [width, height] = size.map(|side| side as usize);
            let mut texels = vec![[0; 4]; width * height];
            self.0.decompress(blocks, width, height, texels.as_flattened_mut());
            texels
        }

        pub fn encode(self, texels: &[Rgba8], size: [u32; 2]) -> Vec<u8> {
            let [width, height] = size.map(|side| side as usize);
            let mut blocks = vec![0; self.0.compressed_size(width, height)];
            // Programs compress as they load, and expect a driver's speed of it.
            let params = Params { algorithm: Algorithm::RangeFit, ..Params::default() };
            self.0.compress(texels.as_flattened(), width, height, params, &mut blocks);
            blocks
        }
    }
}

#[cfg(not(feature = "s3tc"))]
mod codec {
    use super::InternalFormat;
    use crate::vocabulary::Rgba8;

    /// No format has a codec in this build.
    #[derive(Clone, Copy, Debug)]
    pub(crate) enum Codec {}

    impl Codec {
        pub fn of(_: InternalFormat) -> Option<Self> {
            None
        }

        pub fn decode(self, _: &[u8], _: [u32; 2]) -> Vec<Rgba8> {
            match self {}
        }

        pub fn encode(self, _: &[Rgba8], _: [u32; 2]) -> Vec<u8> {
            match self {}
        }
    }
}
