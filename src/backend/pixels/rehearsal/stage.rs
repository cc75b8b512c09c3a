//! Making the stage like the framebuffer that is drawn to.

use super::survey::{in_whole_tiles, tiles_of};
use crate::backend::formats::layout_of;
use crate::backend::framebuffer::bindings::{Role, Surface, attach};
use crate::backend::framebuffer::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::state::Rect;
use crate::texture::MagFilter;
use crate::vocabulary::{Checked, NO_MEMORY};
use glow::HasContext;

/// One of the stage's canvases.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub texture: glow::Texture,
    pub framebuffer: glow::Framebuffer,
}

/// The framebuffer that is drawn to, and the stage that stands in for it.
pub(super) struct Theatre {
    /// `None` is the window.
    pub real: Option<glow::Framebuffer>,
    pub description: Description,
    pub whole: Rect,
    /// 255, less one for each fragment that reached the pixel.
    pub layers: Sheet,
    /// The fragments' colours.
    pub source: Sheet,
    /// The real framebuffer's colours.
    pub stored: Sheet,
    /// A pixel for each tile of `layers`.
    pub sums: Sheet,
}

/// The buffers that fragments are tested against.
pub(super) fn tested(description: &Description) -> impl Iterator<Item = Buffer> {
    [Buffer::Depth, Buffer::Stencil].into_iter().filter(|&buffer| description.has(buffer))
}

impl Backend {
    /// `whole` is the real framebuffer's pixels. This belongs in [`aside`](Self::aside).
    pub(super) fn theatre(&mut self, whole: Rect) -> Checked<Theatre> {
        let description = self.describe(Role::Draw)?;
        let chosen = self.framebuffers.chosen[Role::Draw as usize].as_ref().map(|it| it.raw);
        let real = chosen.or_else(|| self.framebuffers.host(self.driver.gl(), Role::Draw));
        // Samples resolve only into their own format.
        let resolves = description.info.samples > 0 && description.has(Buffer::Color);
        let stored_format = if resolves { description.format(Buffer::Color) } else { glow::RGBA8 };
        let tested = tested(&description).next();
        let formats = [stored_format, tested.map_or(glow::NONE, |it| description.format(it))];

        let (stage, mut room) = (&mut self.scratch.stage, in_whole_tiles(whole));
        let held = stage.canvases[0].as_ref().map_or(Rect::default(), |canvas| canvas.rect);
        (room.width, room.height) = (room.width.max(held.width), room.height.max(held.height));
        let is_new = room != held || formats != stage.formats;
        if is_new {
            let old = std::mem::take(stage).canvases;
            self.scratch.framebuffers.extend(old.iter().flatten().map(|old| old.framebuffer));
        }
        let theatre = Theatre {
            real,
            description,
            whole,
            layers: self.sheet(0, glow::RGBA8, room)?,
            source: self.sheet(1, glow::RGBA8, room)?,
            stored: self.sheet(2, stored_format, room)?,
            sums: self.sheet(3, glow::RGBA8, tiles_of(room))?,
        };
        if let Some(buffer) = tested.filter(|_| is_new) {
            self.add_depth_stencil(&theatre, buffer, room)?;
        }
        self.scratch.stage.formats = formats;
        Ok(theatre)
    }

    fn sheet(&mut self, index: usize, format: u32, rect: Rect) -> Checked<Sheet> {
        let mut canvas = self.scratch.stage.canvases[index].take();
        if canvas.is_none() {
            self.draw_to_canvas(&mut canvas, format, rect)?;
        }
        let sheet = canvas
            .as_ref()
            .map(|it| Sheet { texture: it.texture.raw(), framebuffer: it.framebuffer });
        self.scratch.stage.canvases[index] = canvas;
        sheet.ok_or(NO_MEMORY)
    }

    fn add_depth_stencil(&mut self, theatre: &Theatre, buffer: Buffer, room: Rect) -> Checked {
        self.framebuffers.bind(self.driver.gl(), Role::Read, theatre.real);
        // A copy of one pixel finds the format that the driver copies to.
        let copied = self.copy_buffer(
            &theatre.description,
            buffer,
            Rect::of_size([1; 2]),
            &|backend, format, _| {
                let surface = backend.tested_surface(format, room)?;
                let gl = backend.driver.gl();
                for sheet in [theatre.source, theatre.layers] {
                    backend.framebuffers.bind(gl, Role::Draw, Some(sheet.framebuffer));
                    attach(gl, glow::DEPTH_STENCIL_ATTACHMENT, None);
                    attach(gl, layout_of(format)[0], Some(surface));
                }
                Ok(theatre.layers.framebuffer)
            },
        );
        copied.map(drop)
    }

    /// Only a texture can have every format of depth, and only a renderbuffer stencil alone.
    fn tested_surface(&mut self, format: u32, room: Rect) -> Checked<Surface> {
        if format != glow::STENCIL_INDEX8 {
            let texture = self.plain_texture(MagFilter::Nearest)?;
            let raw = self.scratch.stage.depths.insert(texture).raw();
            return self.define_plain(format, room, None).map(|()| Surface::of_2d(raw));
        }
        let handle = self.new_renderbuffer()?;
        let (gl, raw) = (self.driver.gl(), self.scratch.stage.stencils.insert(handle).raw);
        // SAFETY: the context is current, and the renderbuffer is its own.
        unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(raw));
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, room.width, room.height);
        }
        Ok(Surface::Renderbuffer(raw))
    }
}
