//! What is handed to the back end to draw: four streams, and the draws that cut them up.

use super::raster::Raster;
use super::stream::Stream;
use crate::geometry::{Format, IndexType, LayoutId, Primitive, Topology};
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{PerUnit, TextureTarget};
use glam::Vec4;

/// Part of a stream or of one of a recording's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub start: u32,
    pub len: u32,
}

impl Stretch {
    #[inline]
    pub fn between(start: usize, end: usize) -> Self {
        Self { start: start as u32, len: (end - start) as u32 }
    }

    #[inline]
    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[self.start as usize..][..self.len as usize]
    }
}

/// The state of a batch, as handles and indices that are quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pipeline {
    /// `None` if it failed to compile, which drops the draws.
    pub program: Option<glow::Program>,
    pub topology: Topology,
    /// An index into the rasters.
    pub raster: u32,
    /// The blocks of the vertex and the fragment shader, in the uniform stream.
    pub uniforms: [Stretch; 2],
    pub textures: PerUnit<(TextureTarget, glow::Texture), IMAGE_UNITS>,
}

/// Where the shader's attribute at `location` is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    /// `None` is the vertex stream.
    pub buffer: Option<glow::Buffer>,
    /// Whether later frames will point here too, so that it is worth a vertex array.
    pub is_lasting: bool,
    pub offset: u32,
    pub location: u8,
    pub stride: u16,
    pub format: Format,
}

impl std::hash::Hash for Pointer {
    /// The rest nearly always follows from these, and every draw from a buffer looks some up.
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.buffer, self.offset).hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum VertexSource {
    Stream(LayoutId),
    Arrays { pointers: Stretch, constants: Stretch },
}

/// The vertices that a draw takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub primitive: Primitive,
    /// In vertices, or in indices if there are any.
    pub stretch: Stretch,
    /// Their type and their buffer, for which `None` is the index stream.
    pub indices: Option<(IndexType, Option<glow::Buffer>)>,
}

impl Span {
    #[inline]
    pub fn in_index_stream(topology: Topology, stretch: Stretch) -> Self {
        Self { primitive: topology.into(), stretch, indices: Some((IndexType::UnsignedInt, None)) }
    }
}

/// One draw call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub pipeline: Pipeline,
    pub source: VertexSource,
    pub span: Span,
    /// Where the palette that it sees starts in the object stream, if it sees one.
    pub window: Option<u32>,
    /// What goes into the program's one loose uniform: an object entry, or the index of the first.
    pub own: Stretch,
    pub instances: u32,
}

pub(crate) struct Recording {
    pub vertices: Stream<f32>,
    pub indices: Stream<u32>,
    pub objects: Stream<Vec4>,
    pub uniforms: Stream<Vec4>,
    pub draws: Vec<Draw>,
    pub rasters: Vec<Raster>,
    pub pointers: Vec<Pointer>,
    /// Locations, with their one value.
    pub constants: Vec<(u8, Vec4)>,
    pub own: Vec<Vec4>,
}

impl Default for Recording {
    /// At their largest, in three sets, the streams come to 45 MiB. At first they hold a usual frame,
    /// which would otherwise have its batches cut while they grow.
    fn default() -> Self {
        Self {
            vertices: Stream::new([2 << 20, 8 << 20]),
            indices: Stream::new([1 << 20, 4 << 20]),
            objects: Stream::new([512 << 10, 2 << 20]),
            uniforms: Stream::new([256 << 10, 1 << 20]),
            draws: Vec::new(),
            rasters: Vec::new(),
            pointers: Vec::new(),
            constants: Vec::new(),
            own: Vec::new(),
        }
    }
}

impl Recording {
    /// The memory that the streams take beside the GPU's buffers.
    pub fn heap_bytes(&self) -> usize {
        self.vertices.heap_bytes()
            + self.indices.heap_bytes()
            + self.objects.heap_bytes()
            + self.uniforms.heap_bytes()
    }
}
