//! The translucency of a movable piece of a level.

use super::fade::{Channels, Course, Fade, Level, Timing, between};
use super::flags::{FlagRules, Flags, Presence, Solidity};
use crate::fade::setting::{InvalidSetting, require};

/// One of eleven levels, from 0 for opaque to 10 for invisible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "i32", try_from = "i32"))]
pub struct Translucency(u8);

impl Translucency {
    /// Level 0.
    pub const OPAQUE: Self = Self(0);
    /// Level 10.
    pub const INVISIBLE: Self = Self(10);

    /// A level from 0 to 10.
    pub fn new(level: i32) -> Result<Self, InvalidSetting> {
        require((0..=10).contains(&level), "level", "be from 0 to 10").map(|()| Self(level as u8))
    }

    /// The level for a value from 0 to 1000, rounded down.
    pub fn from_thousandths(thousandths: i32) -> Result<Self, InvalidSetting> {
        require((0..=1000).contains(&thousandths), "thousandths", "be from 0 to 1000")?;
        Self::new(thousandths / 100)
    }

    /// The level, from 0 to 10.
    pub fn level(self) -> u8 {
        self.0
    }

    /// The alpha for [`set_alpha_scale`](crate::Context::set_alpha_scale).
    pub fn alpha_scale(self) -> f32 {
        f32::from(10 - self.0) / 10.0
    }

    fn opacity(self) -> u8 {
        between(255, 0, self.0.into(), 10)
    }
}

impl TryFrom<i32> for Translucency {
    type Error = InvalidSetting;

    fn try_from(level: i32) -> Result<Self, InvalidSetting> {
        Self::new(level)
    }
}

impl From<Translucency> for i32 {
    fn from(translucency: Translucency) -> Self {
        translucency.0.into()
    }
}

impl Level for Translucency {
    type Change = i32;

    fn shifted(self, levels: i32) -> Self {
        Self(self.0.shifted(levels)).min(Self::INVISIBLE)
    }
}

impl Channels for Translucency {
    const RANGE: u8 = 10;
    const SPEED: fn(u32) -> Timing = Timing::Sweep;

    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        Self(join(self.0, other.0)).min(Self::INVISIBLE)
    }
}

stored! {
    /// An object with a [`Translucency`] that can fade. A fade *up* goes toward opaque.
    ///
    /// ```
    /// use fixedgl::fade::{Fade, FlagRules, Polyobject, Translucency};
    ///
    /// let mut door = Polyobject::solid(Translucency::INVISIBLE);
    /// door.fade_with(Fade::to(Translucency::OPAQUE).at_speed(128), FlagRules::GHOST);
    /// door.tick();
    /// assert_eq!((door.translucency().level(), door.flags().solid), (5, false));
    /// door.tick();
    /// assert_eq!((door.translucency().level(), door.flags().solid), (0, true));
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Polyobject {
        translucency: Course<Translucency>,
        rules: FlagRules,
        presence: Presence,
    }
}

impl Polyobject {
    /// An object that things collide with.
    pub fn solid(translucency: Translucency) -> Self {
        let presence = Presence::new(translucency.opacity(), true);
        Self { presence, ..Self::intangible(translucency) }
    }

    /// An object that things pass through.
    pub fn intangible(translucency: Translucency) -> Self {
        Self {
            translucency: Course::resting(translucency),
            rules: FlagRules::default(),
            presence: Presence::new(translucency.opacity(), false),
        }
    }

    /// The translucency on show.
    pub fn translucency(&self) -> Translucency {
        self.translucency.value()
    }

    /// How the game should treat it.
    pub fn flags(&self) -> Flags {
        self.presence.flags
    }

    /// Whether a fade is running.
    pub fn is_fading(&self) -> bool {
        self.translucency.is_running()
    }

    /// Sets the translucency at once, ending any fade. [`Flags::solid`] stays as it is.
    pub fn set(&mut self, translucency: Translucency) {
        (self.translucency, self.rules) = (Course::resting(translucency), FlagRules::default());
        self.presence.set(translucency.opacity());
    }

    /// Starts a fade that looks after all flags, and tells whether it was taken.
    pub fn fade(&mut self, fade: Fade<Translucency>) -> bool {
        self.fade_with(fade, FlagRules::default())
    }

    /// Starts a fade, and tells whether it was taken.
    pub fn fade_with(&mut self, fade: Fade<Translucency>, rules: FlagRules) -> bool {
        let Some(course) = self.translucency.next(fade, self.translucency()) else { return false };
        (self.translucency, self.rules) = (course, rules);
        self.presence.begin(rules, course.from.opacity(), course.to.opacity());
        if !self.is_fading() {
            self.settle();
        }
        true
    }

    /// Stops at the translucency on show. A fade up leaves it solid, and a fade down does not.
    pub fn stop(&mut self) {
        if self.is_fading() {
            self.translucency = Course::resting(self.translucency());
            self.settle();
        }
    }

    /// Stops at the translucency on show, and leaves [`Flags::solid`] as it is.
    pub fn stop_leaving_solid(&mut self) {
        self.rules.solid = Solidity::Leave;
        self.stop();
    }

    /// Steps one tic.
    pub fn tick(&mut self) {
        if self.translucency.tick() {
            self.settle();
        }
    }

    fn settle(&mut self) {
        self.presence.settle(self.rules, self.translucency().opacity());
    }
}
