//! Images in memory, and their conversion from one format to another.
//!
//! Nothing here touches GL. An `Image` is pixels with a layout, be they the caller's or the
//! layer's own, and a `Destination` is room for some. The driver is handed either as it is wherever
//! it can take that. Otherwise one conversion serves both ways:
//!
//! ```text
//! Image -> RGBA, depth or index -> pixel transfer -> Destination
//! ```

mod accumulation;
mod atlas;
mod bytes;
mod convert;
mod field;
mod image;
mod layout;
mod placement;

pub use accumulation::*;
pub(crate) use atlas::*;
pub(crate) use convert::*;
pub(crate) use image::*;
pub use placement::*;

pub use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
pub use crate::vocabulary::{PixelFormat, PixelType, Pixels, PixelsMut};
