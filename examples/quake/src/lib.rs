//! A GLQuake-style renderer: real Quake maps, or a built-in level, drawn through `begin` and `end`.
//!
//! [`level`] loads or builds plain data, [`renderer`] draws it, and [`Quake`] flies the camera.

#![expect(missing_docs, reason = "a library only for the sake of the tests, benchmark and gallery")]

pub mod level;
pub mod renderer;
mod viewer;

use fixedgl::Context;
pub use viewer::Quake;
