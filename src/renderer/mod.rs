//! From the state and some vertices to draws, and the order in which those reach the back end.
//!
//! The [`Renderer`] reads the [`State`](crate::State) that it is lent, and hears of changes through
//! [`touch`](Renderer::touch). Every primitive becomes triangles, lines or points. Vertices go into
//! one stream, in a layout that holds only what the shader reads. Matrices go into a palette of
//! *object entries* that each vertex indexes, so a new matrix never ends a batch, and every route
//! transforms on the GPU with the same arithmetic.

mod arrays;
mod assembled;
mod block;
mod joined;
mod order;
mod parts;
mod picked;
mod pointers;
mod prepare;
mod raster;
mod recorder;
mod rectangles;
mod retained;
mod route;
mod series;
mod shaded;
mod stats;
#[cfg(feature = "shaders")]
mod user;
mod watch;

pub(crate) use order::*;
pub(crate) use parts::*;
pub use stats::*;
