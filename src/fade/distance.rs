//! Objects that fade out far from the camera, as in Torque.

use glam::Vec3;

use super::setting::{InvalidSetting, check_range};

stored! {
    /// Between which distances from the camera something fades out.
    ///
    /// ```
    /// use fixedgl::fade::DistanceFade;
    ///
    /// let fade = DistanceFade::new(100.0, 200.0)?;
    /// assert_eq!([50.0, 125.0, 200.0].map(|distance| fade.alpha(distance)), [1.0, 0.75, 0.0]);
    /// # Ok::<(), fixedgl::fade::InvalidSetting>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DistanceFade {
        /// While this is off, alpha is 1 at every distance.
        pub enabled: bool,
        near: f32,
        far: f32,
    }
    checked by Self::checked
}

impl DistanceFade {
    /// No fading.
    pub const OFF: Self = Self { enabled: false, near: 0.0, far: 0.0 };

    /// A fade that is switched on. `near == far` is a hard cut, just past that distance.
    pub fn new(near: f32, far: f32) -> Result<Self, InvalidSetting> {
        Self { enabled: true, near, far }.checked()
    }

    fn checked(self) -> Result<Self, InvalidSetting> {
        check_range(self.near, self.far).map(|()| self)
    }

    /// Where fading begins.
    pub fn near(&self) -> f32 {
        self.near
    }

    /// Where nothing is left.
    pub fn far(&self) -> f32 {
        self.far
    }

    /// 1 up to `near`, 0 from `far`, and linear between. A NaN distance counts as far.
    pub fn alpha(&self, distance: f32) -> f32 {
        if !self.enabled || distance <= self.near {
            1.0
        } else if distance < self.far {
            (self.far - distance) / (self.far - self.near)
        } else {
            0.0
        }
    }
}

impl Default for DistanceFade {
    fn default() -> Self {
        Self::OFF
    }
}

stored! {
    /// The distance fade of a particle emitter.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct EmitterFade {
        /// What all emitters of its kind use.
        pub preset: DistanceFade,
        /// What this one uses instead, if anything.
        pub placed: Option<DistanceFade>,
    }
}

impl EmitterFade {
    /// The settings that apply.
    pub fn resolve(&self) -> DistanceFade {
        self.placed.unwrap_or(self.preset)
    }
}

/// What an object is made of, which decides how it is faded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Body {
    /// Opaque. While it fades, only the surface nearest to the camera shows.
    #[default]
    Solid,
    /// A solid with holes cut by the alpha test, such as foliage. What passes the test fades evenly,
    /// whatever its own alpha.
    Cutout,
    /// Blended even from close by, such as glass, sunbeams and particles. It writes no depth.
    Translucent,
}

/// When an object is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Not at all.
    Culled,
    /// First, without blending.
    Opaque,
    /// After all that is opaque, back to front.
    Translucent,
}

impl Pass {
    /// Where a solid goes at `alpha`: nowhere below 0.001, and with the opaque above 0.999.
    pub fn at(alpha: f32) -> Self {
        if alpha > 0.999 {
            Self::Opaque
        } else if alpha >= 0.001 {
            Self::Translucent
        } else {
            Self::Culled
        }
    }
}

/// What an object is a repeat of, and the room that it takes.
///
/// With this, a [`FadeQueue`](super::FadeQueue) draws repeats one after the other wherever that
/// does not change the picture, and they become one draw call. The view must be a perspective one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// Any number, the same for objects that are drawn with the same mesh and state.
    pub id: u32,
    /// The centre of a sphere that holds all of the object, from its position.
    pub center: Vec3,
    /// That sphere's radius.
    pub radius: f32,
}

/// Something in the world that has a [`DistanceFade`], and remembers its last alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FadingObject {
    /// The point that its distance is measured to.
    pub position: Vec3,
    /// Its settings.
    pub fade: DistanceFade,
    /// What it is made of.
    pub body: Body,
    /// What it is a repeat of, if the caller has said.
    pub model: Option<Model>,
    alpha: f32,
}

impl FadingObject {
    /// An object that has not been measured yet.
    pub fn new(position: impl Into<Vec3>, fade: DistanceFade, body: Body) -> Self {
        Self { position: position.into(), fade, body, model: None, alpha: 1.0 }
    }

    /// The same, as a repeat of `model`.
    #[must_use]
    pub fn of_model(self, model: Model) -> Self {
        Self { model: Some(model), ..self }
    }

    /// A particle emitter, at the centre of the box between two corners.
    ///
    /// A [`FadeQueue`](super::FadeQueue) multiplies each particle's alpha by the emitter's.
    pub fn emitter([min, max]: [Vec3; 2], fade: EmitterFade) -> Self {
        Self::new(min.midpoint(max), fade.resolve(), Body::Translucent)
    }

    /// Measures it from `eye`, and tells when to draw it.
    pub fn update(&mut self, eye: Vec3) -> Pass {
        self.update_at(eye.distance(self.position))
    }

    pub(super) fn update_at(&mut self, distance: f32) -> Pass {
        self.alpha = self.fade.alpha(distance);
        match (Pass::at(self.alpha), self.body) {
            (Pass::Opaque, Body::Translucent) => Pass::Translucent,
            (pass, _) => pass,
        }
    }

    /// Its alpha when it was last measured, or 1 before that.
    pub fn alpha(&self) -> f32 {
        self.alpha
    }
}
