//! The polygon stipple as a bitmap in the caller's memory.

use crate::context::layer::Context;
use crate::pixels::{Conversion, Destination, Image};
use crate::state::PixelStore;
use crate::vocabulary::{Misuse, PixelFormat, PixelType, Pixels, PixelsMut};

const SIDE: u32 = 32;

impl Context {
    /// Like [`polygon_stipple`](Self::polygon_stipple), from a bitmap that the unpack store lays out.
    #[track_caller]
    pub fn unpack_polygon_stipple(&mut self, bits: &[u8]) {
        match Image::of_bits(&self.state.unpack, [SIDE; 2], bits) {
            Ok(image) => {
                let mut rows = image.indices().map(|bits| bits.fold(0, |row, bit| row << 1 | bit));
                self.polygon_stipple(std::array::from_fn(|_| rows.next().unwrap_or(0)));
            }
            Err(refusal) => self.command("unpack_polygon_stipple", move |_| Err(refusal)),
        }
    }

    /// Writes the polygon stipple as a bitmap that the pack store lays out.
    ///
    /// # Errors
    /// If `out` is too short.
    #[track_caller]
    pub fn pack_polygon_stipple(&mut self, out: &mut [u8]) -> Result<(), Misuse> {
        self.immediate("pack_polygon_stipple", |gl| {
            let (format, ty) = (PixelFormat::StencilIndex, PixelType::Bitmap);
            let rows = gl.state.polygon_stipple.0.map(u32::to_be_bytes);
            let bits = Image::new(
                &PixelStore::TIGHT,
                [SIDE; 2],
                Pixels::new(format, ty, rows.as_flattened()),
            )?;
            Destination::new(&gl.state.pack, [SIDE; 2], PixelsMut::new(format, ty, out))?
                .write(&bits, Conversion::PLAIN);
            Ok(())
        })
    }
}
