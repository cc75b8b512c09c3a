//! The system's libraries, and the two contexts.

use std::ffi::CString;
use std::sync::LazyLock;

use fixedgl::{Api, Headless, Offscreen, Profile};
pub use gl_bindings as c;
use libloading::Library;

pub static GLU: LazyLock<Library> = LazyLock::new(|| load("libGLU.so.1", "libglu1-mesa"));

pub const SIZE: u32 = 256;

/// Calls a C function of `$library`. The types given must be its own, and its pointers valid.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
        // SAFETY: each use copies the types from the library's header.
        unsafe { $library.get::<Function>(stringify!($name).as_bytes()).unwrap()($($value),*) }
    }};
}

pub fn load(name: &str, package: &str) -> Library {
    // SAFETY: these libraries do nothing as they load.
    unsafe { Library::new(name) }.unwrap_or_else(|error| panic!("{error}: install {package}"))
}

pub fn layer() -> Headless {
    Headless::new(SIZE, SIZE, Api::Core).unwrap()
}

/// The driver's compatibility profile.
pub struct Driver {
    functions: Box<c::Gl>,
    offscreen: Offscreen,
}

impl Driver {
    pub fn new() -> Self {
        let offscreen = Offscreen::new(SIZE, SIZE, Profile::Compatibility).unwrap();
        let find = |name| offscreen.get_proc_address(&CString::new(name).unwrap());
        Self { functions: Box::new(c::Gl::load_with(find)), offscreen }
    }

    /// Makes it current, for these functions and for libGLU.
    pub fn current(&self) -> &c::Gl {
        self.offscreen.make_current().unwrap();
        &self.functions
    }
}
