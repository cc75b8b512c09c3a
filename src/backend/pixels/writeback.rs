//! The image that pixel rectangles are drawn from, and writes that bypass the fragment pipeline.

use super::pass::{Pass, exact_raster};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::pixels::{Atlas, Conversion, Image, Placement};
use crate::state::{Compare, PixelState, Rect, State, StencilOp};
use crate::texture::{Level, Place, Region, Storage};
use crate::vocabulary::{Checked, InternalFormat, PixelFormat, PixelType, Swizzle};
use glam::Vec4;

impl Backend {
    /// Makes `image`, stored in `format`, the scratch image.
    pub fn load_image(
        &mut self,
        image: Image,
        format: InternalFormat,
        transfer: Option<&PixelState>,
    ) -> Checked {
        let support = &self.capabilities.images;
        let source = Some(image.encoding())
            .filter(|_| !transfer.is_some_and(|it| it.changes(image.format())));
        let level = Level {
            storage: Storage::compact(format, source, support),
            ..Level::new(format, image.size(), support)
        };
        let texels = level.texels(image, transfer, support)?;
        self.scratch_image()?;
        // A whole screen of pixels may come in every frame.
        let new_texels = Region::whole(level.size).texel_count() / 8;
        self.define_bound(Place::FIRST_2D, &level, Some(texels.image()), new_texels)
    }

    /// Makes the colours of `rect` the scratch image on the GPU, and tells whether that was possible.
    pub fn capture_image(&mut self, rect: Rect) -> Checked<bool> {
        let source = self.source_of(PixelFormat::Rgba)?;
        let plain = self.reachable(rect) == Some(rect) && source.view == Swizzle::IDENTITY;
        Ok(plain && self.aside(|backend| backend.capture_color(&source, rect)).is_ok())
    }

    /// Binds the scratch image for the next submission.
    pub fn bind_image(&mut self) -> Checked {
        self.scratch_image().map(drop)
    }

    /// The atlas, emptied if its last draws have been submitted.
    #[inline]
    pub fn atlas(&mut self) -> &mut Atlas {
        if !self.scratch.atlas_is_awaited {
            self.scratch.atlas.clear();
        }
        &mut self.scratch.atlas
    }

    /// Notes that a draw from the atlas has been recorded.
    #[inline]
    pub fn await_atlas(&mut self) {
        self.scratch.atlas_is_awaited = true;
    }

    /// Makes the atlas the scratch image, if the draws that are being submitted sample it.
    #[inline]
    pub(in crate::backend) fn upload_atlas(&mut self) {
        if std::mem::take(&mut self.scratch.atlas_is_awaited) && self.scratch_image().is_ok() {
            let atlas = std::mem::take(&mut self.scratch.atlas);
            self.define_rgba8(Atlas::SIDE as usize, atlas.texels().as_flattened());
            self.scratch.atlas = atlas;
        }
    }

    /// Writes the scratch image to `rect`, within the scissor box and the write mask.
    pub fn write_colors(&mut self, rect: Rect, state: &State) -> Checked {
        self.run_pass(
            Pass::COPY,
            Placement::at([rect.x, rect.y]),
            &Raster::for_clear(state, exact_raster(rect)),
        )
    }

    /// Writes the scratch image as depths, within the scissor box and the write mask.
    pub fn write_depths(&mut self, placement: Placement, rect: Rect, state: &State) -> Checked {
        let base = Raster::for_clear(state, exact_raster(rect));
        self.run_pass(
            Pass::Depth,
            placement,
            &Raster { depth: Some(Compare::Always), color_mask: [false; 4], ..base },
        )
    }

    /// Writes stencil indices through pixel transfer, within the scissor box and the write mask.
    pub fn write_stencils(
        &mut self,
        image: &Image,
        placement: Placement,
        rect: Rect,
        state: &State,
    ) -> Checked {
        let indices = image.converted(
            (PixelFormat::StencilIndex, PixelType::UnsignedInt),
            Conversion::through(&state.pixel),
        )?;
        self.replace_stencils(
            &indices.image(),
            placement,
            Raster::for_clear(state, exact_raster(rect)),
        )
    }

    /// No shader can, so one pass zeroes them and another sets each bit that any of them has.
    pub(in crate::backend) fn replace_stencils(
        &mut self,
        indices: &Image,
        placement: Placement,
        base: Raster,
    ) -> Checked {
        let bytes = indices
            .converted((PixelFormat::StencilIndex, PixelType::UnsignedByte), Conversion::PLAIN)?;
        self.load_image(bytes.image().renamed(PixelFormat::Red), InternalFormat::R8, None)?;
        let replacing = |reference, mask: u32| {
            let raster = Raster { stencil_mask: mask, color_mask: [false; 4], ..base };
            raster.testing_stencil(Compare::Always, reference, !0, StencilOp::Replace)
        };
        let mask = base.stencil_mask;
        self.run_pass(Pass::scaled(0.0, Vec4::ZERO), placement, &replacing(0, mask))?;
        let used = bytes.bytes().iter().fold(0, |used, index| used | index) & mask as u8;
        for bit in (0..8).map(|place| 1 << place).filter(|bit| used & bit != 0) {
            self.run_pass(Pass::WhereBitIsSet(bit), placement, &replacing(0xFF, bit.into()))?;
        }
        Ok(())
    }
}
