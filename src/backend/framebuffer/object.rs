//! A framebuffer object, and what the driver has been told of it.

use super::bindings::{Role, Surface};
use super::description::Description;
use crate::backend::texture_object::{Renderbuffer, Texture};
use crate::state::{DrawBuffer, DrawBuffers, StoredAlpha};
use crate::texture::{
    AttachedImage, Attachment, AttachmentInfo, FramebufferStatus, Level, PerAttachment, Place,
};
use crate::vocabulary::limits::DRAW_BUFFERS;
use crate::vocabulary::{FramebufferInfo, ImageTarget, Swizzle, TextureTarget};
use std::sync::Arc;

/// An image that a framebuffer object holds, and keeps alive.
#[derive(Clone, Debug)]
pub(crate) enum Attached {
    /// With the slice, if it is a 3D texture.
    Texture(Arc<Texture>, Place, u32),
    Renderbuffer(Arc<Renderbuffer>),
}

impl Attached {
    pub fn is_texture(&self, texture: &Texture) -> bool {
        matches!(self, Self::Texture(held, ..) if std::ptr::eq(&**held, texture))
    }

    pub fn is_renderbuffer(&self, buffer: &Renderbuffer) -> bool {
        matches!(self, Self::Renderbuffer(held) if std::ptr::eq(&**held, buffer))
    }

    pub fn info(&self) -> AttachmentInfo {
        match *self {
            Self::Renderbuffer(ref buffer) => AttachmentInfo {
                image: AttachedImage::Renderbuffer(buffer.name),
                level: buffer.level().map(|level| level.info(TextureTarget::Texture2D)),
            },
            Self::Texture(ref texture, place @ Place { target, face, level }, layer) => {
                let held = texture.lock().mip(place).map(|it| it.level.info(target));
                let (name, is_cube) = (texture.name, target == TextureTarget::CubeMap);
                let target = if is_cube { ImageTarget::CUBE_FACES[face] } else { target.into() };
                let image = AttachedImage::Texture { name, target, level: level as i32, layer };
                AttachmentInfo { image, level: held }
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct FramebufferObject {
    pub attachments: PerAttachment<Attached>,
    pub draw_buffers: DrawBuffers,
    pub read_buffer: DrawBuffer,
    /// This and the rest are as of the last refresh.
    pub status: FramebufferStatus,
    pub(super) raw: glow::Framebuffer,
    pub(super) plan: Plan,
    pub(super) told: Arrangement,
}

impl FramebufferObject {
    pub(super) fn new(raw: glow::Framebuffer) -> Self {
        let (read_buffer, draw_buffers) =
            (DrawBuffer::ColorAttachment0, DrawBuffer::ColorAttachment0.alone());
        Self {
            attachments: Default::default(),
            draw_buffers,
            read_buffer,
            status: FramebufferStatus::MissingAttachment,
            raw,
            plan: Plan::default(),
            told: Arrangement {
                surfaces: Default::default(),
                drawn: draw_buffers.map(DrawBuffer::attachment),
                read: Some(0),
            },
        }
    }

    pub fn stored_alpha(&self) -> StoredAlpha {
        let mut drawn = self.plan.colors(Role::Draw).map(|(_, level)| level.stored_alpha());
        drawn.next().filter(|&first| drawn.all(|other| other == first)).unwrap_or(StoredAlpha::Held)
    }
}

/// The images that exist, and which are drawn to and read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Plan {
    pub images: PerAttachment<(Surface, Level)>,
    pub drawn: [Option<usize>; DRAW_BUFFERS],
    pub read: Option<usize>,
}

/// The same at the driver's attachment points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arrangement {
    pub surfaces: PerAttachment<Surface>,
    pub drawn: [Option<usize>; DRAW_BUFFERS],
    pub read: Option<usize>,
}

impl Plan {
    pub fn colors(&self, role: Role) -> impl Iterator<Item = (Surface, Level)> {
        let slots =
            if role == Role::Draw { &self.drawn[..] } else { std::slice::from_ref(&self.read) };
        slots.iter().filter_map(|&slot| self.images[slot?])
    }

    pub fn depth_and_stencil(&self) -> [Option<(Surface, Level)>; 2] {
        [Attachment::Depth, Attachment::Stencil].map(|attachment| self.images[attachment as usize])
    }

    /// GLES sends a fragment's nth colour to the nth attachment or nowhere. For it, `in_order`
    /// moves the images to where their colours go.
    pub fn arrange(&self, in_order: bool) -> Arrangement {
        // Before GL 4.1, naming a buffer that is not there makes a framebuffer incomplete.
        let present = |slot: Option<usize>| slot.filter(|&slot| self.images[slot].is_some());
        let drawn = self.drawn.map(present);
        let mut slots: [usize; DRAW_BUFFERS + 2] = std::array::from_fn(|point| point);
        let point_of = |slots: &[usize], slot| slots.iter().position(|&held| Some(held) == slot);
        for (output, &slot) in drawn.iter().enumerate().filter(|_| in_order) {
            if let Some(point) = point_of(&slots, slot) {
                slots.swap(output, point);
            }
        }
        Arrangement {
            surfaces: slots.map(|slot| self.images[slot].map(|image| image.0)),
            drawn: drawn.map(|slot| point_of(&slots, slot)),
            read: point_of(&slots, present(self.read)),
        }
    }

    pub fn describe(&self, role: Role) -> Description {
        let color = self.colors(role).next().map(|image| image.1);
        let [depth, stencil] = self.depth_and_stencil().map(|image| image.map(|image| image.1));
        let bits = |level: Option<Level>| {
            level.map_or([0; 8], |it| it.info(TextureTarget::Texture2D).component_bits())
        };
        let [red, green, blue, alpha, ..] = bits(color);
        Description {
            info: FramebufferInfo {
                color_bits: [red, green, blue, alpha],
                depth_bits: bits(depth)[6],
                stencil_bits: bits(stencil)[7],
                samples: self.images.iter().flatten().next().map_or(0, |image| image.1.samples),
                double_buffered: false,
            },
            formats: [color, depth, stencil]
                .map(|level| level.map_or(glow::NONE, |level| level.gl_format())),
            view: color.map_or(Swizzle::IDENTITY, |level| level.read_back()),
            ..Description::NOTHING
        }
    }
}
