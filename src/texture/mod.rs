//! Texture objects as plain data.

mod format;

pub use format::{BaseFormat, InternalFormat};
