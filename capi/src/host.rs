//! The `fixedgl_` functions, which `include/fixedgl.h` declares and documents.

use crate::contexts::{self, Maker::Host, Setup};
use crate::dispatch::{command, with_session};
use crate::errors::{Timing, guard};
use crate::refusal::Refusal;
use crate::{current, entry_points, log};
use fixedgl::{ErrorKind, FadeMethod};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A `fixedgl_context *`. It is a number that is never used twice, so a stale one does nothing.
type ContextName = usize;

/// The values of `fixedgl_fade_method`, from 0.
const FADE_METHODS: [FadeMethod; 4] =
    [FadeMethod::Auto, FadeMethod::Texture, FadeMethod::Vertex, FadeMethod::Uniform];

thread_local!(static ERROR_MESSAGE: RefCell<CString> = RefCell::default());

#[unsafe(no_mangle)]
unsafe extern "C" fn fixedgl_create(
    loader: Option<unsafe extern "C" fn(*const c_char) -> *const c_void>,
    share: ContextName,
) -> ContextName {
    static NEXT_NAME: AtomicUsize = AtomicUsize::new(1);
    let create = || -> Result<ContextName, String> {
        if current::is_lent() {
            return Err("a context is lent to other code".into());
        }
        let loader = loader.ok_or("the loader is null")?;
        // SAFETY: a loader takes any C string.
        let loader = move |name: &CStr| unsafe { loader(name.as_ptr()) };
        if entry_points::is_get_string(loader(c"glGetString")) {
            return Err("the loader finds fixedgl's functions, not its own".into());
        }
        log::listen_to_core();
        let name = NEXT_NAME.fetch_add(1, Relaxed);
        contexts::register(
            (Host, name),
            (Host, share),
            Some(Setup { loader: Box::new(loader), debug: false, connect: |_| () }),
        );
        // The GL context has changed already, so the previous one's draws must wait for its return.
        current::set(None);
        contexts::release();
        contexts::bind((Host, name));
        contexts::attach_bound().map(|()| name).map_err(|error| {
            fixedgl_destroy(name);
            error.to_string()
        })
    };
    guard("fixedgl_create", || {
        let created = create();
        ERROR_MESSAGE
            .set(CString::new(created.clone().err().unwrap_or_default()).unwrap_or_default());
        created.unwrap_or(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_error_message() -> *const c_char {
    ERROR_MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_make_current(context: ContextName) {
    if current::is_lent() {
        return log::complain("fixedgl_make_current does nothing inside fixedgl_hand_over");
    }
    guard("fixedgl_make_current", || {
        contexts::release();
        contexts::bind((Host, context));
    });
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_destroy(context: ContextName) {
    let is_bound = contexts::bound() == Some((Host, context));
    if is_bound && current::is_lent() {
        return log::complain("fixedgl_destroy does nothing to a context that is lent");
    }
    guard("fixedgl_destroy", || {
        contexts::destroy((Host, context));
        if is_bound {
            contexts::release();
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_end_frame() {
    with_session("fixedgl_end_frame", Timing::Unlisted, |session| {
        session.end_frame();
        Ok(())
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fixedgl_hand_over(
    other: Option<unsafe extern "C" fn(*mut c_void)>,
    data: *mut c_void,
) {
    with_session("fixedgl_hand_over", Timing::Unlisted, |session| {
        let other =
            other.ok_or(Refusal::Because(ErrorKind::InvalidValue, "the function is null"))?;
        // SAFETY: the caller gave this function this argument.
        current::lend(|| session.hand_over(|_| unsafe { other(data) }));
        Ok(())
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fixedgl_get_proc_address(name: *const c_char) -> *const c_void {
    // SAFETY: a name that is not null is a C string.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) });
    name.and_then(|name| entry_points::find(name.to_bytes())).unwrap_or(null())
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_set_alpha_scale(alpha: f32) {
    command("fixedgl_set_alpha_scale", |session| session.set_alpha_scale(alpha));
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_set_color_scale(red: f32, green: f32, blue: f32, alpha: f32) {
    command("fixedgl_set_color_scale", |session| {
        session.set_color_scale([red, green, blue, alpha])
    });
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_set_fade_method(method: c_int) {
    with_session("fixedgl_set_fade_method", Timing::Listed, |session| {
        let method = usize::try_from(method).ok().and_then(|index| FADE_METHODS.get(index));
        let method = method.ok_or(Refusal::Because(ErrorKind::InvalidEnum, "no such method"))?;
        session.set_fade_method(*method);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn fixedgl_fade_method_used() -> c_int {
    let index = with_session("fixedgl_fade_method_used", Timing::Listed, |session| {
        Ok(FADE_METHODS.iter().position(|&method| Some(method) == session.fade_method_used()))
    });
    index.map_or(-1, |index| index as c_int)
}
