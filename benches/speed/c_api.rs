//! libfixedgl, loaded as a shared library and attached to a core context as a C program would.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::ptr;

use anyhow::{Result, ensure};
use fixedgl::Offscreen;
use libloading::Library;

type Loader = unsafe extern "C" fn(*const c_char) -> *const c_void;

thread_local! {
    /// The context that is being attached to: C's loader has no argument to carry it.
    static ATTACHING: Cell<*const Offscreen> = const { Cell::new(ptr::null()) };
}

/// A `fixedgl_context`. It takes this thread's calls until another is made.
pub struct Session {
    context: *mut c_void,
    get_proc_address: Loader,
    end_frame: unsafe extern "C" fn(),
    destroy: unsafe extern "C" fn(*mut c_void),
    _library: Library,
}

impl Session {
    /// # Safety
    ///
    /// `path` must be libfixedgl, and `offscreen` current now, at every use and at the drop.
    pub unsafe fn attach(path: &Path, offscreen: &Offscreen) -> Result<Self> {
        unsafe extern "C" fn load(name: *const c_char) -> *const c_void {
            // SAFETY: only `fixedgl_create` calls this, with a name, while `offscreen` is borrowed.
            unsafe { (*ATTACHING.get()).get_proc_address(CStr::from_ptr(name)) }
        }

        ATTACHING.set(offscreen);
        // SAFETY: these are the functions' types in fixedgl.h.
        unsafe {
            let library = Library::new(path)?;
            let create = *library.get::<unsafe extern "C" fn(Loader, *mut c_void) -> *mut c_void>(
                b"fixedgl_create",
            )?;
            let why = *library
                .get::<unsafe extern "C" fn() -> *const c_char>(b"fixedgl_error_message")?;
            let context = create(load, ptr::null_mut());
            ensure!(!context.is_null(), "{}", CStr::from_ptr(why()).to_string_lossy());
            Ok(Self {
                context,
                get_proc_address: *library.get(b"fixedgl_get_proc_address")?,
                end_frame: *library.get(b"fixedgl_end_frame")?,
                destroy: *library.get(b"fixedgl_destroy")?,
                _library: library,
            })
        }
    }

    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        // SAFETY: the library is loaded, and the name ends in a NUL.
        unsafe { (self.get_proc_address)(name.as_ptr()) }
    }

    pub fn end_frame(&self) {
        // SAFETY: `attach`'s caller keeps the GL context current.
        unsafe { (self.end_frame)() }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // SAFETY: as in `end_frame`, and nothing uses the context after this.
        unsafe { (self.destroy)(self.context) }
    }
}
