//! The stencil half of depth-stencil images. No stage can sample it, so it stays on the CPU.

use super::data::TextureData;
use super::image::{Place, Region};

impl TextureData {
    /// The indices of an image that exists. They start as zeros.
    pub fn stencils(&mut self, place: Place) -> &mut [u8] {
        let count = self
            .level(place.face, place.level)
            .map_or(0, |it| Region::whole(it.size).texel_count());
        self.kept.entry((place.face, place.level)).or_insert_with(|| vec![0; count])
    }

    pub fn write_stencils(&mut self, place: Place, region: Region, indices: &[u8]) {
        let level = self.level(place.face, place.level).filter(|_| !region.is_empty());
        let Some(width) = level.map(|level| level.size[0] as usize) else { return };
        let [left, bottom, _] = region.origin.map(|at| at as usize);
        let rows = self.stencils(place).chunks_mut(width).skip(bottom);
        for (row, indices) in rows.zip(indices.chunks(region.size[0] as usize)) {
            row[left..][..indices.len()].copy_from_slice(indices);
        }
    }
}
