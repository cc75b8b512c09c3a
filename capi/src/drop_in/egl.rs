//! The EGL functions that differ from the driver's.
//!
//! Each asks of its caller what the function that it hides asks, and passes that on. Where the
//! driver has only GLES, these tell the program that it has OpenGL too.

pub use crate::system::driver::*;

use super::lifetime::{self, Role, after};
use super::request::{self, CORE_PROFILE, DEBUG_FLAG, FORWARD_COMPATIBLE_FLAG, Server};
use crate::contexts::{self, Maker::Egl};
use crate::pointers::{In, Out};
use crate::strings::lasting;
use crate::system::{Word, c_string, driver};
use std::cell::Cell;

type Attributes = super::attributes::Attributes<0x3038>;

const OPENGL_ES_API: u32 = 0x30A0;
const OPENGL_API: u32 = 0x30A2;
const CLIENT_APIS: i32 = 0x308D;
const RENDERABLE_TYPE: i32 = 0x3040;
const CONFORMANT: i32 = 0x3042;
const OPENGL_BIT: i32 = 0x08;
const OPENGL_ES3_BIT: i32 = 0x40;

const MAJOR: i32 = 0x3098;
const MINOR: i32 = 0x30FB;
const FLAGS: i32 = 0x30FC;
const PROFILE: i32 = 0x30FD;
const DEBUG: i32 = 0x31B0;
const FORWARD_COMPATIBLE: i32 = 0x31B1;

thread_local! {
    /// The program has bound OpenGL, which the driver lacks.
    static PRETENDS_OPENGL: Cell<bool> = const { Cell::new(false) };
}

pub unsafe fn eglBindAPI(api: u32) -> u32 {
    // SAFETY: it may be called at any time.
    let bind = |api| unsafe { driver::eglBindAPI(api) != 0 };
    let real = bind(api);
    let bound = real || (api == OPENGL_API && bind(OPENGL_ES_API));
    if bound {
        PRETENDS_OPENGL.set(!real);
    }
    bound.into()
}

pub unsafe fn eglQueryAPI() -> u32 {
    // SAFETY: it may be called at any time.
    if PRETENDS_OPENGL.get() { OPENGL_API } else { unsafe { driver::eglQueryAPI() } }
}

/// Whether `display` has GLES but no OpenGL.
unsafe fn lacks_opengl(display: Word) -> bool {
    // SAFETY: the driver checks the display, and returns null or a C string.
    let apis = unsafe { c_string(driver::eglQueryString(display, CLIENT_APIS)) }.to_string_lossy();
    let has = |api| apis.split(' ').any(|name| name == api);
    has("OpenGL_ES") && !has("OpenGL")
}

pub unsafe fn eglQueryString(display: Word, name: i32) -> Word {
    // SAFETY: see the head of the file.
    unsafe {
        let string = driver::eglQueryString(display, name);
        if name != CLIENT_APIS || !lacks_opengl(display) {
            return string;
        }
        lasting(&format!("OpenGL {}", c_string(string).to_string_lossy())).as_ptr() as Word
    }
}

pub unsafe fn eglChooseConfig(
    display: Word,
    list: In<i32>,
    configs: Word,
    room: i32,
    count: Out<i32>,
) -> u32 {
    let mut wanted = Attributes::read(list);
    // SAFETY: see the head of the file.
    unsafe {
        for name in [RENDERABLE_TYPE, CONFORMANT] {
            // -1 is `EGL_DONT_CARE`.
            let apis = wanted.get(name).filter(|&apis| apis != -1 && apis & OPENGL_BIT != 0);
            if let Some(apis) = apis.filter(|_| lacks_opengl(display)) {
                wanted = wanted.with(&[[name, apis & !OPENGL_BIT | OPENGL_ES3_BIT]]);
            }
        }
        wanted.pass(|list| driver::eglChooseConfig(display, list, configs, room, count))
    }
}

pub unsafe fn eglGetConfigAttrib(display: Word, config: Word, name: i32, value: Out<i32>) -> u32 {
    // SAFETY: see the head of the file.
    unsafe {
        let found = driver::eglGetConfigAttrib(display, config, name, value);
        if found != 0
            && matches!(name, RENDERABLE_TYPE | CONFORMANT)
            && let Ok([apis]) = value.into_in().array()
            && apis & OPENGL_ES3_BIT != 0
            && lacks_opengl(display)
        {
            value.offer(0, apis | OPENGL_BIT);
        }
        found
    }
}

pub unsafe fn eglCreateContext(display: Word, config: Word, share: Word, list: In<i32>) -> Word {
    let wanted = Attributes::read(list);
    let flag = |name, bit| if wanted.get(name).unwrap_or(0) != 0 { bit } else { 0 };
    let flags = wanted.get(FLAGS).unwrap_or(0)
        | flag(DEBUG, DEBUG_FLAG)
        | flag(FORWARD_COMPATIBLE, FORWARD_COMPATIBLE_FLAG);
    // SAFETY: see the head of the file.
    unsafe {
        let create = |attributes: &Attributes| {
            attributes.pass(|list| driver::eglCreateContext(display, config, share, list))
        };
        // No driver has such a version, so this leaves `EGL_BAD_MATCH`.
        let refuse = || create(&wanted.with(&[[MAJOR, i32::MAX]]));
        let created = |context, role| lifetime::created(display, (Egl, context), share, role);
        if eglQueryAPI() != OPENGL_API {
            return created(create(&wanted), Role::Driver);
        }
        let has_opengl = !PRETENDS_OPENGL.get();
        match request::server(wanted.get(MAJOR), wanted.get(MINOR), wanted.get(PROFILE), flags) {
            Server::Layer => {}
            Server::Driver if has_opengl => return created(create(&wanted), Role::Driver),
            Server::Driver | Server::Nobody => return refuse(),
        }

        let core = wanted.with(&[[MAJOR, 3], [MINOR, 3], [PROFILE, CORE_PROFILE]]);
        let mut context = if has_opengl { create(&core) } else { 0 };
        if context == 0 {
            let es = wanted.with(&[[MAJOR, 3]]);
            driver::eglBindAPI(OPENGL_ES_API);
            context =
                create(&es.without(|name| matches!(name, MINOR | PROFILE | FORWARD_COMPATIBLE)));
            eglBindAPI(OPENGL_API);
        }
        if context != 0 {
            return created(context, Role::Layer { debug: flags & DEBUG_FLAG != 0 });
        }
        // The program's own request tells whose fault it is, and leaves the error if it fails.
        let granted = create(&wanted);
        if granted == 0 {
            return 0;
        }
        driver::eglDestroyContext(display, granted);
        request::complain_of_old_driver();
        refuse()
    }
}

pub unsafe fn eglDestroyContext(display: Word, context: Word) -> u32 {
    lifetime::destroyed(display, (Egl, context));
    // SAFETY: see the head of the file.
    unsafe { driver::eglDestroyContext(display, context) }
}

pub unsafe fn eglTerminate(display: Word) -> u32 {
    lifetime::take_contexts_of(display).into_iter().for_each(contexts::destroy);
    // SAFETY: see the head of the file.
    unsafe { driver::eglTerminate(display) }
}

pub unsafe fn eglMakeCurrent(display: Word, draw: Word, read: Word, context: Word) -> u32 {
    // SAFETY: see the head of the file.
    let make_current = || unsafe { driver::eglMakeCurrent(display, draw, read, context) != 0 };
    lifetime::switch_to((Egl, context), make_current).into()
}

pub unsafe fn eglReleaseThread() -> u32 {
    PRETENDS_OPENGL.set(false);
    // SAFETY: it may be called at any time.
    lifetime::switch_to((Egl, 0), || unsafe { driver::eglReleaseThread() != 0 }).into()
}

after! {
    end_frame: eglSwapBuffers(display: Word, surface: Word) -> u32;
    end_frame: eglSwapBuffersWithDamageEXT(display: Word, surface: Word, boxes: Out<i32>, n: i32) -> u32;
    end_frame: eglSwapBuffersWithDamageKHR(display: Word, surface: Word, boxes: Out<i32>, n: i32) -> u32;
    end_frame: eglSwapBuffersRegionNOK(display: Word, surface: Word, n: i32, boxes: In<i32>) -> u32;
    end_frame: eglPostSubBufferNV(display: Word, surface: Word, x: i32, y: i32, w: i32, h: i32) -> u32;
    draw_recorded: eglCopyBuffers(display: Word, surface: Word, target: Word) -> u32;
    draw_recorded: eglCreateSync(display: Word, kind: u32, list: Word) -> Word;
    draw_recorded: eglCreateSyncKHR(display: Word, kind: u32, list: In<i32>) -> Word;
    flush: eglWaitClient() -> u32;
    flush: eglWaitGL() -> u32;
}
