//! Copying a rectangle from the framebuffer that is read to the one that is drawn to.

use super::bindings::Role;
use super::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::backend::pixels::pass::{Pass, exact_raster};
use crate::backend::raster::Raster;
use crate::pixels::Placement;
use crate::state::Rect;
use crate::texture::MagFilter;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, GlEnum};
use glam::{IVec4, Vec4Swizzles};
use glow::HasContext;

/// Two corners of a source and of a destination, as `glBlitFramebuffer` takes them.
#[derive(Clone, Copy)]
pub(crate) struct Blit {
    pub from: [i32; 4],
    pub to: [i32; 4],
    pub filter: MagFilter,
    pub scissor: Option<Rect>,
}

impl Blit {
    pub(in crate::backend) fn exact(from: Rect, to: Rect) -> Self {
        Self { from: from.corners(), to: to.corners(), filter: MagFilter::Nearest, scissor: None }
    }

    fn keeps_size(&self) -> bool {
        let size = |[x0, y0, x1, y1]: [i32; 4]| [x0.abs_diff(x1), y0.abs_diff(y1)];
        size(self.from) == size(self.to)
    }
}

impl Backend {
    /// Copies the `wanted` buffers that both framebuffers have.
    pub fn blit_framebuffer(&mut self, blit: Blit, wanted: impl Fn(Buffer) -> bool) -> Checked {
        let (source, target) = (self.describe(Role::Read)?, self.describe(Role::Draw)?);
        let samples = [source.info.samples, target.info.samples];
        let agree = samples.contains(&0) || samples[0] == samples[1];
        InvalidOperation.unless(agree, "the framebuffers have different numbers of samples")?;
        InvalidOperation
            .unless(samples == [0; 2] || blit.keeps_size(), "samples cannot be scaled")?;
        let is_copied = |it: &Buffer| wanted(*it) && source.has(*it) && target.has(*it);
        let buffers =
            || [Buffer::Color, Buffer::Depth, Buffer::Stencil].into_iter().filter(is_copied);
        let depths = [source.info.depth_bits, target.info.depth_bits];
        for buffer in buffers().filter(|&buffer| buffer != Buffer::Color) {
            let alike = depths[0] == depths[1]
                && source.has_float_depths() == target.has_float_depths()
                || buffer == Buffer::Stencil && depths.contains(&0);
            InvalidOperation.unless(alike, "the depth buffers have different formats")?;
        }
        let mut mask = 0;
        for buffer in buffers() {
            if !self.is_embedded() || self.gles_can_blit(&blit, buffer, [&source, &target]) {
                mask |= buffer.bit();
            } else {
                self.aside(|backend| backend.blit_through_copy(blit, buffer, [&source, &target]))?;
            }
        }
        if mask != 0 {
            self.blit(blit, mask);
        }
        Ok(())
    }

    pub(in crate::backend) fn blit(&mut self, blit: Blit, mask: u32) {
        let viewport = self.raster.map(|raster| raster.viewport).unwrap_or_default();
        self.set_raster(&Raster { scissor: blit.scissor, ..Raster::plain(viewport) });
        let ([x0, y0, x1, y1], [u0, v0, u1, v1]) = (blit.from, blit.to);
        let (gl, filter) = (self.driver.gl(), blit.filter.to_gl());
        // SAFETY: the context is current.
        unsafe { gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, filter) };
    }

    /// GLES copies neither into samples nor within one image, and resolves only in place.
    fn gles_can_blit(
        &self,
        blit: &Blit,
        buffer: Buffer,
        [source, target]: [&Description; 2],
    ) -> bool {
        let within_one = match &self.framebuffers.chosen {
            [Some(draw), Some(read)] => {
                draw.surfaces[buffer as usize].contains(&read.surfaces[buffer as usize][0])
            }
            [draw, read] => {
                draw.is_none() && read.is_none() && self.framebuffers.front.read.is_none()
            }
        };
        let in_place = blit.from == blit.to && source.format(buffer) == target.format(buffer);
        !within_one && target.info.samples == 0 && (source.info.samples == 0 || in_place)
    }

    fn blit_through_copy(
        &mut self,
        blit: Blit,
        buffer: Buffer,
        [source, target]: [&Description; 2],
    ) -> Checked {
        let [from, to] = [blit.from, blit.to].map(|corners| IVec4::from(corners).as_vec4());
        let zoom = (to.zw() - to.xy()) / (from.zw() - from.xy());
        let [right, top] = from.xy().max(from.zw()).to_array().map(|edge| edge as u32);
        let Some(rect) = self.reachable(Rect::of_size([right, top])) else { return Ok(()) };
        if target.info.samples == 0 {
            let copy = self.copy_of(source, buffer, rect)?;
            self.framebuffers.restore(self.driver.gl());
            self.framebuffers.bind(self.driver.gl(), Role::Read, Some(copy));
            self.blit(blit, buffer.bit());
            return Ok(());
        }
        let placement = Placement { corner: to.xy() - from.xy() * zoom, zoom };
        let covered = Placement { corner: to.xy(), zoom: to.zw() - to.xy() };
        let Some(covered) = covered.footprint([1; 2], self.capabilities.features.window_extent)
        else {
            return Ok(());
        };
        let raster = Raster { scissor: blit.scissor, ..exact_raster(covered) };
        let mut indices = None;
        match buffer {
            Buffer::Color => self.capture_color(source, rect)?,
            Buffer::Depth => _ = self.capture_depth(source, rect)?,
            Buffer::Stencil => indices = Some(self.read_stencils_by_testing(source, rect)?),
        }
        self.framebuffers.restore(self.driver.gl());
        match indices {
            Some(indices) => self.replace_stencils(&indices, placement, raster),
            None if buffer == Buffer::Depth => self.write_depths(placement, raster),
            None => self.run_pass(Pass::COPY, placement, &raster),
        }
    }
}
