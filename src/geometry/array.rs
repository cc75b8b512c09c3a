//! Vertex arrays as safe, borrowed descriptions.

use super::column::{Column, Format, Half, Scalar};
use super::store::Store;
use crate::state::{Attribute, Attributes};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, Refusal};
use bytemuck::NoUninit;

const TOO_MANY: Refusal = InvalidOperation.because("a draw takes at most 16 arrays");

/// A type that can be one attribute of one vertex: a number, an array of them, or a glam vector.
pub trait Element: NoUninit {
    /// The type of its components.
    const SCALAR: Scalar;
}

macro_rules! elements {
    ($($scalar:ident: $($ty:ty),+;)+) => {$($(
        impl Element for $ty {
            const SCALAR: Scalar = Scalar::$scalar;
        }
    )+)+};
}

elements! {
    Byte: i8;
    UnsignedByte: u8, bool;
    Short: i16;
    UnsignedShort: u16;
    HalfFloat: Half;
    Int: i32;
    UnsignedInt: u32;
    Float: f32, glam::Vec2, glam::Vec3, glam::Vec4;
    Double: f64, glam::DVec2, glam::DVec3, glam::DVec4;
}

impl<T: Element + bytemuck::Pod, const N: usize> Element for [T; N] {
    const SCALAR: Scalar = T::SCALAR;
}

/// Where an array's bytes are.
#[derive(Clone, Copy, Debug)]
pub enum ArraySource<'a> {
    /// In the caller's memory.
    Client(&'a [u8]),
    /// In a buffer object.
    Buffer {
        /// The buffer's name.
        name: u32,
        /// Where the first element starts, in bytes.
        offset: usize,
    },
}

impl ArraySource<'_> {
    pub(super) fn skip(self, bytes: usize) -> Self {
        match self {
            Self::Client(all) => Self::Client(all.get(bytes..).unwrap_or_default()),
            Self::Buffer { name, offset } => {
                Self::Buffer { name, offset: offset.saturating_add(bytes) }
            }
        }
    }
}

/// One attribute of many vertices: the arguments of `glVertexPointer` and its siblings.
///
/// Integers are scaled to 0..1 or -1..1 in colours and normals, and taken as they are elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    pub(crate) source: ArraySource<'a>,
    stride: usize,
    format: Format,
    /// The bytes of one element, or 0 if the attribute that it is set for has no such elements.
    size: u16,
    /// Whether `source` holds an address, as an offset into buffer 0.
    unmeasured: bool,
}

impl<'a> Array<'a> {
    /// A slice with one element per vertex.
    pub fn new<T: Element>(elements: &'a [T]) -> Self {
        Self::field(elements, |element| element)
    }

    /// One field of a slice of the caller's own vertices: `Array::field(&vertices, |v| &v.normal)`.
    pub fn field<V: NoUninit, T: Element>(vertices: &'a [V], field: impl Fn(&V) -> &T) -> Self {
        let offset = vertices.first().map_or(0, |first| {
            std::ptr::from_ref(field(first)).addr().wrapping_sub(vertices.as_ptr().addr())
        });
        let bytes = bytemuck::try_cast_slice(vertices).unwrap_or_default();
        let source = ArraySource::Client(bytes).skip(offset);
        Self::strided(source, size_of::<T>() / T::SCALAR.size(), T::SCALAR, size_of::<V>())
    }

    /// Elements of `components` scalars each, `stride` bytes apart, or packed if that is 0.
    #[inline]
    pub fn strided(
        source: ArraySource<'a>,
        components: usize,
        scalar: Scalar,
        stride: usize,
    ) -> Self {
        let components = u8::try_from(components).unwrap_or(0);
        let packed = usize::from(components) * scalar.size();
        Self {
            source,
            stride: if stride == 0 { packed } else { stride },
            format: Format { scalar, components, normalized: false },
            size: packed as u16,
            unmeasured: false,
        }
    }

    /// Like [`strided`](Self::strided), for a binding whose callers give no length.
    ///
    /// # Safety
    /// Whenever a call reads this array, `start` must point to all the elements up to the highest
    /// that the call names.
    #[doc(hidden)]
    #[inline]
    pub unsafe fn unmeasured(
        start: *const u8,
        components: usize,
        scalar: Scalar,
        stride: usize,
    ) -> Self {
        let source = ArraySource::Buffer { name: 0, offset: start.expose_provenance() };
        Self { unmeasured: true, ..Self::strided(source, components, scalar, stride) }
    }

    /// Where the bytes are, for a call that reads this array and names `count` elements.
    #[inline]
    pub(crate) fn source_of(&self, count: usize) -> ArraySource<'a> {
        match self.source {
            ArraySource::Buffer { offset: address, .. } if self.unmeasured => {
                let len = Some(self.extent(count)).filter(|&len| len <= isize::MAX as usize);
                let start = std::ptr::with_exposed_provenance(address);
                // SAFETY: by the promise that `unmeasured` was given.
                ArraySource::Client(
                    len.map_or(&[], |len| unsafe { std::slice::from_raw_parts(start, len) }),
                )
            }
            source => source,
        }
    }

    /// Element `index`, for a call that reads it, if it is in the caller's memory.
    #[inline(always)]
    pub(crate) fn element(&self, index: usize) -> Option<glam::Vec4> {
        let (start, size) = (index.checked_mul(self.stride)?, usize::from(self.size));
        let bytes = match self.source {
            _ if size == 0 => return None,
            ArraySource::Buffer { offset: address, .. } if self.unmeasured => {
                let element = std::ptr::with_exposed_provenance::<u8>(address).wrapping_add(start);
                // SAFETY: by the promise that `unmeasured` was given.
                unsafe { std::slice::from_raw_parts(element, size) }
            }
            ArraySource::Client(bytes) => bytes.get(start..)?.get(..size)?,
            ArraySource::Buffer { .. } => return None,
        };
        Some(self.format.read(bytes))
    }

    /// The bytes from the start to the end of `count` elements.
    #[inline]
    fn extent(&self, count: usize) -> usize {
        let Some(last) = count.checked_sub(1) else { return 0 };
        last.checked_mul(self.stride)
            .and_then(|start| start.checked_add(self.size.into()))
            .unwrap_or(usize::MAX)
    }

    /// The same with its integers scaled to 0..1 or -1..1, whichever attribute it is for.
    #[must_use]
    #[inline]
    pub fn normalized(self) -> Self {
        Self { format: Format { normalized: true, ..self.format }, ..self }
    }

    /// This array as `attribute` takes it.
    #[inline]
    fn adapted_to(mut self, attribute: Attribute) -> Self {
        let (sizes, scaled) = match attribute {
            Attribute::Color => (3..=4, true),
            Attribute::Normal | Attribute::SecondaryColor => (3..=3, true),
            Attribute::FogCoord | Attribute::EdgeFlag | Attribute::ColorIndex => (1..=1, false),
            _ => (1..=4, false),
        };
        self.format.normalized |= scaled;
        self.size *= u16::from(sizes.contains(&self.format.components));
        self
    }

    /// Its column, if `bytes` hold `count` elements of it.
    #[inline]
    pub(crate) fn column(
        &self,
        (bytes, home): (&'a [u8], Option<&'a Store>),
        count: usize,
    ) -> Checked<Column<'a>> {
        InvalidValue.unless(self.size != 0, "an array's elements have the wrong size")?;
        let long_enough = self.extent(count) <= bytes.len();
        InvalidOperation.unless(long_enough, "an array is too short for the vertices named")?;
        Ok(Column { bytes, stride: self.stride, format: self.format, home })
    }
}

/// What tells one array in a buffer from another: its attribute, buffer, offset, stride and format.
pub(crate) type Place = (Attribute, u32, usize, usize, Format);

/// The arrays of one draw. It stands for GL's enabled client arrays, but borrows what they point
/// to, so that no draw can read past their ends. One whose arrays are all in buffers borrows
/// nothing, and can be kept as a vertex array object is.
#[derive(Clone, Copy, Debug)]
#[doc(alias(
    "glEnableClientState",
    "glDisableClientState",
    "glBindVertexArray",
    "glVertexAttribPointer"
))]
pub struct Arrays<'a> {
    /// In the order of their first setting. Those past [`ARRAYS`] are present, but not here.
    arrays: [Option<(Attribute, Array<'a>)>; ARRAYS],
    /// By attribute, which of `arrays` it is, if it is present.
    places: [u8; Attribute::COUNT],
    len: u8,
    pub(crate) present: Attributes,
    /// Those that a usual vertex has no room for.
    pub(crate) extras: Attributes,
    pub(crate) uses_buffers: bool,
}

impl Default for Arrays<'_> {
    #[inline]
    fn default() -> Self {
        let (arrays, places, none) = ([None; _], [0; _], Attributes::NONE);
        Self { arrays, places, len: 0, present: none, extras: none, uses_buffers: false }
    }
}

impl<'a> Arrays<'a> {
    /// No arrays yet.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets all arrays.
    #[inline]
    pub fn clear(&mut self) {
        (self.len, self.present, self.extras, self.uses_buffers) = Default::default();
    }

    /// Takes `attribute` from `array`.
    #[doc(alias("glSecondaryColorPointer", "glFogCoordPointer", "glEdgeFlagPointer"))]
    #[inline]
    pub fn set(&mut self, attribute: Attribute, array: Array<'a>) {
        let place = &mut self.places[attribute as usize];
        if !self.present.contains(attribute) {
            (*place, self.len) = (self.len, self.len + 1);
        }
        if let Some(place) = self.arrays.get_mut(usize::from(*place)) {
            *place = Some((attribute, array.adapted_to(attribute)));
        }
        self.present.insert(attribute);
        self.extras.insert_if(attribute.is_extra(array.format.components.into()), attribute);
        self.uses_buffers |=
            matches!(array.source, ArraySource::Buffer { .. }) && !array.unmeasured;
    }

    /// [`set`](Self::set), for chaining.
    #[must_use]
    // Out of line, each link of a chain would copy all of the arrays.
    #[inline(always)]
    pub fn with(mut self, attribute: Attribute, array: Array<'a>) -> Self {
        self.set(attribute, array);
        self
    }

    /// With these positions. Nothing is drawn without them.
    #[doc(alias = "glVertexPointer")]
    #[must_use]
    #[inline(always)]
    pub fn vertex(self, array: Array<'a>) -> Self {
        self.with(Attribute::Position, array)
    }

    /// With these colours.
    #[doc(alias = "glColorPointer")]
    #[must_use]
    #[inline(always)]
    pub fn color(self, array: Array<'a>) -> Self {
        self.with(Attribute::Color, array)
    }

    /// With these normals.
    #[doc(alias = "glNormalPointer")]
    #[must_use]
    #[inline(always)]
    pub fn normal(self, array: Array<'a>) -> Self {
        self.with(Attribute::Normal, array)
    }

    /// With these texture coordinates for unit 0. Other units go through [`with`](Self::with).
    #[doc(alias("glTexCoordPointer", "glClientActiveTexture"))]
    #[must_use]
    #[inline(always)]
    pub fn tex_coord(self, array: Array<'a>) -> Self {
        self.with(Attribute::TexCoord0, array)
    }

    #[inline]
    pub(crate) fn iter(&self) -> Checked<impl Iterator<Item = (Attribute, &Array<'a>)>> {
        let places = self.arrays.get(..self.len.into()).ok_or(TOO_MANY)?;
        Ok(places.iter().flatten().map(|(attribute, array)| (*attribute, array)))
    }

    /// Where each array is. Those in the caller's memory are all at the start of buffer 0.
    #[inline]
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        self.arrays.iter().take(self.len.into()).flatten().map(|(attribute, array)| {
            let (name, offset) = match array.source {
                ArraySource::Buffer { name, offset } if !array.unmeasured => (name, offset),
                _ => (0, 0),
            };
            (*attribute, name, offset, array.stride, array.format)
        })
    }

    #[inline]
    pub(crate) fn get(&self, attribute: Attribute) -> Checked<Option<&Array<'a>>> {
        if !self.present.contains(attribute) {
            return Ok(None);
        }
        let found = self.arrays.get(usize::from(self.places[attribute as usize]));
        Ok(found.ok_or(TOO_MANY)?.as_ref().map(|(_, array)| array))
    }
}
