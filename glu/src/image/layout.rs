//! The numbers in the rows of an image, whatever its format, type and pixel store.

use std::ops::Range;

use fixedgl::{ErrorKind, PixelFormat, PixelStore, PixelType};

use crate::error::{Error, require};

/// Where an image's rows lie, and how they are encoded.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// 1 along the axes that the image lacks.
    pub size: [usize; 3],
    pub components: usize,
    pub byte_len: usize,
    ty: PixelType,
    swap_bytes: bool,
    start: usize,
    row_len: usize,
    strides: [usize; 2],
}

impl Layout {
    pub fn new(
        store: PixelStore,
        (format, ty): (PixelFormat, PixelType),
        size: [u32; 3],
    ) -> Result<Self, Error> {
        require(!size.contains(&0), "the image is empty")?;
        if matches!(ty, PixelType::Bitmap | PixelType::HalfFloat)
            || format == PixelFormat::DepthStencil
        {
            let cause = "bitmaps, half floats and depths packed with stencil cannot be averaged";
            return Err(Error { kind: ErrorKind::InvalidEnum, cause });
        }
        let [width, height, depth] = size;
        let or = |given, whole| if given == 0 { whole } else { given };
        let store = PixelStore { image_height: or(store.image_height, height), ..store };
        let end = |rows, slices| store.byte_len(format, ty, [width, rows, slices]);
        let (byte_len, first_end) = (end(height, depth)?, end(1, 1)?);
        let row_len = PixelStore::TIGHT.byte_len(format, ty, [width])?;
        Ok(Self {
            size: size.map(|side| side as usize),
            components: PixelStore::TIGHT.byte_len(format, PixelType::UnsignedByte, [1])?,
            byte_len,
            ty,
            swap_bytes: store.swap_bytes,
            start: first_end - row_len,
            row_len,
            strides: [end(height.min(2), 1)? - first_end, end(1, depth.min(2))? - first_end],
        })
    }

    pub fn check_fits(&self, bytes: &[u8]) -> Result<(), Error> {
        require(self.byte_len <= bytes.len(), "the slice is too short for the image")
    }

    pub fn row(&self, y: usize, z: usize) -> Range<usize> {
        let start = self.start + y * self.strides[0] + z * self.strides[1];
        start..start + self.row_len
    }

    /// The number that stands for 1 in a pixel's `component`.
    pub fn one(&self, component: usize) -> f64 {
        match (self.ty, self.ty.fields()) {
            (_, Some(fields)) => mask(fields[component].1).into(),
            (PixelType::Float, _) => 1.0,
            _ => *self.range().end(),
        }
    }

    fn range(&self) -> std::ops::RangeInclusive<f64> {
        let largest = f64::from(mask(8 * self.ty.element_size() as u32));
        match self.ty {
            PixelType::Byte | PixelType::Short | PixelType::Int => {
                -(largest + 1.0) / 2.0..=(largest - 1.0) / 2.0
            }
            _ => 0.0..=largest,
        }
    }

    /// Adds `weight` times each number of `row` to `sums`.
    pub fn accumulate(&self, row: &[u8], weight: f64, sums: &mut [f64]) {
        if self.ty == PixelType::UnsignedByte {
            return sums.iter_mut().zip(row).for_each(|(sum, &at)| *sum += weight * f64::from(at));
        }
        let elements = row.chunks(self.ty.element_size()).map(|element| self.load(element));
        if let Some(fields) = self.ty.fields() {
            for (sums, bits) in sums.chunks_mut(fields.len()).zip(elements) {
                for (sum, &(shift, width)) in sums.iter_mut().zip(fields) {
                    *sum += weight * f64::from((bits >> shift) & mask(width));
                }
            }
        } else {
            sums.iter_mut()
                .zip(elements)
                .for_each(|(sum, bits)| *sum += weight * self.number(bits));
        }
    }

    /// Writes `numbers` to `row`. Integers get `bias` added, and are then rounded down and clamped.
    pub fn write(&self, numbers: &[f64], bias: f64, row: &mut [u8]) {
        if self.ty == PixelType::UnsignedByte {
            return row
                .iter_mut()
                .zip(numbers)
                .for_each(|(at, number)| *at = (number + bias) as u8);
        }
        let (elements, range) = (row.chunks_mut(self.ty.element_size()), self.range());
        if let Some(fields) = self.ty.fields() {
            for (element, pixel) in elements.zip(numbers.chunks(fields.len())) {
                let place = |(number, &(shift, width)): (&f64, &(u32, u32))| {
                    ((number + bias) as u32).min(mask(width)) << shift
                };
                self.store(pixel.iter().zip(fields).map(place).sum(), element);
            }
        } else {
            for (element, &number) in elements.zip(numbers) {
                let whole = (number + bias).floor().clamp(*range.start(), *range.end()) as i64;
                let float = self.ty == PixelType::Float;
                self.store(if float { (number as f32).to_bits() } else { whole as u32 }, element);
            }
        }
    }

    fn number(&self, bits: u32) -> f64 {
        match self.ty {
            PixelType::Byte => (bits as i8).into(),
            PixelType::Short => (bits as i16).into(),
            PixelType::Int => (bits as i32).into(),
            PixelType::Float => f32::from_bits(bits).into(),
            _ => bits.into(),
        }
    }

    fn is_big_endian(&self) -> bool {
        cfg!(target_endian = "big") != self.swap_bytes
    }

    fn load(&self, element: &[u8]) -> u32 {
        let append = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
        let bytes = element.iter();
        if self.is_big_endian() { bytes.fold(0, append) } else { bytes.rfold(0, append) }
    }

    fn store(&self, bits: u32, element: &mut [u8]) {
        element.copy_from_slice(&bits.to_le_bytes()[..element.len()]);
        if self.is_big_endian() {
            element.reverse();
        }
    }
}

fn mask(width: u32) -> u32 {
    u32::MAX >> (32 - width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_floats_are_not_taken_for_shorts() {
        let layout =
            Layout::new(PixelStore::TIGHT, (PixelFormat::Rgb, PixelType::HalfFloat), [1; 3]);
        assert_eq!(layout.err().map(|error| error.kind), Some(ErrorKind::InvalidEnum));
    }
}
