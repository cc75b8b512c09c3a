//! Bitmaps as rectangles, so that a line of text is one batch of quads and needs no texture.

use super::unpack::ClientImage;

/// Set bits: the first column and row, and those just past the last.
pub(crate) type Block = [u32; 4];

/// Covers the set bits of a bitmap that is `width` wide, each just once.
pub(crate) fn blocks(bitmap: &ClientImage, width: u32) -> Vec<Block> {
    let bits = bitmap.indices(|bit| bit != 0);
    let mut blocks: Vec<Block> = Vec::new();
    // The blocks that reach the row below and this one, from left to right.
    let (mut below, mut here) = (Vec::<usize>::new(), Vec::new());
    for (y, row) in (0..).zip(bits.chunks(width.max(1) as usize)) {
        let mut right = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let left = right;
            right += run.len() as u32;
            if !run[0] {
                continue;
            }
            let same =
                below.binary_search_by_key(&(left, right), |&at| (blocks[at][0], blocks[at][2]));
            let at = same.map_or(blocks.len(), |found| below[found]);
            match blocks.get_mut(at) {
                Some([.., top]) => *top += 1,
                None => blocks.push([left, y, right, y + 1]),
            }
            here.push(at);
        }
        below.clear();
        std::mem::swap(&mut below, &mut here);
    }
    blocks
}
