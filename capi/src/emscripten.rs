//! Stand-ins for the functions of Emscripten's that would lead a program past the layer.
//!
//! `scripts/build-emscripten` has the linker send calls of `name` to each `__wrap_name` here.
//! `__real_name` is then Emscripten's own.

#![allow(non_snake_case, reason = "the names are those of EGL, GLEW, GLFW and SDL")]

use crate::dispatch::with_session;
use crate::errors::Timing;
use crate::pointers::In;
use crate::{browser, entry_points};
use std::ffi::c_void;

const EGL_NONE: i32 = 0x3038;
const EGL_CONTEXT_CLIENT_VERSION: i32 = 0x3098;
const EGL_OPENGL_ES_API: u32 = 0x30A0;
const EGL_OPENGL_API: u32 = 0x30A2;

unsafe extern "C" {
    safe fn __real_eglBindAPI(api: u32) -> u32;
    fn __real_eglCreateContext(display: usize, config: usize, share: usize, list: In<i32>)
    -> usize;
    safe fn __real_eglDestroyContext(display: usize, context: usize) -> u32;
    safe fn __real_emscripten_webgl_destroy_context(context: usize) -> i32;
    safe fn __real_emscripten_webgl_commit_frame() -> i32;
}

/// The look-ups of SDL, GLFW and EGL all come here.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_emscripten_GetProcAddress(name: In<u8>) -> *const c_void {
    name.text(-1).ok().and_then(entry_points::find).unwrap_or(std::ptr::null())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_emscripten_webgl_get_proc_address(name: In<u8>) -> *const c_void {
    // SAFETY: both take a C string.
    unsafe { __wrap_emscripten_GetProcAddress(name) }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_eglBindAPI(api: u32) -> u32 {
    __real_eglBindAPI(if api == EGL_OPENGL_API { EGL_OPENGL_ES_API } else { api })
}

/// Emscripten refuses the attributes of a desktop context, and having none.
#[unsafe(no_mangle)]
extern "C" fn __wrap_eglCreateContext(
    display: usize,
    config: usize,
    share: usize,
    _: usize,
) -> usize {
    let list = [EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE];
    // SAFETY: the list has its end, and Emscripten checks the rest.
    unsafe { __real_eglCreateContext(display, config, share, In::to(&list)) }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_eglDestroyContext(display: usize, context: usize) -> u32 {
    browser::expect_deletion();
    __real_eglDestroyContext(display, context)
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_emscripten_webgl_destroy_context(context: usize) -> i32 {
    browser::expect_deletion();
    __real_emscripten_webgl_destroy_context(context)
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_emscripten_webgl_commit_frame() -> i32 {
    browser::rest();
    __real_emscripten_webgl_commit_frame()
}

/// Whether the layer has all of `names`, which are extensions or such as `GL_VERSION_1_3`.
fn has_all(names: In<u8>) -> bool {
    with_session("an extension query", Timing::Unlisted, |session| {
        let extensions = session.get_string(crate::constants::GL_EXTENSIONS)?.text(-1)?;
        let has = |name: &[u8]| match name.strip_prefix(b"GL_VERSION_") {
            Some(&[major @ b'1'..=b'9', b'_', minor @ b'0'..=b'9']) => {
                [major, minor].map(|digit| u32::from(digit - b'0')) <= crate::constants::VERSION
            }
            _ => extensions.split(|&byte| byte == b' ').any(|known| known == name),
        };
        Ok(names.text(-1)?.split(|&byte| byte == b' ').all(has))
    })
}

macro_rules! extension_queries {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(names: In<u8>) -> i32 {
            has_all(names).into()
        }
    )*};
}

extension_queries! {
    __wrap_SDL_GL_ExtensionSupported
    __wrap_glewGetExtension
    __wrap_glewIsSupported
    __wrap_glfwExtensionSupported
    __fixedgl_glutExtensionSupported
}
