//! The vertices between `begin` and `end`.
//!
//! They go straight into the stream if the GPU can take them as they are. Otherwise the block is
//! *staged* on the heap, by the same code, and then drawn like arrays. A block that outgrows either
//! is drawn in pieces, so its length has no limit.

use super::parts::{Dirty, OpenBlock, Renderer};
use super::route::{Route, Traits};
use crate::backend::Stream;
use crate::geometry::Job;
use crate::geometry::{Assembly, Elements, Layout, Packed, Primitive, Shape, Topology};
use crate::shader::Feed;
use crate::state::{Attribute, Attributes, Current, FadeMethod, PolygonMode, State};
use crate::vocabulary::{Checked, NO_MEMORY};
use glam::{Vec3, Vec4};
use std::ops::Range;

const STAGED_BYTES: usize = 256 << 10;
/// Taking a multiple of this many vertices out of a block's middle leaves its other parts as they are.
const WHOLE_PARTS: usize = 12;
/// The last parts can depend on where the block ends.
const UNSETTLED_PARTS: usize = 2;

/// Vertices that were taken out of the open block.
pub(crate) struct Taken {
    words: Vec<f32>,
    layout: Layout,
    /// Whether each has its w in place of an object entry.
    was_staged: bool,
}

impl Renderer {
    #[inline(always)]
    pub fn begin(&mut self, state: &State, primitive: Primitive) -> Checked {
        self.block.primitive = primitive;
        if self.block.ready_for == Some(primitive.topology()) && self.is_settled(state) {
            self.place_changed_object(state);
            return Ok(());
        }
        self.open(state, false)
    }

    /// Chooses where the block's vertices go. If it fails, they are staged.
    #[inline(never)]
    fn open(&mut self, state: &State, must_stage: bool) -> Checked {
        let primitive = self.block.primitive;
        let varying = self.extras | Attribute::Color.into();
        let must_stage = must_stage || self.watching.is_some();
        let (mut outcome, mut direct) = (Ok(()), false);
        self.block.ready_for = None;
        if let Route::Gpu(shape) = self.route(state, Traits::of(primitive, varying)) {
            outcome =
                self.prepare_stream(state, Feed::stream(shape.topology(primitive.topology())));
            direct = outcome.is_ok() && !must_stage && self.vertex_fade(state).is_none();
            self.block.shape = shape;
        }
        if !direct {
            self.stage(state);
        } else if self.prepared.fade != Some(FadeMethod::Vertex)
            && self.block.drawn + self.block.dropped == 0
        {
            let filled = primitive.topology() != Topology::Triangles
                || state.polygon.modes == [PolygonMode::Fill; 2];
            self.block.ready_for = filled.then_some(primitive.topology());
        }
        outcome
    }

    fn stage(&mut self, state: &State) {
        let read = self.attributes_read(state);
        let aside = self
            .block
            .aside
            .get_or_insert_with(|| (Stream::new([STAGED_BYTES; 2]), Layout::default(), 0, 1.0));
        aside.0.rewind_on_heap();
        if aside.1.id != (read, read) {
            aside.1 = Layout::new(read, read);
        }
        self.swap_staging();
    }

    fn swap_staging(&mut self) {
        if let Some((stream, layout, committed, object)) = &mut self.block.aside {
            std::mem::swap(stream, &mut self.recorder.recording.vertices);
            std::mem::swap(layout, &mut self.recorder.layout);
            std::mem::swap(committed, &mut self.recorder.committed);
            std::mem::swap(object, &mut self.recorder.object);
            self.block.is_staged ^= true;
        }
    }

    /// The attributes that the open block's vertices have.
    #[inline]
    pub fn block_attributes(&self) -> Attributes {
        self.recorder.layout.attributes()
    }

    /// Adds a vertex with a w of 1, unless there is no room.
    #[inline(always)]
    pub fn try_vertex(&mut self, position: Vec3, current: &Current) -> bool {
        self.recorder.try_vertex(position, current)
    }

    pub fn vertex(&mut self, state: &State, position: Vec4) -> Checked {
        self.make_room_for(state, Attribute::Position, position, true)?;
        self.push(state, position, &state.current)
    }

    fn push(&mut self, state: &State, position: Vec4, attributes: &Current) -> Checked {
        // Each try but the last draws a piece, or moves the block to where one can be drawn.
        for _ in 0..3 {
            let object = if self.block.is_staged { position.w } else { self.recorder.object };
            let held = std::mem::replace(&mut self.recorder.object, object);
            let added = self.recorder.try_vertex4(position, attributes);
            self.recorder.object = held;
            if added {
                return Ok(());
            }
            self.draw_piece(state)?;
        }
        Err(NO_MEMORY)
    }

    #[inline(always)]
    pub fn end(&mut self, state: &State) -> Checked {
        if let (Some(_), Shape::Whole(diagonal)) = (self.block.ready_for, self.block.shape) {
            let count = self.recorder.open_vertices();
            if self.recorder.try_commit(self.block.primitive, diagonal, count) {
                self.count_draw(state, count);
                return Ok(());
            }
        }
        self.close(state)
    }

    #[inline(never)]
    fn close(&mut self, state: &State) -> Checked {
        let moved = self.stage_unless_indices_fit(state);
        let count = self.recorder.open_vertices();
        let parts = self.block.primitive.parts(count);
        let drawn = self.draw_open(state, self.block.drawn.min(parts)..parts);
        self.count_draw(state, count + self.block.dropped);
        (self.block.drawn, self.block.dropped) = (0, 0);
        moved.and(drawn)
    }

    /// Tells whether that moved the block.
    fn stage_unless_indices_fit(&mut self, state: &State) -> Checked<bool> {
        let OpenBlock { primitive, shape, is_staged, .. } = self.block;
        let indices =
            Assembly { primitive, shape }.room(primitive.parts(self.recorder.open_vertices()));
        let needs_none = Assembly { primitive, shape }.is_list() && !self.recorder.is_indexed();
        if is_staged || needs_none || self.recorder.has_index_room(indices) {
            return Ok(false);
        }
        let taken = self.take_open()?;
        self.reopen(state, taken, true).map(|()| true)
    }

    /// Draws some `parts` of the open block, and ends it.
    fn draw_open(&mut self, state: &State, parts: Range<usize>) -> Checked {
        let OpenBlock { primitive, shape, is_staged, .. } = self.block;
        let elements = Elements::Run { first: 0, count: self.recorder.open_vertices() };
        if !is_staged {
            self.recorder.commit(Assembly { primitive, shape }, elements, parts);
            return Ok(());
        }
        self.swap_staging();
        let Some(aside) = self.block.aside.take() else { return Ok(()) };
        let vertices = &Packed { layout: &aside.1, words: aside.0.on_heap().unwrap_or_default() };
        let job = Job { vertices, primitive, elements, parts };
        self.witness(state, || std::iter::once(job.clone()));
        let outcome = self.draw_job(state, &job);
        self.block.aside = Some(aside);
        outcome
    }

    /// Draws what is settled of a block that has no room left, and keeps what its next parts need.
    #[cold]
    fn draw_piece(&mut self, state: &State) -> Checked {
        if self.stage_unless_indices_fit(state)? {
            return Ok(());
        }
        let (primitive, count) = (self.block.primitive, self.recorder.open_vertices());
        let parts = primitive.parts(count);
        // Fans and loops need their first vertex to the end.
        let (first, dropped, settled) = match primitive.is_list() {
            true => (0, parts * primitive.topology().corners(), parts),
            false => (
                count.min(1),
                count.saturating_sub(2 * WHOLE_PARTS) / WHOLE_PARTS * WHOLE_PARTS,
                parts.saturating_sub(UNSETTLED_PARTS),
            ),
        };
        let (drawn, was_staged) = (self.block.drawn, self.block.is_staged);
        let settled = settled.max(drawn);
        let kept = self.read_open(&[0..first, first + dropped..count])?;
        let mut outcome = self.draw_open(state, drawn..settled);
        self.block.drawn = settled - (parts - primitive.parts(count - dropped));
        self.block.dropped += dropped;
        if !was_staged {
            outcome = outcome.and_then(|()| self.rewind());
        }
        self.reopen(state, kept, was_staged).and(outcome)
    }

    /// Copies of some of the open block's vertices.
    fn read_open(&mut self, ranges: &[Range<usize>]) -> Checked<Taken> {
        let (layout, start) = (self.recorder.layout, self.recorder.open_words().start);
        let (backend, mut words) = (self.gate.enter()?, Vec::new());
        for vertices in ranges {
            let range =
                start + vertices.start * layout.stride..start + vertices.end * layout.stride;
            backend.read_vertices(&self.recorder.recording.vertices, range, &mut words)?;
        }
        Ok(Taken { words, layout, was_staged: self.block.is_staged })
    }

    /// Takes all vertices out of the open block, which is then not open until it is reopened. If
    /// that fails, they are lost and it stays open.
    pub fn take_open(&mut self) -> Checked<Taken> {
        let taken = self.read_open(std::slice::from_ref(&(0..self.recorder.open_vertices())));
        self.recorder.recording.vertices.len = self.recorder.open_words().start;
        if self.block.is_staged && taken.is_ok() {
            self.swap_staging();
        }
        taken
    }

    pub fn reopen(&mut self, state: &State, taken: Taken, must_stage: bool) -> Checked {
        self.open(state, must_stage)?;
        let mut attributes = state.current;
        taken.words.chunks_exact(taken.layout.stride).try_for_each(|vertex| {
            let position = taken.layout.unpack(vertex, &mut attributes);
            self.push(
                state,
                if taken.was_staged { Vec4::from_slice(vertex) } else { position },
                &attributes,
            )
        })
    }

    /// Sees to it that vertices can have `value`, before it becomes current.
    #[inline]
    pub fn make_room_for(
        &mut self,
        state: &State,
        attribute: Attribute,
        value: Vec4,
        in_block: bool,
    ) -> Checked {
        match attribute.is_wide(value) && !self.extras.contains(attribute) {
            true => self.widen(state, Attributes::of(&[attribute]), in_block),
            false => Ok(()),
        }
    }

    /// This happens once per attribute in a context's life.
    #[cold]
    fn widen(&mut self, state: &State, attributes: Attributes, in_block: bool) -> Checked {
        let taken = in_block.then(|| self.take_open()).transpose()?;
        self.add_extras(attributes);
        taken.map_or(Ok(()), |taken| self.reopen(state, taken, false))
    }

    /// Gives some parts of the materials a new `value`.
    #[inline]
    pub fn set_materials(
        &mut self,
        state: &mut State,
        parts: Attributes,
        value: Vec4,
        in_block: bool,
    ) -> Checked {
        let unheld = if in_block { parts - self.extras } else { Attributes::NONE };
        let new = if unheld.is_empty() { unheld } else { unheld & state.lit_materials() };
        let is_empty = || self.recorder.open_vertices() == 0;
        let reopens = !new.is_empty() && is_empty();
        if !new.is_empty() && !reopens {
            self.widen(state, new, true)?;
        }
        parts.iter().for_each(|part| state.current.set(part, value));
        if !(parts & self.restless).is_empty() {
            self.dirty |= Dirty::OBJECT;
        }
        if let Some(lighting) = &self.prepared.key.lighting
            && let uniform = parts & lighting.uniform
            && !uniform.is_empty()
        {
            let gains_gloss = !lighting.glossy && !(uniform & Attributes::SPECULAR).is_empty();
            self.prepared.materials = self.prepared.materials | uniform;
            self.dirty |= if gains_gloss { Dirty::PROGRAM } else { Dirty::UNIFORMS };
        }
        if reopens && !self.block.is_staged { self.open(state, false) } else { Ok(()) }
    }
}
