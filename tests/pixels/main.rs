//! Images into and out of the layer, and the features that GL keeps off its fast path.

#[path = "../common/mod.rs"]
mod common;

mod fixtures;

mod accumulation;
mod batching;
mod bounds;
mod evaluators;
mod formats;
mod framebuffers;
mod rectangles;
mod render_modes;
mod storage;
mod textures;
