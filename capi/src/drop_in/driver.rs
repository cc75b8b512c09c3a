//! The system's own GLX and EGL, as libglvnd provides them.

#![allow(clippy::too_many_arguments, reason = "the signatures are GLX's and EGL's")]
#![allow(dead_code, reason = "a wrapper need not call the function that it hides")]

use super::{Word, c_string};
use crate::contexts::Maker;
use crate::dispatch::complain;
use crate::pointers::{In, Out};
use libc::{RTLD_LAZY, RTLD_NOLOAD, c_int};
use std::ffi::{CStr, CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

const GLX_NAME: &CStr = c"libGLX.so.0";
const EGL_NAME: &CStr = c"libEGL.so.1";

/// A library from `dlopen`, which is never closed.
#[derive(Clone, Copy)]
pub struct Library(Word);

impl Library {
    fn open(name: &CStr, flags: c_int) -> Option<Self> {
        // SAFETY: `name` is a C string, and the system's GL libraries are safe to load at any time.
        let handle = unsafe { libc::dlopen(name.as_ptr(), RTLD_LAZY | flags) };
        (!handle.is_null()).then_some(Self(handle as Word))
    }

    pub fn symbol(self, name: &CStr) -> Word {
        // SAFETY: the library is open, and `name` is a C string.
        unsafe { libc::dlsym(self.0 as _, name.as_ptr()) as Word }
    }

    /// Whether this is the driver's EGL, and not the stand-in that leads back here.
    fn is_real_egl(&self) -> bool {
        self.symbol(c"fixedgl_create") == 0
    }

    /// The library of `maker`, if the program has loaded it by itself.
    pub fn if_loaded(maker: Maker) -> Option<Self> {
        match maker {
            Maker::Egl => Self::open(EGL_NAME, RTLD_NOLOAD).filter(Self::is_real_egl),
            _ => Self::open(GLX_NAME, RTLD_NOLOAD),
        }
    }

    fn of(maker: Maker) -> Option<Self> {
        static GLX: OnceLock<Option<Library>> = OnceLock::new();
        static EGL: OnceLock<Option<Library>> = OnceLock::new();
        let found = |library: Option<Self>, name| {
            crate::session::start_logging();
            if library.is_none() {
                complain(format_args!("cannot load the system's {name:?}; is libglvnd installed?"));
            }
            library
        };
        *match maker {
            Maker::Egl => EGL.get_or_init(|| found(Self::open_real_egl(), EGL_NAME)),
            _ => GLX.get_or_init(|| found(Self::open(GLX_NAME, 0), GLX_NAME)),
        }
    }

    /// Where the stand-in hides libglvnd's EGL, that lies beside the rest of libglvnd.
    fn open_real_egl() -> Option<Self> {
        Self::open(EGL_NAME, 0).filter(Self::is_real_egl).or_else(|| {
            let sibling = Self::open(c"libGLdispatch.so.0", 0)?.symbol(c"__glDispatchInit");
            // SAFETY: `Dl_info` is plain data, and `dladdr` leaves null or a C string in it.
            let sibling = unsafe {
                let mut info: libc::Dl_info = std::mem::zeroed();
                libc::dladdr(sibling as _, &mut info);
                c_string(info.dli_fname as Word)
            };
            let path = Path::new(OsStr::from_bytes(sibling.to_bytes()));
            let path = path.with_file_name(OsStr::from_bytes(EGL_NAME.to_bytes()));
            Self::open(&CString::new(path.as_os_str().as_bytes()).ok()?, 0)
                .filter(Self::is_real_egl)
        })
    }
}

/// The driver's function of that name, from GL or from an extension of `maker`'s API, or 0.
pub fn gl_function(maker: Maker, name: &CStr) -> Word {
    let name = name.as_ptr() as Word;
    // SAFETY: `name` is a C string.
    unsafe {
        if maker == Maker::Egl { eglGetProcAddress(name) } else { glXGetProcAddressARB(name) }
    }
}

fn window_system_function(maker: Maker, name: &CStr) -> Word {
    match Library::of(maker).map(|library| library.symbol(name)) {
        Some(0) => gl_function(maker, name),
        exported => exported.unwrap_or(0),
    }
}

/// A function that looks the driver's up once and calls it, or gives zero if there is none.
macro_rules! driver_function {
    ($maker:ident: $name:ident($($parameter:ident: $ty:ty),*) -> $result:ty) => {
        pub unsafe fn $name($($parameter: $ty),*) -> $result {
            type Function = Option<unsafe extern "C" fn($($ty),*) -> $result>;
            static ADDRESS: OnceLock<Word> = OnceLock::new();
            let address = *ADDRESS.get_or_init(|| {
                let name = CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes());
                window_system_function(Maker::$maker, name.unwrap_or_default())
            });
            // SAFETY: the registry gives this signature, and the caller vouches for the arguments.
            unsafe {
                let function = std::mem::transmute::<Word, Function>(address);
                function.map(|function| function($($parameter),*)).unwrap_or_default()
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/driver.rs"));
