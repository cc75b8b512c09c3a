//! GLX and EGL: a binding to each of the driver's functions, and an export of the same name.

use crate::registry::{Api, Registry};

pub fn glx() -> Api {
    // These take types from IRIX's media libraries.
    let irix = ["GLX_SGIX_dmbuffer", "GLX_SGIX_video_source"];
    Registry::parse(khronos_api::GLX_XML).select("glx", 1.4, |name| !irix.contains(&name))
}

/// Programs look EGL's extensions up by name, so only those that must be wrapped are needed.
pub fn egl() -> Api {
    let swaps = |name: &str| name.ends_with("_swap_buffers_with_damage");
    Registry::parse(khronos_api::EGL_XML).select("egl", 1.5, swaps)
}

pub fn driver_functions(system: (&str, &Api)) -> String {
    lines("driver_function", system)
}

pub fn exports(system: (&str, &Api)) -> String {
    lines("window_system_export", system)
}

fn lines(macro_name: &str, (system, api): (&str, &Api)) -> String {
    let commands = api.commands.iter();
    commands
        .map(|(name, command)| {
            format!("{macro_name}!({system}: {name}{});\n", command.signature(rust_type))
        })
        .collect()
}

fn rust_type(c: &str) -> String {
    match c {
        "void" => "()",
        "GLboolean" => "u8",
        "int" | "Bool" | "Status" | "GLint" | "GLsizei" | "EGLint" => "i32",
        "unsigned int" | "GLuint" | "GLenum" | "GLbitfield" | "GLXVideoDeviceNV" => "u32",
        "EGLBoolean" | "EGLenum" => "u32",
        "float" | "GLfloat" => "f32",
        "int64_t" | "EGLTime" => "i64",
        "const int *" | "const EGLint *" => "In<i32>",
        "int *" | "EGLint *" => "Out<i32>",
        // Pointers, handles and X's identifiers are all one word on Linux.
        _ => "Word",
    }
    .into()
}
