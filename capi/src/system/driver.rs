//! The functions of the system's own GLX, EGL and GL.

#![allow(clippy::too_many_arguments, reason = "the signatures are GLX's and EGL's")]
#![allow(non_snake_case, reason = "so are the names")]
#![allow(dead_code, reason = "a wrapper need not call the function that it hides")]

use super::library::{Library, Word};
use crate::contexts::{self, Maker};
use crate::pointers::{In, Out};
use std::ffi::{CStr, c_void};
use std::ptr::NonNull;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One of the driver's GL functions. libglvnd's serve every context, so one look-up is enough.
pub struct GlFunction {
    /// With its zero.
    name: &'static str,
    address: AtomicUsize,
}

impl GlFunction {
    pub const fn new(name: &'static str) -> Self {
        Self { name, address: AtomicUsize::new(0) }
    }

    /// Its address, if this thread's context is left to the driver.
    #[inline(never)]
    pub fn if_in_charge(&self) -> Option<NonNull<c_void>> {
        let maker = contexts::bound_to_driver()?;
        if self.address.load(Relaxed) == 0 {
            let name = CStr::from_bytes_with_nul(self.name.as_bytes()).ok()?;
            self.address.store(gl_function(maker, name), Relaxed);
        }
        NonNull::new(self.address.load(Relaxed) as _)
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
