//! The GL context's functions.

use crate::vocabulary::ErrorKind::OutOfMemory;
use crate::vocabulary::{Checked, Refusal};
use glow::HasContext;
use std::sync::Arc;

pub(crate) struct Driver {
    pub(super) context: Arc<glow::Context>,
    /// Desktop functions that glow lacks.
    pub(super) logic_op: Option<EnumFunction>,
    pub(super) provoking_vertex: Option<EnumFunction>,
}

type EnumFunction = unsafe extern "system" fn(u32);

impl Driver {
    /// # Safety
    /// `gl` must be current whenever the result is used or dropped.
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Self {
        Self { context: gl, logic_op: None, provoking_vertex: None }
    }

    /// # Safety
    /// As for [`from_glow`](Self::from_glow), and `loader` must give that context's functions.
    #[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
    pub unsafe fn from_loader(
        mut loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, crate::vocabulary::Error> {
        use crate::vocabulary::Error;
        use std::ffi::{c_char, c_void};
        use std::mem::transmute;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        // SAFETY: each pointer is null, which becomes `None`, or the GL function of that type.
        let driver = unsafe {
            // glow panics where there is no version to read.
            let get_string = transmute::<*const c_void, Option<GetString>>(loader(c"glGetString"));
            if get_string.is_none_or(|get_string| get_string(glow::VERSION).is_null()) {
                return Err(Error::Driver("no GL context is current".into()));
            }
            let gl = glow::Context::from_loader_function_cstr(&mut loader);
            let desktop = !gl.version().is_embedded;
            let [logic_op, provoking_vertex] = [c"glLogicOp", c"glProvokingVertex"].map(|name| {
                transmute::<*const c_void, Option<EnumFunction>>(loader(name)).filter(|_| desktop)
            });
            Self { context: Arc::new(gl), logic_op, provoking_vertex }
        };
        Ok(driver)
    }

    #[inline]
    pub(super) fn gl(&self) -> &glow::Context {
        &self.context
    }
}

/// What the driver was asked to do since this was last taken.
#[derive(Default)]
pub(crate) struct Tally {
    pub draw_calls: usize,
    pub bytes_uploaded: usize,
    pub programs_compiled: usize,
}

/// For a driver's refusal to make an object.
pub(super) fn exhausted(_: String) -> Refusal {
    OutOfMemory.because("the driver could not make an object")
}

/// Whether the driver takes `calls` without an error. Asking is slow, and eats the host's error.
pub(super) fn succeeds(gl: &glow::Context, calls: impl FnOnce()) -> bool {
    // SAFETY: the context is current.
    let failed = || unsafe { gl.get_error() } != glow::NO_ERROR;
    failed();
    calls();
    !failed()
}

/// Below so many texels, asking whether an image fitted costs more than making it.
pub(super) const WORTH_ASKING: usize = 1 << 22;

/// Runs `allocate`, which takes room for so many `texels`, and refuses if the driver had none.
pub(super) fn has_room_for(gl: &glow::Context, texels: usize, allocate: impl FnOnce()) -> Checked {
    if texels < WORTH_ASKING {
        allocate();
        return Ok(());
    }
    OutOfMemory.unless(succeeds(gl, allocate), "the driver has no room for the image")
}

/// Whether a browser has taken the context away. It then ignores calls and answers with null.
pub(super) fn is_lost(gl: &glow::Context) -> bool {
    // SAFETY: a WebGL context is always current.
    cfg!(target_family = "wasm") && unsafe { gl.get_parameter_string(glow::VERSION) }.is_empty()
}
