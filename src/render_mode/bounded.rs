//! A buffer that takes what fits.

use crate::vocabulary::make_room;

/// Numbers up to a capacity. Any more are dropped, and remembered as an overflow.
#[derive(Clone, Debug, Default)]
pub(super) struct Bounded<T> {
    /// Of the last pass that has ended.
    pub finished: Vec<T>,
    gathering: Vec<T>,
    pub capacity: usize,
    overflowed: bool,
}

impl<T: Copy> Bounded<T> {
    #[inline]
    pub fn write(&mut self, values: &[T]) {
        let room = self.capacity.saturating_sub(self.gathering.len()).min(values.len());
        let has_memory = make_room(&mut self.gathering, room).is_ok();
        if has_memory {
            self.gathering.extend_from_slice(&values[..room]);
        }
        self.overflowed |= room < values.len() || !has_memory;
    }

    /// Ends a pass, and tells whether all of it fitted.
    pub fn finish(&mut self) -> bool {
        std::mem::swap(&mut self.finished, &mut self.gathering);
        self.gathering.clear();
        !std::mem::take(&mut self.overflowed)
    }
}
