//! From tight texels to the caller's memory.

use super::layout::Layout;
use crate::state::{PixelState, PixelStore};
use crate::vocabulary::{Checked, PixelFormat, PixelsMut, Rgba8};

/// How a colour becomes a luminance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Luminance {
    /// The sum of red, green and blue, as in reading the framebuffer.
    Sum,
    /// Red alone, as in reading a texture.
    Red,
}

/// A caller's slice that is known to have room for an image.
#[derive(Debug)]
pub(crate) struct Destination<'a> {
    layout: Layout,
    bytes: &'a mut [u8],
}

impl<'a> Destination<'a> {
    pub fn new<const N: usize>(
        store: &PixelStore,
        size: [u32; N],
        pixels: PixelsMut<'a>,
    ) -> Checked<Self> {
        let layout = store.layout(pixels.format, pixels.ty, size)?;
        layout.check_fits(pixels.bytes)?;
        Ok(Self { layout, bytes: pixels.bytes })
    }

    pub fn format(&self) -> PixelFormat {
        self.layout.format
    }

    pub fn write_colors(&mut self, colors: &[Rgba8], state: &PixelState, luminance: Luminance) {
        let layout = self.layout;
        if layout.is_one_byte_per_component() && !state.changes_color() {
            match layout.format {
                PixelFormat::Rgba => return self.shuffle(colors, |rgba| rgba),
                PixelFormat::Bgra => return self.shuffle(colors, |[r, g, b, a]| [b, g, r, a]),
                PixelFormat::Rgb => return self.shuffle(colors, |[r, g, b, _]| [r, g, b]),
                PixelFormat::Bgr => return self.shuffle(colors, |[r, g, b, _]| [b, g, r]),
                _ => {}
            }
        }
        let sum = layout.format.is_luminance() && luminance == Luminance::Sum;
        self.write_each(colors, |row, x, color| {
            let [r, g, b, a] = state.color(color.map(|c| f32::from(c) / 255.0));
            let first = if sum { (r + g + b).min(1.0) } else { r };
            layout.write_components(row, x, [first, g, b, a]);
        });
    }

    pub fn write_depths(&mut self, depths: &[f32], state: &PixelState) {
        let layout = self.layout;
        self.write_each(depths, |row, x, depth| {
            layout.write_components(row, x, [state.depth(depth); 4]);
        });
    }

    pub fn write_stencils(&mut self, stencils: &[u8], state: &PixelState) {
        let layout = self.layout;
        self.write_each(stencils, |row, x, stencil| {
            layout.write_index(row, x, state.stencil(stencil.into()));
        });
    }

    fn shuffle<const N: usize>(&mut self, colors: &[Rgba8], from_rgba: impl Fn(Rgba8) -> [u8; N]) {
        self.write_rows(colors, |row, colors| {
            for (pixel, &color) in row.as_chunks_mut().0.iter_mut().zip(colors) {
                *pixel = from_rgba(color);
            }
        });
    }

    fn write_each<T: Copy>(&mut self, values: &[T], write: impl Fn(&mut [u8], usize, T)) {
        self.write_rows(values, |row, values| {
            for (x, &value) in values.iter().enumerate() {
                write(row, x, value);
            }
        });
    }

    fn write_rows<T>(&mut self, values: &[T], write: impl Fn(&mut [u8], &[T])) {
        for (row, values) in self.layout.rows().zip(values.chunks(self.layout.size[0].max(1))) {
            write(&mut self.bytes[row], values);
        }
    }
}
