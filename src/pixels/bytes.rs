//! Conversions that end in bytes, in loops over whole words that the compiler vectorises.
//!
//! A stretch of a row is widened to a word a pixel, rearranged, and narrowed again.

use super::layout::Layout;
use crate::vocabulary::{PixelType, Swizzle, to_unorm8};

/// The pixels that are converted at once, which stay in the cache.
const STRETCH: usize = 256;

pub(super) struct ByteConversion {
    source: Source,
    /// The bytes of a pixel before and after.
    lens: [usize; 2],
    swizzle: Swizzle,
}

#[derive(Clone, Copy)]
enum Source {
    Bytes,
    Floats,
    /// Sixteen bits, with these fields.
    Packed(&'static [(u32, u32)]),
}

impl Layout {
    /// Whether memory holds the components as unsigned bytes, in the format's order.
    fn is_one_byte_per_component(&self) -> bool {
        let little_endian = cfg!(target_endian = "little") != self.swap_bytes;
        match self.ty {
            PixelType::UnsignedByte => true,
            PixelType::UnsignedInt8888Rev => little_endian,
            PixelType::UnsignedInt8888 => !little_endian,
            _ => false,
        }
    }
}

impl ByteConversion {
    /// `swizzle` takes the components in the order of `from` to those in the order of `to`.
    pub fn new(from: &Layout, to: &Layout, swizzle: Swizzle) -> Option<Self> {
        let source = match (from.ty.fields(), from.ty.element_size()) {
            _ if from.is_one_byte_per_component() => Source::Bytes,
            _ if from.swap_bytes => return None,
            (Some(fields), 2) => Source::Packed(fields),
            _ if from.ty == PixelType::Float => Source::Floats,
            _ => return None,
        };
        let lens = [from.pixel_len(), to.pixel_len()];
        to.is_one_byte_per_component().then_some(Self { source, lens, swizzle })
    }

    pub fn convert(&self, from: &[u8], to: &mut [u8]) {
        let ([from_len, to_len], mut words) = (self.lens, [0; STRETCH]);
        for (from, to) in from.chunks(STRETCH * from_len).zip(to.chunks_mut(STRETCH * to_len)) {
            let words = &mut words[..from.len() / from_len];
            match self.source {
                Source::Bytes => widen(from, from_len, words),
                Source::Packed(fields) => unpack(from, fields, words),
                Source::Floats => {
                    let mut bytes = [0; 4 * STRETCH];
                    for (byte, float) in bytes.iter_mut().zip(from.as_chunks().0) {
                        *byte = to_unorm8(f32::from_ne_bytes(*float));
                    }
                    widen(&bytes, from_len / 4, words);
                }
            }
            if !self.swizzle.keeps(to_len) {
                rearrange(words, self.swizzle);
            }
            [narrow::<1>, narrow::<2>, narrow::<3>, narrow::<4>][to_len - 1](words, to);
        }
    }
}

fn widen(bytes: &[u8], len: usize, words: &mut [u32]) {
    fn each<const LEN: usize>(bytes: &[u8], words: &mut [u32]) {
        for (word, pixel) in words.iter_mut().zip(bytes.as_chunks::<LEN>().0) {
            let mut padded = [0; 4];
            padded[..LEN].copy_from_slice(pixel);
            *word = u32::from_le_bytes(padded);
        }
    }
    [each::<1>, each::<2>, each::<3>, each::<4>][len - 1](bytes, words);
}

fn unpack(bytes: &[u8], fields: &[(u32, u32)], words: &mut [u32]) {
    words.fill(0);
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
    for word in words {
        let take = |(shift, mask): (u32, u32)| *word >> shift & mask;
        *word = take(r) | take(g) << 8 | take(b) << 16 | take(a) << 24 | ones;
    }
}

fn narrow<const LEN: usize>(words: &[u32], bytes: &mut [u8]) {
    for (pixel, word) in bytes.as_chunks_mut::<LEN>().0.iter_mut().zip(words) {
        pixel.copy_from_slice(&word.to_le_bytes()[..LEN]);
    }
}
