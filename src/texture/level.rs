//! What one image of a texture or a renderbuffer holds, and how pixels get into and out of it.

use super::s3tc::byte_len;
use super::storage::Storage;
use crate::pixels::{Conversion, Encoding, Image, OwnedImage};
use crate::state::{PixelState, StoredAlpha};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{
    BaseFormat, Checked, ImageSupport, InternalFormat, PixelFormat, PixelType, Rgba8, Swizzle,
    TextureTarget,
};

/// What `glGetTexLevelParameter` and `glGetRenderbufferParameter` tell of one image.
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
    /// The samples in a pixel of a renderbuffer, or 0 if it is not multisampled.
    pub samples: u32,
    bits: [u32; 4],
}

impl LevelInfo {
    /// The bits of red, green, blue, alpha, luminance, intensity, depth and stencil.
    pub fn component_bits(&self) -> [u32; 8] {
        let ([r, g, b, a], stencil) = (self.bits, 8 * u32::from(self.format.has_stencil()));
        match self.format.base() {
            BaseFormat::Red => [r, 0, 0, 0, 0, 0, 0, 0],
            BaseFormat::Rg => [r, g, 0, 0, 0, 0, 0, 0],
            BaseFormat::Rgb => [r, g, b, 0, 0, 0, 0, 0],
            BaseFormat::Rgba => [r, g, b, a, 0, 0, 0, 0],
            BaseFormat::Alpha => [0, 0, 0, r, 0, 0, 0, 0],
            BaseFormat::Luminance => [0, 0, 0, 0, r, 0, 0, 0],
            BaseFormat::LuminanceAlpha => [0, 0, 0, r, r, 0, 0, 0],
            BaseFormat::Intensity => [0, 0, 0, 0, 0, r, 0, 0],
            BaseFormat::Depth => [0, 0, 0, 0, 0, 0, r, stencil],
            BaseFormat::Stencil => [0, 0, 0, 0, 0, 0, 0, stencil],
        }
    }
}

/// One mipmap level of one face, or a renderbuffer's image. The texels themselves live on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub format: InternalFormat,
    pub storage: Storage,
    /// Without the border, and 1 along the axes that the target lacks.
    pub size: [u32; 3],
    pub border: bool,
    pub samples: u32,
}

/// Pixels that the driver takes for a level.
pub(crate) enum Texels<'a> {
    AsGiven(Image<'a>),
    Converted(OwnedImage),
}

impl Texels<'_> {
    pub fn image(&self) -> Image<'_> {
        match self {
            Self::AsGiven(image) => *image,
            Self::Converted(owned) => owned.image(),
        }
    }
}

impl Level {
    /// In its full storage.
    pub fn new(format: InternalFormat, size: [u32; 3], support: &ImageSupport) -> Self {
        Self { format, storage: Storage::full(format, support), size, border: false, samples: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.size.contains(&0)
    }

    pub fn area(&self) -> [u32; 2] {
        [self.size[0], self.size[1]]
    }

    pub fn texel_count(&self) -> usize {
        self.size.iter().fold(1, |count, &side| count.saturating_mul(side as usize))
    }

    /// About what the driver needs for it.
    pub fn byte_len(&self) -> usize {
        let (format, ty) = self.storage.encoding();
        self.texel_count().saturating_mul(format.bits_per_pixel(ty).unwrap_or(0) / 8)
    }

    pub fn halved(&self) -> Self {
        Self { size: self.size.map(|side| (side / 2).max(1)), ..*self }
    }

    /// How many texels of border lie before the image along each axis.
    pub fn margin(&self, target: TextureTarget) -> [u32; 3] {
        std::array::from_fn(|axis| (self.border && axis < target.dimensions()).into())
    }

    pub fn info(&self, target: TextureTarget) -> LevelInfo {
        let margin = self.margin(target);
        // Floats may stand in for 16 bits.
        let most = if self.format.is_float() || !self.format.base().is_color() { 32 } else { 16 };
        LevelInfo {
            format: self.format.as_reported(),
            size: std::array::from_fn(|axis| self.size[axis] + 2 * margin[axis]),
            border: self.border,
            compressed_size: byte_len(self.format, self.area()),
            samples: self.samples,
            bits: self.storage.bits().map(|bits| bits.min(most)),
        }
    }

    /// Whether the driver's format has the very components that were asked for.
    pub fn is_native(&self) -> bool {
        use BaseFormat::*;
        match (self.format.base(), self.storage.channels()) {
            (Rgb, 4) => self.storage == Storage::Blocks,
            (base, _) => !matches!(base, Alpha | Luminance | LuminanceAlpha | Intensity),
        }
    }

    /// From a colour to the driver's channels, and from those to what sampling yields.
    pub fn swizzles(&self) -> [Swizzle; 2] {
        match (self.format.base(), self.storage.channels()) {
            (BaseFormat::Alpha, 1) => [b"a000", b"000r"].map(Swizzle::of),
            (BaseFormat::LuminanceAlpha, 2) => [b"ra00", b"rrrg"].map(Swizzle::of),
            _ if self.is_native() => [Swizzle::IDENTITY; 2],
            (base, _) => [base.sampled(); 2],
        }
    }

    /// From the driver's channels to what reading back yields.
    pub fn read_back(&self) -> Swizzle {
        let spread = self.swizzles()[1].then(self.format.base().read_back());
        if self.is_native() { Swizzle::IDENTITY } else { spread }
    }

    pub fn stored_alpha(&self) -> StoredAlpha {
        match (self.format.base(), self.storage.channels()) {
            (BaseFormat::Intensity, _) => StoredAlpha::Red,
            (BaseFormat::Rgb | BaseFormat::Luminance, 4) => StoredAlpha::One,
            _ => StoredAlpha::Held,
        }
    }

    /// From any pixels to those of its storage.
    pub fn conversion(&self) -> Conversion<'static> {
        let clamps = !self.format.is_float();
        Conversion { swizzle: self.swizzles()[0], clamps, ..Conversion::PLAIN }
    }

    /// `image` after pixel transfer, converted only if the driver could not take it otherwise.
    pub fn texels<'a>(
        &self,
        image: Image<'a>,
        transfer: Option<&PixelState>,
        support: &ImageSupport,
    ) -> Checked<Texels<'a>> {
        let cuts_out = self.format.linear_blocks() == InternalFormat::CompressedRgbaS3tcDxt1;
        let changes = cuts_out || transfer.is_some_and(|state| state.changes(image.format()));
        let name = self.drivers_name_for(image.encoding(), support);
        if let Some(format) = name.filter(|_| !changes && image.transfer().is_some()) {
            return Ok(Texels::AsGiven(image.reinterpreted((format, image.encoding().1))));
        }
        let conversion = Conversion { transfer, ..self.conversion() };
        let mut converted = image.converted(self.storage.encoding(), conversion)?;
        if cuts_out {
            let cut_out = |[r, g, b, a]: Rgba8| if a < 128 { [0; 4] } else { [r, g, b, 255] };
            converted.pixels().iter_mut().for_each(|texel| *texel = cut_out(*texel));
        }
        Ok(Texels::Converted(converted))
    }

    /// The format under which the driver would store pixels of `source` rightly, if there is one.
    fn drivers_name_for(
        &self,
        (format, ty): Encoding,
        support: &ImageSupport,
    ) -> Option<PixelFormat> {
        use BaseFormat::{Alpha, Intensity, Luminance, LuminanceAlpha, Red};
        let name = match (format, self.format.base(), self.storage.channels()) {
            (PixelFormat::Luminance, Luminance | Intensity | Red, 1) => PixelFormat::Red,
            (PixelFormat::DepthComponent, Red, 1) | (PixelFormat::Alpha, Alpha, 1) => {
                PixelFormat::Red
            }
            (PixelFormat::LuminanceAlpha, LuminanceAlpha, 2) => PixelFormat::Rg,
            (_, Luminance | Intensity, 1) if format.is_core_color() => format,
            _ if self.is_native() && (format.is_core_color() || format.has_depth()) => format,
            _ => return None,
        };
        let held @ (_, held_ty) = self.storage.encoding();
        let unclamped = held_ty == PixelType::Float && !self.format.is_float();
        // Drivers take packed depths to another format by way of a float, which costs a bit.
        let is_exact = format != PixelFormat::DepthStencil
            && !(format.has_depth() && ty == PixelType::HalfFloat);
        let converted = support.converts && is_exact;
        (!unclamped && (converted || (name, ty) == held)).then_some(name)
    }
}

impl InternalFormat {
    /// Refuses data from which such a texture cannot be made.
    pub(crate) fn check_source(self, (format, ty): Encoding) -> Checked {
        format.bits_per_pixel(ty)?;
        let depth = self.base() == BaseFormat::Depth;
        InvalidOperation.unless(
            format != PixelFormat::StencilIndex && depth == format.has_depth(),
            "the pixel format does not suit the texture's",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::PixelStore;
    use crate::vocabulary::{GlEnum, Pixels};

    #[test]
    fn every_storage_samples_as_its_format_says() {
        let color = [0.1, 0.2, 0.3, 0.4];
        for &format in InternalFormat::ALL.iter().filter(|format| format.base().is_color()) {
            for support in [ImageSupport::DESKTOP, ImageSupport::WEB] {
                let full = Level::new(format, [1; 3], &support);
                for level in
                    [full, Level { storage: Storage::compact(format, None, &support), ..full }]
                {
                    let [store, sample] = level.swizzles();
                    let held = level.storage.encoding().0.components().1.apply(store.apply(color));
                    let sampled = if support.swizzles { sample.apply(held) } else { held };
                    assert_eq!(sampled, format.base().sampled().apply(color), "{level:?}");
                }
            }
        }
    }

    #[test]
    fn a_lightmap_is_converted_only_where_there_is_no_swizzle() {
        let pixels = Pixels::new(PixelFormat::Luminance, PixelType::UnsignedByte, &[7; 15]);
        let image = Image::new(&PixelStore::TIGHT, [5, 3], pixels).unwrap();
        let as_given = [ImageSupport::DESKTOP, ImageSupport::WEB].map(|support| {
            let level = Level::new(InternalFormat::Luminance, [5, 3, 1], &support);
            matches!(level.texels(image, None, &support), Ok(Texels::AsGiven(_)))
        });
        assert_eq!(as_given, [true, false]);
    }
}
