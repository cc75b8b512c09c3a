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
mod layout;
mod pack;
mod placement;
mod unpack;

pub use accumulation::*;
pub(crate) use pack::*;
pub use placement::*;
pub(crate) use unpack::*;

pub use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
pub use crate::vocabulary::{PixelFormat, PixelType, Pixels, PixelsMut};
