//! What a context holds for framebuffers.

use crate::backend::FramebufferObject;
use crate::context::names::Names;
use crate::state::{DrawBuffer, DrawBuffers};
use crate::vocabulary::Checked;

/// Each function here is set on first use, so that a program which has no use for it links none.
pub(in crate::context) struct FramebufferObjects<Context> {
    pub objects: Names<FramebufferObject>,
    /// The draw buffers and the read buffer of framebuffer 0.
    pub host: (DrawBuffers, DrawBuffer),
    /// Brings the bound objects up to date with their images.
    pub follow: Option<fn(&mut Context) -> Checked>,
    /// Keeps an emulated front buffer.
    pub keep_front: Option<fn(&mut Context, Moment) -> Checked>,
    /// Swaps the window's buffers.
    pub present: Option<Box<dyn Fn() + Send>>,
}

/// When a front buffer changes, or must be seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::context) enum Moment {
    Flush,
    BeforeSwap,
}

impl<Context> Default for FramebufferObjects<Context> {
    fn default() -> Self {
        let host = (DrawBuffer::default().alone(), DrawBuffer::default());
        Self { objects: Names::default(), host, follow: None, keep_front: None, present: None }
    }
}
