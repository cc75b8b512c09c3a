//! Reading the colour, depth and stencil of the framebuffer that is bound for reading.

use super::buffer::Buffer;
use super::scratch::{Pass, Surface, exact_raster};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::pixels::Placement;
use crate::state::{
    Blend, BlendEquation, BlendFactor, BlendFunc, Compare, Rect, StencilFunc, StencilOp, StencilOps,
};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, FramebufferInfo, Rgba8};
use bytemuck::Pod;
use glam::{Mat4, Vec4};
use glow::HasContext;

/// The framebuffer that is bound for reading.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub info: FramebufferInfo,
    /// A window resolves its samples by itself.
    pub window: bool,
}

/// A storage format, and the pixel format and type that a texture of it is allocated with.
type Storage = [u32; 3];

const DEPTH_24: Storage = [glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT];
const DEPTH_24_STENCIL: Storage =
    [glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8];

impl Source {
    /// A blit must not change the format. Browsers hide the half of a window's depth-stencil
    /// buffer that was not asked for, so there can be a second guess, which they get first.
    fn depth_stencil_storage(&self) -> impl Iterator<Item = (u32, Storage)> + use<> {
        use glow::*;
        let both = (DEPTH_STENCIL_ATTACHMENT, DEPTH_24_STENCIL);
        let reported = match (self.info.depth_bits, self.info.stencil_bits) {
            (0, _) => (STENCIL_ATTACHMENT, [STENCIL_INDEX8, NONE, NONE]),
            (..=16, 0) => (DEPTH_ATTACHMENT, [DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT]),
            (..=24, 0) => (DEPTH_ATTACHMENT, DEPTH_24),
            (..=24, _) => both,
            (_, 0) => (DEPTH_ATTACHMENT, [DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT]),
            _ => (both.0, [DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV]),
        };
        let canvas = cfg!(target_family = "wasm") && self.window;
        if canvas { [both, reported] } else { [reported, both] }.into_iter()
    }
}

impl Backend {
    pub fn check_readable(&mut self, buffer: Buffer) -> Checked {
        let source = self.aside(|backend| Ok(backend.source()))?;
        buffer.check_present(&source.info)?;
        let floats = buffer == Buffer::Color && source.info.color_bits[0] > 10;
        InvalidOperation.unless(
            !floats || !self.is_embedded(),
            "GLES cannot read floating-point colours as bytes",
        )
    }

    pub fn read_colors(&mut self, rect: Rect) -> Checked<Vec<Rgba8>> {
        self.read_clipped(rect, |backend, source, rect| {
            let rect = backend.resolve(source, Buffer::Color, rect)?;
            Ok(backend.read_directly(rect, glow::RGBA, glow::UNSIGNED_BYTE))
        })
    }

    pub fn read_depths(&mut self, rect: Rect) -> Checked<Vec<f32>> {
        self.read_clipped(rect, Self::read_depths_of)
    }

    pub fn read_stencils(&mut self, rect: Rect) -> Checked<Vec<u8>> {
        self.read_clipped(rect, |backend, source, rect| {
            if backend.is_embedded() {
                return backend.read_stencils_by_testing(source, rect);
            }
            let rect = backend.resolve(source, Buffer::Stencil, rect)?;
            let indices: Vec<u32> =
                backend.read_directly(rect, glow::STENCIL_INDEX, glow::UNSIGNED_INT);
            Ok(indices.into_iter().map(|index| index as u8).collect())
        })
    }

    pub(super) fn is_embedded(&self) -> bool {
        self.capabilities.features.embedded
    }

    /// Leaves the source bound for drawing too, since GL describes no other.
    pub(super) fn source(&self) -> Source {
        let framebuffer = self.bound_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
        // SAFETY: the context is current, and the framebuffer is its own.
        unsafe { self.driver.gl().bind_framebuffer(glow::DRAW_FRAMEBUFFER, framebuffer) };
        Source { info: self.framebuffer_info(), window: framebuffer.is_none() }
    }

    /// The part of `rect` that a framebuffer could hold, if any.
    pub(super) fn reachable(&self, rect: Rect) -> Option<Rect> {
        let side = self.capabilities.max_texture_size as i32;
        rect.intersection(Rect { x: 0, y: 0, width: side, height: side })
    }

    /// Has `read` fetch the reachable part of `rect`, and fills the rest with zeros.
    fn read_clipped<T: Pod>(
        &mut self,
        rect: Rect,
        read: impl FnOnce(&mut Self, Source, Rect) -> Checked<Vec<T>>,
    ) -> Checked<Vec<T>> {
        let blank = || bytemuck::zeroed_vec(rect.width as usize * rect.height as usize);
        let Some(part) = self.reachable(rect) else { return Ok(blank()) };
        let pixels = self.aside(|backend| read(backend, backend.source(), part))?;
        if part == rect {
            return Ok(pixels);
        }
        let (mut whole, [left, below]) = (blank(), [part.x - rect.x, part.y - rect.y]);
        let rows = whole.chunks_mut(rect.width as usize).skip(below as usize);
        for (row, part_row) in rows.zip(pixels.chunks(part.width as usize)) {
            row[left as usize..][..part_row.len()].copy_from_slice(part_row);
        }
        Ok(whole)
    }

    /// `format` and `ty` must make pixels of four bytes.
    pub(super) fn read_directly<T: Pod>(&self, rect: Rect, format: u32, ty: u32) -> Vec<T> {
        const { assert!(size_of::<T>() == 4) };
        let mut pixels = bytemuck::zeroed_vec(rect.width as usize * rect.height as usize);
        let room = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
        // SAFETY: the context is current, and its rows of four-byte pixels are packed tightly.
        unsafe {
            self.driver.gl().read_pixels(rect.x, rect.y, rect.width, rect.height, format, ty, room)
        };
        pixels
    }

    pub(super) fn read_depths_of(&mut self, source: Source, rect: Rect) -> Checked<Vec<f32>> {
        if !self.is_embedded() {
            let rect = self.resolve(source, Buffer::Depth, rect)?;
            return Ok(self.read_directly(rect, glow::DEPTH_COMPONENT, glow::FLOAT));
        }
        let rect = self.capture_depth(source, rect)?;
        let canvas = self.scratch_objects()?.canvas;
        let canvas =
            self.draw_to(&[(glow::COLOR_ATTACHMENT0, self.allocate(canvas, glow::RGBA8, rect))])?;
        self.run_pass(Pass::DepthAsBytes, Placement::at([0, 0]), &exact_raster(rect))?;
        self.read_from(canvas);
        let bytes = self.read_directly(rect, glow::RGBA, glow::UNSIGNED_BYTE);
        Ok(bytes.into_iter().map(f32::from_le_bytes).collect())
    }

    /// Adds up, in red, the bits for which the stencil test passes.
    fn read_stencils_by_testing(&mut self, source: Source, rect: Rect) -> Checked<Vec<u8>> {
        let objects = self.scratch_objects()?;
        let (canvas, rect) = self.copy_depth_stencil(
            source,
            Buffer::Stencil,
            rect,
            |backend, point, storage, rect| {
                let color = backend.allocate(objects.canvas, glow::RGBA8, rect);
                let stencil = backend.allocate(objects.copy, storage[0], rect);
                backend.draw_to(&[(glow::COLOR_ATTACHMENT0, color), (point, stencil)])
            },
        )?;
        let add = Blend {
            func: BlendFunc::new(BlendFactor::One, BlendFactor::One),
            equation: BlendEquation::Add,
            color: Vec4::ZERO,
        };
        let keep = StencilOps {
            fail: StencilOp::Keep,
            depth_fail: StencilOp::Keep,
            pass: StencilOp::Keep,
        };
        for bit in (0..8).map(|place| 1_u8 << place) {
            let func = StencilFunc { compare: Compare::NotEqual, reference: 0, mask: bit.into() };
            let raster =
                Raster { stencil: Some((func, keep)), blend: Some(add), ..exact_raster(rect) };
            let pass =
                Pass::Color { spread: Mat4::ZERO, constant: Vec4::X * f32::from(bit) / 255.0 };
            self.run_pass(pass, Placement::at([0, 0]), &raster)?;
        }
        self.read_from(canvas);
        let sums: Vec<Rgba8> = self.read_directly(rect, glow::RGBA, glow::UNSIGNED_BYTE);
        Ok(sums.into_iter().map(|[red, ..]| red).collect())
    }

    /// Copies `rect` of the depth buffer into the scratch image, and tells where it landed.
    pub(super) fn capture_depth(&mut self, source: Source, rect: Rect) -> Checked<Rect> {
        let image = self.scratch_objects()?.image;
        let copied = self.copy_depth_stencil(
            source,
            Buffer::Depth,
            rect,
            |backend, point, storage, rect| {
                let ([internal, format, ty], blank) = (storage, glow::PixelUnpackData::Slice(None));
                let (gl, width, height) =
                    (backend.driver.gl(), rect.x + rect.width, rect.y + rect.height);
                // SAFETY: the context is current, and there are no pixels to read.
                unsafe {
                    gl.tex_image_2d(
                        glow::TEXTURE_2D,
                        0,
                        internal as i32,
                        width,
                        height,
                        0,
                        format,
                        ty,
                        blank,
                    )
                };
                backend.draw_to(&[(point, Surface::plain(image))])
            },
        );
        Ok(copied?.1)
    }

    /// If `source` cannot be read as it is, binds a single-sampled copy of `rect` in its place.
    pub(super) fn resolve(&mut self, source: Source, buffer: Buffer, rect: Rect) -> Checked<Rect> {
        if source.window || source.info.samples == 0 {
            return Ok(rect);
        }
        let copy = self.scratch_objects()?.copy;
        let attach = |backend: &mut Self, point, [format, ..]: Storage, rect| {
            backend.draw_to(&[(point, backend.allocate(copy, format, rect))])
        };
        let (framebuffer, rect) = match buffer {
            Buffer::Color => {
                let storage = [self.color_storage(source), glow::NONE, glow::NONE];
                let framebuffer = attach(self, glow::COLOR_ATTACHMENT0, storage, rect)?;
                self.blit(buffer, rect, rect)?;
                (framebuffer, rect)
            }
            _ => self.copy_depth_stencil(source, buffer, rect, attach)?,
        };
        self.read_from(framebuffer);
        Ok(rect)
    }

    /// The format of a framebuffer object's colour buffer.
    pub(super) fn color_storage(&self, source: Source) -> u32 {
        use glow::*;
        // SAFETY: the context is current.
        let srgb = || unsafe {
            let (gl, encoding) = (self.driver.gl(), FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
            gl.get_framebuffer_attachment_parameter_i32(
                READ_FRAMEBUFFER,
                COLOR_ATTACHMENT0,
                encoding,
            ) == SRGB as i32
        };
        match source.info.color_bits {
            [4, ..] => RGBA4,
            [5, 5, ..] => RGB5_A1,
            [5, ..] => RGB565,
            [10, ..] => RGB10_A2,
            [11, ..] => R11F_G11F_B10F,
            [16, ..] => RGBA16F,
            [32, ..] => RGBA32F,
            [.., 0] => RGB8,
            _ if !source.window && srgb() => SRGB8_ALPHA8,
            _ => RGBA8,
        }
    }

    /// Blits `rect` into the framebuffer that `attach` binds, given an attachment point, a format
    /// and where the pixels will land.
    fn copy_depth_stencil(
        &mut self,
        source: Source,
        buffer: Buffer,
        rect: Rect,
        attach: impl Fn(&mut Self, u32, Storage, Rect) -> Checked<glow::Framebuffer>,
    ) -> Checked<(glow::Framebuffer, Rect)> {
        // Samples can only be resolved in place.
        let to = if source.info.samples > 0 { rect } else { Rect { x: 0, y: 0, ..rect } };
        let copied = source.depth_stencil_storage().find_map(|(point, storage)| {
            let framebuffer = attach(self, point, storage, to).ok()?;
            self.blit(buffer, rect, to).ok().map(|()| (framebuffer, to))
        });
        copied
            .ok_or(InvalidOperation.because("the driver cannot copy this depth or stencil buffer"))
    }

    /// Zeroes the scratch framebuffer, and copies one buffer into it.
    fn blit(&mut self, buffer: Buffer, from: Rect, to: Rect) -> Checked {
        self.set_raster(&exact_raster(to));
        let mask = match buffer {
            Buffer::Color => glow::COLOR_BUFFER_BIT,
            Buffer::Depth => glow::DEPTH_BUFFER_BIT,
            Buffer::Stencil => glow::STENCIL_BUFFER_BIT,
        };
        let corners = |rect: Rect| [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
        let ([x0, y0, x1, y1], [u0, v0, u1, v1]) = (corners(from), corners(to));
        // SAFETY: the context is current.
        let succeeded = self.succeeds(|gl| unsafe {
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.clear_depth(0.0);
            gl.clear_stencil(0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, glow::NEAREST);
        });
        InvalidOperation.unless(succeeded, "the driver cannot resolve this framebuffer")
    }
}
