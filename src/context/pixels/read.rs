//! Reading the framebuffer.

use super::settings::pixel_rect;
use crate::backend::Buffer;
use crate::context::layer::Context;
use crate::pixels::{Destination, Luminance};
use crate::renderer::Access;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Error, Misuse, PixelFormat, PixelsMut};

impl Context {
    /// Reads colour, depth or stencil, as the format says, through pixel transfer and the pack
    /// store. All three work on GLES and from multisampled framebuffers.
    ///
    /// What lies outside the framebuffer reads as zero.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(4, 4, Api::Core)?;
    /// gl.clear_depth(0.2);
    /// gl.clear(ClearMask::DEPTH);
    /// let mut depth = [0];
    /// let room = PixelsMut::new(PixelFormat::DepthComponent, PixelType::UnsignedByte, &mut depth);
    /// gl.read_pixels([2, 2], [1, 1], room)?;
    /// assert_eq!(depth, [51]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the framebuffer has no such buffer, or `pixels` is too short.
    #[doc(alias = "glReadPixels")]
    pub fn read_pixels(
        &mut self,
        from: [i32; 2],
        size: [u32; 2],
        pixels: PixelsMut,
    ) -> Result<(), Misuse> {
        self.immediate("read_pixels", |gl| {
            let mut destination = Destination::new(&gl.state.pack, size, pixels)?;
            let (rect, format) = (pixel_rect(from, size)?, destination.format());
            InvalidOperation.unless(format != PixelFormat::ColorIndex, "colours have no index")?;
            let buffers = Buffer::addressed_by(format);
            gl.prepare_to_read(buffers)?;
            let (backend, pixel) = (gl.renderer.access(Access::Framebuffer)?, &gl.state.pixel);
            for buffer in buffers {
                match buffer {
                    Buffer::Color => {
                        destination.write_colors(&backend.read_colors(rect)?, pixel, Luminance::Sum)
                    }
                    Buffer::Depth => destination.write_depths(&backend.read_depths(rect)?, pixel),
                    Buffer::Stencil => {
                        destination.write_stencils(&backend.read_stencils(rect)?, pixel)
                    }
                }
            }
            Ok(())
        })
    }

    /// Reads colours as they are, whatever the pixel store and transfer say: four bytes a pixel,
    /// the bottom row first.
    ///
    /// # Errors
    /// If there is no colour buffer to read, or the size is over
    /// [`MAX_IMAGE_PIXELS`](crate::MAX_IMAGE_PIXELS).
    pub fn read_rgba(&mut self, from: [i32; 2], size: [u32; 2]) -> Result<Vec<u8>, Error> {
        let colors = self.immediate("read_rgba", |gl| {
            let rect = pixel_rect(from, size)?;
            gl.prepare_to_read(&[Buffer::Color])?;
            gl.renderer.access(Access::Framebuffer)?.read_colors(rect)
        });
        Ok(colors?.into_flattened())
    }

    /// Refuses if one of `buffers` is missing, and else brings them up to date.
    pub(in crate::context) fn prepare_to_read(&mut self, buffers: &[Buffer]) -> Checked {
        let backend = self.renderer.access(Access::Framebuffer)?;
        buffers.iter().try_for_each(|&buffer| backend.check_readable(buffer))
    }
}
