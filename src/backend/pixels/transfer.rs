//! Handing the driver pixels, or room for them, where they are.
//!
//! The driver's pixel store is GL's default between calls, which suits most images.

use crate::pixels::Transfer;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, GlEnum};
use glow::HasContext;

const DEFAULT_STORE: [i32; 3] = [4, 0, 0];

/// The names of a store's alignment, row length and image height.
pub(super) const PACK: [u32; 3] =
    [glow::PACK_ALIGNMENT, glow::PACK_ROW_LENGTH, glow::PACK_IMAGE_HEIGHT];
pub(super) const UNPACK: [u32; 3] =
    [glow::UNPACK_ALIGNMENT, glow::UNPACK_ROW_LENGTH, glow::UNPACK_IMAGE_HEIGHT];

/// The `transfer` of an image of `size`, if that is what it is. Drivers check no lengths.
pub(super) fn exactly<B>(transfer: Option<Transfer<B>>, size: [u32; 3]) -> Checked<Transfer<B>> {
    let size = if size.contains(&0) { [0; 3] } else { size.map(|side| side as usize) };
    let refusal = InvalidOperation.because("the driver cannot take these pixels");
    transfer.filter(|transfer| transfer.size == size).ok_or(refusal)
}

impl<B> Transfer<B> {
    /// Gives `call` the pixel format, the type and the bytes, under the store that they need.
    pub(super) fn hand_over<T>(
        self,
        gl: &glow::Context,
        names: [u32; 3],
        call: impl FnOnce(u32, u32, B) -> T,
    ) -> T {
        change_store(gl, names, DEFAULT_STORE, self.store);
        let outcome = call(self.encoding.0.to_gl(), self.encoding.1.to_gl(), self.bytes);
        change_store(gl, names, self.store, DEFAULT_STORE);
        outcome
    }
}

fn change_store(gl: &glow::Context, names: [u32; 3], from: [i32; 3], to: [i32; 3]) {
    for at in (0..3).filter(|&at| from[at] != to[at]) {
        // SAFETY: the context is current.
        unsafe { gl.pixel_store_i32(names[at], to[at]) };
    }
}
