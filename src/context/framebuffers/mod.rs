//! Framebuffer objects, renderbuffers, and the choice among a framebuffer's colour buffers.

mod attachments;
mod blit;
mod choice;
mod front;
mod objects;
pub(super) mod parts;
mod renderbuffers;
mod target;

pub use target::*;
