//! Drawing and copying rectangles of pixels.
//!
//! Colours and depths go through the whole fragment pipeline, as one quad whose shader takes them
//! from an image. Small images share an atlas, and so a draw. Stencil indices bypass it.

use super::settings::pixel_rect;
use crate::backend::{Backend, Role};
use crate::context::layer::Context;
use crate::pixels::{Atlas, CopyType, Encoding, Image, Placement};
use crate::render_mode::FeedbackToken;
use crate::renderer::{Access, Dirty};
use crate::shader::Paint;
use crate::state::{Attribute, Capability, DrawBuffer, Enables, PixelState, Rect, Shading};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, InternalFormat, PixelFormat, PixelType, Pixels};
use glam::{IVec4, UVec2, Vec2, Vec4Swizzles};

/// The most pixels of an image in the atlas. Copying more costs what a submission does.
const SHARING_PIXELS: u64 = 128 * 128;

impl Context {
    /// Draws an image at the raster position, through the unpack store, pixel transfer and zoom.
    ///
    /// Colours are then textured, faded, fogged, tested and blended like any other fragments. So
    /// are depths, which take the raster colour. Stencil indices, and depths that are packed with
    /// them, heed only the scissor box and the write masks. No side may be longer than a texture's.
    #[doc(alias = "glDrawPixels")]
    #[track_caller]
    pub fn draw_pixels(&mut self, size: [u32; 2], pixels: Pixels) {
        let image = Image::new(&self.state.unpack, size, pixels);
        self.image_command("draw_pixels", image, move |gl, image| {
            let covered = gl.start_rectangle(image?.format(), size, FeedbackToken::DrawPixel)?;
            covered.map_or(Ok(()), |covered| gl.draw_image(image?, covered))
        });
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
            let is_move =
                what == CopyType::Color && covered.size() == size && gl.leaves_pixels_alone();
            let backend = gl.renderer.access(Access::Framebuffer)?;
            if is_move && backend.move_colors(rect, covered, &gl.state)? {
                return Ok(());
            }
            let paint = paint_for((format, PixelType::UnsignedByte), &gl.state.pixel, backend);
            if let Some(paint) = paint
                && backend.capture_image(rect, format)?
            {
                return gl.draw_scratch_image(paint, covered);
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
        let fits = size.iter().all(|&side| side <= self.capabilities().max_texture_size);
        InvalidValue.unless(fits, "the image is larger than a texture")?;
        self.state.framebuffers.check_complete()?;
        if !format.is_color() {
            self.renderer.backend()?.describe(Role::Draw)?.check_has(format)?;
        }
        let covered = self.placement().footprint(size, self.capabilities().features.window_extent);
        let draws = self.draws_at_raster(token);
        Ok(covered.filter(|_| draws))
    }

    /// Whether the colours of a rectangle of pixels reach the framebuffer as they are.
    fn leaves_pixels_alone(&self) -> bool {
        use Capability::*;
        const COLORING: Enables = Enables::of(&[Lighting, ColorSum, Fog, Blend, ColorLogicOp]);
        const TESTS: Enables = Enables::of(&[PolygonStipple, AlphaTest, StencilTest, DepthTest]);
        const STAGES: Enables = COLORING.union(TESTS).union(Enables::span(Texture1D, TextureGenQ));
        let state = &self.state;
        #[cfg(feature = "shaders")]
        if self.renderer.user.program.is_some() {
            return false;
        }
        !state.enables.differs(Enables::of(&[]), STAGES)
            && state.shading == Shading::default()
            && state.color_buffer.mask == [true; 4]
            && state.pixel.zoom == Vec2::ONE
            && !state.pixel.changes(PixelFormat::Rgba)
            && state.framebuffers.draw_buffers[0] != DrawBuffer::None
            && state.framebuffers.outputs() == 1
            && self.current_query().is_none()
    }

    fn placement(&self) -> Placement {
        Placement::zoomed(self.state.raster_position.window.xy().round(), self.state.pixel.zoom)
    }

    fn draw_image(&mut self, image: Image, covered: Rect) -> Checked {
        let (format, placement, state) = (image.format(), self.placement(), &self.state);
        let [width, height, _] = image.size();
        let is_small = u64::from(width) * u64::from(height) <= SHARING_PIXELS;
        let is_color = format.is_color();
        let is_deep = is_color && self.renderer.backend()?.draws_deep_colors();
        if is_color && is_small && !is_deep && placement.is_exact() {
            return self.draw_tiles(Paint::ColorImage, &image, placement, Atlas::add_image);
        }
        let backend = self.renderer.access(Access::Framebuffer)?;
        let as_given = InternalFormat::holding(image.encoding(), &backend.capabilities.images)
            .zip(paint_for(image.encoding(), &state.pixel, backend));
        let (stored, paint) = as_given.unwrap_or(match (is_color, is_deep) {
            (true, true) => (InternalFormat::Rgba32F, Paint::ColorImage),
            (true, false) => (InternalFormat::Rgba, Paint::ColorImage),
            (false, _) => (InternalFormat::DepthComponent32F, Paint::DepthImage),
        });
        if format != PixelFormat::StencilIndex {
            backend.load_image(image, stored, as_given.is_none().then_some(&state.pixel))?;
        }
        if !format.has_stencil() {
            return self.draw_scratch_image(paint, covered);
        }
        backend.write_stencils(&image, placement, covered, state)
    }

    /// At once, since the next image will replace it.
    fn draw_scratch_image(&mut self, paint: Paint, covered: Rect) -> Checked {
        if paint == Paint::ScaledImage {
            self.renderer.touch(Dirty::UNIFORMS);
        }
        self.record_rectangle(paint, self.placement(), covered)?;
        self.renderer.access(Access::Unseen)?.scratch_image()?;
        self.renderer.access(Access::Framebuffer).map(drop)
    }

    /// Draws from the atlas, into which `add` puts each tile of `image` that shows.
    #[inline]
    pub(super) fn draw_tiles(
        &mut self,
        paint: Paint,
        image: &Image,
        placement: Placement,
        add: impl Fn(&mut Atlas, &Image, &PixelState) -> Checked<[u32; 2]>,
    ) -> Checked {
        let ([width, height, _], extent) =
            (image.size(), self.capabilities().features.window_extent);
        let starts = |side| (0..side).step_by(Atlas::TILE as usize);
        for at in starts(height).flat_map(|y| starts(width).map(move |x| UVec2::new(x, y))) {
            let tile = image.cropped([at.x, at.y, 0], [Atlas::TILE, Atlas::TILE, 1]);
            let (placement, [width, height, _]) =
                (placement.starting_at(at.as_vec2()), tile.size());
            let Some(covered) = placement.footprint([width, height], extent) else { continue };
            let has_room = self.renderer.access(Access::Unseen)?.atlas().has_room();
            let access = if has_room { Access::Unseen } else { Access::Framebuffer };
            let backend = self.renderer.access(access)?;
            let origin = UVec2::from(add(backend.atlas(), &tile, &self.state.pixel)?);
            self.record_rectangle(paint, placement.starting_at(-origin.as_vec2()), covered)?;
            self.renderer.access(Access::Unseen)?.await_atlas();
        }
        Ok(())
    }

    fn record_rectangle(&mut self, paint: Paint, placement: Placement, covered: Rect) -> Checked {
        // A raster position has no normal of its own.
        self.state.raster_position.attributes.set(Attribute::Normal, placement.to_shader());
        let (state, corners) = (&self.state, IVec4::from(covered.corners()).as_vec4());
        let attributes = &state.raster_position.attributes;
        self.renderer.draw_rectangles(state, paint, attributes, std::iter::once(corners))
    }
}

/// What draws such pixels as they are, if a shader can do all of their pixel transfer.
fn paint_for((format, ty): Encoding, pixel: &PixelState, backend: &Backend) -> Option<Paint> {
    let is_plain = !pixel.changes(format);
    match format {
        PixelFormat::DepthComponent => is_plain.then_some(Paint::DepthImage),
        PixelFormat::StencilIndex | PixelFormat::DepthStencil | PixelFormat::ColorIndex => None,
        _ if is_plain && ty.is_unsigned() => Some(Paint::ColorImage),
        _ if pixel.transfer.map_color || backend.draws_deep_colors() => None,
        _ => Some(Paint::ScaledImage),
    }
}
