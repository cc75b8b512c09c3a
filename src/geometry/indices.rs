//! Which vertices a draw takes.

use super::store::Store;
use glam::{UVec4, Vec4};
use std::ops::Range;

gl_enum! {
    /// The type of an index.
    IndexType {
        UnsignedByte = "GL_UNSIGNED_BYTE" 0x1401,
        UnsignedShort = "GL_UNSIGNED_SHORT" 0x1403,
        UnsignedInt = "GL_UNSIGNED_INT" 0x1405,
    }
}

impl IndexType {
    /// Its size in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        1 << self as usize
    }
}

/// A type that can be an index: `u8`, `u16` or `u32`.
pub trait Index: bytemuck::Pod {
    /// Which of them it is.
    const TYPE: IndexType;
}

impl Index for u8 {
    const TYPE: IndexType = IndexType::UnsignedByte;
}

impl Index for u16 {
    const TYPE: IndexType = IndexType::UnsignedShort;
}

impl Index for u32 {
    const TYPE: IndexType = IndexType::UnsignedInt;
}

/// A slice of indices, with the range of vertices that they name worked out.
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) index_type: IndexType,
    pub(crate) lowest: u32,
    pub(crate) highest: u32,
    /// What holds `bytes`, if that may have a copy on the GPU.
    pub(crate) home: Option<&'a Store>,
}

/// Evaluates `$body` with `$raw` as the indices' unaligned bytes and `$value` as their reader, in
/// a copy of its own for each index type.
macro_rules! by_type {
    ($indices:expr, |$raw:ident, $value:ident| $body:expr) => {
        match $indices.index_type {
            IndexType::UnsignedByte => by_type!(u8, $indices, $raw, $value, $body),
            IndexType::UnsignedShort => by_type!(u16, $indices, $raw, $value, $body),
            IndexType::UnsignedInt => by_type!(u32, $indices, $raw, $value, $body),
        }
    };
    ($ty:ty, $indices:expr, $raw:ident, $value:ident, $body:expr) => {{
        let $raw = $indices.bytes.as_chunks().0;
        let $value = |raw: &[u8; size_of::<$ty>()]| u32::from(<$ty>::from_ne_bytes(*raw));
        $body
    }};
}

impl<'a> Indices<'a> {
    /// Indices of `index_type` in `bytes`, which need no alignment.
    #[inline]
    pub fn from_bytes(bytes: &'a [u8], index_type: IndexType) -> Self {
        let indices = Self { bytes, index_type, lowest: u32::MAX, highest: 0, home: None };
        let (lowest, highest) = by_type!(indices, |raw, value| extremes(raw, value));
        Self { lowest, highest, ..indices }
    }

    /// The vertices from the lowest index to the highest.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        match self.len() {
            0 => 0..0,
            _ => self.lowest as usize..(self.highest as usize).saturating_add(1),
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bytes.len() >> self.index_type as usize
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> usize {
        by_type!(self, |raw, value| value(&raw[at]) as usize)
    }

    /// Fills `out` from index `start` on, adding `shift` to each.
    #[inline]
    pub(crate) fn copy_shifted(&self, start: usize, out: &mut [u32], shift: u32) {
        by_type!(self, |raw, value| {
            out.iter_mut()
                .zip(&raw[start..])
                .for_each(|(out, raw)| *out = value(raw).wrapping_add(shift));
        });
    }
}

/// The lowest and the highest `value` of `raw`.
///
/// Baseline x86-64 has a vector minimum for floats but none for integers. Below 2^23, an integer
/// under the exponent of 2^23 is a float that orders as it does.
#[inline]
fn extremes<T>(raw: &[T], value: impl Fn(&T) -> u32) -> (u32, u32) {
    const EXPONENT: u32 = 0x4B00_0000;
    let as_floats = |four: [u32; 4]| Vec4::from(four.map(|index| f32::from_bits(index | EXPONENT)));
    if let Some(last) = raw.last_chunk() {
        let last = last.each_ref().map(&value);
        let (mut low, mut high, mut bits) = (as_floats(last), as_floats(last), UVec4::from(last));
        for four in raw.as_chunks().0.iter().map(|four| four.each_ref().map(&value)) {
            (low, high) = (low.min(as_floats(four)), high.max(as_floats(four)));
            bits |= UVec4::from(four);
        }
        if (bits.x | bits.y | bits.z | bits.w) < 1 << 23 {
            return (
                low.min_element().to_bits() ^ EXPONENT,
                high.max_element().to_bits() ^ EXPONENT,
            );
        }
    }
    raw.iter()
        .map(value)
        .fold((u32::MAX, 0), |(low, high), index| (low.min(index), high.max(index)))
}

impl<'a, T: Index> From<&'a [T]> for Indices<'a> {
    #[inline]
    fn from(indices: &'a [T]) -> Self {
        Self::from_bytes(bytemuck::cast_slice(indices), T::TYPE)
    }
}

impl<'a, T: Index, const N: usize> From<&'a [T; N]> for Indices<'a> {
    fn from(indices: &'a [T; N]) -> Self {
        indices.as_slice().into()
    }
}

impl<'a, T: Index> From<&'a Vec<T>> for Indices<'a> {
    fn from(indices: &'a Vec<T>) -> Self {
        indices.as_slice().into()
    }
}

/// The vertices of one primitive, in order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Elements<'a> {
    Run { first: usize, count: usize },
    Indexed(Indices<'a>),
}

impl Elements<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Run { count, .. } => *count,
            Self::Indexed(indices) => indices.len(),
        }
    }

    /// From the lowest vertex to the highest.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        match *self {
            Self::Run { count: 0, .. } => 0..0,
            Self::Run { first, count } => first..first.saturating_add(count),
            Self::Indexed(indices) => indices.range(),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).map(move |at| self.get(at))
    }

    #[inline]
    pub fn get(&self, at: usize) -> usize {
        match self {
            Self::Run { first, .. } => first + at,
            Self::Indexed(indices) => indices.get(at),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_spans_the_lowest_and_the_highest() {
        let mut dice = fastrand::Rng::with_seed(2);
        for _ in 0..1000 {
            let bits = dice.u32(1..32);
            let indices: Vec<_> = (0..dice.usize(1..40)).map(|_| dice.u32(..1 << bits)).collect();
            let (low, high) = (indices.iter().min().unwrap(), indices.iter().max().unwrap());
            assert_eq!(Indices::from(&indices).range(), *low as usize..*high as usize + 1);
        }
    }
}
