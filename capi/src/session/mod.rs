//! One GL context as C sees it: the core's context, and the state that only C has.

mod array_objects;
mod client;
mod debug;
mod group;
mod results;
mod vertex_array;

pub use client::{BufferBytes, SavedClient};
pub use debug::{DebugCallback, Kind, LONGEST_LABEL, LONGEST_MESSAGE, Labels, Message};
pub use group::Group;
pub use results::Lent;
pub use vertex_array::Slot;

use crate::constants::{GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR};
use crate::log;
use crate::refusal::{Checked, Refusal, require};
use fixedgl::ErrorKind::InvalidOperation;
use fixedgl::{Context, Error, Stats};
use std::ffi::{CStr, c_void};
use std::ops::{Deref, DerefMut};

/// It dereferences to the core's context, so that a GL function with no method here goes there.
/// That comes first, so that both have one address.
#[repr(C)]
pub struct Session {
    pub gl: Context,
    pub client: client::Client,
    pub client_stack: Vec<SavedClient>,
    pub results: results::ResultBuffers,
    pub debug: debug::DebugOutput,
    pub group: Group,
    /// Whether the context has yet to be given anything to draw to.
    #[cfg(drop_in)]
    pub awaits_drawable: bool,
}

impl Session {
    /// # Safety
    /// As for [`Context::from_loader`], and the GL context must share objects with `group`'s others.
    pub unsafe fn attach(
        loader: &dyn Fn(&CStr) -> *const c_void,
        group: &Group,
    ) -> Result<Box<Self>, Error> {
        // SAFETY: the caller makes the same promises.
        let mut gl = unsafe { Context::from_loader(loader) }?;
        // WebGL's contexts share nothing.
        if !cfg!(target_family = "wasm") {
            // SAFETY: likewise.
            unsafe { gl.join(&group.objects) };
        }
        Ok(Self::new(gl, group.clone()))
    }

    pub fn new(mut gl: Context, group: Group) -> Box<Self> {
        gl.keep_news(true);
        // A page is spared the bytes.
        if !cfg!(target_family = "wasm") {
            if log::is_on() {
                gl.keep_explaining(true);
            }
            if std::env::var_os("FIXEDGL_PACING").is_some_and(|value| value == "0") {
                gl.set_pacing(false);
            }
        }
        log::note(format_args!("attached to {}", gl.renderer()));
        Box::new(Self {
            #[cfg(drop_in)]
            awaits_drawable: gl.state().viewport.rect.width == 0,
            gl,
            client: Default::default(),
            client_stack: Vec::new(),
            results: Default::default(),
            debug: Default::default(),
            group,
        })
    }

    /// Ends the session without calling GL, whose context may be gone or not current.
    pub fn orphan(self) {
        self.group.adopt(self.gl);
    }

    /// Refuses inside a block, for the calls that never come to one of the core's doors.
    #[inline]
    pub fn outside_block(&self) -> Checked {
        require(!self.in_begin_end(), InvalidOperation, "not allowed between glBegin and glEnd")
    }

    /// Fails if the core has refused this call, which must then write nothing.
    pub fn accepted(&self) -> Checked {
        if self.has_news() { Err(Refusal::Recorded) } else { Ok(()) }
    }

    /// Whether anyone would hear what [`tell_of_error`](Self::tell_of_error) is given.
    pub fn has_listener(&self) -> bool {
        self.debug.enabled || log::is_on()
    }

    /// Sends an error's message to the log and to the program's debug output.
    pub fn tell_of_error(&mut self, id: u32, text: String) {
        log::note(&text);
        let (source, ty, severity) =
            (GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_DEBUG_SEVERITY_HIGH);
        self.debug.send(&Message { source, ty, id, severity, text: text.into_bytes() });
    }

    /// Every swap comes here.
    pub fn end_frame(&mut self) -> Stats {
        let stats = self.gl.end_frame();
        self.dispose_of_orphans();
        stats
    }

    /// Draws what is recorded, unless a block is open.
    pub fn settle(&mut self) {
        if !self.in_begin_end() {
            self.gl.draw_recorded();
            self.dispose_of_orphans();
        }
    }

    pub fn dispose_of_orphans(&mut self) {
        // SAFETY: a session is used only while its GL context is current.
        unsafe { self.group.dispose_of_orphans() }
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
