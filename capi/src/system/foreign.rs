//! Contexts that were made behind the library's back, because the program reaches the system's EGL
//! or GLX first.
//!
//! Their swaps, switches and destruction go unseen. So every call asks which context is current,
//! and draws at once what it has recorded. That is slow, but nothing can be lost.

use super::drawable;
use super::driver::gl_function;
use super::library::{Library, Word};
use crate::contexts::{Handle, Maker};
use crate::errors::guard;
use crate::session::{Group, Session};
use crate::{current, log};
use fixedgl::lock;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::mem::transmute;
use std::ptr::NonNull;
use std::sync::{Mutex, OnceLock};

struct Foreign {
    /// `None` if attaching failed.
    session: Option<Box<Session>>,
    marks: Marks,
}

// SAFETY: the driver keeps a context, and so its session, to one thread at a time.
unsafe impl Send for Foreign {}

/// Runs `call` with a session for the current context, if there is one.
pub fn with_foreign_session(call: &mut dyn FnMut()) {
    // Looking for a library that is not loaded searches the file system, so that comes last.
    let current =
        |look| [Maker::Egl, Maker::Glx].into_iter().find_map(|it| current_context(it, look));
    let Some(handle) = current(false).or_else(|| current(true)) else { return };
    guard("attaching", || run_in(handle, call));
}

fn run_in(handle: Handle, call: &mut dyn FnMut()) {
    static CONTEXTS: Mutex<BTreeMap<Handle, Foreign>> = Mutex::new(BTreeMap::new());
    let mut contexts = lock(&CONTEXTS);
    if !contexts.get(&handle).is_some_and(|known| known.marks.is_same_context()) {
        let stale = contexts.remove(&handle);
        let fresh = Foreign::attach(handle.0, contexts.values().chain(&stale));
        contexts.values_mut().for_each(|other| other.marks.forget_if_reused(&fresh.marks));
        contexts.insert(handle, fresh);
        stale.and_then(|stale| stale.session).into_iter().for_each(|session| session.orphan());
    }
    if let Some(session) = contexts.get_mut(&handle).and_then(|known| known.session.as_deref_mut())
    {
        current::set(Some(NonNull::from(&mut *session)));
        call();
        current::set(None);
        session.settle();
    }
}

fn current_context(maker: Maker, look_for_library: bool) -> Option<Handle> {
    static QUERIES: [OnceLock<Word>; 2] = [const { OnceLock::new() }; 2];
    let (query, name) = match maker {
        Maker::Egl => (&QUERIES[0], c"eglGetCurrentContext"),
        _ => (&QUERIES[1], c"glXGetCurrentContext"),
    };
    if look_for_library && query.get().is_none() {
        _ = query.set(Library::if_loaded(maker)?.symbol(name));
    }
    // SAFETY: both functions have this signature, and may be called at any time.
    let context = unsafe { transmute::<Word, Option<extern "C" fn() -> Word>>(*query.get()?)?() };
    (context != 0).then_some((maker, context))
}

impl Foreign {
    fn attach<'a>(maker: Maker, mut others: impl Iterator<Item = &'a Foreign>) -> Self {
        let sharer = others.find(|other| other.marks.is_same_group());
        let session = sharer.and_then(|sharer| sharer.session.as_ref());
        let group: Group = session.map(|session| session.group.clone()).unwrap_or_default();
        let loader = |name: &CStr| gl_function(maker, name);
        let marks = Marks::leave(loader);
        // SAFETY: the context is current at every use, and its marks tell whom it shares with.
        let session = unsafe { Session::attach(&|name| loader(name) as _, &group) };
        let session = session.map(|mut session| {
            drawable::connector(maker)(&mut session);
            session
        });
        log::note(format_args!(
            "the program bypasses fixedgl's {maker:?}, so draws cannot be batched"
        ));
        Self { session: session.map_err(log::complain).ok(), marks }
    }
}

/// Two objects by which to know a context again, since a new one often gets an old one's address.
/// Sharing contexts see each other's fences, but not each other's vertex arrays.
#[derive(Default)]
struct Marks {
    vertex_array: u32,
    is_vertex_array: Option<extern "C" fn(u32) -> u8>,
    fence: Word,
    is_sync: Option<extern "C" fn(Word) -> u8>,
}

impl Marks {
    #[allow(clippy::missing_transmute_annotations, reason = "the bindings give the types")]
    fn leave(loader: impl Fn(&CStr) -> Word) -> Self {
        const SYNC_GPU_COMMANDS_COMPLETE: u32 = 0x9117;
        let mut marks = Self::default();
        let generate: Option<extern "C" fn(i32, &mut u32)>;
        let bind: Option<extern "C" fn(u32)>;
        let fence: Option<extern "C" fn(u32, u32) -> Word>;
        // SAFETY: these are the signatures of those functions, which accept any such arguments.
        unsafe {
            generate = transmute(loader(c"glGenVertexArrays"));
            bind = transmute(loader(c"glBindVertexArray"));
            fence = transmute(loader(c"glFenceSync"));
            marks.is_vertex_array = transmute(loader(c"glIsVertexArray"));
            marks.is_sync = transmute(loader(c"glIsSync"));
        }
        if let (Some(generate), Some(bind), Some(fence)) = (generate, bind, fence) {
            generate(1, &mut marks.vertex_array);
            bind(marks.vertex_array);
            marks.fence = fence(SYNC_GPU_COMMANDS_COMPLETE, 0);
        }
        marks
    }

    /// A context that is too old to be marked is not tried again.
    fn is_same_context(&self) -> bool {
        self.vertex_array == 0 || self.is_vertex_array.is_some_and(|is| is(self.vertex_array) != 0)
    }

    fn is_same_group(&self) -> bool {
        self.is_sync.is_some_and(|is_sync| is_sync(self.fence) != 0)
    }

    /// A fence whose address is given out again died with its group.
    fn forget_if_reused(&mut self, newer: &Self) {
        if self.fence == newer.fence {
            self.fence = 0;
        }
    }
}
