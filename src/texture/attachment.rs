//! Images as the buffers of a framebuffer object, and whether they make a complete one.

use super::level::{Level, LevelInfo};
use crate::vocabulary::limits::DRAW_BUFFERS;
use crate::vocabulary::{BaseFormat, ImageSupport, ImageTarget};
use std::ops::Range;

gl_enum! {
    /// What a framebuffer is bound for. A question about both is answered for drawing.
    FramebufferTarget {
        Both = "GL_FRAMEBUFFER" 0x8D40,
        Draw = "GL_DRAW_FRAMEBUFFER" 0x8CA9,
        Read = "GL_READ_FRAMEBUFFER" 0x8CA8,
    }

    /// One of the buffers of a framebuffer object.
    #[non_exhaustive]
    Attachment {
        Color0 = "GL_COLOR_ATTACHMENT0" 0x8CE0,
        Color1 = "GL_COLOR_ATTACHMENT1" 0x8CE1,
        Color2 = "GL_COLOR_ATTACHMENT2" 0x8CE2,
        Color3 = "GL_COLOR_ATTACHMENT3" 0x8CE3,
        Color4 = "GL_COLOR_ATTACHMENT4" 0x8CE4,
        Color5 = "GL_COLOR_ATTACHMENT5" 0x8CE5,
        Color6 = "GL_COLOR_ATTACHMENT6" 0x8CE6,
        Color7 = "GL_COLOR_ATTACHMENT7" 0x8CE7,
        Depth = "GL_DEPTH_ATTACHMENT" 0x8D00,
        Stencil = "GL_STENCIL_ATTACHMENT" 0x8D20,
        DepthStencil = "GL_DEPTH_STENCIL_ATTACHMENT" 0x821A,
    }

    /// Whether a framebuffer can be drawn to and read, and if not, why.
    #[non_exhaustive]
    FramebufferStatus {
        Complete = "GL_FRAMEBUFFER_COMPLETE" 0x8CD5,
        IncompleteAttachment = "GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT" 0x8CD6,
        MissingAttachment = "GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT" 0x8CD7,
        IncompleteMultisample = "GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE" 0x8D56,
        Unsupported = "GL_FRAMEBUFFER_UNSUPPORTED" 0x8CDD,
    }
}

/// Something for each colour attachment, then for depth and for stencil.
pub(crate) type PerAttachment<T> = [Option<T>; DRAW_BUFFERS + 2];

impl Attachment {
    /// Its places in a [`PerAttachment`].
    pub(crate) fn slots(self) -> Range<usize> {
        match self {
            Self::DepthStencil => Self::Depth as usize..self as usize,
            _ => self as usize..self as usize + 1,
        }
    }
}

/// An image that a framebuffer object can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttachedImage {
    /// An image of a texture.
    Texture {
        /// The texture's name.
        name: u32,
        /// Its target, or for a cube map the face.
        target: ImageTarget,
        /// The mipmap level.
        level: i32,
        /// The slice of a 3D texture, and else 0.
        layer: u32,
    },
    /// The renderbuffer of this name.
    Renderbuffer(u32),
}

impl AttachedImage {
    /// Level 0 of the 2D texture `name`.
    pub const fn texture_2d(name: u32) -> Self {
        Self::Texture { name, target: ImageTarget::Texture2D, level: 0, layer: 0 }
    }
}

/// What `glGetFramebufferAttachmentParameter` tells of one buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AttachmentInfo {
    /// What is attached.
    pub image: AttachedImage,
    /// What it holds, once it has been defined.
    pub level: Option<LevelInfo>,
}

impl FramebufferStatus {
    /// The status as far as it does not depend on the driver. An attached image that does not exist
    /// is the inner `None`.
    ///
    /// As in OpenGL 4.1, on whose drivers today's programs are tested, a draw or read buffer may
    /// name an attachment that is not there.
    pub(crate) fn of(images: &PerAttachment<Option<Level>>, support: &ImageSupport) -> Self {
        let suits = |slot: usize, level: &Level| match slot.checked_sub(DRAW_BUFFERS) {
            _ if level.is_empty() => false,
            None => level.format.base().is_color() && level.format.block_size().is_none(),
            Some(0) => level.format.base() == BaseFormat::Depth,
            Some(_) => level.format.has_stencil(),
        };
        let mut attached =
            images.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.as_ref()?)));
        if !attached.all(|(slot, level)| level.is_some_and(|level| suits(slot, &level))) {
            return Self::IncompleteAttachment;
        }
        let levels = || images.iter().flatten().flatten();
        match levels().next() {
            None => Self::MissingAttachment,
            Some(first) if levels().any(|level| level.samples != first.samples) => {
                Self::IncompleteMultisample
            }
            Some(_) if !support.swizzles && !levels().all(Level::is_native) => Self::Unsupported,
            Some(_) => Self::Complete,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::InternalFormat::{self, *};

    fn status(
        support: ImageSupport,
        buffers: &[(Attachment, InternalFormat, u32)],
    ) -> FramebufferStatus {
        let mut images = PerAttachment::default();
        for &(attachment, format, samples) in buffers {
            let level = Level { samples, ..Level::new(format, [4, 4, 1], &support) };
            images[attachment.slots()].fill(Some(Some(level)));
        }
        FramebufferStatus::of(&images, &support)
    }

    #[test]
    fn each_fault_has_its_status() {
        use {Attachment::*, FramebufferStatus::*};
        let desktop = |buffers| status(ImageSupport::DESKTOP, buffers);
        assert_eq!(desktop(&[]), MissingAttachment);
        assert_eq!(
            desktop(&[(Color1, Alpha, 0), (Attachment::DepthStencil, Depth24Stencil8, 0)]),
            Complete
        );
        assert_eq!(desktop(&[(Color0, DepthComponent, 0)]), IncompleteAttachment);
        assert_eq!(desktop(&[(Stencil, DepthComponent, 0)]), IncompleteAttachment);
        assert_eq!(desktop(&[(Color0, Rgb, 4), (Depth, DepthComponent, 0)]), IncompleteMultisample);
        assert_eq!(status(ImageSupport::WEB, &[(Color0, Alpha, 0)]), Unsupported);
    }
}
