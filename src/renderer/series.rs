//! Small draws from the same buffers, one after the other, as a level's visible surfaces are.
//!
//! A few are converted into the open batch like any others. Once there are enough, only their indices
//! are streamed, into one draw from the GPU's copies.

use super::arrays::{Lodging, RESIDENT_ELEMENTS};
use super::parts::{Dirty, Joint, Renderer};
use super::route::{Route, Traits};
use crate::geometry::{Arrays, Assembly, Job};
use crate::shader::Feed;
use crate::state::{Attribute, PolygonMode, State};
use crate::vocabulary::{Checked, assign};

/// After so many draws, a series is worth a draw call of its own.
const LONG_SERIES: usize = 8;

impl Renderer {
    /// [`draw_arrays`](Self::draw_arrays) for `arrays` in buffers, whose `edition` changes with them.
    pub fn draw_buffered(
        &mut self,
        state: &State,
        job: &Job,
        arrays: &Arrays,
        edition: u64,
    ) -> Checked {
        let is_small = job.elements.len() < RESIDENT_ELEMENTS;
        if !(is_small && self.continues_series(state, job, arrays, edition)) {
            (self.series.len, self.series.joint) = (0, None);
        } else if self.join_series(state, job) || self.start_joint(state, job)? {
            self.count_draw(state, job.elements.len().min(job.elements.span().len()));
            return Ok(());
        }
        self.draw_arrays(state, job)
    }

    #[inline]
    fn continues_series(
        &mut self,
        state: &State,
        job: &Job,
        arrays: &Arrays,
        edition: u64,
    ) -> bool {
        let inherited = self.inherited(job.vertices).iter().map(|it| (it, state.current.get(it)));
        let Self { series, dirty, .. } = self;
        // Each of these must be brought up to date, so none is skipped.
        !dirty.contains(Dirty::OBJECT)
            && !(assign(&mut series.edition, edition)
                | assign_all(&mut series.arrays, arrays.places())
                | assign_all(&mut series.inherited, inherited))
    }

    /// Gives false, having drawn nothing, unless `job` can be added to the last draw.
    #[inline]
    fn join_series(&mut self, state: &State, job: &Job) -> bool {
        self.series.joint.is_some_and(|Joint { draws, assembly, held }| {
            assembly.primitive == job.primitive
                && job.elements.span().end <= held
                && self.is_settled(state)
                && !self.dirty.contains(Dirty::OWN_ENTRY)
                && self.recorder.extend_last_draw(draws, assembly, job)
        })
    }

    /// Gives false, having drawn nothing, if the series is too short or its arrays do not allow it.
    #[inline(never)]
    fn start_joint(&mut self, state: &State, job: &Job) -> Checked<bool> {
        self.series.len += usize::from(self.is_settled(state));
        let is_plain = || {
            state.polygon.modes == [PolygonMode::Fill; 2]
                && !state.shading.fades()
                && self.watching.is_none()
        };
        if self.series.len < LONG_SERIES || job.parts.is_empty() || !is_plain() {
            return Ok(false);
        }
        self.add_extras(job.vertices.extras());
        let traits = Traits::of(job.primitive, job.vertices.present());
        let Route::Gpu(shape) = self.route(state, traits) else { return Ok(false) };
        let Some(held) = self.held_in_copies(state, job)? else {
            self.series.len = 0;
            return Ok(false);
        };
        let assembly = Assembly { primitive: job.primitive, shape };
        let feed = Feed::stream(assembly.topology());
        let is_drawn = self.draw_as_they_lie(state, job, assembly, feed, Lodging::Joint)?;
        let draws = self.recorder.recording.draws.len();
        self.series.joint = is_drawn.then_some(Joint { draws, assembly, held });
        Ok(is_drawn)
    }

    /// How many vertices the arrays hold, if they have all earned copies that the GPU can read.
    fn held_in_copies(&mut self, state: &State, job: &Job) -> Checked<Option<usize>> {
        let (mut held, mut are_copied) = (usize::MAX, true);
        let read = self.attributes_read(state) | Attribute::Position.into();
        for attribute in read.iter() {
            let Some(column) = job.vertices.column(attribute)? else { continue };
            let Some(home) = column.home.filter(|_| column.suits_gpu()) else { return Ok(None) };
            are_copied &= home.earns_copy(LONG_SERIES * job.elements.len() * column.format.size());
            held = held.min(column.len());
            self.catch_up(home)?;
        }
        Ok(are_copied.then_some(held))
    }
}

/// Has `held` be `values`, and tells whether that changed it.
#[inline]
fn assign_all<T: Copy + PartialEq>(held: &mut Vec<T>, values: impl Iterator<Item = T>) -> bool {
    let (mut len, mut changed) = (0, false);
    for value in values {
        if held.get(len) != Some(&value) {
            held.truncate(len);
            held.push(value);
            changed = true;
        }
        len += 1;
    }
    changed |= held.len() != len;
    held.truncate(len);
    changed
}
