//! The EGL functions that differ from the driver's.
//!
//! Each asks of its caller what the function that it hides asks, and passes that on.

pub use super::driver::*;

use super::glx::after;
use super::{Word, c_string, driver, lookup, pairs, with_list};
use crate::contexts::{self, Maker::Egl};
use crate::entry_points;
use crate::pointers::{In, Out};
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

const NONE: i32 = 0x3038;
const OPENGL_API: u32 = 0x30A2;
const MAJOR_VERSION: i32 = 0x3098;
const MINOR_VERSION: i32 = 0x30FB;
const PROFILE_MASK: i32 = 0x30FD;
const CORE_PROFILE: i32 = 1;

/// Each context with its display, whose termination destroys it.
fn on_displays() -> MutexGuard<'static, BTreeSet<(Word, Word)>> {
    static CONTEXTS: Mutex<BTreeSet<(Word, Word)>> = Mutex::new(BTreeSet::new());
    CONTEXTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wants_desktop_gl() -> bool {
    // SAFETY: it may be called at any time.
    unsafe { eglQueryAPI() == OPENGL_API }
}

/// A legacy context becomes a core one. Any other is made as asked, for the program may drive it
/// through another library.
pub unsafe fn eglCreateContext(display: Word, config: Word, share: Word, list: In<i32>) -> Word {
    let mut wanted = pairs(list, NONE);
    let version = (lookup(&wanted, MAJOR_VERSION), lookup(&wanted, MINOR_VERSION));
    let profile = lookup(&wanted, PROFILE_MASK).unwrap_or(CORE_PROFILE);
    if wants_desktop_gl() && (version < (Some(3), Some(3)) || profile != CORE_PROFILE) {
        let core = [[MAJOR_VERSION, 3], [MINOR_VERSION, 3], [PROFILE_MASK, CORE_PROFILE]];
        wanted.retain(|&[name, _]| lookup(&core, name).is_none());
        wanted.extend(core);
    }
    // SAFETY: see the head of the file.
    let create = |list| unsafe { driver::eglCreateContext(display, config, share, list) };
    let context = with_list(&wanted, NONE, create);
    on_displays().insert((display, context));
    super::created(Egl, context, share)
}

pub unsafe fn eglDestroyContext(display: Word, context: Word) -> u32 {
    if on_displays().remove(&(display, context)) {
        contexts::destroy((Egl, context));
    }
    // SAFETY: see the head of the file.
    unsafe { driver::eglDestroyContext(display, context) }
}

pub unsafe fn eglTerminate(display: Word) -> u32 {
    for (_, context) in on_displays().extract_if((display, 0)..=(display, Word::MAX), |_| true) {
        contexts::destroy((Egl, context));
    }
    // SAFETY: see the head of the file.
    unsafe { driver::eglTerminate(display) }
}

pub unsafe fn eglMakeCurrent(display: Word, draw: Word, read: Word, context: Word) -> u32 {
    // SAFETY: see the head of the file.
    let make_current = || unsafe { driver::eglMakeCurrent(display, draw, read, context) != 0 };
    super::switch_to((Egl, context), make_current).into()
}

pub unsafe fn eglReleaseThread() -> u32 {
    // SAFETY: it may be called at any time.
    super::switch_to((Egl, 0), || unsafe { driver::eglReleaseThread() != 0 }).into()
}

after! {
    end_frame: eglSwapBuffers(display: Word, surface: Word) -> u32;
    end_frame: eglSwapBuffersWithDamageEXT(display: Word, surface: Word, boxes: Out<i32>, n: i32) -> u32;
    end_frame: eglSwapBuffersWithDamageKHR(display: Word, surface: Word, boxes: Out<i32>, n: i32) -> u32;
    draw_recorded: eglCopyBuffers(display: Word, surface: Word, target: Word) -> u32;
    draw_recorded: eglCreateSync(display: Word, kind: u32, list: Word) -> Word;
    draw_recorded: eglWaitClient() -> u32;
    draw_recorded: eglWaitGL() -> u32;
}

/// A program that has bound GLES gets the driver's GL functions.
pub unsafe fn eglGetProcAddress(name: Word) -> Word {
    // SAFETY: see the head of the file.
    let name = unsafe { c_string(name) };
    let is_egl = name.to_bytes().starts_with(b"egl");
    match entry_points::find(name) {
        Some(ours) if is_egl || wants_desktop_gl() => ours as Word,
        None if !is_egl && wants_desktop_gl() => 0,
        _ => gl_function(Egl, name),
    }
}
