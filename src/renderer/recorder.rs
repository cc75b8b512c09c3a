//! Collecting vertices into batches, and batches into draws. Nothing here calls GL.
//!
//! While no stream [is full](Recorder::is_full) there is room for one draw's state and for a few
//! hundred vertices. Whoever writes more asks [`has_room`](Recorder::has_room) first.

use crate::backend::{Draw, Pipeline, Raster, Recording, Span, Stretch, VertexSource};
use crate::geometry::{
    Assembly, Diagonal, Elements, Job, Layout, Primitive, REACH, SHORT_PATTERN, Shape, Topology,
};
use crate::shader::{LONGEST_ENTRY, Values};
use crate::state::Current;
use crate::vocabulary::Features;
use glam::Vec4;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) struct Recorder {
    pub recording: Recording,
    pub layout: Layout,
    /// The index of the current object entry, within the window.
    pub object: f32,
    /// How many vertices of this layout fit before the open block.
    pub committed: usize,
    /// Where the growing draw starts among the vertices, and among the indices once it needs any.
    first_vertex: usize,
    first_index: Option<usize>,
    pipeline: Pipeline,
    /// The values of the pipeline's uniform blocks, and room to list the next.
    blocks: [Vec<Vec4>; 3],
    window: usize,
    own_entry: Stretch,
    features: Features,
    submission: u64,
}

/// The draws after which a rewind is due.
const DRAWS: usize = 1 << 14;

/// Submissions are numbered across all contexts, since textures that they share bear the numbers.
fn next_submission() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Recorder {
    pub fn new(features: Features) -> Self {
        Self {
            recording: Recording::default(),
            layout: Layout::default(),
            object: 0.0,
            committed: 0,
            first_vertex: 0,
            first_index: None,
            pipeline: Pipeline::default(),
            blocks: Default::default(),
            window: 0,
            own_entry: Stretch::default(),
            features,
            submission: next_submission(),
        }
    }

    /// The number of the submission that what is being recorded will be part of.
    pub fn submission(&self) -> u64 {
        self.submission
    }

    /// Whether something that grows with every block is due for a rewind.
    #[inline]
    pub fn is_full(&self) -> bool {
        let Recording { vertices, indices, objects, draws, .. } = &self.recording;
        vertices.is_full() | indices.is_full() | objects.is_full() | (draws.len() > DRAWS)
    }

    /// [`is_full`](Self::is_full), and likewise for what only grows with changes of state.
    pub fn is_due(&self) -> bool {
        self.is_full() || self.recording.uniforms.is_full() || self.recording.rasters.len() > DRAWS
    }

    /// Whether so many `words` of vertices and `indices` fit. If not, they will after a rewind.
    #[inline]
    pub fn has_room(&mut self, words: usize, indices: usize) -> bool {
        self.recording.vertices.ask_for(words + REACH) & self.has_index_room(indices)
    }

    #[inline]
    pub fn has_index_room(&mut self, indices: usize) -> bool {
        self.recording.indices.ask_for(indices + self.unindexed_vertices())
    }

    /// The vertices of the open batch that get indices only once a block needs some.
    #[inline]
    fn unindexed_vertices(&self) -> usize {
        if self.is_indexed() { 0 } else { self.committed - self.first_vertex }
    }

    /// Whether the open batch is drawn by indices.
    pub fn is_indexed(&self) -> bool {
        self.first_index.is_some()
    }

    #[inline]
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    #[inline]
    pub fn set_pipeline(&mut self, pipeline: &Pipeline) {
        if *pipeline != self.pipeline {
            self.close_batch();
            self.pipeline = *pipeline;
        }
    }

    pub fn set_layout(&mut self, layout: &Layout) {
        if layout.id != self.layout.id {
            self.close_batch();
            self.layout = *layout;
            self.realign();
        }
    }

    /// Vertices are found by index alone, so each starts at a multiple of its stride.
    pub fn realign(&mut self) {
        let (vertices, stride) = (&mut self.recording.vertices, self.layout.stride as u32);
        self.committed = (vertices.len as u32).div_ceil(stride) as usize;
        // At the stream's very end there may be no room for that, nor then for any vertex.
        self.committed -= usize::from(self.committed * self.layout.stride > vertices.capacity());
        vertices.len = vertices.len.max(self.committed * self.layout.stride);
        self.first_vertex = self.committed;
    }

    /// The index of `raster`, which is that of the last one if they are equal.
    pub fn add_raster(&mut self, raster: Raster) -> u32 {
        let rasters = &mut self.recording.rasters;
        if rasters.last() != Some(&raster) {
            rasters.push(raster);
        }
        rasters.len() as u32 - 1
    }

    /// Where the uniform block at `binding` lies once it has the values that `list` gives.
    #[inline]
    pub fn add_uniforms(&mut self, binding: usize, list: impl FnOnce(&mut Vec<Vec4>)) -> Stretch {
        let [held @ .., listed] = &mut self.blocks;
        listed.clear();
        list(listed);
        let bits = bytemuck::cast_slice::<Vec4, u8>;
        if listed.is_empty() || bits(listed) == bits(&held[binding]) {
            return self.pipeline.uniforms[binding];
        }
        let stream = &mut self.recording.uniforms;
        stream.align(self.features.uniform_alignment);
        let start = stream.len;
        stream.extend(listed.len()).copy_from_slice(listed);
        std::mem::swap(listed, &mut held[binding]);
        Stretch::between(start, stream.len)
    }

    /// Has `list` give the palette the object entry of the vertices that follow.
    #[inline(always)]
    pub fn place_object(&mut self, list: impl FnOnce(&mut Values)) {
        if !self.window_has_room() {
            self.close_batch();
            self.recording.objects.align(self.features.uniform_alignment);
            self.window = self.recording.objects.len;
        }
        let objects = &mut self.recording.objects;
        self.object = (objects.len - self.window) as i32 as f32;
        let mut entry = Values { room: &mut objects.ahead()[..LONGEST_ENTRY], len: 0 };
        list(&mut entry);
        objects.len += entry.len;
    }

    #[inline]
    fn window_has_room(&self) -> bool {
        self.recording.objects.len + LONGEST_ENTRY <= self.window + self.features.object_window
    }

    /// Adds a vertex to the open block, unless the stream has no room.
    #[inline(always)]
    pub fn try_vertex(&mut self, position: glam::Vec3, current: &Current) -> bool {
        let Some(words) = self.recording.vertices.try_extend(self.layout.stride) else {
            return false;
        };
        self.layout.pack(words, position.extend(self.object), current);
        true
    }

    /// [`try_vertex`](Self::try_vertex) with a w, which must be 1 unless the layout has room for it.
    #[inline]
    pub fn try_vertex4(&mut self, position: Vec4, current: &Current) -> bool {
        let Some(words) = self.recording.vertices.try_extend(self.layout.stride) else {
            return false;
        };
        self.layout.pack_homogeneous(words, position, self.object, current);
        true
    }

    /// Commits the open block's `count` vertices, as separate points, lines or triangles.
    #[inline]
    pub fn commit_list(&mut self, topology: Topology, count: usize) {
        let (list, run) = (Assembly::list(topology), Elements::Run { first: 0, count });
        if self.is_indexed() || !self.try_commit(list.primitive, Diagonal::default(), count) {
            self.commit(list, run, 0..list.primitive.parts(count));
        }
    }

    /// The words of the open block.
    #[inline]
    pub fn open_words(&self) -> Range<usize> {
        self.committed * self.layout.stride..self.recording.vertices.len
    }

    /// How many vertices the open block has.
    #[inline]
    pub fn open_vertices(&self) -> usize {
        // The stream is far too short to overflow, and the narrow division is the quicker.
        (self.recording.vertices.len as u32 / self.layout.stride as u32) as usize - self.committed
    }

    /// Commits the open block's `count` vertices as whole parts, if that is one of the quick cases.
    #[inline]
    pub fn try_commit(&mut self, primitive: Primitive, diagonal: Diagonal, count: usize) -> bool {
        let index_count = primitive.parts(count) * primitive.topology().corners();
        if self.first_index.is_none() {
            if primitive.is_list() {
                self.committed += index_count;
                self.recording.vertices.len = self.open_words().start;
            }
            return primitive.is_list();
        }
        if index_count <= SHORT_PATTERN
            && primitive.topology() == Topology::Triangles
            && let Some(out) = self.recording.indices.try_extend(index_count)
        {
            let pattern = primitive.short_pattern(diagonal);
            *out = std::array::from_fn::<_, SHORT_PATTERN, _>(|at| {
                self.committed as u32 + pattern[at]
            });
            self.committed += count;
            return true;
        }
        false
    }

    /// Commits some `parts` of the open block, which holds the span of `elements`.
    pub fn commit(&mut self, assembly: Assembly, elements: Elements, parts: Range<usize>) {
        let (span, is_run) = (elements.span(), matches!(elements, Elements::Run { .. }));
        let is_whole = parts == (0..assembly.primitive.parts(elements.len()));
        if let Shape::Whole(diagonal) = assembly.shape
            && is_run
            && is_whole
            && self.try_commit(assembly.primitive, diagonal, span.len())
        {
            return;
        }
        let shift = self
            .start_indices(span.len(), assembly.room(parts.len()))
            .wrapping_sub(span.start as u32);
        let indices = &mut self.recording.indices;
        indices.len += assembly.fill_elements(elements, parts, indices.ahead(), shift);
    }

    /// Commits the open block's `count` vertices, with `indices` that are already broken down.
    #[inline]
    pub fn commit_assembled(&mut self, indices: &[u8], count: usize) {
        let base = self.start_indices(count, indices.len());
        for (out, &index) in self.recording.indices.extend(indices.len()).iter_mut().zip(indices) {
            *out = base + u32::from(index);
        }
    }

    /// Commits `count` vertices that indices will follow for, and gives the first one's.
    #[inline]
    fn start_indices(&mut self, count: usize, indices: usize) -> u32 {
        if self.first_index.is_none() {
            self.index_batch(indices);
        }
        self.committed += count;
        (self.committed - count) as u32
    }

    /// Gives the batch's vertices so far the indices that they have done without, before `next` more.
    fn index_batch(&mut self, next: usize) {
        if !self.has_index_room(next) {
            self.close_batch();
        }
        let (so_far, indices) = (self.first_vertex..self.committed, &mut self.recording.indices);
        self.first_index = Some(indices.len);
        for (out, vertex) in indices.extend(so_far.len()).iter_mut().zip(so_far) {
            *out = vertex as u32;
        }
    }

    /// Turns the open batch into a draw, if there is anything in it.
    #[inline]
    pub fn close_batch(&mut self) {
        let first_index = self.first_index.take();
        let first_vertex = std::mem::replace(&mut self.first_vertex, self.committed);
        if first_vertex != self.committed {
            let topology = self.pipeline.topology;
            let span = match first_index {
                Some(first) => Span::in_index_stream(
                    topology,
                    Stretch::between(first, self.recording.indices.len),
                ),
                None => Span {
                    primitive: topology.into(),
                    stretch: Stretch::between(first_vertex, self.committed),
                    indices: None,
                },
            };
            self.push_draw(VertexSource::Stream(self.layout.id), span, true, Stretch::default());
        }
    }

    /// Has `list` give the object entry of the [single](Self::add_single) draws that follow.
    #[inline]
    pub fn place_own_entry(&mut self, list: impl FnOnce(&mut Vec<Vec4>)) {
        let start = self.recording.own.len();
        list(&mut self.recording.own);
        self.own_entry = Stretch::between(start, self.recording.own.len());
    }

    /// Adds a draw from arrays. The batch must be closed.
    #[inline]
    pub fn add_single(&mut self, source: VertexSource, span: Span) {
        self.push_draw(source, span, false, self.own_entry);
    }

    /// Adds the indices of `job` to the last draw, which ends the index stream, if there is room and
    /// there are still so many `draws`.
    #[inline]
    pub fn extend_last_draw(&mut self, draws: usize, assembly: Assembly, job: &Job) -> bool {
        let Recording { indices, draws: all, .. } = &mut self.recording;
        let fits = all.len() == draws && indices.ask_for(assembly.room(job.parts.len()));
        let Some(last) = all.last_mut().filter(|_| fits) else { return false };
        let added = assembly.fill_elements(job.elements, job.parts.clone(), indices.ahead(), 0);
        indices.len += added;
        last.span.stretch.len += added as u32;
        true
    }

    /// Adds a draw from arrays with one instance, whose entry has just been placed.
    pub fn add_instanced(&mut self, source: VertexSource, span: Span) {
        let start = self.recording.own.len();
        self.recording.own.push(Vec4::splat(self.object));
        self.push_draw(source, span, true, Stretch::between(start, start + 1));
    }

    /// The last draw, if the next entry could be one more instance of it. `entries_end` is where
    /// the palette ended after its last.
    #[inline]
    pub fn growing_draw(&mut self, entries_end: usize) -> Option<&mut Draw> {
        let adjacent = self.window_has_room()
            && self.first_vertex == self.committed
            && self.recording.objects.len == entries_end;
        let last = self.recording.draws.last_mut().filter(|_| adjacent)?;
        (last.own.len > 0
            && last.window == Some(self.window as u32)
            && last.pipeline == self.pipeline)
            .then_some(last)
    }

    fn push_draw(&mut self, source: VertexSource, span: Span, sees_palette: bool, own: Stretch) {
        let (pipeline, window) = (self.pipeline, sees_palette.then_some(self.window as u32));
        self.recording.draws.push(Draw { pipeline, source, span, window, own, instances: 1 });
    }

    /// Forgets the draws, which the driver now has. The streams go on from where they are.
    pub fn submitted(&mut self) {
        let Recording { draws, rasters, pointers, constants, own, .. } = &mut self.recording;
        draws.clear();
        pointers.clear();
        constants.clear();
        own.clear();
        rasters.drain(..rasters.len().saturating_sub(1));
        self.pipeline.raster = 0;
        self.submission = next_submission();
    }

    /// Notes that the streams are empty again.
    pub fn rewound(&mut self) {
        (self.committed, self.first_vertex, self.first_index, self.window) = (0, 0, None, 0);
        self.pipeline.uniforms = Default::default();
        self.blocks.iter_mut().for_each(Vec::clear);
    }
}
