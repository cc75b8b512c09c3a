//! The accumulation buffer on the CPU, for a driver that cannot blend floats or is itself software.

use super::field::{each, update};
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

/// What an operation does to each colour of the buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accumulate {
    pub kept: f32,
    /// The weight of the framebuffer's colour, if that is read.
    pub weight: Option<f32>,
    /// What is added otherwise.
    pub added: Vec4,
}

/// Colours, which start as 0.
#[derive(Debug, Default)]
pub(crate) struct AccumBuffer {
    pixels: Vec<[f32; 4]>,
    size: [usize; 2],
    /// The pixels of the framebuffer, when they were last asked for.
    pub surface: Rect,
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
            (self.pixels, self.size) = (pixels, size);
        }
        Ok(())
    }

    /// `colors` are those of the framebuffer in `rect`, if `change` has a weight for them.
    pub fn accumulate(&mut self, rect: Rect, change: Accumulate, colors: &[u8]) {
        let Accumulate { kept, weight, added } = change;
        // Not even what has overflowed outlasts a factor of 0.
        let mask = if kept == 0.0 { 0 } else { !0 };
        let keep = |held: f32| f32::from_bits((held * kept).to_bits() & mask);
        let Some(weight) = weight.map(|weight| weight / 255.0) else {
            let change = |held: [f32; 4]| (Vec4::from(held.map(keep)) + added).to_array();
            return self.rows(rect).for_each(|row| update(row.as_chunks_mut().0, change));
        };
        for (row, colors) in self.rows(rect).zip(colors.chunks(4 * rect.width as usize)) {
            for (held, &color) in row.iter_mut().zip(colors) {
                *held = keep(*held) + f32::from(color) * weight;
            }
        }
    }

    pub fn write_scaled(&mut self, rect: Rect, scale: f32, colors: &mut [u8]) {
        // Adding this leaves the nearest integer in the low bits, and integers clamp fastest.
        const SHIFT: f32 = 12_582_912.0;
        let nearest =
            |it: f32| ((it + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32);
        for (row, colors) in self.rows(rect).zip(colors.chunks_mut(4 * rect.width as usize)) {
            each(colors, row, |held| nearest(held * (scale * 255.0)).clamp(0, 255) as u8);
        }
    }

    /// `rect` must lie within what is covered, and not be empty.
    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [f32]> {
        let [left, bottom, right, top] = rect.corners().map(|edge| edge as usize);
        let rows = self.pixels.chunks_mut(self.size[0]).take(top).skip(bottom);
        rows.map(move |row| row[left..right].as_flattened_mut())
    }
}
