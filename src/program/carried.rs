//! Uniforms that travel in the object entries, as the matrices do.
//!
//! A new value for any other uniform ends the batch. That is cheapest for the shaders, so a uniform
//! is carried only once it has ended many small batches in a row.

use crate::vocabulary::limits::CARRIED_ROWS;
use std::ops::Range;

/// How many small batches it takes.
const ENDED_BATCHES: usize = 16;

#[derive(Default)]
pub(crate) struct Carried {
    /// The rows that are carried. None is ever taken off, so their count tells which they are.
    pub rows: Vec<usize>,
    /// The others that were set since the last draw.
    recent: Vec<usize>,
    ended: usize,
}

impl Carried {
    #[inline]
    pub(super) fn note(&mut self, rows: Range<usize>) {
        for row in rows {
            let is_new = !self.rows.contains(&row) && !self.recent.contains(&row);
            if is_new && self.recent.len() <= CARRIED_ROWS {
                self.recent.push(row);
            }
        }
    }

    /// Considers what was set before a draw that `follows_small_batch` of the same program, and
    /// tells whether more rows are carried now. `fit` judges a list of them.
    #[inline]
    pub fn review(
        &mut self,
        follows_small_batch: bool,
        fit: impl FnOnce(&[usize]) -> bool,
    ) -> bool {
        let before = self.rows.len();
        self.ended =
            if follows_small_batch { self.ended + usize::from(!self.recent.is_empty()) } else { 0 };
        if self.ended > ENDED_BATCHES {
            self.ended = 0;
            self.rows.append(&mut self.recent);
            if self.rows.len() > CARRIED_ROWS || !fit(&self.rows) {
                self.rows.truncate(before);
            }
        }
        self.recent.clear();
        self.rows.len() > before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unbroken_run_of_small_batches_counts() {
        let mut carried = Carried::default();
        let mut draw = |small| {
            carried.note(3..5);
            carried.review(small, |_| true)
        };
        assert!(!(0..100).any(|at| draw(at % ENDED_BATCHES != 0)));
        assert_eq!((0..100).filter(|_| draw(true)).count(), 1);
        assert_eq!(carried.rows, [3, 4]);
    }
}
