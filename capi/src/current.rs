//! The session that this thread's GL calls go to. Every entry point starts by reading it.

use crate::session::Session;
use std::cell::Cell;
use std::ptr::{NonNull, null_mut};

#[inline(always)]
pub fn get() -> Option<NonNull<Session>> {
    NonNull::new(slot::load())
}

pub fn set(session: Option<NonNull<Session>>) {
    slot::store(session.map_or(null_mut(), NonNull::as_ptr));
}

thread_local! {
    /// While [`lend`] runs, the session that is current again afterwards.
    static AFTER_LOAN: Cell<Option<Option<NonNull<Session>>>> = const { Cell::new(None) };
}

/// Runs the program's code while a session is in use, so that its GL calls cannot find one.
pub fn lend<T>(borrower: impl FnOnce() -> T) -> T {
    struct Loan;
    impl Drop for Loan {
        fn drop(&mut self) {
            set(AFTER_LOAN.take().flatten());
        }
    }
    let _outermost = (!is_lent()).then(|| {
        AFTER_LOAN.set(Some(get()));
        set(None);
        Loan
    });
    borrower()
}

pub fn is_lent() -> bool {
    AFTER_LOAN.get().is_some()
}

/// Changes the current session, or during a loan the one that follows it.
pub fn update(change: impl FnOnce(Option<NonNull<Session>>) -> Option<NonNull<Session>>) {
    match AFTER_LOAN.get() {
        Some(waiting) => AFTER_LOAN.set(Some(change(waiting))),
        None => set(change(get())),
    }
}

/// In a shared library `thread_local!` calls `__tls_get_addr`, which costs as much as the rest of
/// `glVertex`. The initial-exec model is two loads, but stable Rust has it only through assembly.
/// glibc keeps room for it in libraries that are loaded late, as libGL has always needed.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
mod slot {
    use crate::session::Session;
    use std::arch::{asm, global_asm};

    global_asm!(
        ".pushsection .tbss.fixedgl_current, \"awT\", @nobits",
        ".globl fixedgl_current",
        ".hidden fixedgl_current",
        ".balign 8",
        "fixedgl_current: .zero 8",
        ".popsection",
    );

    #[inline(always)]
    pub fn load() -> *mut Session {
        let session;
        // SAFETY: this reads the calling thread's own eight bytes, declared above.
        unsafe {
            asm!(
                "mov {0}, qword ptr [rip + fixedgl_current@gottpoff]",
                "mov {0}, qword ptr fs:[{0}]",
                out(reg) session,
                options(nostack, preserves_flags, readonly, pure),
            );
        }
        session
    }

    pub fn store(session: *mut Session) {
        // SAFETY: this writes the calling thread's own eight bytes, declared above.
        unsafe {
            asm!(
                "mov {offset}, qword ptr [rip + fixedgl_current@gottpoff]",
                "mov qword ptr fs:[{offset}], {session}",
                offset = out(reg) _,
                session = in(reg) session,
                options(nostack, preserves_flags),
            );
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu")))]
mod slot {
    use crate::session::Session;
    use std::cell::Cell;

    thread_local!(static CURRENT: Cell<*mut Session> = const { Cell::new(std::ptr::null_mut()) });

    #[inline(always)]
    pub fn load() -> *mut Session {
        CURRENT.get()
    }

    pub fn store(session: *mut Session) {
        CURRENT.set(session);
    }
}
