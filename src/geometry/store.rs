//! Bytes that may get a copy on the GPU.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

/// The contents of a buffer object, a mesh or a baked list. It knows nothing of contexts: each
/// files its copies under the store's [`Identity`].
#[derive(Debug, Default)]
pub(crate) struct Store {
    bytes: Vec<u8>,
    /// Stands for the present contents, and counts the bytes that were streamed from them.
    streamed: Arc<AtomicUsize>,
    /// The small changes that those contents have lived through, and what they cost a copy.
    patches: Option<Box<(Vec<Range<usize>>, usize)>>,
}

/// Patching a copy is taken to cost so much for the call, and so much more than streaming a byte.
const PATCH_BYTES: usize = 1 << 10;
const PATCH_FACTOR: usize = 4;

/// A store's contents, for as long as they stay the same but for patches.
pub(crate) struct Identity(Weak<AtomicUsize>);

impl Identity {
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl From<Vec<u8>> for Store {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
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
        self.patches = None;
        &mut self.bytes
    }

    /// Some bytes for a change. The identity lives on until such changes have cost as much as a
    /// new copy would.
    pub fn patch(&mut self, range: Range<usize>) -> &mut [u8] {
        let cost = PATCH_BYTES + PATCH_FACTOR * range.len();
        self.streamed.store(self.streamed.load(Relaxed).saturating_sub(cost), Relaxed);
        if Arc::weak_count(&self.streamed) > 0 {
            let (patches, spent) = &mut **self.patches.get_or_insert_default();
            patches.push(range.clone());
            *spent += cost;
            if *spent > self.bytes.len() {
                self.edit();
            }
        }
        &mut self.bytes[range]
    }

    /// What has changed under the present identity, the oldest first.
    #[inline]
    pub fn patches(&self) -> &[Range<usize>] {
        self.patches.as_ref().map_or(&[], |patches| &patches.0)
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
        self.streamed.store(streamed.saturating_add(bytes).min(2 * self.bytes.len()), Relaxed);
        streamed >= self.bytes.len()
    }
}
