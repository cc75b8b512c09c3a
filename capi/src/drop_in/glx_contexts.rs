//! The GLX functions that make, switch and destroy contexts.
//!
//! Each asks of its caller what the function that it hides asks, and passes that on.

use super::attributes::Attributes;
use super::lifetime::{self, Role};
use super::request::{self, CORE_PROFILE, DEBUG_FLAG, Server};
use super::xlib;
use crate::contexts::{self, Maker::Glx};
use crate::pointers::{In, Out};
use crate::system::{Word, driver};
use fixedgl::lock;
use std::collections::BTreeSet;
use std::sync::Mutex;
use x11_dl::glx::arb::{
    GLX_CONTEXT_FLAGS_ARB as FLAGS, GLX_CONTEXT_MAJOR_VERSION_ARB as MAJOR,
    GLX_CONTEXT_MINOR_VERSION_ARB as MINOR, GLX_CONTEXT_PROFILE_MASK_ARB as PROFILE,
};
use x11_dl::glx::{GLX_RENDER_TYPE, GLX_VISUAL_ID};
use x11_dl::xlib::{Display, XExtCodes, XVisualInfo};

const ES_PROFILE: i32 = 4;
const CREATE_CONTEXT_ATTRIBS_REQUEST: u8 = 34;
const BAD_FB_CONFIG: u8 = 9;

/// The displays whose closing will be heard of.
static WATCHED: Mutex<BTreeSet<Word>> = Mutex::new(BTreeSet::new());

pub unsafe fn glXCreateContext(display: Word, visual: Word, share: Word, direct: i32) -> Word {
    // SAFETY: see the head of the file; so `visual` is null or an `XVisualInfo`.
    unsafe {
        let config = (visual as *const XVisualInfo).as_ref().and_then(|it| config_of(display, it));
        let own = || driver::glXCreateContext(display, visual, share, direct);
        create_legacy(display, config, share, &Attributes::default(), own)
    }
}

unsafe fn config_of(display: Word, visual: &XVisualInfo) -> Option<Word> {
    let mut count = [0];
    // SAFETY: `display` is open. The driver gives `count` configs, in memory from `malloc`.
    unsafe {
        let configs = driver::glXGetFBConfigs(display, visual.screen, Out::to(&mut count));
        let configs = configs as *mut Word;
        let found = (0..count[0] as usize).map(|index| *configs.add(index)).find(|&config| {
            let mut id = [0];
            driver::glXGetFBConfigAttrib(display, config, GLX_VISUAL_ID, Out::to(&mut id));
            id[0] as libc::c_ulong == visual.visualid
        });
        libc::free(configs.cast());
        found
    }
}

pub unsafe fn glXCreateNewContext(
    display: Word,
    config: Word,
    render_type: i32,
    share: Word,
    direct: i32,
) -> Word {
    let wanted = Attributes::default().with(&[[GLX_RENDER_TYPE, render_type]]);
    // SAFETY: see the head of the file.
    unsafe {
        let own = || driver::glXCreateNewContext(display, config, render_type, share, direct);
        create_legacy(display, Some(config).filter(|&config| config != 0), share, &wanted, own)
    }
}

pub use glXCreateNewContext as glXCreateContextWithConfigSGIX;

pub unsafe fn glXCreateContextAttribsARB(
    display: Word,
    config: Word,
    share: Word,
    direct: i32,
    list: In<i32>,
) -> Word {
    let wanted = Attributes::read(list);
    let flags = wanted.get(FLAGS).unwrap_or(0);
    // SAFETY: see the head of the file.
    unsafe {
        let own = || driver::glXCreateContextAttribsARB(display, config, share, direct, list);
        match request::server(wanted.get(MAJOR), wanted.get(MINOR), wanted.get(PROFILE), flags) {
            Server::Layer => create_legacy(display, Some(config), share, &wanted, own),
            Server::Driver => created(display, own(), share, Role::Driver),
            Server::Nobody => {
                xlib::raise_glx_error(display, CREATE_CONTEXT_ATTRIBS_REQUEST, BAD_FB_CONFIG);
                0
            }
        }
    }
}

/// Makes a core context for the layer, or else an ES one. If neither can be had, the program's
/// `own` request tells whose fault that is, and raises the error if it is the program's.
unsafe fn create_legacy(
    display: Word,
    config: Option<Word>,
    share: Word,
    wanted: &Attributes<0>,
    own: impl FnOnce() -> Word,
) -> Word {
    let bases = [
        [[MAJOR, 3], [MINOR, 3], [PROFILE, CORE_PROFILE]],
        [[MAJOR, 3], [MINOR, 0], [PROFILE, ES_PROFILE]],
    ];
    // SAFETY: see the head of the file. Only a direct context can have these profiles.
    unsafe {
        let context = bases.iter().find_map(|base| {
            let config = config?;
            let create = |list| driver::glXCreateContextAttribsARB(display, config, share, 1, list);
            Some(xlib::quietly(display, || wanted.with(base).pass(create))).filter(|&it| it != 0)
        });
        if let Some(context) = context {
            let debug = wanted.get(FLAGS).is_some_and(|flags| flags & DEBUG_FLAG != 0);
            return created(display, context, share, Role::Layer { debug });
        }
        let granted = own();
        if granted != 0 {
            driver::glXDestroyContext(display, granted);
            request::complain_of_old_driver();
        }
    }
    0
}

unsafe fn created(display: Word, context: Word, share: Word, role: Role) -> Word {
    if context != 0 && lock(&WATCHED).insert(display) {
        // SAFETY: a context was just made on this display.
        unsafe { xlib::on_close(display, closing) };
    }
    lifetime::created(display, (Glx, context), share, role)
}

/// A display takes its contexts with it, even one that is current.
unsafe extern "C" fn closing(display: *mut Display, _: *mut XExtCodes) -> i32 {
    crate::errors::guard("XCloseDisplay", || {
        lock(&WATCHED).remove(&(display as Word));
        // SAFETY: they may be called at any time.
        let current = unsafe { (driver::glXGetCurrentDisplay(), driver::glXGetCurrentContext()) };
        let mut lost = lifetime::take_contexts_of(display as Word);
        lost.extend((current.0 == display as Word).then_some((Glx, current.1)));
        lost.into_iter().for_each(contexts::lose);
        0
    })
}

pub unsafe fn glXDestroyContext(display: Word, context: Word) {
    lifetime::destroyed(display, (Glx, context));
    // SAFETY: see the head of the file.
    unsafe { driver::glXDestroyContext(display, context) }
}

/// It is another process's context, which lives in the server.
pub unsafe fn glXImportContextEXT(display: Word, id: Word) -> Word {
    // SAFETY: see the head of the file.
    unsafe { created(display, driver::glXImportContextEXT(display, id), 0, Role::Driver) }
}

pub unsafe fn glXFreeContextEXT(display: Word, context: Word) {
    lifetime::destroyed(display, (Glx, context));
    // SAFETY: see the head of the file.
    unsafe { driver::glXFreeContextEXT(display, context) }
}

pub unsafe fn glXMakeCurrent(display: Word, drawable: Word, context: Word) -> i32 {
    // SAFETY: see the head of the file.
    let make_current = || unsafe { driver::glXMakeCurrent(display, drawable, context) != 0 };
    lifetime::switch_to((Glx, context), make_current).into()
}

pub unsafe fn glXMakeContextCurrent(display: Word, draw: Word, read: Word, context: Word) -> i32 {
    // SAFETY: see the head of the file.
    let make_current =
        || unsafe { driver::glXMakeContextCurrent(display, draw, read, context) != 0 };
    lifetime::switch_to((Glx, context), make_current).into()
}

pub use glXMakeContextCurrent as glXMakeCurrentReadSGI;

pub unsafe fn glXCopyContext(display: Word, from: Word, to: Word, mask: Word) {
    if contexts::is_drivers((Glx, from)) && contexts::is_drivers((Glx, to)) {
        // SAFETY: see the head of the file.
        unsafe { driver::glXCopyContext(display, from, to, mask) }
    } else {
        crate::log::complain("glXCopyContext: unsupported for legacy contexts");
    }
}
