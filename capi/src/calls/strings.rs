//! `glGetString`.

use crate::constants::*;
use crate::dispatch::{Checked, UNKNOWN_NAME};
use crate::pointers::In;
use crate::session::Session;
use fixedgl::Context;
use std::ffi::CString;

const VERSION: &str = concat!("1.5 fixedgl ", env!("CARGO_PKG_VERSION"), "\0");

/// The extensions that work on this driver. Each is followed by a space, since old programs search
/// for their names with one.
pub fn extensions(gl: &Context) -> CString {
    let works = |name: &&str| match *name {
        "GL_ARB_occlusion_query" => gl.capabilities().sample_counts,
        "GL_EXT_texture_filter_anisotropic" => gl.capabilities().max_anisotropy > 1.0,
        _ => true,
    };
    let names = include_str!("../../extensions.txt").lines().filter(works);
    CString::new(names.flat_map(|name| [name, " "]).collect::<String>()).unwrap_or_default()
}

impl Session {
    pub fn get_string(&self, name: u32) -> Checked<In<u8>> {
        Ok(In::to(match name {
            GL_VENDOR => b"fixedgl\0",
            GL_VERSION => VERSION.as_bytes(),
            GL_RENDERER => self.renderer.as_bytes_with_nul(),
            GL_EXTENSIONS => self.extensions.as_bytes_with_nul(),
            _ => return Err(UNKNOWN_NAME),
        }))
    }
}
