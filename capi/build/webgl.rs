//! The functions that the layer is given in a browser.

use crate::entry_points::rust_type;
use crate::registry::{Registry, by_name};

/// Those of GLES 3.0 whose names hold one of these are left out: the back end calls none of them,
/// and each would cost every page some 60 bytes of wasm and more of JavaScript.
const UNUSED: &str = "ActiveAttrib ActiveUniform AttachedShaders AttribLocation Binary Compiler \
    FragData GetBuffer GetInteger64 GetIntegeri GetInternalformat GetSampler GetShaderPrecision \
    GetShaderSource GetTexParameter GetUniformfv GetUniformIndices GetUniformiv GetUniformuiv \
    GetVertexAttrib GenSamplers DeleteSamplers SamplerParameter glIs MapBuffer Mapped Unmap \
    ProgramParameter TransformFeedback Uniform2 Uniform3 Uniform1ui Uniform4i Uniform4ui \
    UniformMatrix2 UniformMatrix3 UniformMatrix4x Validate VertexAttrib1 VertexAttrib2 \
    VertexAttrib3 VertexAttribI4 glHint DrawRange CopyBuffer";

pub fn declarations(gl: &Registry) -> String {
    let mut api = gl.select("gles2", [3, 0], |_| false);
    api.commands.retain(|name, _| !UNUSED.split(' ').any(|part| name.contains(part)));
    let declarations: String = (api.commands.iter())
        .map(|(name, command)| {
            let signature = command.signature(rust_type);
            format!("#[link_name = \"emscripten_{name}\"] fn {name}{signature};\n")
        })
        .collect();
    format!("unsafe extern \"C\" {{\n{declarations}}}\n{}", by_name(&[&api]))
}
