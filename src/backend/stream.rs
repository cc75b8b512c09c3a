//! A buffer that is filled on the CPU and drawn from on the GPU.

use crate::vocabulary::zeroes;
use bytemuck::Pod;
use std::ptr::NonNull;

/// Items that accumulate until the next rewind, on the heap or in a buffer that is mapped for good.
///
/// Its capacity changes only at a rewind, so writers [ask for](Self::ask_for) room first. They may
/// scribble past what they keep. A GPU's mapped memory is only ever written.
pub(crate) struct Stream<T> {
    /// One pointer for both homes, since every vertex goes through it.
    items: NonNull<[T]>,
    pub len: usize,
    /// What `items` points into, unless that is mapped.
    heap: Option<Vec<T>>,
    is_readable: bool,
    /// The length from which a rewind is due.
    full_at: usize,
    /// The capacity that it should have after the next rewind, and the most that it may.
    wanted: usize,
    most: usize,
    /// Up to where it grows just because it fills. Only a large draw takes it further.
    usual: usize,
    /// How many items the GPU already has.
    pub(super) sent: usize,
}

// SAFETY: it alone reaches its items, and a mapping may be written from any thread.
unsafe impl<T: Send> Send for Stream<T> {}

impl<T: Pod> Stream<T> {
    /// An empty stream that is due for a rewind, with its first and its largest size in bytes.
    pub fn new([first, most]: [usize; 2]) -> Self {
        let (items, size) = (NonNull::slice_from_raw_parts(NonNull::dangling(), 0), size_of::<T>());
        Self {
            items,
            len: 0,
            heap: Some(Vec::new()),
            is_readable: true,
            full_at: 0,
            wanted: first / size,
            most: most / size,
            usual: most.min(2 * first) / size,
            sent: 0,
        }
    }

    #[inline(always)]
    fn all(&mut self) -> &mut [T] {
        // SAFETY: the items are our own vector's, which is never touched, or a live mapping's.
        unsafe { self.items.as_mut() }
    }

    /// The items, unless they are in memory that is mapped for writing alone.
    #[inline]
    pub fn readable(&self) -> Option<&[T]> {
        // SAFETY: as for `all`.
        self.is_readable.then(|| &unsafe { self.items.as_ref() }[..self.len])
    }

    /// Whether it may be written in any order, at no cost.
    #[inline]
    pub fn is_plain_memory(&self) -> bool {
        self.is_readable
    }

    /// The items, unless they are in mapped memory.
    pub fn on_heap(&self) -> Option<&[T]> {
        self.heap.as_ref().and(self.readable())
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    pub fn heap_bytes(&self) -> usize {
        self.heap.as_ref().map_or(0, |_| self.capacity() * size_of::<T>())
    }

    /// Makes it [full](Self::is_full), however much is left.
    pub fn fall_due(&mut self) {
        self.full_at = 0;
    }

    /// Whether a rewind is due, as it is once less than a quarter is left.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.len >= self.full_at
    }

    /// Whether `count` items can be had at once.
    #[inline]
    pub fn could_hold(&self, count: usize) -> bool {
        count <= self.most / 2
    }

    /// Whether there is room for `count` items. If not, it grows at the next rewind.
    #[inline]
    pub fn ask_for(&mut self, count: usize) -> bool {
        let fits = count <= self.capacity() - self.len;
        if !fits {
            self.wanted = self.wanted.max((2 * count).next_power_of_two()).min(self.most);
        }
        fits
    }

    /// Keeps the next `count` items and gives the next `N`, if there are that many.
    #[inline(always)]
    pub fn try_extend<const N: usize>(&mut self, count: usize) -> Option<&mut [T; N]> {
        // A stream is far shorter than 2^32, and saying so leaves one bounds check instead of two.
        let start = self.len as u32 as usize;
        // SAFETY: as for `all`.
        let items = unsafe { self.items.as_mut() }.get_mut(start..start + N)?.first_chunk_mut()?;
        self.len = start + count;
        Some(items)
    }

    /// The room. It is kept only once `len` has moved past it.
    #[inline]
    pub fn ahead(&mut self) -> &mut [T] {
        let len = self.len;
        &mut self.all()[len..]
    }

    /// Keeps the next `count` items, and gives them for filling.
    #[inline]
    pub fn extend(&mut self, count: usize) -> &mut [T] {
        let start = self.len;
        self.len += count;
        &mut self.all()[start..start + count]
    }

    /// Keeps a copy of some of its items, which must be readable, and gives it.
    pub fn repeat(&mut self, items: std::ops::Range<usize>) -> &mut [T] {
        let (end, count) = (self.len, items.len());
        self.all().copy_within(items, end);
        self.extend(count)
    }

    /// Skips ahead to a multiple of `alignment`, or to the end.
    #[inline]
    pub fn align(&mut self, alignment: usize) {
        self.len = (self.len as u32).next_multiple_of(alignment as u32).min(self.capacity() as u32)
            as usize;
    }

    /// The capacity that it should have from the next rewind on.
    pub(super) fn next_capacity(&mut self) -> usize {
        if self.len >= full_length(self.capacity()) {
            self.wanted = self.wanted.max(self.usual.min(2 * self.capacity()));
        }
        self.wanted
    }

    /// Starts over on the heap. If there is no memory to grow, it stays as large as it is.
    pub fn rewind_on_heap(&mut self) {
        let capacity = self.next_capacity();
        let kept = self.heap.take().unwrap_or_default();
        let mut heap = if kept.len() == capacity { kept } else { zeroes(capacity).unwrap_or(kept) };
        self.start_in(NonNull::from(heap.as_mut_slice()));
        (self.heap, self.is_readable) = (Some(heap), true);
    }

    /// Starts over in mapped memory.
    ///
    /// # Safety
    /// `items` must stay mapped, and otherwise untouched by the CPU, until the next rewind.
    pub(super) unsafe fn rewind_into(&mut self, items: NonNull<[T]>, is_readable: bool) {
        self.start_in(items);
        (self.heap, self.is_readable) = (None, is_readable);
    }

    fn start_in(&mut self, items: NonNull<[T]>) {
        (self.items, self.len, self.sent, self.full_at) = (items, 0, 0, full_length(items.len()));
    }
}

fn full_length(capacity: usize) -> usize {
    capacity / 4 * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_grows_when_it_fills_up_and_further_for_a_large_draw() {
        let mut stream = Stream::<u8>::new([16, 128]);
        let mut turn = |used| {
            stream.extend(used);
            stream.rewind_on_heap();
            stream.capacity()
        };
        assert_eq!([0, 11, 12, 0, 32].map(&mut turn), [16, 16, 32, 32, 32]);
        assert!(!stream.ask_for(50));
        stream.rewind_on_heap();
        assert_eq!(stream.capacity(), 128);
    }
}
