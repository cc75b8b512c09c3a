//! Reading and writing one component of a run of pixels.
//!
//! Each step is a loop of its own over the run, with nothing left to decide inside it.

use super::layout::Layout;
use crate::vocabulary::{PixelType, f32_to_half, half_to_f32};

/// The most pixels that are converted at once, which stay in the cache.
pub(super) const RUN: usize = 128;

/// Where a component lies in each pixel of a layout.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    layout: &'a Layout,
    /// Of its element within the pixel, in bytes.
    offset: usize,
    /// Its lowest bit within the element, and its count of bits.
    shift: u32,
    width: u32,
    number: Number,
    /// Whether another component is written to the same element first.
    joins: bool,
}

#[derive(Clone, Copy)]
enum Number {
    Unsigned,
    Signed,
    Half,
    Float,
}

impl Layout {
    /// The component at `place` in the order of memory, which for a depth is 0.
    pub(super) fn component(&self, place: usize) -> Field<'_> {
        let (size, fields) = (self.ty.element_size(), self.ty.fields());
        let (offset, (shift, width)) =
            fields.map_or((place * size, (0, 8 * size as u32)), |fields| (0, fields[place]));
        let number = match self.ty {
            PixelType::Byte | PixelType::Short | PixelType::Int => Number::Signed,
            PixelType::HalfFloat => Number::Half,
            PixelType::Float | PixelType::Float32UnsignedInt248Rev => Number::Float,
            _ => Number::Unsigned,
        };
        Field { layout: self, offset, shift, width, number, joins: fields.is_some() && place > 0 }
    }

    /// The colour index or the stencil index.
    pub(super) fn index(&self) -> Field<'_> {
        let low_byte = Field { shift: 0, width: 8, number: Number::Unsigned, ..self.component(0) };
        match self.ty {
            PixelType::UnsignedInt248 => Field { joins: true, ..low_byte },
            PixelType::Float32UnsignedInt248Rev => Field { offset: 4, ..low_byte },
            _ => self.component(0),
        }
    }

    /// The byte and the mask of pixel `x` in a row of a bitmap.
    fn bit(&self, x: usize) -> (usize, u8) {
        let bit = self.first_bit + x;
        (bit / 8, if self.lsb_first { 1 << (bit % 8) } else { 0x80 >> (bit % 8) })
    }
}

/// Each of these takes the pixels of `row` from `x` on, and at most a [`RUN`] of them.
impl Field<'_> {
    pub fn read(self, row: &[u8], x: usize, components: &mut [f64]) {
        let (bits, unit) = (&mut [0; RUN][..components.len()], 1.0 / f64::from(self.largest()));
        self.load(row, x, bits);
        match self.number {
            Number::Unsigned => each(components, bits, |it| f64::from(it) * unit),
            // Since OpenGL 4.2 the two lowest signed numbers both stand for -1.
            Number::Signed => each(components, bits, |it| (f64::from(it as i32) * unit).max(-1.0)),
            Number::Half => each(components, bits, |it| half_to_f32(it as u16).into()),
            Number::Float => each(components, bits, |it| f32::from_bits(it).into()),
        }
    }

    /// Clamps each component to what the type holds.
    pub fn write(self, row: &mut [u8], x: usize, components: &[f64]) {
        let (bits, one) = (&mut [0; RUN][..components.len()], f64::from(self.largest()));
        let quantise = |least: f64| move |it: f64| nearest(it.max(least).min(1.0) * one);
        match self.number {
            Number::Unsigned => each(bits, components, quantise(0.0)),
            Number::Signed => each(bits, components, quantise(-1.0)),
            Number::Half => each(bits, components, |it| f32_to_half(it as f32).into()),
            Number::Float => each(bits, components, |it| (it as f32).to_bits()),
        }
        self.store(row, x, bits);
    }

    pub fn read_indices(self, row: &[u8], x: usize, indices: &mut [u32]) {
        self.load(row, x, indices);
        match self.number {
            Number::Half => update(indices, |it| half_to_f32(it as u16) as i64 as u32),
            Number::Float => update(indices, |it| f32::from_bits(it) as i64 as u32),
            _ => {}
        }
    }

    /// Writes as many low bits of each index as the type holds.
    pub fn write_indices(self, row: &mut [u8], x: usize, indices: &mut [u32]) {
        match self.number {
            Number::Half => update(indices, |it| f32_to_half(it as f32).into()),
            Number::Float => update(indices, |it| (it as f32).to_bits()),
            _ => update(indices, |it| it & self.largest()),
        }
        self.store(row, x, indices);
    }

    /// The integer that stands for a component of 1.
    fn largest(self) -> u32 {
        u32::MAX >> (32 - self.width + u32::from(matches!(self.number, Number::Signed)))
    }

    /// Extends a signed number to 32 bits.
    fn load(self, row: &[u8], x: usize, bits: &mut [u32]) {
        fn gather<const SIZE: usize>(field: Field, pixels: &[u8], bits: &mut [u32]) {
            for (bits, pixel) in bits.iter_mut().zip(pixels.chunks_exact(field.layout.pixel_len()))
            {
                let mut word = [0; 4];
                word[..SIZE].copy_from_slice(&pixel[field.offset..][..SIZE]);
                *bits = u32::from_le_bytes(word);
            }
        }
        if self.layout.ty == PixelType::Bitmap {
            let places = (x..).map(|x| self.layout.bit(x));
            return places
                .zip(bits)
                .for_each(|((at, mask), bit)| *bit = (row[at] & mask).min(1).into());
        }
        let gather = [gather::<1>, gather::<2>, gather::<4>][self.layout.ty.element_size() / 2];
        gather(self, &row[x * self.layout.pixel_len()..], bits);
        self.reorder(bits);
        let (up, down) = (32 - self.shift - self.width, 32 - self.width);
        match self.number {
            Number::Signed => update(bits, |it| ((it << up) as i32 >> down) as u32),
            _ => update(bits, |it| it << up >> down),
        }
    }

    fn store(self, row: &mut [u8], x: usize, bits: &mut [u32]) {
        fn scatter<const SIZE: usize>(field: Field, pixels: &mut [u8], bits: &[u32]) {
            for (bits, pixel) in bits.iter().zip(pixels.chunks_exact_mut(field.layout.pixel_len()))
            {
                let (element, mut held) = (&mut pixel[field.offset..][..SIZE], [0; 4]);
                if field.joins {
                    held[..SIZE].copy_from_slice(element);
                }
                element.copy_from_slice(&(u32::from_le_bytes(held) | bits).to_le_bytes()[..SIZE]);
            }
        }
        if self.layout.ty == PixelType::Bitmap {
            for ((at, mask), bit) in (x..).map(|x| self.layout.bit(x)).zip(bits) {
                row[at] = if *bit & 1 == 1 { row[at] | mask } else { row[at] & !mask };
            }
            return;
        }
        update(bits, |it| it << self.shift);
        self.reorder(bits);
        let scatter = [scatter::<1>, scatter::<2>, scatter::<4>][self.layout.ty.element_size() / 2];
        scatter(self, &mut row[x * self.layout.pixel_len()..], bits);
    }

    /// Between the order of the bytes in memory and the lowest first.
    fn reorder(self, elements: &mut [u32]) {
        if self.layout.is_big_endian() {
            let unused = 32 - 8 * self.layout.ty.element_size();
            update(elements, |it| it.swap_bytes() >> unused);
        }
    }
}

/// The nearest integer. Adding 1.5 times 2^52 leaves it in the low bits, and vectorises.
#[inline]
pub(super) fn nearest(number: f64) -> u32 {
    (number + 6_755_399_441_055_744.0).to_bits() as u32
}

#[inline]
pub(super) fn each<T, U: Copy>(results: &mut [T], values: &[U], convert: impl Fn(U) -> T) {
    results.iter_mut().zip(values).for_each(|(result, &value)| *result = convert(value));
}

#[inline]
pub(super) fn update<T: Copy>(values: &mut [T], change: impl Fn(T) -> T) {
    values.iter_mut().for_each(|value| *value = change(*value));
}
