//! The words that every floor uses: errors, limits, formats, targets, and what a back end can do.

#[macro_use]
mod gl_enum;

mod capabilities;
mod error;
mod half;
mod image_support;
pub mod limits;
mod lock;
mod memory;
mod numbers;
mod per_unit;
mod pixel_format;
mod swizzle;
mod target;
mod texture_format;

pub use capabilities::*;
pub use error::*;
pub use gl_enum::*;
pub(crate) use half::*;
pub use image_support::*;
pub use lock::*;
pub(crate) use memory::*;
pub(crate) use numbers::*;
pub(crate) use per_unit::*;
pub use pixel_format::*;
pub(crate) use swizzle::*;
pub use target::*;
pub use texture_format::*;
