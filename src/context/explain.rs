//! A black screen explains itself.

use super::layer::Context;
use crate::explain::{Cause, Explanation, Watcher};
use crate::geometry::ListMode;
use crate::state::ClearMask;

impl Context {
    /// Runs `frame`, and tells why its draws showed nothing or lost their texture.
    ///
    /// Each draw is also followed down the pipeline on the CPU. That is slow, but only in here.
    ///
    /// ```
    /// # use fixedgl::{explain::Cause, *};
    /// # let mut gl = Headless::new(8, 8, Api::Core)?;
    /// let why = gl.explain(|gl| {
    ///     gl.enable(Capability::CullFace);
    ///     gl.rectf(1.0, -1.0, -1.0, 1.0);
    ///     gl.end_frame();
    /// });
    /// println!("{why}"); // 0 of 1 draws can show - draw 1: all faces are culled: ...
    /// assert!(why.has(Cause::Culled));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explain(&mut self, frame: impl FnOnce(&mut Self)) -> Explanation {
        let outer = self.renderer.watcher().map(std::mem::take);
        self.renderer.watch();
        frame(self);
        self.note_loose_ends();
        let is_waiting = !self.in_begin_end() && self.renderer.has_waiting_draws();
        let inner = std::mem::take(self.renderer.watch());
        match outer {
            Some(outer) => *self.renderer.watch() = outer,
            None => self.renderer.stop_watching(),
        }
        let mut explanation = inner.frame;
        for (holds, cause) in
            [(is_waiting, Cause::NoEndFrame), (explanation.draws == 0, Cause::NothingDrawn)]
        {
            if holds {
                explanation.add(cause, false);
            }
        }
        explanation
    }

    /// Explains every frame from now on, or no longer. As a frame ends, each cause is told once if
    /// it is surely a mistake or if nothing showed: as a warning to the `log` crate's logger, or
    /// without one, on the standard error stream.
    pub fn keep_explaining(&mut self, on: bool) {
        match on {
            true => self.renderer.watch().keep_telling(),
            false => self.renderer.stop_watching(),
        }
    }

    /// Notes a clear, for the draws that follow it.
    pub(super) fn witness_clear(&mut self, mask: ClearMask) {
        self.renderer.has_cleared_depths |=
            mask.contains(ClearMask::DEPTH) && self.state.depth.write;
        let state = &self.state;
        self.renderer.watcher().into_iter().for_each(|watcher| watcher.see_clear(state, mask));
    }

    pub(super) fn witness_end_of_frame(&mut self) {
        self.renderer.has_cleared_depths = false;
        self.note_loose_ends();
        self.renderer.watcher().into_iter().for_each(Watcher::end_frame);
    }

    fn note_loose_ends(&mut self) {
        let is_swallowing = matches!(self.lists.open, Some((_, ListMode::Compile)));
        for (holds, cause) in
            [(self.in_begin_end(), Cause::BlockLeftOpen), (is_swallowing, Cause::ListLeftOpen)]
        {
            if let Some(watcher) = self.renderer.watcher().filter(|_| holds) {
                watcher.frame.add(cause, false);
            }
        }
    }
}
