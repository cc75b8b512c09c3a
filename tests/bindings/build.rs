//! Generates the bindings from Khronos's gl.xml.

use gl_generator::{Api, Fallbacks, Profile, Registry, StructGenerator};
use std::{env, fs::File, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let extensions = ["GL_NV_fog_distance", "GL_EXT_texture_filter_anisotropic"];
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let mut file = io::BufWriter::new(File::create(Path::new(&directory).join("bindings.rs"))?);
    Registry::new(Api::Gl, (3, 0), Profile::Compatibility, Fallbacks::None, extensions)
        .write_bindings(StructGenerator, &mut file)?;
    io::Write::flush(&mut file)
}
