//! The polygon stipple as a bitmap in the caller's memory.

use crate::context::layer::Context;
use crate::pixels::{ClientImage, Destination};
use crate::state::PixelState;
use crate::vocabulary::{Misuse, PixelFormat, PixelType, Pixels, PixelsMut};

const SIDE: u32 = 32;

impl Context {
    /// Like [`polygon_stipple`](Self::polygon_stipple), from a bitmap that the unpack store lays out.
    pub fn unpack_polygon_stipple(&mut self, bits: &[u8]) {
        let bits = Pixels::new(PixelFormat::ColorIndex, PixelType::Bitmap, bits);
        match ClientImage::new(&self.state.unpack, [SIDE; 2], bits) {
            Ok(image) => {
                let bits = image.indices(|bit| bit);
                let rows = bits.as_chunks::<{ SIDE as usize }>().0;
                let row = |y: usize| rows[y].iter().fold(0, |row, bit| row << 1 | bit);
                self.polygon_stipple(std::array::from_fn(row));
            }
            Err(refusal) => self.command("unpack_polygon_stipple", move |_| Err(refusal)),
        }
    }

    /// Writes the polygon stipple as a bitmap that the pack store lays out.
    ///
    /// # Errors
    /// If `out` is too short.
    pub fn pack_polygon_stipple(&mut self, out: &mut [u8]) -> Result<(), Misuse> {
        self.immediate("pack_polygon_stipple", |gl| {
            let out = PixelsMut::new(PixelFormat::ColorIndex, PixelType::Bitmap, out);
            let mut destination = Destination::new(&gl.state.pack, [SIDE; 2], out)?;
            let of_row = |row: u32| (0..SIDE).rev().map(move |x| (row >> x & 1) as u8);
            let bits: Vec<_> = gl.state.polygon_stipple.0.into_iter().flat_map(of_row).collect();
            destination.write_stencils(&bits, &PixelState::default());
            Ok(())
        })
    }
}
