//! OpenGL 3.0 with all of its fixed function, which glow leaves out.

#![allow(clippy::all, unsafe_op_in_unsafe_fn, reason = "the code is generated")]

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
