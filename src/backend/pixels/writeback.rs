//! The image that pixel rectangles are drawn from, and writes that bypass the fragment pipeline.

use super::scratch::{Pass, exact_raster};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::pixels::Placement;
use crate::state::{Compare, Rect, State, StencilFunc, StencilOp, StencilOps};
use crate::texture::{Place, Texels};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Rgba8, TextureTarget};
use glam::{Mat4, Vec4};

impl Backend {
    /// Makes `texels` the image.
    pub fn load_image(&mut self, [width, height]: [u32; 2], texels: &Texels) -> Checked {
        self.scratch_objects()?;
        let place = Place { target: TextureTarget::Texture2D, face: 0, level: 0 };
        self.define_bound(
            place,
            [width, height, 1],
            matches!(texels, Texels::Depth(_)),
            Some(texels),
        )
    }

    /// Makes the colours of `rect` the image, all on the GPU, if the driver can.
    pub fn capture_image(&mut self, rect: Rect) -> Checked {
        InvalidOperation
            .unless(self.reachable(rect) == Some(rect), "the pixels are out of reach")?;
        self.aside(|backend| backend.capture_color(backend.source(), rect).map(drop))
    }

    /// Binds the image for the next submission.
    pub fn bind_image(&mut self) -> Checked {
        self.scratch_objects().map(drop)
    }

    /// Writes the colours of `rect`, within the scissor box and the write mask.
    pub fn write_colors(&mut self, rect: Rect, colors: &[Rgba8], state: &State) -> Checked {
        self.load_image([rect.width as u32, rect.height as u32], &Texels::Color(colors.into()))?;
        let pass = Pass::Color { spread: Mat4::IDENTITY, constant: Vec4::ZERO };
        let raster = Raster::for_clear(state, exact_raster(rect));
        self.run_pass(pass, Placement::at([rect.x, rect.y]), &raster)
    }

    /// Writes the image as depths, within the scissor box and the write mask.
    pub fn write_depths(&mut self, placement: Placement, size: [u32; 2], state: &State) -> Checked {
        let Some(rect) = placement.footprint(size, self.capabilities.features.window_extent) else {
            return Ok(());
        };
        let base = Raster::for_clear(state, exact_raster(rect));
        let raster = Raster { depth: Some(Compare::Always), color_mask: [false; 4], ..base };
        self.run_pass(Pass::Depth, placement, &raster)
    }

    /// Writes stencil indices, within the scissor box and the write mask.
    ///
    /// No shader can, so one pass zeroes them and another sets each bit that any of them has.
    pub fn write_stencils(
        &mut self,
        placement: Placement,
        size: [u32; 2],
        stencils: &[u8],
        state: &State,
    ) -> Checked {
        let Some(rect) = placement.footprint(size, self.capabilities.features.window_extent) else {
            return Ok(());
        };
        self.load_image(size, &Texels::Color(stencils.iter().map(|&index| [index; 4]).collect()))?;
        let replacing = |reference, stencil_mask| {
            let func = StencilFunc { compare: Compare::Always, reference, mask: !0 };
            let ops = StencilOps {
                fail: StencilOp::Keep,
                depth_fail: StencilOp::Keep,
                pass: StencilOp::Replace,
            };
            let base = Raster::for_clear(state, exact_raster(rect));
            Raster { stencil: Some((func, ops)), stencil_mask, color_mask: [false; 4], ..base }
        };
        let mask = state.stencil.write_mask;
        let everywhere = Pass::Color { spread: Mat4::ZERO, constant: Vec4::ZERO };
        self.run_pass(everywhere, placement, &replacing(0, mask))?;
        let used = stencils.iter().fold(0, |used, index| used | index) & mask as u8;
        for bit in (0..8).map(|place| 1 << place).filter(|bit| used & bit != 0) {
            self.run_pass(Pass::WhereBitIsSet(bit), placement, &replacing(0xFF, bit.into()))?;
        }
        Ok(())
    }
}
