//! Rectangles of pixels that go to and from the framebuffer, and the state that shapes them.

mod accum;
mod draw;
mod raster_position;
mod read;
mod settings;
mod stipple;
