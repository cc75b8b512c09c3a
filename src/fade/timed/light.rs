//! A sector's light level.

use super::fade::{Course, Fade, Steps};

stored! {
    /// A light level from 0 to 255 that can fade.
    ///
    /// ```
    /// use fixedgl::fade::{Fade, Light};
    ///
    /// let mut lamp = Light::new(200);
    /// lamp.fade(Fade::to(100).over(4));
    /// lamp.tick();
    /// assert_eq!(lamp.level(), 175);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Light {
        level: Course<u8>,
        steps: Steps,
    }
}

impl Light {
    /// A steady light, whose fades are exact.
    pub fn new(level: u8) -> Self {
        Self::with_steps(level, Steps::Exact)
    }

    /// A steady light. The software steps are the 32 multiples of 8, and it rounds down to them.
    pub fn with_steps(level: u8, steps: Steps) -> Self {
        Self { level: Course::resting(level), steps }
    }

    /// The level on show.
    pub fn level(&self) -> u8 {
        self.level.shown(self.steps, |level| level / 8 * 8)
    }

    /// Which of the 32 software levels that is, from 0 for the darkest.
    pub fn software_level(&self) -> u8 {
        self.level() / 8
    }

    /// Whether a fade is running.
    pub fn is_fading(&self) -> bool {
        self.level.is_running()
    }

    /// Sets the level at once, ending any fade.
    pub fn set(&mut self, level: u8) {
        self.level = Course::resting(level);
    }

    /// Starts a fade, and tells whether it was taken.
    pub fn fade(&mut self, fade: Fade<u8>) -> bool {
        self.level.next(fade, self.level()).map(|course| self.level = course).is_some()
    }

    /// Stops at the level on show.
    pub fn stop(&mut self) {
        self.set(self.level());
    }

    /// Steps one tic.
    pub fn tick(&mut self) {
        self.level.tick();
    }
}
