//! The accumulation buffer as a texture of floats, which blending works on.

use super::pass::{Pass, exact_raster};
use crate::backend::framebuffer::blit::Blit;
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::pixels::{Accumulate, Placement};
use crate::state::BlendFactor::{One, SrcColor, Zero};
use crate::state::{BlendFunc, Rect, State};
use crate::vocabulary::{Checked, InternalFormat, PixelFormat};
use glam::Vec4;

impl Backend {
    /// Whether the buffer is, or had best be, here. A software rasteriser blends floats more slowly
    /// than a plain loop adds them.
    pub fn accumulates(&self) -> bool {
        self.scratch.accumulation.is_some()
            || self.capabilities.images.blends_floats && !self.is_software()
    }

    /// Changes `rect` of a buffer that covers `surface`.
    pub fn accumulate(&mut self, surface: Rect, rect: Rect, change: Accumulate) -> Checked {
        if change.weight.is_some() && !self.capture_image(rect, PixelFormat::Rgba)? {
            let colors = self.read_image(rect, PixelFormat::Rgba)?;
            self.load_image(colors.image(), InternalFormat::Rgba32F, None)?;
        }
        self.aside(|backend| {
            backend.draw_to_accumulation(surface)?;
            let pass = Pass::scaled(change.weight.unwrap_or(0.0), change.added);
            let blending = |source, held| exact_raster(rect).adding(BlendFunc::new(source, held));
            let (pass, raster) = match change.kept {
                0.0 => (pass, exact_raster(rect)),
                1.0 => (pass, blending(One, One)),
                kept => (Pass::scaled(0.0, Vec4::splat(kept)), blending(Zero, SrcColor)),
            };
            backend.run_pass(pass, Placement::at([rect.x, rect.y]), &raster)
        })
    }

    /// Writes `rect` of the buffer, times `scale`, within the write mask.
    pub fn return_accumulation(
        &mut self,
        surface: Rect,
        rect: Rect,
        scale: f32,
        state: &State,
    ) -> Checked {
        let texture = self.aside(|backend| backend.draw_to_accumulation(surface))?;
        let raster = Raster::for_clear(state, exact_raster(rect));
        texture.map_or(Ok(()), |it| {
            self.run_pass_on(it, Pass::scaled(scale, Vec4::ZERO), Placement::at([0, 0]), &raster)
        })
    }

    fn draw_to_accumulation(&mut self, surface: Rect) -> Checked<Option<glow::Texture>> {
        let mut canvas = self.scratch.accumulation.take();
        let outgrown = self.draw_to_canvas(&mut canvas, glow::RGBA32F, surface);
        self.scratch.accumulation = canvas;
        if let Some(old) = outgrown? {
            self.read_from(old.framebuffer);
            self.blit(Blit::exact(old.rect, old.rect), glow::COLOR_BUFFER_BIT);
        }
        Ok(self.scratch.accumulation.as_ref().map(|canvas| canvas.texture.raw()))
    }
}
