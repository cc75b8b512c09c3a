//! One image of a texture: how calls address it, and what they can learn of it.

use super::data::Level;
use super::s3tc;
use crate::pixels::ClientImage;
use crate::state::PixelState;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::{
    BaseFormat, Checked, InternalFormat, PixelFormat, PixelType, Rgba8, TextureTarget,
};
use std::borrow::Cow;

/// Which image of a texture is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub target: TextureTarget,
    pub face: usize,
    pub level: u32,
}

/// A box of texels. Along the axes that a texture lacks it starts at 0 and is 1 long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub origin: [u32; 3],
    pub size: [u32; 3],
}

impl Region {
    pub fn whole(size: [u32; 3]) -> Self {
        Self { origin: [0; 3], size }
    }

    pub fn is_empty(&self) -> bool {
        self.size.contains(&0)
    }

    pub fn texel_count(&self) -> usize {
        self.size.iter().map(|&side| side as usize).product()
    }
}

/// What `glGetTexLevelParameter` tells of one image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelInfo {
    /// The format that was asked for or, for a generic compressed one, its base format.
    pub format: InternalFormat,
    /// The width, height and depth, with the border; 1 along the axes that the target lacks.
    pub size: [u32; 3],
    /// Whether the image was given with a border.
    pub border: bool,
    /// The bytes of an S3TC image.
    pub compressed_size: Option<usize>,
}

impl LevelInfo {
    /// The bits of red, green, blue, alpha, luminance, intensity, depth and stencil.
    pub fn component_bits(&self) -> [u32; 8] {
        match self.format.base() {
            BaseFormat::Rgb => [8, 8, 8, 0, 0, 0, 0, 0],
            BaseFormat::Rgba => [8, 8, 8, 8, 0, 0, 0, 0],
            BaseFormat::Alpha => [0, 0, 0, 8, 0, 0, 0, 0],
            BaseFormat::Luminance => [0, 0, 0, 0, 8, 0, 0, 0],
            BaseFormat::LuminanceAlpha => [0, 0, 0, 8, 8, 0, 0, 0],
            BaseFormat::Intensity => [0, 0, 0, 0, 0, 8, 0, 0],
            BaseFormat::Depth => [0, 0, 0, 0, 0, 0, 24, 8 * u32::from(self.format.has_stencil())],
        }
    }
}

impl Level {
    /// How many texels of border lie before the image along each axis.
    pub fn margin(&self, target: TextureTarget) -> [u32; 3] {
        std::array::from_fn(|axis| (self.border && axis < target.dimensions()).into())
    }

    pub fn info(&self, target: TextureTarget) -> LevelInfo {
        let margin = self.margin(target);
        LevelInfo {
            format: self.format,
            size: std::array::from_fn(|axis| self.size[axis] + 2 * margin[axis]),
            border: self.border,
            compressed_size: s3tc::byte_len(self.format, [self.size[0], self.size[1]]),
        }
    }

    /// For a sub-image at `offset`: where the part of it that is not border starts within it, and
    /// the texels that this part replaces.
    pub fn part<const N: usize>(
        &self,
        offset: [i32; N],
        size: [u32; N],
    ) -> Checked<([u32; 3], Region)> {
        let (mut skip, mut region) = ([0; 3], Region::whole([1; 3]));
        for axis in 0..N {
            let (start, side) = (i64::from(offset[axis]), i64::from(self.size[axis]));
            let (end, border) = (start + i64::from(size[axis]), i64::from(self.border));
            let within = start >= -border && end <= side + border;
            InvalidValue.unless(within, "the sub-image is not within the image")?;
            let on_block = |at: i64| at % i64::from(s3tc::BLOCK_SIDE) == 0;
            let aligned = on_block(start) && (on_block(end) || end == side);
            InvalidOperation.unless(
                aligned || self.format.block_size().is_none(),
                "the sub-image cuts through compressed blocks",
            )?;
            skip[axis] = (start < 0).into();
            region.origin[axis] = start.clamp(0, side) as u32;
            region.size[axis] = end.clamp(0, side) as u32 - region.origin[axis];
        }
        Ok((skip, region))
    }
}

impl InternalFormat {
    /// Refuses data from which such a texture cannot be made.
    pub(crate) fn check_source(self, format: PixelFormat, ty: PixelType) -> Checked {
        format.bits_per_pixel(ty)?;
        let depth = self.base() == BaseFormat::Depth;
        InvalidOperation.unless(
            format != PixelFormat::StencilIndex && depth == format.has_depth(),
            "the pixel format does not suit the texture's",
        )
    }

    /// The format that a texture reports when this one was asked for.
    pub(crate) fn as_stored(self) -> Self {
        match self {
            Self::CompressedAlpha => Self::Alpha,
            Self::CompressedLuminance => Self::Luminance,
            Self::CompressedLuminanceAlpha => Self::LuminanceAlpha,
            Self::CompressedIntensity => Self::Intensity,
            Self::CompressedRgb => Self::Rgb,
            Self::CompressedRgba => Self::Rgba,
            other => other,
        }
    }
}

/// Texels as the GPU holds them: tight rows, the bottom one first.
#[derive(Debug)]
pub(crate) enum Texels<'a> {
    Color(Cow<'a, [Rgba8]>),
    Depth(Vec<f32>),
}

impl<'a> Texels<'a> {
    pub fn unpack(image: &'a ClientImage, pixel: &PixelState, format: InternalFormat) -> Self {
        match format.base() {
            BaseFormat::Depth => Self::Depth(image.depths(pixel)),
            _ => Self::stored_as(format, image.colors(pixel)),
        }
    }

    /// `colors` with only what `format` keeps of them.
    pub fn stored_as(format: InternalFormat, mut colors: Cow<'a, [Rgba8]>) -> Self {
        let base = format.base();
        if format == InternalFormat::CompressedRgbaS3tcDxt1 {
            let cut_out = |[r, g, b, a]: Rgba8| if a < 128 { [0; 4] } else { [r, g, b, 255] };
            colors.to_mut().iter_mut().for_each(|color| *color = cut_out(*color));
        } else if base != BaseFormat::Rgba {
            colors.to_mut().iter_mut().for_each(|color| *color = base.expand(*color));
        }
        Self::Color(colors)
    }
}
