//! Small arithmetic that every floor needs.

use glam::Vec4;

/// Stores `value` and tells whether that changed anything.
#[inline]
pub(crate) fn assign<T: PartialEq>(field: &mut T, value: T) -> bool {
    let changed = *field != value;
    *field = value;
    changed
}

/// Clamps to 0..1, and takes NaN for 0.
#[inline]
pub(crate) fn saturate(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// [`saturate`] for each channel.
#[inline]
pub(crate) fn saturate_color(color: Vec4) -> Vec4 {
    Vec4::select(color.cmpgt(Vec4::ZERO), color.min(Vec4::ONE), Vec4::ZERO)
}

/// The colour that four bytes stand for. The product is exact at 0 and 255, and beats a division.
#[inline]
pub(crate) fn color_of_bytes([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into()) * (1.0 / 255.0)
}

/// One colour texel.
pub(crate) type Rgba8 = [u8; 4];

/// The nearest 8-bit value to a component, which is clamped to 0..=1.
#[inline]
pub(crate) fn to_unorm8(component: f32) -> u8 {
    // Adding 2^23 rounds to the nearest even and leaves that in the low bits. Unlike
    // `round_ties_even`, it is no library call on baseline x86-64, and it vectorises.
    (saturate(component) * 255.0 + 8_388_608.0).to_bits() as u8
}

/// The positions of the ones in `bits`, from the lowest.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_way_through_a_float() {
        for byte in 0..=255 {
            assert_eq!(to_unorm8(color_of_bytes([byte; 4]).x), byte);
        }
        assert_eq!([f32::NAN, -1.0, 2.0].map(to_unorm8), [0, 0, 255]);
    }
}
