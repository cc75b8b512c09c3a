//! What some draws would reach, from the sums over each tile.

use crate::state::Rect;
use crate::vocabulary::Rgba8;

/// The side of the squares of pixels whose layers the GPU adds up.
pub(super) const TILE: i32 = 16;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Survey {
    pub fragments: u64,
    /// The most at any one pixel.
    pub layers: u8,
    /// Whole tiles around them all.
    pub reach: Option<Rect>,
}

/// The tiles that hold `pixels`, which must not be left of or below the origin.
pub(super) fn tiles_of(pixels: Rect) -> Rect {
    let [x, y] = [pixels.x, pixels.y].map(|start| start / TILE);
    let [right, top] =
        [pixels.x + pixels.width, pixels.y + pixels.height].map(|end| (end + TILE - 1) / TILE);
    Rect { x, y, width: right - x, height: top - y }
}

/// `pixels`, widened to whole tiles.
pub(super) fn in_whole_tiles(pixels: Rect) -> Rect {
    let Rect { x, y, width, height } = tiles_of(pixels);
    Rect { x: x * TILE, y: y * TILE, width: width * TILE, height: height * TILE }
}

impl Survey {
    /// From what the shader wrote for each of `tiles`.
    pub fn of(tiles: Rect, sums: &[Rgba8]) -> Self {
        let (mut survey, mut low, mut high) = (Self::default(), glam::IVec2::MAX, glam::IVec2::MIN);
        for (at, &[low_byte, high_byte, layers, _]) in (0..).zip(sums).filter(|(_, sum)| sum[2] > 0)
        {
            let tile = glam::ivec2(tiles.x + at % tiles.width, tiles.y + at / tiles.width);
            (low, high) = (low.min(tile * TILE), high.max((tile + 1) * TILE));
            survey.fragments += u64::from(u16::from_le_bytes([low_byte, high_byte]));
            survey.layers = survey.layers.max(layers);
        }
        let reach = || Rect { x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y };
        Self { reach: (survey.layers > 0).then(reach), ..survey }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survey_spans_the_tiles_that_were_reached() {
        let tiles = tiles_of(Rect { x: 16, y: 32, width: 33, height: 17 });
        assert_eq!(tiles, Rect { x: 1, y: 2, width: 3, height: 2 });
        let mut sums = [[0; 4]; 6];
        assert_eq!(Survey::of(tiles, &sums), Survey::default());
        (sums[2], sums[4]) = ([1, 1, 2, 0], [3, 0, 1, 0]);
        let reach = Some(Rect { x: 32, y: 32, width: 32, height: 32 });
        assert_eq!(Survey::of(tiles, &sums), Survey { fragments: 260, layers: 2, reach });
    }
}
