//! Callers' shaders: their pictures against the driver's, their objects, and what they cost.

#[path = "../common/mod.rs"]
mod common;

mod batching;
mod objects;
mod pictures;
