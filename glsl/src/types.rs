//! The types of the language.

use crate::target::Dialect;
use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// What a vector or a matrix is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// `bool`.
    Bool,
    /// `int`.
    Int,
    /// `float`.
    Float,
}

/// A scalar, a vector or a matrix. It displays as its name in GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// What it is made of.
    pub scalar: Scalar,
    /// The scalars in a column, from 1 to 4.
    pub height: usize,
    /// 1, or for a matrix from 2 to 4.
    pub columns: usize,
}

impl Shape {
    /// A vector, or with a `height` of 1 a scalar.
    pub const fn vector(scalar: Scalar, height: usize) -> Self {
        Self { scalar, height, columns: 1 }
    }

    /// A matrix.
    pub const fn matrix(columns: usize, height: usize) -> Self {
        Self { scalar: Scalar::Float, height, columns }
    }

    /// How many scalars it has.
    pub const fn components(self) -> usize {
        self.height * self.columns
    }

    pub(crate) fn is_scalar(self) -> bool {
        self.height == 1
    }

    pub(crate) fn is_matrix(self) -> bool {
        self.columns > 1
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (alone, prefix) = match self.scalar {
            Scalar::Bool => ("bool", "b"),
            Scalar::Int => ("int", "i"),
            Scalar::Float => ("float", ""),
        };
        match (self.columns, self.height) {
            (1, 1) => out.write_str(alone),
            (1, height) => write!(out, "{prefix}vec{height}"),
            (columns, height) if columns == height => write!(out, "mat{columns}"),
            (columns, height) => write!(out, "mat{columns}x{height}"),
        }
    }
}

/// A type of sampler. It displays as its name in GLSL 1.20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sampler {
    /// The kind of texture that it reads.
    pub image: Image,
    /// Whether it compares depths.
    pub shadow: bool,
}

/// A kind of texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Image {
    /// One-dimensional.
    Line,
    /// Two-dimensional.
    Plane,
    /// Three-dimensional.
    Volume,
    /// A cube map.
    Cube,
    /// Two-dimensional, with coordinates in texels.
    Rectangle,
}

impl Image {
    const ALL: [Self; 5] = [Self::Line, Self::Plane, Self::Volume, Self::Cube, Self::Rectangle];

    fn name(self) -> &'static str {
        ["1D", "2D", "3D", "Cube", "2DRect"][self as usize]
    }

    pub(crate) fn dimensions(self) -> usize {
        [1, 2, 3, 3, 2][self as usize]
    }
}

impl Sampler {
    /// The sampler that `name`, such as `2DRect`, stands for.
    pub(crate) fn named(name: &str, shadow: bool, dialect: Dialect) -> Option<Self> {
        let image = Image::ALL.into_iter().find(|image| image.name() == name)?;
        let offered = image != Image::Rectangle || dialect.rectangles;
        (offered && !(shadow && image.dimensions() == 3)).then_some(Self { image, shadow })
    }
}

impl fmt::Display for Sampler {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "sampler{}{}", self.image.name(), if self.shadow { "Shadow" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Void,
    Basic(Shape),
    Sampler(Sampler),
    Struct(Arc<Struct>),
    /// A length of 0 is one that is yet to be found.
    Array(Arc<Type>, usize),
}

/// The room that a value takes, in three measures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub components: usize,
    /// Its scalars, vectors and columns, each of which takes a row of uniform storage.
    pub rows: usize,
    pub samplers: usize,
}

impl Size {
    fn plus(self, times: usize, other: Self) -> Self {
        let add = |sum: usize, each: usize| sum.saturating_add(each.saturating_mul(times));
        Self {
            components: add(self.components, other.components),
            rows: add(self.rows, other.rows),
            samplers: add(self.samplers, other.samplers),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Struct {
    /// Cut short, since messages and signatures repeat it.
    pub name: String,
    pub fields: Vec<Field>,
    by_name: HashMap<String, usize>,
    size: Size,
    pub depth: usize,
    /// Alike for structures that two shaders declare alike.
    fingerprint: u64,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: String,
    pub ty: Type,
    /// The size of the fields before it.
    pub offset: Size,
}

impl Struct {
    pub fn new(name: &str, members: impl IntoIterator<Item = (String, Type)>) -> Self {
        let (mut fields, mut by_name, mut hasher) =
            (Vec::new(), HashMap::new(), DefaultHasher::new());
        let (mut size, mut depth) = (Size::default(), 0);
        name.hash(&mut hasher);
        for (name, ty) in members {
            (&name, ty.signature()).hash(&mut hasher);
            if let Type::Struct(inner) = ty.element() {
                depth = depth.max(inner.depth + 1);
            }
            by_name.entry(name.clone()).or_insert(fields.len());
            let next = size.plus(1, ty.size());
            fields.push(Field { name, ty, offset: std::mem::replace(&mut size, next) });
        }
        let (name, fingerprint) = (name.chars().take(64).collect(), hasher.finish());
        Self { name, fields, by_name, size, depth, fingerprint }
    }

    /// The index of the first field called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }
}

impl PartialEq for Struct {
    /// Within a shader, each declaration makes a type of its own.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Type {
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const FLOAT: Self = Self::floats(1);

    pub const fn vector(scalar: Scalar, height: usize) -> Self {
        Self::Basic(Shape::vector(scalar, height))
    }

    pub const fn floats(height: usize) -> Self {
        Self::vector(Scalar::Float, height)
    }

    pub const fn matrix(columns: usize, height: usize) -> Self {
        Self::Basic(Shape::matrix(columns, height))
    }

    pub fn array(self, len: usize) -> Self {
        Self::Array(Arc::new(self), len)
    }

    /// The type that the keyword `name` stands for.
    pub fn named(name: &str, dialect: Dialect) -> Option<Self> {
        let count = |digit: &u8| usize::from(digit - b'0');
        Some(match name.as_bytes() {
            b"bool" => Self::BOOL,
            b"int" => Self::INT,
            b"float" => Self::FLOAT,
            [b'b', b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::vector(Scalar::Bool, count(n)),
            [b'i', b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::vector(Scalar::Int, count(n)),
            [b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::floats(count(n)),
            [b'm', b'a', b't', n @ b'2'..=b'4'] => Self::matrix(count(n), count(n)),
            [b'm', b'a', b't', n @ b'2'..=b'4', b'x', m @ b'2'..=b'4'] if dialect.is_120() => {
                Self::matrix(count(n), count(m))
            }
            _ => {
                let kind = name.strip_prefix("sampler")?;
                let image = kind.strip_suffix("Shadow");
                Self::Sampler(Sampler::named(image.unwrap_or(kind), image.is_some(), dialect)?)
            }
        })
    }

    pub fn shape(&self) -> Option<Shape> {
        if let Self::Basic(shape) = self { Some(*shape) } else { None }
    }

    /// The length, if it is an array.
    pub fn len(&self) -> Option<usize> {
        if let Self::Array(_, len) = self { Some(*len) } else { None }
    }

    /// The type of an array's elements, or else the type itself.
    pub fn element(&self) -> &Self {
        if let Self::Array(element, _) = self { element } else { self }
    }

    pub fn has_sampler(&self) -> bool {
        self.element().size().samplers > 0
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Void => Size::default(),
            Self::Basic(shape) => {
                Size { components: shape.components(), rows: shape.columns, samplers: 0 }
            }
            Self::Sampler(_) => Size { components: 1, rows: 0, samplers: 1 },
            Self::Struct(inner) => inner.size,
            Self::Array(element, len) => Size::default().plus(*len, element.size()),
        }
    }

    /// The type with floats for its integers, which is what 1.20 converts it to unasked.
    pub fn promoted(&self) -> Option<Self> {
        self.shape()
            .filter(|shape| shape.scalar == Scalar::Int)
            .map(|ints| Self::floats(ints.height))
    }

    /// A text that is alike for the types that match between shaders.
    pub fn signature(&self) -> String {
        match self.element() {
            Self::Struct(inner) => format!("{self}#{:x}", inner.fingerprint),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => out.write_str("void"),
            Self::Basic(shape) => shape.fmt(out),
            Self::Sampler(sampler) => sampler.fmt(out),
            Self::Struct(inner) if inner.name.is_empty() => out.write_str("struct"),
            Self::Struct(inner) => out.write_str(&inner.name),
            Self::Array(element, 0) => write!(out, "{element}[]"),
            Self::Array(element, len) => write!(out, "{element}[{len}]"),
        }
    }
}
