//! Refused calls, and GLU's numbers and words for them.

use std::ffi::CStr;

use fixedgl::{Context, ErrorKind, Misuse};

const INVALID_ENUM: u32 = 100_900;
const INVALID_VALUE: u32 = 100_901;
const OUT_OF_MEMORY: u32 = 100_902;
const INVALID_OPERATION: u32 = 100_904;

pub(crate) const NO_MEMORY: Error =
    Error { kind: ErrorKind::OutOfMemory, cause: "there is not enough memory" };

/// A call that was refused and had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Error {
    /// The class of the mistake.
    pub kind: ErrorKind,
    /// What was wrong, in words.
    pub cause: &'static str,
}

impl Error {
    /// GLU's number for it, such as `GLU_INVALID_VALUE`.
    pub fn code(&self) -> u32 {
        match self.kind {
            ErrorKind::InvalidEnum => INVALID_ENUM,
            ErrorKind::InvalidValue => INVALID_VALUE,
            ErrorKind::OutOfMemory => OUT_OF_MEMORY,
            _ => INVALID_OPERATION,
        }
    }

    /// Records it as the error of a GL call.
    #[track_caller]
    pub(crate) fn report(self, gl: &mut Context, call: &'static str) {
        gl.report_command(call, self.kind, self.cause);
    }
}

impl From<Misuse> for Error {
    fn from(misuse: Misuse) -> Self {
        Self { kind: misuse.kind, cause: misuse.cause }
    }
}

/// Refuses a value with `cause` unless it is `valid`.
pub(crate) fn require(valid: bool, cause: &'static str) -> Result<(), Error> {
    if valid { Ok(()) } else { Err(Error { kind: ErrorKind::InvalidValue, cause }) }
}

/// An empty vector with room for `len` items. It is for sizes that the caller chooses.
pub(crate) fn room_for<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map(|()| items).map_err(|_| NO_MEMORY)
}

/// Refuses unless there is memory for `count` things of so many `bytes`. It comes before
/// allocations that cannot report failure. Small ones are not worth the question.
pub(crate) fn check_room_for(count: usize, bytes: usize) -> Result<(), Error> {
    match count.saturating_mul(bytes) {
        ..0x10_0000 => Ok(()),
        total => room_for::<u8>(total).map(|room| drop(std::hint::black_box(room))),
    }
}

pub(crate) fn zeroes<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = room_for(len)?;
    items.resize(len, T::default());
    Ok(items)
}

/// A few words for an error number of GL or of GLU.
#[doc(alias = "gluErrorString")]
pub fn error_string(code: u32) -> Option<&'static CStr> {
    Some(match code {
        0 => c"no error",
        0x0500 | INVALID_ENUM => c"invalid enumerant",
        0x0501 | INVALID_VALUE => c"invalid value",
        0x0502 | INVALID_OPERATION => c"invalid operation",
        0x0503 => c"stack overflow",
        0x0504 => c"stack underflow",
        0x0505 | OUT_OF_MEMORY => c"out of memory",
        0x0506 => c"invalid framebuffer operation",
        0x8031 => c"table too large",
        100_151 => c"missing gluTessBeginPolygon",
        100_152 => c"missing gluTessBeginContour",
        100_153 => c"missing gluTessEndPolygon",
        100_154 => c"missing gluTessEndContour",
        100_155 => c"a coordinate is too large",
        100_156 => c"need combine callback",
        100_903 => c"incompatible gl version",
        _ => return None,
    })
}
