//! A namespace of objects, in which the caller may pick names or have them picked.

use crate::vocabulary::{Checked, NO_MEMORY};
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;
use std::ops::Range;

const PAST_LAST: u64 = 1 << u32::BITS;

/// Objects by name. A name can be taken before it has an object, as `glGenTextures` leaves it.
pub(super) struct Names<T> {
    taken: FxHashMap<u32, Option<T>>,
    /// Names in a row that are known to be free, from which new ones are picked.
    free: Range<u64>,
    /// How often an object may have been changed.
    pub edition: u64,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { taken: FxHashMap::default(), free: 1..PAST_LAST, edition: 0 }
    }
}

impl<T> Names<T> {
    /// The first of `count` free names in a row, none of them 0.
    pub fn find_free(&mut self, count: u32) -> Option<u32> {
        let holds = |run: &Range<u64>| run.end - run.start >= u64::from(count.max(1));
        if !holds(&self.free) {
            // A heap sorts in a tenth of the code.
            let taken = self.taken.keys().map(|&name| u64::from(name));
            let names = BinaryHeap::from_iter(taken.chain([0, PAST_LAST])).into_sorted_vec();
            // The widest gap puts off the next sorting longest.
            let widest = names.windows(2).max_by_key(|pair| pair[1] - pair[0])?;
            self.free = widest[0] + 1..widest[1];
        }
        holds(&self.free).then_some(self.free.start as u32)
    }

    /// Takes a free name, or gives 0 if there is none.
    pub fn generate(&mut self) -> Checked<u32> {
        self.find_free(1).map_or(Ok(0), |name| self.slot(name).map(|_| name))
    }

    /// Makes room for `count` more names.
    #[inline]
    pub fn reserve(&mut self, count: usize) -> Checked {
        self.taken.try_reserve(count).map_err(|_| NO_MEMORY)
    }

    /// Takes `name`, and gives the place of its object.
    pub fn slot(&mut self, name: u32) -> Checked<&mut Option<T>> {
        self.reserve(1)?;
        self.edition += 1;
        if self.free.contains(&u64::from(name)) {
            self.free.start = u64::from(name) + 1;
        }
        Ok(self.taken.entry(name).or_default())
    }

    #[inline]
    pub fn get(&self, name: u32) -> Option<&T> {
        self.taken.get(&name)?.as_ref()
    }

    pub fn get_mut(&mut self, name: u32) -> Option<&mut T> {
        self.edition += 1;
        self.taken.get_mut(&name)?.as_mut()
    }

    pub fn remove(&mut self, name: u32) -> Option<T> {
        self.edition += 1;
        self.taken.remove(&name)?
    }

    /// Frees `count` names from `first`, in time that a huge range does not stretch.
    pub fn remove_range(&mut self, first: u32, count: u32) {
        self.edition += 1;
        if count as usize > self.taken.len() {
            self.taken.retain(|&name, _| name < first || name - first >= count);
        } else {
            (first..=u32::MAX).take(count as usize).for_each(|name| _ = self.taken.remove(&name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_gaps_once_the_highest_is_taken() {
        let mut names = Names::<()>::default();
        for name in [1, 3, 7, u32::MAX] {
            names.slot(name).unwrap();
        }
        assert_eq!([1, u32::MAX - 8].map(|count| names.find_free(count)), [Some(8); 2]);
        assert_eq!(names.find_free(u32::MAX - 7), None);
        names.remove_range(2, u32::MAX);
        assert_eq!(names.find_free(u32::MAX - 1), Some(2));
    }

    #[test]
    fn many_names_are_generated_quickly_once_the_highest_is_taken() {
        let mut names = Names::<()>::default();
        names.slot(u32::MAX).unwrap();
        assert!((1..100_000).all(|name| names.generate() == Ok(name)));
    }
}
