//! Shader and program objects.

mod linking;
mod shaders;
mod uniforms;
