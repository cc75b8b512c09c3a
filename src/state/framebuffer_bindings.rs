//! The framebuffer objects that are bound, and what drawing must know of them.

use super::fragment::{BlendFactor, BlendFunc};
use super::framebuffer::{DrawBuffer, DrawBuffers};
use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::InvalidFramebufferOperation;
use crate::vocabulary::limits::DRAW_BUFFERS;

/// The bindings of framebuffer objects, and what follows from the one that is drawn to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Framebuffers {
    /// The name of the framebuffer that is drawn to. 0 is whichever the host had bound.
    pub draw: u32,
    /// The name of the framebuffer that is read.
    pub read: u32,
    /// The name of the bound renderbuffer.
    pub renderbuffer: u32,
    /// The draw buffers of the framebuffer that is drawn to.
    pub draw_buffers: DrawBuffers,
    pub(crate) is_complete: bool,
    pub(crate) alpha: StoredAlpha,
}

impl Default for Framebuffers {
    fn default() -> Self {
        Self {
            draw: 0,
            read: 0,
            renderbuffer: 0,
            draw_buffers: DrawBuffer::default().alone(),
            is_complete: true,
            alpha: StoredAlpha::Held,
        }
    }
}

impl Framebuffers {
    /// How many colours a fragment shader must write. Mesa sends one colour to one buffer, even
    /// where a draw buffer names two.
    #[inline]
    pub(crate) fn outputs(&self) -> usize {
        let last = self.draw_buffers.iter().rposition(|&buffer| buffer != DrawBuffer::None);
        last.unwrap_or(0) + 1 + usize::from(self.draw_buffers[0].is_front_and_back())
    }

    #[inline]
    pub(crate) fn draws_colors(&self) -> bool {
        self.draw_buffers != [DrawBuffer::None; DRAW_BUFFERS]
    }

    #[inline]
    pub(crate) fn check_complete(&self) -> Checked {
        InvalidFramebufferOperation.unless(self.is_complete, "the framebuffer is not complete")
    }
}

/// What blending must take for the alpha of the buffers that are drawn to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoredAlpha {
    /// What the driver holds.
    Held,
    /// The driver holds an alpha that the format lacks.
    One,
    /// An intensity, which the driver holds as red.
    Red,
}

impl StoredAlpha {
    /// What has the effect that `func` should have.
    #[inline]
    pub fn adapt(self, func: BlendFunc) -> BlendFunc {
        use BlendFactor::*;
        let adapt = |factor| match (self, factor) {
            (Self::One, DstAlpha) => One,
            (Self::One, OneMinusDstAlpha | SrcAlphaSaturate) => Zero,
            (Self::Red, DstAlpha) => DstColor,
            (Self::Red, OneMinusDstAlpha) => OneMinusDstColor,
            _ => factor,
        };
        BlendFunc { src_rgb: adapt(func.src_rgb), dst_rgb: adapt(func.dst_rgb), ..func }
    }
}
