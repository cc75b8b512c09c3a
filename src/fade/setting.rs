//! How a fade's settings are checked, whether they are constructed or deserialised.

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

pub(super) fn check_range(near: f32, far: f32) -> Result<(), InvalidSetting> {
    require(near.is_finite(), "near", "be finite")?;
    require(far.is_finite(), "far", "be finite")?;
    require(near <= far, "near", "not be beyond `far`")?;
    require((far - near).is_finite(), "far", "be within `f32::MAX` of `near`")
}

/// Declares a struct that serde stores. Reading one names the field at fault in any error, and ends
/// with the `checked by` function that its constructor uses.
///
/// Users' saved games hold these structs and all that is in them: the names, order and types of
/// their fields and variants never change.
macro_rules! stored {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$parameter:ident = $default:ty>)? {
            $($(#[$field_meta:meta])* $vis:vis $field:ident: $type:ty,)+
        }
        $(checked by $check:path)?
    ) => {
        $(#[$meta])*
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name $(<$parameter = $default>)? { $($(#[$field_meta])* $vis $field: $type,)+ }

        #[cfg(feature = "serde")]
        impl<'de $(, $parameter: serde::Deserialize<'de>)?> serde::Deserialize<'de>
            for $name $(<$parameter>)?
        {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                use serde::de::Error;

                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct $name $(<$parameter>)? { $($field: $type,)+ }

                let $name { $($field),+ } =
                    serde_path_to_error::deserialize(source).map_err(Error::custom)?;
                let value = Self { $($field),+ };
                $(let value = $check(value).map_err(Error::custom)?;)?
                Ok(value)
            }
        }
    };
}
