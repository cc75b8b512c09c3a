//! How the driver holds an image.
//!
//! Every format has a *full* storage, which can be drawn into and takes any pixels. Some also have
//! a *compact* one, which takes what programs usually give as it is. A texture keeps to those until
//! they will not do, and is then widened for good.

use crate::pixels::Encoding;
use crate::vocabulary::{
    BaseFormat, ImageSupport, InternalFormat, PixelFormat, PixelType, Precision,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    Plain {
        channels: u8,
        precision: Precision,
    },
    /// Whatever the driver finds best for such pixels.
    AsGiven(Encoding),
    /// S3TC.
    Blocks,
}

impl Storage {
    pub fn full(format: InternalFormat, support: &ImageSupport) -> Self {
        let precision = match format.precision() {
            Precision::Unorm16 if !support.unorm16 && support.floats => Precision::Float,
            Precision::Unorm16 if !support.unorm16 => Precision::Unorm8,
            Precision::Depth32 if !support.converts => Precision::Depth24,
            asked => asked,
        };
        let channels = match format.base() {
            // GLES draws into three channels only of bytes, and reads back only what it draws into.
            BaseFormat::Rgb if support.converts || precision == Precision::Unorm8 => 3,
            _ if precision == Precision::Srgb8 => 4,
            BaseFormat::Luminance | BaseFormat::Intensity if support.swizzles => 1,
            BaseFormat::Red | BaseFormat::Depth | BaseFormat::Stencil => 1,
            BaseFormat::Rg => 2,
            _ => 4,
        };
        Self::Plain { channels, precision }
    }

    /// What suits `format` best when its pixels come as `source`.
    pub fn compact(
        format: InternalFormat,
        source: Option<Encoding>,
        support: &ImageSupport,
    ) -> Self {
        use {InternalFormat::*, PixelType::*};
        let full = Self::full(format, support);
        let channels = match format.base() {
            BaseFormat::Alpha => 1,
            BaseFormat::LuminanceAlpha => 2,
            _ => 0,
        };
        if let Self::Plain { precision, .. } = full
            && channels > 0
            && support.swizzles
            && !format.is_srgb()
        {
            return Self::Plain { channels, precision };
        }
        let Some(source @ (components, ty)) = source else { return full };
        let enough = match (format, ty) {
            (Components3 | Rgb | R3G3B2 | Rgb4 | Rgb5 | Rgb565, UnsignedShort565) => true,
            (Components4 | Rgba | Rgba2 | Rgba4, UnsignedShort4444 | UnsignedShort4444Rev) => true,
            (Components4 | Rgba | Rgb5A1, UnsignedShort5551 | UnsignedShort1555Rev) => true,
            (Components4 | Rgba | Rgba8, UnsignedByte) => components == PixelFormat::Bgra,
            (Components4 | Rgba | Rgba8, UnsignedInt8888 | UnsignedInt8888Rev) => true,
            (Components3 | Rgb | R3G3B2, UnsignedByte332) => true,
            _ => false,
        };
        let on_gles = matches!(components, PixelFormat::Rgb | PixelFormat::Rgba)
            && matches!(ty, UnsignedShort565 | UnsignedShort4444 | UnsignedShort5551);
        let taken = on_gles || support.converts && components.is_core_color();
        if enough && taken { Self::AsGiven(source) } else { full }
    }

    pub fn channels(self) -> usize {
        match self {
            Self::Plain { channels, .. } => channels.into(),
            _ => self.encoding().0.components().0,
        }
    }

    /// Whether pixels that come as `source` would lose bits that their format promises.
    pub fn is_too_coarse_for(self, source: Encoding) -> bool {
        match self {
            Self::Plain { .. } => false,
            Self::AsGiven(held) => held != source && held.1.is_coarse(),
            Self::Blocks => true,
        }
    }

    /// What every driver takes for it.
    pub fn encoding(self) -> Encoding {
        use {PixelFormat::*, PixelType::*};
        let (channels, precision) = match self {
            Self::Plain { channels, precision } => (usize::from(channels), precision),
            Self::AsGiven(encoding) => return encoding,
            Self::Blocks => (4, Precision::Unorm8),
        };
        let color = [Red, Rg, Rgb, Rgba][channels - 1];
        match precision {
            Precision::Unorm8 | Precision::Srgb8 => (color, UnsignedByte),
            Precision::Unorm10 => (color, UnsignedInt2101010Rev),
            Precision::Unorm16 => (color, UnsignedShort),
            Precision::Half => (color, HalfFloat),
            Precision::Float => (color, Float),
            Precision::Depth16 => (DepthComponent, UnsignedShort),
            Precision::Depth24 | Precision::Depth32 => (DepthComponent, UnsignedInt),
            Precision::Depth24Stencil8 => (DepthStencil, UnsignedInt248),
            Precision::DepthFloat => (DepthComponent, Float),
            Precision::DepthFloatStencil8 => (DepthStencil, Float32UnsignedInt248Rev),
            Precision::Stencil8 => (StencilIndex, UnsignedByte),
        }
    }

    /// The bits of each of four channels.
    pub fn bits(self) -> [u32; 4] {
        let (_, ty) = self.encoding();
        match (self, ty.fields()) {
            (Self::Plain { precision: Precision::Depth24, .. }, _) => [24; 4],
            (_, Some(fields)) => [0, 1, 2, 3].map(|at| fields.get(at).map_or(0, |field| field.1)),
            _ => [8 * ty.element_size() as u32; 4],
        }
    }
}

impl InternalFormat {
    /// A format that holds all the bits of such pixels, and takes the usual ones as they are.
    pub(crate) fn holding((format, ty): Encoding, support: &ImageSupport) -> Option<Self> {
        use InternalFormat::*;
        let [bytes, shorts, floats] = match format {
            PixelFormat::DepthComponent if ty == PixelType::UnsignedInt => {
                return Some(DepthComponent32);
            }
            // Drivers look at each float for a depth texture, and drawing clamps anyway.
            PixelFormat::DepthComponent => [DepthComponent16, DepthComponent16, R32F],
            PixelFormat::Luminance => [Luminance, Luminance16, Luminance32F],
            PixelFormat::LuminanceAlpha => [LuminanceAlpha, Luminance16Alpha16, LuminanceAlpha32F],
            PixelFormat::Rgb | PixelFormat::Bgr => [Rgb, Rgb16, Rgb32F],
            _ => [Rgba, Rgba16, Rgba32F],
        };
        match ty {
            PixelType::UnsignedShort => (support.unorm16 || format.has_depth()).then_some(shorts),
            PixelType::Float => support.floats.then_some(floats),
            _ => (ty.has_whole_bytes() || ty.is_coarse()).then_some(bytes),
        }
    }
}

impl PixelType {
    /// Whether it packs components of less than 8 bits.
    fn is_coarse(self) -> bool {
        self.fields().is_some() && self.element_size() <= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::GlEnum;

    #[test]
    fn the_desktop_keeps_the_precision_that_is_asked_for() {
        for &format in InternalFormat::ALL {
            let storage = Storage::compact(format, None, &ImageSupport::DESKTOP);
            assert!(
                matches!(storage, Storage::Plain { precision, .. } if precision == format.precision())
            );
        }
    }

    #[test]
    fn coarse_pixels_are_held_as_they_are_only_if_no_more_is_asked_for() {
        let source = (PixelFormat::Rgb, PixelType::UnsignedShort565);
        for support in [ImageSupport::DESKTOP, ImageSupport::WEB] {
            let storage = |format| Storage::compact(format, Some(source), &support);
            assert_eq!(storage(InternalFormat::Rgb), Storage::AsGiven(source));
            assert_eq!(storage(InternalFormat::Rgb8).bits()[0], 8);
        }
    }
}
