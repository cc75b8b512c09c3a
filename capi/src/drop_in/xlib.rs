//! What the drop-in needs of Xlib: its errors, and to hear when a display is closed.

use crate::system::Word;
use fixedgl::lock;
use std::ffi::c_int;
use std::sync::{LazyLock, Mutex};
use x11_dl::xlib::{Display, XErrorEvent, XExtCodes, Xlib};

type ErrorHandler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;
pub type CloseHook = unsafe extern "C" fn(*mut Display, *mut XExtCodes) -> c_int;

/// A process has one error handler, so only one thread may swap it at a time.
static HANDLER_TURN: Mutex<()> = Mutex::new(());

pub fn xlib() -> Option<&'static Xlib> {
    static XLIB: LazyLock<Option<Xlib>> = LazyLock::new(|| Xlib::open().ok());
    XLIB.as_ref()
}

/// Runs `work`, and keeps its X errors from the program.
///
/// # Safety
/// `display` must be open.
pub unsafe fn quietly<T>(display: Word, work: impl FnOnce() -> T) -> T {
    static TRAP: Mutex<(Word, Option<ErrorHandler>)> = Mutex::new((0, None));
    unsafe extern "C" fn trap(display: *mut Display, event: *mut XErrorEvent) -> c_int {
        let (trapped, programs) = *lock(&TRAP);
        let handler = programs.filter(|_| display as Word != trapped);
        // SAFETY: these are Xlib's own arguments.
        handler.map_or(0, |handler| unsafe { handler(display, event) })
    }
    let Some(xlib) = xlib() else { return work() };
    // SAFETY: the display is open, and the program's handler is put back.
    unsafe {
        (xlib.XSync)(display as _, 0);
        let _turn = lock(&HANDLER_TURN);
        let programs = (xlib.XSetErrorHandler)(Some(trap));
        *lock(&TRAP) = (display, programs);
        let result = work();
        (xlib.XSync)(display as _, 0);
        (xlib.XSetErrorHandler)(programs);
        result
    }
}

/// Gives the program's handler GLX's error number `error`, as if from the server for `request`.
///
/// # Safety
/// `display` must be open.
pub unsafe fn raise_glx_error(display: Word, request: u8, error: u8) {
    let (Some(xlib), display) = (xlib(), display as *mut Display) else { return };
    let (mut glx, mut first_error) = (0, 0);
    // SAFETY: the display is open, and the program's handler is put back before it runs.
    unsafe {
        (xlib.XQueryExtension)(display, c"GLX".as_ptr(), &mut glx, &mut 0, &mut first_error);
        // Toolkits tell by its serial number whether an error is one that they expect.
        let serial = (xlib.XNextRequest)(display);
        (xlib.XSync)(display, 0);
        let handler = {
            let _turn = lock(&HANDLER_TURN);
            let programs = (xlib.XSetErrorHandler)(None);
            (xlib.XSetErrorHandler)(programs);
            programs
        };
        let mut event = XErrorEvent {
            type_: 0,
            display,
            resourceid: 0,
            serial,
            error_code: first_error as u8 + error,
            request_code: glx as u8,
            minor_code: request,
        };
        handler.map(|handler| handler(display, &mut event));
    }
}

/// Has `hook` run when `display` is closed. Later hooks run first, so the driver's is still to come.
///
/// # Safety
/// `display` must be open.
pub unsafe fn on_close(display: Word, hook: CloseHook) {
    let Some(xlib) = xlib() else { return };
    // SAFETY: the display is open, and owns the codes.
    unsafe {
        if let Some(codes) = (xlib.XAddExtension)(display as _).as_ref() {
            (xlib.XESetCloseDisplay)(display as _, codes.extension, Some(hook));
        }
    }
}
