//! A colormap on its way to another.

use super::colormap::Colormap;
use super::fade::{Course, Fade, Level};

stored! {
    /// A [`Colormap`], or a [`RangedColormap`](super::RangedColormap), that can fade.
    ///
    /// A change relative to the colormap on show is `Fade::by(shift)`; one relative to a given
    /// colormap is `Fade::to(given.shifted(shift))`.
    ///
    /// ```
    /// use fixedgl::fade::{Colormap, ColormapFader, Fade};
    ///
    /// let mut room = ColormapFader::new(Colormap::NONE);
    /// room.fade(Fade::to(Colormap { tint: [255, 60, 0, 200], ..Colormap::NONE }).over(4));
    /// room.tick();
    /// assert_eq!(room.colormap().tint, [255, 60, 0, 50]);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ColormapFader<T = Colormap> {
        colormap: Course<T>,
    }
}

impl<T: Level + From<Colormap>> ColormapFader<T> {
    /// A steady colormap.
    pub fn new(colormap: T) -> Self {
        Self { colormap: Course::resting(colormap) }
    }

    /// The colormap on show.
    pub fn colormap(&self) -> T {
        self.colormap.value()
    }

    /// Whether a fade is running.
    pub fn is_fading(&self) -> bool {
        self.colormap.is_running()
    }

    /// Sets the colormap at once, ending any fade.
    pub fn set(&mut self, colormap: T) {
        *self = Self::new(colormap);
    }

    /// Starts a fade, and tells whether it was taken. From [`Colormap::NONE`], it starts with the
    /// target's RGB at alpha 0.
    pub fn fade(&mut self, fade: Fade<T>) -> bool {
        let taken = self.fade_from_black(fade);
        if taken {
            self.colormap.from = self.colormap.from.toward(self.colormap.to);
        }
        taken
    }

    /// Like [`fade`](Self::fade), but from [`Colormap::NONE`] it starts with black at alpha 0.
    pub fn fade_from_black(&mut self, fade: Fade<T>) -> bool {
        self.colormap.next(fade, self.colormap()).map(|course| self.colormap = course).is_some()
    }

    /// Stops at the colormap on show.
    pub fn stop(&mut self) {
        self.set(self.colormap());
    }

    /// Steps one tic.
    pub fn tick(&mut self) {
        self.colormap.tick();
    }
}
