//! Bytes that may get a copy on the GPU.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

/// The contents of a buffer object, a mesh or a baked list. It knows nothing of contexts: each
/// files its copies under the store's [`Identity`].
#[derive(Debug, Default)]
pub(crate) struct Store {
    bytes: Vec<u8>,
    /// Stands for the present contents, and counts the bytes that were streamed from them.
    streamed: Arc<AtomicUsize>,
}

/// A store's contents, for as long as they stay the same.
pub(crate) struct Identity(Weak<AtomicUsize>);

impl Identity {
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl From<Vec<u8>> for Store {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, streamed: Arc::default() }
    }
}

impl Store {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes for a change, which ends the identity.
    #[inline]
    pub fn edit(&mut self) -> &mut Vec<u8> {
        match Arc::get_mut(&mut self.streamed) {
            Some(streamed) => *streamed.get_mut() = 0,
            None => self.streamed = Arc::default(),
        }
        &mut self.bytes
    }

    pub fn identity(&self) -> Identity {
        Identity(Arc::downgrade(&self.streamed))
    }

    /// A number that no other contents have while an [`Identity`] of these is kept.
    #[inline]
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.streamed).addr()
    }

    /// Where `part`, which is a slice of the bytes, starts.
    #[inline]
    pub fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr().wrapping_sub(self.bytes.as_ptr().addr())
    }

    /// Notes a draw from so many `bytes`, and tells whether it should use a GPU copy. That waits
    /// until streaming has cost as much as the copy will, so it never costs twice the best.
    #[inline]
    pub fn earns_copy(&self, bytes: usize) -> bool {
        let streamed = self.streamed.load(Relaxed);
        self.streamed.store(streamed.saturating_add(bytes), Relaxed);
        streamed >= self.bytes.len()
    }
}
