//! What every entry point does around its work: find the session, and pass on what was refused.

use crate::errors::{Timing, guard, record};
use crate::refusal::{Checked, Refusal};
use crate::session::Session;
use crate::{contexts, current, log};
use std::ptr::NonNull;

/// Runs the work of the GL function `name`, whose `GLenum` arguments are `constants`.
///
/// It adds one test to the path that succeeds: the timing is a constant, and unwinding goes by
/// tables.
///
/// # Safety
/// `session` must be the thread's current one, and not in use.
#[inline(always)]
pub unsafe fn run<T: Default, const N: usize>(
    mut session: NonNull<Session>,
    name: &'static str,
    timing: Timing,
    constants: [u32; N],
    work: impl FnOnce(&mut Session) -> Checked<T>,
) -> T {
    // SAFETY: a current session is alive, and only its thread can reach it.
    let session = unsafe { session.as_mut() };
    guard(name, || {
        // A block allows nothing that a list would not hold, and most such calls end in this crate.
        let allowed = if timing == Timing::Unlisted { session.outside_block() } else { Ok(()) };
        let (result, refusal) = match allowed.and_then(|()| work(session)) {
            Ok(result) if !session.has_news() => return result,
            Ok(result) => (result, Refusal::Recorded),
            Err(refusal) => (T::default(), refusal),
        };
        record(name, timing, &{ constants }, refusal);
        result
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

/// Whether a call gets its session within [`session`]. That costs a native function a stack frame,
/// and spares a page a second function for each entry point.
const ATTACHES_AT_ONCE: bool = cfg!(target_family = "wasm");

/// The session for a call. If there is none, [`without_session`] must follow.
#[inline(always)]
pub fn session() -> Option<NonNull<Session>> {
    current::get().or_else(|| if ATTACHES_AT_ONCE { attach() } else { None })
}

/// For a call that found no current session: `retry` it if one can be had, or else give zero.
#[inline]
pub fn without_session<T: Default>(mut retry: impl FnMut() -> T) -> T {
    let mut result = T::default();
    if !ATTACHES_AT_ONCE {
        find_session(&mut || result = retry());
    }
    result
}

fn find_session(retry: &mut dyn FnMut()) {
    if attach().is_some() {
        retry();
    } else if !current::is_lent() && contexts::bound().is_none() {
        #[cfg(drop_in)]
        crate::system::with_foreign_session(retry);
    }
}

/// Makes the bound context's session current, if it can have one.
#[cold]
#[inline(never)]
fn attach() -> Option<NonNull<Session>> {
    if current::is_lent() {
        log::complain("GL calls do nothing while the context is lent to other code");
        return None;
    }
    #[cfg(target_os = "emscripten")]
    crate::browser::wake();
    guard("attaching", || contexts::attach_bound().unwrap_or_else(log::complain));
    current::get()
}

/// [`run`] on the current session, for functions that are not worth a fast path.
pub fn with_session<T: Default>(
    name: &'static str,
    timing: Timing,
    mut work: impl FnMut(&mut Session) -> Checked<T>,
) -> T {
    // SAFETY: the session is current, and C cannot call in while another call runs on its thread.
    let mut attempt =
        || session().map(|session| unsafe { run(session, name, timing, [], &mut work) });
    attempt().or_else(|| without_session(attempt)).unwrap_or_default()
}

/// [`with_session`] for work that only the core can refuse, and that display lists hold.
pub fn command(name: &'static str, mut work: impl FnMut(&mut Session)) {
    with_session(name, Timing::Listed, |session| {
        work(session);
        Ok(())
    });
}

/// The body of a function that exists only so that programs load.
#[cold]
#[cfg_attr(not(drop_in), expect(dead_code, reason = "only the drop-in has such functions"))]
pub fn unsupported(name: &'static str) {
    with_session::<()>(name, Timing::Unlisted, |_| Err(Refusal::Unsupported));
}
