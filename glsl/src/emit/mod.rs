//! Writing a linked stage in what GLSL 3.30 and GLSL ES 3.00 have in common.

mod emitter;
mod expressions;
mod lookups;
mod names;
mod statements;
mod uniforms;
mod unit;
mod values;

pub(crate) use names::Names;
pub(crate) use unit::emit;
