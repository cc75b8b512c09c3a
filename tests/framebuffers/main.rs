//! Framebuffer objects and renderbuffers.

#[path = "../common/mod.rs"]
mod common;

mod fixtures;

mod blits;
mod buffers;
mod objects;
mod sharing;
mod textures;
