//! Why a frame shows nothing, or has lost a texture: see [`explain`](crate::Context::explain).

mod cause;
mod inspect;
mod watcher;

pub use cause::*;
pub(crate) use inspect::*;
pub(crate) use watcher::*;
