//! Somewhere to draw for callers who have no GL context: a window, or a framebuffer with no display.
//!
//! Each owns a [`native::Native`] context, and has the layer make it current before any GL call, so
//! several can be used in turn on one thread.

#[cfg(feature = "window")]
mod desktop;
#[cfg(all(feature = "headless", any(windows, all(unix, not(target_vendor = "apple")))))]
mod device;
#[cfg(feature = "headless")]
mod headless;
mod native;
#[cfg(feature = "headless")]
mod offscreen;
#[cfg(feature = "window")]
mod options;
#[cfg(feature = "window")]
mod pointer;
#[cfg(any(feature = "headless", feature = "image"))]
mod screenshot;
#[cfg(feature = "window")]
mod surface;
#[cfg(feature = "window")]
mod window;

pub use native::{Api, Profile};
#[cfg(feature = "headless")]
pub use {headless::Headless, offscreen::Offscreen};
#[cfg(feature = "window")]
pub use {options::WindowOptions, window::Window};
