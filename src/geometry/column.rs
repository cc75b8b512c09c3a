//! One attribute of many vertices, as bytes in any of GL's formats.

use crate::state::{Attribute, Attributes, color_of_bytes};
use bytemuck::{Pod, pod_read_unaligned};
use glam::Vec4;

gl_enum! {
    /// The type of one component in an array.
    Scalar {
        Byte = "GL_BYTE" 0x1400,
        UnsignedByte = "GL_UNSIGNED_BYTE" 0x1401,
        Short = "GL_SHORT" 0x1402,
        UnsignedShort = "GL_UNSIGNED_SHORT" 0x1403,
        Int = "GL_INT" 0x1404,
        UnsignedInt = "GL_UNSIGNED_INT" 0x1405,
        Float = "GL_FLOAT" 0x1406,
        Double = "GL_DOUBLE" 0x140A,
    }
}

impl Scalar {
    /// Its size in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::UnsignedInt | Self::Float => 4,
            Self::Double => 8,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::Byte => read::<i8>(bytes).into(),
            Self::UnsignedByte => read::<u8>(bytes).into(),
            Self::Short => read::<i16>(bytes).into(),
            Self::UnsignedShort => read::<u16>(bytes).into(),
            Self::Int => read::<i32>(bytes).into(),
            Self::UnsignedInt => read::<u32>(bytes).into(),
            Self::Float => read::<f32>(bytes).into(),
            Self::Double => read::<f64>(bytes),
        }
    }

    /// Maps the type's whole range to 0..1 or -1..1, by table 2.9 of OpenGL 1.5.
    fn normalize(self, value: f64) -> f64 {
        let span = || ((1_u64 << (8 * self.size())) - 1) as f64;
        match self {
            Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt => value / span(),
            Self::Byte | Self::Short | Self::Int => (2.0 * value + 1.0) / span(),
            Self::Float | Self::Double => value,
        }
    }
}

#[inline(always)]
fn read<T: Pod>(bytes: &[u8]) -> T {
    pod_read_unaligned(&bytes[..size_of::<T>()])
}

/// How one value of an attribute is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Column<'_> {
    /// The value at `index`, with 0, 0, 1 for missing y, z and w.
    pub fn read(&self, index: usize) -> Vec4 {
        let mut value = Vec4::W;
        self.for_each(std::iter::once((index, &mut value)), |read, value| *value = read);
        value
    }

    /// Calls `sink` with the value at each index, and whatever came with that index. The usual
    /// formats each get a loop of their own.
    #[inline(always)]
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = (usize, T)>,
        mut sink: impl FnMut(Vec4, T),
    ) {
        let &Self { bytes, stride, format } = self;
        macro_rules! each {
            (|$at:ident| $value:expr) => {
                for (index, extra) in items {
                    let $at = &bytes[index * stride..];
                    sink($value, extra);
                }
            };
        }
        match (format.scalar, format.components) {
            (Scalar::Float, 2) => each!(|at| Vec4::from((read::<glam::Vec2>(at), 0.0, 1.0))),
            (Scalar::Float, 3) => each!(|at| read::<glam::Vec3>(at).extend(1.0)),
            (Scalar::Float, 4) => each!(|at| read::<Vec4>(at)),
            _ if format == Format::RGBA8 => {
                each!(|at| color_of_bytes(read(at)));
            }
            _ => each!(|at| convert(at, format)),
        }
    }
}

fn convert(bytes: &[u8], Format { scalar, components, normalized }: Format) -> Vec4 {
    let mut value = Vec4::W;
    for component in 0..components.into() {
        let raw = scalar.read(&bytes[component * scalar.size()..]);
        value[component] = if normalized { scalar.normalize(raw) } else { raw } as f32;
    }
    value
}

/// The columns of a set of vertices.
#[derive(Default)]
pub(crate) struct Columns<'a> {
    columns: [Option<Column<'a>>; Attribute::COUNT],
    present: Attributes,
    wide: Attributes,
}

impl<'a> Columns<'a> {
    #[inline]
    pub fn insert(&mut self, attribute: Attribute, column: Column<'a>) {
        self.columns[attribute as usize] = Some(column);
        self.present.insert(attribute);
        let can_widen = attribute == Attribute::Position || attribute.is_tex_coord();
        let wide = usize::from(column.format.components) > attribute.usual_width();
        self.wide.insert_if(can_widen && wide, attribute);
    }

    #[inline]
    pub fn get(&self, attribute: Attribute) -> Option<Column<'a>> {
        self.columns[attribute as usize]
    }

    pub fn present(&self) -> Attributes {
        self.present
    }

    /// Those with more than the usual components.
    pub fn wide(&self) -> Attributes {
        self.wide
    }
}
