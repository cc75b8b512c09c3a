//! Lights, materials and the lighting model.

use super::current::{Attribute, Attributes, Current};
use super::raster::{Face, Side};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::limits::LIGHTS;
use crate::vocabulary::{Checked, assign};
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
    /// The attributes that hold these colours of `side`.
    #[inline]
    pub(crate) fn attributes(self, side: Side) -> Attributes {
        use Attribute::*;
        side.of_front(match self {
            Self::Emission => Attributes::of(&[FrontEmission]),
            Self::Ambient => Attributes::of(&[FrontAmbient]),
            Self::Diffuse => Attributes::of(&[FrontDiffuse]),
            Self::Specular => Attributes::of(&[FrontSpecular]),
            Self::AmbientAndDiffuse => Attributes::of(&[FrontAmbient, FrontDiffuse]),
        })
    }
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

    #[inline]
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
        Current::default().material(Side::Front)
    }
}

const COLOR_INDEXES: Vec3 = Vec3::new(0.0, 1.0, 1.0);

impl Side {
    /// The attributes of this side's material that correspond to those of the `front`.
    #[inline]
    fn of_front(self, front: Attributes) -> Attributes {
        front.shifted(
            self as u32 * (Attribute::BackEmission as u32 - Attribute::FrontEmission as u32),
        )
    }

    /// The attributes that hold this side's material, in the order of [`Material`]'s fields.
    #[inline]
    pub(crate) fn material_attributes(self) -> Attributes {
        self.of_front(Attributes::span(Attribute::FrontEmission, Attribute::FrontShininess))
    }
}

impl Current {
    /// The material of `side`, with no colour tracked and the initial colour indexes.
    #[inline]
    pub(crate) fn material(&self, side: Side) -> Material {
        let first = [Attribute::FrontEmission, Attribute::BackEmission][side as usize] as usize;
        let [emission, ambient, diffuse, specular, shininess] =
            std::array::from_fn(|part| self.get(Attribute::ALL[first + part]));
        let (shininess, color_indexes) = (shininess.x, COLOR_INDEXES);
        Material { emission, ambient, diffuse, specular, shininess, color_indexes }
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
}

impl MaterialParameter {
    /// The attributes that this sets on `face`, and their value.
    #[inline]
    pub(crate) fn as_attributes(self, face: Face) -> Checked<(Attributes, Vec4)> {
        let colors = |which: ColorMaterial| which.attributes(Side::Front);
        let (front, value) = match self {
            Self::Emission(color) => (colors(ColorMaterial::Emission), color),
            Self::Ambient(color) => (colors(ColorMaterial::Ambient), color),
            Self::Diffuse(color) => (colors(ColorMaterial::Diffuse), color),
            Self::AmbientAndDiffuse(color) => (colors(ColorMaterial::AmbientAndDiffuse), color),
            Self::Specular(color) => (colors(ColorMaterial::Specular), color),
            Self::Shininess(exponent) => {
                let value = Vec4::W.with_x(checked_exponent(exponent)?);
                (Attributes::of(&[Attribute::FrontShininess]), value)
            }
            Self::ColorIndexes(_) => (Attributes::NONE, Vec4::ZERO),
        };
        let [front, back] = Side::BOTH.map(|side| side.of_front(front));
        let attributes = match face {
            Face::Front => front,
            Face::Back => back,
            Face::FrontAndBack => front | back,
        };
        Ok((attributes, value))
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

/// All of lighting. The materials are read through [`State::material`](crate::State::material).
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// The rest of each material is among the current attributes, since it can vary like them.
    pub(crate) color_indexes: [Vec3; 2],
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
            color_indexes: [COLOR_INDEXES; 2],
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
