//! What the window system knows of the current drawable, and GL does not.

use super::driver::*;
use crate::contexts::Maker;
use crate::pointers::Out;
use x11_dl::glx::{GLX_HEIGHT, GLX_WIDTH};

const EGL_HEIGHT: i32 = 0x3056;
const EGL_WIDTH: i32 = 0x3057;
const EGL_DRAW: i32 = 0x3059;

/// The function that gives its size, for a context of `maker`'s.
pub fn size(maker: Maker) -> fn() -> Option<[u32; 2]> {
    if maker == Maker::Egl { egl_size } else { glx_size }
}

fn glx_size() -> Option<[u32; 2]> {
    // SAFETY: the display and the drawable are the driver's own, and each answer is one number.
    unsafe {
        let (display, drawable) = (glXGetCurrentDisplay(), glXGetCurrentDrawable());
        (drawable != 0).then(|| {
            [GLX_WIDTH, GLX_HEIGHT].map(|name| {
                let mut side = [0];
                glXQueryDrawable(display, drawable, name, Out::to(&mut side));
                side[0]
            })
        })
    }
}

fn egl_size() -> Option<[u32; 2]> {
    // SAFETY: the display and the surface are the driver's own, and each answer is one number.
    unsafe {
        let (display, surface) = (eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW));
        (surface != 0).then(|| {
            [EGL_WIDTH, EGL_HEIGHT].map(|name| {
                let mut side = [0];
                eglQuerySurface(display, surface, name, Out::to(&mut side));
                side[0] as u32
            })
        })
    }
}
