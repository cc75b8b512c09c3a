//! Conversions from bytes, shorts or 16 packed bits to bytes, in loops that the compiler vectorises.
//!
//! A run of pixels is widened to a word each, rearranged, and narrowed again.

use super::field::{RUN, each, update};
use super::layout::Layout;
use crate::vocabulary::{PixelFormat, PixelType, Swizzle};

impl Layout {
    /// From the bytes of a pixel to its components and back, if it has an unsigned byte for each.
    fn byte_order(&self) -> Option<Swizzle> {
        match (self.ty, self.is_big_endian()) {
            (PixelType::UnsignedInt8888, false) | (PixelType::UnsignedInt8888Rev, true) => {
                Some(Swizzle::of(b"abgr"))
            }
            (ty, _) => ty.has_whole_bytes().then_some(Swizzle::IDENTITY),
        }
    }
}

/// What converts a row, if these layouts are of that kind. `swizzle` takes the components in the
/// order of `from` to those in the order of `to`. A `table` is 256 pixels of `to`, in which each
/// byte is then looked up.
pub(super) fn converter(
    from: Layout,
    to: Layout,
    swizzle: Swizzle,
    table: Option<&[u8]>,
) -> Option<impl Fn(&[u8], &mut [u8]) + use<>> {
    let packed = from.ty.fields().filter(|_| from.pixel_len() == 2 && !from.swap_bytes);
    let is_index = matches!(from.format, PixelFormat::ColorIndex | PixelFormat::StencilIndex);
    let has_shorts = from.ty == PixelType::UnsignedShort && !from.swap_bytes && !is_index;
    let order = if packed.is_some() || has_shorts { Swizzle::IDENTITY } else { from.byte_order()? };
    let (swizzle, from_len, to_len) =
        (order.then(swizzle).then(to.byte_order()?), from.pixel_len(), to.pixel_len());
    let widen = [widen::<1>, widen::<2>, widen::<3>, widen::<4>];
    let table = table.map(|pixels| {
        let mut words = [0; 256];
        widen[to_len - 1](pixels, &mut words);
        words
    });
    Some(move |from: &[u8], to: &mut [u8]| {
        for (from, to) in from.chunks(RUN * from_len).zip(to.chunks_mut(RUN * to_len)) {
            let words = &mut [0; RUN][..from.len() / from_len];
            match packed {
                Some(fields) => unpack(from, fields, words),
                None if has_shorts => {
                    let bytes = &mut [0; 4 * RUN][..from.len() / 2];
                    each(bytes, from.as_chunks().0, |short| {
                        nearest_byte(u16::from_ne_bytes(short))
                    });
                    widen[from_len / 2 - 1](bytes, words);
                }
                None => widen[from_len - 1](from, words),
            }
            if !swizzle.keeps(to_len) {
                rearrange(words, swizzle);
            }
            if let Some(table) = &table {
                let look_up =
                    |word: u32, at: u32| table[usize::from((word >> at) as u8)] & 0xFF << at;
                update(words, |it| {
                    look_up(it, 0) | look_up(it, 8) | look_up(it, 16) | look_up(it, 24)
                });
            }
            [narrow::<1>, narrow::<2>, narrow::<3>, narrow::<4>][to_len - 1](words, to);
        }
    })
}

/// Divides by 257, and rounds.
fn nearest_byte(short: u16) -> u8 {
    let raised = short.saturating_add(128);
    ((raised - (raised >> 8)) >> 8) as u8
}

fn widen<const LEN: usize>(bytes: &[u8], words: &mut [u32]) {
    each(words, bytes.as_chunks::<LEN>().0, |pixel| {
        let mut padded = [0; 4];
        padded[..LEN].copy_from_slice(&pixel);
        u32::from_le_bytes(padded)
    });
}

fn unpack(bytes: &[u8], fields: &[(u32, u32)], words: &mut [u32]) {
    for (place, &(shift, width)) in (0..).step_by(8).zip(fields) {
        let largest: u16 = (1 << width) - 1;
        // With these, each value gives the nearest byte, and nothing overflows 16 bits.
        let (factor, bias) = match width {
            5 => (527, 23),
            6 => (259, 33),
            _ => (255 / largest * 64, 0),
        };
        for (word, pixel) in words.iter_mut().zip(bytes.as_chunks().0) {
            let value = u16::from_ne_bytes(*pixel) >> shift & largest;
            *word |= u32::from((value * factor + bias) >> 6) << place;
        }
    }
}

fn rearrange(words: &mut [u32], swizzle: Swizzle) {
    let ones = u32::from_le_bytes(swizzle.pick([0; 4], 0, 0xFF));
    let [r, g, b, a] = swizzle.pick([0, 8, 16, 24].map(|shift| (shift, 0xFF)), (0, 0), (0, 0));
    update(words, |word| {
        let take = |(shift, mask): (u32, u32)| word >> shift & mask;
        take(r) | take(g) << 8 | take(b) << 16 | take(a) << 24 | ones
    });
}

fn narrow<const LEN: usize>(words: &[u32], bytes: &mut [u8]) {
    for (pixel, word) in bytes.as_chunks_mut::<LEN>().0.iter_mut().zip(words) {
        pixel.copy_from_slice(&word.to_le_bytes()[..LEN]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_gives_the_nearest_byte() {
        for short in 0..=u16::MAX {
            assert_eq!(nearest_byte(short), (f64::from(short) / 257.0).round() as u8);
        }
    }
}
