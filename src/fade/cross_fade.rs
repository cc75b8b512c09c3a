//! One level of detail turning into another, as in Panda3D.

use super::distance::Body;
use super::draw::CallerState;
use super::setting::{InvalidSetting, check_duration};
use crate::context::Context;
use crate::state::Capability;

/// Which level of detail an object shows, with a fade at each switch.
///
/// One level is always opaque, so the object is never see-through. In the first half of a fade that
/// is the old level, and the new one blends in; in the second it is the new, and the old blends out.
///
/// ```
/// use fixedgl::fade::{CrossFade, Overlay};
///
/// let mut detail = CrossFade::new("coarse");
/// detail.switch_to("fine");
/// detail.advance(0.125);
/// assert_eq!(detail.opaque(), "coarse");
/// assert_eq!(detail.overlay(), Some(Overlay { level: "fine", alpha: 0.5, incoming: true }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrossFade<L = usize> {
    old: L,
    /// The same as `old` between fades.
    new: L,
    /// The last level asked for.
    wanted: L,
    elapsed: f32,
    duration: f32,
}

/// The level that is blended over the opaque one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlay<L> {
    /// Which level it is.
    pub level: L,
    /// How much of it shows.
    pub alpha: f32,
    /// Whether it is the new level. The old one must not write depth.
    pub incoming: bool,
}

impl<L: Copy + PartialEq> CrossFade<L> {
    /// Shows `level`. Fades take half a second.
    pub fn new(level: L) -> Self {
        Self { old: level, new: level, wanted: level, elapsed: 0.0, duration: 0.5 }
    }

    /// Shows `level`. Fades take `duration` seconds, where zero means a plain switch.
    pub fn with_duration(level: L, duration: f32) -> Result<Self, InvalidSetting> {
        check_duration(duration)?;
        Ok(Self { duration, ..Self::new(level) })
    }

    /// Asks for `level`. During a fade the request waits for its end, and the last request wins.
    pub fn switch_to(&mut self, level: L) {
        self.wanted = level;
        if !self.is_fading() {
            self.new = level;
            self.advance(0.0);
        }
    }

    /// Lets time pass. Negative and NaN times count as zero.
    pub fn advance(&mut self, seconds: f32) {
        self.elapsed += seconds.max(0.0);
        // At most two fades can end: the running one and the waiting one.
        for _ in 0..2 {
            if self.elapsed >= self.duration {
                self.elapsed -= self.duration;
                (self.old, self.new) = (self.new, self.wanted);
            }
        }
        if !self.is_fading() {
            self.elapsed = 0.0;
        }
    }

    /// Whether two levels are on show.
    pub fn is_fading(&self) -> bool {
        self.old != self.new
    }

    /// The level that is drawn first, as usual.
    pub fn opaque(&self) -> L {
        if self.overlay().is_some_and(|overlay| overlay.incoming) { self.old } else { self.new }
    }

    /// The level that is blended over it during a fade.
    pub fn overlay(&self) -> Option<Overlay<L>> {
        self.is_fading().then(|| match self.elapsed / self.duration * 2.0 {
            halves @ ..1.0 => Overlay { level: self.new, alpha: halves, incoming: true },
            halves => Overlay { level: self.old, alpha: 2.0 - halves, incoming: false },
        })
    }

    /// Calls `draw` for the levels on show, and puts back the state that it sets.
    ///
    /// Call it with the depth test on, after what lies behind the object. Where both levels share a
    /// plane the new one wins, so they never z-fight. The incoming level is drawn twice, first for
    /// its depth alone; the outgoing one writes no depth, and relies on culling to hide its back.
    pub fn draw(&self, gl: &mut Context, mut draw: impl FnMut(&mut Context, L)) {
        draw(gl, self.opaque());
        let Some(Overlay { level, alpha, incoming }) = self.overlay() else { return };

        let caller = CallerState::of(gl);
        let is_on = |capability| gl.state().is_enabled(capability);
        let cut_out = is_on(Capability::AlphaTest) && !is_on(Capability::Blend);
        let body = if cut_out { Body::Cutout } else { Body::Solid };
        caller.settle_ties(gl, incoming);
        if incoming {
            caller.blend_nearest(gl, body, alpha, |gl| draw(gl, level));
        } else {
            caller.blend_over(gl, body, alpha, |gl| draw(gl, level));
        }
        caller.restore(gl);
    }
}
