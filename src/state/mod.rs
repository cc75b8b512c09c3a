//! The fixed-function state as plain data: a file per topic, with the spec's defaults and checks.
//!
//! Nothing here knows about GL contexts or batches. [`Context::state`](crate::Context::state)
//! lends the whole of it, which answers what `glGet` answers in C.

mod attrib;
mod capability;
mod constructors;
mod current;
mod fog;
mod fragment;
mod framebuffer;
mod framebuffer_bindings;
mod grid;
mod hints;
mod lighting;
mod pixel_store;
mod pixel_transfer;
mod raster;
mod raster_position;
mod shading;
mod tex_env;
mod tex_gen;
mod transform;
mod whole;

pub use attrib::*;
pub use capability::*;
pub use current::*;
pub use fog::*;
pub use fragment::*;
pub use framebuffer::*;
pub use framebuffer_bindings::*;
pub use grid::*;
pub use hints::*;
pub use lighting::*;
pub use pixel_store::*;
pub use pixel_transfer::*;
pub use raster::*;
pub use raster_position::*;
pub use shading::*;
pub use tex_env::*;
pub use tex_gen::*;
pub use transform::*;
pub use whole::*;
