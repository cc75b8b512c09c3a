//! The names of the exported functions.

use std::ffi::c_void;

/// Where a function is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address(pub *const c_void);

// SAFETY: it is the address of code, which any thread may call.
unsafe impl Sync for Address {}

/// Declares `find`, which knows these functions. They must be sorted.
macro_rules! by_name {
    ($($name:ident)*) => {
        /// The address of the export called `name`.
        pub fn find(name: &[u8]) -> Option<*const std::ffi::c_void> {
            use $crate::exports::Address;
            static ALL: &[(&str, Address)] = &[$((stringify!($name), Address($name as _))),*];
            let index = ALL.binary_search_by_key(&name, |entry| entry.0.as_bytes()).ok()?;
            Some(ALL[index].1.0)
        }
    };
}

/// The symbol under which a function of GL or GLU is exported.
#[cfg(not(target_os = "emscripten"))]
macro_rules! symbol {
    ($name:ident) => {
        stringify!($name)
    };
}

/// A program may have its own function or pointer of such a name, which static linking would find
/// twice. So `scripts/build-emscripten` gives each true name a file of its own, which leads here.
#[cfg(target_os = "emscripten")]
macro_rules! symbol {
    ($name:ident) => {
        concat!("__fixedgl_", stringify!($name))
    };
}

pub(crate) use {by_name, symbol};
