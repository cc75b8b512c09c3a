//! The small images and bitmaps of one submission, side by side, so that they share a draw.

use super::convert::Conversion;
use super::field::each;
use super::image::{Destination, Image};
use crate::state::{PixelState, PixelStore};
use crate::vocabulary::{Checked, PixelsMut, make_room};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Colours in shelves, each as high as the highest image on it.
#[derive(Default)]
pub(crate) struct Atlas {
    texels: Vec<u32>,
    /// Where the next image would start.
    next: [u32; 2],
    /// What tells this filling from every other of any atlas, or 0 while it is empty.
    filling: u64,
}

/// Where a bitmap that is drawn again and again was last put: a filling, and a place in it.
#[derive(Debug, Default)]
pub(crate) struct AtlasPlace(AtomicU64);

impl Atlas {
    pub const WIDTH: u32 = 256;
    /// The longest side of what is added. A bitmap may start within a byte.
    pub const TILE: u32 = Self::WIDTH - 8;
    const ROWS: u32 = 1024;

    pub fn texels(&self) -> &[u8] {
        bytemuck::cast_slice(&self.texels)
    }

    pub fn clear(&mut self) {
        self.texels.clear();
        (self.next, self.filling) = Default::default();
    }

    /// Whether any image is sure to fit.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.rows() + Self::WIDTH <= Self::ROWS
    }

    pub fn add_image(&mut self, image: &Image, transfer: &PixelState) -> Checked<[u32; 2]> {
        let [width, height, _] = image.size();
        let origin @ [skip_pixels, skip_rows] = self.reserve([width, height])?;
        let store =
            PixelStore { row_length: Self::WIDTH, skip_pixels, skip_rows, ..PixelStore::TIGHT };
        let room = PixelsMut::rgba(bytemuck::cast_slice_mut(&mut self.texels));
        Destination::new(&store, [width, height], room)?
            .write(image, Conversion::through(transfer));
        Ok(origin)
    }

    /// Adds a texel for each of `bits`, opaque where it is set, unless `place` says they are here.
    #[inline]
    pub fn add_bitmap(&mut self, bits: &Image, place: &AtlasPlace) -> Checked<[u32; 2]> {
        let known = place.0.load(Relaxed);
        if known != 0 && known >> 20 == self.filling {
            return Ok([known >> 10, known].map(|at| at as u32 & 1023));
        }
        // Whole bytes are spread, whatever lies beside the bitmap in them.
        let (layout, height) = (&bits.layout, bits.size()[1]);
        let [x, y] = self.reserve([8 * layout.row_len() as u32, height])?;
        let masks: [u32; 8] =
            std::array::from_fn(|at| if layout.lsb_first { 1 << at } else { 0x80 >> at });
        let rows = self.texels[(y * Self::WIDTH) as usize..].chunks_mut(Self::WIDTH as usize);
        for (row, bytes) in rows.zip(bits.rows()) {
            each(row[x as usize..].as_chunks_mut().0, bytes, |byte| {
                masks.map(|mask| if u32::from(byte) & mask == 0 { 0 } else { !0 })
            });
        }
        let x = x + layout.first_bit as u32;
        place.0.store(self.filling << 20 | u64::from(x << 10 | y), Relaxed);
        Ok([x, y])
    }

    fn rows(&self) -> u32 {
        self.texels.len() as u32 / Self::WIDTH
    }

    fn reserve(&mut self, [width, height]: [u32; 2]) -> Checked<[u32; 2]> {
        static FILLINGS: AtomicU64 = AtomicU64::new(1);
        if self.filling == 0 {
            self.filling = FILLINGS.fetch_add(1, Relaxed);
        }
        let [x, y] = if self.next[0] + width > Self::WIDTH { [0, self.rows()] } else { self.next };
        let more = ((y + height).saturating_sub(self.rows()) * Self::WIDTH) as usize;
        make_room(&mut self.texels, more)?;
        self.texels.resize(self.texels.len() + more, 0);
        self.next = [x + width, y];
        Ok([x, y])
    }
}
