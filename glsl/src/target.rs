//! What a shader is compiled for.

use std::fmt;

/// A programmable stage of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Runs for each vertex.
    Vertex,
    /// Runs for each fragment.
    Fragment,
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
        })
    }
}

/// How much the host offers. Shaders see these as the constants `gl_Max…`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// `gl_MaxLights`.
    pub lights: usize,
    /// `gl_MaxClipPlanes`.
    pub clip_planes: usize,
    /// `gl_MaxTextureUnits` and `gl_MaxTextureCoords`, at most 8.
    pub texture_coords: usize,
    /// `gl_MaxVertexAttribs`.
    pub attributes: usize,
    /// `gl_MaxVertexUniformComponents` and its twin for fragments.
    pub uniform_components: usize,
    /// The rows that one stage's uniforms may take. Even a `float` takes a whole one.
    pub uniform_rows: usize,
    /// `gl_MaxVaryingFloats`.
    pub varying_floats: usize,
    /// `gl_MaxTextureImageUnits`, its twin for vertices, and the limit on both together.
    pub samplers: usize,
    /// `gl_MaxDrawBuffers`, at most 32.
    pub draw_buffers: usize,
}

impl Default for Resources {
    /// What fits in any GLES 3.0 context.
    fn default() -> Self {
        Self {
            lights: 8,
            clip_planes: 6,
            texture_coords: 8,
            attributes: 16,
            uniform_components: 2048,
            uniform_rows: 1024,
            varying_floats: 60,
            samplers: 16,
            draw_buffers: 4,
        }
    }
}

/// The language of one shader, as its directives chose it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    pub version: u16,
    pub rectangles: bool,
    pub texture_lod: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { version: 110, rectangles: true, texture_lod: false }
    }
}

impl Dialect {
    pub fn is_120(self) -> bool {
        self.version >= 120
    }

    pub fn needs_120(self, what: &str) -> crate::log::Checked {
        crate::log::ensure!(self.is_120(), "{what} needs `#version 120`");
        Ok(())
    }
}
