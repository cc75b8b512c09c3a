//! Linking shaders into a program.

mod uniforms;
mod varyings;

use crate::emit::{Names, emit};
use crate::interface::{Attribute, Program};
use crate::ir::Storage;
use crate::log::{Checked, ensure};
use crate::shader::Shader;
use crate::stage::Linked;
use crate::target::{Resources, Stage};

pub(crate) fn link(shaders: &[&Shader], resources: &Resources) -> Checked<Program> {
    let linked = |stage| {
        let modules = shaders.iter().filter(|at| at.stage() == stage).map(|at| &at.module);
        Linked::new(stage, modules.collect())
    };
    let (mut vertex, mut fragment) = (linked(Stage::Vertex)?, linked(Stage::Fragment)?);
    let mut program = Program::default();
    if let Some(vertex) = &vertex {
        let placed = vertex.global("gl_Position").is_some_and(|global| global.variable.written);
        ensure!(placed, "the vertex shader does not write `gl_Position`");
    }
    program.varying_floats = varyings::connect(vertex.as_mut(), fragment.as_mut(), resources)?;
    uniforms::lay_out([vertex.as_mut(), fragment.as_mut()], resources, &mut program)?;

    let mut names = Names::default();
    for variable in vertex.iter().flat_map(Linked::active).map(|global| &global.variable) {
        if let (Storage::Attribute, Some(shape)) = (variable.storage, variable.ty.shape()) {
            let (name, variable) = (variable.name.clone(), names.shared(&variable.name));
            program.attributes.push(Attribute { name, shape, variable });
        }
    }
    let mut translate = |stage: Option<Linked>| {
        stage.map(|stage| emit(&stage, &program.samplers, &mut names)).transpose()
    };
    (program.vertex, program.fragment) = (translate(vertex)?, translate(fragment)?);
    Ok(program)
}
