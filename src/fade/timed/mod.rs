//! Fades that the caller steps one tic at a time, as in Sonic Robo Blast 2.
//!
//! All is integer arithmetic, so every machine in a network game shows the same value on the same
//! tic, and a game that was saved in mid-fade goes on as if it had not been.

mod colormap;
mod colormap_fader;
mod fade;
mod flags;
mod light;
mod polyobject;
mod ranged;
mod surface;

pub use colormap::{Colormap, ColormapShift};
pub use colormap_fader::ColormapFader;
pub use fade::{Fade, Level, Steps, Target, Timing};
pub use flags::{FlagRules, Flags, Solidity};
pub use light::Light;
pub use polyobject::{Polyobject, Translucency};
pub use ranged::{FadeRange, RangedColormap, RangedShift};
pub use surface::{Surface, SurfaceRules};
