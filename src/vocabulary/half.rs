//! IEEE 754's 16-bit floats.

/// The number that `half` stands for.
#[inline]
pub(crate) fn half_to_f32(half: u16) -> f32 {
    let (sign, rest) = (u32::from(half & 0x8000) << 16, u32::from(half & 0x7FFF) << 13);
    let magnitude = match half & 0x7C00 {
        0x7C00 => rest | 0x7F80_0000,
        // 2^112 is the difference between the two exponents' biases.
        _ => (f32::from_bits(rest) * f32::from_bits((127 + 112) << 23)).to_bits(),
    };
    f32::from_bits(sign | magnitude)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_of_every_kind_convert() {
        let expected = [1.0, -2.0, 65504.0, 1.0 / 16_777_216.0, 0.0, f32::NEG_INFINITY];
        assert_eq!([0x3C00, 0xC000, 0x7BFF, 1, 0, 0xFC00].map(half_to_f32), expected);
        assert!(half_to_f32(0x7E00).is_nan());
    }
}
