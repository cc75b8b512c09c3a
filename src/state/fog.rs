//! Fog.

use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, assign, saturate, saturate_color};
use glam::Vec4;

gl_enum! {
    /// How fog thickens with distance.
    FogMode {
        Linear = "GL_LINEAR" 0x2601,
        Exp = "GL_EXP" 0x0800,
        Exp2 = "GL_EXP2" 0x0801,
    }

    /// Where fog takes its distance from.
    FogSource {
        FragmentDepth = "GL_FRAGMENT_DEPTH" 0x8452,
        FogCoord = "GL_FOG_COORD" 0x8451,
    }

    /// How the distance from the eye is measured.
    FogDistance {
        EyePlaneAbsolute = "GL_EYE_PLANE_ABSOLUTE_NV" 0x855C,
        EyePlane = "GL_EYE_PLANE" 0x2502,
        EyeRadial = "GL_EYE_RADIAL_NV" 0x855B,
    }
}

/// The whole fog setting. It shows while [`Capability::Fog`](crate::Capability::Fog) is enabled.
///
/// ```
/// use fixedgl::Fog;
///
/// let quake = Fog::linear(0.0, 512.0, [0.3, 0.3, 0.3, 1.0]);
/// assert_eq!(quake.factor(128.0), 0.75);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The equation.
    pub mode: FogMode,
    /// The density, for the exponential modes. It must not be negative.
    pub density: f32,
    /// Where linear fog begins.
    pub start: f32,
    /// Where linear fog hides everything.
    pub end: f32,
    /// What distant things turn into. Its alpha is never used.
    pub color: Vec4,
    /// Whether the distance is measured, or given with each vertex.
    pub source: FogSource,
    /// How the distance is measured.
    pub distance: FogDistance,
    /// The fog of colour-index mode, which is kept but never drawn.
    pub index: f32,
}

/// One field of [`Fog`], as `glFog` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FogParameter {
    /// `GL_FOG_MODE`
    Mode(FogMode),
    /// `GL_FOG_DENSITY`
    Density(f32),
    /// `GL_FOG_START`
    Start(f32),
    /// `GL_FOG_END`
    End(f32),
    /// `GL_FOG_COLOR`
    Color(Vec4),
    /// `GL_FOG_COORD_SRC`
    Source(FogSource),
    /// `GL_FOG_DISTANCE_MODE_NV`
    Distance(FogDistance),
    /// `GL_FOG_INDEX`
    Index(f32),
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            mode: FogMode::Exp,
            density: 1.0,
            start: 0.0,
            end: 1.0,
            color: Vec4::ZERO,
            source: FogSource::FragmentDepth,
            distance: FogDistance::EyePlaneAbsolute,
            index: 0.0,
        }
    }
}

impl Fog {
    /// Fog that grows evenly from nothing at `start` to full at `end`.
    pub fn linear(start: f32, end: f32, color: impl Into<Vec4>) -> Self {
        Self { mode: FogMode::Linear, start, end, color: color.into(), ..Self::default() }
    }

    /// Fog that leaves `e^(-density * z)` of the colour.
    pub fn exp(density: f32, color: impl Into<Vec4>) -> Self {
        Self { density, color: color.into(), ..Self::default() }
    }

    /// Fog that leaves `e^(-(density * z)^2)` of the colour.
    pub fn exp2(density: f32, color: impl Into<Vec4>) -> Self {
        Self { mode: FogMode::Exp2, ..Self::exp(density, color) }
    }

    /// The same fog by true distance from the eye, so that it stays put as the camera turns.
    #[must_use]
    pub fn radial(self) -> Self {
        Self { distance: FogDistance::EyeRadial, ..self }
    }

    /// The share of its own colour that a surface keeps at `distance`.
    pub fn factor(&self, distance: f32) -> f32 {
        saturate(match self.mode {
            FogMode::Linear => (self.end - distance) * self.slope(),
            FogMode::Exp => (-self.density * distance).exp(),
            FogMode::Exp2 => (-(self.density * distance).powi(2)).exp(),
        })
    }

    /// How far this fog takes a point in eye coordinates to be.
    pub(crate) fn distance_of(&self, eye: Vec4) -> f32 {
        match self.distance {
            FogDistance::EyePlaneAbsolute => eye.z.abs(),
            FogDistance::EyePlane => eye.z,
            FogDistance::EyeRadial => eye.truncate().length(),
        }
    }

    /// How fast linear fog thickens. GL leaves `start == end` open; here it takes one unit.
    pub(crate) fn slope(&self) -> f32 {
        let slope = (self.end - self.start).recip();
        if slope.is_finite() { slope } else { 1.0 }
    }

    pub(crate) fn with(mut self, parameter: FogParameter) -> Self {
        match parameter {
            FogParameter::Mode(mode) => self.mode = mode,
            FogParameter::Density(density) => self.density = density,
            FogParameter::Start(start) => self.start = start,
            FogParameter::End(end) => self.end = end,
            FogParameter::Color(color) => self.color = color,
            FogParameter::Source(source) => self.source = source,
            FogParameter::Distance(distance) => self.distance = distance,
            FogParameter::Index(index) => self.index = index,
        }
        self
    }

    pub(crate) fn set(&mut self, fog: Self) -> Checked<bool> {
        InvalidValue.unless(fog.density >= 0.0, "the fog's density is negative or NaN")?;
        let numbers = !(fog.start.is_nan() || fog.end.is_nan() || fog.color.is_nan());
        InvalidValue.unless(numbers, "the fog's start, end or colour is NaN")?;
        Ok(assign(self, Self { color: saturate_color(fog.color), ..fog }))
    }
}
