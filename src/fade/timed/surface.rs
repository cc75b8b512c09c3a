//! The alpha of a 3D floor, and the light and colormap that it casts.

use super::colormap::Colormap;
use super::fade::{Course, Fade, Level, Steps, between};
use super::flags::{FlagRules, Flags, Presence, Solidity};

/// The alphas that the software renderer has tables for.
const SOFTWARE_ALPHAS: [u8; 11] = [0, 25, 51, 76, 102, 128, 154, 179, 204, 230, 255];
/// The lowest alpha that shows as each but the first of those.
const SOFTWARE_DIVISIONS: [u8; 10] = [12, 38, 64, 89, 115, 140, 166, 192, 217, 243];

/// How one fade of a [`Surface`] behaves. By default it looks after everything, in software steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SurfaceRules {
    /// Which flags it looks after.
    pub flags: FlagRules,
    /// Whether the light that the surface casts fades too.
    pub light: bool,
    /// Whether the colormap that the surface casts fades too.
    pub colormap: bool,
    /// Which alphas it shows on the way.
    pub steps: Steps,
}

impl Default for SurfaceRules {
    fn default() -> Self {
        Self { flags: FlagRules::default(), light: true, colormap: true, steps: Steps::Software }
    }
}

stored! {
    /// A surface, such as a 3D floor, with an alpha from 0 to 255 that can fade.
    ///
    /// ```
    /// use fixedgl::fade::{Fade, Surface};
    ///
    /// let mut bridge = Surface::solid(255);
    /// bridge.fade(Fade::to(0).over(2));
    /// bridge.tick();
    /// assert_eq!((bridge.alpha(), bridge.flags().solid), (128, true));
    /// bridge.tick();
    /// assert_eq!((bridge.alpha(), bridge.flags().solid), (0, false));
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Surface {
        alpha: Course<u8>,
        rules: SurfaceRules,
        presence: Presence,
        /// How much of its light it cast when the last fade began, out of 255.
        light_share: u8,
        /// The same for its colormap.
        colormap_share: u8,
    }
}

impl Surface {
    /// A surface that things collide with.
    pub fn solid(alpha: u8) -> Self {
        Self { presence: Presence::new(alpha, true), ..Self::intangible(alpha) }
    }

    /// A surface that things pass through, such as water.
    pub fn intangible(alpha: u8) -> Self {
        Self {
            alpha: Course::resting(alpha),
            rules: SurfaceRules::default(),
            presence: Presence::new(alpha, false),
            light_share: alpha,
            colormap_share: alpha,
        }
    }

    /// The alpha on show.
    pub fn alpha(&self) -> u8 {
        self.alpha.shown(self.rules.steps, |alpha| {
            SOFTWARE_ALPHAS[SOFTWARE_DIVISIONS.partition_point(|&division| division <= alpha)]
        })
    }

    /// The alpha on show, for [`set_alpha_scale`](crate::Context::set_alpha_scale).
    pub fn alpha_scale(&self) -> f32 {
        f32::from(self.alpha()) / 255.0
    }

    /// How the game should treat it.
    pub fn flags(&self) -> Flags {
        self.presence.flags
    }

    /// The light level beneath it: its `own` when it is opaque, the `ambient` when it is gone.
    pub fn cast_light(&self, ambient: u8, own: u8) -> u8 {
        between(ambient, own, self.share(self.light_share, self.rules.light).into(), 255)
    }

    /// The colormap beneath it: its `own` when it is opaque, the `ambient` when it is gone.
    pub fn cast_colormap<T: Level + From<Colormap>>(&self, ambient: T, own: T) -> T {
        match self.share(self.colormap_share, self.rules.colormap) {
            0 => ambient,
            share => ambient.toward(own).zip(own, |from, to| between(from, to, share.into(), 255)),
        }
    }

    /// Whether a fade is running.
    pub fn is_fading(&self) -> bool {
        self.alpha.is_running()
    }

    /// Sets the alpha and what it casts at once, ending any fade. [`Flags::solid`] stays as it is.
    pub fn set(&mut self, alpha: u8) {
        self.presence.set(alpha);
        *self = Self { presence: self.presence, ..Self::intangible(alpha) };
    }

    /// Starts a fade by the default rules, and tells whether it was taken.
    pub fn fade(&mut self, fade: Fade<u8>) -> bool {
        self.fade_with(fade, SurfaceRules::default())
    }

    /// Starts a fade, and tells whether it was taken.
    pub fn fade_with(&mut self, fade: Fade<u8>, rules: SurfaceRules) -> bool {
        let Some(course) = self.alpha.next(fade, self.alpha()) else { return false };
        self.change_course(course, rules);
        self.presence.begin(rules.flags, course.from, course.to);
        if !self.is_fading() {
            self.presence.settle(rules.flags, course.to);
        }
        true
    }

    /// Stops at the alpha on show. A fade up leaves it solid, and a fade down does not.
    pub fn stop(&mut self) {
        if self.is_fading() {
            // What it casts stays put, even if that had not yet caught up with the alpha.
            let rules = SurfaceRules { light: false, colormap: false, ..self.rules };
            self.change_course(Course::resting(self.alpha()), rules);
            self.presence.settle(rules.flags, self.alpha());
        }
    }

    /// Stops at the alpha on show, and leaves [`Flags::solid`] as it is.
    pub fn stop_leaving_solid(&mut self) {
        self.rules.flags.solid = Solidity::Leave;
        self.stop();
    }

    /// Steps one tic.
    pub fn tick(&mut self) {
        if self.alpha.tick() {
            self.presence.settle(self.rules.flags, self.alpha());
        }
    }

    fn change_course(&mut self, course: Course<u8>, rules: SurfaceRules) {
        self.light_share = self.share(self.light_share, self.rules.light);
        self.colormap_share = self.share(self.colormap_share, self.rules.colormap);
        (self.alpha, self.rules) = (course, rules);
    }

    /// A share that `follows` is the alpha; if an earlier fade left it behind, it catches up evenly.
    fn share(&self, at_start: u8, follows: bool) -> u8 {
        let Course { from, to, .. } = self.alpha;
        let (done, whole) = (from.abs_diff(self.alpha()), from.abs_diff(to));
        if follows { between(at_start, to, done.into(), whole.into()) } else { at_start }
    }
}
