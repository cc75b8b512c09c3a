//! The only code that calls GL.
//!
//! Every call here is sound on the promise that a [`Gate`] gives: the context is current.
//! What the driver is given to read is always within a slice or a buffer that was checked above.
//!
//! Between submissions the back end remembers the driver's raster state and what is [`Bound`].
//! Code that binds a program or a vertex array forgets the latter; the scratch unit is anyone's.

mod attach;
mod capabilities;
mod driver;
mod fences;
mod formats;
mod framebuffer;
mod gate;
mod mirror;
mod pacing;
mod parts;
mod pixels;
mod programs;
mod queries;
mod raster;
mod recording;
mod regroup;
mod resident;
mod set_raster;
mod sides;
mod stream;
mod streams;
mod submit;
mod texture_object;
mod textures;
mod vertex_arrays;

pub(crate) use driver::*;
pub(crate) use fences::*;
pub(crate) use framebuffer::bindings::Role;
pub(crate) use framebuffer::{blit::*, description::*, front::*, object::*};
pub(crate) use gate::*;
pub(crate) use parts::*;
pub(crate) use pixels::upload::Payload;
pub(crate) use queries::*;
pub(crate) use raster::*;
pub(crate) use recording::*;
pub(crate) use resident::*;
pub(crate) use stream::*;
pub(crate) use texture_object::*;
