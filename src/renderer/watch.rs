//! Showing each draw to whoever explains the frame.

use super::parts::Renderer;
use crate::explain::{Sighting, Watcher, incompleteness};
use crate::geometry::Job;
use crate::state::{Capability, State};

impl Renderer {
    /// Starts watching, and gives the watcher.
    pub fn watch(&mut self) -> &mut Watcher {
        self.forget_shortcuts();
        // Only this names `show`, so a program that never explains links none of it.
        &mut self.watching.get_or_insert_with(|| (Box::default(), Self::show)).0
    }

    pub fn watcher(&mut self) -> Option<&mut Watcher> {
        self.watching.as_mut().map(|watching| &mut *watching.0)
    }

    pub fn stop_watching(&mut self) {
        self.watching = None;
    }

    /// Whether some draws have not reached the driver.
    pub fn has_waiting_draws(&mut self) -> bool {
        self.recorder.close_batch();
        !self.recorder.recording.draws.is_empty()
    }

    /// Shows one draw, which consists of `jobs`, to the watcher if there is one.
    #[inline(always)]
    pub(super) fn witness<'a, I: Iterator<Item = Job<'a>>>(
        &mut self,
        state: &'a State,
        jobs: impl FnOnce() -> I,
    ) {
        if let Some((_, show)) = self.watching {
            show(self, state, &mut jobs());
        }
    }

    fn show<'a>(&mut self, state: &'a State, jobs: &mut dyn Iterator<Item = Job<'a>>) {
        let read = self.attributes_read(state);
        let has_depths =
            || self.backend().is_ok_and(|backend| backend.framebuffer_info().depth_bits > 0);
        let has_old_depths =
            !self.has_cleared_depths && state.enables.has(Capability::DepthTest) && has_depths();
        let units = &mut state.enables.textured_units().map(|(unit, target)| {
            let texture = &self.textures.units[unit][target as usize];
            let data = texture.lock();
            (
                unit,
                data.describe(target, true)
                    .is_none()
                    .then(|| incompleteness(&data, target, unit, texture.name)),
            )
        });
        if let Some((watcher, _)) = &mut self.watching {
            watcher.see_draw(Sighting {
                state,
                jobs,
                read,
                units,
                is_programmed: self.takeover.is_some(),
                has_old_depths,
            });
        }
    }
}
