//! Derives the entry points, the constants and the C header from Khronos's registry.

mod entry_points;
mod header;
mod registry;
mod window_system;

use registry::{Api, Registry};
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=extensions.txt");
    println!("cargo::rustc-check-cfg=cfg(drop_in)");
    let extensions: Vec<_> = include_str!("../extensions.txt").lines().collect();
    let gl = Registry::parse(khronos_api::GL_XML);
    let mut supported = gl.select("gl", 1.5, |name| extensions.contains(&name));
    entry_points::add_sgis_multitexture(&mut supported);

    let mut source = entry_points::supported(&supported);
    let mut names: Vec<_> = supported.commands.keys().cloned().collect();
    let drop_in = env::var_os("CARGO_FEATURE_DROP_IN").is_some()
        && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if drop_in {
        println!("cargo::rustc-cfg=drop_in");
        let every = gl.select("gl", f32::MAX, |_| true).commands.into_keys();
        let later: Vec<_> = every.filter(|name| !supported.commands.contains_key(name)).collect();
        source += &format!("unsupported! {{ {} }}\n", later.join("\n"));
        names.extend(later);

        let (glx, egl) = (window_system::glx(), window_system::egl());
        let systems = [("Glx", &glx), ("Egl", &egl)];
        write("driver.rs", &systems.map(window_system::driver_functions).concat())?;
        source += &systems.map(window_system::exports).concat();
        names.extend([glx, egl].into_iter().flat_map(|api| api.commands.into_keys()));
    }
    names.sort();
    source += &format!("by_name! {{ {} }}\n", names.join("\n"));

    write("entry_points.rs", &source)?;
    write("constants.rs", &constants(&supported))?;
    write("fixedgl_gl.h", &header::generate(&supported, &extensions))
}

fn constants(api: &Api) -> String {
    let constant = |(name, value)| format!("pub const {name}: u32 = {value};\n");
    api.constants.iter().map(constant).collect()
}

fn write(name: &str, text: &str) -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join(name), text)
}
