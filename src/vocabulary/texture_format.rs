//! What a texture stores.

use super::swizzle::Swizzle;

gl_enum! {
    /// What a caller asks a texture or a renderbuffer to store.
    ///
    /// Components get at least the bits that are asked for, where the driver has such a format. The
    /// generic compressed formats are stored uncompressed. Stencil alone is for renderbuffers only.
    #[non_exhaustive]
    InternalFormat {
        Components1 = "1" 1,
        Components2 = "2" 2,
        Components3 = "3" 3,
        Components4 = "4" 4,
        Alpha = "GL_ALPHA" 0x1906,
        Alpha4 = "GL_ALPHA4" 0x803B,
        Alpha8 = "GL_ALPHA8" 0x803C,
        Alpha12 = "GL_ALPHA12" 0x803D,
        Alpha16 = "GL_ALPHA16" 0x803E,
        CompressedAlpha = "GL_COMPRESSED_ALPHA" 0x84E9,
        Luminance = "GL_LUMINANCE" 0x1909,
        Luminance4 = "GL_LUMINANCE4" 0x803F,
        Luminance8 = "GL_LUMINANCE8" 0x8040,
        Luminance12 = "GL_LUMINANCE12" 0x8041,
        Luminance16 = "GL_LUMINANCE16" 0x8042,
        CompressedLuminance = "GL_COMPRESSED_LUMINANCE" 0x84EA,
        LuminanceAlpha = "GL_LUMINANCE_ALPHA" 0x190A,
        Luminance4Alpha4 = "GL_LUMINANCE4_ALPHA4" 0x8043,
        Luminance6Alpha2 = "GL_LUMINANCE6_ALPHA2" 0x8044,
        Luminance8Alpha8 = "GL_LUMINANCE8_ALPHA8" 0x8045,
        Luminance12Alpha4 = "GL_LUMINANCE12_ALPHA4" 0x8046,
        Luminance12Alpha12 = "GL_LUMINANCE12_ALPHA12" 0x8047,
        Luminance16Alpha16 = "GL_LUMINANCE16_ALPHA16" 0x8048,
        CompressedLuminanceAlpha = "GL_COMPRESSED_LUMINANCE_ALPHA" 0x84EB,
        Intensity = "GL_INTENSITY" 0x8049,
        Intensity4 = "GL_INTENSITY4" 0x804A,
        Intensity8 = "GL_INTENSITY8" 0x804B,
        Intensity12 = "GL_INTENSITY12" 0x804C,
        Intensity16 = "GL_INTENSITY16" 0x804D,
        CompressedIntensity = "GL_COMPRESSED_INTENSITY" 0x84EC,
        Rgb = "GL_RGB" 0x1907,
        R3G3B2 = "GL_R3_G3_B2" 0x2A10,
        Rgb4 = "GL_RGB4" 0x804F,
        Rgb5 = "GL_RGB5" 0x8050,
        Rgb8 = "GL_RGB8" 0x8051,
        Rgb10 = "GL_RGB10" 0x8052,
        Rgb12 = "GL_RGB12" 0x8053,
        Rgb16 = "GL_RGB16" 0x8054,
        CompressedRgb = "GL_COMPRESSED_RGB" 0x84ED,
        CompressedRgbS3tcDxt1 = "GL_COMPRESSED_RGB_S3TC_DXT1_EXT" 0x83F0,
        Rgba = "GL_RGBA" 0x1908,
        Rgba2 = "GL_RGBA2" 0x8055,
        Rgba4 = "GL_RGBA4" 0x8056,
        Rgb5A1 = "GL_RGB5_A1" 0x8057,
        Rgba8 = "GL_RGBA8" 0x8058,
        Rgb10A2 = "GL_RGB10_A2" 0x8059,
        Rgba12 = "GL_RGBA12" 0x805A,
        Rgba16 = "GL_RGBA16" 0x805B,
        CompressedRgba = "GL_COMPRESSED_RGBA" 0x84EE,
        CompressedRgbaS3tcDxt1 = "GL_COMPRESSED_RGBA_S3TC_DXT1_EXT" 0x83F1,
        CompressedRgbaS3tcDxt3 = "GL_COMPRESSED_RGBA_S3TC_DXT3_EXT" 0x83F2,
        CompressedRgbaS3tcDxt5 = "GL_COMPRESSED_RGBA_S3TC_DXT5_EXT" 0x83F3,
        DepthComponent = "GL_DEPTH_COMPONENT" 0x1902,
        DepthComponent16 = "GL_DEPTH_COMPONENT16" 0x81A5,
        DepthComponent24 = "GL_DEPTH_COMPONENT24" 0x81A6,
        DepthComponent32 = "GL_DEPTH_COMPONENT32" 0x81A7,
        DepthStencil = "GL_DEPTH_STENCIL" 0x84F9,
        Depth24Stencil8 = "GL_DEPTH24_STENCIL8" 0x88F0,
        DepthComponent32F = "GL_DEPTH_COMPONENT32F" 0x8CAC,
        Depth32FStencil8 = "GL_DEPTH32F_STENCIL8" 0x8CAD,
        Red = "GL_RED" 0x1903,
        R8 = "GL_R8" 0x8229,
        R16 = "GL_R16" 0x822A,
        R16F = "GL_R16F" 0x822D,
        R32F = "GL_R32F" 0x822E,
        CompressedRed = "GL_COMPRESSED_RED" 0x8225,
        Rg = "GL_RG" 0x8227,
        Rg8 = "GL_RG8" 0x822B,
        Rg16 = "GL_RG16" 0x822C,
        Rg16F = "GL_RG16F" 0x822F,
        Rg32F = "GL_RG32F" 0x8230,
        CompressedRg = "GL_COMPRESSED_RG" 0x8226,
        Rgb565 = "GL_RGB565" 0x8D62,
        Alpha16F = "GL_ALPHA16F_ARB" 0x881C,
        Alpha32F = "GL_ALPHA32F_ARB" 0x8816,
        Luminance16F = "GL_LUMINANCE16F_ARB" 0x881E,
        Luminance32F = "GL_LUMINANCE32F_ARB" 0x8818,
        LuminanceAlpha16F = "GL_LUMINANCE_ALPHA16F_ARB" 0x881F,
        LuminanceAlpha32F = "GL_LUMINANCE_ALPHA32F_ARB" 0x8819,
        Intensity16F = "GL_INTENSITY16F_ARB" 0x881D,
        Intensity32F = "GL_INTENSITY32F_ARB" 0x8817,
        Rgb16F = "GL_RGB16F" 0x881B,
        Rgb32F = "GL_RGB32F" 0x8815,
        Rgba16F = "GL_RGBA16F" 0x881A,
        Rgba32F = "GL_RGBA32F" 0x8814,
        Sluminance = "GL_SLUMINANCE" 0x8C46,
        Sluminance8 = "GL_SLUMINANCE8" 0x8C47,
        CompressedSluminance = "GL_COMPRESSED_SLUMINANCE" 0x8C4A,
        SluminanceAlpha = "GL_SLUMINANCE_ALPHA" 0x8C44,
        Sluminance8Alpha8 = "GL_SLUMINANCE8_ALPHA8" 0x8C45,
        CompressedSluminanceAlpha = "GL_COMPRESSED_SLUMINANCE_ALPHA" 0x8C4B,
        Srgb = "GL_SRGB" 0x8C40,
        Srgb8 = "GL_SRGB8" 0x8C41,
        CompressedSrgb = "GL_COMPRESSED_SRGB" 0x8C48,
        CompressedSrgbS3tcDxt1 = "GL_COMPRESSED_SRGB_S3TC_DXT1_EXT" 0x8C4C,
        SrgbAlpha = "GL_SRGB_ALPHA" 0x8C42,
        Srgb8Alpha8 = "GL_SRGB8_ALPHA8" 0x8C43,
        CompressedSrgbAlpha = "GL_COMPRESSED_SRGB_ALPHA" 0x8C49,
        CompressedSrgbAlphaS3tcDxt1 = "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT" 0x8C4D,
        CompressedSrgbAlphaS3tcDxt3 = "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT" 0x8C4E,
        CompressedSrgbAlphaS3tcDxt5 = "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT" 0x8C4F,
        StencilIndex = "GL_STENCIL_INDEX" 0x1901,
        StencilIndex1 = "GL_STENCIL_INDEX1" 0x8D46,
        StencilIndex4 = "GL_STENCIL_INDEX4" 0x8D47,
        StencilIndex8 = "GL_STENCIL_INDEX8" 0x8D48,
        StencilIndex16 = "GL_STENCIL_INDEX16" 0x8D49,
    }

    /// The components that a texture has, which decide how a texture environment uses it.
    #[non_exhaustive]
    BaseFormat {
        Alpha = "GL_ALPHA" 0x1906,
        Luminance = "GL_LUMINANCE" 0x1909,
        LuminanceAlpha = "GL_LUMINANCE_ALPHA" 0x190A,
        Intensity = "GL_INTENSITY" 0x8049,
        Rgb = "GL_RGB" 0x1907,
        Rgba = "GL_RGBA" 0x1908,
        Depth = "GL_DEPTH_COMPONENT" 0x1902,
        Red = "GL_RED" 0x1903,
        Rg = "GL_RG" 0x8227,
        Stencil = "GL_STENCIL_INDEX" 0x1901,
    }
}

/// How the components of a format are encoded, at the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Precision {
    Unorm8,
    Srgb8,
    /// With two bits of alpha.
    Unorm10,
    Unorm16,
    Half,
    Float,
    Depth16,
    Depth24,
    Depth32,
    DepthFloat,
    Depth24Stencil8,
    DepthFloatStencil8,
    Stencil8,
}

impl InternalFormat {
    /// The components that this format keeps.
    pub const fn base(self) -> BaseFormat {
        self.parts().0
    }

    pub(crate) const fn precision(self) -> Precision {
        self.parts().1
    }

    #[rustfmt::skip]
    const fn parts(self) -> (BaseFormat, Precision) {
        use BaseFormat as Base;
        use InternalFormat::*;
        use Precision::{Float, Half, Unorm8, Unorm10, Unorm16};
        const SRGB: Precision = Precision::Srgb8;
        match self {
            Alpha | Alpha4 | Alpha8 | CompressedAlpha => (Base::Alpha, Unorm8),
            Alpha12 | Alpha16 => (Base::Alpha, Unorm16),
            Alpha16F => (Base::Alpha, Half),
            Alpha32F => (Base::Alpha, Float),
            Components1 | Luminance | Luminance4 | Luminance8 | CompressedLuminance => (Base::Luminance, Unorm8),
            Luminance12 | Luminance16 => (Base::Luminance, Unorm16),
            Luminance16F => (Base::Luminance, Half),
            Luminance32F => (Base::Luminance, Float),
            Sluminance | Sluminance8 | CompressedSluminance => (Base::Luminance, SRGB),
            Components2 | LuminanceAlpha | Luminance4Alpha4 | Luminance6Alpha2 | Luminance8Alpha8
            | CompressedLuminanceAlpha => (Base::LuminanceAlpha, Unorm8),
            Luminance12Alpha4 | Luminance12Alpha12 | Luminance16Alpha16 => (Base::LuminanceAlpha, Unorm16),
            LuminanceAlpha16F => (Base::LuminanceAlpha, Half),
            LuminanceAlpha32F => (Base::LuminanceAlpha, Float),
            SluminanceAlpha | Sluminance8Alpha8 | CompressedSluminanceAlpha => (Base::LuminanceAlpha, SRGB),
            Intensity | Intensity4 | Intensity8 | CompressedIntensity => (Base::Intensity, Unorm8),
            Intensity12 | Intensity16 => (Base::Intensity, Unorm16),
            Intensity16F => (Base::Intensity, Half),
            Intensity32F => (Base::Intensity, Float),
            Red | R8 | CompressedRed => (Base::Red, Unorm8),
            R16 => (Base::Red, Unorm16),
            R16F => (Base::Red, Half),
            R32F => (Base::Red, Float),
            Rg | Rg8 | CompressedRg => (Base::Rg, Unorm8),
            Rg16 => (Base::Rg, Unorm16),
            Rg16F => (Base::Rg, Half),
            Rg32F => (Base::Rg, Float),
            Components3 | Rgb | R3G3B2 | Rgb4 | Rgb5 | Rgb565 | Rgb8 | CompressedRgb
            | CompressedRgbS3tcDxt1 => (Base::Rgb, Unorm8),
            Rgb10 | Rgb12 | Rgb16 => (Base::Rgb, Unorm16),
            Rgb16F => (Base::Rgb, Half),
            Rgb32F => (Base::Rgb, Float),
            Srgb | Srgb8 | CompressedSrgb | CompressedSrgbS3tcDxt1 => (Base::Rgb, SRGB),
            Components4 | Rgba | Rgba2 | Rgba4 | Rgb5A1 | Rgba8 | CompressedRgba | CompressedRgbaS3tcDxt1
            | CompressedRgbaS3tcDxt3 | CompressedRgbaS3tcDxt5 => (Base::Rgba, Unorm8),
            Rgb10A2 => (Base::Rgba, Unorm10),
            Rgba12 | Rgba16 => (Base::Rgba, Unorm16),
            Rgba16F => (Base::Rgba, Half),
            Rgba32F => (Base::Rgba, Float),
            SrgbAlpha | Srgb8Alpha8 | CompressedSrgbAlpha | CompressedSrgbAlphaS3tcDxt1
            | CompressedSrgbAlphaS3tcDxt3 | CompressedSrgbAlphaS3tcDxt5 => (Base::Rgba, SRGB),
            DepthComponent16 => (Base::Depth, Precision::Depth16),
            DepthComponent | DepthComponent24 => (Base::Depth, Precision::Depth24),
            DepthComponent32 => (Base::Depth, Precision::Depth32),
            DepthComponent32F => (Base::Depth, Precision::DepthFloat),
            Depth32FStencil8 => (Base::Depth, Precision::DepthFloatStencil8),
            DepthStencil | Depth24Stencil8 => (Base::Depth, Precision::Depth24Stencil8),
            StencilIndex | StencilIndex1 | StencilIndex4 | StencilIndex8
            | StencilIndex16 => (Base::Stencil, Precision::Stencil8),
        }
    }

    /// Whether it holds colours as floating-point numbers, which are not clamped.
    pub const fn is_float(self) -> bool {
        matches!(self.precision(), Precision::Half | Precision::Float)
    }

    /// Whether sampling decodes the colours from sRGB.
    pub const fn is_srgb(self) -> bool {
        matches!(self.precision(), Precision::Srgb8)
    }

    pub(crate) const fn has_stencil(self) -> bool {
        matches!(
            self.precision(),
            Precision::Depth24Stencil8 | Precision::DepthFloatStencil8 | Precision::Stencil8
        )
    }

    /// Whether this is one of GL 1.0's counts of components, which only `tex_image` takes.
    pub(crate) const fn is_count(self) -> bool {
        matches!(
            self,
            Self::Components1 | Self::Components2 | Self::Components3 | Self::Components4
        )
    }

    /// The S3TC format that has the same blocks, and no sRGB.
    pub(crate) const fn linear_blocks(self) -> Self {
        match self {
            Self::CompressedSrgbS3tcDxt1 => Self::CompressedRgbS3tcDxt1,
            Self::CompressedSrgbAlphaS3tcDxt1 => Self::CompressedRgbaS3tcDxt1,
            Self::CompressedSrgbAlphaS3tcDxt3 => Self::CompressedRgbaS3tcDxt3,
            Self::CompressedSrgbAlphaS3tcDxt5 => Self::CompressedRgbaS3tcDxt5,
            other => other,
        }
    }

    /// The bytes in a block of 4 by 4 texels, for the S3TC formats.
    pub const fn block_size(self) -> Option<usize> {
        match self.linear_blocks() {
            Self::CompressedRgbS3tcDxt1 | Self::CompressedRgbaS3tcDxt1 => Some(8),
            Self::CompressedRgbaS3tcDxt3 | Self::CompressedRgbaS3tcDxt5 => Some(16),
            _ => None,
        }
    }

    /// The format that a texture reports when this one was asked for.
    pub(crate) const fn as_reported(self) -> Self {
        match self {
            Self::CompressedAlpha => Self::Alpha,
            Self::CompressedLuminance | Self::CompressedSluminance => Self::Luminance,
            Self::CompressedLuminanceAlpha | Self::CompressedSluminanceAlpha => {
                Self::LuminanceAlpha
            }
            Self::CompressedIntensity => Self::Intensity,
            Self::CompressedRed => Self::Red,
            Self::CompressedRg => Self::Rg,
            Self::CompressedRgb | Self::CompressedSrgb => Self::Rgb,
            Self::CompressedRgba | Self::CompressedSrgbAlpha => Self::Rgba,
            other => other,
        }
    }
}

impl BaseFormat {
    pub(crate) const fn is_color(self) -> bool {
        !matches!(self, Self::Depth | Self::Stencil)
    }

    /// From a colour that a texel is given to what sampling it yields.
    pub(crate) const fn sampled(self) -> Swizzle {
        Swizzle::of(match self {
            Self::Alpha => b"000a",
            Self::Luminance => b"rrr1",
            Self::LuminanceAlpha => b"rrra",
            Self::Intensity => b"rrrr",
            Self::Red => b"r001",
            Self::Rg => b"rg01",
            Self::Rgb => b"rgb1",
            Self::Rgba | Self::Depth | Self::Stencil => b"rgba",
        })
    }

    /// From that colour to what reading the texel back yields.
    pub(crate) const fn read_back(self) -> Swizzle {
        match self {
            Self::Luminance | Self::Intensity => Swizzle::of(b"r001"),
            Self::LuminanceAlpha => Swizzle::of(b"r00a"),
            _ => self.sampled(),
        }
    }
}
