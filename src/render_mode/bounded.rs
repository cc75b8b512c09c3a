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

impl<T> Bounded<T> {
    pub fn write(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter();
        let room = self.capacity.saturating_sub(self.gathering.len());
        let room = room.min(values.size_hint().0);
        if make_room(&mut self.gathering, room).is_ok() {
            self.gathering.extend(values.by_ref().take(room));
        }
        self.overflowed |= values.next().is_some();
    }

    /// Ends a pass, and tells whether all of it fitted.
    pub fn finish(&mut self) -> bool {
        self.finished = std::mem::take(&mut self.gathering);
        !std::mem::take(&mut self.overflowed)
    }
}
