//! What makes the library a `libGL.so.1`.
//!
//! Every GLX and EGL function is exported. The few that [`glx`] and [`egl`] define hide the
//! driver's of the same name; the others go straight to it.

#![allow(non_snake_case, reason = "the names are GLX's and EGL's")]

mod driver;
pub mod egl;
mod font;
mod foreign;
pub mod glx;

pub use foreign::with_foreign_session;

use crate::contexts::{self, Handle, Maker, draw_recorded};
use crate::dispatch::{Refusal, Rules, with_session};
use crate::pointers::In;
use crate::session::Session;
use std::ffi::CStr;

/// A pointer, a handle or an X identifier, which is passed along but seldom looked into.
pub type Word = usize;

/// The body of every GL function that exists only so that programs load.
#[cold]
pub fn unsupported(name: &'static str) -> usize {
    let refusal = Refusal::Because(fixedgl::ErrorKind::InvalidOperation, "unsupported");
    with_session(name, Rules::Unlisted, |_| Err(refusal))
}

/// # Safety
/// `pointer` must be null or a C string that outlives the result.
unsafe fn c_string<'a>(pointer: Word) -> &'a CStr {
    // SAFETY: the caller promises it.
    if pointer == 0 { c"" } else { unsafe { CStr::from_ptr(pointer as _) } }
}

/// The integers from `list` on. Only as many may be taken as the list holds.
fn integers(list: In<i32>) -> impl Iterator<Item = i32> {
    (0..).map_while(move |index| list.skip(index).array().ok()).map(|[integer]| integer)
}

/// The names and values of an attribute list, up to the name `end`.
fn pairs(list: In<i32>, end: i32) -> Vec<[i32; 2]> {
    let mut integers = integers(list);
    let pair = || Some([integers.next().filter(|&name| name != end)?, integers.next()?]);
    std::iter::from_fn(pair).collect()
}

/// The value that `attributes` give to `name`.
fn lookup(attributes: &[[i32; 2]], name: i32) -> Option<i32> {
    attributes.iter().rfind(|pair| pair[0] == name).map(|pair| pair[1])
}

/// Calls `function` with the attribute list that holds `pairs`.
fn with_list<T>(pairs: &[[i32; 2]], end: i32, function: impl FnOnce(In<i32>) -> T) -> T {
    function(In::to(&[pairs.as_flattened(), &[end]].concat()))
}

/// Notes `context` if its creation succeeded, and returns it.
fn created(maker: Maker, context: Word, share: Word) -> Word {
    if context != 0 {
        let loader = move |name: &CStr| driver::gl_function(maker, name) as _;
        contexts::register((maker, context), (maker, share), Box::new(loader));
    }
    context
}

/// Follows a call that makes `context` current, or none if it is 0, if it tells of success.
fn switch_to((maker, context): Handle, make_current: impl FnOnce() -> bool) -> bool {
    let before = contexts::bound();
    let leaves = |(old_maker, old): Handle| old_maker == maker && old != context;
    if before.is_some_and(leaves) {
        contexts::release();
    } else {
        // The same context may be on its way to another window.
        draw_recorded();
    }
    let switched = make_current();
    let after = if switched { Some((maker, context)) } else { before };
    if let (None, Some(after)) = (contexts::bound(), after) {
        contexts::bind(after);
    }
    if switched {
        contexts::with_attached(|session| {
            if session.awaits_drawable {
                session.adopt_framebuffer();
                session.awaits_drawable = session.state().viewport.rect.width == 0;
            }
        });
    }
    switched
}

fn end_frame() {
    contexts::with_attached(Session::end_frame);
}
