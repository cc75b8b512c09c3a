//! The values of a program's uniforms.

use super::carried::Carried;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{Checked, assign};
use fixedgl_glsl::{Scalar, Shape, Uniform, UniformKind};

/// What a uniform location stands for.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// `None` for a sampler.
    shape: Option<Shape>,
    /// Its first row, or its slot.
    at: usize,
    pub(super) is_array: bool,
    /// The elements from this one to the end.
    pub(super) remaining: usize,
}

impl Place {
    pub(super) fn each_of(uniform: &Uniform) -> impl Iterator<Item = Self> {
        let (shape, first, stride) = match uniform.kind {
            UniformKind::Value(shape, row) => (Some(shape), row, shape.columns),
            UniformKind::Sampler(_, slot) => (None, slot, 1),
            UniformKind::State(_) => (None, 0, 0),
        };
        let (is_array, len) = (uniform.len.is_some(), uniform.len.unwrap_or(1));
        (0..len).map(move |index| Self {
            shape,
            at: first + index * stride,
            is_array,
            remaining: len - index,
        })
    }
}

/// Numbers on their way to a uniform.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub shape: Shape,
    /// Whether a matrix comes row by row.
    pub transposed: bool,
    /// Any number of elements, of `f32`s or `i32`s.
    pub bytes: &'a [u8],
}

/// What setting a uniform did.
pub(crate) enum Change {
    None,
    Rows,
    Units,
}

pub(crate) struct UniformValues {
    /// As [`fixedgl_glsl::Program::rows`].
    pub rows: Vec<[u32; 4]>,
    /// The texture unit of each sampler slot.
    pub units: [u8; IMAGE_UNITS],
    /// A bit for each slot that the caller has set.
    pub chosen: u32,
    pub carried: Carried,
}

impl UniformValues {
    pub(super) fn new(rows: &[[u32; 4]]) -> Self {
        Self {
            rows: rows.to_vec(),
            units: [0; IMAGE_UNITS],
            chosen: 0,
            carried: Carried::default(),
        }
    }

    /// Elements past the end of an array are ignored.
    #[inline]
    pub fn set(
        &mut self,
        place: Place,
        Given { shape: given, transposed, bytes }: Given,
    ) -> Checked<Change> {
        let wanted = place.shape.unwrap_or(Shape::vector(Scalar::Int, 1));
        let is_flag = wanted.scalar == Scalar::Bool;
        let fits = wanted == given || is_flag && wanted == Shape { scalar: Scalar::Bool, ..given };
        InvalidOperation.unless(fits, "the uniform is of another type")?;
        let (words, len) = (bytes.as_chunks().0, given.components());
        InvalidOperation.unless(place.is_array || words.len() <= len, "the uniform is no array")?;
        let words = &words[..words.len().min(place.remaining * len)];
        if place.shape.is_none() {
            return self.set_units(place.at, words);
        }
        let (mut rows, mut changed) = (place.at..place.at, false);
        for element in words.chunks_exact(len) {
            for column in 0..given.columns {
                for (at, word) in self.rows[rows.end][..given.height].iter_mut().enumerate() {
                    let from = if transposed {
                        at * given.columns + column
                    } else {
                        column * given.height + at
                    };
                    let bits = u32::from_ne_bytes(element[from]);
                    changed |= assign(
                        word,
                        match (is_flag, given.scalar) {
                            (false, _) => bits,
                            (true, Scalar::Float) => (f32::from_bits(bits) != 0.0).into(),
                            (true, _) => (bits != 0).into(),
                        },
                    );
                }
                rows.end += 1;
            }
        }
        // A varying need not keep the bits of an integer, and an array may be indexed.
        if changed && wanted.scalar == Scalar::Float && !place.is_array {
            self.carried.note(rows);
        }
        Ok(if changed { Change::Rows } else { Change::None })
    }

    fn set_units(&mut self, first: usize, words: &[[u8; 4]]) -> Checked<Change> {
        let units = words.iter().map(|word| u32::from_ne_bytes(*word));
        InvalidValue
            .unless(units.clone().all(|unit| unit < IMAGE_UNITS as u32), "no such texture unit")?;
        let mut changed = false;
        for (slot, unit) in (first..).zip(units) {
            changed |= assign(&mut self.units[slot], unit as u8) || self.chosen >> slot & 1 == 0;
            self.chosen |= 1 << slot;
        }
        Ok(if changed { Change::Units } else { Change::None })
    }

    /// The scalars at `place`, column by column.
    pub fn get(&self, place: Place) -> Vec<f64> {
        let Some(shape) = place.shape else { return vec![self.units[place.at].into()] };
        let words =
            self.rows[place.at..][..shape.columns].iter().flat_map(|row| &row[..shape.height]);
        let number = |&bits: &u32| match shape.scalar {
            Scalar::Float => f64::from(f32::from_bits(bits)),
            Scalar::Int | Scalar::Bool => f64::from(bits.cast_signed()),
        };
        words.map(number).collect()
    }
}
