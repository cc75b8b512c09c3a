//! Opens the system's GLX and EGL, past the stand-ins that have their names.

use crate::contexts::Maker;
use crate::log;
use libc::{RTLD_GLOBAL, RTLD_LAZY, RTLD_NOLOAD, c_int};
use std::ffi::{CStr, CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

/// A pointer, a handle or an X identifier, which is passed along but seldom looked into.
pub type Word = usize;

/// # Safety
/// `pointer` must be null or a C string that outlives the result.
pub unsafe fn c_string<'a>(pointer: Word) -> &'a CStr {
    // SAFETY: the caller promises it.
    if pointer == 0 { c"" } else { unsafe { CStr::from_ptr(pointer as _) } }
}

/// Libraries that have no stand-in and lie beside the hidden ones, each with one of its symbols:
/// libglvnd's, and that of a vendor who does without libglvnd.
const NEIGHBOURS: [(&CStr, &CStr); 2] =
    [(c"libGLdispatch.so.0", c"__glDispatchInit"), (c"libGLESv2.so.2", c"glClear")];

fn file_name(maker: Maker) -> &'static CStr {
    if maker == Maker::Egl { c"libEGL.so.1" } else { c"libGLX.so.0" }
}

/// The path of the library that holds `address`.
fn file_of(address: Word) -> &'static CStr {
    // SAFETY: `Dl_info` is plain data, and `dladdr` leaves null or a C string in it. That lasts,
    // since no library is closed.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address as _, &mut info);
        c_string(info.dli_fname as Word)
    }
}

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

    /// Whether this is the system's, and not a stand-in that leads back here.
    fn is_real(&self) -> bool {
        self.symbol(c"fixedgl_create") == 0
    }

    /// The system's library for `maker`, if the program has loaded it by itself.
    pub fn if_loaded(maker: Maker) -> Option<Self> {
        Self::open(file_name(maker), RTLD_NOLOAD).filter(Self::is_real)
    }

    pub fn of(maker: Maker) -> Option<Self> {
        static FOUND: [OnceLock<Option<Library>>; 2] = [const { OnceLock::new() }; 2];
        *FOUND[usize::from(maker == Maker::Egl)].get_or_init(|| {
            log::listen_to_core();
            // Mesa's GLX puts its own `gl` functions into the global scope, where they would win
            // over ours in a plugin that binds lazily, as Qt's does. So ours go there first.
            if maker == Maker::Glx {
                Self::open(file_of(file_of as *const () as Word), RTLD_NOLOAD | RTLD_GLOBAL);
            }
            // The stand-in must be loaded first: a later `dlopen` takes the first of that name.
            let name = file_name(maker);
            let library = Self::open(name, 0).filter(Self::is_real);
            let library =
                library.or_else(|| NEIGHBOURS.iter().find_map(|&it| Self::beside(it, name)));
            if library.is_none() {
                log::complain(format_args!(
                    "cannot load the system's {name:?}; is libglvnd installed?"
                ));
            }
            library
        })
    }

    fn beside((neighbour, symbol): (&CStr, &CStr), name: &CStr) -> Option<Self> {
        let neighbour = file_of(Self::open(neighbour, 0)?.symbol(symbol));
        let path = Path::new(OsStr::from_bytes(neighbour.to_bytes()));
        let path = path.with_file_name(OsStr::from_bytes(name.to_bytes()));
        Self::open(&CString::new(path.as_os_str().as_bytes()).ok()?, 0).filter(Self::is_real)
    }
}
