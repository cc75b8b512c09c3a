//! The exported functions. The build script writes one macro call for each, from the registry.

#![allow(non_snake_case, reason = "the names are GL's")]
#![allow(unused_variables, reason = "some functions have no use for a hint, or refuse any call")]

use crate::calls::unit_from_sgis;
use crate::convert::{Convert, Outcome};
use crate::current;
use crate::dispatch::{self, Rules};
#[cfg(drop_in)]
use crate::drop_in::Word;
use crate::pointers::{In, Numbers, Out};
use std::ffi::{CStr, c_void};

macro_rules! entry_point {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty:
     $rules:ident, $method:ident($($argument:expr),*)) => {
        #[unsafe(no_mangle)]
        unsafe extern "system" fn $name($($parameter: $ty),*) -> $result {
            // It has the same signature, so that reaching it is a jump and needs no stack frame.
            #[cold]
            #[inline(never)]
            extern "system" fn without_session($($parameter: $ty),*) -> $result {
                // SAFETY: these are the arguments that C vouched for.
                dispatch::without_session(|| unsafe { $name($($parameter),*) })
            }
            let Some(session) = current::get() else { return without_session($($parameter),*) };
            // SAFETY: the session is current, and no other call is running on this thread.
            unsafe {
                dispatch::run(session, stringify!($name), Rules::$rules, |session| {
                    session.$method($($argument),*).outcome()
                })
            }
        }
    };
}

/// An `entry_point!` that is called for every vertex. Its usual path calls nothing, so it needs no
/// stack frame; all else is a jump to the ordinary form.
macro_rules! per_vertex_entry_point {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty:
     $rules:ident, $method:ident($($argument:expr),*), $attempt:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "system" fn $name($($parameter: $ty),*) {
            #[cold]
            #[inline(never)]
            extern "system" fn ordinary($($parameter: $ty),*) {
                dispatch::with_session(stringify!($name), Rules::$rules, |session| {
                    session.$method($($argument),*).outcome()
                })
            }
            let done = current::get().is_some_and(|session| {
                // SAFETY: the session is current, and no other call is running on this thread.
                unsafe { dispatch::attempt(session, |session| Ok(session.$attempt($($argument),*))) }
            });
            if !done {
                ordinary($($parameter),*)
            }
        }
    };
}

macro_rules! alias {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty = $original:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "system" fn $name($($parameter: $ty),*) -> $result {
            // SAFETY: both functions ask the same of their caller.
            unsafe { $original }
        }
    };
}

/// On Linux the caller clears the arguments away, so one signature serves for all.
#[cfg(drop_in)]
macro_rules! unsupported {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> usize {
            crate::drop_in::unsupported(stringify!($name))
        }
    )*};
}

#[cfg(drop_in)]
macro_rules! window_system_export {
    (Glx: $($rest:tt)*) => { window_system_export!(in glx: $($rest)*); };
    (Egl: $($rest:tt)*) => { window_system_export!(in egl: $($rest)*); };
    (in $module:ident: $name:ident($($parameter:ident: $ty:ty),*) -> $result:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $ty),*) -> $result {
            // SAFETY: the wrapper, or else the driver's function, asks the same of its caller.
            let call = || unsafe { crate::drop_in::$module::$name($($parameter),*) };
            dispatch::guard(stringify!($name), call)
        }
    };
}

struct Address(*const c_void);

// SAFETY: it is the address of code, which any thread may call.
unsafe impl Sync for Address {}

macro_rules! by_name {
    ($($name:ident)*) => {
        /// Every export, sorted by name.
        static BY_NAME: &[(&str, Address)] = &[$((stringify!($name), Address($name as _))),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));

/// The address of the export called `name`.
pub fn find(name: &CStr) -> Option<*const c_void> {
    let index = BY_NAME.binary_search_by_key(&name.to_bytes(), |entry| entry.0.as_bytes()).ok()?;
    Some(BY_NAME[index].1.0)
}
