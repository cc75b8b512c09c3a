//! The polygon stipple as a bitmap in the caller's memory.

use crate::context::layer::Context;
use crate::pixels::{Conversion, Destination, Image};
use crate::state::PixelStore;
use crate::vocabulary::{Checked, Misuse, PixelFormat, PixelType, Pixels, PixelsMut};

const SIDE: u32 = 32;

impl Context {
    /// Like [`polygon_stipple`](Self::polygon_stipple), from a bitmap that the unpack store lays out.
    #[track_caller]
    pub fn unpack_polygon_stipple(&mut self, bits: &[u8]) {
        let mut rows = [[0; 4]; SIDE as usize];
        match copy_bits((&self.state.unpack, bits), (&PixelStore::TIGHT, rows.as_flattened_mut())) {
            Ok(()) => self.polygon_stipple(rows.map(u32::from_be_bytes)),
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
            let rows = gl.state.polygon_stipple.0.map(u32::to_be_bytes);
            copy_bits((&PixelStore::TIGHT, rows.as_flattened()), (&gl.state.pack, out))
        })
    }
}

fn copy_bits(from: (&PixelStore, &[u8]), to: (&PixelStore, &mut [u8])) -> Checked {
    let (format, ty) = (PixelFormat::StencilIndex, PixelType::Bitmap);
    let bits = Image::new(from.0, [SIDE; 2], Pixels::new(format, ty, from.1))?;
    let mut room = Destination::new(to.0, [SIDE; 2], PixelsMut::new(format, ty, to.1))?;
    room.write(&bits, Conversion::PLAIN);
    Ok(())
}
