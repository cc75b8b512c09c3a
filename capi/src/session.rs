//! One GL context as C sees it: the core's context, and the state that only C has.

use crate::calls::{Client, Mappings, ResultBuffers, SavedClient, extensions};
use crate::entry_points;
use fixedgl::{Context, Error, ShareGroup};
use std::ffi::{CStr, CString, c_void};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// What sharing contexts have in common.
#[derive(Clone, Default)]
pub struct Group {
    objects: ShareGroup,
    pub mappings: Arc<Mappings>,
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
