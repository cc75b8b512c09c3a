//! Texture units, and the parameters of textures, environments and coordinate generation.

use super::vertices::{unit_from_sgis, unit_index};
use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{Numbers, Out};
use crate::refusal::{Checked, UNKNOWN_NAME};
use crate::session::Session;
use crate::value::{color, named, number, numbers, units};
use fixedgl::{CombineFunction, TexCoordName, TexEnv, TexGen, TexParameter, TextureTarget};

/// The dot products of `GL_EXT_texture_env_dot3` have numbers of their own.
fn combine_function<T: Scalar>(value: Numbers<T>) -> Checked<CombineFunction> {
    match value.integer()? as u32 {
        GL_DOT3_RGB_EXT => Ok(CombineFunction::Dot3Rgb),
        GL_DOT3_RGBA_EXT => Ok(CombineFunction::Dot3Rgba),
        _ => value.choice(),
    }
}

/// Which of a combiner's arguments `GL_SRC1_RGB` and its like name.
fn argument(name: u32) -> usize {
    (name % 8) as usize
}

impl Session {
    #[inline]
    pub fn active_texture(&mut self, unit: u32) {
        self.gl.active_texture(unit_index(unit));
    }

    /// `GL_SGIS_multitexture` has one selector for textures and for arrays.
    pub fn select_texture(&mut self, unit: u32) -> Checked {
        let unit = unit_from_sgis(unit);
        self.client_active_texture(unit).map(|()| self.active_texture(unit))
    }

    pub fn tex_parameter<T: Scalar>(
        &mut self,
        target: TextureTarget,
        name: u32,
        value: Numbers<T>,
    ) -> Checked {
        use TexParameter::*;
        let parameter = match name {
            GL_TEXTURE_MIN_FILTER => MinFilter(value.choice()?),
            GL_TEXTURE_MAG_FILTER => MagFilter(value.choice()?),
            GL_TEXTURE_WRAP_S => WrapS(value.choice()?),
            GL_TEXTURE_WRAP_T => WrapT(value.choice()?),
            GL_TEXTURE_WRAP_R => WrapR(value.choice()?),
            GL_TEXTURE_BORDER_COLOR => BorderColor(value.color()?),
            GL_TEXTURE_PRIORITY => Priority(value.float()?),
            GL_TEXTURE_MIN_LOD => MinLod(value.float()?),
            GL_TEXTURE_MAX_LOD => MaxLod(value.float()?),
            GL_TEXTURE_LOD_BIAS => LodBias(value.float()?),
            GL_TEXTURE_BASE_LEVEL => BaseLevel(value.unsigned()?),
            GL_TEXTURE_MAX_LEVEL => MaxLevel(value.unsigned()?),
            GL_DEPTH_TEXTURE_MODE => DepthMode(value.choice()?),
            GL_TEXTURE_COMPARE_MODE => CompareMode(value.choice()?),
            GL_TEXTURE_COMPARE_FUNC => CompareFunc(value.choice()?),
            GL_GENERATE_MIPMAP => GenerateMipmap(value.flag()?),
            GL_TEXTURE_MAX_ANISOTROPY_EXT => MaxAnisotropy(value.float()?),
            _ => return Err(UNKNOWN_NAME),
        };
        self.gl.tex_parameter(target, parameter);
        Ok(())
    }

    pub fn get_tex_parameter<T: Scalar>(
        &mut self,
        target: TextureTarget,
        name: u32,
        out: Out<T>,
    ) -> Checked {
        let texture = self.tex_parameters(target);
        let value = match name {
            GL_TEXTURE_MIN_FILTER => named(texture.min_filter),
            GL_TEXTURE_MAG_FILTER => named(texture.mag_filter),
            GL_TEXTURE_WRAP_S => named(texture.wrap[0]),
            GL_TEXTURE_WRAP_T => named(texture.wrap[1]),
            GL_TEXTURE_WRAP_R => named(texture.wrap[2]),
            GL_TEXTURE_BORDER_COLOR => color(texture.border_color),
            GL_TEXTURE_PRIORITY => units([texture.priority]),
            GL_TEXTURE_RESIDENT => number(true),
            GL_TEXTURE_MIN_LOD => number(texture.min_lod),
            GL_TEXTURE_MAX_LOD => number(texture.max_lod),
            GL_TEXTURE_LOD_BIAS => number(texture.lod_bias),
            GL_TEXTURE_BASE_LEVEL => number(texture.base_level),
            GL_TEXTURE_MAX_LEVEL => number(texture.max_level),
            GL_DEPTH_TEXTURE_MODE => named(texture.depth_mode),
            GL_TEXTURE_COMPARE_MODE => named(texture.compare_mode),
            GL_TEXTURE_COMPARE_FUNC => named(texture.compare_func),
            GL_GENERATE_MIPMAP => number(texture.generate_mipmap),
            GL_TEXTURE_MAX_ANISOTROPY_EXT => number(texture.max_anisotropy),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    #[inline]
    pub fn tex_env<T: Scalar>(&mut self, target: u32, name: u32, value: Numbers<T>) -> Checked {
        use TexEnv::*;
        self.gl.tex_env(match (target, name) {
            (GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS) => LodBias(value.float()?),
            (GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB) => CoordReplace(value.flag()?),
            (GL_TEXTURE_ENV, _) => match name {
                GL_TEXTURE_ENV_MODE => Mode(value.choice()?),
                GL_TEXTURE_ENV_COLOR => Color(value.color()?),
                GL_COMBINE_RGB => CombineRgb(combine_function(value)?),
                GL_COMBINE_ALPHA => CombineAlpha(value.choice()?),
                GL_SRC0_RGB..=GL_SRC2_RGB => SourceRgb(argument(name), value.choice()?),
                GL_SRC0_ALPHA..=GL_SRC2_ALPHA => SourceAlpha(argument(name), value.choice()?),
                GL_OPERAND0_RGB..=GL_OPERAND2_RGB => OperandRgb(argument(name), value.choice()?),
                GL_OPERAND0_ALPHA..=GL_OPERAND2_ALPHA => {
                    OperandAlpha(argument(name), value.choice()?)
                }
                GL_RGB_SCALE => RgbScale(value.float()?),
                GL_ALPHA_SCALE => AlphaScale(value.float()?),
                _ => return Err(UNKNOWN_NAME),
            },
            _ => return Err(UNKNOWN_NAME),
        });
        Ok(())
    }

    pub fn get_tex_env<T: Scalar>(&mut self, target: u32, name: u32, out: Out<T>) -> Checked {
        let env = &self.state().unit().env;
        let (rgb, alpha) = (&env.rgb.arguments, &env.alpha.arguments);
        let value = match (target, name) {
            (GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS) => number(env.lod_bias),
            (GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB) => number(env.coord_replace),
            (GL_TEXTURE_ENV, _) => match name {
                GL_TEXTURE_ENV_MODE => named(env.mode),
                GL_TEXTURE_ENV_COLOR => color(env.color),
                GL_COMBINE_RGB => named(env.rgb.function),
                GL_COMBINE_ALPHA => named(env.alpha.function),
                GL_SRC0_RGB..=GL_SRC2_RGB => named(rgb[argument(name)].source),
                GL_SRC0_ALPHA..=GL_SRC2_ALPHA => named(alpha[argument(name)].source),
                GL_OPERAND0_RGB..=GL_OPERAND2_RGB => named(rgb[argument(name)].operand),
                GL_OPERAND0_ALPHA..=GL_OPERAND2_ALPHA => named(alpha[argument(name)].operand),
                GL_RGB_SCALE => number(env.rgb.scale),
                GL_ALPHA_SCALE => number(env.alpha.scale),
                _ => return Err(UNKNOWN_NAME),
            },
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn tex_gen<T: Scalar>(
        &mut self,
        coord: TexCoordName,
        name: u32,
        value: Numbers<T>,
    ) -> Checked {
        let parameter = match name {
            GL_TEXTURE_GEN_MODE => TexGen::Mode(value.choice()?),
            GL_OBJECT_PLANE => TexGen::ObjectPlane(value.vec4()?),
            GL_EYE_PLANE => TexGen::EyePlane(value.vec4()?),
            _ => return Err(UNKNOWN_NAME),
        };
        self.gl.tex_gen(coord, parameter);
        Ok(())
    }

    pub fn get_tex_gen<T: Scalar>(
        &mut self,
        coord: TexCoordName,
        name: u32,
        out: Out<T>,
    ) -> Checked {
        let generator = &self.state().unit().generators.0[coord as usize];
        let value = match name {
            GL_TEXTURE_GEN_MODE => named(generator.mode),
            GL_OBJECT_PLANE => numbers(generator.object_plane.to_array()),
            GL_EYE_PLANE => numbers(generator.eye_plane.to_array()),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }
}
