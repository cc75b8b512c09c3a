//! Primitives, vertex arrays, buffer objects, meshes and display lists, as data.

mod array;
mod assembly;
mod buffer;
mod column;
mod compiler;
mod gather;
mod indices;
mod interleaved;
mod job;
mod layout;
mod mesh;
mod outline;
mod packing;
mod picks;
mod primitive;
mod retained;
mod run;
mod store;
mod vertex_fade;

pub use array::*;
pub(crate) use assembly::*;
pub use buffer::*;
pub use column::*;
pub use compiler::*;
pub(crate) use gather::*;
pub use indices::*;
pub use interleaved::*;
pub(crate) use job::*;
pub(crate) use layout::*;
pub use mesh::*;
pub(crate) use packing::*;
pub(crate) use picks::*;
pub use primitive::*;
pub(crate) use retained::*;
pub(crate) use store::*;
pub(crate) use vertex_fade::*;
