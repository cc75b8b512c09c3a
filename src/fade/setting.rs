//! How a fade's settings are checked.

/// A setting that a fade refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` must {requirement}")]
pub struct InvalidSetting {
    /// The name of the field or argument.
    pub field: &'static str,
    /// What it must be, in words.
    pub requirement: &'static str,
}

pub(super) fn require(
    valid: bool,
    field: &'static str,
    requirement: &'static str,
) -> Result<(), InvalidSetting> {
    if valid { Ok(()) } else { Err(InvalidSetting { field, requirement }) }
}

pub(super) fn check_duration(seconds: f32) -> Result<(), InvalidSetting> {
    require(seconds.is_finite() && seconds >= 0.0, "duration", "be finite and not negative")
}
