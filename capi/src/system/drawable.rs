//! What the window system knows of the current drawable, and GL does not.

use super::driver::*;
use crate::contexts::Maker;
use crate::pointers::{In, Out};
use fixedgl::Context;
use x11_dl::glx::{GLX_DOUBLEBUFFER, GLX_FBCONFIG_ID, GLX_HEIGHT, GLX_SCREEN, GLX_WIDTH};

const EGL_HEIGHT: i32 = 0x3056;
const EGL_WIDTH: i32 = 0x3057;
const EGL_DRAW: i32 = 0x3059;
const EGL_SINGLE_BUFFER: i32 = 0x3085;
const EGL_RENDER_BUFFER: i32 = 0x3086;

/// The function that connects a layer to it, for a context of `maker`'s.
pub fn connector(maker: Maker) -> fn(&mut Context) {
    if maker == Maker::Egl { connect_egl } else { connect_glx }
}

fn connect_glx(gl: &mut Context) {
    gl.on_drawable_size(Box::new(glx_size));
    if gl.capabilities().is_embedded() {
        // SAFETY: the display and the drawable are the driver's own.
        let swap = || unsafe { glXSwapBuffers(glXGetCurrentDisplay(), glXGetCurrentDrawable()) };
        gl.on_present(Box::new(swap));
        gl.set_single_buffered(glx_is_single_buffered());
    }
}

fn connect_egl(gl: &mut Context) {
    gl.on_drawable_size(Box::new(egl_size));
    if gl.capabilities().is_embedded() {
        // SAFETY: the display and the surface are the driver's own.
        let swap = || _ = unsafe { eglSwapBuffers(eglGetCurrentDisplay(), egl_surface()) };
        gl.on_present(Box::new(swap));
        gl.set_single_buffered(egl_attribute(EGL_RENDER_BUFFER) == Some(EGL_SINGLE_BUFFER));
    }
}

fn glx_is_single_buffered() -> bool {
    // SAFETY: the display and the context are the driver's own, each answer is one number, and the
    // configs are in memory from `malloc`.
    unsafe {
        let (display, context) = (glXGetCurrentDisplay(), glXGetCurrentContext());
        let [screen, id] = [GLX_SCREEN, GLX_FBCONFIG_ID].map(|name| {
            let mut value = [0];
            glXQueryContext(display, context, name, Out::to(&mut value));
            value[0]
        });
        let (wanted, mut is_double) = ([GLX_FBCONFIG_ID, id, 0], [1]);
        let configs = glXChooseFBConfig(display, screen, In::to(&wanted), Out::to(&mut [0]));
        if let Some(&config) = (configs as *const usize).as_ref() {
            glXGetFBConfigAttrib(display, config, GLX_DOUBLEBUFFER, Out::to(&mut is_double));
        }
        libc::free(configs as _);
        is_double == [0]
    }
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

fn egl_surface() -> usize {
    // SAFETY: it may be called at any time.
    unsafe { eglGetCurrentSurface(EGL_DRAW) }
}

fn egl_attribute(name: i32) -> Option<i32> {
    let (surface, mut value) = (Some(egl_surface()).filter(|&surface| surface != 0)?, [0]);
    // SAFETY: the display and the surface are the driver's own, and the answer is one number.
    unsafe { eglQuerySurface(eglGetCurrentDisplay(), surface, name, Out::to(&mut value)) };
    Some(value[0])
}

fn egl_size() -> Option<[u32; 2]> {
    Some([egl_attribute(EGL_WIDTH)? as u32, egl_attribute(EGL_HEIGHT)? as u32])
}
