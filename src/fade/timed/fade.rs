//! What all timed fades share: how one is asked for, and its arithmetic.

/// A value that a timed fade can move: a `u8`, a [`Translucency`](super::Translucency), a
/// [`Colormap`](super::Colormap) or a [`RangedColormap`](super::RangedColormap).
pub trait Level: Channels + Copy + PartialEq {
    /// A relative change.
    type Change: Copy + std::fmt::Debug + PartialEq;

    /// This value after `change`, clamped to its range.
    #[must_use]
    fn shifted(self, change: Self::Change) -> Self;
}

/// Public in name only, which seals [`Level`].
pub trait Channels: Sized {
    /// The largest value of a channel.
    const RANGE: u8 = 255;
    /// What the game means by a speed for this kind of value.
    const SPEED: fn(u32) -> Timing = Timing::Speed;

    /// Joins each channel with its counterpart.
    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self;

    /// Where a fade to `target` starts: a value that looks like this one, and may be nearer.
    fn toward(self, _target: Self) -> Self {
        self
    }
}

impl Level for u8 {
    type Change = i32;

    fn shifted(self, change: i32) -> Self {
        change.saturating_add(self.into()).clamp(0, 255) as u8
    }
}

impl Channels for u8 {
    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        join(self, other)
    }
}

/// Where a fade goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target<T: Level> {
    /// To this value.
    To(T),
    /// This far from the value on show, clamped.
    By(T::Change),
}

/// How fast a fade goes. Zero of any means at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Timing {
    /// It takes this many tics. Each value on the way is rounded toward the start.
    Tics(u32),
    /// Each channel moves this far on each tic, until it is there.
    Speed(u32),
    /// It gains this many 256ths of the whole way on each tic, so all channels land together.
    Share(u32),
    /// It moves this many 256ths of the value's range on each tic, slowed so that it takes a whole
    /// number of tics.
    Sweep(u32),
}

/// Whether values in mid-fade are exact, or the few that a software renderer can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Steps {
    /// Every value from 0 to 255.
    Exact,
    /// Snapped to the software renderer's steps, but never past either end of the fade.
    Software,
}

/// A request to fade. It starts from the value on show; if that is its target, it is over at once.
///
/// ```
/// use fixedgl::fade::Fade;
///
/// let dim_in_a_second = Fade::<u8>::to(64).over(35);
/// let brighten_a_little = Fade::<u8>::by(32).at_speed(4).unless_fading();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade<T: Level> {
    /// Where it goes.
    pub target: Target<T>,
    /// How fast.
    pub timing: Timing,
    /// Whether it takes over from a running fade, or is ignored while one runs.
    pub interrupts: bool,
}

impl<T: Level> Fade<T> {
    /// To `value`, at once unless given a timing.
    pub fn to(value: T) -> Self {
        Self { target: Target::To(value), timing: Timing::Tics(0), interrupts: true }
    }

    /// By `change`, at once unless given a timing.
    pub fn by(change: T::Change) -> Self {
        Self { target: Target::By(change), timing: Timing::Tics(0), interrupts: true }
    }

    /// Lands exactly on the last of `tics`.
    #[must_use]
    pub fn over(self, tics: u32) -> Self {
        Self { timing: Timing::Tics(tics), ..self }
    }

    /// Moves at one of the game's speeds: a light or a surface by that much on each tic, a colormap
    /// by a [`Share`](Timing::Share), and a polyobject by a [`Sweep`](Timing::Sweep).
    #[must_use]
    pub fn at_speed(self, speed: u32) -> Self {
        Self { timing: T::SPEED(speed), ..self }
    }

    /// Moves each channel by `per_tic` of its own units on each tic, whatever the kind of value.
    #[must_use]
    pub fn stepping(self, per_tic: u32) -> Self {
        Self { timing: Timing::Speed(per_tic), ..self }
    }

    /// Is ignored while another fade runs.
    #[must_use]
    pub fn unless_fading(self) -> Self {
        Self { interrupts: false, ..self }
    }
}

/// A value on its way. Any contents are valid, so a stored one needs no checking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Course<T> {
    pub from: T,
    pub to: T,
    timing: Timing,
    elapsed: u32,
}

impl<T: Level> Course<T> {
    pub fn resting(value: T) -> Self {
        Self { from: value, to: value, timing: Timing::Tics(0), elapsed: 0 }
    }

    /// The course that `fade` takes from `shown`, unless it yields to this one.
    pub fn next(&self, fade: Fade<T>, shown: T) -> Option<Self> {
        let to = match fade.target {
            Target::To(value) => value,
            Target::By(change) => shown.shifted(change),
        };
        let course = Self { from: shown, to, timing: fade.timing, elapsed: 0 };
        (fade.interrupts || !self.is_running()).then_some(course)
    }

    pub fn value(&self) -> T {
        self.from.zip(self.to, |from, to| {
            let gap = u32::from(from.abs_diff(to));
            let (part, whole) = match self.timing {
                Timing::Speed(0) | Timing::Share(0) | Timing::Sweep(0) => return to,
                Timing::Tics(tics) => (self.elapsed, tics),
                Timing::Speed(speed) => (speed.saturating_mul(self.elapsed), gap),
                Timing::Share(share) => (share.saturating_mul(self.elapsed), 256),
                Timing::Sweep(speed) => {
                    (self.elapsed, (256 * gap).div_ceil(speed.saturating_mul(T::RANGE.into())))
                }
            };
            between(from, to, part, whole)
        })
    }

    /// Values are rounded toward the start, so none but the last equals the target.
    pub fn is_running(&self) -> bool {
        self.value() != self.to
    }

    /// Steps one tic, and tells whether that ended the fade.
    pub fn tick(&mut self) -> bool {
        let was_running = self.is_running();
        self.elapsed += u32::from(was_running);
        was_running && !self.is_running()
    }
}

impl Course<u8> {
    /// The value on show, given the software renderer's `snap`.
    pub fn shown(&self, steps: Steps, snap: fn(u8) -> u8) -> u8 {
        let exact = self.value();
        if steps == Steps::Exact || exact == self.from || exact == self.to {
            return exact;
        }
        snap(exact).clamp(self.from.min(self.to), self.from.max(self.to))
    }
}

/// The value `part / whole` of the way, rounded toward `from`, and `to` from there on.
pub(super) fn between(from: u8, to: u8, part: u32, whole: u32) -> u8 {
    if part >= whole {
        return to;
    }
    let (from, to) = (i64::from(from), i64::from(to));
    (from + (to - from) * i64::from(part) / i64::from(whole)) as u8
}
