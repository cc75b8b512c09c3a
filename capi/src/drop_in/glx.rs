//! The GLX functions that differ from the driver's.
//!
//! Each asks of its caller what the function that it hides asks, and passes that on.

pub use super::font::glXUseXFont;
pub use super::glx_contexts::{
    glXCopyContext, glXCreateContext, glXCreateContextAttribsARB, glXCreateContextWithConfigSGIX,
    glXCreateNewContext, glXDestroyContext, glXFreeContextEXT, glXImportContextEXT,
    glXMakeContextCurrent, glXMakeCurrent, glXMakeCurrentReadSGI,
};
pub use super::pixmaps::{
    glXBindTexImageEXT, glXCreatePixmap, glXDestroyPixmap, glXReleaseTexImageEXT,
};
pub use crate::system::driver::*;

use super::attributes::{Attributes, integers};
use super::lifetime::after;
use crate::pointers::{In, Out};
use crate::system::{Word, c_string, driver};
use std::ops::RangeInclusive;
use x11_dl::glx;

const END: i32 = 0;
const ACCUM_SIZES: RangeInclusive<i32> = glx::GLX_ACCUM_RED_SIZE..=glx::GLX_ACCUM_ALPHA_SIZE;

const RENDERER_COMPATIBILITY_VERSION: i32 = 0x818B;

/// The core keeps its own accumulation buffer, and a core context has no auxiliary ones.
fn concerns_driver(attribute: i32) -> bool {
    !ACCUM_SIZES.contains(&attribute) && attribute != glx::GLX_AUX_BUFFERS
}

pub unsafe fn glXChooseVisual(display: Word, screen: i32, list: Out<i32>) -> Word {
    let flags = [glx::GLX_USE_GL, glx::GLX_RGBA, glx::GLX_DOUBLEBUFFER, glx::GLX_STEREO];
    let (mut given, mut kept) = (integers(list.into_in()), Vec::new());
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
    let attributes = Attributes::<END>::read(list).without(|name| !concerns_driver(name));
    // No list at all means every config, which an empty one does not.
    if list.is_null() { choose(list) } else { attributes.pass(choose) }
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

pub use glXGetFBConfigAttrib as glXGetFBConfigAttribSGIX;

fn amend_attribute(status: i32, name: i32, value: Out<i32>) -> i32 {
    if status == 0 && ACCUM_SIZES.contains(&name) {
        _ = value.write([fixedgl::limits::ACCUM_BITS as i32]);
    }
    status
}

pub unsafe fn glXQueryRendererIntegerMESA(
    display: Word,
    screen: i32,
    renderer: i32,
    name: i32,
    value: Out<u32>,
) -> i32 {
    // SAFETY: see the head of the file.
    let found =
        unsafe { driver::glXQueryRendererIntegerMESA(display, screen, renderer, name, value) };
    amend_renderer(found, name, value)
}

pub unsafe fn glXQueryCurrentRendererIntegerMESA(name: i32, value: Out<u32>) -> i32 {
    // SAFETY: see the head of the file.
    amend_renderer(unsafe { driver::glXQueryCurrentRendererIntegerMESA(name, value) }, name, value)
}

fn amend_renderer(found: i32, name: i32, value: Out<u32>) -> i32 {
    if found != 0 && name == RENDERER_COMPATIBILITY_VERSION {
        _ = value.write(crate::constants::VERSION);
    }
    found
}

after! {
    end_frame: glXSwapBuffers(display: Word, drawable: Word);
    end_frame: glXSwapBuffersMscOML(display: Word, drawable: Word, at: i64, divisor: i64, rest: i64) -> i64;
    end_frame: glXCopySubBufferMESA(display: Word, drawable: Word, x: i32, y: i32, w: i32, h: i32);
    flush: glXWaitGL();
    draw_recorded: glXDestroyWindow(display: Word, window: Word);
    draw_recorded: glXDestroyPbuffer(display: Word, pbuffer: Word);
    draw_recorded: glXDestroyGLXPbufferSGIX(display: Word, pbuffer: Word);
    draw_recorded: glXDestroyGLXPixmap(display: Word, pixmap: Word);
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
