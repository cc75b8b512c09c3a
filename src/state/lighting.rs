//! Lights, materials and the lighting model.

use super::{Face, assign};
use crate::ErrorKind::InvalidValue;
use crate::error::Checked;
use crate::limits::LIGHTS;
use glam::{Mat4, Vec3, Vec4};

gl_enum! {
    /// Whether colours are interpolated across a primitive.
    ShadeModel {
        Flat = "GL_FLAT" 0x1D00,
        Smooth = "GL_SMOOTH" 0x1D01,
    }

    /// Which colours of a material follow the current colour.
    ColorMaterial {
        Emission = "GL_EMISSION" 0x1600,
        Ambient = "GL_AMBIENT" 0x1200,
        Diffuse = "GL_DIFFUSE" 0x1201,
        Specular = "GL_SPECULAR" 0x1202,
        AmbientAndDiffuse = "GL_AMBIENT_AND_DIFFUSE" 0x1602,
    }

    /// Whether highlights are added before or after texturing.
    ColorControl {
        SingleColor = "GL_SINGLE_COLOR" 0x81F9,
        SeparateSpecularColor = "GL_SEPARATE_SPECULAR_COLOR" 0x81FA,
    }
}

impl ColorMaterial {
    /// Whether this covers the single colour `other`.
    pub(crate) fn includes(self, other: Self) -> bool {
        self == other
            || self == Self::AmbientAndDiffuse && matches!(other, Self::Ambient | Self::Diffuse)
    }
}

/// One side of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that [`front_face`](crate::Context::front_face) names.
    Front,
    /// The other.
    Back,
}

impl Side {
    /// Front, then back.
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];
}

/// A light, in eye coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "glGetLightfv")]
pub struct Light {
    /// What it adds to every surface.
    pub ambient: Vec4,
    /// What it adds to surfaces that face it.
    pub diffuse: Vec4,
    /// The colour of its highlights.
    pub specular: Vec4,
    /// Where it is, or with a w of 0, in which direction.
    pub position: Vec4,
    /// Where its cone points.
    pub spot_direction: Vec3,
    /// How sharply it dims away from the cone's axis, from 0 to 128.
    pub spot_exponent: f32,
    /// Half the cone's angle: up to 90 degrees, or 180 for no cone.
    pub spot_cutoff: f32,
    /// The constant, linear and quadratic terms of what its brightness is divided by.
    pub attenuation: Vec3,
}

/// One field of a [`Light`], as `glLight` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightParameter {
    /// `GL_AMBIENT`
    Ambient(Vec4),
    /// `GL_DIFFUSE`
    Diffuse(Vec4),
    /// `GL_SPECULAR`
    Specular(Vec4),
    /// `GL_POSITION`, which the current modelview matrix transforms.
    Position(Vec4),
    /// `GL_SPOT_DIRECTION`, which the current modelview matrix transforms.
    SpotDirection(Vec3),
    /// `GL_SPOT_EXPONENT`
    SpotExponent(f32),
    /// `GL_SPOT_CUTOFF`
    SpotCutoff(f32),
    /// `GL_CONSTANT_ATTENUATION`
    ConstantAttenuation(f32),
    /// `GL_LINEAR_ATTENUATION`
    LinearAttenuation(f32),
    /// `GL_QUADRATIC_ATTENUATION`
    QuadraticAttenuation(f32),
}

impl Light {
    fn initial(index: usize) -> Self {
        let color = if index == 0 { Vec4::ONE } else { Vec4::W };
        Self {
            ambient: Vec4::W,
            diffuse: color,
            specular: color,
            position: Vec4::Z,
            spot_direction: Vec3::NEG_Z,
            spot_exponent: 0.0,
            spot_cutoff: 180.0,
            attenuation: Vec3::X,
        }
    }

    pub(crate) fn is_positional(&self) -> bool {
        self.position.w != 0.0
    }

    pub(crate) fn is_spot(&self) -> bool {
        self.spot_cutoff != 180.0
    }

    /// The light's place, or the unit vector toward it if it has none.
    pub(crate) fn place_or_direction(&self) -> Vec3 {
        let Self { position, .. } = self;
        if self.is_positional() {
            position.truncate() / position.w
        } else {
            position.truncate().normalize_or_zero()
        }
    }

    /// The cone's unit axis, and the cosine of its cutoff.
    pub(crate) fn cone(&self) -> Vec4 {
        self.spot_direction.normalize_or_zero().extend(self.spot_cutoff.to_radians().cos().max(0.0))
    }

    pub(crate) fn set(&mut self, parameter: LightParameter, modelview: &Mat4) -> Checked<bool> {
        use LightParameter::*;
        let attenuate = |term: &mut f32, value: f32| {
            InvalidValue.unless(value >= 0.0, "an attenuation is negative")?;
            Ok(assign(term, value))
        };
        Ok(match parameter {
            Ambient(color) => assign(&mut self.ambient, color),
            Diffuse(color) => assign(&mut self.diffuse, color),
            Specular(color) => assign(&mut self.specular, color),
            Position(position) => assign(&mut self.position, *modelview * position),
            SpotDirection(direction) => {
                assign(&mut self.spot_direction, (*modelview * direction.extend(0.0)).truncate())
            }
            SpotExponent(exponent) => assign(&mut self.spot_exponent, checked_exponent(exponent)?),
            SpotCutoff(degrees) => {
                let valid = (0.0..=90.0).contains(&degrees) || degrees == 180.0;
                InvalidValue.unless(valid, "a spot cutoff is 0 to 90 degrees, or 180")?;
                assign(&mut self.spot_cutoff, degrees)
            }
            ConstantAttenuation(value) => attenuate(&mut self.attenuation.x, value)?,
            LinearAttenuation(value) => attenuate(&mut self.attenuation.y, value)?,
            QuadraticAttenuation(value) => attenuate(&mut self.attenuation.z, value)?,
        })
    }
}

/// How one side of a surface answers to light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// What it gives off unlit.
    pub emission: Vec4,
    /// What it reflects of ambient light.
    pub ambient: Vec4,
    /// What it scatters of direct light. This alpha is the lit colour's alpha.
    pub diffuse: Vec4,
    /// What it reflects as highlights.
    pub specular: Vec4,
    /// How tight its highlights are, from 0 to 128.
    pub shininess: f32,
    /// Its colours in colour-index mode, which are kept but never drawn.
    pub color_indexes: Vec3,
}

/// One field of a [`Material`], as `glMaterial` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaterialParameter {
    /// `GL_EMISSION`
    Emission(Vec4),
    /// `GL_AMBIENT`
    Ambient(Vec4),
    /// `GL_DIFFUSE`
    Diffuse(Vec4),
    /// `GL_AMBIENT_AND_DIFFUSE`
    AmbientAndDiffuse(Vec4),
    /// `GL_SPECULAR`
    Specular(Vec4),
    /// `GL_SHININESS`
    Shininess(f32),
    /// `GL_COLOR_INDEXES`
    ColorIndexes(Vec3),
}

impl Default for Material {
    fn default() -> Self {
        Self {
            emission: Vec4::W,
            ambient: Vec3::splat(0.2).extend(1.0),
            diffuse: Vec3::splat(0.8).extend(1.0),
            specular: Vec4::W,
            shininess: 0.0,
            color_indexes: Vec3::new(0.0, 1.0, 1.0),
        }
    }
}

impl Material {
    pub(crate) fn set_colors(&mut self, which: ColorMaterial, color: Vec4) {
        match which {
            ColorMaterial::Emission => self.emission = color,
            ColorMaterial::Ambient => self.ambient = color,
            ColorMaterial::Diffuse => self.diffuse = color,
            ColorMaterial::Specular => self.specular = color,
            ColorMaterial::AmbientAndDiffuse => (self.ambient, self.diffuse) = (color, color),
        }
    }

    pub(crate) fn with(mut self, parameter: MaterialParameter) -> Checked<Self> {
        use MaterialParameter::*;
        match parameter {
            Emission(color) => self.emission = color,
            Ambient(color) => self.ambient = color,
            Diffuse(color) => self.diffuse = color,
            AmbientAndDiffuse(color) => (self.ambient, self.diffuse) = (color, color),
            Specular(color) => self.specular = color,
            Shininess(exponent) => self.shininess = checked_exponent(exponent)?,
            ColorIndexes(indexes) => self.color_indexes = indexes,
        }
        Ok(self)
    }
}

fn checked_exponent(exponent: f32) -> Checked<f32> {
    InvalidValue.unless((0.0..=128.0).contains(&exponent), "an exponent is outside 0 to 128")?;
    Ok(exponent)
}

/// One setting of the lighting model, as `glLightModel` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightModel {
    /// `GL_LIGHT_MODEL_AMBIENT`
    Ambient(Vec4),
    /// `GL_LIGHT_MODEL_LOCAL_VIEWER`
    LocalViewer(bool),
    /// `GL_LIGHT_MODEL_TWO_SIDE`
    TwoSide(bool),
    /// `GL_LIGHT_MODEL_COLOR_CONTROL`
    ColorControl(ColorControl),
}

/// All of lighting. The materials are read through [`State::material`](super::State::material).
#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    /// Whether colours are interpolated.
    pub shade_model: ShadeModel,
    /// The lights.
    pub lights: [Light; LIGHTS],
    /// The light that comes from nowhere.
    pub ambient: Vec4,
    /// Whether highlights are seen from the eye rather than from infinitely far along z.
    pub local_viewer: bool,
    /// Whether back faces are lit with the back material and reversed normals.
    pub two_side: bool,
    /// When highlights are added.
    pub color_control: ColorControl,
    /// What follows the current colour while colour material is enabled.
    pub color_material: (Face, ColorMaterial),
    pub(crate) materials: [Material; 2],
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            shade_model: ShadeModel::Smooth,
            lights: std::array::from_fn(Light::initial),
            ambient: Vec3::splat(0.2).extend(1.0),
            local_viewer: false,
            two_side: false,
            color_control: ColorControl::SingleColor,
            color_material: (Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse),
            materials: Default::default(),
        }
    }
}

impl Lighting {
    pub(crate) fn set_model(&mut self, setting: LightModel) -> bool {
        match setting {
            LightModel::Ambient(color) => assign(&mut self.ambient, color),
            LightModel::LocalViewer(on) => assign(&mut self.local_viewer, on),
            LightModel::TwoSide(on) => assign(&mut self.two_side, on),
            LightModel::ColorControl(control) => assign(&mut self.color_control, control),
        }
    }
}
