//! The fades that old engines were built on.

pub mod ramp;
pub(crate) mod scale;
mod setting;
mod tween;

pub use setting::InvalidSetting;
pub use tween::{Easing, Tween, TweenChain, Tweenable};
