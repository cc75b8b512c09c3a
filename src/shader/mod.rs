//! From the state to a canonical key, from the key to GLSL, and the uniforms that go with it.
//!
//! The key holds only enums and flags, with whatever cannot show left at its default. Every number
//! is a uniform, so a running fade or a changing fog compiles nothing.

mod block;
mod fade_method;
mod feed;
mod generate;
mod generate_stage;
mod inputs;
mod key;
mod needs;
pub mod ramp;
mod stage;
mod template;
mod uniforms;
#[cfg(feature = "shaders")]
mod user;

pub(crate) use block::*;
pub(crate) use feed::*;
pub use generate::*;
pub(crate) use inputs::*;
pub(crate) use key::*;
pub(crate) use needs::*;
#[cfg(feature = "shaders")]
pub(crate) use stage::*;
pub(crate) use uniforms::*;
#[cfg(feature = "shaders")]
pub(crate) use user::*;
