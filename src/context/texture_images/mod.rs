//! The images of textures.
//!
//! Texels live on the GPU alone. A border is accepted and reported but not stored, as on today's
//! hardware: sampling uses the border colour.

mod checks;
mod compressed;
mod copy;
mod define;
mod mipmaps;
mod queries;
mod store;
mod update;
