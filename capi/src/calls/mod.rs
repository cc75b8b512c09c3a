//! The GL functions that need more than a conversion of each argument, as methods of `Session`.
//!
//! A method here hides the core's method of the same name, and is generic where GL has a function
//! for each type of number.

#![allow(clippy::too_many_arguments, reason = "the signatures are GL's")]

mod array_objects;
mod arrays;
mod buffers;
mod debug;
mod draws;
mod evaluators;
mod fences;
mod framebuffers;
mod generic_arrays;
mod get;
mod matrices;
mod objects;
mod parameters;
mod pixel_buffers;
mod pixels;
mod render_mode;
mod shaders;
mod state;
mod strings;
mod texture_images;
mod texture_parameters;
mod uniforms;
mod vertices;

#[cfg(feature = "glu")]
pub use pixels::byte_len;
pub use vertices::unit_from_sgis;
