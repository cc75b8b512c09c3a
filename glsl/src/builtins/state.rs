//! The built-in uniforms: section 7.5 of GLSL 1.20.

use crate::target::{Dialect, Resources};
use crate::types::{Struct, Type};

/// A built-in uniform, named as in GLSL, less `gl_`. Its rows come in the order in which the
/// specification declares its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum State {
    Matrix {
        of: Matrix,
        inverse: bool,
        transpose: bool,
    },
    NormalMatrix,
    NormalScale,
    DepthRange,
    ClipPlane,
    Point,
    Material(Face),
    LightSource,
    LightModel,
    LightModelProduct(Face),
    LightProduct(Face),
    TextureEnvColor,
    /// For the coordinate s, t, r or q, from 0.
    EyePlane(u8),
    /// For the coordinate s, t, r or q, from 0.
    ObjectPlane(u8),
    Fog,
}

/// A matrix of fixed function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Matrix {
    /// From object to eye coordinates.
    ModelView,
    /// From eye to clip coordinates.
    Projection,
    /// From object to clip coordinates.
    ModelViewProjection,
    /// An array, with one for each set of texture coordinates.
    Texture,
}

/// A side of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// The front.
    Front,
    /// The back.
    Back,
}

/// The uniform `gl_name`, the name of its elements' type, and its length if it is an array.
pub(crate) fn state(
    name: &str,
    resources: &Resources,
) -> Option<(State, &'static str, Option<usize>)> {
    let (lights, units) = (Some(resources.lights), Some(resources.texture_coords));
    let face = if name.starts_with("Front") { Face::Front } else { Face::Back };
    let axis = |prefix| {
        ["S", "T", "R", "Q"].iter().position(|&axis| name.strip_prefix(prefix) == Some(axis))
    };
    Some(match name {
        "NormalMatrix" => (State::NormalMatrix, "mat3", None),
        "NormalScale" => (State::NormalScale, "float", None),
        "DepthRange" => (State::DepthRange, "gl_DepthRangeParameters", None),
        "ClipPlane" => (State::ClipPlane, "vec4", Some(resources.clip_planes)),
        "Point" => (State::Point, "gl_PointParameters", None),
        "FrontMaterial" | "BackMaterial" => (State::Material(face), "gl_MaterialParameters", None),
        "LightSource" => (State::LightSource, "gl_LightSourceParameters", lights),
        "LightModel" => (State::LightModel, "gl_LightModelParameters", None),
        "FrontLightModelProduct" | "BackLightModelProduct" => {
            (State::LightModelProduct(face), "gl_LightModelProducts", None)
        }
        "FrontLightProduct" | "BackLightProduct" => {
            (State::LightProduct(face), "gl_LightProducts", lights)
        }
        "TextureEnvColor" => (State::TextureEnvColor, "vec4", units),
        "Fog" => (State::Fog, "gl_FogParameters", None),
        _ => match (axis("EyePlane"), axis("ObjectPlane")) {
            (Some(axis), _) => (State::EyePlane(axis as u8), "vec4", units),
            (_, Some(axis)) => (State::ObjectPlane(axis as u8), "vec4", units),
            _ => (matrix(name)?, "mat4", units.filter(|_| name.starts_with("Texture"))),
        },
    })
}

fn matrix(name: &str) -> Option<State> {
    let (which, form) = name.split_once("Matrix")?;
    let of = match which {
        "ModelView" => Matrix::ModelView,
        "Projection" => Matrix::Projection,
        "ModelViewProjection" => Matrix::ModelViewProjection,
        "Texture" => Matrix::Texture,
        _ => return None,
    };
    let form =
        ["", "Inverse", "Transpose", "InverseTranspose"].iter().position(|&at| at == form)?;
    Some(State::Matrix { of, inverse: form & 1 != 0, transpose: form & 2 != 0 })
}

/// The structure `gl_name`.
pub(crate) fn structure(name: &str) -> Option<Struct> {
    let declarations = match name {
        "DepthRangeParameters" => "float near far diff",
        "PointParameters" => {
            "float size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation \
             distanceLinearAttenuation distanceQuadraticAttenuation"
        }
        "MaterialParameters" => "vec4 emission ambient diffuse specular float shininess",
        "LightSourceParameters" => {
            "vec4 ambient diffuse specular position halfVector vec3 spotDirection float \
             spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation \
             quadraticAttenuation"
        }
        "LightModelParameters" => "vec4 ambient",
        "LightModelProducts" => "vec4 sceneColor",
        "LightProducts" => "vec4 ambient diffuse specular",
        "FogParameters" => "vec4 color float density start end scale",
        _ => return None,
    };
    let (mut ty, mut fields) = (Type::Void, Vec::new());
    for word in declarations.split(' ') {
        match Type::named(word, Dialect::default()) {
            Some(next) => ty = next,
            None => fields.push((word.to_owned(), ty.clone())),
        }
    }
    Some(Struct::new(&format!("gl_{name}"), fields))
}
