//! The exported GL functions. The build script writes one macro call for each, from the registry.

#![allow(non_snake_case, reason = "the names are GL's")]
#![allow(unused_variables, reason = "some functions have no use for a hint, or refuse any call")]

use crate::calls::unit_from_sgis;
use crate::convert::{Convert, Outcome};
use crate::errors::Timing;
use crate::exports::{by_name, symbol};
use crate::pointers::{In, Numbers, Out};
use crate::session::DebugCallback;
use crate::{current, dispatch};

/// Returns what the driver's function gives, if this thread's context is left to the driver.
macro_rules! pass_through {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty) => {
        #[cfg(drop_in)]
        {
            use crate::system::GlFunction;
            use std::{ffi::c_void, mem::transmute, ptr::NonNull};
            static DRIVERS: GlFunction = GlFunction::new(concat!(stringify!($name), "\0"));
            if let Some(address) = DRIVERS.if_in_charge() {
                type Function = unsafe extern "system" fn($($ty),*) -> $result;
                // SAFETY: the registry gives this signature, and C vouched for the arguments.
                return unsafe { transmute::<NonNull<c_void>, Function>(address)($($parameter),*) };
            }
        }
    };
}

/// The body of the function `$this`, which does the work of GL's `$name`.
macro_rules! body {
    ($this:ident, $name:ident($($parameter:ident: $ty:ty),*) -> $result:ty:
     $timing:ident $constants:expr, $method:ident$(::<$($size:tt),*>)?($($argument:expr),*)) => {{
        // It has the same signature, so that reaching it is a jump and needs no stack frame.
        #[cold]
        #[inline(never)]
        extern "system" fn without_session($($parameter: $ty),*) -> $result {
            pass_through!($name($($parameter: $ty),*) -> $result);
            // SAFETY: these are the arguments that C vouched for.
            dispatch::without_session(|| unsafe { $this($($parameter),*) })
        }
        let Some(session) = dispatch::session() else { return without_session($($parameter),*) };
        // SAFETY: the session is current, and no other call is running on this thread.
        unsafe {
            dispatch::run(session, stringify!($name), Timing::$timing, $constants, |session| {
                session.$method$(::<$($size),*>)?($($argument),*).outcome()
            })
        }
    }};
}

macro_rules! entry_point {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty: $($call:tt)*) => {
        #[unsafe(export_name = symbol!($name))]
        unsafe extern "system" fn $name($($parameter: $ty),*) -> $result {
            body!($name, $name($($parameter: $ty),*) -> $result: $($call)*)
        }
    };
}

/// An `entry_point!` that is called for every vertex. Its usual path calls nothing, so it needs no
/// stack frame; all else is a jump to the ordinary form.
macro_rules! per_vertex_entry_point {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty:
     $timing:ident $constants:expr, $method:ident($($argument:expr),*), $attempt:ident) => {
        #[unsafe(export_name = symbol!($name))]
        unsafe extern "system" fn $name($($parameter: $ty),*) {
            #[cold]
            #[inline(never)]
            unsafe extern "system" fn ordinary($($parameter: $ty),*) {
                body!(ordinary, $name($($parameter: $ty),*) -> ():
                    $timing $constants, $method($($argument),*))
            }
            // SAFETY: the session is current, no other call is running on this thread, and the
            // arguments are those that C vouched for.
            unsafe {
                let done = current::get().is_some_and(|session| {
                    dispatch::attempt(session, |session| Ok(session.$attempt($($argument),*)))
                });
                if !done {
                    ordinary($($parameter),*)
                }
            }
        }
    };
}

macro_rules! alias {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty = $original:expr) => {
        #[unsafe(export_name = symbol!($name))]
        unsafe extern "system" fn $name($($parameter: $ty),*) -> $result {
            // SAFETY: both functions ask the same of their caller.
            unsafe { $original }
        }
    };
}

#[cfg(drop_in)]
macro_rules! unsupported {
    ($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty) => {
        #[unsafe(export_name = symbol!($name))]
        unsafe extern "system" fn $name($($parameter: $ty),*) -> $result {
            pass_through!($name($($parameter: $ty),*) -> $result);
            dispatch::unsupported(stringify!($name));
            Default::default()
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));

/// Whether `address` is our `glGetString`. Asking [`find`] would link every function into a program.
pub fn is_get_string(address: *const std::ffi::c_void) -> bool {
    address == glGetString as _
}
