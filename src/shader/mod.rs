//! From the state to a canonical key, from the key to GLSL, and the uniforms that go with it.
//!
//! The key holds only enums and flags, with whatever cannot show left at its default. Every number
//! is a uniform, so a running fade or a changing fog compiles nothing.

mod generate;
mod key;
mod needs;
mod template;
mod uniforms;

pub use generate::ShaderSource;

pub(crate) use generate::generate;
pub(crate) use key::{Inputs, ShaderKey, Stages};
pub(crate) use needs::Needs;
pub(crate) use uniforms::{write_fragment_state, write_object, write_vertex_state};
