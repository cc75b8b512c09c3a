//! Depth cueing, as in Taligent's 3D graphics: the further away, the closer to one colour.

use glam::{Vec3, Vec4};

use super::setting::{InvalidSetting, check_range, require};
use crate::context::Context;
use crate::state::{Capability, Fog};

stored! {
    /// Colours are unchanged up to `near`, the cue colour from `far`, and mixed linearly between,
    /// by the true distance from the camera.
    ///
    /// ```
    /// use fixedgl::fade::DepthCue;
    /// use fixedgl::glam::{Vec3, Vec4, vec3, vec4};
    ///
    /// let cue = DepthCue::new(4.0, 6.0, [0.0, 0.0, 1.0])?;
    /// let five_away = vec3(3.0, 0.0, -4.0);
    /// assert_eq!(cue.shade(Vec4::ONE, Vec3::ZERO, five_away), vec4(0.5, 0.5, 1.0, 1.0));
    /// # Ok::<(), fixedgl::fade::InvalidSetting>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DepthCue {
        near: f32,
        far: f32,
        color: [f32; 3],
    }
    checked by Self::checked
}

impl DepthCue {
    /// A depth cue. `near == far` is a hard cut.
    pub fn new(near: f32, far: f32, color: impl Into<Vec3>) -> Result<Self, InvalidSetting> {
        Self { near, far, color: color.into().into() }.checked()
    }

    fn checked(self) -> Result<Self, InvalidSetting> {
        check_range(self.near, self.far)?;
        let in_range = self.color.iter().all(|channel| (0.0..=1.0).contains(channel));
        require(in_range, "color", "have channels from 0 to 1").map(|()| self)
    }

    /// Where cueing begins.
    pub fn near(&self) -> f32 {
        self.near
    }

    /// Where only the cue colour is left.
    pub fn far(&self) -> f32 {
        self.far
    }

    /// The cue colour.
    pub fn color(&self) -> Vec3 {
        self.color.into()
    }

    /// Moves `near`. After an error nothing has changed, as with each setter.
    pub fn set_near(&mut self, near: f32) -> Result<(), InvalidSetting> {
        self.set_range(near, self.far)
    }

    /// Moves `far`.
    pub fn set_far(&mut self, far: f32) -> Result<(), InvalidSetting> {
        self.set_range(self.near, far)
    }

    /// Moves both, so that neither has to wait for the other to make room.
    pub fn set_range(&mut self, near: f32, far: f32) -> Result<(), InvalidSetting> {
        *self = Self::new(near, far, self.color)?;
        Ok(())
    }

    /// Changes the cue colour.
    pub fn set_color(&mut self, color: impl Into<Vec3>) -> Result<(), InvalidSetting> {
        *self = Self::new(self.near, self.far, color)?;
        Ok(())
    }

    /// Shades one sample on the CPU, as [`apply`](Self::apply) does on the GPU. Alpha is untouched.
    pub fn shade(&self, color: Vec4, eye: Vec3, point: Vec3) -> Vec4 {
        let kept = self.fog().factor(eye.distance(point));
        (color.truncate() * kept + self.color() * (1.0 - kept)).extend(color.w)
    }

    /// The radial linear fog that draws it.
    pub fn fog(&self) -> Fog {
        // Fog that starts where it ends is not a hard cut, but fog a hair's breadth deep is.
        let hair = self.near.abs().max(1e-12) * 4.0 * f32::EPSILON;
        Fog::linear(self.near, self.far.max(self.near + hair), self.color().extend(1.0)).radial()
    }

    /// Cues all that is drawn from now on, until [`Capability::Fog`] is disabled.
    pub fn apply(&self, gl: &mut Context) {
        gl.set_fog(self.fog());
        gl.enable(Capability::Fog);
    }
}
