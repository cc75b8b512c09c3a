//! The exported GLX and EGL functions, and the look-up of all exports by name.

use super::{egl, glx};
use crate::contexts::{self, Maker};
use crate::entry_points;
use crate::errors::guard;
use crate::exports::by_name;
use crate::pointers::{In, Out};
use crate::system::{Word, c_string, driver};

macro_rules! window_system_export {
    (Glx: $($rest:tt)*) => { window_system_export!(in glx: $($rest)*); };
    (Egl: $($rest:tt)*) => { window_system_export!(in egl: $($rest)*); };
    (in $module:ident: $name:ident($($parameter:ident: $ty:ty),*) -> $result:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $ty),*) -> $result {
            // SAFETY: the wrapper, or else the driver's function, asks the same of its caller.
            guard(stringify!($name), || unsafe { $module::$name($($parameter),*) })
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/window_system.rs"));

/// Ours serve every context, so the answer for them is the same on any thread at any time.
///
/// # Safety
/// `name` must be null or a C string.
unsafe fn look_up(maker: Maker, name: Word) -> Word {
    // SAFETY: the caller promises it.
    let name = unsafe { c_string(name) };
    let bytes = name.to_bytes();
    let is_gl = !bytes.starts_with(b"glX") && !bytes.starts_with(b"egl");
    let is_on_layer = contexts::bound().is_some() && contexts::bound_to_driver().is_none();
    match entry_points::find(bytes).or_else(|| find(bytes)) {
        Some(ours) => ours as Word,
        // The driver's function would go behind the layer's back.
        None if is_gl && is_on_layer => 0,
        None => guard("a look-up", || driver::gl_function(maker, name)),
    }
}

macro_rules! look_ups {
    ($($name:ident: $maker:ident,)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(name: Word) -> Word {
            // SAFETY: it takes a C string.
            unsafe { look_up(Maker::$maker, name) }
        }
    )*};
}

look_ups! {
    eglGetProcAddress: Egl,
    glXGetProcAddress: Glx,
    glXGetProcAddressARB: Glx,
}
