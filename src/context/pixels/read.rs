//! Reading the framebuffer.

use super::settings::pixel_rect;
use crate::backend::Backend;
use crate::context::layer::Context;
use crate::pixels::Destination;
use crate::renderer::Access;
use crate::state::{DrawBuffer, PixelStore};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Error, Misuse, PixelFormat, PixelsMut, zeroes};

impl Context {
    /// Reads colour, depth or stencil, as the format says, through pixel transfer and the pack
    /// store. All three work on GLES and from a multisampled framebuffer of the host's.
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
    #[track_caller]
    pub fn read_pixels(
        &mut self,
        from: [i32; 2],
        size: [u32; 2],
        pixels: PixelsMut,
    ) -> Result<(), Misuse> {
        self.immediate("read_pixels", |gl| {
            let format = pixels.format;
            let (mut room, rect) =
                (Destination::new(&gl.state.pack, size, pixels)?, pixel_rect(from, size)?);
            InvalidOperation.unless(format != PixelFormat::ColorIndex, "colours have no index")?;
            gl.reading(format)?;
            let backend = gl.renderer.access(Access::Unseen)?;
            backend.read_pixels(rect, &mut room, Some(&gl.state.pixel))
        })
    }

    /// Reads colours as they are, whatever the pixel store and transfer say: four bytes a pixel,
    /// the bottom row first.
    ///
    /// # Errors
    /// If there is no colour buffer to read, or the size is over
    /// [`MAX_IMAGE_PIXELS`](crate::MAX_IMAGE_PIXELS).
    #[track_caller]
    pub fn read_rgba(&mut self, from: [i32; 2], size: [u32; 2]) -> Result<Vec<u8>, Error> {
        Ok(self.immediate("read_rgba", |gl| {
            let rect = pixel_rect(from, size)?;
            let mut colors = zeroes(4 * rect.width as usize * rect.height as usize)?;
            let mut room =
                Destination::new(&PixelStore::TIGHT, size, PixelsMut::rgba(&mut colors))?;
            gl.reading(PixelFormat::Rgba)?.read_pixels(rect, &mut room, None)?;
            Ok(colors)
        })?)
    }

    /// The back end with all drawn, unless there are no buffers to read pixels of `format` from.
    pub(in crate::context) fn reading(&mut self, format: PixelFormat) -> Checked<&mut Backend> {
        let backend = self.renderer.access(Access::Framebuffer)?;
        backend.source_of(format)?;
        let is_chosen = self.state.read_buffer != DrawBuffer::None || !format.is_color();
        InvalidOperation.unless(is_chosen, "there is no read buffer").map(|()| backend)
    }
}
