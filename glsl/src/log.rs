//! Errors and warnings.

use std::fmt;

/// Why a shader did not compile, or a program did not link. It displays as a line of an info log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}error: {message}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct Error {
    /// Where in the text. A link error has no place.
    pub place: Option<Place>,
    /// What is wrong, in the shader's own names.
    pub message: String,
}

/// A place in a shader's text, as its `#line` directives count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The number of the source string.
    pub string: u32,
    /// The line, from 1.
    pub line: u32,
    /// The byte within the line, from 1.
    pub column: u32,
}

impl Place {
    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error { place: Some(self), message: message.into() }
    }
}

impl fmt::Display for Place {
    /// Mesa's form, which editors and engines already parse.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}({})", self.string, self.line, self.column)
    }
}

/// A result whose error gets its place from whoever knows how far the work had come.
pub(crate) type Checked<T = ()> = Result<T, String>;

/// Out of line, so that the recursive functions that can fail keep small frames.
#[cold]
#[inline(never)]
pub(crate) fn failure<T>(message: fmt::Arguments) -> Checked<T> {
    Err(message.to_string())
}

macro_rules! bail {
    ($($message:tt)+) => { return $crate::log::failure(format_args!($($message)+)) };
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::log::bail!($($message)+);
        }
    };
}

pub(crate) use {bail, ensure};
