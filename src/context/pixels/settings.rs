//! The state that shapes rectangles of pixels.

use crate::context::layer::Context;
use crate::renderer::Dirty;
use crate::state::{
    MAX_PIXEL_MAP_SIZE, PixelMap, PixelStore, PixelTransfer, Rect, TransferParameter,
};
use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
use glam::Vec2;

impl Context {
    /// Sets how the images that the layer reads are laid out. It is never put into a display list.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.set_unpack(PixelStore { alignment: 1, row_length: 256, ..PixelStore::default() });
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("glPixelStorei", "glPixelStoref"))]
    #[track_caller]
    pub fn set_unpack(&mut self, store: PixelStore) {
        _ = self.immediate("set_unpack", |gl| store.check().map(|()| gl.state.unpack = store));
    }

    /// Sets how the images that the layer writes are laid out. It is never put into a display list.
    #[doc(alias("glPixelStorei", "glPixelStoref"))]
    #[track_caller]
    pub fn set_pack(&mut self, store: PixelStore) {
        _ = self.immediate("set_pack", |gl| store.check().map(|()| gl.state.pack = store));
    }

    /// Sets one parameter of pixel transfer.
    #[doc(alias("glPixelTransferf", "glPixelTransferi"))]
    #[track_caller]
    pub fn pixel_transfer(&mut self, parameter: TransferParameter) {
        self.command("pixel_transfer", move |gl| {
            gl.state.pixel.transfer.set(parameter);
            Ok(())
        });
    }

    /// Sets every parameter of pixel transfer.
    #[track_caller]
    pub fn set_pixel_transfer(&mut self, transfer: PixelTransfer) {
        self.set("set_pixel_transfer", Dirty::empty(), |state| &mut state.pixel.transfer, transfer);
    }

    /// Replaces a look-up table. One that is looked up by index needs a power of two of entries.
    #[doc(alias("glPixelMapfv", "glPixelMapuiv", "glPixelMapusv"))]
    #[track_caller]
    pub fn pixel_map(&mut self, map: PixelMap, entries: &[f32]) {
        // One too many is enough for the refusal.
        let entries = entries[..entries.len().min(MAX_PIXEL_MAP_SIZE + 1)].to_vec();
        self.command("pixel_map", move |gl| gl.state.pixel.maps.set(map, &entries));
    }

    /// Sets the size on screen of each pixel that is drawn or copied. Negative factors mirror.
    #[doc(alias = "glPixelZoom")]
    #[track_caller]
    pub fn pixel_zoom(&mut self, x: f32, y: f32) {
        self.set("pixel_zoom", Dirty::empty(), |state| &mut state.pixel.zoom, Vec2::new(x, y));
    }
}

/// A rectangle whose pixels fit in memory.
pub(super) fn pixel_rect([x, y]: [i32; 2], size: [u32; 2]) -> Checked<Rect> {
    let [width, height] = if size.contains(&0) { [0; 2] } else { size };
    let fits = u64::from(width) * u64::from(height) <= MAX_IMAGE_PIXELS as u64;
    InvalidValue.unless(fits, "the image is too large")?;
    Ok(Rect { x, y, width: width as i32, height: height as i32 })
}
