//! Textures and renderbuffers: their parameters, how their images are stored, and whether they can
//! be sampled or drawn into.

mod attachment;
mod data;
mod image;
mod kept_blocks;
mod level;
mod parameters;
pub(crate) mod s3tc;
mod sampling;
mod storage;

pub use attachment::*;
pub(crate) use data::*;
pub(crate) use image::*;
pub use level::*;
pub use parameters::*;
pub(crate) use sampling::*;
pub(crate) use storage::*;

pub use crate::vocabulary::{BaseFormat, ImageSupport, ImageTarget, InternalFormat, TextureTarget};
