//! A colormap with a fade range, which says how dark it must be for the fade colour to show.

use glam::Vec4;

use super::colormap::{Colormap, ColormapShift};
use super::fade::{Channels, Level, Timing};
use crate::fade::setting::{InvalidSetting, require};
use crate::state::{ColorGrade, DarkPlane, DistanceDarkness};

/// The last of the 32 steps of darkness.
const DARKEST: u8 = 31;

stored! {
    /// Between which steps of darkness, from 0 to 31, a colormap goes over to its fade colour.
    ///
    /// If the end is not past the start, it does so all at once, past the start.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct FadeRange {
        start: u8,
        end: u8,
    }
    checked by Self::checked
}

impl FadeRange {
    /// From 0 to 31, as in a plain [`Colormap`].
    pub const FULL: Self = Self { start: 0, end: DARKEST };

    /// None of the fade colour up to `start`, and all of it from `end`.
    pub fn new(start: u8, end: u8) -> Result<Self, InvalidSetting> {
        Self { start, end }.checked()
    }

    fn checked(self) -> Result<Self, InvalidSetting> {
        require(self.start <= DARKEST, "start", "be from 0 to 31")?;
        require(self.end <= DARKEST, "end", "be from 0 to 31").map(|()| self)
    }

    /// Where the fade colour begins to show.
    pub fn start(self) -> u8 {
        self.start
    }

    /// Where nothing else is left.
    pub fn end(self) -> u8 {
        self.end
    }

    /// How much of the fade colour shows at a `darkness` from 0 to 1.
    fn stretch(self, darkness: f32) -> f32 {
        let past_start = darkness * f32::from(DARKEST) - f32::from(self.start);
        match self.end.saturating_sub(self.start) {
            0 => f32::from(past_start > 0.0),
            length => (past_start / f32::from(length)).clamp(0.0, 1.0),
        }
    }
}

impl Default for FadeRange {
    fn default() -> Self {
        Self::FULL
    }
}

stored! {
    /// A [`Colormap`] and a [`FadeRange`], which fades like two more channels.
    ///
    /// ```
    /// use fixedgl::fade::{Colormap, ColormapFader, Fade, FadeRange, RangedColormap};
    ///
    /// let grey = Colormap { fade: [128, 128, 128, 255], ..Colormap::NONE };
    /// let mut mist = ColormapFader::new(RangedColormap::from(grey));
    /// mist.fade(Fade::to(grey.with_range(FadeRange::new(4, 11)?)).over(2));
    /// mist.tick();
    /// assert_eq!(mist.colormap().range, FadeRange::new(2, 21)?);
    /// # Ok::<(), fixedgl::fade::InvalidSetting>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct RangedColormap {
        /// The tint and the fade colour.
        pub colormap: Colormap,
        /// Where the fade colour shows.
        pub range: FadeRange,
    }
}

/// What a relative change adds to each channel of a [`RangedColormap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RangedShift {
    /// For the colours.
    pub colormap: ColormapShift,
    /// For the range's start and end.
    pub range: [i16; 2],
}

impl Colormap {
    /// What makes its [`grade`](Self::grade) darker with distance, as in the game, for
    /// [`set_distance_darkness`](crate::Context::set_distance_darkness).
    pub fn darkness(&self, light: u8, plane: DarkPlane) -> DistanceDarkness {
        RangedColormap::from(*self).darkness(light, plane)
    }

    /// This colormap, with its fade colour kept to a `range` of darkness.
    pub fn with_range(self, range: FadeRange) -> RangedColormap {
        RangedColormap { colormap: self, range }
    }
}

impl From<Colormap> for RangedColormap {
    fn from(colormap: Colormap) -> Self {
        colormap.with_range(FadeRange::FULL)
    }
}

impl RangedColormap {
    /// Like [`Colormap::grade`].
    pub fn grade(&self, light: u8) -> ColorGrade {
        let mut grade = self.colormap.grade(light);
        grade.fade_amount = self.range.stretch(grade.fade_amount);
        grade
    }

    /// Like [`Colormap::darkness`].
    pub fn darkness(&self, light: u8, plane: DarkPlane) -> DistanceDarkness {
        DistanceDarkness { light, plane, fade_start: self.range.start, fade_end: self.range.end }
    }

    /// Like [`Colormap::shade`].
    pub fn shade(&self, color: Vec4, light: u8) -> Vec4 {
        super::colormap::shade(self.grade(light), color)
    }
}

impl Level for RangedColormap {
    type Change = RangedShift;

    fn shifted(self, RangedShift { colormap, range: [start, end] }: RangedShift) -> Self {
        let add = |step: u8, by: i16| step.shifted(by.into()).min(DARKEST);
        let range =
            FadeRange { start: add(self.range.start, start), end: add(self.range.end, end) };
        self.colormap.shifted(colormap).with_range(range)
    }
}

impl Channels for RangedColormap {
    const SPEED: fn(u32) -> Timing = Colormap::SPEED;

    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let (ours, theirs) = (self.range, other.range);
        let range =
            FadeRange { start: join(ours.start, theirs.start), end: join(ours.end, theirs.end) };
        self.colormap.zip(other.colormap, join).with_range(range)
    }

    fn toward(self, target: Self) -> Self {
        self.colormap.toward(target.colormap).with_range(self.range)
    }
}
