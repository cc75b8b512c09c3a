//! A caller's program within the generated shaders.
//!
//! Its `main` becomes a function that the layer's own calls. So its vertices come from the same
//! streams, its matrices from the same palette, and its uniforms from the same blocks, and the
//! alpha test, clip planes and fades wrap round it as they do round fixed function.

mod built_ins;
mod fitting;
mod generate;
mod uniforms;

pub(crate) use fitting::*;
