//! The accumulation buffer of a driver that cannot blend floats, which lives on the CPU.

use crate::state::Rect;
use crate::vocabulary::{Checked, Rgba8, to_unorm8, zeroes};
use glam::{I16Vec4, U8Vec4, Vec4};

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
    pub added: Vec4,
}

/// Colours from -1 to 1, which start as 0.
#[derive(Debug, Default)]
pub(crate) struct AccumBuffer {
    pixels: Vec<I16Vec4>,
    size: [usize; 2],
}

fn encode(color: Vec4) -> I16Vec4 {
    // Rounds to the nearest, from a positive number, without the C library's help.
    ((color.clamp(Vec4::NEG_ONE, Vec4::ONE) * ONE + (ONE + 0.5)).as_ivec4() - i32::from(i16::MAX))
        .as_i16vec4()
}

impl AccumBuffer {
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
        let weight = change.weight.unwrap_or(0.0) / 255.0;
        let mut colors = colors.iter().map(|&color| U8Vec4::from(color).as_vec4() * weight);
        for pixel in self.within(rect) {
            let kept = pixel.as_vec4() * (change.kept / ONE);
            *pixel = encode(kept + colors.next().unwrap_or_default() + change.added);
        }
    }

    pub fn write_scaled(&mut self, rect: Rect, scale: f32, colors: &mut [Rgba8]) {
        for (color, pixel) in colors.iter_mut().zip(self.within(rect)) {
            *color = (pixel.as_vec4() * (scale / ONE)).to_array().map(to_unorm8);
        }
    }

    /// `rect` must lie within what is covered.
    fn within(&mut self, rect: Rect) -> impl Iterator<Item = &mut I16Vec4> {
        let [left, bottom, right, top] = rect.corners().map(|edge| edge as usize);
        let rows = self.pixels.chunks_mut(self.size[0]).take(top).skip(bottom);
        rows.flat_map(move |row| &mut row[left..right])
    }
}
