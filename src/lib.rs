//! OpenGL 1.x immediate mode and fixed function on GL 3.3 core, GLES 3.0 and WebGL2.

#[macro_use]
mod gl_enum;

mod backend;
mod context;
mod error;
mod evaluator;
pub mod fade;
mod geometry;
pub mod limits;
mod pixels;
mod render_mode;
mod shader;
mod software;
mod state;
mod texture;

pub use backend::{Capabilities, FramebufferInfo};
pub use context::*;
pub use error::{Error, ErrorKind, Misuse};
pub use evaluator::{EvalGrids, EvalMap, GridAxis, Map1, Map2, MapAxis};
pub use geometry::*;
pub use gl_enum::GlEnum;
pub use pixels::*;
pub use render_mode::*;
pub use shader::ShaderSource;
pub use state::*;
pub use texture::*;
pub use {glam, glow};

#[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
mod host;

#[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
pub use host::*;
#[cfg(feature = "image")]
pub use image;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use winit;
