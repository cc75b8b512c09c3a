//! Memory for a stream: on the heap, or a buffer's own, mapped for good.

use bytemuck::Pod;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// A slice that is either owned or mapped. Reaching it is one pointer in both cases, since every
/// vertex does.
pub(crate) struct Memory<T> {
    items: NonNull<[T]>,
    /// What `items` points into, unless that is mapped.
    heap: Option<Vec<T>>,
}

impl<T> From<Vec<T>> for Memory<T> {
    fn from(mut heap: Vec<T>) -> Self {
        Self { items: NonNull::from(heap.as_mut_slice()), heap: Some(heap) }
    }
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Pod> Memory<T> {
    /// # Safety
    /// `bytes` must be aligned for `T`, and stay mapped and otherwise untouched by the CPU for as
    /// long as the result is used.
    pub(super) unsafe fn mapped(bytes: NonNull<[u8]>) -> Self {
        let items = NonNull::slice_from_raw_parts(bytes.cast(), bytes.len() / size_of::<T>());
        Self { items, heap: None }
    }

    pub fn is_mapped(&self) -> bool {
        self.heap.is_none()
    }
}

impl<T> Deref for Memory<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are our own vector's, which is never touched, or a live mapping's.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Memory<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and nothing else refers to them.
        unsafe { self.items.as_mut() }
    }
}
