//! OpenGL 1.5's C entry points on top of [`fixedgl`]. This crate translates, and draws nothing.
//!
//! ```text
//! glFoo (generated) -> this thread's Session -> calls::foo, where C needs more than a conversion
//!                                            -> fixedgl::Context::foo
//! ```
//!
//! With the `drop-in` feature it is also a `libGL.so.1`. `docs/c-api.md` is the manual.

mod calls;
mod contexts;
mod convert;
mod current;
mod dispatch;
#[cfg(drop_in)]
mod drop_in;
mod entry_points;
mod host;
mod pointers;
mod session;

#[allow(dead_code, reason = "these are all of GL's constants")]
mod constants {
    include!(concat!(env!("OUT_DIR"), "/constants.rs"));
}
