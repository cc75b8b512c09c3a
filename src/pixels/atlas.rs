//! The small images and bitmaps of one submission, side by side, so that they share a draw.

use super::convert::Conversion;
use super::image::{Destination, Image};
use crate::state::PixelStore;
use crate::vocabulary::{Checked, PixelsMut, Rgba8, make_room};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Colours in shelves, each as high as the highest image on it.
#[derive(Default)]
pub(crate) struct Atlas {
    texels: Vec<Rgba8>,
    /// Where the next image would start.
    next: [u32; 2],
    /// What tells this filling from every other of any atlas, or 0 while it is empty.
    filling: u64,
}

/// Where a bitmap that is drawn again and again was last put: a filling, and a place in it.
#[derive(Debug, Default)]
pub(crate) struct AtlasPlace(AtomicU64);

impl Atlas {
    /// Its width, and the longest side of an image in it.
    pub const SIDE: u32 = 256;
    const ROWS: u32 = 1024;

    pub fn texels(&self) -> &[Rgba8] {
        &self.texels
    }

    pub fn clear(&mut self) {
        self.texels.clear();
        (self.next, self.filling) = Default::default();
    }

    /// Whether any image is sure to fit.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.rows() + Self::SIDE <= Self::ROWS
    }

    pub fn add_image(&mut self, image: &Image, conversion: Conversion) -> Checked<[u32; 2]> {
        let [width, height, _] = image.size();
        let origin @ [skip_pixels, skip_rows] = self.reserve([width, height])?;
        let store =
            PixelStore { row_length: Self::SIDE, skip_pixels, skip_rows, ..PixelStore::TIGHT };
        let room = PixelsMut::rgba(self.texels.as_flattened_mut());
        Destination::new(&store, [width, height], room)?.write(image, conversion);
        Ok(origin)
    }

    /// Adds a texel for each of `bits`, opaque where it is set, unless `place` says they are here.
    #[inline]
    pub fn add_bitmap(&mut self, bits: &Image, place: &AtlasPlace) -> Checked<[u32; 2]> {
        let known = place.0.load(Relaxed);
        if known != 0 && known >> 20 == self.filling {
            return Ok([known >> 10, known].map(|at| at as u32 & 1023));
        }
        let [width, height, _] = bits.size();
        let origin @ [x, y] = self.reserve([width, height])?;
        let rows = self.texels.chunks_mut(Self::SIDE as usize).skip(y as usize);
        for (row, bits) in rows.zip(bits.indices()) {
            row[x as usize..]
                .iter_mut()
                .zip(bits)
                .for_each(|(texel, bit)| texel[3] = 255 * bit as u8);
        }
        place.0.store(self.filling << 20 | u64::from(x << 10 | y), Relaxed);
        Ok(origin)
    }

    fn rows(&self) -> u32 {
        self.texels.len() as u32 / Self::SIDE
    }

    fn reserve(&mut self, [width, height]: [u32; 2]) -> Checked<[u32; 2]> {
        static FILLINGS: AtomicU64 = AtomicU64::new(1);
        if self.filling == 0 {
            self.filling = FILLINGS.fetch_add(1, Relaxed);
        }
        let [x, y] = if self.next[0] + width > Self::SIDE { [0, self.rows()] } else { self.next };
        let more = ((y + height).saturating_sub(self.rows()) * Self::SIDE) as usize;
        make_room(&mut self.texels, more)?;
        self.texels.resize(self.texels.len() + more, [0; 4]);
        self.next = [x + width, y];
        Ok([x, y])
    }
}
