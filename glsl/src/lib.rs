//! Translates GLSL 1.10 and 1.20 into GLSL 3.30 and GLSL ES 3.00. It turns text into text, and
//! knows no GL.
//!
//! ```
//! use fixedgl_glsl::{BuiltIn, Resources, Shader, Stage, State, link};
//!
//! let resources = Resources::default();
//! let source = "uniform float share; void main() { gl_FragColor = share * gl_Fog.color; }";
//! let program = link(&[&Shader::compile(Stage::Fragment, source, &resources)?], &resources)?;
//! assert_eq!(program.uniforms[0].name, "share");
//! let fragment = program.fragment.unwrap();
//! assert_eq!(fragment.state, [(State::Fog, 5)]);
//! assert_eq!(fragment.writes(BuiltIn::FragColor), 1);
//! # Ok::<(), fixedgl_glsl::Error>(())
//! ```
//!
//! # What a host adds
//!
//! A [`Translation`] is the middle of a shader. It declares no uniform, sampler, attribute or
//! output, only the shader's own varyings, so the host is free to keep those where it likes. Before
//! the text, the host puts `#version`, the default precisions, and these functions:
//!
//! | Function | Gives |
//! |---|---|
//! | `vec4 fgl_uniform(int row)` | A row of [`Translation::rows`], counted from the start of that range |
//! | `vec4 fgl_stateN(int row)` | A row of the Nth of [`Translation::state`] |
//! | `vec4 NAME(vec3 at, …)` | A texel, for each of [`Translation::lookups`]. The coordinate is already divided, and a shadow's depth is its third part |
//!
//! After the text comes the host's `main`. It sets the [`BuiltIn`] inputs and the [`Attribute`]s,
//! calls `fgl_main()`, and reads the outputs. None of the host's names may end in an underscore and
//! a number.
//!
//! # Hostile text
//!
//! Whatever passes one of the [`limits`] is an [`Error`]. No text takes more than 1 MiB of stack
//! in an optimised build.

mod builtins;
mod calls;
mod check;
mod emit;
mod fold;
mod interface;
mod ir;
pub mod limits;
mod link;
mod log;
mod preprocess;
mod shader;
mod stage;
mod syntax;
mod target;
mod token;
mod types;

pub use builtins::{BuiltIn, Face, Level, Matrix, State};
pub use interface::{Access, Attribute, Program, TextureLookup, Translation, Uniform, UniformKind};
pub use log::{Error, Place};
pub use preprocess::EXTENSIONS;
pub use shader::Shader;
pub use target::{Resources, Stage};
pub use types::{Image, Sampler, Scalar, Shape};

/// Links `shaders`, any number to a stage. A stage with none is left to fixed function.
///
/// # Errors
/// The first way in which they do not fit each other, or `resources`.
pub fn link(shaders: &[&Shader], resources: &Resources) -> Result<Program, Error> {
    link::link(shaders, resources).map_err(|message| Error { place: None, message })
}
