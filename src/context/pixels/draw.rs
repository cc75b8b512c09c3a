//! Drawing and copying rectangles of pixels.
//!
//! Colours and depths go through the whole fragment pipeline, as one quad whose shader takes them
//! from an image. Small images share an atlas, and so a draw. Stencil indices bypass it.

use super::settings::pixel_rect;
use crate::backend::{Buffer, Role};
use crate::context::layer::Context;
use crate::pixels::{Atlas, Conversion, CopyType, Image, Placement};
use crate::render_mode::FeedbackToken;
use crate::renderer::Access;
use crate::shader::Paint;
use crate::state::{Attribute, Rect};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, InternalFormat, PixelFormat, Pixels};
use glam::{IVec4, Vec4Swizzles};

impl Context {
    /// Draws an image at the raster position, through the unpack store, pixel transfer and zoom.
    ///
    /// Colours are then textured, faded, fogged, tested and blended like any other fragments. So
    /// are depths, which take the raster colour. Stencil indices, and depths that are packed with
    /// them, heed only the scissor box and the write masks. No side may be longer than a texture's.
    #[doc(alias = "glDrawPixels")]
    #[track_caller]
    pub fn draw_pixels(&mut self, size: [u32; 2], pixels: Pixels) {
        self.image_command(
            "draw_pixels",
            Image::new(&self.state.unpack, size, pixels),
            move |gl, image| {
                let image = image?;
                match gl.start_rectangle(image.format(), size, FeedbackToken::DrawPixel)? {
                    Some(covered) => gl.draw_image(image, covered),
                    None => Ok(()),
                }
            },
        );
    }

    /// Draws the pixels that start at `from` as [`draw_pixels`](Self::draw_pixels) would. The two
    /// rectangles may overlap.
    #[doc(alias = "glCopyPixels")]
    #[track_caller]
    pub fn copy_pixels(&mut self, from: [i32; 2], size: [u32; 2], what: CopyType) {
        self.command("copy_pixels", move |gl| {
            let format = match what {
                CopyType::Color => PixelFormat::Rgba,
                CopyType::Depth => PixelFormat::DepthComponent,
                CopyType::Stencil => PixelFormat::StencilIndex,
                CopyType::DepthStencil => PixelFormat::DepthStencil,
            };
            let rect = pixel_rect(from, size)?;
            gl.reading(format)?;
            let Some(covered) = gl.start_rectangle(format, size, FeedbackToken::CopyPixel)? else {
                return Ok(());
            };
            let backend = gl.renderer.access(Access::Framebuffer)?;
            if what == CopyType::Color
                && !gl.state.pixel.changes(format)
                && backend.capture_image(rect)?
            {
                return gl.draw_scratch_image(Paint::ColorImage, covered);
            }
            let pixels = backend.read_image(rect, format)?;
            gl.draw_image(pixels.image(), covered)
        });
    }

    /// Checks a rectangle of `format`, and gives the pixels that it covers, if it draws any.
    fn start_rectangle(
        &mut self,
        format: PixelFormat,
        size: [u32; 2],
        token: FeedbackToken,
    ) -> Checked<Option<Rect>> {
        let longest = self.capabilities().max_texture_size;
        InvalidValue.unless(
            size.iter().all(|&side| side <= longest),
            "the image is larger than a texture",
        )?;
        self.state.framebuffers.check_complete()?;
        if Buffer::addressed_by(format) != [Buffer::Color] {
            self.renderer.backend()?.describe(Role::Draw)?.check_has(format)?;
        }
        let covered = self.placement().footprint(size, self.capabilities().features.window_extent);
        let draws = self.draws_at_raster(token);
        Ok(covered.filter(|_| draws))
    }

    fn placement(&self) -> Placement {
        Placement {
            corner: self.state.raster_position.window.xy().round(),
            zoom: self.state.pixel.zoom,
        }
    }

    fn draw_image(&mut self, image: Image, covered: Rect) -> Checked {
        let (format, placement) = (image.format(), self.placement());
        if Buffer::addressed_by(format) == [Buffer::Color] {
            return self.draw_colors(image, covered);
        }
        let backend = self.renderer.access(Access::Framebuffer)?;
        if format.has_depth() {
            backend.load_image(
                image,
                InternalFormat::DepthComponent32F,
                Some(&self.state.pixel),
            )?;
            if !format.has_stencil() {
                return self.draw_scratch_image(Paint::DepthImage, covered);
            }
            backend.write_depths(placement, covered, &self.state)?;
        }
        backend.write_stencils(&image, placement, covered, &self.state)
    }

    fn draw_colors(&mut self, image: Image, covered: Rect) -> Checked {
        let (backend, placement) = (self.renderer.backend()?, self.placement());
        let is_deep = backend.capabilities.images.floats
            && backend.framebuffer_info().color_bits.iter().any(|&bits| bits > 8);
        if !is_deep && placement.is_exact() && image.size().iter().all(|&side| side <= Atlas::SIDE)
        {
            self.make_room_in_atlas()?;
            let atlas = self.renderer.access(Access::Unseen)?.atlas();
            let origin = atlas.add_image(&image, Conversion::through(&self.state.pixel))?;
            return self.draw_from_atlas(Paint::ColorImage, placement.within(origin), covered);
        }
        let format = match image.format() {
            _ if is_deep => InternalFormat::Rgba32F,
            PixelFormat::Rgb | PixelFormat::Bgr if !self.state.pixel.changes(image.format()) => {
                InternalFormat::Rgb
            }
            _ => InternalFormat::Rgba,
        };
        self.renderer.access(Access::Framebuffer)?.load_image(
            image,
            format,
            Some(&self.state.pixel),
        )?;
        self.draw_scratch_image(Paint::ColorImage, covered)
    }

    /// At once, since the next image will replace it.
    fn draw_scratch_image(&mut self, paint: Paint, covered: Rect) -> Checked {
        self.record_rectangle(paint, self.placement(), covered)?;
        self.renderer.access(Access::Unseen)?.bind_image()?;
        self.renderer.access(Access::Framebuffer).map(drop)
    }

    #[inline]
    pub(super) fn make_room_in_atlas(&mut self) -> Checked {
        if !self.renderer.access(Access::Unseen)?.atlas().has_room() {
            self.renderer.access(Access::Framebuffer)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn draw_from_atlas(
        &mut self,
        paint: Paint,
        placement: Placement,
        covered: Rect,
    ) -> Checked {
        self.record_rectangle(paint, placement, covered)?;
        self.renderer.access(Access::Unseen)?.await_atlas();
        Ok(())
    }

    fn record_rectangle(&mut self, paint: Paint, placement: Placement, covered: Rect) -> Checked {
        // A raster position has no normal of its own.
        self.state.raster_position.attributes.set(Attribute::Normal, placement.to_shader());
        let rectangle = std::iter::once(IVec4::from(covered.corners()).as_vec4());
        self.renderer.draw_rectangles(
            &self.state,
            paint,
            &self.state.raster_position.attributes,
            rectangle,
        )
    }
}
