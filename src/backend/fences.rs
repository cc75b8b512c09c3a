//! The driver's sync objects, which all the contexts of a share group can wait for.

use super::driver::exhausted;
use crate::vocabulary::Checked;
use glow::HasContext;
use std::sync::{Arc, PoisonError, RwLock, Weak};
use std::time::Duration;

/// It is empty once deleted, and then counts as passed. Waiting shares the lock, and deleting
/// takes it.
#[derive(Default)]
pub(crate) struct Fence(RwLock<Option<Handle>>);

struct Handle(glow::Fence);

// SAFETY: it is only a name, which any thread may give to a context of the share group.
unsafe impl Send for Handle {}
// SAFETY: likewise.
unsafe impl Sync for Handle {}

impl Fence {
    pub(super) fn delete(&self, gl: &glow::Context) {
        if let Some(Handle(sync)) = self.0.write().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: the context is current, and the fence is its group's.
            unsafe { gl.delete_sync(sync) }
        }
    }

    fn with<T>(&self, work: impl FnOnce(glow::Fence) -> T) -> Option<T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(|sync| work(sync.0))
    }

    pub(super) fn wait(&self, gl: &glow::Context, timeout: Duration) -> bool {
        let waited = self.with(|sync| {
            // glow takes the nanoseconds as an `i32`.
            let mut left = timeout;
            loop {
                let turn = left.min(Duration::from_secs(2));
                let (flush, nanoseconds) = (glow::SYNC_FLUSH_COMMANDS_BIT, turn.as_nanos() as i32);
                // SAFETY: the context is current, and the fence is its group's.
                let status = unsafe { gl.client_wait_sync(sync, flush, nanoseconds) };
                left -= turn;
                if status != glow::TIMEOUT_EXPIRED || left.is_zero() {
                    return status != glow::TIMEOUT_EXPIRED;
                }
            }
        });
        waited.unwrap_or(true)
    }

    pub(super) fn hold_back(&self, gl: &glow::Context) {
        // SAFETY: the context is current, and the fence is its group's.
        self.with(|sync| unsafe { gl.wait_sync(sync, 0, glow::TIMEOUT_IGNORED) });
    }
}

/// Those that one back end has made, so that none outlives it.
#[derive(Default)]
pub(super) struct Fences(Vec<Weak<Fence>>);

impl Fences {
    pub fn add(&mut self, gl: &glow::Context) -> Checked<Arc<Fence>> {
        // A browser passes a fence only between frames, so a wait for it would never end. It also
        // keeps all calls in order, which leaves nothing to wait for.
        if cfg!(target_family = "wasm") {
            return Ok(Arc::default());
        }
        // SAFETY: the context is current.
        let sync = unsafe { gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) };
        let fence = Arc::new(Fence(RwLock::new(Some(Handle(sync.map_err(exhausted)?)))));
        if self.0.len() == self.0.capacity() {
            self.0.retain(|made| made.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        self.0.push(Arc::downgrade(&fence));
        Ok(fence)
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        self.0.drain(..).filter_map(|made| made.upgrade()).for_each(|fence| fence.delete(gl));
    }
}
