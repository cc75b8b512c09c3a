//! The built-in attributes, varyings, outputs and constants.

use crate::target::{Resources, Stage};
use crate::types::Type;
use std::fmt;

/// A built-in variable that is no uniform. Each variant is named as in GLSL, less `gl_`.
///
/// It displays as the global variable that stands for it in a translation. The host sets the
/// inputs before it calls the shader, and reads the outputs afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum BuiltIn {
    Vertex,
    Normal,
    Color,
    SecondaryColor,
    FogCoord,
    MultiTexCoord(u8),
    Position,
    PointSize,
    ClipVertex,
    FrontColor,
    BackColor,
    FrontSecondaryColor,
    BackSecondaryColor,
    TexCoord,
    FogFragCoord,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragColor,
    FragData,
    FragDepth,
}

impl BuiltIn {
    /// Its name in GLSL 1.20.
    pub fn name(self) -> String {
        match self {
            Self::MultiTexCoord(unit) => format!("gl_MultiTexCoord{unit}"),
            other => format!("gl_{other:?}"),
        }
    }

    /// Whether it passes between the stages.
    pub(crate) fn is_varying(self, stage: Stage) -> bool {
        (Self::FrontColor..=Self::FogFragCoord).contains(&self)
            || stage == Stage::Fragment && matches!(self, Self::Color | Self::SecondaryColor)
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "f{}", self.name())
    }
}

/// The variable `gl_name`, its type, and whether it is an output.
pub(crate) fn variable(
    name: &str,
    stage: Stage,
    resources: &Resources,
) -> Option<(BuiltIn, Type, bool)> {
    use BuiltIn::*;
    let (vec4, float, in_vertex) = (Type::floats(4), Type::FLOAT, stage == Stage::Vertex);
    Some(match (name, stage) {
        ("Color", _) => (Color, vec4, false),
        ("SecondaryColor", _) => (SecondaryColor, vec4, false),
        ("TexCoord", _) => (TexCoord, vec4.array(0), in_vertex),
        ("FogFragCoord", _) => (FogFragCoord, float, in_vertex),
        ("Vertex", Stage::Vertex) => (Vertex, vec4, false),
        ("Normal", Stage::Vertex) => (Normal, Type::floats(3), false),
        ("FogCoord", Stage::Vertex) => (FogCoord, float, false),
        ("Position", Stage::Vertex) => (Position, vec4, true),
        ("PointSize", Stage::Vertex) => (PointSize, float, true),
        ("ClipVertex", Stage::Vertex) => (ClipVertex, vec4, true),
        ("FrontColor", Stage::Vertex) => (FrontColor, vec4, true),
        ("BackColor", Stage::Vertex) => (BackColor, vec4, true),
        ("FrontSecondaryColor", Stage::Vertex) => (FrontSecondaryColor, vec4, true),
        ("BackSecondaryColor", Stage::Vertex) => (BackSecondaryColor, vec4, true),
        ("FragCoord", Stage::Fragment) => (FragCoord, vec4, false),
        ("FrontFacing", Stage::Fragment) => (FrontFacing, Type::BOOL, false),
        ("PointCoord", Stage::Fragment) => (PointCoord, Type::floats(2), false),
        ("FragColor", Stage::Fragment) => (FragColor, vec4, true),
        ("FragData", Stage::Fragment) => (FragData, vec4.array(resources.draw_buffers), true),
        ("FragDepth", Stage::Fragment) => (FragDepth, float, true),
        _ => match name.strip_prefix("MultiTexCoord")?.as_bytes() {
            [unit @ b'0'..=b'7'] if in_vertex => (MultiTexCoord(unit - b'0'), vec4, false),
            _ => return None,
        },
    })
}

/// The value of the constant `gl_name`.
pub(crate) fn constant(name: &str, resources: &Resources) -> Option<usize> {
    Some(match name.strip_prefix("Max")? {
        "Lights" => resources.lights,
        "ClipPlanes" => resources.clip_planes,
        "TextureUnits" | "TextureCoords" => resources.texture_coords,
        "VertexAttribs" => resources.attributes,
        "VertexUniformComponents" | "FragmentUniformComponents" => resources.uniform_components,
        "VaryingFloats" => resources.varying_floats,
        "TextureImageUnits" | "VertexTextureImageUnits" | "CombinedTextureImageUnits" => {
            resources.samplers
        }
        "DrawBuffers" => resources.draw_buffers,
        _ => return None,
    })
}
