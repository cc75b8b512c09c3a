//! Floating-point numbers of 16 bits.

/// What moves the exponent of a half to that of an `f32`: 2 to the power of 127 - 15.
const REBIAS: f32 = f32::from_bits((127 + 112) << 23);

#[inline]
pub(crate) fn half_to_f32(half: u16) -> f32 {
    let (sign, rest) = (u32::from(half & 0x8000) << 16, u32::from(half & 0x7FFF) << 13);
    let finite = (f32::from_bits(rest) * REBIAS).to_bits();
    f32::from_bits(sign | if half & 0x7C00 == 0x7C00 { rest | 0x7F80_0000 } else { finite })
}

/// The nearest half. What is too large becomes infinite.
#[inline]
pub(crate) fn f32_to_half(number: f32) -> u16 {
    let scaled = (number.abs() / REBIAS).to_bits();
    let rounded = (scaled + 0xFFF + (scaled >> 13 & 1)) >> 13;
    let rest = if number.is_nan() { 0x7E00 } else { rounded.min(0x7C00) };
    (number.to_bits() >> 16 & 0x8000 | rest) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_survives_the_way_through_a_float() {
        for half in (0..=u16::MAX).filter(|&half| !half_to_f32(half).is_nan()) {
            assert_eq!(f32_to_half(half_to_f32(half)), half);
        }
        assert_eq!([0x3C00, 0xC000, 0x7BFF].map(half_to_f32), [1.0, -2.0, 65504.0]);
        assert_eq!([1e9, 1e-9, f32::NAN].map(f32_to_half), [0x7C00, 0, 0x7E00]);
    }
}
