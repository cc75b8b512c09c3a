//! The vertex method of fading, and other copies of a column that are made for the GPU.

use super::column::{Column, Format};
use crate::vocabulary::{Rgba8, saturate};
use glam::Vec4;

#[inline]
pub(crate) fn faded(color: Vec4, scale: f32) -> Vec4 {
    color.with_w(saturate(color.w) * scale)
}

impl Column<'_> {
    /// The format of what [`convert_into`](Self::convert_into) writes.
    pub fn converted_format(&self) -> Format {
        if self.format == Format::RGBA8 { Format::RGBA8 } else { Format::floats(4) }
    }

    /// Fills `out` with the first values, packed, and [`faded`] if there is a `scale`.
    pub fn convert_into(&self, scale: Option<f32>, out: &mut [u8]) {
        if self.format != Format::RGBA8 {
            for (index, out) in out.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let value = self.read(index);
                *out = bytemuck::cast(scale.map_or(value, |scale| faded(value, scale)));
            }
            return;
        }
        // Whole words and no division, so that it vectorises. The product's top byte is the alpha.
        let factor = (scale.unwrap_or(1.0) * 65536.0) as u32;
        let fade = |(out, color): (&mut Rgba8, &Rgba8)| {
            let color = u32::from_le_bytes(*color);
            let alpha = ((color >> 24) * factor + 0x8000) << 8;
            *out = (alpha & 0xFF00_0000 | color & 0x00FF_FFFF).to_le_bytes();
        };
        let out = out.as_chunks_mut().0.iter_mut();
        match self.stride {
            4 => out.zip(self.bytes.as_chunks().0).for_each(fade),
            stride => {
                out.zip(self.bytes.chunks(stride).filter_map(<[u8]>::first_chunk)).for_each(fade)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::color_of_bytes;

    #[test]
    fn bytes_fade_as_floats_do() {
        let colors: Vec<Rgba8> = (0..=255).map(|alpha| [1, 2, 3, alpha]).collect();
        let column =
            Column { bytes: colors.as_flattened(), stride: 4, format: Format::RGBA8, home: None };
        for scale in [0.0, 0.25, 0.625, 1.0] {
            let mut out = [[0; 4]; 256];
            column.convert_into(Some(scale), out.as_flattened_mut());
            for (index, color) in out.into_iter().enumerate() {
                assert!(
                    color_of_bytes(color)
                        .abs_diff_eq(faded(column.read(index), scale), 0.51 / 255.0)
                );
            }
        }
    }
}
