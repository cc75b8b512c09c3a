//! The words that every floor uses: errors, limits, formats, targets, and what a back end can do.

#[macro_use]
mod gl_enum;

mod capabilities;
mod error;
mod half;
pub mod limits;
mod lock;
mod memory;
mod numbers;
mod pixel_format;
mod target;
mod texture_format;

pub use capabilities::*;
pub use error::*;
pub use gl_enum::*;
pub(crate) use half::*;
pub use lock::*;
pub(crate) use memory::*;
pub(crate) use numbers::*;
pub use pixel_format::*;
pub use target::*;
pub use texture_format::*;
