//! One GL context as C sees it: the core's context, and the state that only C has.

use crate::calls::{Client, Mappings, ResultBuffers, SavedClient, extensions};
use crate::entry_points;
use fixedgl::{Context, Error, ShareGroup};
use std::ffi::{CStr, CString, c_void};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What sharing contexts have in common.
#[derive(Clone, Default)]
pub struct Group {
    objects: ShareGroup,
    pub mappings: Arc<Mappings>,
    orphans: Arc<Orphans>,
}

/// Layers whose GL contexts are gone. Their programs and buffers live on in the share group until
/// another member deletes them, or the last one goes.
#[derive(Default)]
struct Orphans(Mutex<Vec<Orphan>>);

struct Orphan(Context);

// SAFETY: no thread has an orphan's GL context, and any member of its group may dispose of it.
unsafe impl Send for Orphan {}

impl Orphans {
    fn lock(&self) -> MutexGuard<'_, Vec<Orphan>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        self.lock().drain(..).for_each(|orphan| orphan.0.abandon());
    }
}

/// It dereferences to the core's context, so that a GL function with no method here goes there.
/// That comes first, so that both have one address.
#[repr(C)]
pub struct Session {
    pub gl: Context,
    pub client: Client,
    pub client_stack: Vec<SavedClient>,
    /// Room for indices that are read back from a buffer object.
    pub index_copy: Vec<u8>,
    pub results: ResultBuffers,
    pub group: Group,
    pub renderer: CString,
    pub extensions: CString,
    /// Whether the context has yet to be given anything to draw to.
    #[cfg(drop_in)]
    pub awaits_drawable: bool,
}

impl Session {
    /// # Safety
    /// As for [`Context::from_loader`], and the GL context must share objects with `group`'s others.
    pub unsafe fn attach(
        mut loader: impl FnMut(&CStr) -> *const c_void,
        group: Group,
    ) -> Result<Box<Self>, Error> {
        start_logging();
        if Some(loader(c"glGetString")) == entry_points::find(c"glGetString") {
            return Err(Error::Driver("the loader finds fixedgl's functions, not its own".into()));
        }
        // SAFETY: the caller makes the same promises.
        let mut gl = unsafe { Context::from_loader(loader) }?;
        // SAFETY: likewise.
        unsafe { gl.join(&group.objects) };
        log::info!("attached to {}", gl.renderer());
        Ok(Box::new(Self {
            renderer: CString::new(gl.renderer()).unwrap_or_default(),
            extensions: extensions(&gl),
            #[cfg(drop_in)]
            awaits_drawable: gl.state().viewport.rect.width == 0,
            gl,
            client: Client::default(),
            client_stack: Vec::new(),
            index_copy: Vec::new(),
            results: ResultBuffers::default(),
            group,
        }))
    }

    /// Ends the session without calling GL, whose context may be gone or not current.
    pub fn orphan(self) {
        self.group.orphans.lock().push(Orphan(self.gl));
    }

    pub fn end_frame(&mut self) {
        self.gl.end_frame();
        self.dispose_of_orphans();
    }

    /// Draws what is recorded, unless a block is open.
    pub fn settle(&mut self) {
        if !self.in_begin_end() {
            self.gl.draw_recorded();
            self.dispose_of_orphans();
        }
    }

    fn dispose_of_orphans(&mut self) {
        // SAFETY: this session's GL context is current, and is in their group.
        self.group
            .orphans
            .lock()
            .drain(..)
            .for_each(|orphan| unsafe { orphan.0.abandon_in_group() });
    }
}

/// Sends the log to the standard error stream, if `FIXEDGL_LOG` asks for it.
pub fn start_logging() {
    if std::env::var_os("FIXEDGL_LOG").is_some_and(|value| !value.is_empty() && value != "0") {
        _ = env_logger::Builder::new().filter_level(log::LevelFilter::Info).try_init();
    }
}

impl Deref for Session {
    type Target = Context;

    #[inline(always)]
    fn deref(&self) -> &Context {
        &self.gl
    }
}

impl DerefMut for Session {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.gl
    }
}
