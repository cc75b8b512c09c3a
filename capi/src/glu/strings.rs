//! GLU's strings, and its numbers for errors.

use crate::exports::symbol;
use crate::pointers::In;
use std::ffi::CStr;

pub const INVALID_ENUM: u32 = 100_900;
pub const INVALID_VALUE: u32 = 100_901;
pub const OUT_OF_MEMORY: u32 = 100_902;
pub const INVALID_OPERATION: u32 = 100_904;

const VERSION: u32 = 100_800;
const EXTENSIONS: u32 = 100_801;

fn pointer(string: Option<&'static CStr>) -> In<u8> {
    string.map_or_else(In::default, |string| In::to(string.to_bytes_with_nul()))
}

#[unsafe(export_name = symbol!(gluErrorString))]
extern "system" fn gluErrorString(code: u32) -> In<u8> {
    pointer(fixedgl_glu::error_string(code))
}

#[unsafe(export_name = symbol!(gluGetString))]
extern "system" fn gluGetString(name: u32) -> In<u8> {
    pointer(match name {
        VERSION => Some(c"1.3"),
        EXTENSIONS => Some(c""),
        _ => None,
    })
}

#[unsafe(export_name = symbol!(gluCheckExtension))]
unsafe extern "system" fn gluCheckExtension(name: In<u8>, extensions: In<u8>) -> u8 {
    let (Ok(name), Ok(extensions)) = (name.text(-1), extensions.text(-1)) else { return 0 };
    extensions.split(|&byte| byte == b' ').any(|known| known == name).into()
}
