//! The public methods, a file per topic.
//!
//! Every method goes through one of two doors. [`Context::command`] is for what a display list can
//! hold, and [`Context::immediate`] for what always runs at once. Both refuse a call between
//! `begin` and `end`, and turn a failed check into a recorded error.

mod arrays;
mod attach;
mod attrib;
mod binding;
mod buffers;
mod doors;
mod error_log;
mod evaluators;
mod explain;
mod fences;
mod fog;
mod fragment;
mod frame;
mod framebuffers;
mod glu;
mod immediate;
mod layer;
mod lighting;
mod lists;
mod matrices;
mod names;
mod occlusion;
mod pixels;
#[cfg(feature = "shaders")]
mod program_objects;
#[cfg(feature = "shaders")]
mod programs;
mod raster;
mod render_mode;
mod shading;
mod spellings;
mod switches;
mod texture_images;
mod textures;

pub use attach::*;
pub use buffers::*;
pub use framebuffers::*;
pub use glu::*;
pub use layer::*;
