//! The face for Rust programs that call GL through generated bindings.

use crate::session::{Group, Session};
use crate::{current, entry_points};
use fixedgl::{Context, Stats};
use std::ffi::c_void;
use std::ptr::NonNull;

/// Finds one of the layer's GL functions, or gives null. It is the loader for `gl::load_with`.
///
/// The functions act on the calling thread's [current](Layer::make_current) layer.
pub fn get_proc_address(name: &str) -> *const c_void {
    entry_points::find(name.as_bytes()).unwrap_or(std::ptr::null())
}

/// A [`Context`] that the functions from [`get_proc_address`] reach too.
///
/// ```
/// # let mut host = fixedgl::Headless::new(8, 8, fixedgl::Api::Core)?;
/// # let context = unsafe { fixedgl::Context::from_glow(host.hand_over(Clone::clone)) }?;
/// # use gl_bindings as gl;
/// let mut layer = fixedgl_capi::Layer::new(context);
/// let raw = gl::Gl::load_with(fixedgl_capi::get_proc_address);
///
/// unsafe { raw.Color3f(0.0, 1.0, 0.0) };
/// layer.with(|gl| gl.rectf(-1.0, -1.0, 1.0, 1.0));
/// layer.end_frame();
/// assert_eq!(layer.with(|gl| gl.read_rgba([0, 0], [1, 1]))?, [0, 255, 0, 255]);
/// # Ok::<(), fixedgl::Error>(())
/// ```
pub struct Layer {
    /// From a `Box`. It keeps the layer on the one thread that can have it current.
    session: NonNull<Session>,
}

impl Layer {
    /// Takes `context` over, and makes it this thread's current layer.
    pub fn new(context: Context) -> Self {
        let layer = Self { session: Box::leak(Session::new(context, Group::default())).into() };
        layer.make_current();
        layer
    }

    /// Directs this thread's GL functions here. It is needed only where there are several layers.
    pub fn make_current(&self) {
        current::update(|_| Some(self.session));
    }

    /// Lends the typed API to `work`. It sees the state that the GL functions have set, even inside
    /// `glBegin` and `glEnd` or a display list, and they see what it sets.
    ///
    /// GL functions that `work` itself calls do nothing, and say so on the standard error stream.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Context) -> T) -> T {
        self.with_session(|session| work(&mut session.gl))
    }

    /// Draws what is recorded, and returns what the frame cost. Call it before each swap.
    pub fn end_frame(&mut self) -> Stats {
        self.with_session(Session::end_frame)
    }

    fn with_session<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        // SAFETY: the session is alive, and the loan hides it from the GL functions.
        let session = unsafe { self.session.as_mut() };
        // The typed API tells of its refusals itself, with the caller's file and line.
        session.keep_news(false);
        let result = current::lend(|| work(session));
        session.keep_news(true);
        result
    }
}

impl Drop for Layer {
    fn drop(&mut self) {
        current::update(|session| session.filter(|&session| session != self.session));
        // SAFETY: it came from a `Box`, and nothing points to it any more.
        drop(unsafe { Box::from_raw(self.session.as_ptr()) });
    }
}
