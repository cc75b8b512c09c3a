//! The recorded frame: four streams, and the draws that cut them up.

use super::layout::LayoutId;
use super::{Elements, Format, Layout, Pipeline, Primitive, Raster, Stream, UniformRange};
use crate::state::Attribute;
use glam::Vec4;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How the driver wants uniform buffers bound, in `vec4`s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UniformLimits {
    pub alignment: usize,
    /// How much of the object stream a shader sees at once.
    pub window: usize,
}

/// Where one attribute of a resident draw comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Constant(Vec4),
    Array { buffer: glow::Buffer, offset: usize, stride: usize, format: Format },
}

/// The inputs of a resident draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Inputs(pub [Option<Input>; Attribute::COUNT]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Stream(LayoutId),
    /// An index into the recorder's inputs.
    Resident(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Span {
    Vertices {
        first: usize,
        count: usize,
    },
    /// In `buffer`, or else in the index stream.
    Indices {
        buffer: Option<glow::Buffer>,
        first: usize,
        count: usize,
    },
}

/// One draw call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub pipeline: Pipeline,
    pub source: Source,
    pub span: Span,
    /// Where its object entries start.
    pub window: usize,
    pub instances: usize,
}

/// Collects vertices into batches, and batches into draws. It never calls GL.
pub(crate) struct Recorder {
    pub vertices: Stream<f32>,
    pub indices: Stream<u32>,
    pub objects: Stream<Vec4>,
    pub uniforms: Stream<Vec4>,
    pub draws: Vec<Draw>,
    pub rasters: Vec<Raster>,
    pub inputs: Vec<Inputs>,
    pub diagonal: super::Diagonal,

    pub(super) layout: Layout,
    /// The index of the current object entry, within the window.
    pub(super) object: f32,
    /// How many vertices of this layout fit before the open block.
    pub(super) committed: usize,
    pub(super) batch: Batch,
    pipeline: Pipeline,
    window: usize,
    limits: UniformLimits,
    submission: u64,
}

/// The draw that is still growing.
#[derive(Default)]
pub(super) struct Batch {
    pub first_vertex: usize,
    /// `None` for as long as the vertices can be drawn in their own order.
    pub first_index: Option<usize>,
}

/// Past three quarters of these sizes the streams are submitted and rewound, so that they never
/// outgrow them but for a giant block. In four copies they come to 60 MiB.
const VERTEX_BYTES: usize = 8 << 20;
const INDEX_BYTES: usize = 4 << 20;
const OBJECT_BYTES: usize = 2 << 20;
const UNIFORM_BYTES: usize = 1 << 20;
const DRAWS: usize = 1 << 14;

/// Submissions are numbered across all contexts, since textures that they share bear the numbers.
fn next_submission() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Recorder {
    pub fn new(limits: UniformLimits) -> Self {
        Self {
            vertices: Stream::default(),
            indices: Stream::default(),
            objects: Stream::default(),
            uniforms: Stream::default(),
            draws: Vec::new(),
            rasters: Vec::new(),
            inputs: Vec::new(),
            diagonal: Default::default(),
            layout: Layout::new(Default::default(), Default::default()),
            object: 0.0,
            committed: 0,
            batch: Batch::default(),
            pipeline: Pipeline::default(),
            window: 0,
            limits,
            submission: next_submission(),
        }
    }

    /// The number of the submission that what is being recorded will be part of.
    pub fn submission(&self) -> u64 {
        self.submission
    }

    /// The memory that the streams take beside the GPU's buffers.
    pub fn heap_bytes(&self) -> usize {
        self.vertices.heap_bytes()
            + self.indices.heap_bytes()
            + self.objects.heap_bytes()
            + self.uniforms.heap_bytes()
    }

    /// Whether a stream that grows with every block is due for a rewind.
    #[inline]
    pub fn is_full(&self) -> bool {
        (self.vertices.len > VERTEX_BYTES / 4 * 3 / size_of::<f32>())
            | (self.indices.len > INDEX_BYTES / 4 * 3 / size_of::<u32>())
            | (self.objects.len > OBJECT_BYTES / 4 * 3 / size_of::<Vec4>())
    }

    /// [`is_full`](Self::is_full), and likewise for what only grows with changes of state.
    pub fn is_due(&self) -> bool {
        self.is_full()
            || self.uniforms.len > UNIFORM_BYTES / 4 * 3 / size_of::<Vec4>()
            || self.draws.len().max(self.rasters.len()) > DRAWS
    }

    #[inline]
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    #[inline]
    pub fn set_pipeline(&mut self, pipeline: Pipeline) {
        if pipeline != self.pipeline {
            self.close_batch();
            self.pipeline = pipeline;
        }
    }

    pub fn set_layout(&mut self, layout: &Layout) {
        if layout.id != self.layout.id {
            self.close_batch();
            self.layout = *layout;
            // Vertices are found by index alone, so each starts at a multiple of its stride.
            self.vertices.align(layout.stride);
            self.committed = self.vertices.len / layout.stride;
            self.batch.first_vertex = self.committed;
        }
    }

    /// The index of `raster`, which is that of the last one if they are equal.
    pub fn add_raster(&mut self, raster: Raster) -> u32 {
        if self.rasters.last() != Some(&raster) {
            self.rasters.push(raster);
        }
        self.rasters.len() as u32 - 1
    }

    /// Has `write` add a uniform block, and points `range` at it unless that holds the same.
    #[inline]
    pub fn add_uniforms(
        &mut self,
        range: &mut UniformRange,
        write: impl FnOnce(&mut Stream<Vec4>),
    ) {
        let before = self.uniforms.len;
        self.uniforms.align(self.limits.alignment);
        let start = self.uniforms.len;
        write(&mut self.uniforms);
        let (earlier, block) = self.uniforms.items().split_at(start);
        let held = earlier.get(range.start as usize..(range.start + range.len) as usize);
        if block.is_empty() || held == Some(block) {
            self.uniforms.len = before;
        } else {
            *range = UniformRange { start: start as u32, len: block.len() as u32 };
        }
    }

    /// Has `write` fill the object entry, `len` long, of the vertices that follow.
    #[inline]
    pub fn place_object(&mut self, len: usize, write: impl FnOnce(&mut [Vec4])) {
        if !self.window_has_room(len) {
            self.open_window();
        }
        self.object = (self.objects.len - self.window) as i32 as f32;
        write(self.objects.extend(len));
    }

    #[inline]
    fn window_has_room(&self, len: usize) -> bool {
        self.objects.len + len <= self.window + self.limits.window
    }

    fn open_window(&mut self) {
        self.close_batch();
        self.objects.align(self.limits.alignment);
        self.window = self.objects.len;
    }

    /// Adds a draw of vertices that are on the GPU. [`place_object`](Self::place_object) must
    /// follow. With the length of its `entry`, it may become one more instance of the last draw.
    pub fn add_resident(&mut self, inputs: &Inputs, span: Span, entry: Option<usize>) {
        self.close_batch();
        if self.inputs.last() != Some(inputs) {
            self.inputs.push(inputs.clone());
        }
        let source = Source::Resident(self.inputs.len() - 1);
        let repeats =
            self.draws.last().is_some_and(|last| (last.source, last.span) == (source, span));
        if !entry.is_some_and(|len| repeats && self.add_instance(len)) {
            self.open_window();
            self.push_draw(source, span);
        }
    }

    /// Adds an instance to the last draw, if that is resident, is in the present state and has room
    /// for one more entry of `len`. [`place_object`](Self::place_object) must then follow.
    #[inline]
    pub fn add_instance(&mut self, len: usize) -> bool {
        let open = self.window_has_room(len) && self.batch.first_vertex == self.committed;
        let last = self.draws.last_mut().filter(|last| {
            open && matches!(last.source, Source::Resident(_))
                && last.window == self.window
                && last.window + last.instances * len == self.objects.len
                && last.pipeline == self.pipeline
        });
        last.map(|last| last.instances += 1).is_some()
    }

    /// The span that draws `elements` of resident vertices, with indices streamed if need be.
    pub fn resident_span(&mut self, primitive: Primitive, elements: Elements) -> Span {
        self.close_batch();
        let count = primitive.index_count(elements.len());
        let span = Span::Indices { buffer: None, first: self.indices.len, count };
        match elements {
            Elements::Run { first, .. } if primitive.is_list() => {
                return Span::Vertices { first, count };
            }
            Elements::Run { first, count: vertices } => {
                primitive.assemble(self.diagonal, vertices, self.indices.extend(count), |at| {
                    (first + at) as u32
                });
            }
            Elements::Indexed(indices) => {
                indices.assemble(primitive, self.diagonal, self.indices.extend(count), 0)
            }
        }
        span
    }

    /// Turns the open batch into a draw, if there is anything in it.
    pub fn close_batch(&mut self) {
        let next = Batch { first_vertex: self.committed, first_index: None };
        let Batch { first_vertex, first_index } = std::mem::replace(&mut self.batch, next);
        if first_vertex != self.committed {
            let span = match first_index {
                Some(first) => {
                    Span::Indices { buffer: None, first, count: self.indices.len - first }
                }
                None => {
                    Span::Vertices { first: first_vertex, count: self.committed - first_vertex }
                }
            };
            self.push_draw(Source::Stream(self.layout.id), span);
        }
    }

    fn push_draw(&mut self, source: Source, span: Span) {
        let (pipeline, window) = (self.pipeline, self.window);
        self.draws.push(Draw { pipeline, source, span, window, instances: 1 });
    }

    /// Forgets the draws, which the driver now has. The streams go on from where they are.
    pub fn submitted(&mut self) {
        self.draws.clear();
        self.inputs.clear();
        self.rasters.drain(..self.rasters.len().saturating_sub(1));
        self.pipeline.raster = 0;
        self.submission = next_submission();
    }

    /// Empties the streams, just after a submission.
    pub fn rewind(&mut self) {
        self.vertices.rewind();
        self.indices.rewind();
        self.objects.rewind();
        self.uniforms.rewind();
        (self.committed, self.window, self.batch) = (0, 0, Batch::default());
        self.pipeline.uniforms = Default::default();
    }
}
