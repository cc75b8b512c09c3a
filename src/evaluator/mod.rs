//! Evaluators: polynomial maps from one or two parameters to a vertex and its attributes.

mod map;
mod samples;

pub use map::*;
pub(crate) use samples::*;
