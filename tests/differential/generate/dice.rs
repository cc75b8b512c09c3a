//! Random values of the kinds that GL takes.

use fixedgl::GlEnum;
use fixedgl::glam::{Vec3, Vec4};
use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

/// A generator that can be used several times in one expression.
pub struct Dice(RefCell<fastrand::Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).into())
    }

    pub fn below(&self, end: usize) -> usize {
        self.0.borrow_mut().u32(..end as u32) as usize
    }

    pub fn int(&self, range: RangeInclusive<i32>) -> i32 {
        self.0.borrow_mut().i32(range)
    }

    pub fn count(&self, range: RangeInclusive<u32>) -> u32 {
        self.0.borrow_mut().u32(range)
    }

    pub fn bits(&self) -> u32 {
        self.count(0..=u32::MAX)
    }

    pub fn one_in(&self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn flip(&self) -> bool {
        self.one_in(2)
    }

    pub fn real(&self, range: Range<f32>) -> f32 {
        range.start + self.0.borrow_mut().f32() * (range.end - range.start)
    }

    pub fn unit(&self) -> f32 {
        self.real(0.0..1.0)
    }

    /// A number of at most `reach` on either side of 0.
    pub fn around(&self, reach: f32) -> f32 {
        self.real(-reach..reach)
    }

    pub fn vector(&self, reach: f32) -> Vec3 {
        Vec3::ZERO.map(|_| self.around(reach))
    }

    /// A colour that now and then lies outside 0..1.
    pub fn color(&self) -> Vec4 {
        let range = if self.one_in(8) { -0.4..1.6 } else { 0.0..1.0 };
        Vec4::ZERO.map(|_| self.real(range.clone()))
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn any<T: GlEnum>(&self) -> T {
        self.pick(T::ALL)
    }

    /// Nearly always `valid`, and now and then what GL must refuse.
    pub fn mostly<T>(&self, valid: T, invalid: T) -> T {
        if self.one_in(25) { invalid } else { valid }
    }
}

/// Evaluates one of the expressions, each as likely as the next.
macro_rules! one_of {
    ($dice:expr, $($choice:expr),+ $(,)?) => {{
        let choices: &[&dyn Fn() -> _] = &[$(&|| $choice),+];
        $dice.pick(choices)()
    }};
}
pub(super) use one_of;
