//! The GLX functions that differ from the driver's.
//!
//! Each asks of its caller what the function that it hides asks, and passes that on.

pub use super::driver::*;
pub use super::font::glXUseXFont;

use super::{Word, c_string, driver, lookup, pairs, with_list};
use crate::contexts::Maker::Glx;
use crate::entry_points;
use crate::pointers::{In, Out};
use std::collections::BTreeSet;
use std::ffi::CString;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use x11_dl::glx::{self, arb};
use x11_dl::xlib::XVisualInfo;

const END: i32 = 0;
const ACCUM_SIZES: RangeInclusive<i32> = glx::GLX_ACCUM_RED_SIZE..=glx::GLX_ACCUM_ALPHA_SIZE;

/// Extensions that would reach past the layer, or that offer contexts which it refuses.
const WITHHELD: [&str; 4] = [
    "GLX_EXT_texture_from_pixmap",
    "GLX_EXT_import_context",
    "GLX_EXT_create_context_es_profile",
    "GLX_EXT_create_context_es2_profile",
];

/// The core keeps its own accumulation buffer, and a core context has no auxiliary ones.
fn concerns_driver(attribute: i32) -> bool {
    !ACCUM_SIZES.contains(&attribute) && attribute != glx::GLX_AUX_BUFFERS
}

pub unsafe fn glXChooseVisual(display: Word, screen: i32, list: Out<i32>) -> Word {
    let flags = [glx::GLX_USE_GL, glx::GLX_RGBA, glx::GLX_DOUBLEBUFFER, glx::GLX_STEREO];
    let (mut given, mut kept) = (super::integers(list.into_in()), Vec::new());
    while let Some(name) = given.next().filter(|&name| name != END) {
        let value = if flags.contains(&name) { None } else { given.next() };
        if concerns_driver(name) {
            kept.extend([name].into_iter().chain(value));
        }
    }
    kept.push(END);
    // SAFETY: see the head of the file.
    unsafe { driver::glXChooseVisual(display, screen, Out::to(&mut kept)) }
}

pub unsafe fn glXChooseFBConfig(
    display: Word,
    screen: i32,
    list: In<i32>,
    count: Out<i32>,
) -> Word {
    // SAFETY: see the head of the file.
    let choose = |list| unsafe { driver::glXChooseFBConfig(display, screen, list, count) };
    let mut attributes = pairs(list, END);
    attributes.retain(|&[name, _]| concerns_driver(name));
    // No list at all means every config, which an empty one does not.
    if list.is_null() { choose(list) } else { with_list(&attributes, END, choose) }
}

pub unsafe fn glXChooseFBConfigSGIX(
    display: Word,
    screen: i32,
    list: Out<i32>,
    count: Out<i32>,
) -> Word {
    // SAFETY: see the head of the file.
    unsafe { glXChooseFBConfig(display, screen, list.into_in(), count) }
}

pub unsafe fn glXGetConfig(display: Word, visual: Word, name: i32, value: Out<i32>) -> i32 {
    // SAFETY: see the head of the file.
    amend_attribute(unsafe { driver::glXGetConfig(display, visual, name, value) }, name, value)
}

pub unsafe fn glXGetFBConfigAttrib(display: Word, config: Word, name: i32, value: Out<i32>) -> i32 {
    // SAFETY: see the head of the file.
    let status = unsafe { driver::glXGetFBConfigAttrib(display, config, name, value) };
    amend_attribute(status, name, value)
}

fn amend_attribute(status: i32, name: i32, value: Out<i32>) -> i32 {
    if status == 0 && ACCUM_SIZES.contains(&name) {
        _ = value.write([fixedgl::limits::ACCUM_BITS as i32]);
    }
    status
}

pub unsafe fn glXCreateContext(display: Word, visual: Word, share: Word, _direct: i32) -> Word {
    // SAFETY: see the head of the file; so `visual` is null or an `XVisualInfo`.
    unsafe {
        let config = (visual as *const XVisualInfo).as_ref().and_then(|it| config_of(display, it));
        config.map_or(0, |config| create_core(display, config, share, Vec::new()))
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
            driver::glXGetFBConfigAttrib(display, config, glx::GLX_VISUAL_ID, Out::to(&mut id));
            id[0] as libc::c_ulong == visual.visualid
        });
        libc::free(configs.cast());
        found
    }
}

pub unsafe fn glXCreateNewContext(
    display: Word,
    config: Word,
    _: i32,
    share: Word,
    _: i32,
) -> Word {
    // SAFETY: see the head of the file.
    unsafe { create_core(display, config, share, Vec::new()) }
}

pub use glXCreateNewContext as glXCreateContextWithConfigSGIX;

/// Like a driver of its version, the library has no context for a program that wants no legacy one.
pub unsafe fn glXCreateContextAttribsARB(
    display: Word,
    config: Word,
    share: Word,
    _direct: i32,
    list: In<i32>,
) -> Word {
    let attributes = pairs(list, END);
    let get = |name| lookup(&attributes, name);
    let version =
        (get(arb::GLX_CONTEXT_MAJOR_VERSION_ARB), get(arb::GLX_CONTEXT_MINOR_VERSION_ARB));
    let legacy = match get(arb::GLX_CONTEXT_PROFILE_MASK_ARB) {
        Some(arb::GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB) => true,
        Some(arb::GLX_CONTEXT_CORE_PROFILE_BIT_ARB) => version < (Some(3), None),
        None => version < (Some(3), Some(2)),
        Some(_) => false,
    };
    if !legacy {
        log::warn!("glXCreateContextAttribsARB: core and ES profiles are unsupported");
        return 0;
    }
    // SAFETY: see the head of the file.
    unsafe { create_core(display, config, share, attributes) }
}

unsafe fn create_core(display: Word, config: Word, share: Word, mut wanted: Vec<[i32; 2]>) -> Word {
    let core = [
        [arb::GLX_CONTEXT_MAJOR_VERSION_ARB, 3],
        [arb::GLX_CONTEXT_MINOR_VERSION_ARB, 3],
        [arb::GLX_CONTEXT_PROFILE_MASK_ARB, arb::GLX_CONTEXT_CORE_PROFILE_BIT_ARB],
    ];
    wanted.retain(|&[name, _]| lookup(&core, name).is_none());
    wanted.extend(core);
    // SAFETY: see the head of the file. Only a direct context can have the core profile.
    let create =
        |list| unsafe { driver::glXCreateContextAttribsARB(display, config, share, 1, list) };
    super::created(Glx, with_list(&wanted, END, create), share)
}

pub unsafe fn glXDestroyContext(display: Word, context: Word) {
    crate::contexts::destroy((Glx, context));
    // SAFETY: see the head of the file.
    unsafe { driver::glXDestroyContext(display, context) }
}

pub unsafe fn glXMakeCurrent(display: Word, drawable: Word, context: Word) -> i32 {
    // SAFETY: see the head of the file.
    let make_current = || unsafe { driver::glXMakeCurrent(display, drawable, context) != 0 };
    super::switch_to((Glx, context), make_current).into()
}

pub unsafe fn glXMakeContextCurrent(display: Word, draw: Word, read: Word, context: Word) -> i32 {
    // SAFETY: see the head of the file.
    let make_current =
        || unsafe { driver::glXMakeContextCurrent(display, draw, read, context) != 0 };
    super::switch_to((Glx, context), make_current).into()
}

pub use glXMakeContextCurrent as glXMakeCurrentReadSGI;

pub unsafe fn glXCopyContext(_display: Word, _from: Word, _to: Word, _mask: Word) {
    super::unsupported("glXCopyContext");
}

/// Functions that must find everything drawn.
macro_rules! after {
    ($($first:ident: $name:ident($($parameter:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        pub unsafe fn $name($($parameter: $ty),*) $(-> $result)? {
            super::$first();
            // SAFETY: the caller keeps to what the driver's function asks.
            unsafe { driver::$name($($parameter),*) }
        }
    )*};
}

pub(super) use after;

after! {
    end_frame: glXSwapBuffers(display: Word, drawable: Word);
    end_frame: glXSwapBuffersMscOML(display: Word, drawable: Word, at: i64, divisor: i64, rest: i64) -> i64;
    end_frame: glXCopySubBufferMESA(display: Word, drawable: Word, x: i32, y: i32, w: i32, h: i32);
    draw_recorded: glXWaitGL();
    draw_recorded: glXDestroyWindow(display: Word, window: Word);
    draw_recorded: glXDestroyPbuffer(display: Word, pbuffer: Word);
}

/// Runs `call` if the current display has `extension`, and else tells of success. Where Mesa lacks
/// swap control, asking for it ends the program with an X error, and many ask without looking.
fn if_offered(extension: &str, call: impl FnOnce() -> i32) -> i32 {
    let mut screen = [0];
    // SAFETY: the display and context are the driver's own, and it returns null or a C string.
    let extensions = unsafe {
        let (display, context) = (glXGetCurrentDisplay(), glXGetCurrentContext());
        if context == 0 {
            return 0;
        }
        glXQueryContext(display, context, glx::GLX_SCREEN, Out::to(&mut screen));
        c_string(driver::glXQueryExtensionsString(display, screen[0]))
    };
    if extensions.to_string_lossy().split(' ').any(|name| name == extension) { call() } else { 0 }
}

pub unsafe fn glXSwapIntervalSGI(interval: i32) -> i32 {
    // SAFETY: it takes any number.
    if_offered("GLX_SGI_swap_control", || unsafe { driver::glXSwapIntervalSGI(interval) })
}

pub unsafe fn glXSwapIntervalMESA(interval: u32) -> i32 {
    // SAFETY: it takes any number.
    if_offered("GLX_MESA_swap_control", || unsafe { driver::glXSwapIntervalMESA(interval) })
}

pub unsafe fn glXQueryExtensionsString(display: Word, screen: i32) -> Word {
    static STRINGS: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    // SAFETY: see the head of the file. The driver returns null or a C string.
    let all = unsafe { c_string(driver::glXQueryExtensionsString(display, screen)) };
    let all = all.to_string_lossy();
    let kept: Vec<_> = all.split(' ').filter(|name| !WITHHELD.contains(name)).collect();
    let kept = CString::new(kept.join(" ")).unwrap_or_default();
    let mut strings = STRINGS.lock().unwrap_or_else(PoisonError::into_inner);
    strings.insert(kept.clone());
    strings.get(&kept).map_or(0, |string| string.as_ptr() as Word)
}

pub unsafe fn glXGetProcAddress(name: Word) -> Word {
    // SAFETY: see the head of the file.
    let name = unsafe { c_string(name) };
    match entry_points::find(name) {
        Some(ours) => ours as Word,
        None if name.to_bytes().starts_with(b"glX") => gl_function(Glx, name),
        None => 0,
    }
}

pub use glXGetProcAddress as glXGetProcAddressARB;
