//! What every entry point does around its work: turn a refusal into a GL error, and stop panics.

use crate::session::Session;
use crate::{contexts, current};
use fixedgl::{ErrorKind, Misuse};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

/// Why a call has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// An error that is still to be recorded, with its cause in words.
    Because(ErrorKind, &'static str),
    /// The core refused, and has recorded why.
    Recorded,
}

pub type Checked<T = ()> = Result<T, Refusal>;

pub const UNKNOWN_NAME: Refusal = Refusal::Because(ErrorKind::InvalidEnum, "no such parameter");

impl From<Misuse> for Refusal {
    fn from(_: Misuse) -> Self {
        Self::Recorded
    }
}

/// Refuses with `kind` and `cause` unless the call is `valid`.
#[inline]
pub fn require(valid: bool, kind: ErrorKind, cause: &'static str) -> Checked {
    if valid { Ok(()) } else { Err(Refusal::Because(kind, cause)) }
}

/// Where a function may be called, and so when its errors are due.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Display lists hold it, and it may stand between `glBegin` and `glEnd`.
    Anywhere,
    /// Display lists hold it.
    Listed,
    /// It always runs at once.
    Unlisted,
}

/// Runs the work of the GL function `name`.
///
/// It adds little to the path that succeeds: the rules are constants, and unwinding goes by tables.
///
/// # Safety
/// `session` must be the thread's current one, and not in use.
#[inline(always)]
pub unsafe fn run<T: Default>(
    mut session: NonNull<Session>,
    name: &'static str,
    rules: Rules,
    work: impl FnOnce(&mut Session) -> Checked<T>,
) -> T {
    // SAFETY: a current session is alive, and only its thread can reach it.
    let session = unsafe { session.as_mut() };
    guard(name, || {
        let allowed = rules != Rules::Unlisted || !session.in_begin_end();
        require(allowed, ErrorKind::InvalidOperation, "not allowed between glBegin and glEnd")
            .and_then(|()| work(session))
            .unwrap_or_else(|refusal| {
                if let Refusal::Because(kind, cause) = refusal {
                    record(name, rules, kind, cause);
                }
                T::default()
            })
    })
}

/// Whether `work` did a call's whole job. If not, it has done nothing, and [`run`] must follow.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
pub unsafe fn attempt(
    mut session: NonNull<Session>,
    work: impl FnOnce(&mut Session) -> Checked<bool>,
) -> bool {
    // SAFETY: a current session is alive, and only its thread can reach it.
    let session = unsafe { session.as_mut() };
    guard("a per-vertex function", || work(session) == Ok(true))
}

/// Runs `work`. If it panics, the result is zero and the GL error is `GL_OUT_OF_MEMORY`, the one
/// after which GL promises nothing.
#[inline(always)]
pub fn guard<T: Default>(name: &'static str, work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        recover(name, panic);
        T::default()
    })
}

#[cold]
#[inline(never)]
fn recover(name: &'static str, _panic: Box<dyn std::any::Any + Send>) {
    record(name, Rules::Unlisted, ErrorKind::OutOfMemory, "fixedgl panicked; please report this");
}

/// Finds the session afresh, so that the hot path need not keep it in a saved register.
#[cold]
#[inline(never)]
fn record(name: &'static str, rules: Rules, kind: ErrorKind, cause: &'static str) {
    // SAFETY: a current session is alive, and the work that used it has ended.
    let Some(session) = current::get().map(|mut session| unsafe { session.as_mut() }) else {
        return;
    };
    match rules {
        Rules::Anywhere if !session.is_compiling() => session.report(name, kind, cause),
        Rules::Anywhere | Rules::Listed => session.report_command(name, kind, cause),
        Rules::Unlisted => session.report(name, kind, cause),
    }
}

/// For a call that found no current session: `retry` it if one can be had, or else give zero.
#[inline]
pub fn without_session<T: Default>(mut retry: impl FnMut() -> T) -> T {
    let mut result = T::default();
    find_session(&mut || result = retry());
    result
}

fn find_session(retry: &mut dyn FnMut()) {
    guard("attaching", || match contexts::attach_bound() {
        Ok(true) => retry(),
        #[cfg(drop_in)]
        Ok(false) if contexts::bound().is_none() => crate::drop_in::with_foreign_session(retry),
        Ok(false) => {}
        Err(error) => complain(error),
    });
}

/// Tells of a failure that leaves the program without a picture, whether or not logging is on.
pub fn complain(failure: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "fixedgl: {failure}");
}

/// [`run`] on the current session, for functions that are not worth a fast path.
pub fn with_session<T: Default>(
    name: &'static str,
    rules: Rules,
    mut work: impl FnMut(&mut Session) -> Checked<T>,
) -> T {
    // SAFETY: the session is current, and C cannot call in while another call runs on its thread.
    let mut attempt =
        || current::get().map(|session| unsafe { run(session, name, rules, &mut work) });
    attempt().or_else(|| without_session(attempt)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_result_of_zero() {
        assert_eq!(super::guard("glGenLists", || -> u32 { panic!("a fault") }), 0);
    }
}
