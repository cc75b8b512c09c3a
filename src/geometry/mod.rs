//! Begin/end, arrays and meshes, all turned into one recorded stream.
//!
//! Every primitive becomes triangles, lines or points. Vertices go into one buffer in a
//! [`Layout`] that holds only what the shader reads. Matrices go into a palette of *object
//! entries* that each vertex indexes, so a new matrix never ends a batch, and every route
//! transforms on the GPU with the same arithmetic.

mod array;
mod bake;
mod column;
mod indices;
mod interleaved;
mod layout;
mod mesh;
mod pipeline;
mod primitive;
mod recorder;
mod stream;
mod vertices;

pub use array::{Array, ArraySource, Arrays, Element};
pub use column::Scalar;
pub use indices::{Index, IndexType, Indices};
pub use interleaved::{InterleavedField, InterleavedFormat};
pub use mesh::{Mesh, MeshVertex};
pub use primitive::Primitive;

pub(crate) use bake::{Op, bake};
pub(crate) use column::{Column, Columns, Format};
pub(crate) use indices::Elements;
pub(crate) use layout::{Layout, LayoutId};
pub(crate) use mesh::Geometry;
pub(crate) use pipeline::{Feed, Pipeline, Raster, Supply, UniformRange};
pub(crate) use primitive::{Diagonal, Topology};
pub(crate) use recorder::{Draw, Input, Inputs, Recorder, Source, Span, UniformLimits};
pub(crate) use stream::Stream;
