//! The image that pixel rectangles are drawn from, and writes that bypass the fragment pipeline.

use super::pass::{Pass, exact_raster};
use super::upload::Payload;
use crate::backend::framebuffer::bindings::{Role, Surface};
use crate::backend::framebuffer::blit::Blit;
use crate::backend::framebuffer::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::pixels::{Atlas, Conversion, Image, OwnedImage, Placement};
use crate::state::{Compare, PixelState, Rect, State, StencilOp};
use crate::texture::{Level, Mip, Place, Storage};
use crate::vocabulary::{Checked, InternalFormat, PixelFormat, PixelType, Swizzle};
use glam::{IVec2, Vec2};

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
        let count = level.texel_count();
        let swizzle = if support.swizzles { level.swizzles()[1] } else { Swizzle::IDENTITY };
        self.next_image(count, swizzle)?;
        // A whole screen of pixels may come in every frame.
        let mip = Mip { place: Place::FIRST_2D, level };
        self.send_to_bound(mip, None, Payload::Texels(texels.image()), count / 8)
    }

    /// Makes the colours or the depths of `rect` the scratch image on the GPU, and tells whether it
    /// did.
    pub fn capture_image(&mut self, rect: Rect, format: PixelFormat) -> Checked<bool> {
        let source = self.source_of(format)?;
        let capture = |backend: &mut Self| match format.has_depth() {
            true => backend.capture_depth(&source, rect).map(drop),
            false => backend.capture_color(&source, rect),
        };
        let suits = match format.has_depth() {
            true => source.info.samples == 0,
            // A software rasteriser would draw the copy, which takes longer than reading it.
            false => source.view == Swizzle::IDENTITY && !self.is_software(),
        };
        Ok(suits && self.reachable(rect) == Some(rect) && self.aside(capture).is_ok())
    }

    /// Whether the colours that are drawn need more than a byte a channel, and can have it.
    pub fn draws_deep_colors(&self) -> bool {
        self.capabilities.images.floats
            && self.framebuffer_info().color_bits.iter().any(|&bits| bits > 8)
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
        if std::mem::take(&mut self.scratch.atlas_is_awaited) {
            let atlas = std::mem::take(&mut self.scratch.atlas);
            let image = self.next_image(atlas.texels().len() / 4, Swizzle::IDENTITY);
            _ = image.and_then(|_| self.define_rgba8(Atlas::WIDTH, atlas.texels()));
            self.scratch.atlas = atlas;
        }
    }

    /// Writes RGBA bytes to `rect`, within the scissor box and the write mask.
    pub fn write_colors(&mut self, colors: OwnedImage, rect: Rect, state: &State) -> Checked {
        let raster = Raster::for_clear(state, exact_raster(rect));
        let is_plain = raster.color_mask == [true; 4] && self.framebuffer_info().samples == 0;
        if !is_plain || self.is_embedded() {
            self.load_image(colors.image(), InternalFormat::Rgba, None)?;
            return self.run_pass(Pass::COPY, Placement::at([rect.x, rect.y]), &raster);
        }
        // llvmpipe shades a blit, unless it can copy the bytes as they are.
        self.load_image(colors.in_window_order().image(), InternalFormat::Rgba, None)?;
        let blit = Blit { from: [0, rect.height, rect.width, 0], ..Blit::exact(rect, rect) };
        self.blit_image(Blit { scissor: raster.scissor, ..blit }, glow::RGBA8, Buffer::Color)
    }

    /// Copies the colours of `from` as [`write_colors`](Self::write_colors) would, if that is quicker
    /// than drawing them, and tells whether it did. The write mask must be open.
    pub fn move_colors(&mut self, from: Rect, to: Rect, state: &State) -> Checked<bool> {
        let (source, target) = (self.describe(Role::Read)?, self.describe(Role::Draw)?);
        let is_plain = |it: Description| {
            let is_bytes = matches!(it.format(Buffer::Color), glow::RGB8 | glow::RGBA8);
            is_bytes && it.info.samples == 0 && it.view == Swizzle::IDENTITY
        };
        let suits = is_plain(source) && is_plain(target) && self.reachable(from) == Some(from);
        match from.intersection(to) {
            _ if !suits || self.is_embedded() => return Ok(false),
            None => {
                let scissor = Raster::for_clear(state, exact_raster(to)).scissor;
                self.blit(Blit { scissor, ..Blit::exact(from, to) }, Buffer::Color.bit());
            }
            Some(_) if self.is_software() => {
                let colors = self.read_image(from, PixelFormat::Rgba)?;
                self.write_colors(colors, to, state)?;
            }
            Some(_) => return Ok(false),
        }
        Ok(true)
    }

    /// Writes the stencil indices of `image` through pixel transfer, within the scissor box and the
    /// write masks. If it has depths too, they must be the scratch image.
    pub fn write_stencils(
        &mut self,
        image: &Image,
        placement: Placement,
        rect: Rect,
        state: &State,
    ) -> Checked {
        let base = Raster::for_clear(state, exact_raster(rect));
        if image.format().has_depth() {
            self.write_depths(placement, base)?;
        }
        let (target, conversion) = (self.describe(Role::Draw)?, Conversion::through(&state.pixel));
        let bytes =
            image.converted((PixelFormat::StencilIndex, PixelType::UnsignedByte), conversion)?;
        let is_canvas = cfg!(target_family = "wasm") && target.is_window;
        let takes_blit =
            target.format(Buffer::Stencil) == glow::DEPTH24_STENCIL8 && target.info.samples == 0;
        if !takes_blit
            || is_canvas
            || placement.zoom != Vec2::ONE
            || base.stencil_mask as u8 != 0xFF
        {
            return self.replace_stencils(&bytes, placement, base);
        }
        let packed = bytes.packed_with_depths()?;
        self.load_image(packed.image(), InternalFormat::Depth24Stencil8, None)?;
        let [x, y] = (IVec2::new(rect.x, rect.y) - placement.corner.as_ivec2()).to_array();
        let blit = Blit { scissor: base.scissor, ..Blit::exact(Rect { x, y, ..rect }, rect) };
        self.blit_image(blit, glow::DEPTH24_STENCIL8, Buffer::Stencil)
    }

    /// Copies one buffer from the scratch image, which has the driver's `format`.
    fn blit_image(&mut self, blit: Blit, format: u32, buffer: Buffer) -> Checked {
        self.aside(|backend| {
            let image = Surface::of_2d(backend.scratch_image()?);
            let source = backend.draw_to(&[(format, image)])?;
            backend.framebuffers.restore(backend.driver.gl());
            backend.read_from(source);
            backend.blit(blit, buffer.bit());
            Ok(())
        })
    }

    /// Writes the scratch image as depths.
    pub(in crate::backend) fn write_depths(
        &mut self,
        placement: Placement,
        base: Raster,
    ) -> Checked {
        let raster = Raster { depth: Some(Compare::Always), color_mask: [false; 4], ..base };
        self.run_pass(Pass::DEPTH, placement, &raster)
    }

    /// No shader can, so one pass zeroes them and another sets each bit that any of them has.
    pub(in crate::backend) fn replace_stencils(
        &mut self,
        bytes: &OwnedImage,
        placement: Placement,
        base: Raster,
    ) -> Checked {
        self.load_image(
            bytes.image().reinterpreted((PixelFormat::Red, PixelType::UnsignedByte)),
            InternalFormat::R8,
            None,
        )?;
        let replacing = |reference, mask: u32| {
            let raster = Raster { stencil_mask: mask, color_mask: [false; 4], ..base };
            raster.testing_stencil(Compare::Always, reference, !0, StencilOp::Replace)
        };
        let mask = base.stencil_mask;
        self.run_pass(Pass::COPY, placement, &replacing(0, mask))?;
        let used = bytes.bytes().iter().fold(0, |used, index| used | index) & mask as u8;
        for bit in (0..8).map(|place| 1 << place).filter(|bit| used & bit != 0) {
            self.run_pass(Pass::where_set(bit), placement, &replacing(0xFF, bit.into()))?;
        }
        Ok(())
    }
}
