//! Two kinds of trouble: misuse, which GL ignores and records, and failure at run time.
//!
//! Every call that a context refuses is recorded for `get_error`. One that has a value to give
//! returns its [`Misuse`] too. [`Error`] is for what can fail though it is used rightly.

use std::panic::Location;

gl_enum! {
    /// GL's classification of a refused call.
    ErrorKind {
        InvalidEnum = "GL_INVALID_ENUM" 0x0500,
        InvalidValue = "GL_INVALID_VALUE" 0x0501,
        InvalidOperation = "GL_INVALID_OPERATION" 0x0502,
        StackOverflow = "GL_STACK_OVERFLOW" 0x0503,
        StackUnderflow = "GL_STACK_UNDERFLOW" 0x0504,
        OutOfMemory = "GL_OUT_OF_MEMORY" 0x0505,
        InvalidFramebufferOperation = "GL_INVALID_FRAMEBUFFER_OPERATION" 0x0506,
    }
}

/// A call that was refused and had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{call}: {cause} ({kind:?}), at {caller}")]
#[non_exhaustive]
pub struct Misuse {
    /// The name of the method.
    pub call: &'static str,
    /// What `glGetError` would return.
    pub kind: ErrorKind,
    /// What was wrong, in words.
    pub cause: &'static str,
    /// The file and line of the call, or of its compiling into a display list.
    pub caller: &'static Location<'static>,
}

impl Misuse {
    /// For a binding that has refused `call` itself.
    #[doc(hidden)]
    #[track_caller]
    pub fn new(call: &'static str, kind: ErrorKind, cause: &'static str) -> Self {
        Self { call, kind, cause, caller: Location::caller() }
    }
}

/// Something that failed at run time.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The context is older than OpenGL 3.3 or OpenGL ES 3.0.
    #[error("fixedgl needs OpenGL 3.3 or OpenGL ES 3.0, but the context is {0}")]
    ContextTooOld(String),
    /// The driver refused to make an object.
    #[error("the GL driver failed: {0}")]
    Driver(String),
    /// A call that returns a result was refused.
    #[error(transparent)]
    Misuse(#[from] Misuse),
    /// A shader did not compile, or a program did not link. This is the log.
    #[error("{0}")]
    Shader(String),
    /// There is no desktop to open a window on.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// No driver gave a context of the kind asked for.
    #[error("cannot make a context for {0}")]
    NoContext(String),
    /// A window or a framebuffer would be empty or too large.
    #[error("cannot draw at {}x{}: each side must be from 1 to {largest} pixels", size[0], size[1])]
    Size {
        /// The width and height asked for.
        size: [u32; 2],
        /// The longest side that is possible.
        largest: u32,
    },
    /// A picture could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Save {
        /// The file.
        path: std::path::PathBuf,
        /// What went wrong, in words.
        cause: String,
    },
}

/// A [`Misuse`] on its way up to the method that knows the call's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub kind: ErrorKind,
    pub cause: &'static str,
}

/// The outcome of work that checks a caller's input.
pub(crate) type Checked<T = ()> = Result<T, Refusal>;

impl Refusal {
    #[track_caller]
    pub fn of(self, call: &'static str) -> Misuse {
        Misuse::new(call, self.kind, self.cause)
    }
}

impl ErrorKind {
    pub(crate) const fn because(self, cause: &'static str) -> Refusal {
        Refusal { kind: self, cause }
    }

    /// Refuses with `cause` unless the call is `valid`.
    #[inline]
    pub(crate) fn unless(self, valid: bool, cause: &'static str) -> Checked {
        if valid { Ok(()) } else { Err(self.because(cause)) }
    }
}

/// Gives a warning to the logger. With none installed, an `urgent` one goes to the standard error stream.
pub(crate) fn warn(message: &dyn std::fmt::Display, urgent: bool) {
    if log::max_level() != log::LevelFilter::Off {
        log::warn!("{message}");
    } else if urgent {
        use std::io::Write;
        _ = writeln!(std::io::stderr(), "fixedgl: {message}");
    }
}
