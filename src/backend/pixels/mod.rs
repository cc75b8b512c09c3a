//! Moving pixels between the CPU, textures and the framebuffer.
//!
//! Desktop GL does most of this in one call. GLES 3.0 cannot read depth, stencil or a texture, and
//! neither can read a multisampled framebuffer object or write stencil from a shader, so those go
//! through scratch surfaces and small shader passes.

mod accumulation;
mod capture;
mod copy;
pub(super) mod pass;
mod readback;
mod rehearsal;
mod scratch;
pub(super) mod scratch_objects;
mod texture_reading;
mod transfer;
pub(super) mod upload;
mod versions;
mod writeback;
