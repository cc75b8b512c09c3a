//! Something for each of the texture units that are in use.

use super::numbers::set_bits;
use std::hash::{Hash, Hasher};

/// Usually one or two of `N` units have a value, and going through them costs no more than that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerUnit<T, const N: usize> {
    /// A bit for each unit whose value counts.
    live: u16,
    values: [Option<T>; N],
}

impl<T: Copy, const N: usize> Default for PerUnit<T, N> {
    #[inline]
    fn default() -> Self {
        Self { live: 0, values: [None; N] }
    }
}

impl<T, const N: usize> PerUnit<T, N> {
    #[inline]
    pub fn live(&self) -> u16 {
        self.live
    }

    #[inline]
    pub fn get(&self, unit: usize) -> Option<&T> {
        self.values[unit].as_ref().filter(|_| self.live >> unit & 1 != 0)
    }

    #[inline]
    pub fn set(&mut self, unit: usize, value: T) {
        (self.live, self.values[unit]) = (self.live | 1 << unit, Some(value));
    }

    /// Leaves only the units that have a bit in `kept`.
    #[inline]
    pub fn retain(&mut self, kept: u16) {
        self.live &= kept;
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> + Clone {
        set_bits(self.live.into()).filter_map(|unit| Some((unit, self.values.get(unit)?.as_ref()?)))
    }
}

impl<T: PartialEq, const N: usize> PartialEq for PerUnit<T, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.live == other.live
            && self.iter().all(|(unit, value)| other.values[unit].as_ref() == Some(value))
    }
}

impl<T: Eq, const N: usize> Eq for PerUnit<T, N> {}

impl<T: Hash, const N: usize> Hash for PerUnit<T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.iter().for_each(|entry| entry.hash(hasher));
    }
}
