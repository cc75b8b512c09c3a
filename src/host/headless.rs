//! The layer with no window.

use std::ops::{Deref, DerefMut};

use super::native::Api;
use super::offscreen::Offscreen;
use crate::context::Context;
use crate::vocabulary::Error;

/// A framebuffer that needs no display, and derefs to the [`Context`] that draws in it.
///
/// It has RGBA8, 24-bit depth and 8-bit stencil. Any number can live on one thread or on many.
/// Where there is no EGL it uses a hidden window: see [`Offscreen::new`].
///
/// ```
/// use fixedgl::{Api, ClearMask, Headless};
///
/// let mut gl = Headless::new(64, 48, Api::Core)?;
/// gl.clear_color(0.0, 0.0, 1.0, 1.0);
/// gl.clear(ClearMask::COLOR);
/// assert_eq!(gl.screenshot()?[(63, 47)].0, [0, 0, 255, 255]);
/// # Ok::<(), fixedgl::Error>(())
/// ```
pub struct Headless {
    context: Context,
    offscreen: Offscreen,
}

impl Headless {
    /// Makes a context and a framebuffer of this many pixels, with the viewport on all of it.
    pub fn new(width: u32, height: u32, api: Api) -> Result<Self, Error> {
        let offscreen = Offscreen::new(width, height, api.into())?;
        Ok(Self { context: offscreen.native.attach()?, offscreen })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.offscreen.size()
    }

    /// Gives the framebuffer a new size, clears it, and sets the viewport to all of it.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.context.try_hand_over(|_| self.offscreen.resize(width, height))??;
        self.context.viewport(0, 0, width as _, height as _);
        Ok(())
    }

    /// The framebuffer object, to bind again after drawing into another.
    pub fn framebuffer(&self) -> glow::Framebuffer {
        self.offscreen.framebuffer()
    }

    /// All that has been drawn, top row first, with the framebuffer's alpha.
    #[cfg(feature = "image")]
    pub fn screenshot(&mut self) -> Result<image::RgbaImage, Error> {
        let rows = self.context.try_hand_over(|_| self.offscreen.read_rgba())??;
        Ok(super::screenshot::to_image(rows, self.size()))
    }

    /// Writes the [`screenshot`](Self::screenshot) as a screen would show it, without alpha.
    #[cfg(feature = "image")]
    pub fn save_png(&mut self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        super::screenshot::save_png(self.screenshot()?, path.as_ref())
    }
}

impl Deref for Headless {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Headless {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}
