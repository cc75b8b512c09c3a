//! Follows Emscripten's WebGL contexts, so that a program needs no call to start or to end a frame.
//!
//! Between frames no session is current. So a frame's first GL call comes to [`wake`], which asks
//! `emscripten/library.js` to call [`rest`] once the program has returned to the browser.

use crate::contexts::{self, Maker::Emscripten, Setup};
use crate::log;
use std::ffi::{CStr, c_void};

unsafe extern "C" {
    /// The current WebGL context, or 0. If there is one, `rest` is due before the browser shows the
    /// canvas and before another context is made current.
    safe fn fixedgl_watch(rest: extern "C" fn()) -> usize;
    /// Has `lose` called for each context that is deleted.
    safe fn fixedgl_watch_deletions(lose: extern "C" fn(usize));

    safe fn emscripten_webgl_get_current_context() -> usize;
    safe fn emscripten_webgl_get_drawing_buffer_size(of: usize, x: &mut u32, y: &mut u32) -> i32;
}

/// WebGL's functions, as Emscripten has them. Its own look-up would link them all.
#[allow(non_snake_case, reason = "the names are GL's")]
mod webgl {
    use crate::exports::by_name;
    use crate::pointers::{In, Out};

    include!(concat!(env!("OUT_DIR"), "/webgl.rs"));
}

fn webgl_function(name: &CStr) -> *const c_void {
    webgl::find(name.to_bytes()).unwrap_or(std::ptr::null())
}

fn drawable_size() -> Option<[u32; 2]> {
    let (context, mut width, mut height) = (emscripten_webgl_get_current_context(), 0, 0);
    let status = emscripten_webgl_get_drawing_buffer_size(context, &mut width, &mut height);
    (status == 0).then_some([width, height])
}

fn connect(gl: &mut fixedgl::Context) {
    gl.on_drawable_size(Box::new(drawable_size));
}

/// Binds the current WebGL context, if nothing is bound.
pub fn wake() {
    if contexts::bound().is_none() {
        let handle = (Emscripten, fixedgl_watch(rest));
        contexts::bind(handle);
        if handle.1 != 0 && contexts::bound().is_none() {
            log::listen_to_core();
            let setup = Setup { loader: Box::new(webgl_function), debug: false, connect };
            contexts::register(handle, handle, Some(setup));
            contexts::bind(handle);
        }
    }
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

/// Comes before a call that may delete a context.
pub fn expect_deletion() {
    extern "C" fn lose(context: usize) {
        contexts::lose((Emscripten, context));
    }
    fixedgl_watch_deletions(lose);
}
