//! Derives the entry points, the constants and the C header from Khronos's registry.

mod entry_points;
mod header;
mod offer;
mod registry;
mod webgl;
mod window_system;

use registry::{Api, Registry, by_name};
use std::collections::BTreeMap;
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=extensions.txt");
    println!("cargo::rustc-check-cfg=cfg(drop_in)");
    let extensions: Vec<_> = offer::extensions().into_iter().map(|(_, name)| name).collect();
    let gl = Registry::parse(khronos_api::GL_XML);
    let mut supported = gl.select("gl", offer::VERSION, |name| extensions.contains(&name));
    entry_points::add_sgis_multitexture(&mut supported);
    let mut others = gl.select("gl", [u32::MAX; 2], |_| true);
    others.commands.retain(|name, _| !supported.commands.contains_key(name));

    let mut source = entry_points::supported(&supported);
    if env::var_os("CARGO_FEATURE_DROP_IN").is_some()
        && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux")
    {
        println!("cargo::rustc-cfg=drop_in");
        source += &(entry_points::unsupported(&others) + &by_name(&[&supported, &others]));

        let (glx, egl) = (window_system::glx(), window_system::egl());
        let systems = [("Glx", &glx), ("Egl", &egl)];
        write("driver.rs", &systems.map(window_system::driver_functions).concat())?;
        let exports = systems.map(window_system::exports).concat();
        write("window_system.rs", &(exports + &by_name(&[&glx, &egl])))?;
    } else {
        source += &by_name(&[&supported]);
    }
    write("entry_points.rs", &source)?;
    write("webgl.rs", &webgl::declarations(&gl))?;
    write("constants.rs", &constants(&supported))?;
    write("constant_names.txt", &constant_names(&[&supported, &others]))?;
    write("fixedgl_gl.h", &header::generate(&supported, &extensions))
}

fn constants(api: &Api) -> String {
    let constant = |(name, value): (_, &String)| {
        let ty = if value.len() > "0xFFFFFFFF".len() { "u64" } else { "u32" };
        format!("pub const {name}: {ty} = {value};\n")
    };
    let [major, minor] = offer::VERSION;
    let text = format!("{major}.{minor} fixedgl {}", env!("CARGO_PKG_VERSION"));
    println!("cargo::rustc-env=FIXEDGL_GL_VERSION={text}");
    format!(
        "pub const VERSION: [u32; 2] = [{major}, {minor}];\n\
        pub const VERSION_TEXT: &std::ffi::CStr = c\"{text}\";\n\
        pub const EXTENSIONS: &[(u32, &str)] = &{:?};\n{}",
        offer::extensions(),
        api.constants.iter().map(constant).collect::<String>()
    )
}

/// A line such as `GL_FOG=0x0B60` for each value: the shortest name in the first API that has one.
/// Masks, and the values below 0x100, mean too many things to have a name.
fn constant_names(apis: &[&Api]) -> String {
    let mut names = BTreeMap::new();
    for api in apis {
        let mut constants: Vec<_> = api.constants.iter().collect();
        constants.retain(|(name, _)| !name.ends_with("_BIT") && !name.contains("_BIT_"));
        constants.sort_by_key(|(name, _)| name.len());
        for (name, value) in constants {
            let value = value.strip_prefix("0x").and_then(|hex| u32::from_str_radix(hex, 16).ok());
            if let Some(value @ 0x100..) = value {
                names.entry(value).or_insert(name);
            }
        }
    }
    names.iter().map(|(value, name)| format!("{name}={value:#06X}\n")).collect()
}

fn write(name: &str, text: &str) -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join(name), text)
}
