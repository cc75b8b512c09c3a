//! Evaluators: polynomial maps from one or two parameters to a vertex and its attributes.

mod bezier;
mod map;

pub use map::*;
