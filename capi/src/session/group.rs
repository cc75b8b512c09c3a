//! What sharing contexts have in common.

use super::debug::Labels;
use fixedgl::lock;
use fixedgl::{Context, MappedBuffer, ShareGroup};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone, Default)]
pub struct Group {
    pub(super) objects: ShareGroup,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    mappings: Mutex<Mappings>,
    labels: Mutex<Labels>,
    /// Layers whose GL contexts are gone. Their programs and buffers live on in the share group
    /// until another member deletes them, or the last one goes.
    orphans: Mutex<Vec<Orphan>>,
}

/// The mapped buffers by name, each with the access that was asked for.
type Mappings = FxHashMap<u32, (MappedBuffer, u32)>;

/// Ends a layer, given whether a context of its group is current. As a closure, it is linked only
/// into programs that destroy contexts.
struct Orphan(Box<dyn FnOnce(bool)>);

// SAFETY: no thread has an orphan's GL context, and any member of its group may dispose of it.
unsafe impl Send for Orphan {}

impl Drop for Shared {
    fn drop(&mut self) {
        lock(&self.orphans).drain(..).for_each(|orphan| orphan.0(false));
    }
}

impl Group {
    pub fn mappings(&self) -> MutexGuard<'_, Mappings> {
        lock(&self.shared.mappings)
    }

    pub fn labels(&self) -> MutexGuard<'_, Labels> {
        lock(&self.shared.labels)
    }

    pub(super) fn adopt(&self, orphan: Context) {
        let end = |in_group| match in_group {
            // SAFETY: it is given true only on the promise of `dispose_of_orphans`.
            true => unsafe { orphan.abandon_in_group() },
            false => orphan.abandon(),
        };
        lock(&self.shared.orphans).push(Orphan(Box::new(end)));
    }

    /// # Safety
    /// One of the group's GL contexts must be current.
    pub(super) unsafe fn dispose_of_orphans(&self) {
        lock(&self.shared.orphans).drain(..).for_each(|orphan| orphan.0(true));
    }
}
