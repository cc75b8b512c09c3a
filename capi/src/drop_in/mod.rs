//! What makes the library a `libGL.so.1`.
//!
//! Every GLX and EGL function is exported. The few that [`glx`] and [`egl`] define hide the
//! driver's of the same name; the others go straight to it.

#![allow(non_snake_case, reason = "the names are GLX's and EGL's")]

mod attributes;
mod egl;
mod exports;
mod font;
mod glx;
mod glx_contexts;
mod lifetime;
mod pixmaps;
mod request;
mod xlib;
