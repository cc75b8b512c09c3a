//! Records a refused call as GL's error, and tells of it in C's words. Panics end here too.

use crate::current;
use crate::log::{self, Constant};
use crate::refusal::Refusal;
use fixedgl::ErrorKind::{self, *};
use fixedgl::{GlEnum, Misuse};
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// When the error of an argument that cannot be converted is due.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// Display lists hold the function, so the error comes when the list runs.
    Listed,
    /// It always runs at once.
    Unlisted,
}

/// Runs `work`. If it panics, the result is zero and the GL error is `GL_OUT_OF_MEMORY`, the one
/// after which GL promises nothing.
#[inline(always)]
pub fn guard<T: Default>(name: &'static str, work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        recover(name, panic);
        T::default()
    })
}

#[cold]
#[inline(never)]
fn recover(name: &'static str, _panic: Box<dyn std::any::Any + Send>) {
    let refusal = Refusal::Because(OutOfMemory, "fixedgl panicked; please report this");
    record(name, Timing::Unlisted, &[], refusal);
}

/// Ends the call `name`, whose `GLenum` arguments were `constants`.
///
/// It finds the session afresh, so that the hot path need not keep it in a saved register.
#[cold]
#[inline(never)]
pub fn record(name: &'static str, timing: Timing, constants: &[u32], refusal: Refusal) {
    // SAFETY: a current session is alive, and the work that used it has ended.
    let Some(session) = current::get().map(|mut session| unsafe { session.as_mut() }) else {
        return;
    };
    let (own, culprit) = match refusal {
        Refusal::Because(kind, cause) => (Some((kind, cause)), None),
        Refusal::Constant(it) => (Some((InvalidEnum, "a constant is not accepted")), Some(it)),
        Refusal::InternalFormat(it) => (Some((InvalidValue, "no such internal format")), Some(it)),
        Refusal::Unsupported => (Some((InvalidOperation, "unsupported")), None),
        Refusal::Recorded => (None, None),
    };
    let describe = |misuse| describe(name, constants, misuse, culprit);
    if let Some((kind, cause)) = own {
        match timing {
            Timing::Listed => session.report_command(name, kind, cause),
            Timing::Unlisted => session.report(name, kind, cause),
        }
        // When a list makes the error due, the arguments will be gone.
        let is_deferred = !session.has_news();
        if refusal == Refusal::Unsupported || (is_deferred && log::is_on()) {
            log::complain(describe(Misuse::new(name, kind, cause)));
        }
    }
    if let Some(misuse) = session.take_news().filter(|_| session.has_listener()) {
        session.tell_of_error(misuse.kind.to_gl(), describe(misuse));
    }
}

fn describe(name: &str, constants: &[u32], misuse: Misuse, culprit: Option<u32>) -> String {
    let mut text = format!("{} in ", error_name(misuse.kind));
    if name.starts_with("glCallList") && misuse.call != name {
        _ = write!(text, "{}, run by ", c_name(misuse.call));
    }
    text += name;
    for (at, &constant) in constants.iter().enumerate() {
        _ = write!(text, "{}{}", if at == 0 { "(" } else { ", " }, Constant(constant));
    }
    let cause = misuse.cause.replace("begin and end", "glBegin and glEnd");
    _ = write!(text, "{}: {cause}", if constants.is_empty() { "" } else { ")" });
    if let Some(culprit) = culprit.filter(|&culprit| constants != [culprit]) {
        _ = write!(text, ": {}", Constant(culprit));
    }
    text
}

fn error_name(kind: ErrorKind) -> &'static str {
    const NAMES: [&str; 7] = [
        "GL_INVALID_ENUM",
        "GL_INVALID_VALUE",
        "GL_INVALID_OPERATION",
        "GL_STACK_OVERFLOW",
        "GL_STACK_UNDERFLOW",
        "GL_OUT_OF_MEMORY",
        "GL_INVALID_FRAMEBUFFER_OPERATION",
    ];
    NAMES.get((kind.to_gl() - InvalidEnum.to_gl()) as usize).unwrap_or(&"an error")
}

/// `glMatrixMode` for `matrix_mode`. A list knows most of its calls only by the core's names.
fn c_name(method: &str) -> String {
    if method.starts_with("gl") || method.starts_with("fixedgl_") {
        return method.into();
    }
    let words = method.split('_').filter_map(|word| word.split_at_checked(1));
    words.fold("gl".into(), |name, (first, rest)| name + &first.to_ascii_uppercase() + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_result_of_zero() {
        assert_eq!(guard("glGenLists", || -> u32 { panic!("a fault") }), 0);
    }

    #[test]
    fn an_error_from_a_list_names_both_calls() {
        let misuse = Misuse::new("pop_matrix", StackUnderflow, "it is empty");
        let expected = "GL_STACK_UNDERFLOW in glPopMatrix, run by glCallList: it is empty";
        assert_eq!(describe("glCallList", &[], misuse, None), expected);
    }
}
