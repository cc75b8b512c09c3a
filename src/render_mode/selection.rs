//! The name stack and the hit records of selection.

use super::bounded::Bounded;
use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::{InvalidOperation, StackOverflow, StackUnderflow};
use crate::vocabulary::limits::NAME_STACK_DEPTH;

/// One hit record: something was within the view volume while these names were on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<'a> {
    /// The name stack, from the bottom.
    pub names: &'a [u32],
    /// The least window depth of what was hit, from 0 to 1.
    pub near: f64,
    /// The greatest.
    pub far: f64,
}

/// The selection buffer and the name stack.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    buffer: Bounded<u32>,
    records: usize,
    names: Vec<u32>,
    /// The depths that were hit since the last record.
    pending: Option<[f32; 2]>,
}

impl Selection {
    /// The whole records that the last pass gathered.
    pub fn hits(&self) -> impl Iterator<Item = Hit<'_>> {
        let mut rest = self.words();
        std::iter::from_fn(move || {
            let (&[count, near, far], after) = rest.split_first_chunk()?;
            let names;
            (names, rest) = after.split_at_checked(count as usize)?;
            let [near, far] = [near, far].map(|depth| f64::from(depth) / f64::from(u32::MAX));
            Some(Hit { names, near, far })
        })
    }

    /// The same as GL lays them out. After an overflow the last one may be cut short.
    pub fn words(&self) -> &[u32] {
        &self.buffer.finished
    }

    /// The most words that the buffer takes.
    #[doc(alias = "GL_SELECTION_BUFFER_SIZE")]
    pub fn capacity(&self) -> usize {
        self.buffer.capacity
    }

    /// The name stack, from the bottom.
    #[doc(alias = "GL_NAME_STACK_DEPTH")]
    pub fn names(&self) -> &[u32] {
        &self.names
    }

    pub(crate) fn set_capacity(&mut self, capacity: usize) {
        self.buffer.capacity = capacity;
    }

    /// Closes the last record, and counts the records unless they overflowed.
    pub(crate) fn finish(&mut self) -> Option<usize> {
        self.init_names();
        self.buffer.finish().then_some(std::mem::take(&mut self.records))
    }

    pub(crate) fn hit(&mut self, depth: f32) {
        let [near, far] = self.pending.unwrap_or([depth; 2]);
        self.pending = Some([near.min(depth), far.max(depth)]);
    }

    pub(crate) fn init_names(&mut self) {
        self.close_record();
        self.names.clear();
    }

    pub(crate) fn push_name(&mut self, name: u32) -> Checked {
        StackOverflow.unless(self.names.len() < NAME_STACK_DEPTH, "the name stack is full")?;
        self.close_record();
        self.names.push(name);
        Ok(())
    }

    pub(crate) fn pop_name(&mut self) -> Checked {
        StackUnderflow.unless(!self.names.is_empty(), "no name was pushed")?;
        self.close_record();
        self.names.pop();
        Ok(())
    }

    pub(crate) fn load_name(&mut self, name: u32) -> Checked {
        InvalidOperation.unless(!self.names.is_empty(), "no name was pushed")?;
        self.pop_name()?;
        self.push_name(name)
    }

    fn close_record(&mut self) {
        let Some(depths) = self.pending.take() else { return };
        self.buffer.write(&[self.names.len() as u32]);
        self.buffer.write(&depths.map(|z| (f64::from(z) * f64::from(u32::MAX)).round() as u32));
        self.buffer.write(&self.names);
        self.records += 1;
    }
}
