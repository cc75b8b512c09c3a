//! A namespace of objects, in which the caller may pick names or have them picked.

use rustc_hash::FxHashMap;

/// Objects by name. A name can be taken before it has an object, as `glGenTextures` leaves it.
pub(super) struct Names<T> {
    taken: FxHashMap<u32, Option<T>>,
    highest: u32,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { taken: FxHashMap::default(), highest: 0 }
    }
}

impl<T> Names<T> {
    /// The first of `count` free names in a row, none of them 0.
    pub fn find_free(&self, count: u32) -> Option<u32> {
        if self.highest.checked_add(count).is_some() {
            return self.highest.checked_add(1);
        }
        let mut names: Vec<u32> = self.taken.keys().copied().chain([0, u32::MAX]).collect();
        names.sort_unstable();
        names.windows(2).find(|pair| pair[1] - pair[0] > count).map(|pair| pair[0] + 1)
    }

    /// Takes a free name, or gives 0 if there is none.
    pub fn generate(&mut self) -> u32 {
        let name = self.find_free(1);
        name.inspect(|&name| _ = self.slot(name)).unwrap_or(0)
    }

    /// Takes `name`, and gives the place of its object.
    pub fn slot(&mut self, name: u32) -> &mut Option<T> {
        self.highest = self.highest.max(name);
        self.taken.entry(name).or_default()
    }

    #[inline]
    pub fn get(&self, name: u32) -> Option<&T> {
        self.taken.get(&name)?.as_ref()
    }

    pub fn get_mut(&mut self, name: u32) -> Option<&mut T> {
        self.taken.get_mut(&name)?.as_mut()
    }

    pub fn remove(&mut self, name: u32) -> Option<T> {
        self.taken.remove(&name)?
    }

    /// Frees `count` names from `first`, in time that a huge range does not stretch.
    pub fn remove_range(&mut self, first: u32, count: u32) {
        if count as usize > self.taken.len() {
            self.taken.retain(|&name, _| name < first || name - first >= count);
        } else {
            (first..=u32::MAX).take(count as usize).for_each(|name| _ = self.taken.remove(&name));
        }
    }
}
