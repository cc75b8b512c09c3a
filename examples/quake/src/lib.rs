//! A GLQuake-style renderer: real Quake maps, or a built-in level, drawn through `begin` and `end`.
//!
//! [`game`] finds the files, [`level`] makes plain data of them, [`renderer`] and [`things`] draw
//! that, and [`Quake`] flies the camera.

#![expect(missing_docs, reason = "a library only for the sake of the tests, benchmark and gallery")]

mod args;
pub mod game;
pub mod level;
pub mod renderer;
pub mod things;
mod viewer;

use fixedgl::Context;
pub use viewer::Quake;
