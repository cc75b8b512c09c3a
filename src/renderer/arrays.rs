//! Drawing from arrays: the caller's, a buffer's, or a staged block's.
//!
//! Few vertices are converted into the open batch. Many are drawn as they lie, from a GPU copy of
//! their buffer or from a plain copy in the stream. What no stream could hold is drawn in pieces.

use super::parts::Renderer;
use super::recorder::Recorder;
use super::route::{Route, Traits};
use crate::backend::{CopyKind, Span, Stretch, VertexSource};
use crate::geometry::{
    Assembly, Column, Elements, Gather, IndexType, Indices, Primitive, Vertices,
};
use crate::shader::{Feed, Supply, list_object};
use crate::software::Job;
use crate::state::{Attribute, Attributes, State};
use crate::vocabulary::Checked;
use std::ops::Range;

/// From this many indices on, a draw call from GPU copies costs less than joining a batch.
const RESIDENT_ELEMENTS: usize = 192;
/// From this many vertices on, a plain copy and a draw call cost less than converting them.
const PLAIN_VERTICES: usize = 256;
/// The parts of one piece. Their vertices fit a stream in any layout.
const PIECE: usize = 2048;

impl Renderer {
    pub fn draw_arrays(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        primitive: Primitive,
        elements: Elements,
    ) -> Checked {
        self.add_extras(vertices.extras());
        let job = Job::whole(vertices, primitive, elements);
        self.witness(state, || std::iter::once(job.clone()));
        self.draw_job(state, &job)?;
        self.count_draw(state, elements.len().min(elements.span().len()));
        Ok(())
    }

    #[inline]
    pub(super) fn draw_job(&mut self, state: &State, job: &Job) -> Checked {
        let Job { vertices, primitive, elements, ref parts } = *job;
        let Route::Gpu(shape) = self.route(state, Traits::of(primitive, vertices.present())) else {
            return self.draw_on_cpu(state, job);
        };
        let assembly = Assembly { primitive, shape };
        if parts.is_empty() {
            return vertices.column(Attribute::Position).map(drop);
        }
        let resident =
            elements.len() >= RESIDENT_ELEMENTS && self.earns_copies(state, vertices, elements)?;
        let draw = |this: &mut Self, assembly, elements: Elements, parts| match resident {
            true => this.draw_resident(state, vertices, assembly, elements, parts),
            false => this.draw_streamed(state, vertices, assembly, elements, parts),
        };
        if draw(self, assembly, elements, parts.clone())? {
            return Ok(());
        }
        let (mut piece, list) =
            (std::mem::take(&mut self.piece), Assembly::list(assembly.topology()));
        piece.resize(assembly.room(PIECE), 0);
        let outcome = parts.clone().step_by(PIECE).try_for_each(|start| {
            let len = assembly.fill_elements(
                elements,
                start..parts.end.min(start + PIECE),
                &mut piece,
                0,
            );
            draw(self, list, Elements::Indexed(piece[..len].into()), 0..list.primitive.parts(len))
                .map(drop)
        });
        self.piece = piece;
        outcome
    }

    /// Whether the driver can take `elements` as they are, without indices of the layer's own.
    #[inline]
    fn draws_as_given(
        &self,
        state: &State,
        assembly: Assembly,
        elements: Elements,
        parts: &Range<usize>,
    ) -> bool {
        assembly.is_native()
            && *parts == (0..assembly.primitive.parts(elements.len()))
            && !self.needs_loose_primitives(state)
    }

    /// Calls `each` with every column that can matter.
    #[inline]
    fn survey<'a>(
        &self,
        state: &State,
        vertices: &'a dyn Vertices,
        mut each: impl FnMut(Column<'a>),
    ) -> Checked {
        let read = self.attributes_read(state) | Attributes::of(&[Attribute::Position]);
        (read & vertices.present()).iter().try_for_each(|it| {
            vertices.column(it).map(|column| column.into_iter().for_each(&mut each))
        })
    }

    /// Whether all of the draw comes from settled buffers that the GPU can read as they are.
    fn earns_copies(
        &self,
        state: &State,
        vertices: &dyn Vertices,
        elements: Elements,
    ) -> Checked<bool> {
        let (count, mut all) = (elements.span().len(), true);
        // Every buffer must hear of the draw, so this does not stop at the first refusal.
        self.survey(state, vertices, |column| {
            all &= column.suits_gpu()
                && column.home.is_some_and(|home| home.earns_copy(count * column.format.size()));
        })?;
        Ok(all)
    }

    /// Gives false, having drawn nothing, if it is too large.
    fn draw_resident(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        assembly: Assembly,
        elements: Elements,
        parts: Range<usize>,
    ) -> Checked<bool> {
        let feed = Feed { supply: Supply::Single, ..Feed::stream(assembly.topology()) };
        let as_given = |first, indices| span_of(assembly, elements, first, indices);
        let is_native = self.draws_as_given(state, assembly, elements, &parts);
        let span = match elements {
            Elements::Run { first, .. } if is_native => Some(as_given(first, None)),
            Elements::Indexed(indices) if is_native => {
                self.prepare(state, feed)?;
                self.resident_indices(indices)?.map(|(buffer, first)| {
                    as_given(first, Some((indices.index_type, Some(buffer))))
                })
            }
            _ => None,
        };
        if !self.prepare_room(
            state,
            feed,
            |_| 0,
            if span.is_some() { 0 } else { assembly.room(parts.len()) },
        )? {
            return Ok(false);
        }
        self.recorder.close_batch();
        let source = self.point_at_copies(state, vertices, elements.span().end)?;
        let span = span.unwrap_or_else(|| self.stream_indices(assembly, elements, parts, 0));
        self.add_single(state, source, span);
        Ok(true)
    }

    /// The GPU's copy of their buffer and their place in it, if they have earned one.
    fn resident_indices(&mut self, indices: Indices) -> Checked<Option<(glow::Buffer, usize)>> {
        let Some(home) = indices.home else { return Ok(None) };
        let (offset, size) = (home.offset_of(indices.bytes), indices.index_type.size());
        // WebGL takes the highest index of a type for a restart.
        let restarts = u64::from(indices.highest) + 1 == 1 << (8 * size);
        if restarts || !offset.is_multiple_of(size) || !home.earns_copy(indices.bytes.len()) {
            return Ok(None);
        }
        let (buffer, _) =
            self.gate.enter()?.resident(home, CopyKind::Indices, || Ok(home.bytes()))?;
        Ok(Some((buffer, offset / size)))
    }

    /// Gives false, having drawn nothing, if it is too large.
    #[inline]
    fn draw_streamed(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        assembly: Assembly,
        elements: Elements,
        parts: Range<usize>,
    ) -> Checked<bool> {
        let span = elements.span();
        // Copying a vertex for each index is less work than copying all between a few far apart.
        let sparse = span.len() > 2 * elements.len();
        if !sparse
            && span.len() >= PLAIN_VERTICES
            && self.draw_plain_copy(state, vertices, assembly, elements, parts.clone())?
        {
            return Ok(true);
        }
        let (feed, indices) = (Feed::stream(assembly.topology()), assembly.room(parts.len()));
        let in_order = Elements::Run { first: 0, count: elements.len() };
        let whole_span = Elements::Run { first: span.start, count: span.len() };
        for (copied, drawn) in
            [(whole_span, elements), (elements, in_order)].into_iter().skip(sparse.into())
        {
            if self.prepare_room(
                state,
                feed,
                |stride| stride.saturating_mul(copied.len()),
                indices,
            )? {
                self.gather(state, vertices, copied)?;
                self.recorder.commit(assembly, drawn, parts);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes `elements` the open block. There must be room.
    #[inline]
    pub(super) fn gather(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        elements: Elements,
    ) -> Checked {
        self.place_changed_object(state);
        let (fade, Recorder { layout, object, recording, .. }) =
            (self.vertex_fade(state), &mut self.recorder);
        Gather { layout, vertices, elements, current: &state.current, object: *object, fade }
            .write(recording.vertices.ahead())?;
        recording.vertices.len += elements.len() * layout.stride;
        Ok(())
    }

    /// Gives false, having drawn nothing, if the GPU cannot take the vertices as they lie.
    fn draw_plain_copy(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        assembly: Assembly,
        elements: Elements,
        parts: Range<usize>,
    ) -> Checked<bool> {
        let (span, mut suits, mut words) = (elements.span(), true, 0);
        self.survey(state, vertices, |column| {
            suits &= column.suits_gpu();
            words += column.extent(&span).len().div_ceil(4);
        })?;
        let fades_colors = state.shading.fades() && vertices.present().contains(Attribute::Color);
        if !suits || fades_colors && self.vertex_fade(state).is_some() {
            return Ok(false);
        }
        let is_whole = self.draws_as_given(state, assembly, elements, &parts);
        let feed = Feed { supply: Supply::Single, ..Feed::stream(assembly.topology()) };
        // A buffer's indices can stay on the GPU if they count from the first vertex that is copied.
        let as_given = match elements {
            Elements::Run { .. } => is_whole.then_some((0, None)),
            Elements::Indexed(indices) if is_whole && span.start == 0 => {
                self.prepare(state, feed)?;
                let copy = self.resident_indices(indices)?;
                copy.map(|(buffer, first)| (first, Some((indices.index_type, Some(buffer)))))
            }
            Elements::Indexed(_) => None,
        };
        let indices = if as_given.is_some() { 0 } else { assembly.room(parts.len()) };
        if !self.prepare_room(state, feed, |_| words, indices)?
            || fades_colors && self.vertex_fade(state).is_some()
        {
            return Ok(false);
        }
        self.recorder.close_batch();
        let source = self.point_at_plain_copies(state, vertices, &span)?;
        let span = match as_given {
            Some((first, indices)) => span_of(assembly, elements, first, indices),
            None => {
                self.stream_indices(assembly, elements, parts, (span.start as u32).wrapping_neg())
            }
        };
        self.add_single(state, source, span);
        Ok(true)
    }

    fn stream_indices(
        &mut self,
        assembly: Assembly,
        elements: Elements,
        parts: Range<usize>,
        shift: u32,
    ) -> Span {
        let (start, stream) =
            (self.recorder.recording.indices.len, &mut self.recorder.recording.indices);
        stream.len += assembly.fill_elements(elements, parts, stream.ahead(), shift);
        Span::in_index_stream(assembly.topology(), Stretch::between(start, stream.len))
    }

    pub(super) fn add_single(&mut self, state: &State, source: VertexSource, span: Span) {
        let layout = &self.prepared.needs.object;
        self.recorder.add_single(source, span, |entry| list_object(entry, layout, state, None));
    }
}

/// All of `elements`, from vertex or index `first` on.
#[inline]
fn span_of(
    assembly: Assembly,
    elements: Elements,
    first: usize,
    indices: Option<(IndexType, Option<glow::Buffer>)>,
) -> Span {
    let Assembly { primitive, .. } = assembly;
    let count = if assembly.is_list() {
        assembly.room(primitive.parts(elements.len()))
    } else {
        elements.len()
    };
    Span { primitive, stretch: Stretch::between(first, first + count), indices }
}
