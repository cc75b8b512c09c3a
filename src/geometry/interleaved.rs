//! The ready-made vertex formats of `glInterleavedArrays`.

use super::array::{Array, ArraySource, Arrays};
use super::column::Scalar;
use crate::state::Attribute;

gl_enum! {
    /// A vertex of texture coordinates, colour, normal and position, in that order.
    InterleavedFormat {
        V2f = "GL_V2F" 0x2A20,
        V3f = "GL_V3F" 0x2A21,
        C4ubV2f = "GL_C4UB_V2F" 0x2A22,
        C4ubV3f = "GL_C4UB_V3F" 0x2A23,
        C3fV3f = "GL_C3F_V3F" 0x2A24,
        N3fV3f = "GL_N3F_V3F" 0x2A25,
        C4fN3fV3f = "GL_C4F_N3F_V3F" 0x2A26,
        T2fV3f = "GL_T2F_V3F" 0x2A27,
        T4fV4f = "GL_T4F_V4F" 0x2A28,
        T2fC4ubV3f = "GL_T2F_C4UB_V3F" 0x2A29,
        T2fC3fV3f = "GL_T2F_C3F_V3F" 0x2A2A,
        T2fN3fV3f = "GL_T2F_N3F_V3F" 0x2A2B,
        T2fC4fN3fV3f = "GL_T2F_C4F_N3F_V3F" 0x2A2C,
        T4fC4fN3fV4f = "GL_T4F_C4F_N3F_V4F" 0x2A2D,
    }
}

/// One attribute of an [`InterleavedFormat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InterleavedField {
    /// Which attribute it is.
    pub attribute: Attribute,
    /// How many components it has.
    pub components: usize,
    /// Their type.
    pub scalar: Scalar,
    /// Where it starts in the vertex, in bytes.
    pub offset: usize,
}

impl InterleavedFormat {
    /// The attributes that the format has.
    pub fn fields(self) -> impl Iterator<Item = InterleavedField> {
        use Attribute::{Color, Normal, Position, TexCoord0};
        let components = match self {
            Self::V2f => [0, 0, 0, 2],
            Self::V3f => [0, 0, 0, 3],
            Self::C4ubV2f => [0, 4, 0, 2],
            Self::C4ubV3f => [0, 4, 0, 3],
            Self::C3fV3f => [0, 3, 0, 3],
            Self::N3fV3f => [0, 0, 3, 3],
            Self::C4fN3fV3f => [0, 4, 3, 3],
            Self::T2fV3f => [2, 0, 0, 3],
            Self::T4fV4f => [4, 0, 0, 4],
            Self::T2fC4ubV3f => [2, 4, 0, 3],
            Self::T2fC3fV3f => [2, 3, 0, 3],
            Self::T2fN3fV3f => [2, 0, 3, 3],
            Self::T2fC4fN3fV3f => [2, 4, 3, 3],
            Self::T4fC4fN3fV4f => [4, 4, 3, 4],
        };
        let packed = matches!(self, Self::C4ubV2f | Self::C4ubV3f | Self::T2fC4ubV3f);
        let all = [TexCoord0, Color, Normal, Position].into_iter().zip(components);
        all.filter(|field| field.1 > 0).scan(0, move |end, (attribute, components)| {
            let scalar =
                if packed && attribute == Color { Scalar::UnsignedByte } else { Scalar::Float };
            let offset = std::mem::replace(end, *end + components * scalar.size());
            Some(InterleavedField { attribute, components, scalar, offset })
        })
    }

    /// The size of one vertex, in bytes.
    pub fn size(self) -> usize {
        self.fields().map(|field| field.components * field.scalar.size()).sum()
    }
}

impl<'a> Arrays<'a> {
    /// The arrays of vertices in `format` that are `stride` bytes apart, or packed if that is 0.
    #[doc(alias = "glInterleavedArrays")]
    pub fn interleaved(format: InterleavedFormat, stride: usize, source: ArraySource<'a>) -> Self {
        let stride = if stride == 0 { format.size() } else { stride };
        format.fields().fold(Self::new(), |arrays, field| {
            let InterleavedField { attribute, components, scalar, offset } = field;
            arrays.with(attribute, Array::strided(source.skip(offset), components, scalar, stride))
        })
    }
}
