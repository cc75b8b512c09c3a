//! Parameters from arrays, as C gives them, or from vectors.

use super::fog::FogParameter;
use super::lighting::{LightModel, LightParameter, MaterialParameter};
use super::raster::PointParameter;
use super::tex_env::TexEnv;
use super::tex_gen::TexGen;
use glam::{Vec3, Vec4};

macro_rules! constructors {
    ($($ty:ident { $($name:ident: $variant:ident($vector:ty)),+ })+) => {$(
        impl $ty {$(
            #[doc = concat!("[`", stringify!($variant), "`](Self::", stringify!($variant), ") from an array or a vector.")]
            pub fn $name(value: impl Into<$vector>) -> Self {
                Self::$variant(value.into())
            }
        )+}
    )+};
}

constructors! {
    LightParameter {
        ambient: Ambient(Vec4), diffuse: Diffuse(Vec4), specular: Specular(Vec4), position: Position(Vec4),
        spot_direction: SpotDirection(Vec3)
    }
    MaterialParameter {
        emission: Emission(Vec4), ambient: Ambient(Vec4), diffuse: Diffuse(Vec4), specular: Specular(Vec4),
        ambient_and_diffuse: AmbientAndDiffuse(Vec4)
    }
    LightModel { ambient: Ambient(Vec4) }
    FogParameter { color: Color(Vec4) }
    TexEnv { color: Color(Vec4) }
    TexGen { object_plane: ObjectPlane(Vec4), eye_plane: EyePlane(Vec4) }
    PointParameter { attenuation: Attenuation(Vec3) }
}
