//! Follows Emscripten's WebGL contexts, so that a program needs no call to start or to end a frame.
//!
//! Between frames no session is current. So a frame's first GL call comes to [`wake`], which asks
//! `emscripten/library.js` to call [`rest`] once the program has returned to the browser.

use crate::contexts::{self, Maker::Emscripten, Setup};
use crate::{current, log};
use std::ffi::{CStr, c_char, c_void};

unsafe extern "C" {
    /// The current WebGL context, or 0. If there is one, `rest` is due before the browser shows the
    /// canvas and before another context is made current, and `lose` when a context is deleted.
    safe fn fixedgl_watch(rest: extern "C" fn(), lose: extern "C" fn(usize)) -> usize;

    fn emscripten_webgl1_get_proc_address(name: *const c_char) -> *const c_void;
    fn emscripten_webgl2_get_proc_address(name: *const c_char) -> *const c_void;
    safe fn emscripten_webgl_get_current_context() -> usize;
    safe fn emscripten_webgl_get_drawing_buffer_size(of: usize, x: &mut u32, y: &mut u32) -> i32;
    fn emscripten_glGetBufferSubData(target: u32, offset: isize, size: isize, data: *mut c_void);
}

fn webgl_function(name: &CStr) -> *const c_void {
    // Emscripten has this function, but not in its tables.
    if name == c"glGetBufferSubData" {
        return emscripten_glGetBufferSubData as _;
    }
    // SAFETY: `name` is a C string.
    let found = [emscripten_webgl2_get_proc_address, emscripten_webgl1_get_proc_address]
        .map(|look_up| unsafe { look_up(name.as_ptr()) });
    if found[0].is_null() { found[1] } else { found[0] }
}

fn drawable_size() -> Option<[u32; 2]> {
    let (context, mut width, mut height) = (emscripten_webgl_get_current_context(), 0, 0);
    let status = emscripten_webgl_get_drawing_buffer_size(context, &mut width, &mut height);
    (status == 0).then_some([width, height])
}

fn connect(gl: &mut fixedgl::Context) {
    gl.on_drawable_size(Box::new(drawable_size));
}

/// Binds the current WebGL context, if nothing is bound. Tells whether it has a session already.
pub fn wake() -> bool {
    if contexts::bound().is_none() {
        let handle = (Emscripten, fixedgl_watch(rest, lose));
        contexts::bind(handle);
        if handle.1 != 0 && contexts::bound().is_none() {
            log::listen_to_core();
            let setup = Setup { loader: Box::new(webgl_function), debug: false, connect };
            contexts::register(handle, handle, Some(setup));
            contexts::bind(handle);
        }
    }
    current::get().is_some()
}

/// Ends the frame, unless the program sleeps inside a block.
pub extern "C" fn rest() {
    if let Some((Emscripten, _)) = contexts::bound() {
        contexts::with_attached(|session| {
            if session.in_begin_end() {
                return;
            }
            if session.draws_to_front() {
                session.flush();
            } else {
                session.end_frame();
            }
        });
        contexts::release();
    }
}

extern "C" fn lose(context: usize) {
    contexts::lose((Emscripten, context));
}
