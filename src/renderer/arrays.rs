//! Drawing from arrays: the caller's, a buffer's, or a staged block's.
//!
//! Few vertices are converted into the open batch. Many are drawn as they lie, from a GPU copy of
//! their buffer or from a plain copy in the stream. What no stream could hold is drawn in pieces.

use super::parts::{Dirty, Renderer};
use super::recorder::Recorder;
use super::route::{Route, Traits};
use crate::backend::{CopyKind, Span, Stretch, VertexSource};
use crate::geometry::{Assembly, Choice, Elements, Gather, Indices, Job, Shape, Vertices};
use crate::shader::{Details, Feed, Supply, list_own_entry};
use crate::state::{Attribute, Attributes, State};
use crate::vocabulary::Checked;

/// From this many indices on, a draw call from GPU copies costs less than joining a batch.
pub(super) const RESIDENT_ELEMENTS: usize = 192;
/// From this many vertices on, a plain copy and a draw call cost less than converting them.
const PLAIN_VERTICES: usize = 256;
/// The parts of one piece. Their vertices fit a stream in any layout.
const PIECE: usize = 2048;

/// Where the GPU reads vertices that are drawn as they lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lodging {
    /// In its copies of their buffers.
    Resident,
    /// The same, by indices in the stream that those of later draws can follow.
    Joint,
    /// In so many words of the stream.
    Plain(usize),
}

impl Renderer {
    #[inline]
    pub fn draw_arrays(&mut self, state: &State, job: &Job) -> Checked {
        self.add_extras(job.vertices.extras());
        self.witness(state, || std::iter::once(job.clone()));
        self.draw_job(state, job)?;
        self.count_draw(state, job.elements.len().min(job.elements.span().len()));
        Ok(())
    }

    #[inline]
    pub(super) fn draw_job(&mut self, state: &State, job: &Job) -> Checked {
        match self.route(state, Traits::of(job.primitive, job.vertices.present())) {
            Route::Gpu(shape) => self.draw_on_gpu(state, job, shape, Details::empty()),
            Route::Cpu | Route::Outline => {
                let span = if job.is_dense() { job.elements.span() } else { 0..0 };
                self.draw_on_cpu(state, job.vertices, span, &mut std::iter::once(job.clone()))
            }
        }
    }

    #[inline]
    pub(super) fn draw_on_gpu(
        &mut self,
        state: &State,
        job: &Job,
        shape: Shape,
        details: Details,
    ) -> Checked {
        if job.parts.is_empty() {
            return job.vertices.column(Attribute::Position).map(drop);
        }
        let assembly = Assembly { primitive: job.primitive, shape };
        let feed = Feed { details, ..Feed::stream(assembly.topology()) };
        let is_few =
            job.elements.len() < RESIDENT_ELEMENTS && job.elements.span().len() < PLAIN_VERTICES;
        if is_few && self.draw_converted(state, job, assembly, feed)? {
            return Ok(());
        }
        self.draw_many(state, job, assembly, feed)
    }

    #[inline(never)]
    fn draw_many(&mut self, state: &State, job: &Job, assembly: Assembly, feed: Feed) -> Checked {
        let lodging = self.choose_lodging(state, job)?;
        let fitted = match lodging {
            Some(lodging) => self.draw_as_they_lie(state, job, assembly, feed, lodging)?,
            None => false,
        };
        if fitted
            || lodging != Some(Lodging::Resident)
                && self.draw_converted(state, job, assembly, feed)?
        {
            return Ok(());
        }
        self.draw_in_pieces(state, job, assembly, feed.details)
    }

    #[cold]
    fn draw_in_pieces(
        &mut self,
        state: &State,
        job: &Job,
        assembly: Assembly,
        details: Details,
    ) -> Checked {
        let mut indices = std::mem::take(&mut self.scratch.indices);
        indices.resize(assembly.room(PIECE), 0);
        let outcome = job.pieces(PIECE).try_for_each(|Job { elements, parts, .. }| {
            let len = assembly.fill_elements(elements, parts, &mut indices, 0);
            let piece = Job::listed(job.vertices, assembly.topology(), &indices[..len]);
            self.draw_on_gpu(state, &piece, Shape::default(), details)
        });
        self.scratch.indices = indices;
        outcome
    }

    /// `None` if the vertices are better converted.
    #[inline]
    fn choose_lodging(&mut self, state: &State, job: &Job) -> Checked<Option<Lodging>> {
        let span = job.elements.span();
        let is_long = job.elements.len() >= RESIDENT_ELEMENTS;
        let mut resident = is_long;
        let (mut plain, mut words) = (span.len() >= PLAIN_VERTICES && job.is_dense(), 0);
        if !resident && !plain {
            return Ok(None);
        }
        let read = self.attributes_read(state) | Attribute::Position.into();
        for attribute in (read & job.vertices.present()).iter() {
            let Some(column) = job.vertices.column(attribute)? else { continue };
            let bytes = span.len().min(job.elements.len()) * column.format.size();
            // Every buffer must hear of the draw, so this does not stop at the first refusal.
            resident &= is_long && column.home.is_some_and(|it| it.earns_copy(bytes));
            column.home.map_or(Ok(()), |home| self.catch_up(home))?;
            // A converted copy starts at vertex 0 and may serve only once, so it must be cheap.
            resident &= column.suits_gpu() || span.end <= 2 * job.elements.len();
            plain &= column.suits_gpu();
            words += column.extent(&span).len().div_ceil(4);
        }
        Ok(resident.then_some(Lodging::Resident).or(plain.then_some(Lodging::Plain(words))))
    }

    /// Gives false, having drawn nothing, if that cannot be done.
    pub(super) fn draw_as_they_lie(
        &mut self,
        state: &State,
        job: &Job,
        assembly: Assembly,
        feed: Feed,
        lodging: Lodging,
    ) -> Checked<bool> {
        let (span, feed) = (job.elements.span(), Feed { supply: Supply::Single, ..feed });
        let (base, words) = match lodging {
            Lodging::Resident | Lodging::Joint => (0, 0),
            Lodging::Plain(words) => (span.start, words),
        };
        let fades_colors = |this: &Self| {
            words > 0
                && this.vertex_fade(state).is_some()
                && job.vertices.present().contains(Attribute::Color)
        };
        if fades_colors(self) {
            return Ok(false);
        }
        let as_given = match lodging {
            Lodging::Joint => None,
            _ => self.span_as_given(state, job, assembly, base)?,
        };
        let indices = if as_given.is_some() { 0 } else { assembly.room(job.parts.len()) };
        if !self.prepare_room(state, feed, |_| words, indices)? || fades_colors(self) {
            return Ok(false);
        }
        self.recorder.close_batch();
        let source = match lodging {
            Lodging::Resident | Lodging::Joint => {
                self.point_at_copies(state, job.vertices, span.end)?
            }
            Lodging::Plain(_) => self.point_at_plain_copies(state, job.vertices, &span)?,
        };
        let span = as_given.unwrap_or_else(|| {
            let (stream, shift) =
                (&mut self.recorder.recording.indices, (base as u32).wrapping_neg());
            let start = stream.len;
            stream.len +=
                assembly.fill_elements(job.elements, job.parts.clone(), stream.ahead(), shift);
            Span::in_index_stream(feed.topology, Stretch::between(start, stream.len))
        });
        self.add_single(state, source, span);
        Ok(true)
    }

    /// What to draw, if the driver can take `job` without indices of the layer's own. It finds
    /// vertex `base` first.
    fn span_as_given(
        &mut self,
        state: &State,
        job: &Job,
        assembly: Assembly,
        base: usize,
    ) -> Checked<Option<Span>> {
        if !assembly.is_native() || !job.is_whole() || self.needs_loose_primitives(state) {
            return Ok(None);
        }
        let found = match job.elements {
            Elements::Run { first, .. } => Some((first - base, None)),
            Elements::Indexed(indices) if base == 0 => self
                .resident_indices(indices)?
                .map(|(buffer, first)| (first, Some((indices.index_type, Some(buffer))))),
            Elements::Indexed(_) => None,
        };
        let count =
            if assembly.is_list() { assembly.room(job.parts.len()) } else { job.elements.len() };
        Ok(found.map(|(first, indices)| Span {
            primitive: job.primitive,
            stretch: Stretch::between(first, first + count),
            indices,
        }))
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
        self.catch_up(home)?;
        let (buffer, _) =
            self.gate.enter()?.resident(home, CopyKind::Indices, || Ok(home.bytes()))?;
        Ok(Some((buffer, offset / size)))
    }

    /// Converts the vertices into the open batch. Gives false, having drawn nothing, if they are too many.
    #[inline]
    fn draw_converted(
        &mut self,
        state: &State,
        job: &Job,
        assembly: Assembly,
        feed: Feed,
    ) -> Checked<bool> {
        let (span, indices) = (job.elements.span(), assembly.room(job.parts.len()));
        let words = |count: usize| move |stride: usize| stride.saturating_mul(count);
        if job.is_dense() && self.prepare_room(state, feed, words(span.len()), indices)? {
            let all = Elements::Run { first: span.start, count: span.len() };
            self.gather(state, job.vertices, &Choice::Elements(all))?;
            self.recorder.commit(assembly, job.elements, job.parts.clone());
        } else if self.prepare_room(state, feed, words(job.elements.len()), indices)? {
            self.gather(state, job.vertices, &Choice::Elements(job.elements))?;
            let in_order = Elements::Run { first: 0, count: job.elements.len() };
            self.recorder.commit(assembly, in_order, job.parts.clone());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Makes the `choice` of `vertices` the open block. There must be room.
    #[inline]
    pub(super) fn gather(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        choice: &Choice,
    ) -> Checked {
        self.place_changed_object(state);
        let (fade, Recorder { layout, object, recording, .. }) =
            (self.vertex_fade(state), &mut self.recorder);
        let is_plain = recording.vertices.is_plain_memory();
        Gather { layout, vertices, choice, current: &state.current, object: *object, fade }.write(
            &mut self.scratch.room,
            recording.vertices.ahead(),
            is_plain,
        )?;
        recording.vertices.len += choice.len() * layout.stride;
        Ok(())
    }

    /// The attributes that the last shader read and that `vertices` take from the current values.
    #[inline]
    pub(super) fn inherited(&self, vertices: &dyn Vertices) -> Attributes {
        self.prepared.needs.layout.attributes() - vertices.present()
    }

    pub(super) fn add_single(&mut self, state: &State, source: VertexSource, span: Span) {
        if self.dirty.contains(Dirty::OWN_ENTRY) {
            let layout = &self.prepared.needs.object;
            self.recorder.place_own_entry(|entry| list_own_entry(entry, layout, state));
            self.dirty.remove(Dirty::OWN_ENTRY);
        }
        self.recorder.add_single(source, span);
    }
}
