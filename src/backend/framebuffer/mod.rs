//! Framebuffers: the host's, which is number 0, and the objects that the layer makes.
//!
//! The back end knows what its own objects have. Of the host's it asks the driver when that first
//! matters, and again only after other code has had the context.

pub(super) mod bindings;
pub(super) mod blit;
pub(super) mod description;
pub(super) mod front;
mod host;
pub(super) mod object;
mod objects;
mod renderbuffers;
