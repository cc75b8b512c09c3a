//! What the examples share, so that each of them holds only its lesson.
//!
//! An example implements [`Scene`] and names it in [`main!`]. The same file is a module of the web
//! gallery, so it reaches its own modules through `super::`, not `crate::`, takes the time from
//! [`Frame`] and reads files with [`files::read`].
//!
//! ```no_run
//! use common::{Frame, NoArgs, Scene};
//! use fixedgl::{ClearMask, Context};
//!
//! struct Pulse;
//!
//! impl Scene for Pulse {
//!     const NAME: &str = "pulse";
//!     const ABOUT: &str = "A red screen that pulses";
//!     type Args = NoArgs;
//!
//!     fn new(_: &mut Context, _: NoArgs) -> anyhow::Result<Self> {
//!         Ok(Pulse)
//!     }
//!
//!     fn draw(&mut self, gl: &mut Context, frame: &Frame) {
//!         gl.clear_color(frame.time.sin().abs(), 0.0, 0.0, 1.0);
//!         gl.clear(ClearMask::COLOR);
//!     }
//! }
//!
//! common::main!(Pulse);
//! ```

#[cfg(not(target_family = "wasm"))]
pub mod desktop;
pub mod files;
mod font;
mod input;
pub mod mdl;
mod overlay;
mod player;
mod scene;
mod settings;
pub mod shapes;
pub mod textures;

pub use font::{Font, pixel_projection};
pub use input::{Input, Key};
pub use player::{Entry, Play, Player};
pub use scene::{FogChoice, Frame, MethodChoice, NoArgs, Scene, field_of_view};
pub use settings::{Fading, Form, Kind, Scale, Setting, next_choice};

/// Declares the `main` that runs a [`Scene`] on the desktop, or its `ENTRY` in the web gallery.
#[macro_export]
macro_rules! main {
    ($scene:ty) => {
        #[cfg(not(target_family = "wasm"))]
        fn main() -> std::process::ExitCode {
            $crate::desktop::run::<$scene>()
        }

        #[cfg(target_family = "wasm")]
        pub const ENTRY: $crate::Entry = $crate::Entry::of::<$scene>();
    };
}
