//! What a texture stores.

use super::numbers::Rgba8;

gl_enum! {
    /// What a caller asks a texture to store.
    ///
    /// As GL allows, the sizes are hints: every colour component gets 8 bits. The generic compressed
    /// formats are stored uncompressed.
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
    }
}

impl InternalFormat {
    /// The components that this format keeps.
    pub const fn base(self) -> BaseFormat {
        use InternalFormat::*;
        match self {
            Alpha | Alpha4 | Alpha8 | Alpha12 | Alpha16 | CompressedAlpha => BaseFormat::Alpha,
            Components1 | Luminance | Luminance4 | Luminance8 | Luminance12 | Luminance16
            | CompressedLuminance => BaseFormat::Luminance,
            Components2
            | LuminanceAlpha
            | Luminance4Alpha4
            | Luminance6Alpha2
            | Luminance8Alpha8
            | Luminance12Alpha4
            | Luminance12Alpha12
            | Luminance16Alpha16
            | CompressedLuminanceAlpha => BaseFormat::LuminanceAlpha,
            Intensity | Intensity4 | Intensity8 | Intensity12 | Intensity16
            | CompressedIntensity => BaseFormat::Intensity,
            Components3
            | Rgb
            | R3G3B2
            | Rgb4
            | Rgb5
            | Rgb8
            | Rgb10
            | Rgb12
            | Rgb16
            | CompressedRgb
            | CompressedRgbS3tcDxt1 => BaseFormat::Rgb,
            Components4
            | Rgba
            | Rgba2
            | Rgba4
            | Rgb5A1
            | Rgba8
            | Rgb10A2
            | Rgba12
            | Rgba16
            | CompressedRgba
            | CompressedRgbaS3tcDxt1
            | CompressedRgbaS3tcDxt3
            | CompressedRgbaS3tcDxt5 => BaseFormat::Rgba,
            DepthComponent | DepthComponent16 | DepthComponent24 | DepthComponent32
            | DepthStencil | Depth24Stencil8 => BaseFormat::Depth,
        }
    }

    pub(crate) const fn has_stencil(self) -> bool {
        matches!(self, Self::DepthStencil | Self::Depth24Stencil8)
    }

    /// The bytes in a block of 4 by 4 texels, for the S3TC formats.
    pub const fn block_size(self) -> Option<usize> {
        match self {
            Self::CompressedRgbS3tcDxt1 | Self::CompressedRgbaS3tcDxt1 => Some(8),
            Self::CompressedRgbaS3tcDxt3 | Self::CompressedRgbaS3tcDxt5 => Some(16),
            _ => None,
        }
    }
}

impl BaseFormat {
    /// What sampling gives for a texel that was specified as `rgba`. The GPU stores exactly this,
    /// because WebGL2 has no swizzle.
    #[inline]
    pub(crate) const fn expand(self, rgba @ [r, g, b, a]: Rgba8) -> Rgba8 {
        match self {
            Self::Alpha => [0, 0, 0, a],
            Self::Luminance => [r, r, r, 255],
            Self::LuminanceAlpha => [r, r, r, a],
            Self::Intensity => [r, r, r, r],
            Self::Rgb => [r, g, b, 255],
            Self::Rgba | Self::Depth => rgba,
        }
    }

    /// What reading the texture back gives for a stored texel.
    pub(crate) const fn read_back(self, texel @ [r, g, b, a]: Rgba8) -> Rgba8 {
        match self {
            Self::Rgb => [r, g, b, 255],
            Self::Luminance | Self::Intensity => [r, 0, 0, 255],
            Self::LuminanceAlpha => [r, 0, 0, a],
            Self::Alpha | Self::Rgba | Self::Depth => texel,
        }
    }
}
