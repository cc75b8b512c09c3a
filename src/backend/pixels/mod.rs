//! Moving pixels between the CPU, textures and the framebuffer.
//!
//! Desktop GL does most of this in one call. GLES 3.0 cannot read depth, stencil or a texture, and
//! neither can read a multisampled framebuffer object or write stencil from a shader, so those go
//! through [scratch](scratch::Scratch) surfaces and small shader passes.

mod readback;
mod scratch;
mod texture_images;
mod writeback;

pub(super) use scratch::Scratch;
pub(crate) use writeback::Placement;

use super::FramebufferInfo;
use crate::pixels::PixelFormat;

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

    pub fn check_present(self, info: &FramebufferInfo) -> crate::error::Checked {
        let (present, cause) = match self {
            Self::Color => (info.color_bits != [0; 4], "the framebuffer has no colour buffer"),
            Self::Depth => (info.depth_bits > 0, "the framebuffer has no depth buffer"),
            Self::Stencil => (info.stencil_bits > 0, "the framebuffer has no stencil buffer"),
        };
        crate::ErrorKind::InvalidOperation.unless(present, cause)
    }
}
