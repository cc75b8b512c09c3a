//! Images of another size, made on the CPU in the caller's own format and type.

mod layout;
pub(crate) mod mipmaps;
mod resample;
pub(crate) mod scale;
