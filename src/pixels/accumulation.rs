//! The accumulation buffer on the CPU, for a driver that cannot blend floats or is itself software.

use crate::state::Rect;
use crate::vocabulary::{Checked, Rgba8, to_unorm8, zeroes};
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

/// The nearest stored number. Adding 1.5 times 2^23 leaves it in the low bits, and vectorises.
#[inline]
fn encode(number: f32) -> i16 {
    (number.clamp(-ONE, ONE) + 12_582_912.0).to_bits() as i16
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
    pub fn accumulate(&mut self, rect: Rect, change: Accumulate, colors: &[Rgba8]) {
        let (kept, added) = (change.kept, (change.added * ONE).to_array());
        let Some(weight) = change.weight.map(|weight| weight * ONE / 255.0) else {
            for held in self.rows(rect).flatten() {
                *held = std::array::from_fn(|at| encode(f32::from(held[at]) * kept + added[at]));
            }
            return;
        };
        for (row, colors) in self.rows(rect).zip(colors.chunks(rect.width as usize)) {
            for (held, &color) in row.as_flattened_mut().iter_mut().zip(colors.as_flattened()) {
                *held = encode(f32::from(*held) * kept + f32::from(color) * weight);
            }
        }
    }

    pub fn write_scaled(&mut self, rect: Rect, scale: f32, colors: &mut [Rgba8]) {
        for (row, colors) in self.rows(rect).zip(colors.chunks_mut(rect.width as usize)) {
            for (color, &held) in colors.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                *color = to_unorm8(f32::from(held) * (scale / ONE));
            }
        }
    }

    /// `rect` must lie within what is covered, and not be empty.
    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [[i16; 4]]> {
        let [left, bottom, right, top] = rect.corners().map(|edge| edge as usize);
        let rows = self.pixels.chunks_mut(self.size[0]).take(top).skip(bottom);
        rows.map(move |row| &mut row[left..right])
    }
}
