//! Operations on the accumulation buffer.

use crate::context::layer::Context;
use crate::pixels::{AccumOp, Accumulate, OwnedImage, RGBA8};
use crate::renderer::{Access, Dirty};
use crate::state::{Capability, Framebuffers, Rect, RenderMode};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, PixelFormat};
use glam::Vec4;

impl Context {
    /// Sets what clearing fills the accumulation buffer with, from -1 to 1.
    #[doc(alias = "glClearAccum")]
    #[track_caller]
    pub fn clear_accum(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        let color = Vec4::from([red, green, blue, alpha].map(|channel| channel.clamp(-1.0, 1.0)));
        if color != Vec4::ZERO {
            self.clear_accumulation = Some(Self::fill_accumulation);
        }
        self.set("clear_accum", Dirty::empty(), |state| &mut state.accum_clear, color);
    }

    /// Works on the accumulation buffer, within the scissor box.
    ///
    /// Framebuffer 0 always has one, with at least 16 bits a channel. Where the framebuffer's size
    /// cannot be known, it covers every viewport that has been drawn in. It takes no memory until it is used.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(4, 4, Api::Core)?;
    /// gl.clear(ClearMask::ACCUM);
    /// for red in [1.0, 0.0, 0.0] {
    ///     gl.clear_color(red, 0.0, 0.0, 1.0);
    ///     gl.clear(ClearMask::COLOR);
    ///     gl.accum(AccumOp::Accum, 1.0 / 3.0);
    /// }
    /// gl.accum(AccumOp::Return, 1.0);
    /// assert_eq!(gl.read_rgba([0, 0], [1, 1])?, [85, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "glAccum")]
    #[track_caller]
    pub fn accum(&mut self, op: AccumOp, value: f32) {
        self.command("accum", move |gl| {
            let Framebuffers { draw, read, .. } = gl.state.framebuffers;
            InvalidOperation
                .unless(draw == 0, "a framebuffer object has no accumulation buffer")?;
            InvalidOperation.unless(read == 0, "another framebuffer is bound for reading")?;
            gl.clear_accumulation = Some(Self::fill_accumulation);
            let (kept, weight, added) = match op {
                _ if gl.state.render_mode != RenderMode::Render => return Ok(()),
                AccumOp::Return => return gl.return_accumulation(value),
                AccumOp::Add => (1.0, None, value),
                AccumOp::Mult => (value, None, 0.0),
                AccumOp::Accum => (1.0, Some(value), 0.0),
                AccumOp::Load => (0.0, Some(value), 0.0),
            };
            gl.accumulate(Accumulate { kept, weight, added: Vec4::splat(added) })
        });
    }

    fn fill_accumulation(&mut self) -> Checked {
        self.accumulate(Accumulate { kept: 0.0, weight: None, added: self.state.accum_clear })
    }

    fn accumulate(&mut self, change: Accumulate) -> Checked {
        let Some((surface, rect)) = self.accumulation_area(change.kept == 0.0) else {
            return Ok(());
        };
        if change.weight.is_some() {
            self.reading(PixelFormat::Rgba)?;
        }
        let backend = self.renderer.access(Access::Framebuffer)?;
        if !self.accumulation.is_in_use() && backend.accumulates() {
            return backend.accumulate(surface, rect, change);
        }
        let read = |_| {
            let mut colors = OwnedImage::covering(RGBA8, rect)?;
            backend.read_pixels(rect, &mut colors.destination(), None).map(|()| colors)
        };
        let colors = change.weight.map(read).transpose()?;
        self.accumulation.cover(surface.size())?;
        self.accumulation.accumulate(rect, change, colors.as_ref().map_or(&[], |it| it.bytes()));
        Ok(())
    }

    fn return_accumulation(&mut self, scale: f32) -> Checked {
        let Some((surface, rect)) = self.accumulation_area(false) else { return Ok(()) };
        let backend = self.renderer.access(Access::Framebuffer)?;
        if !self.accumulation.is_in_use() && backend.accumulates() {
            return backend.return_accumulation(surface, rect, scale, &self.state);
        }
        let mut colors = OwnedImage::covering(RGBA8, rect)?;
        self.accumulation.cover(surface.size())?;
        self.accumulation.write_scaled(rect, scale, colors.bytes_mut());
        backend.write_colors(colors, rect, &self.state)
    }

    /// All of the buffer, and the part of it in the scissor box.
    fn accumulation_area(&mut self, starts_afresh: bool) -> Option<(Rect, Rect)> {
        // Asking for a window's size is a round trip to the X server.
        let viewport = self.state.viewport.rect;
        if starts_afresh || viewport.intersection(self.accumulation.surface) != Some(viewport) {
            self.accumulation.surface = self.renderer.surface(&self.state);
        }
        let capabilities = self.capabilities();
        let side = capabilities.max_texture_size.min(capabilities.features.window_extent as u32);
        let surface = self.accumulation.surface.intersection(Rect::of_size([side; 2]))?;
        let scissored = self.state.enables.has(Capability::ScissorTest);
        Some((surface, if scissored { surface.intersection(self.state.scissor)? } else { surface }))
    }
}
