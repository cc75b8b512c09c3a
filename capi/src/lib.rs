//! OpenGL's C entry points on top of [`fixedgl`]. This crate translates, and draws nothing.
//!
//! ```text
//! glFoo (generated) -> this thread's Session -> calls::foo, where C needs more than a conversion
//!                                            -> fixedgl::Context::foo
//! ```
//!
//! A Rust program that is written against generated GL bindings starts at [`Layer`].
//! With the `drop-in` feature it is also a `libGL.so.1`. `docs/c-api.md` is the manual.

// The floors, from the bottom. Each imports only from those before it.

mod constants;
mod exports;
mod refusal;

mod log;
mod strings;

mod convert;
mod pointers;
mod value;

mod session;

mod calls;
mod current;

mod contexts;
mod errors;

#[cfg(target_os = "emscripten")]
mod browser;
#[cfg(drop_in)]
mod system;

mod dispatch;

mod entry_points;

#[cfg(drop_in)]
mod drop_in;
#[cfg(target_os = "emscripten")]
mod emscripten;
#[cfg(feature = "glu")]
mod glu;
mod host;
mod layer;

pub use layer::{Layer, get_proc_address};

#[cfg(doctest)]
#[doc = include_str!("../../docs/gl-bindings.md")]
struct Guide;
