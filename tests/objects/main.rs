//! Two-sided state, mapped ranges, fences, half floats, and what is emulated where a driver lacks it.

#[path = "../common/mod.rs"]
mod common;

mod buffers;
mod counting;
mod logic_op;
mod settled;
mod two_sided;
