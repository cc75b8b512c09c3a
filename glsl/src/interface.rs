//! A linked program, as its host sees it.

use crate::builtins::{BuiltIn, Level, State};
use crate::types::{Sampler, Shape};
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

/// A linked program. The crate's front page tells how a host completes it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The vertex stage, unless it is left to fixed function.
    pub vertex: Option<Translation>,
    /// The fragment stage, unless it is left to fixed function.
    pub fragment: Option<Translation>,
    /// The active attributes that the shaders declare, in order of declaration.
    pub attributes: Vec<Attribute>,
    /// The active uniforms, with structures broken up as `glGetActiveUniform` lists them.
    pub uniforms: Vec<Uniform>,
    /// The initial uniform storage. A row holds one scalar, vector or column: the bits of floats,
    /// integers, or 0 and 1 for booleans.
    pub rows: Vec<[u32; 4]>,
    /// The floats that pass from the vertex to the fragment shader, if there are both.
    pub varying_floats: usize,
    /// The type of the sampler in each slot.
    pub samplers: Vec<Sampler>,
}

/// One stage of a program.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// The declarations of the varyings that join it to the other stage.
    pub varyings: String,
    /// The other declarations, and the functions. Both texts are valid in both GLSL 3.30 and GLSL ES 3.00.
    pub text: String,
    /// The built-in variables that it declares and uses.
    pub built_ins: Vec<Access>,
    /// The built-in uniforms that it reads, each with how many of its rows.
    pub state: Vec<(State, usize)>,
    /// The part of [`Program::rows`] that it reads.
    pub rows: Range<usize>,
    /// The lookups that it makes.
    pub lookups: BTreeSet<TextureLookup>,
}

impl Translation {
    /// The elements of `variable` that it uses, as bits. One that is no array has bit 0.
    pub fn uses(&self, variable: BuiltIn) -> u32 {
        self.built_ins.iter().find(|at| at.variable == variable).map_or(0, |at| at.elements)
    }

    /// The same, but 0 unless it assigns to `variable`.
    pub fn writes(&self, variable: BuiltIn) -> u32 {
        let written = self.built_ins.iter().any(|at| at.variable == variable && at.written);
        if written { self.uses(variable) } else { 0 }
    }
}

/// How a stage uses a built-in variable.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The variable.
    pub variable: BuiltIn,
    /// Its type, or that of its elements.
    pub shape: Shape,
    /// The elements that are used, as bits. A variable that is no array has bit 0.
    pub elements: u32,
    /// Whether the stage assigns to it.
    pub written: bool,
}

/// A function that the host defines. It displays as the function's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextureLookup {
    /// An index into [`Program::samplers`].
    pub slot: usize,
    /// What it takes after the coordinate.
    pub level: Level,
}

impl fmt::Display for TextureLookup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "fgl_lookup{}{:?}", self.slot, self.level)
    }
}

/// A generic attribute.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// Its name in the shader.
    pub name: String,
    /// Its type.
    pub shape: Shape,
    /// The global variable of the translation that the host sets to it.
    pub variable: String,
}

/// A uniform that is no structure, or an array of such.
#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    /// Its full name, such as `lamps[1].color`, with no brackets for its own elements.
    pub name: String,
    /// Its length, if it is an array.
    pub len: Option<usize>,
    /// Its type, and where it is kept.
    pub kind: UniformKind,
}

/// What a [`Uniform`] holds. The elements of an array follow the first without a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UniformKind {
    /// Numbers, from this row on.
    Value(Shape, usize),
    /// A sampler, in this slot.
    Sampler(Sampler, usize),
    /// Built-in state.
    State(Shape),
}
