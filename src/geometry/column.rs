//! One attribute of many vertices, as bytes in any of GL's formats.

use super::store::Store;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::{Checked, color_of_bytes, half_to_f32};
use bytemuck::{Pod, pod_read_unaligned};
use glam::{DVec3, Vec2, Vec3, Vec4};
use std::ops::Range;

gl_enum! {
    /// The type of one component in an array.
    #[non_exhaustive]
    Scalar {
        Byte = "GL_BYTE" 0x1400,
        UnsignedByte = "GL_UNSIGNED_BYTE" 0x1401,
        Short = "GL_SHORT" 0x1402,
        UnsignedShort = "GL_UNSIGNED_SHORT" 0x1403,
        Int = "GL_INT" 0x1404,
        UnsignedInt = "GL_UNSIGNED_INT" 0x1405,
        Float = "GL_FLOAT" 0x1406,
        Double = "GL_DOUBLE" 0x140A,
        HalfFloat = "GL_HALF_FLOAT" 0x140B,
    }
}

impl Scalar {
    /// Its size in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort | Self::HalfFloat => 2,
            Self::Int | Self::UnsignedInt | Self::Float => 4,
            Self::Double => 8,
        }
    }

    /// Maps the type's whole range to 0..1 or -1..1, by table 2.9 of OpenGL 1.5.
    #[inline]
    fn normalize(self, value: f64) -> f64 {
        let span = || ((1_u64 << (8 * self.size())) - 1) as f64;
        match self {
            Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt => value / span(),
            Self::Byte | Self::Short | Self::Int => (2.0 * value + 1.0) / span(),
            Self::HalfFloat | Self::Float | Self::Double => value,
        }
    }
}

/// The bits of a 16-bit float, as a component of an array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Half(pub u16);

impl From<Half> for f64 {
    #[inline]
    fn from(half: Half) -> Self {
        half_to_f32(half.0).into()
    }
}

/// How one value of an attribute is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// So that it is moved as one word.
#[repr(align(4))]
pub(crate) struct Format {
    pub scalar: Scalar,
    pub components: u8,
    pub normalized: bool,
}

impl Format {
    pub const RGBA8: Self = Self { scalar: Scalar::UnsignedByte, components: 4, normalized: true };

    pub const fn floats(components: usize) -> Self {
        Self { scalar: Scalar::Float, components: components as u8, normalized: false }
    }

    /// The value that `bytes` start with, with 0, 0, 1 for missing y, z and w.
    #[inline(always)]
    pub fn read(self, bytes: &[u8]) -> Vec4 {
        match (self.scalar, self.components) {
            (Scalar::Float, 2) => Vec4::from((read::<Vec2>(bytes), 0.0, 1.0)),
            (Scalar::Float, 3) => read::<Vec3>(bytes).extend(1.0),
            (Scalar::Float, 4) => read(bytes),
            (Scalar::UnsignedByte, 4) if self.normalized => color_of_bytes(read(bytes)),
            _ => convert(bytes, self),
        }
    }

    #[inline]
    pub const fn size(self) -> usize {
        self.scalar.size() * self.components as usize
    }
}

/// The values of one attribute. Whoever makes one checks that the bytes cover what is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub format: Format,
    /// What holds `bytes`, if that may have a copy on the GPU.
    pub home: Option<&'a Store>,
}

impl<'a> Column<'a> {
    /// The current value of `attribute` at every index.
    #[inline]
    pub fn current(current: &'a Current, attribute: Attribute) -> Self {
        Self { bytes: current.bytes(attribute), stride: 0, format: Format::floats(4), home: None }
    }

    pub fn of_vectors(vectors: &'a [Vec4]) -> Self {
        let (bytes, stride) = (bytemuck::cast_slice(vectors), size_of::<Vec4>());
        Self { bytes, stride, format: Format::floats(4), home: None }
    }

    /// The value at `index`, with 0, 0, 1 for missing y, z and w.
    #[inline]
    pub fn read(&self, index: usize) -> Vec4 {
        self.format.read(&self.bytes[index * self.stride..])
    }

    /// Whether every back end can read this as it lies, and gets the values that we would.
    #[inline]
    pub fn suits_gpu(&self) -> bool {
        let readable = match self.format.scalar {
            Scalar::Float | Scalar::HalfFloat | Scalar::UnsignedByte | Scalar::UnsignedShort => {
                true
            }
            // Newer GL scales signed integers by another rule.
            Scalar::Byte | Scalar::Short => !self.format.normalized,
            Scalar::Int | Scalar::UnsignedInt | Scalar::Double => false,
        };
        let start = self.home.map_or(self.bytes.as_ptr().addr(), |home| home.offset_of(self.bytes));
        readable && (start | self.stride).is_multiple_of(4) && self.stride < 256
    }

    /// How many values its bytes hold. There must be one, and a stride.
    pub fn len(&self) -> usize {
        (self.bytes.len() - self.format.size()) / self.stride + 1
    }

    /// The bytes from the first of `vertices` to the end of the last. There must be one.
    #[inline]
    pub fn extent(&self, vertices: &Range<usize>) -> &'a [u8] {
        &self.bytes
            [vertices.start * self.stride..(vertices.end - 1) * self.stride + self.format.size()]
    }
}

#[inline(always)]
fn read<T: Pod>(bytes: &[u8]) -> T {
    pod_read_unaligned(&bytes[..size_of::<T>()])
}

#[inline(never)]
fn convert(bytes: &[u8], format: Format) -> Vec4 {
    #[inline(always)]
    fn from<T: Pod + Into<f64>>(bytes: &[u8], format: Format) -> Vec4 {
        let component = |at: usize, missing| {
            if at >= format.components.into() {
                return missing;
            }
            let raw = read::<T>(&bytes[at * size_of::<T>()..]).into();
            (if format.normalized { format.scalar.normalize(raw) } else { raw }) as f32
        };
        Vec4::new(component(0, 0.0), component(1, 0.0), component(2, 0.0), component(3, 1.0))
    }
    match format.scalar {
        Scalar::Double if format.components == 3 => read::<DVec3>(bytes).as_vec3().extend(1.0),
        Scalar::Byte => from::<i8>(bytes, format),
        Scalar::UnsignedByte => from::<u8>(bytes, format),
        Scalar::Short => from::<i16>(bytes, format),
        Scalar::UnsignedShort => from::<u16>(bytes, format),
        Scalar::Int => from::<i32>(bytes, format),
        Scalar::UnsignedInt => from::<u32>(bytes, format),
        Scalar::HalfFloat => from::<Half>(bytes, format),
        Scalar::Float => from::<f32>(bytes, format),
        Scalar::Double => from::<f64>(bytes, format),
    }
}

/// Vertices to draw from: arrays, a mesh, a baked list or a staged block.
pub(crate) trait Vertices {
    /// The attributes that have a column.
    fn present(&self) -> Attributes;

    /// Those of them that a usual vertex has no room for.
    fn extras(&self) -> Attributes;

    /// The column of `attribute`, if there is one. It is checked only now, so that an array which
    /// nothing reads can be as stale as it likes.
    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>>;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first<T: Pod>(values: &[T], scalar: Scalar, normalized: bool) -> Vec4 {
        let format = Format { scalar, components: values.len() as u8, normalized };
        Column { bytes: bytemuck::cast_slice(values), stride: 0, format, home: None }.read(0)
    }

    #[test]
    fn integers_are_scaled_only_where_asked() {
        assert_eq!(first(&[-128_i8, 127], Scalar::Byte, true), Vec4::new(-1.0, 1.0, 0.0, 1.0));
        assert_eq!(first(&[-7_i16, 2, 3], Scalar::Short, false), Vec4::new(-7.0, 2.0, 3.0, 1.0));
        assert_eq!(first(&[u32::MAX], Scalar::UnsignedInt, true), Vec4::new(1.0, 0.0, 0.0, 1.0));
        assert_eq!(first(&[0.5, 2.0, 4.0], Scalar::Double, true), Vec4::new(0.5, 2.0, 4.0, 1.0));
    }
}
