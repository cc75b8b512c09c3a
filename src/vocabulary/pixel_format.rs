//! Which components a pixel has, and how they are encoded.

use super::error::{Checked, ErrorKind};
use super::swizzle::Swizzle;

gl_enum! {
    /// The components of a pixel in the caller's memory, in order.
    #[non_exhaustive]
    PixelFormat {
        ColorIndex = "GL_COLOR_INDEX" 0x1900,
        StencilIndex = "GL_STENCIL_INDEX" 0x1901,
        DepthComponent = "GL_DEPTH_COMPONENT" 0x1902,
        Red = "GL_RED" 0x1903,
        Green = "GL_GREEN" 0x1904,
        Blue = "GL_BLUE" 0x1905,
        Alpha = "GL_ALPHA" 0x1906,
        Rgb = "GL_RGB" 0x1907,
        Rgba = "GL_RGBA" 0x1908,
        Luminance = "GL_LUMINANCE" 0x1909,
        LuminanceAlpha = "GL_LUMINANCE_ALPHA" 0x190A,
        Abgr = "GL_ABGR_EXT" 0x8000,
        Bgr = "GL_BGR" 0x80E0,
        Bgra = "GL_BGRA" 0x80E1,
        Rg = "GL_RG" 0x8227,
        DepthStencil = "GL_DEPTH_STENCIL" 0x84F9,
    }

    /// The encoding of one component or, for the packed types, of a whole pixel.
    #[non_exhaustive]
    PixelType {
        Byte = "GL_BYTE" 0x1400,
        UnsignedByte = "GL_UNSIGNED_BYTE" 0x1401,
        Short = "GL_SHORT" 0x1402,
        UnsignedShort = "GL_UNSIGNED_SHORT" 0x1403,
        Int = "GL_INT" 0x1404,
        UnsignedInt = "GL_UNSIGNED_INT" 0x1405,
        Float = "GL_FLOAT" 0x1406,
        HalfFloat = "GL_HALF_FLOAT" 0x140B,
        Bitmap = "GL_BITMAP" 0x1A00,
        UnsignedByte332 = "GL_UNSIGNED_BYTE_3_3_2" 0x8032,
        UnsignedByte233Rev = "GL_UNSIGNED_BYTE_2_3_3_REV" 0x8362,
        UnsignedShort565 = "GL_UNSIGNED_SHORT_5_6_5" 0x8363,
        UnsignedShort565Rev = "GL_UNSIGNED_SHORT_5_6_5_REV" 0x8364,
        UnsignedShort4444 = "GL_UNSIGNED_SHORT_4_4_4_4" 0x8033,
        UnsignedShort4444Rev = "GL_UNSIGNED_SHORT_4_4_4_4_REV" 0x8365,
        UnsignedShort5551 = "GL_UNSIGNED_SHORT_5_5_5_1" 0x8034,
        UnsignedShort1555Rev = "GL_UNSIGNED_SHORT_1_5_5_5_REV" 0x8366,
        UnsignedInt8888 = "GL_UNSIGNED_INT_8_8_8_8" 0x8035,
        UnsignedInt8888Rev = "GL_UNSIGNED_INT_8_8_8_8_REV" 0x8367,
        UnsignedInt1010102 = "GL_UNSIGNED_INT_10_10_10_2" 0x8036,
        UnsignedInt2101010Rev = "GL_UNSIGNED_INT_2_10_10_10_REV" 0x8368,
        UnsignedInt248 = "GL_UNSIGNED_INT_24_8" 0x84FA,
        Float32UnsignedInt248Rev = "GL_FLOAT_32_UNSIGNED_INT_24_8_REV" 0x8DAD,
    }
}

/// An image for the layer to read. The unpack [`PixelStore`](crate::PixelStore) says where its
/// rows lie; the first is the bottom one.
///
/// ```
/// use fixedgl::{PixelFormat, PixelType, Pixels};
///
/// let red_and_blue = Pixels::rgba(&[255, 0, 0, 255, 0, 0, 255, 255]);
/// let lightmap = Pixels::new(PixelFormat::Luminance, PixelType::UnsignedByte, &[128; 16]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels<'a> {
    /// The components of each pixel.
    pub format: PixelFormat,
    /// Their encoding, in the machine's byte order.
    pub ty: PixelType,
    /// The data, which need not be aligned.
    pub bytes: &'a [u8],
}

impl<'a> Pixels<'a> {
    /// An image of any format and type.
    pub const fn new(format: PixelFormat, ty: PixelType, bytes: &'a [u8]) -> Self {
        Self { format, ty, bytes }
    }

    /// An image with a byte each for red, green, blue and alpha.
    pub const fn rgba(bytes: &'a [u8]) -> Self {
        Self::new(PixelFormat::Rgba, PixelType::UnsignedByte, bytes)
    }
}

/// Room for the layer to write an image into. The pack [`PixelStore`](crate::PixelStore) says
/// where its rows lie; bytes between them are left alone.
#[derive(Debug, PartialEq, Eq)]
pub struct PixelsMut<'a> {
    /// The components of each pixel.
    pub format: PixelFormat,
    /// Their encoding, in the machine's byte order.
    pub ty: PixelType,
    /// The room, which need not be aligned.
    pub bytes: &'a mut [u8],
}

impl<'a> PixelsMut<'a> {
    /// Room for an image of any format and type.
    pub const fn new(format: PixelFormat, ty: PixelType, bytes: &'a mut [u8]) -> Self {
        Self { format, ty, bytes }
    }

    /// Room for an image with a byte each for red, green, blue and alpha.
    pub const fn rgba(bytes: &'a mut [u8]) -> Self {
        Self::new(PixelFormat::Rgba, PixelType::UnsignedByte, bytes)
    }
}

impl PixelFormat {
    /// How many components a pixel has in memory; how they make RGBA; and how RGBA makes them.
    /// A depth or an index counts as red.
    pub(crate) const fn components(self) -> (usize, Swizzle, Swizzle) {
        let (count, to_rgba, from_rgba) = match self {
            Self::Luminance => (1, b"rrr1", b"r000"),
            Self::Green => (1, b"0r01", b"g000"),
            Self::Blue => (1, b"00r1", b"b000"),
            Self::Alpha => (1, b"000r", b"a000"),
            Self::LuminanceAlpha => (2, b"rrrg", b"ra00"),
            Self::Rg => (2, b"rg01", b"rg00"),
            Self::Rgb => (3, b"rgb1", b"rgb0"),
            Self::Bgr => (3, b"bgr1", b"bgr0"),
            Self::Rgba => (4, b"rgba", b"rgba"),
            Self::Bgra => (4, b"bgra", b"bgra"),
            Self::Abgr => (4, b"abgr", b"abgr"),
            _ => (1, b"r001", b"r000"),
        };
        (count, Swizzle::of(to_rgba), Swizzle::of(from_rgba))
    }

    /// Whether it is a colour format that the core profile still has.
    pub(crate) const fn is_core_color(self) -> bool {
        matches!(self, Self::Red | Self::Rg | Self::Rgb | Self::Bgr | Self::Rgba | Self::Bgra)
    }

    pub(crate) const fn is_luminance(self) -> bool {
        matches!(self, Self::Luminance | Self::LuminanceAlpha)
    }

    pub(crate) const fn is_color(self) -> bool {
        !self.has_depth() && !self.has_stencil()
    }

    pub(crate) const fn has_depth(self) -> bool {
        matches!(self, Self::DepthComponent | Self::DepthStencil)
    }

    pub(crate) const fn has_stencil(self) -> bool {
        matches!(self, Self::StencilIndex | Self::DepthStencil)
    }

    /// The bits that one pixel takes, if GL allows this format with `ty`.
    pub(crate) fn bits_per_pixel(self, ty: PixelType) -> Checked<usize> {
        if ty == PixelType::Bitmap {
            let indices = matches!(self, Self::ColorIndex | Self::StencilIndex);
            ErrorKind::InvalidEnum.unless(indices, "the bitmap type holds only indices")?;
            return Ok(1);
        }
        if ty == PixelType::Float32UnsignedInt248Rev {
            let both = self == Self::DepthStencil;
            return ErrorKind::InvalidOperation
                .unless(both, "the type is for depth with stencil")
                .map(|()| 64);
        }
        let Some(fields) = ty.fields() else {
            ErrorKind::InvalidEnum
                .unless(self != Self::DepthStencil, "depth with stencil needs a packed type")?;
            return Ok(8 * ty.element_size() * self.components().0);
        };
        ErrorKind::InvalidOperation.unless(
            fields.len() == self.components().0
                && self != Self::Bgr
                && (self == Self::DepthStencil) == (ty == PixelType::UnsignedInt248),
            "the packed type does not suit the format",
        )?;
        Ok(8 * ty.element_size())
    }
}

/// A component's place in a packed pixel: its lowest bit and its width.
type Field = (u32, u32);

impl PixelType {
    /// The bytes of the unit that byte swapping works on.
    #[doc(hidden)]
    pub const fn element_size(self) -> usize {
        use PixelType::*;
        match self {
            Byte | UnsignedByte | Bitmap | UnsignedByte332 | UnsignedByte233Rev => 1,
            Short | UnsignedShort | HalfFloat | UnsignedShort565 | UnsignedShort565Rev => 2,
            UnsignedShort4444 | UnsignedShort4444Rev => 2,
            UnsignedShort5551 | UnsignedShort1555Rev => 2,
            Int | UnsignedInt | Float | UnsignedInt8888 | UnsignedInt8888Rev => 4,
            UnsignedInt1010102
            | UnsignedInt2101010Rev
            | UnsignedInt248
            | Float32UnsignedInt248Rev => 4,
        }
    }

    /// The fields of a packed type, first component first.
    #[doc(hidden)]
    pub const fn fields(self) -> Option<&'static [Field]> {
        use PixelType::*;
        Some(match self {
            UnsignedByte332 => &[(5, 3), (2, 3), (0, 2)],
            UnsignedByte233Rev => &[(0, 3), (3, 3), (6, 2)],
            UnsignedShort565 => &[(11, 5), (5, 6), (0, 5)],
            UnsignedShort565Rev => &[(0, 5), (5, 6), (11, 5)],
            UnsignedShort4444 => &[(12, 4), (8, 4), (4, 4), (0, 4)],
            UnsignedShort4444Rev => &[(0, 4), (4, 4), (8, 4), (12, 4)],
            UnsignedShort5551 => &[(11, 5), (6, 5), (1, 5), (0, 1)],
            UnsignedShort1555Rev => &[(0, 5), (5, 5), (10, 5), (15, 1)],
            UnsignedInt8888 => &[(24, 8), (16, 8), (8, 8), (0, 8)],
            UnsignedInt8888Rev => &[(0, 8), (8, 8), (16, 8), (24, 8)],
            UnsignedInt1010102 => &[(22, 10), (12, 10), (2, 10), (0, 2)],
            UnsignedInt2101010Rev => &[(0, 10), (10, 10), (20, 10), (30, 2)],
            // The low byte is an index, not a component.
            UnsignedInt248 => &[(8, 24)],
            _ => return None,
        })
    }
}
