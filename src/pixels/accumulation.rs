//! The accumulation buffer on the CPU, for a driver that cannot blend floats or is itself software.

use super::field::each;
use crate::state::Rect;
use crate::vocabulary::{Checked, zeroes};
use glam::Vec4;

gl_enum! {
    /// What [`accum`](crate::Context::accum) does with its value.
    AccumOp {
        Accum = "GL_ACCUM" 0x0100,
        Load = "GL_LOAD" 0x0101,
        Return = "GL_RETURN" 0x0102,
        Mult = "GL_MULT" 0x0103,
        Add = "GL_ADD" 0x0104,
    }
}

/// The stored number that stands for 1.
const ONE: f32 = i16::MAX as f32;

/// What an operation does to each colour of the buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accumulate {
    pub kept: f32,
    /// The weight of the framebuffer's colour, if that is read.
    pub weight: Option<f32>,
    /// What is added otherwise.
    pub added: Vec4,
}

/// Colours from -1 to 1, which start as 0.
#[derive(Debug, Default)]
pub(crate) struct AccumBuffer {
    pixels: Vec<[i16; 4]>,
    size: [usize; 2],
}

/// What multiplies by `factor` and rounds, in the 16-bit arithmetic that vectorises best.
fn times(factor: f32) -> impl Fn(i16) -> i32 + Copy {
    let shift = (1..30).rfind(|&shift| factor.abs() * (1 << shift) as f32 <= ONE).unwrap_or(0);
    let (factor, half) = ((factor * (1 << shift) as f32).round() as i16, 1 << shift >> 1);
    move |number| (i32::from(number) * i32::from(factor) + half) >> shift
}

impl AccumBuffer {
    pub fn is_in_use(&self) -> bool {
        !self.pixels.is_empty()
    }

    /// Makes the buffer at least as large as `size`, and keeps what it holds.
    pub fn cover(&mut self, size: [u32; 2]) -> Checked {
        let size @ [width, height] = [0, 1].map(|axis| self.size[axis].max(size[axis] as usize));
        if size != self.size {
            let mut pixels = zeroes(width * height)?;
            for (row, old) in pixels.chunks_mut(width).zip(self.pixels.chunks(self.size[0].max(1)))
            {
                row[..old.len()].copy_from_slice(old);
            }
            *self = Self { pixels, size };
        }
        Ok(())
    }

    /// `colors` are those of the framebuffer in `rect`, if `change` has a weight for them.
    pub fn accumulate(&mut self, rect: Rect, change: Accumulate, colors: &[u8]) {
        let (kept, width) = (change.kept, rect.width as usize);
        if let Some(weight) = change.weight {
            return self.add(rect, kept, colors.chunks(4 * width), weight * ONE / 255.0);
        }
        let weight = change.added.abs().max_element().max(1.0);
        let color = (change.added * (ONE / weight)).to_array().map(|it| it.round() as i16);
        match kept {
            0.0 => self.rows(rect).for_each(|row| row.as_chunks_mut().0.fill(color)),
            _ => self.add(rect, kept, std::iter::repeat(&color.repeat(width)[..]), weight),
        }
    }

    fn add<'a, T: Copy + Into<i16> + 'a>(
        &mut self,
        rect: Rect,
        kept: f32,
        rows: impl Iterator<Item = &'a [T]>,
        weight: f32,
    ) {
        let (keep, weigh) = (times(kept), times(weight));
        for (row, added) in self.rows(rect).zip(rows) {
            for (held, &added) in row.iter_mut().zip(added) {
                *held = (keep(*held) + weigh(added.into())).clamp(-0x8000, 0x7FFF) as i16;
            }
        }
    }

    pub fn write_scaled(&mut self, rect: Rect, scale: f32, colors: &mut [u8]) {
        let scale = times(scale * 255.0 / ONE);
        for (row, colors) in self.rows(rect).zip(colors.chunks_mut(4 * rect.width as usize)) {
            each(colors, row, |held| scale(held).clamp(0, 255) as u8);
        }
    }

    /// `rect` must lie within what is covered, and not be empty.
    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [i16]> {
        let [left, bottom, right, top] = rect.corners().map(|edge| edge as usize);
        let rows = self.pixels.chunks_mut(self.size[0]).take(top).skip(bottom);
        rows.map(move |row| row[left..right].as_flattened_mut())
    }
}
