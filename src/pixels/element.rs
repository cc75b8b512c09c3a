//! Reading and writing the numbers in one row of an image.

use super::layout::Layout;
use crate::vocabulary::{PixelType, f32_to_half, half_to_f32};

impl Layout {
    /// The bits of element `index` of a row.
    fn load(&self, row: &[u8], index: usize) -> u32 {
        match self.ty.element_size() {
            1 => row[index].into(),
            2 => {
                let bits = u16::from_ne_bytes(row.as_chunks().0[index]);
                if self.swap_bytes { bits.swap_bytes() } else { bits }.into()
            }
            _ => {
                let bits = u32::from_ne_bytes(row.as_chunks().0[index]);
                if self.swap_bytes { bits.swap_bytes() } else { bits }
            }
        }
    }

    fn store(&self, row: &mut [u8], index: usize, bits: u32) {
        let size = self.ty.element_size();
        let element = &mut row[index * size..][..size];
        match size {
            1 => element[0] = bits as u8,
            2 => element.copy_from_slice(&(bits as u16).to_ne_bytes()),
            _ => element.copy_from_slice(&bits.to_ne_bytes()),
        }
        if self.swap_bytes {
            element.reverse();
        }
    }

    /// The elements of a pixel of an unpacked type. A float depth has its stencil index after it.
    fn stride(&self) -> usize {
        self.pixel_len() / self.ty.element_size()
    }

    /// The byte and the mask of pixel `x` in a row of a bitmap.
    fn bit(&self, x: usize) -> (usize, u8) {
        let bit = self.first_bit + x;
        (bit / 8, if self.lsb_first { 1 << (bit % 8) } else { 0x80 >> (bit % 8) })
    }

    /// The components of pixel `x`, in the order of memory.
    pub(super) fn read_components(&self, row: &[u8], x: usize) -> [f64; 4] {
        let (mut components, count) = ([0.0; 4], self.format.components().0);
        if let Some(fields) = self.ty.fields() {
            let bits = self.load(row, x);
            for (component, &(shift, width)) in components.iter_mut().zip(fields) {
                let largest = (1 << width) - 1;
                *component = f64::from((bits >> shift) & largest) / f64::from(largest);
            }
        } else {
            for (index, component) in (x * self.stride()..).zip(&mut components[..count]) {
                let number = self.ty.decode(self.load(row, index));
                // Since OpenGL 4.2 the two lowest signed numbers both stand for -1.
                *component = self.ty.one().map_or(number, |one| (number / one).max(-1.0));
            }
        }
        components
    }

    /// Writes as many of `components` as the format has, each clamped to what the type holds.
    pub(super) fn write_components(&self, row: &mut [u8], x: usize, components: [f64; 4]) {
        let quantise = |component: f64, one: f64| (component.clamp(0.0, 1.0) * one + 0.5) as u32;
        if let Some(fields) = self.ty.fields() {
            let bits = components.iter().zip(fields).map(|(&component, &(shift, width))| {
                quantise(component, f64::from((1 << width) - 1)) << shift
            });
            return self.store(row, x, bits.sum());
        }
        let count = self.format.components().0;
        let signed = matches!(self.ty, PixelType::Byte | PixelType::Short | PixelType::Int);
        for (index, &component) in (x * self.stride()..).zip(&components[..count]) {
            let bits = match self.ty.one() {
                Some(one) if signed && component < 0.0 => quantise(-component, one).wrapping_neg(),
                Some(one) => quantise(component, one),
                None => self.ty.encode_float(component as f32),
            };
            self.store(row, index, bits);
        }
    }

    pub(super) fn read_index(&self, row: &[u8], x: usize) -> u32 {
        if self.ty == PixelType::Bitmap {
            let (byte, mask) = self.bit(x);
            return (row[byte] & mask != 0).into();
        }
        if self.ty == PixelType::Float32UnsignedInt248Rev {
            return self.load(row, 2 * x + 1) & 0xFF;
        }
        self.ty.decode(self.load(row, x)) as i64 as u32
    }

    /// Writes as many low bits of `index` as the type holds.
    pub(super) fn write_index(&self, row: &mut [u8], x: usize, index: u32) {
        match self.ty.one() {
            _ if self.ty == PixelType::Bitmap => {
                let (byte, mask) = self.bit(x);
                row[byte] = if index & 1 == 1 { row[byte] | mask } else { row[byte] & !mask };
            }
            // Joins the depth, which is written first.
            _ if self.ty == PixelType::UnsignedInt248 => {
                self.store(row, x, self.load(row, x) | (index & 0xFF));
            }
            _ if self.ty == PixelType::Float32UnsignedInt248Rev => {
                self.store(row, 2 * x + 1, index & 0xFF)
            }
            Some(largest) => self.store(row, x, index & largest as u32),
            None => self.store(row, x, self.ty.encode_float(index as f32)),
        }
    }
}

impl PixelType {
    /// The number that an unpacked element holds.
    fn decode(self, bits: u32) -> f64 {
        match self {
            Self::Byte => (bits as i8).into(),
            Self::Short => (bits as i16).into(),
            Self::Int => (bits as i32).into(),
            Self::Float | Self::Float32UnsignedInt248Rev => f32::from_bits(bits).into(),
            Self::HalfFloat => half_to_f32(bits as u16).into(),
            Self::UnsignedInt248 => (bits as u8).into(),
            _ => bits.into(),
        }
    }

    fn encode_float(self, number: f32) -> u32 {
        if self == Self::HalfFloat { f32_to_half(number).into() } else { number.to_bits() }
    }

    /// The integer that stands for a component of 1.
    fn one(self) -> Option<f64> {
        match self {
            Self::Byte => Some(i8::MAX.into()),
            Self::UnsignedByte => Some(u8::MAX.into()),
            Self::Short => Some(i16::MAX.into()),
            Self::UnsignedShort => Some(u16::MAX.into()),
            Self::Int => Some(i32::MAX.into()),
            Self::UnsignedInt => Some(u32::MAX.into()),
            _ => None,
        }
    }
}
