//! The fades that old engines were built on.
//!
//! | To fade | Use |
//! |---|---|
//! | A value, over some seconds | [`Tween`] |
//! | Objects and particle emitters, far from the camera | [`DistanceFade`] and a [`FadeQueue`] |
//! | Every pixel toward a colour, by its distance | [`DepthCue`] |
//! | One level of detail into another | [`CrossFade`] |
//! | In step with a game's tics | [`Light`], [`Surface`], [`Polyobject`], [`ColormapFader`] |
//!
//! Only the methods that take a [`Context`](crate::Context) need GL. With the `serde` feature,
//! distance fades, depth cues and timed fades can be stored, in a form that every later release
//! reads. `docs/fades.md` has a picture and some code for each.

#[macro_use]
mod setting;

mod cross_fade;
mod depth_cue;
mod distance;
mod draw;
mod queue;
mod runs;
mod timed;
mod tween;

pub use crate::shader::ramp;
pub use cross_fade::{CrossFade, Overlay};
pub use depth_cue::DepthCue;
pub use distance::{Body, DistanceFade, EmitterFade, FadingObject, Model, Pass};
pub use queue::{FadeCounts, FadeQueue};
pub use setting::InvalidSetting;
pub use timed::*;
pub use tween::{Easing, Tween, TweenChain, Tweenable};

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../docs/fades.md")]
struct Guide;
