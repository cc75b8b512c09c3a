//! The fades that old engines were built on.

mod setting;
mod tween;

pub use setting::InvalidSetting;
pub use tween::{Easing, Tween, TweenChain, Tweenable};
