//! Surfaces for work that the caller's framebuffer must not see.

use super::scratch_objects::Canvas;
use crate::backend::driver::{exhausted, has_room_for};
use crate::backend::formats::color_layout;
use crate::backend::framebuffer::bindings::{Role, Surface, attach};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::backend::texture_object::TextureObject;
use crate::state::{Rect, Viewport};
use crate::texture::{MagFilter, Place};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, TextureTarget};
use glow::HasContext;

/// Which of the scratch renderbuffers.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Copy,
    Output,
}

impl Backend {
    /// The scratch image, bound on the scratch unit.
    pub(super) fn scratch_image(&mut self) -> Checked<glow::Texture> {
        let image =
            self.scratch.image.take().map_or_else(|| self.plain_texture(MagFilter::Nearest), Ok)?;
        let texture = self.scratch.image.insert(image).raw();
        self.bind_on_scratch_unit(TextureTarget::Texture2D, texture);
        Ok(texture)
    }

    /// Runs `work`, which may bind other framebuffers, and then binds the caller's again.
    pub(in crate::backend) fn aside<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let before = self.scratch.framebuffers.len();
        let outcome = work(self);
        self.framebuffers.restore(self.driver.gl());
        for made in self.scratch.framebuffers.drain(before..) {
            self.framebuffers.delete(self.driver.gl(), made);
        }
        outcome
    }

    /// Binds a new framebuffer of `surfaces`, each at its attachment point, for drawing.
    pub(super) fn draw_to(&mut self, surfaces: &[(u32, Surface)]) -> Checked<glow::Framebuffer> {
        let gl = self.driver.gl();
        let framebuffer = self.framebuffers.create(gl).map_err(exhausted)?;
        self.scratch.framebuffers.push(framebuffer);
        self.framebuffers.bind(gl, Role::Draw, Some(framebuffer));
        surfaces.iter().for_each(|&(point, surface)| attach(gl, point, Some(surface)));
        // Before GL 4.1, naming a colour buffer that is not there makes it incomplete.
        if !self.is_embedded()
            && surfaces.iter().all(|&(point, _)| point != glow::COLOR_ATTACHMENT0)
        {
            self.framebuffers.with_read(gl, framebuffer, || {
                // SAFETY: the context is current.
                unsafe {
                    gl.draw_buffers(&[glow::NONE]);
                    gl.read_buffer(glow::NONE);
                }
            });
        }
        Ok(framebuffer)
    }

    /// [`draw_to`](Self::draw_to) for one slice of a caller's texture.
    pub(super) fn draw_to_texture(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        slice: u32,
        point: u32,
    ) -> Checked<glow::Framebuffer> {
        let texture = self.make_attachable(place.target, object, place.level)?;
        let framebuffer = self.draw_to(&[(point, Surface::Image(texture, place, slice))])?;
        // Drivers have rules of their own for a texture whose images do not fit together.
        let fitting = object.chain(place.target, 0, u32::MAX).or(object.chain(place.target, 0, 0));
        let is_regular = fitting.is_some_and(|past| {
            (past as usize + 1) * place.target.faces() == object.levels().count()
        });
        // SAFETY: the context is current.
        let status =
            || unsafe { self.driver.gl().check_framebuffer_status(glow::DRAW_FRAMEBUFFER) };
        let is_usable = is_regular || status() == glow::FRAMEBUFFER_COMPLETE;
        InvalidOperation
            .unless(is_usable, "the driver cannot draw to or read such an image")
            .map(|()| framebuffer)
    }

    pub(super) fn read_from(&self, framebuffer: glow::Framebuffer) {
        self.framebuffers.bind(self.driver.gl(), Role::Read, Some(framebuffer));
    }

    /// A scratch renderbuffer of `format`, with room up to the far corner of `rect`.
    pub(super) fn allocate(&mut self, which: Use, format: u32, rect: Rect) -> Checked<Surface> {
        let held = self.scratch.renderbuffers[which as usize].take();
        let handle = held.map_or_else(|| self.new_renderbuffer(), Ok)?;
        let buffer = self.scratch.renderbuffers[which as usize].insert(handle).raw;
        let (gl, [.., width, height]) = (self.driver.gl(), rect.corners());
        // SAFETY: the context is current, and the renderbuffer is its own.
        has_room_for(gl, width as usize * height as usize, || unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
        })?;
        Ok(Surface::Renderbuffer(buffer))
    }

    /// Zeroes every buffer of the framebuffer that is bound for drawing.
    pub(super) fn clear_to_zero(&mut self) {
        self.set_raster(&Raster::plain(
            self.raster.map_or(Viewport::default(), |raster| raster.viewport),
        ));
        let gl = self.driver.gl();
        // SAFETY: the context is current.
        unsafe {
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.clear_depth(0.0);
            gl.clear_stencil(0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Binds `canvas` for drawing. If it does not cover `rect`, which starts at the origin, it is
    /// replaced by a zeroed one of `format`, and the old one is returned, to last as long as the
    /// call of [`aside`](Self::aside).
    pub(in crate::backend) fn draw_to_canvas(
        &mut self,
        canvas: &mut Option<Canvas>,
        format: u32,
        rect: Rect,
    ) -> Checked<Option<Canvas>> {
        let held = canvas.as_ref().map_or(rect, |canvas| canvas.rect);
        let rect = Rect {
            width: rect.width.max(held.width),
            height: rect.height.max(held.height),
            ..rect
        };
        if let Some(canvas) = canvas.as_ref().filter(|canvas| canvas.rect == rect) {
            self.framebuffers.bind(self.driver.gl(), Role::Draw, Some(canvas.framebuffer));
            return Ok(None);
        }
        let (gl, texture) = (self.driver.gl(), self.plain_texture(MagFilter::Nearest)?);
        let Rect { width, height, .. } = rect;
        let (components, ty) = color_layout(format);
        let blank = glow::PixelUnpackData::Slice(None);
        // SAFETY: the context is current, and there are no pixels to read.
        has_room_for(gl, width as usize * height as usize, || unsafe {
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format as i32,
                width,
                height,
                0,
                components,
                ty,
                blank,
            );
        })?;
        let framebuffer = self.draw_to(&[(
            glow::COLOR_ATTACHMENT0,
            Surface::Image(texture.raw(), Place::FIRST_2D, 0),
        )])?;
        self.clear_to_zero();
        let old = canvas.replace(Canvas { texture, framebuffer, rect });
        self.scratch.framebuffers.pop();
        self.scratch.framebuffers.extend(old.as_ref().map(|old| old.framebuffer));
        Ok(old)
    }
}
