//! GLX and EGL: a binding to each of the driver's functions, and an export of the same name.

use crate::registry::{Api, Registry};

pub fn glx() -> Api {
    // These take types from IRIX's media libraries.
    let irix = ["GLX_SGIX_dmbuffer", "GLX_SGIX_video_source"];
    Registry::parse(khronos_api::GLX_XML).select("glx", [1, 4], |name| !irix.contains(&name))
}

/// Programs look EGL's extensions up by name, so only those that must be wrapped are needed.
pub fn egl() -> Api {
    let named = ["EGL_KHR_fence_sync", "EGL_NOK_swap_region", "EGL_NV_post_sub_buffer"];
    let wrapped = |name: &str| name.ends_with("_swap_buffers_with_damage") || named.contains(&name);
    Registry::parse(khronos_api::EGL_XML).select("egl", [1, 5], wrapped)
}

pub fn driver_functions(system: (&str, &Api)) -> String {
    lines("driver_function", system)
}

pub fn exports(system: (&str, &Api)) -> String {
    // Those that look the exports up are written out beside the table.
    let lines = lines("window_system_export", system);
    lines.split_inclusive('\n').filter(|line| !line.contains("GetProcAddress")).collect()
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
        "int64_t" | "EGLTime" | "EGLTimeKHR" => "i64",
        "const int *" | "const EGLint *" => "In<i32>",
        "int *" | "EGLint *" => "Out<i32>",
        "unsigned int *" => "Out<u32>",
        // Pointers, handles and X's identifiers are all one word on Linux.
        _ => "Word",
    }
    .into()
}
