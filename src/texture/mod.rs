//! Texture objects: their parameters, what their levels hold, and whether they can be sampled.

mod data;
mod image;
mod parameters;
pub(crate) mod s3tc;
mod sampling;
mod stencil;

pub(crate) use data::*;
pub use image::*;
pub use parameters::*;
pub(crate) use sampling::*;

pub use crate::vocabulary::{BaseFormat, ImageTarget, InternalFormat, TextureTarget};
