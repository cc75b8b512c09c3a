//! Reading the colour, depth and stencil of the framebuffer that is bound for reading.

use super::pass::{Pass, exact_raster};
use super::scratch::Use;
use super::transfer::{PACK, exactly};
use crate::backend::formats::readable_as;
use crate::backend::framebuffer::bindings::Role;
use crate::backend::framebuffer::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::pixels::{Conversion, Destination, Encoding, OwnedImage, Placement, RGBA8};
use crate::state::{BlendFactor, BlendFunc, Compare, PixelState, Rect, StencilOp};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, PixelFormat, PixelType, Swizzle};
use glam::Vec4;
use glow::{HasContext, PixelPackData};

impl Backend {
    /// The framebuffer that is read, if pixels of `format` can be read from it.
    pub fn source_of(&self, format: PixelFormat) -> Checked<Description> {
        let source = self.describe(Role::Read)?;
        source.check_has(format)?;
        let own = self.framebuffers.chosen[Role::Read as usize].is_some();
        InvalidOperation
            .unless(!own || source.info.samples == 0, "samples must be resolved by a blit")?;
        Ok(source)
    }

    /// Fills `room` from `rect`, by way of a copy only if the driver cannot write such pixels.
    pub fn read_pixels(
        &mut self,
        rect: Rect,
        room: &mut Destination,
        transfer: Option<&PixelState>,
    ) -> Checked {
        let encoding @ (format, ty) = room.encoding();
        let source = self.source_of(format)?;
        let known = match self.is_embedded() {
            true => encoding == source.encoding_of(format) || self.needs_passes(&source, format),
            false if format.is_color() => format.is_core_color(),
            false => ty != PixelType::HalfFloat,
        };
        let changed = transfer.is_some_and(|it| it.changes(format))
            || format.is_color() && source.view != Swizzle::IDENTITY;
        if known && !changed && room.transfer().is_some() {
            room.fill_with_zeroes();
            return self.read_clipped(&source, rect, room);
        }
        let clamps = source.encoding_of(format).1 != PixelType::Float;
        let conversion = Conversion { transfer, clamps, sums_luminance: true, ..Conversion::PLAIN };
        room.write(&self.read_image(rect, format)?.image(), conversion);
        Ok(())
    }

    /// The buffers that `format` addresses, with all their bits. What lies outside reads as zero.
    pub fn read_image(&mut self, rect: Rect, format: PixelFormat) -> Checked<OwnedImage> {
        let source = self.source_of(format)?;
        let mut image = OwnedImage::covering(source.encoding_of(format), rect)?;
        self.read_clipped(&source, rect, &mut image.destination())?;
        Ok(if format.is_color() { image.viewed(source.view) } else { image })
    }

    /// Plain GLES reads colours only.
    fn needs_passes(&self, source: &Description, format: PixelFormat) -> bool {
        let is_usual = source.info.samples == 0 && !source.has_float_depths();
        self.is_embedded()
            && !format.is_color()
            && !(self.capabilities.features.quirks.reads_depths && is_usual)
    }

    /// The part of `rect` that a framebuffer could hold, if any.
    pub(in crate::backend) fn reachable(&self, rect: Rect) -> Option<Rect> {
        rect.intersection(Rect::of_size([self.capabilities.max_texture_size; 2]))
    }

    fn read_clipped(&mut self, from: &Description, rect: Rect, room: &mut Destination) -> Checked {
        let Some(part) = self.reachable(rect) else { return Ok(()) };
        let (origin, [width, height]) =
            ([part.x.abs_diff(rect.x), part.y.abs_diff(rect.y), 0], part.size());
        let room = &mut room.cropped(origin, [width, height, 1]);
        let format = room.encoding().0;
        self.aside(|backend| {
            if backend.needs_passes(from, format) {
                return backend.read_by_passes(from, part, room);
            }
            backend.resolve(from, Buffer::addressed_by(format), part)?;
            backend.read_directly(part, room)
        })
    }

    pub(super) fn read_directly(&self, rect: Rect, room: &mut Destination) -> Checked {
        let (gl, [width, height]) = (self.driver.gl(), rect.size());
        exactly(room.transfer(), [width, height, 1])?.hand_over(gl, PACK, |format, ty, bytes| {
            let room = PixelPackData::Slice(Some(bytes));
            // SAFETY: the context is current, and there is room for the whole rectangle.
            unsafe { gl.read_pixels(rect.x, rect.y, rect.width, rect.height, format, ty, room) };
        });
        Ok(())
    }

    /// Reads depth, stencil or both as GLES can: by drawing them as colours.
    pub(super) fn read_by_passes(
        &mut self,
        source: &Description,
        rect: Rect,
        room: &mut Destination,
    ) -> Checked {
        for &buffer in Buffer::addressed_by(room.encoding().0) {
            let image = match buffer {
                Buffer::Stencil => self.read_stencils_by_testing(source, rect)?,
                _ => self.read_depths_as_bytes(source, rect)?,
            };
            room.write(&image.image(), Conversion::PLAIN);
        }
        Ok(())
    }

    fn read_depths_as_bytes(&mut self, source: &Description, rect: Rect) -> Checked<OwnedImage> {
        let landed = self.capture_depth(source, rect)?;
        let output = self.allocate(Use::Output, glow::RGBA8, landed)?;
        let output = self.draw_to(&[(glow::RGBA8, output)])?;
        self.run_pass(Pass::DEPTH_AS_BYTES, Placement::at([0, 0]), &exact_raster(landed))?;
        let mut depths = self.read_output(output, landed)?;
        depths.pixels().iter_mut().for_each(|bits: &mut u32| *bits = u32::from_le(*bits));
        Ok(depths.reinterpreted((PixelFormat::DepthComponent, PixelType::Float)))
    }

    /// Adds up, in red, the bits for which the stencil test passes.
    pub(in crate::backend) fn read_stencils_by_testing(
        &mut self,
        source: &Description,
        rect: Rect,
    ) -> Checked<OwnedImage> {
        let (output, landed) =
            self.copy_buffer(source, Buffer::Stencil, rect, &|backend, format, landed| {
                let color = backend.allocate(Use::Output, glow::RGBA8, landed)?;
                let stencil = backend.allocate(Use::Copy, format, landed)?;
                backend.draw_to(&[(glow::RGBA8, color), (format, stencil)])
            })?;
        let adding =
            exact_raster(landed).adding(BlendFunc::new(BlendFactor::One, BlendFactor::One));
        for bit in (0..8).map(|place| 1_u8 << place) {
            let raster = adding.testing_stencil(Compare::NotEqual, 0, bit, StencilOp::Keep);
            let red = Pass::scaled(0.0, Vec4::X * f32::from(bit) / 255.0);
            self.run_pass(red, Placement::at([0, 0]), &raster)?;
        }
        let sums = self.read_output(output, landed)?;
        let reds = sums
            .image()
            .converted((PixelFormat::Red, PixelType::UnsignedByte), Conversion::PLAIN)?;
        Ok(reds.reinterpreted((PixelFormat::StencilIndex, PixelType::UnsignedByte)))
    }

    fn read_output(&self, output: glow::Framebuffer, rect: Rect) -> Checked<OwnedImage> {
        let (mut colors, mut outcome) = (OwnedImage::covering(RGBA8, rect)?, Ok(()));
        let read = || outcome = self.read_directly(rect, &mut colors.destination());
        self.framebuffers.with_read(self.driver.gl(), output, read);
        outcome.map(|()| colors)
    }
}

impl Description {
    /// What holds all the bits of the buffers that `format` addresses.
    fn encoding_of(&self, format: PixelFormat) -> Encoding {
        match format {
            PixelFormat::DepthComponent if self.has_float_depths() => (format, PixelType::Float),
            PixelFormat::DepthComponent => (format, PixelType::UnsignedInt),
            PixelFormat::StencilIndex => (format, PixelType::UnsignedByte),
            PixelFormat::DepthStencil if self.info.depth_bits > 24 => {
                (format, PixelType::Float32UnsignedInt248Rev)
            }
            PixelFormat::DepthStencil => (format, PixelType::UnsignedInt248),
            _ => readable_as(self.format(Buffer::Color)),
        }
    }
}
