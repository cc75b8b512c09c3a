//! The session that this thread's GL calls go to. Every entry point starts by reading it.

use crate::session::Session;
use std::ptr::{NonNull, null_mut};

#[inline(always)]
pub fn get() -> Option<NonNull<Session>> {
    NonNull::new(slot::load())
}

pub fn set(session: Option<NonNull<Session>>) {
    slot::store(session.map_or(null_mut(), NonNull::as_ptr));
}

/// In a shared library `thread_local!` calls `__tls_get_addr`, which costs as much as the rest of
/// `glVertex`. The initial-exec model is two loads, but stable Rust has it only through assembly.
/// glibc keeps room for it in libraries that are loaded late, as libGL has always needed.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
mod slot {
    use super::Session;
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
    use super::Session;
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
