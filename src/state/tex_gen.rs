//! Generated texture coordinates.

use super::transform::plane_to_eye;
use crate::vocabulary::ErrorKind::InvalidEnum;
use crate::vocabulary::{Checked, assign};
use glam::{Mat4, Vec4};

gl_enum! {
    /// One of the four texture coordinates.
    TexCoordName {
        S = "GL_S" 0x2000,
        T = "GL_T" 0x2001,
        R = "GL_R" 0x2002,
        Q = "GL_Q" 0x2003,
    }

    /// What a texture coordinate is generated from.
    TexGenMode {
        ObjectLinear = "GL_OBJECT_LINEAR" 0x2401,
        EyeLinear = "GL_EYE_LINEAR" 0x2400,
        SphereMap = "GL_SPHERE_MAP" 0x2402,
        NormalMap = "GL_NORMAL_MAP" 0x8511,
        ReflectionMap = "GL_REFLECTION_MAP" 0x8512,
    }
}

/// How one texture coordinate is generated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generator {
    /// The mode.
    pub mode: TexGenMode,
    /// The plane of `ObjectLinear`.
    pub object_plane: Vec4,
    /// The plane of `EyeLinear`, in eye coordinates.
    pub eye_plane: Vec4,
}

/// One field of a [`Generator`], as `glTexGen` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TexGen {
    /// `GL_TEXTURE_GEN_MODE`
    Mode(TexGenMode),
    /// `GL_OBJECT_PLANE`
    ObjectPlane(Vec4),
    /// `GL_EYE_PLANE`, which the current modelview matrix transforms.
    EyePlane(Vec4),
}

/// The generators of s, t, r and q.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generators(pub [Generator; 4]);

impl Default for Generators {
    fn default() -> Self {
        Self([Vec4::X, Vec4::Y, Vec4::ZERO, Vec4::ZERO].map(|plane| Generator {
            mode: TexGenMode::EyeLinear,
            object_plane: plane,
            eye_plane: plane,
        }))
    }
}

impl Generators {
    pub(crate) fn set(
        &mut self,
        coord: TexCoordName,
        parameter: TexGen,
        modelview: &Mat4,
    ) -> Checked<bool> {
        let generator = &mut self.0[coord as usize];
        Ok(match parameter {
            TexGen::Mode(mode) => {
                let components = match mode {
                    TexGenMode::SphereMap => 2,
                    TexGenMode::NormalMap | TexGenMode::ReflectionMap => 3,
                    TexGenMode::ObjectLinear | TexGenMode::EyeLinear => 4,
                };
                let valid = (coord as usize) < components;
                InvalidEnum.unless(valid, "that mode does not yield that coordinate")?;
                assign(&mut generator.mode, mode)
            }
            TexGen::ObjectPlane(plane) => assign(&mut generator.object_plane, plane),
            TexGen::EyePlane(plane) => {
                assign(&mut generator.eye_plane, plane_to_eye(plane, modelview))
            }
        })
    }
}
