//! Surfaces for work that the caller's framebuffer must not see.

use super::pass::{Pass, exact_raster};
use super::scratch_objects::Canvas;
use crate::backend::driver::{exhausted, has_room_for};
use crate::backend::formats::layout_of;
use crate::backend::framebuffer::bindings::{Role, Surface, attach};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::backend::texture_object::TextureObject;
use crate::pixels::Placement;
use crate::state::Rect;
use crate::texture::{MagFilter, Mip};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Swizzle, TextureTarget};
use glow::HasContext;

/// Which of the scratch renderbuffers.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Copy,
    Output,
}

impl Backend {
    /// The scratch image, bound on the scratch unit.
    pub fn scratch_image(&mut self) -> Checked<glow::Texture> {
        let Some(image) = &self.scratch.image else { return self.next_image(0, Swizzle::IDENTITY) };
        self.bind_on_scratch_unit(TextureTarget::Texture2D, image.raw());
        Ok(image.raw())
    }

    /// The same, about to be given so many `texels` that are sampled through `swizzle`.
    pub(super) fn next_image(&mut self, texels: usize, swizzle: Swizzle) -> Checked<glow::Texture> {
        // llvmpipe would wait for the draws from the last, which costs more than a small new one.
        if self.is_software() && texels <= 1 << 15 {
            self.scratch.image = None;
            self.free_retired_textures();
        }
        let held = self.scratch.image.take();
        let mut image = held.map_or_else(|| self.plain_texture(MagFilter::Nearest), Ok)?;
        self.set_swizzle(TextureTarget::Texture2D, &mut image, swizzle);
        self.scratch.image = Some(image);
        self.scratch_image()
    }

    pub(super) fn is_software(&self) -> bool {
        self.capabilities.features.quirks.rasterises_at_flush
    }

    /// Runs `work`, which may bind other framebuffers, and then binds the caller's again.
    pub(in crate::backend) fn aside<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let before = self.scratch.framebuffers.len();
        let outcome = work(self);
        self.end_aside(before);
        outcome
    }

    /// Deletes all but the first `kept` of the scratch framebuffers.
    fn end_aside(&mut self, kept: usize) {
        self.framebuffers.restore(self.driver.gl());
        for made in self.scratch.framebuffers.drain(kept..) {
            self.framebuffers.delete(self.driver.gl(), made);
        }
    }

    /// Binds a new framebuffer of `surfaces`, each where the driver's format beside it belongs, for drawing.
    pub(super) fn draw_to(&mut self, surfaces: &[(u32, Surface)]) -> Checked<glow::Framebuffer> {
        let gl = self.driver.gl();
        let framebuffer = self.framebuffers.create(gl).map_err(exhausted)?;
        self.scratch.framebuffers.push(framebuffer);
        self.framebuffers.bind(gl, Role::Draw, Some(framebuffer));
        let placed = surfaces.iter().map(|&(format, surface)| (layout_of(format)[0], surface));
        placed.clone().for_each(|(point, surface)| attach(gl, point, Some(surface)));
        // Before GL 4.1, naming a colour buffer that is not there makes it incomplete.
        if !self.is_embedded() && placed.clone().all(|(point, _)| point != glow::COLOR_ATTACHMENT0)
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
        Mip { place, level }: Mip,
        slice: u32,
    ) -> Checked<glow::Framebuffer> {
        let texture = self.make_attachable(place.target, object, place.level)?;
        let image = [(level.gl_format(), Surface::Image(texture, place, slice))];
        let mut framebuffer = self.draw_to(&image)?;
        // Drivers have rules of their own for a texture whose images do not fit together.
        let fitting = object.chain(place.target, 0, u32::MAX).or(object.chain(place.target, 0, 0));
        let is_regular = fitting.is_some_and(|past| {
            (past as usize + 1) * place.target.faces() == object.mips(place.target).count()
        });
        // SAFETY: the context is current.
        let is_complete = |backend: &Self| unsafe {
            backend.driver.gl().check_framebuffer_status(glow::DRAW_FRAMEBUFFER)
                == glow::FRAMEBUFFER_COMPLETE
        };
        let mut is_usable = is_regular || is_complete(self);
        if !is_usable && place.gl_target() == glow::TEXTURE_2D && level.format.base().is_color() {
            // Mesa gives such a texture its storage only when it is sampled.
            let output = self.allocate(Use::Output, glow::RGBA8, Rect::of_size([1; 2]))?;
            self.draw_to(&[(glow::RGBA8, output)])?;
            let nowhere = exact_raster(Rect::default());
            self.run_pass_on(texture, Pass::COPY, Placement::at([0, 0]), &nowhere)?;
            framebuffer = self.draw_to(&image)?;
            is_usable = is_complete(self);
        }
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
        let viewport = self.raster.map(|raster| raster.viewport).unwrap_or_default();
        self.set_raster(&Raster::plain(viewport));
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
        let rect = Rect::of_size([0, 1].map(|axis| rect.size()[axis].max(held.size()[axis])));
        if let Some(canvas) = canvas.as_ref().filter(|canvas| canvas.rect == rect) {
            self.framebuffers.bind(self.driver.gl(), Role::Draw, Some(canvas.framebuffer));
            return Ok(None);
        }
        let texture = self.plain_texture(MagFilter::Nearest)?;
        self.define_plain(format, rect, None)?;
        let framebuffer = self.draw_to(&[(format, Surface::of_2d(texture.raw()))])?;
        self.clear_to_zero();
        let old = canvas.replace(Canvas { texture, framebuffer, rect });
        self.scratch.framebuffers.pop();
        self.scratch.framebuffers.extend(old.as_ref().map(|old| old.framebuffer));
        Ok(old)
    }
}
