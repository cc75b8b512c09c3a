//! Rearranging the four channels of a colour.

/// For each channel of the result, an index into red, green, blue, alpha, 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle(pub [u8; 4]);

impl Swizzle {
    pub const IDENTITY: Self = Self::of(b"rgba");
    const ZERO: u8 = 4;
    const ONE: u8 = 5;

    /// From letters such as `rrr1`.
    pub const fn of(&[r, g, b, a]: &[u8; 4]) -> Self {
        const fn index(letter: u8) -> u8 {
            match letter {
                b'r' => 0,
                b'g' => 1,
                b'b' => 2,
                b'a' => 3,
                b'0' => Swizzle::ZERO,
                _ => Swizzle::ONE,
            }
        }
        Self([index(r), index(g), index(b), index(a)])
    }

    #[inline]
    pub fn pick<T: Copy>(self, [r, g, b, a]: [T; 4], zero: T, one: T) -> [T; 4] {
        self.0.map(|index| [r, g, b, a, zero, one][usize::from(index)])
    }

    #[inline]
    pub fn apply(self, color: [f32; 4]) -> [f32; 4] {
        self.pick(color, 0.0, 1.0)
    }

    /// Whether the first `count` channels stay as they are.
    pub fn keeps(self, count: usize) -> bool {
        self.0[..count] == Self::IDENTITY.0[..count]
    }

    /// This one, and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self(next.pick(self.0, Self::ZERO, Self::ONE))
    }
}
