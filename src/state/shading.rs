//! What the layer adds to GL's fragment stage: the colour scale and the colour grade.

use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::{assign, saturate_color};
use glam::{Vec3, Vec4};

/// How the alpha scale reaches the picture. All give the same one.
///
/// A method that cannot work in the state at hand gives way as `Auto` would;
/// [`fade_method_used`](crate::Context::fade_method_used) tells which one ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum FadeMethod {
    /// `Texture` if a stage is free, else `Vertex` if that gives the same picture, else `Uniform`.
    #[default]
    Auto,
    /// Sample a clamped alpha ramp on a free texture stage, as Panda3D does.
    Texture,
    /// Rewrite the vertices' alpha from the originals.
    Vertex,
    /// Multiply in the shader.
    Uniform,
}

/// Whether the alpha test sees the alpha scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FadeOrder {
    /// It does, so a cut-out vanishes once it has faded below the reference.
    #[default]
    BeforeAlphaTest,
    /// It does not, so a cut-out keeps its outline all the way.
    AfterAlphaTest,
    /// It does not, and what passes takes the scale for its alpha, whatever its own was.
    InPlaceOfAlpha,
}

/// A tint and then a fade toward a colour, applied to each fragment before fog.
///
/// A colour `b` becomes `clamp(|b| * tint * k + b * (1 - k))`, with `k` the tint's strength, and
/// then moves toward `fade`. Alpha is untouched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ColorGrade {
    /// The tint.
    pub tint: Vec3,
    /// How much of the tint shows, from 0 to 1.
    pub tint_strength: f32,
    /// The colour to fade toward.
    pub fade: Vec3,
    /// How far to fade, from 0 to 1.
    pub fade_amount: f32,
}

/// Darkness that grows with the distance from the eye, as in Sonic Robo Blast 2. It takes the place
/// of a [`ColorGrade`]'s `fade_amount`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceDarkness {
    /// The light level.
    pub light: u8,
    /// What is being drawn.
    pub plane: DarkPlane,
    /// The darkness, in 31sts, that counts as none.
    pub fade_start: u8,
    /// The darkness, in 31sts, that counts as full.
    pub fade_end: u8,
}

/// The two kinds of surface, which darken at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DarkPlane {
    /// A floor or a ceiling.
    Floor,
    /// A wall or a sprite.
    Wall,
}

/// The settings that GL itself lacks. The attribute stack leaves them alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shading {
    /// What each fragment is multiplied by after texturing, from 0 to 1.
    pub color_scale: Vec4,
    /// The wanted way of scaling alpha.
    pub fade_method: FadeMethod,
    /// Whether alpha is scaled before or after the alpha test.
    pub fade_order: FadeOrder,
    /// How many texture units there seem to be.
    pub stage_limit: usize,
    /// The colour grade.
    pub grade: Option<ColorGrade>,
    /// Darkness by distance.
    pub darkness: Option<DistanceDarkness>,
    /// Whether the scale's alpha, and its colour, have ever been other than 1. From then on shaders
    /// keep what applies them, so that no later change ends a batch.
    pub(crate) ever_scaled: [bool; 2],
}

impl Default for Shading {
    fn default() -> Self {
        Self {
            color_scale: Vec4::ONE,
            fade_method: FadeMethod::Auto,
            fade_order: FadeOrder::BeforeAlphaTest,
            stage_limit: TEXTURE_UNITS,
            grade: None,
            darkness: None,
            ever_scaled: [false; 2],
        }
    }
}

impl Shading {
    pub(crate) fn fades(&self) -> bool {
        self.color_scale.w != 1.0
    }

    /// Sets the colour scale, and tells whether that changes the shaders.
    #[inline]
    pub(crate) fn rescale(&mut self, scale: Vec4) -> bool {
        self.color_scale = saturate_color(scale);
        let [faded, tinted] = self.ever_scaled;
        let now = [faded | self.fades(), tinted | (self.color_scale.truncate() != Vec3::ONE)];
        assign(&mut self.ever_scaled, now)
    }
}
