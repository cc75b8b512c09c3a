//! The names of shaders and programs, and what can be asked of them.

use fixedgl_glsl::{Sampler, Shape};
use std::sync::Arc;

gl_enum! {
    /// The stage that a shader is for.
    ShaderKind {
        Vertex = "GL_VERTEX_SHADER" 0x8B31,
        Fragment = "GL_FRAGMENT_SHADER" 0x8B30,
    }
}

/// A shader object, by GL's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader(pub u32);

/// A program object, by GL's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Program(pub u32);

/// A uniform of a linked program, or one element of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UniformLocation(pub u32);

/// What `glGetShaderiv` and its kin tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShaderInfo {
    /// Its stage.
    pub kind: ShaderKind,
    /// Its text, once it has any.
    pub source: Option<Arc<str>>,
    /// Whether it compiled when that was last tried.
    pub compiled: bool,
    /// The error or the warnings of that try, a line each.
    pub log: String,
    /// Whether it was deleted, and lives on only because a program has it.
    pub deleted: bool,
}

/// What `glGetProgramiv` and its kin tell.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProgramInfo {
    /// The attached shaders.
    pub shaders: Vec<Shader>,
    /// Whether it linked when that was last tried.
    pub linked: bool,
    /// Whether it could draw when it was last validated.
    pub validated: bool,
    /// Why it did not link or validate.
    pub log: String,
    /// Whether it was deleted, and lives on only because a context uses it.
    pub deleted: bool,
    /// The attributes that it reads, built-in ones too.
    pub attributes: Arc<[ActiveVariable]>,
    /// The uniforms that it reads, built-in ones too.
    pub uniforms: Arc<[ActiveVariable]>,
}

/// An attribute or a uniform.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveVariable {
    /// Its name. That of an array ends in `[0]`.
    pub name: String,
    /// Its type, or that of its elements.
    pub ty: VariableType,
    /// The length of an array, or else 1.
    pub len: usize,
}

/// The type of an attribute or a uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableType {
    /// A scalar, a vector or a matrix.
    Value(Shape),
    /// A sampler, whose value is the number of a texture unit.
    Sampler(Sampler),
}
