//! Why a call has no effect.

use fixedgl::ErrorKind::{InvalidEnum, OutOfMemory};
use fixedgl::{ErrorKind, Misuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// An error that is still to be recorded, with its cause in words.
    Because(ErrorKind, &'static str),
    /// `GL_INVALID_ENUM` for this number.
    Constant(u32),
    /// `GL_INVALID_VALUE` for this number, which is how `glTexImage` refuses a format.
    InternalFormat(u32),
    /// The function exists only so that programs load. This is told unasked.
    Unsupported,
    /// The core refused, and has recorded why.
    Recorded,
}

pub type Checked<T = ()> = Result<T, Refusal>;

pub const UNKNOWN_NAME: Refusal = Refusal::Because(InvalidEnum, "no such parameter");

impl From<Misuse> for Refusal {
    fn from(_: Misuse) -> Self {
        Self::Recorded
    }
}

/// Refuses with `kind` and `cause` unless the call is `valid`.
#[inline]
pub fn require(valid: bool, kind: ErrorKind, cause: &'static str) -> Checked {
    if valid { Ok(()) } else { Err(Refusal::Because(kind, cause)) }
}

/// Makes room for `more` elements. Every allocation whose size the caller chooses goes through here.
pub fn reserve<T>(vector: &mut Vec<T>, more: usize) -> Checked {
    require(vector.try_reserve(more).is_ok(), OutOfMemory, "there is no room for a copy")
}
