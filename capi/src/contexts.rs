//! The contexts that are alive, and which one each thread has bound.
//!
//! A context gets its [`Session`] at its first GL call, so one that is only a probe, or that is
//! driven through another library, is never touched. Whoever made a context keeps it to one thread
//! at a time: the driver for GLX and EGL, and otherwise the host.

use crate::current;
use crate::session::{Group, Session};
use fixedgl::lock;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard};

/// Who made a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Maker {
    Host,
    #[cfg(drop_in)]
    Glx,
    #[cfg(drop_in)]
    Egl,
    #[cfg(target_os = "emscripten")]
    Emscripten,
}

/// A context, by the name that its maker knows it under.
pub type Handle = (Maker, usize);

/// Finds the driver's GL functions.
pub type Loader = Box<dyn Fn(&CStr) -> *const c_void>;

/// What a context needs to get its session.
pub struct Setup {
    pub loader: Loader,
    /// Whether the program asked for a debug context.
    pub debug: bool,
    /// Tells the layer what only the window system knows. The context is current by then.
    pub connect: fn(&mut fixedgl::Context),
}

struct Entry {
    handle: Handle,
    /// Whether it is a core or ES context, whose calls go to the driver.
    is_drivers: bool,
    group: Group,
    /// Taken at the one attempt to attach.
    setup: Option<Setup>,
    /// From a `Box`.
    session: Option<NonNull<Session>>,
    bound: bool,
    /// Ends it at its release, if it was destroyed while bound. As a pointer, it is linked
    /// only into programs that destroy contexts.
    doom: Option<fn(Entry)>,
}

// SAFETY: only the thread that has the context bound uses its loader and its session.
unsafe impl Send for Entry {}

impl Entry {
    fn into_session(self) -> Option<Box<Session>> {
        // SAFETY: it came from a `Box`, and an entry is removed only while no thread has it bound.
        self.session.map(|session| unsafe { Box::from_raw(session.as_ptr()) })
    }
}

thread_local! {
    static BOUND: Cell<Option<Handle>> = const { Cell::new(None) };
    static IS_DRIVERS: Cell<bool> = const { Cell::new(false) };
}

/// A process has few contexts, and a list takes far less code than a map.
struct Entries(Vec<Entry>);

impl Entries {
    fn get_mut(&mut self, handle: Handle) -> Option<&mut Entry> {
        self.0.iter_mut().find(|entry| entry.handle == handle)
    }

    fn remove(&mut self, handle: Handle) -> Option<Entry> {
        self.0.iter().position(|entry| entry.handle == handle).map(|at| self.0.swap_remove(at))
    }
}

fn entries() -> MutexGuard<'static, Entries> {
    static ENTRIES: Mutex<Entries> = Mutex::new(Entries(Vec::new()));
    lock(&ENTRIES)
}

/// Notes a new context, which shares objects with `share` if that is known. Without a `setup` it is
/// left to the driver. An earlier context of that name must have been [destroyed](destroy).
pub fn register(handle: Handle, share: Handle, setup: Option<Setup>) {
    let mut entries = entries();
    let group = entries.get_mut(share).map(|entry| entry.group.clone()).unwrap_or_default();
    let is_drivers = setup.is_none();
    let entry = Entry { handle, is_drivers, group, setup, session: None, bound: false, doom: None };
    // One that is left was never released, so its thread may still point to its session.
    std::mem::forget(entries.remove(handle));
    entries.0.push(entry);
}

pub fn bound() -> Option<Handle> {
    BOUND.get()
}

/// Who made the bound context, if it is left to the driver.
#[cfg(drop_in)]
pub fn bound_to_driver() -> Option<Maker> {
    bound().filter(|_| IS_DRIVERS.get()).map(|(maker, _)| maker)
}

/// Whether `handle` is known, and left to the driver.
#[cfg(drop_in)]
pub fn is_drivers(handle: Handle) -> bool {
    entries().get_mut(handle).is_some_and(|entry| entry.is_drivers)
}

/// Directs this thread's calls to `handle`, or nowhere if that is unknown. Nothing may be bound.
pub fn bind(handle: Handle) {
    if let Some(entry) = entries().get_mut(handle) {
        entry.bound = true;
        _ = is_exiting();
        BOUND.set(Some(handle));
        IS_DRIVERS.set(entry.is_drivers);
        current::set(entry.session);
    }
}

/// Draws what the bound context has recorded, and lets go of it. Its GL context is still current.
pub fn release() {
    draw_recorded();
    current::set(None);
    let Some(handle) = BOUND.take() else { return };
    let mut entries = entries();
    let Some(entry) = entries.get_mut(handle) else { return };
    entry.bound = false;
    if let Some(doom) = entry.doom
        && let Some(entry) = entries.remove(handle)
    {
        doom(entry);
    }
}

/// Forgets `handle`, whose GL context can no longer be used even if this thread has it bound.
#[cfg(any(drop_in, target_os = "emscripten"))]
pub fn lose(handle: Handle) {
    // A session that is lent out is still in use, so it is only doomed.
    if bound() == Some(handle) && !current::is_lent() {
        current::set(None);
        BOUND.set(None);
        entries().get_mut(handle).into_iter().for_each(|entry| entry.bound = false);
    }
    destroy(handle);
}

/// Lets go of the bound context without calling GL, since its thread ends.
#[cfg(drop_in)]
pub fn leave_behind() {
    current::set(None);
    let Some(handle) = BOUND.take() else { return };
    let is_doomed = entries().get_mut(handle).is_some_and(|entry| {
        entry.bound = false;
        entry.doom.is_some()
    });
    if is_doomed {
        destroy(handle);
    }
}

/// Forgets `handle`: at its release if a thread has it bound, and else now, without calling GL.
pub fn destroy(handle: Handle) {
    let mut all = entries();
    if let Some(entry) = all.get_mut(handle).filter(|entry| entry.bound) {
        entry.doom = Some(|entry| drop(entry.into_session()));
    } else if let Some(session) = all.remove(handle).and_then(Entry::into_session) {
        session.orphan();
    }
}

/// Gives the bound context its session, unless that has been tried.
pub fn attach_bound() -> Result<(), fixedgl::Error> {
    let mut entries = entries();
    let Some(entry) = bound().and_then(|handle| entries.get_mut(handle)) else { return Ok(()) };
    let Some(Setup { loader, debug, connect }) = entry.setup.take() else { return Ok(()) };
    // SAFETY: a bound context's GL context is current, and was registered with this loader and share.
    let session = Box::leak(unsafe { Session::attach(&loader, &entry.group) }?);
    (session.debug.requested, session.debug.enabled) = (debug, debug);
    connect(session);
    let session = *entry.session.insert(session.into());
    current::set(Some(session));
    Ok(())
}

/// Whether the thread's destructors have run since this was first asked. `exit` runs them first.
fn is_exiting() -> bool {
    struct Alive;
    impl Drop for Alive {
        fn drop(&mut self) {}
    }
    thread_local!(static ALIVE: Alive = const { Alive });
    ALIVE.try_with(|_| ()).is_err()
}

/// Draws what this thread's session has recorded. Programs release their contexts in `atexit`
/// handlers, when nobody is looking and the driver's shader compiler may already be destroyed.
pub fn draw_recorded() {
    if !is_exiting() {
        with_attached(Session::settle);
    }
}

/// Runs `work` on this thread's session, if it has one already.
pub fn with_attached(work: impl FnOnce(&mut Session)) {
    if let Some(mut session) = current::get() {
        // SAFETY: a current session is alive, and no GL call is running on this thread.
        work(unsafe { session.as_mut() });
    }
}
