//! The three buffers of a framebuffer.

use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, FramebufferInfo, PixelFormat};

/// One of a framebuffer's buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Buffer {
    Color,
    Depth,
    Stencil,
}

impl Buffer {
    /// What an image of `format` is read from or drawn to.
    pub fn addressed_by(format: PixelFormat) -> &'static [Self] {
        match format {
            PixelFormat::DepthComponent => &[Self::Depth],
            PixelFormat::StencilIndex => &[Self::Stencil],
            PixelFormat::DepthStencil => &[Self::Depth, Self::Stencil],
            _ => &[Self::Color],
        }
    }

    pub fn check_present(self, info: &FramebufferInfo) -> Checked {
        let (present, cause) = match self {
            Self::Color => (info.color_bits != [0; 4], "the framebuffer has no colour buffer"),
            Self::Depth => (info.depth_bits > 0, "the framebuffer has no depth buffer"),
            Self::Stencil => (info.stencil_bits > 0, "the framebuffer has no stencil buffer"),
        };
        InvalidOperation.unless(present, cause)
    }
}
