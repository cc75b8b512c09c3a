//! Images in the caller's memory, and their conversion to and from the forms that the GPU holds.
//!
//! Nothing here touches GL. Inside the layer a colour image is RGBA8, a depth image is `f32` and a
//! stencil image is `u8`, always with tight rows, bottom row first.
//!
//! ```text
//! Pixels + PixelStore -> ClientImage -> transfer -> tight texels     (unpack)
//! tight texels -> transfer -> Layout -> the caller's slice           (pack)
//! ```

mod accumulation;
pub(crate) mod bitmap;
mod element;
mod format;
mod pack;
mod store;
mod transfer;
mod unpack;

pub use accumulation::AccumOp;
pub use format::{PixelFormat, PixelType, Pixels, PixelsMut};
pub use store::PixelStore;
pub use transfer::{
    MAX_PIXEL_MAP_SIZE, PixelMap, PixelMaps, PixelState, PixelTransfer, TransferParameter,
};

use crate::state::saturate;

pub(crate) use accumulation::AccumBuffer;
pub(crate) use pack::{Destination, Luminance};
pub(crate) use unpack::ClientImage;

/// The most pixels that one call reads or writes: an image of 16,384 by 16,384.
pub const MAX_IMAGE_PIXELS: usize = 1 << 28;

/// One colour texel.
pub(crate) type Rgba8 = [u8; 4];

/// The nearest 8-bit value to a component, which is clamped to 0..=1.
pub(crate) fn to_unorm8(component: f32) -> u8 {
    // Adding 2^23 rounds to the nearest even and leaves that in the low bits. Unlike
    // `round_ties_even`, it is no library call on baseline x86-64, and it vectorises.
    (saturate(component) * 255.0 + 8_388_608.0).to_bits() as u8
}
