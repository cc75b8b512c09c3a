//! Copies of the framebuffer that stay on the GPU.

use super::scratch::Use;
use crate::backend::driver::succeeds;
use crate::backend::formats::{is_srgb, readable_as};
use crate::backend::framebuffer::bindings::Surface;
use crate::backend::framebuffer::blit::Blit;
use crate::backend::framebuffer::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::pixels::RGBA8;
use crate::state::Rect;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Swizzle};
use glow::HasContext;

impl Backend {
    /// Makes `rect` of the colour buffer the scratch image.
    pub(in crate::backend) fn capture_color(
        &mut self,
        source: &Description,
        rect: Rect,
    ) -> Checked {
        let held = source.format(Buffer::Color);
        // GLES copies only between formats that agree.
        let format =
            if self.is_embedded() || readable_as(held) != RGBA8 { held } else { glow::RGBA8 };
        InvalidOperation.unless(!is_srgb(format), "sampling would decode the colours")?;
        self.resolve(source, &[Buffer::Color], rect)?;
        let Rect { x, y, width, height } = rect;
        self.next_image(width as usize * height as usize, Swizzle::IDENTITY)?;
        // SAFETY: the context is current.
        unsafe {
            self.driver.gl().copy_tex_image_2d(glow::TEXTURE_2D, 0, format, x, y, width, height, 0)
        };
        Ok(())
    }

    /// Copies `rect` of the depth buffer into the scratch image, and tells where it landed.
    pub(in crate::backend) fn capture_depth(
        &mut self,
        source: &Description,
        rect: Rect,
    ) -> Checked<Rect> {
        let copied = self.copy_buffer(source, Buffer::Depth, rect, &|backend, internal, landed| {
            let image = backend.next_image(usize::MAX, Swizzle::IDENTITY)?;
            backend.define_plain(internal, landed, None)?;
            backend.draw_to(&[(internal, Surface::of_2d(image))])
        });
        Ok(copied?.1)
    }

    /// If `source` cannot be read as it is, binds a single-sampled copy of `rect` in its place.
    pub(super) fn resolve(
        &mut self,
        source: &Description,
        buffers: &[Buffer],
        rect: Rect,
    ) -> Checked {
        if !source.is_window && source.info.samples > 0 {
            let copy = self.copy_of(source, buffers[0], rect)?;
            buffers[1..].iter().for_each(|other| self.blit(Blit::exact(rect, rect), other.bit()));
            self.read_from(copy);
        }
        Ok(())
    }

    /// A single-sampled copy of one buffer's `rect`, which must start at the origin unless the
    /// buffer has samples. It is left bound for drawing.
    pub(in crate::backend) fn copy_of(
        &mut self,
        source: &Description,
        buffer: Buffer,
        rect: Rect,
    ) -> Checked<glow::Framebuffer> {
        let attach = |backend: &mut Self, format, landed| {
            let surface = backend.allocate(Use::Copy, format, landed)?;
            backend.draw_to(&[(format, surface)])
        };
        Ok(self.copy_buffer(source, buffer, rect, &attach)?.0)
    }

    /// Blits `rect` into the framebuffer that `attach` binds, given a format and where the pixels
    /// will land, and gives both.
    pub(super) fn copy_buffer(
        &mut self,
        source: &Description,
        buffer: Buffer,
        rect: Rect,
        attach: &dyn Fn(&mut Self, u32, Rect) -> Checked<glow::Framebuffer>,
    ) -> Checked<(glow::Framebuffer, Rect)> {
        // Samples can only be resolved in place.
        let landed = if source.info.samples > 0 { rect } else { Rect::of_size(rect.size()) };
        let copy = |backend: &mut Self, format| {
            let framebuffer = attach(backend, format, landed)?;
            backend.clear_to_zero();
            // Drivers copy half of a packed buffer by way of floats, and all of it exactly.
            let is_packed = source.formats[1..] == [format; 2];
            let both = Buffer::Depth.bit() | Buffer::Stencil.bit();
            backend.blit(Blit::exact(rect, landed), if is_packed { both } else { buffer.bit() });
            Ok((framebuffer, landed))
        };
        // A blit must not change the format, and browsers hide the half of a canvas's depth-stencil
        // buffer that was not asked for. Whether this one does is found out once.
        let reported = source.format(buffer);
        let doubtful = cfg!(target_family = "wasm") && source.is_window && buffer != Buffer::Color;
        if doubtful
            && reported != glow::DEPTH24_STENCIL8
            && self.scratch.canvas_hides_half.is_none()
        {
            let gl = self.driver.context.clone();
            self.scratch.canvas_hides_half =
                Some(succeeds(&gl, || _ = copy(self, glow::DEPTH24_STENCIL8)));
        }
        let hidden = doubtful && self.scratch.canvas_hides_half == Some(true);
        copy(self, if hidden { glow::DEPTH24_STENCIL8 } else { reported })
    }
}
