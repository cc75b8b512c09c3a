//! The ways in which a call runs: at once, into a display list, or not at all.

use super::layer::{Context, Setting};
use crate::geometry::Op;
use crate::renderer::Dirty;
use crate::state::State;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Misuse, Refusal, assign};
use std::panic::Location;

const INSIDE_BLOCK: Refusal = InvalidOperation.because("not allowed between begin and end");

impl Context {
    /// Runs a call that display lists can hold, or adds it to the list being compiled.
    #[inline(always)]
    #[track_caller]
    pub(super) fn command(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        if self.phase.is_empty() {
            let outcome = run(self);
            self.note(call, outcome);
        } else {
            self.divert(call, None, run);
        }
    }

    /// There is one of these for each command, so all that they share is in other functions.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn divert(
        &mut self,
        call: &'static str,
        setting: Option<(Setting, u32)>,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        if !self.is_compiling() {
            return self.note(call, Err(INSIDE_BLOCK));
        }
        let run = noting(call, move |gl| gl.outside_block().and_then(|()| run(gl)));
        self.compile_call(setting, Op::Call(Box::new(run)));
    }

    /// Adds `op` to the open list, unless it makes a `setting` that the list has made already.
    #[inline(never)]
    fn compile_call(&mut self, setting: Option<(Setting, u32)>, op: Op<Self>) {
        let Some(setting) = setting.filter(|_| self.is_compiling_between_blocks()) else {
            return self.compile(op);
        };
        if !self.lists.settings.contains(&setting) {
            // Compiling forgets them all, and this call changes only one.
            let mut known = std::mem::take(&mut self.lists.settings);
            self.compile(op);
            known.retain(|known| known.0 != setting.0);
            known.push(setting);
            self.lists.settings = known;
        }
    }

    /// [`command`](Self::command) for the few calls that are allowed between `begin` and `end`.
    #[inline]
    #[track_caller]
    pub(super) fn command_anywhere(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        let run = noting(call, run);
        if self.is_compiling() {
            self.compile_call(None, Op::Call(Box::new(run)))
        } else {
            run(self)
        }
    }

    /// Runs a call that is never put into a display list. A refusal is recorded and returned.
    #[track_caller]
    pub(super) fn immediate<T>(
        &mut self,
        call: &'static str,
        run: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Result<T, Misuse> {
        let outcome = self.outside_block().and_then(|()| run(self));
        let caller = Location::caller();
        outcome.map_err(|refusal| self.record(caller, call, refusal))
    }

    /// A command that stores `value` in one field of the state.
    #[inline(always)]
    #[track_caller]
    pub(super) fn set<T: Copy + PartialEq + Send + Sync + 'static>(
        &mut self,
        call: &'static str,
        dirty: Dirty,
        field: impl Fn(&mut State) -> &mut T + Send + Sync + 'static,
        value: T,
    ) {
        self.update(call, dirty, move |gl| Ok(assign(field(&mut gl.state), value)));
    }

    /// A command whose `change` tells whether it changed anything.
    #[inline(always)]
    #[track_caller]
    pub(super) fn update(
        &mut self,
        call: &'static str,
        dirty: Dirty,
        change: impl Fn(&mut Self) -> Checked<bool> + Send + Sync + 'static,
    ) {
        self.command(call, move |gl| {
            if change(gl)? {
                gl.renderer.touch(dirty);
            }
            Ok(())
        });
    }

    #[inline]
    #[track_caller]
    pub(super) fn note(&mut self, call: &'static str, outcome: Checked) {
        if let Err(Refusal { kind, cause }) = outcome {
            self.report(call, kind, cause);
        }
    }

    #[inline]
    pub(super) fn outside_block(&self) -> Checked {
        if self.in_begin_end() { Err(INSIDE_BLOCK) } else { Ok(()) }
    }

    /// A command that gives one `setting` a value. A list leaves it out where it changes nothing,
    /// so that the blocks around it are baked together.
    #[inline(always)]
    #[track_caller]
    pub(super) fn setting(
        &mut self,
        call: &'static str,
        setting: (Setting, u32),
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        if self.phase.is_empty() {
            let outcome = run(self);
            self.note(call, outcome);
        } else {
            self.divert(call, Some(setting), run);
        }
    }

    /// Refuses a command. In a list, the error comes each time that the list runs.
    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn refuse_command(&mut self, call: &'static str, refusal: Refusal) {
        self.command_anywhere(call, move |_| Err(refusal));
    }

    #[cold]
    #[inline(never)]
    fn record(
        &mut self,
        caller: &'static Location<'static>,
        call: &'static str,
        why: Refusal,
    ) -> Misuse {
        let misuse = Misuse { caller, ..why.of(call) };
        self.errors.add(misuse);
        misuse
    }
}

/// `run`, with each refusal recorded against the caller's line, however much later it comes.
#[inline(always)]
#[track_caller]
fn noting(
    call: &'static str,
    run: impl Fn(&mut Context) -> Checked + Send + Sync + 'static,
) -> impl Fn(&mut Context) + Send + Sync + 'static {
    let caller = Location::caller();
    move |gl| {
        if let Err(refusal) = run(gl) {
            gl.record(caller, call, refusal);
        }
    }
}
