//! OpenGL 2.1's shaders and programs, in GLSL 1.10 and 1.20.
//!
//! [`Context::build_program`](crate::Context::build_program) is the short way to one. A program may
//! leave either stage to fixed function, and it sees all of fixed function's state.
#![doc = include_str!("../../docs/shaders.md")]

mod attributes;
mod carried;
mod executable;
mod handles;
mod value_types;
mod values;

pub(crate) use executable::*;
pub use fixedgl_glsl::{
    Image as SamplerImage, Resources as ShaderLimits, Sampler, Scalar as ScalarType,
    Shape as ValueShape,
};
pub use handles::*;
pub use value_types::*;
pub(crate) use values::*;
