//! Follows the contexts of GLX and EGL from their creation to the end of their display.

use crate::contexts::{self, Handle, Maker, Setup};
use crate::errors::{Timing, guard};
use crate::system::{Word, drawable, driver};
use crate::{current, dispatch};
use fixedgl::lock;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_void};
use std::sync::{LazyLock, Mutex};

/// Each context after its display.
static ON_DISPLAYS: Mutex<BTreeSet<(Word, Handle)>> = Mutex::new(BTreeSet::new());

/// Whose functions a context has.
#[derive(Clone, Copy)]
pub enum Role {
    Layer { debug: bool },
    Driver,
}

/// Notes `context` if its creation succeeded, and returns it.
pub fn created(display: Word, (maker, context): Handle, share: Word, role: Role) -> Word {
    if context != 0 {
        let loader = Box::new(move |name: &CStr| driver::gl_function(maker, name) as _);
        let setup = match role {
            Role::Layer { debug } => {
                Some(Setup { loader, debug, connect: drawable::connector(maker) })
            }
            Role::Driver => None,
        };
        // The driver may have freed another at this address unseen.
        contexts::destroy((maker, context));
        contexts::register((maker, context), (maker, share), setup);
        lock(&ON_DISPLAYS).insert((display, (maker, context)));
    }
    context
}

pub fn destroyed(display: Word, context: Handle) {
    if lock(&ON_DISPLAYS).remove(&(display, context)) {
        contexts::destroy(context);
    }
}

/// Forgets the contexts that are left on `display`, and returns them.
pub fn take_contexts_of(display: Word) -> Vec<Handle> {
    let mut all = lock(&ON_DISPLAYS);
    all.extract_if(.., |entry| entry.0 == display).map(|(_, context)| context).collect()
}

/// Follows a call that makes `context` current, or none if it is 0, if it tells of success.
pub fn switch_to((maker, context): Handle, make_current: impl FnOnce() -> bool) -> bool {
    // Code that has borrowed a context may visit others, and must come back to it.
    if current::is_lent() {
        return make_current();
    }
    let before = contexts::bound();
    let leaves = |(old_maker, old): (Maker, Word)| old_maker == maker && old != context;
    if before.is_some_and(leaves) {
        contexts::release();
    } else {
        // The same context may be on its way to another window.
        contexts::draw_recorded();
    }
    let switched = make_current();
    let after = if switched { Some((maker, context)) } else { before };
    if let (None, Some(after)) = (contexts::bound(), after) {
        contexts::bind(after);
        await_thread_end(FIRST_ROUND);
    }
    if switched {
        contexts::with_attached(|session| {
            if session.awaits_drawable && !session.in_begin_end() {
                session.adopt_framebuffer();
                session.awaits_drawable = session.state().viewport.rect.width == 0;
            }
        });
    }
    switched
}

/// The rounds of a thread's key destructors. The program's own may use its context in the first.
const FIRST_ROUND: usize = 1;
const SECOND_ROUND: usize = 2;

/// Has this thread let go of its context when it ends. A `thread_local!` would do so in `exit` too,
/// before the `atexit` handlers, which may still call GL.
fn await_thread_end(round: usize) {
    extern "C" fn ending(round: *mut c_void) {
        match round.addr() {
            FIRST_ROUND => await_thread_end(SECOND_ROUND),
            _ => guard("the end of a thread", contexts::leave_behind),
        }
    }
    static KEY: LazyLock<Option<libc::pthread_key_t>> = LazyLock::new(|| {
        let mut key = 0;
        // SAFETY: `ending` takes any value, and this library is never unloaded.
        (unsafe { libc::pthread_key_create(&mut key, Some(ending)) } == 0).then_some(key)
    });
    if let Some(key) = *KEY {
        // SAFETY: the key exists, and its value is only a number.
        unsafe { libc::pthread_setspecific(key, std::ptr::without_provenance(round)) };
    }
}

/// Comes before the swap that is called `name`.
pub fn end_frame(name: &'static str) {
    if current::get().is_some() {
        dispatch::with_session(name, Timing::Unlisted, |session| {
            session.end_frame();
            Ok(())
        });
    }
}

pub fn draw_recorded(_name: &'static str) {
    contexts::draw_recorded();
}

/// Comes before a wait for GL, which shows what was drawn to the front buffer.
pub fn flush(_name: &'static str) {
    contexts::with_attached(|session| {
        if !session.in_begin_end() {
            session.flush();
        }
    });
}

/// Declares functions that must find everything drawn.
macro_rules! after {
    ($($first:ident: $name:ident($($parameter:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        pub unsafe fn $name($($parameter: $ty),*) $(-> $result)? {
            super::lifetime::$first(stringify!($name));
            // SAFETY: the caller keeps to what the driver's function asks.
            unsafe { $crate::system::driver::$name($($parameter),*) }
        }
    )*};
}

pub(super) use after;
