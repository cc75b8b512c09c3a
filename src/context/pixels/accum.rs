//! Operations on the accumulation buffer.

use crate::backend::Buffer;
use crate::context::layer::Context;
use crate::pixels::AccumOp;
use crate::renderer::{Access, Dirty};
use crate::state::{Capability, Rect, RenderMode};
use glam::Vec4;

impl Context {
    /// Sets what clearing fills the accumulation buffer with, from -1 to 1.
    #[doc(alias = "glClearAccum")]
    pub fn clear_accum(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        let color = Vec4::from([red, green, blue, alpha].map(|channel| channel.clamp(-1.0, 1.0)));
        self.set("clear_accum", Dirty::empty(), |state| &mut state.accum_clear, color);
    }

    /// Works on the accumulation buffer, within the scissor box.
    ///
    /// Every context has one, with 16 bits a channel, which covers every viewport that has been
    /// drawn in. It is kept on the CPU and takes no memory until it is used.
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
    pub fn accum(&mut self, op: AccumOp, value: f32) {
        self.command("accum", move |gl| {
            let drawing = gl.state.render_mode == RenderMode::Render;
            let Some(rect) = gl.accumulation_area().filter(|_| drawing) else { return Ok(()) };
            match op {
                AccumOp::Add => gl.accumulation.update(rect, |held| held + value),
                AccumOp::Mult => gl.accumulation.update(rect, |held| held * value),
                AccumOp::Accum | AccumOp::Load => {
                    gl.prepare_to_read(&[Buffer::Color])?;
                    let (kept, colors) = (
                        f32::from(op == AccumOp::Accum),
                        gl.renderer.access(Access::Framebuffer)?.read_colors(rect)?,
                    );
                    gl.accumulation.gather(rect, kept, &colors, value);
                }
                AccumOp::Return => {
                    let colors = gl.accumulation.scaled_colors(rect, value);
                    gl.renderer
                        .access(Access::Framebuffer)?
                        .write_colors(rect, &colors, &gl.state)?;
                }
            }
            Ok(())
        });
    }

    pub(in crate::context) fn clear_accumulation(&mut self) {
        let color = self.state.accum_clear;
        if !self.state.enables.has(Capability::ScissorTest) {
            self.accumulation.clear_all(color);
        } else if let Some(rect) = self.accumulation_area() {
            self.accumulation.update(rect, |_| color);
        }
    }

    fn accumulation_area(&self) -> Option<Rect> {
        let side = self.capabilities().features.window_extent;
        let area = self.renderer.surface(&self.state).intersection(Rect {
            x: 0,
            y: 0,
            width: side,
            height: side,
        })?;
        let scissored = self.state.enables.has(Capability::ScissorTest);
        if scissored { area.intersection(self.state.scissor) } else { Some(area) }
    }
}
