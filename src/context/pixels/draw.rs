//! Drawing and copying rectangles of pixels.
//!
//! Colours and depths go through the whole fragment pipeline, as one quad whose shader takes them
//! from an image. Stencil indices bypass it.

use super::settings::pixel_rect;
use crate::backend::Buffer;
use crate::context::layer::Context;
use crate::pixels::{CopyType, Placement};
use crate::render_mode::FeedbackToken;
use crate::renderer::Access;
use crate::shader::Paint;
use crate::state::{Attribute, Rect};
use crate::texture::Texels;
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, Pixels, Rgba8};
use glam::{IVec4, Vec4Swizzles};
use std::borrow::Cow;

impl Context {
    /// Draws an image at the raster position, through the unpack store, pixel transfer and zoom.
    ///
    /// Colours are then textured, faded, fogged, tested and blended like any other fragments. So
    /// are depths, which take the raster colour. Stencil indices, and depths that are packed with
    /// them, heed only the scissor box and the write masks. No side may be longer than a texture's.
    #[doc(alias = "glDrawPixels")]
    pub fn draw_pixels(&mut self, size: [u32; 2], pixels: Pixels) {
        self.image_command("draw_pixels", size, pixels, move |gl, image| {
            let image = image?;
            let buffers = Buffer::addressed_by(image.format());
            if !gl.starts_rectangle(buffers, size, FeedbackToken::DrawPixel)? {
                return Ok(());
            }
            buffers.iter().try_for_each(|buffer| match buffer {
                Buffer::Color => gl.draw_colors(size, image.colors(&gl.state.pixel)),
                Buffer::Depth => gl.draw_depths(size, image.depths(&gl.state.pixel), buffers),
                Buffer::Stencil => gl.draw_stencils(size, &image.stencils(&gl.state.pixel)),
            })
        });
    }

    /// Draws the pixels that start at `from` as [`draw_pixels`](Self::draw_pixels) would. The two
    /// rectangles may overlap.
    #[doc(alias = "glCopyPixels")]
    pub fn copy_pixels(&mut self, from: [i32; 2], size: [u32; 2], what: CopyType) {
        self.command("copy_pixels", move |gl| {
            let buffers: &[Buffer] = match what {
                CopyType::Color => &[Buffer::Color],
                CopyType::Depth => &[Buffer::Depth],
                CopyType::Stencil => &[Buffer::Stencil],
                CopyType::DepthStencil => &[Buffer::Depth, Buffer::Stencil],
            };
            let rect = pixel_rect(from, size)?;
            gl.prepare_to_read(buffers)?;
            if !gl.starts_rectangle(buffers, size, FeedbackToken::CopyPixel)? {
                return Ok(());
            }
            let pixel = gl.state.pixel.clone();
            buffers.iter().try_for_each(|buffer| match buffer {
                Buffer::Color => {
                    if !pixel.changes_color()
                        && gl.renderer.access(Access::Framebuffer)?.capture_image(rect).is_ok()
                    {
                        return gl.draw_image(size, Paint::ColorImage);
                    }
                    let colors = gl.renderer.access(Access::Framebuffer)?.read_colors(rect)?;
                    gl.draw_colors(size, pixel.colors(colors).into())
                }
                Buffer::Depth => {
                    let depths = gl.renderer.access(Access::Framebuffer)?.read_depths(rect)?;
                    gl.draw_depths(size, pixel.depths(depths), buffers)
                }
                Buffer::Stencil => {
                    let indices = gl.renderer.access(Access::Framebuffer)?.read_stencils(rect)?;
                    gl.draw_stencils(size, &pixel.stencils(indices))
                }
            })
        });
    }

    /// Checks a rectangle for `buffers`, and tells whether there is anything to draw.
    fn starts_rectangle(
        &mut self,
        buffers: &[Buffer],
        size: [u32; 2],
        token: FeedbackToken,
    ) -> Checked<bool> {
        let longest = self.capabilities().max_texture_size;
        InvalidValue.unless(
            size.iter().all(|&side| side <= longest),
            "the image is larger than a texture",
        )?;
        for buffer in buffers.iter().filter(|&&buffer| buffer != Buffer::Color) {
            buffer.check_present(&self.framebuffer_info())?;
        }
        Ok(self.draws_at_raster(token) && !size.contains(&0))
    }

    fn placement(&self) -> Placement {
        Placement {
            corner: self.state.raster_position.window.xy().round(),
            zoom: self.state.pixel.zoom,
        }
    }

    fn draw_colors(&mut self, size: [u32; 2], colors: Cow<[Rgba8]>) -> Checked {
        self.renderer.access(Access::Unseen)?.load_image(size, &Texels::Color(colors))?;
        self.draw_image(size, Paint::ColorImage)
    }

    /// `buffers` are all those that the call draws to.
    fn draw_depths(&mut self, size: [u32; 2], depths: Vec<f32>, buffers: &[Buffer]) -> Checked {
        self.renderer.access(Access::Unseen)?.load_image(size, &Texels::Depth(depths))?;
        if !buffers.contains(&Buffer::Stencil) {
            return self.draw_image(size, Paint::DepthImage);
        }
        let placement = self.placement();
        self.renderer.access(Access::Framebuffer)?.write_depths(placement, size, &self.state)
    }

    /// Draws the back end's image, and at once, since the next one will replace it.
    fn draw_image(&mut self, size: [u32; 2], paint: Paint) -> Checked {
        let (placement, extent) = (self.placement(), self.capabilities().features.window_extent);
        let Some(Rect { x, y, width, height }) = placement.footprint(size, extent) else {
            return Ok(());
        };
        let mut attributes = self.state.raster_position.attributes;
        attributes.set(Attribute::Normal, placement.to_shader());
        let rectangle = IVec4::new(x, y, x + width, y + height).as_vec4();
        self.renderer.draw_rectangles(
            &self.state,
            paint,
            &attributes,
            std::iter::once(rectangle),
        )?;
        self.renderer.access(Access::Unseen)?.bind_image()?;
        self.renderer.access(Access::Framebuffer).map(drop)
    }

    fn draw_stencils(&mut self, size: [u32; 2], stencils: &[u8]) -> Checked {
        let placement = self.placement();
        self.renderer.access(Access::Framebuffer)?.write_stencils(
            placement,
            size,
            stencils,
            &self.state,
        )
    }
}
