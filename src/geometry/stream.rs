//! A buffer that is filled on the CPU and mirrored on the GPU.

use crate::backend::Memory;
use bytemuck::Pod;

/// Items that accumulate until the next rewind. The GPU's copy holds them at the same offsets.
///
/// All of `data` is initialised, so that writers can take a slice ahead of `len`, scribble past
/// what they keep, and need no `unsafe`.
#[derive(Default)]
pub(crate) struct Stream<T> {
    data: Memory<T>,
    pub len: usize,
    /// How many items the GPU already has.
    pub sent: usize,
}

/// A buffer that one giant block has grown past this is given back once it is no longer needed.
const KEPT_BYTES: usize = 8 << 20;
const FIRST_BYTES: usize = 16 << 10;

impl<T: Pod> Stream<T> {
    pub fn items(&self) -> &[T] {
        &self.data[..self.len]
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.data[..self.len]
    }

    pub fn capacity_in_bytes(&self) -> usize {
        size_of_val(&*self.data)
    }

    pub fn heap_bytes(&self) -> usize {
        if self.is_mapped() { 0 } else { self.capacity_in_bytes() }
    }

    /// Whether this lives in the GPU's buffer itself.
    pub fn is_mapped(&self) -> bool {
        self.data.is_mapped()
    }

    /// Goes on in `memory`, which has room for what is here.
    pub fn move_into(&mut self, mut memory: Memory<T>) {
        memory[..self.len].copy_from_slice(self.items());
        self.data = memory;
    }

    /// Keeps the next `count` items and gives the next `N`, if there are that many without growing.
    #[inline(always)]
    pub fn try_extend<const N: usize>(&mut self, count: usize) -> Option<&mut [T; N]> {
        // A stream is far shorter than 2^32, and saying so leaves one bounds check instead of two.
        let start = self.len as u32 as usize;
        let items = self.data.get_mut(start..start + N)?.first_chunk_mut()?;
        self.len = start + count;
        Some(items)
    }

    /// The next `count` items. They are kept only once `len` has moved past them.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> &mut [T] {
        let end = self.len + count;
        if end > self.data.len() {
            self.grow(end);
        }
        &mut self.data[self.len..end]
    }

    /// Keeps the next `count` items, and gives them for filling.
    #[inline]
    pub fn extend(&mut self, count: usize) -> &mut [T] {
        self.ahead(count);
        self.len += count;
        &mut self.data[self.len - count..self.len]
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.extend(1)[0] = item;
    }

    /// Skips ahead to a multiple of `alignment`.
    #[inline]
    pub fn align(&mut self, alignment: usize) {
        self.extend(self.len.next_multiple_of(alignment) - self.len);
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        let capacity = needed.next_power_of_two().max(FIRST_BYTES / size_of::<T>());
        self.move_into(bytemuck::zeroed_vec(capacity).into());
    }

    pub fn rewind(&mut self) {
        // An empty stream tells nothing: a giant block ends its frame with a rewind to spare.
        let oversized = self.capacity_in_bytes() > KEPT_BYTES && self.len < self.data.len() / 8;
        if oversized && self.len > 0 {
            self.data = Memory::default();
        }
        (self.len, self.sent) = (0, 0);
    }
}
