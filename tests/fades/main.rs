//! The fade toolkit: its rules with values worked out by hand, its stored form and its pixels.

#[path = "../common/mod.rs"]
mod common;

mod cross_fade;
mod depth_cue;
mod distance;
mod pixels;
mod properties;
mod runs;
mod stored;
mod timed;
mod tween;

use fixedgl::fade::InvalidSetting;

/// The field that a refusal names.
#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, InvalidSetting>) -> &'static str {
    let error = outcome.expect_err("the setting is bad");
    assert!(error.to_string().contains(error.field));
    error.field
}
