//! Values that move with the clock. A tween holds no state: ask it for any moment, in any order.

use glam::{Vec3, Vec4};

use super::setting::{InvalidSetting, check_duration, require};

/// How a [`Tween`] spreads its change over its duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Easing {
    /// At one speed: `t`.
    #[default]
    Linear,
    /// Starts from rest: `(3t² - t³) / 2`.
    In,
    /// Comes to rest: `(3t - t³) / 2`.
    Out,
    /// Both: `3t² - 2t³`.
    InOut,
}

impl Easing {
    /// The share of the change that is done after the share `t` of the time, both in 0..=1.
    pub fn apply(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::Linear => t,
            Self::In => t * t * (3.0 - t) / 2.0,
            Self::Out => t * (3.0 - t * t) / 2.0,
            Self::InOut => t * t * (3.0 - 2.0 * t),
        }
    }
}

/// What a [`Tween`] can move: an alpha, a position or a colour.
pub trait Tweenable: Copy {
    /// Exactly `self` at 0 and exactly `other` at 1.
    fn mix(self, other: Self, share: f32) -> Self;

    /// Whether it is free of NaN and infinity.
    fn is_finite(self) -> bool;
}

macro_rules! tweenable {
    ($($type:ty),+) => {$(
        impl Tweenable for $type {
            fn mix(self, other: Self, share: f32) -> Self {
                self * (1.0 - share) + other * share
            }

            fn is_finite(self) -> bool {
                <$type>::is_finite(self)
            }
        }
    )+};
}
tweenable!(f32, Vec3, Vec4);

/// A change from one value to another over some seconds.
///
/// ```
/// use fixedgl::fade::{Easing, Tween};
///
/// let appear = Tween::new(0.25, 1.0, 2.0, Easing::InOut)?;
/// assert_eq!(appear.at(1.0), 0.625);
///
/// let pulse = appear.then(appear.reversed()).looping();
/// assert_eq!([pulse.at(2.0), pulse.at(4.0), pulse.at(6.0)], [1.0, 0.25, 1.0]);
/// # Ok::<(), fixedgl::fade::InvalidSetting>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T = f32> {
    from: T,
    to: T,
    duration: f32,
    easing: Easing,
}

impl<T: Tweenable> Tween<T> {
    /// A tween of `duration` seconds. Zero means at once.
    pub fn new(from: T, to: T, duration: f32, easing: Easing) -> Result<Self, InvalidSetting> {
        require(from.is_finite(), "from", "be finite")?;
        require(to.is_finite(), "to", "be finite")?;
        check_duration(duration)?;
        Ok(Self { from, to, duration, easing })
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The value `seconds` after the start: `from` before that, and `to` from the end on.
    pub fn at(&self, seconds: f32) -> T {
        if seconds >= self.duration {
            self.to
        } else if seconds > 0.0 {
            self.from.mix(self.to, self.easing.apply(seconds / self.duration))
        } else {
            self.from
        }
    }

    /// The same tween played backwards.
    #[must_use]
    pub fn reversed(self) -> Self {
        let easing = match self.easing {
            Easing::In => Easing::Out,
            Easing::Out => Easing::In,
            symmetric => symmetric,
        };
        Self { from: self.to, to: self.from, easing, ..self }
    }

    /// This tween, then `next`.
    pub fn then(self, next: Self) -> TweenChain<T> {
        TweenChain::from(self).then(next)
    }

    /// This tween over and over.
    pub fn looping(self) -> TweenChain<T> {
        TweenChain::from(self).looping()
    }
}

/// One or more [`Tween`]s in a row, played once or in a loop.
#[derive(Clone, Debug, PartialEq)]
pub struct TweenChain<T = f32> {
    /// Each tween after its start time. Never empty. In `f64`, no sum of durations overflows.
    links: Vec<(f64, Tween<T>)>,
    duration: f64,
    looping: bool,
}

impl<T> From<Tween<T>> for TweenChain<T> {
    fn from(tween: Tween<T>) -> Self {
        Self { duration: tween.duration.into(), links: vec![(0.0, tween)], looping: false }
    }
}

impl<T: Tweenable> TweenChain<T> {
    /// Appends `next`.
    #[must_use]
    pub fn then(mut self, next: Tween<T>) -> Self {
        self.links.push((self.duration, next));
        self.duration += f64::from(next.duration);
        self
    }

    /// Starts again whenever it ends.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// The length of one round in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// The value `seconds` after the start.
    pub fn at(&self, seconds: f32) -> T {
        let mut time = f64::from(seconds);
        if self.looping && self.duration > 0.0 {
            time = time.rem_euclid(self.duration);
        }
        let started = self.links.partition_point(|&(start, _)| start <= time);
        let (start, tween) = self.links[started.saturating_sub(1)];
        tween.at((time - start) as f32)
    }
}
