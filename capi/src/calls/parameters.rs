//! Fog, lighting and points: the settings that C chooses by name, and the queries for them.

use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{Numbers, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME};
use crate::session::Session;
use crate::value::{color, number, numbers};
use fixedgl::ErrorKind::InvalidEnum;
use fixedgl::{
    Face, FogParameter, LightModel, LightParameter, MaterialParameter, PointParameter, Side,
};

fn light_index(light: u32) -> usize {
    light.wrapping_sub(GL_LIGHT0) as usize
}

impl Session {
    pub fn fog<T: Scalar>(&mut self, name: u32, value: Numbers<T>) -> Checked {
        use FogParameter::*;
        self.gl.fog(match name {
            GL_FOG_MODE => Mode(value.choice()?),
            GL_FOG_DENSITY => Density(value.float()?),
            GL_FOG_START => Start(value.float()?),
            GL_FOG_END => End(value.float()?),
            GL_FOG_COLOR => Color(value.color()?),
            GL_FOG_COORD_SRC => Source(value.choice()?),
            GL_FOG_DISTANCE_MODE_NV => Distance(value.choice()?),
            GL_FOG_INDEX => Index(value.float()?),
            _ => return Err(UNKNOWN_NAME),
        });
        Ok(())
    }

    pub fn light<T: Scalar>(&mut self, light: u32, name: u32, value: Numbers<T>) -> Checked {
        use LightParameter::*;
        let parameter = match name {
            GL_AMBIENT => Ambient(value.color()?),
            GL_DIFFUSE => Diffuse(value.color()?),
            GL_SPECULAR => Specular(value.color()?),
            GL_POSITION => Position(value.vec4()?),
            GL_SPOT_DIRECTION => SpotDirection(value.vec3()?),
            GL_SPOT_EXPONENT => SpotExponent(value.float()?),
            GL_SPOT_CUTOFF => SpotCutoff(value.float()?),
            GL_CONSTANT_ATTENUATION => ConstantAttenuation(value.float()?),
            GL_LINEAR_ATTENUATION => LinearAttenuation(value.float()?),
            GL_QUADRATIC_ATTENUATION => QuadraticAttenuation(value.float()?),
            _ => return Err(UNKNOWN_NAME),
        };
        self.gl.light(light_index(light), parameter);
        Ok(())
    }

    pub fn get_light<T: Scalar>(&mut self, light: u32, name: u32, out: Out<T>) -> Checked {
        let light = self.state().lighting.lights.get(light_index(light));
        let light = light.ok_or(Refusal::Because(InvalidEnum, "no such light"))?;
        let value = match name {
            GL_AMBIENT => color(light.ambient),
            GL_DIFFUSE => color(light.diffuse),
            GL_SPECULAR => color(light.specular),
            GL_POSITION => numbers(light.position.to_array()),
            GL_SPOT_DIRECTION => numbers(light.spot_direction.to_array()),
            GL_SPOT_EXPONENT => number(light.spot_exponent),
            GL_SPOT_CUTOFF => number(light.spot_cutoff),
            GL_CONSTANT_ATTENUATION => number(light.attenuation.x),
            GL_LINEAR_ATTENUATION => number(light.attenuation.y),
            GL_QUADRATIC_ATTENUATION => number(light.attenuation.z),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn light_model<T: Scalar>(&mut self, name: u32, value: Numbers<T>) -> Checked {
        self.gl.light_model(match name {
            GL_LIGHT_MODEL_AMBIENT => LightModel::Ambient(value.color()?),
            GL_LIGHT_MODEL_LOCAL_VIEWER => LightModel::LocalViewer(value.flag()?),
            GL_LIGHT_MODEL_TWO_SIDE => LightModel::TwoSide(value.flag()?),
            GL_LIGHT_MODEL_COLOR_CONTROL => LightModel::ColorControl(value.choice()?),
            _ => return Err(UNKNOWN_NAME),
        });
        Ok(())
    }

    pub fn material<T: Scalar>(&mut self, face: Face, name: u32, value: Numbers<T>) -> Checked {
        use MaterialParameter::*;
        let parameter = match name {
            GL_EMISSION => Emission(value.color()?),
            GL_AMBIENT => Ambient(value.color()?),
            GL_DIFFUSE => Diffuse(value.color()?),
            GL_AMBIENT_AND_DIFFUSE => AmbientAndDiffuse(value.color()?),
            GL_SPECULAR => Specular(value.color()?),
            GL_SHININESS => Shininess(value.float()?),
            GL_COLOR_INDEXES => ColorIndexes(value.vec3()?),
            _ => return Err(UNKNOWN_NAME),
        };
        self.gl.material(face, parameter);
        Ok(())
    }

    pub fn get_material<T: Scalar>(&mut self, face: Face, name: u32, out: Out<T>) -> Checked {
        let material = self.state().material(match face {
            Face::Front => Side::Front,
            Face::Back => Side::Back,
            Face::FrontAndBack => return Err(Refusal::Because(InvalidEnum, "name one side")),
        });
        let value = match name {
            GL_EMISSION => color(material.emission),
            GL_AMBIENT => color(material.ambient),
            GL_DIFFUSE => color(material.diffuse),
            GL_SPECULAR => color(material.specular),
            GL_SHININESS => number(material.shininess),
            GL_COLOR_INDEXES => numbers(material.color_indexes.to_array()),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn point_parameter<T: Scalar>(&mut self, name: u32, value: Numbers<T>) -> Checked {
        use PointParameter::*;
        self.gl.point_parameter(match name {
            GL_POINT_SIZE_MIN => SizeMin(value.float()?),
            GL_POINT_SIZE_MAX => SizeMax(value.float()?),
            GL_POINT_FADE_THRESHOLD_SIZE => FadeThreshold(value.float()?),
            GL_POINT_DISTANCE_ATTENUATION => Attenuation(value.vec3()?),
            GL_POINT_SPRITE_COORD_ORIGIN => SpriteOrigin(value.choice()?),
            _ => return Err(UNKNOWN_NAME),
        });
        Ok(())
    }
}
