//! The accumulation buffer, which no core context has, so it lives on the CPU.

use crate::state::Rect;
use crate::vocabulary::{Rgba8, to_unorm8};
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

/// Colours from -1 to 1. Only as much is stored as has been touched since the last whole clear.
#[derive(Debug, Default)]
pub(crate) struct AccumBuffer {
    rows: Vec<Vec<I16Vec4>>,
    /// What every other pixel holds.
    rest: I16Vec4,
}

fn encode(color: Vec4) -> I16Vec4 {
    // Rounds to the nearest, from a positive number, without the C library's help.
    ((color.clamp(Vec4::NEG_ONE, Vec4::ONE) * ONE + (ONE + 0.5)).as_ivec4() - i32::from(i16::MAX))
        .as_i16vec4()
}

impl AccumBuffer {
    pub fn clear_all(&mut self, color: Vec4) {
        self.rows.iter_mut().for_each(Vec::clear);
        self.rest = encode(color);
    }

    /// Replaces each colour in `rect`, from the bottom left on, by what `change` makes of it.
    pub fn update(&mut self, rect: Rect, mut change: impl FnMut(Vec4) -> Vec4) {
        self.pixels(rect).for_each(|pixel| *pixel = encode(change(pixel.as_vec4() / ONE)));
    }

    /// Scales what `rect` holds by `kept`, and adds `colors` times `weight`.
    pub fn gather(&mut self, rect: Rect, kept: f32, colors: &[Rgba8], weight: f32) {
        let mut colors = colors.iter().map(|&color| U8Vec4::from(color).as_vec4() / 255.0);
        self.update(rect, |held| held * kept + colors.next().unwrap_or_default() * weight);
    }

    pub fn scaled_colors(&mut self, rect: Rect, scale: f32) -> Vec<Rgba8> {
        self.pixels(rect)
            .map(|pixel| (pixel.as_vec4() * (scale / ONE)).to_array().map(to_unorm8))
            .collect()
    }

    /// `rect` must not start left of or below the origin.
    fn pixels(&mut self, rect: Rect) -> impl Iterator<Item = &mut I16Vec4> {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|n| n as usize);
        self.rows.resize(self.rows.len().max(y + height), Vec::new());
        let rest = self.rest;
        self.rows[y..y + height].iter_mut().flat_map(move |row| {
            row.resize(row.len().max(x + width), rest);
            &mut row[x..x + width]
        })
    }
}
