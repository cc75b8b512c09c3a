//! The shader and program objects of a share group, which have one namespace.

use super::names::Names;
use crate::program::{Executable, Program, ProgramInfo, Shader, ShaderInfo};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, Refusal};
use std::collections::BTreeMap;
use std::sync::Arc;

const UNKNOWN: Refusal = InvalidValue.because("no such shader or program");

#[derive(Default)]
pub(super) struct ProgramObjects(Names<Object>);

pub(super) enum Object {
    Shader(ShaderObject),
    Program(ProgramObject),
}

pub(super) struct ShaderObject {
    pub info: ShaderInfo,
    pub compiled: Option<Arc<fixedgl_glsl::Shader>>,
    /// The programs that it is attached to.
    pub users: usize,
}

#[derive(Default)]
pub(super) struct ProgramObject {
    pub info: ProgramInfo,
    /// The locations that attributes get at the next link.
    pub bound: BTreeMap<String, u32>,
    pub executable: Option<Arc<Executable>>,
    /// The contexts that it is current in.
    pub users: usize,
}

impl ProgramObjects {
    pub fn add(&mut self, object: Object) -> Checked<u32> {
        let name = self.0.generate()?;
        *self.0.slot(name)? = Some(object);
        Ok(name)
    }

    pub fn shader(&mut self, shader: Shader) -> Checked<&mut ShaderObject> {
        match self.0.get_mut(shader.0).ok_or(UNKNOWN)? {
            Object::Shader(object) => Ok(object),
            Object::Program(_) => Err(InvalidOperation.because("that is a program, not a shader")),
        }
    }

    pub fn program(&mut self, program: Program) -> Checked<&mut ProgramObject> {
        match self.0.get_mut(program.0).ok_or(UNKNOWN)? {
            Object::Program(object) => Ok(object),
            Object::Shader(_) => Err(InvalidOperation.because("that is a shader, not a program")),
        }
    }

    pub fn executable(&mut self, program: Program) -> Checked<&Arc<Executable>> {
        let executable = self.program(program)?.executable.as_ref();
        executable.ok_or(InvalidOperation.because("the program is not linked"))
    }

    /// Notes that the object `name` has one user fewer.
    pub fn release(&mut self, name: u32) {
        if let Some(
            Object::Shader(ShaderObject { users, .. })
            | Object::Program(ProgramObject { users, .. }),
        ) = self.0.get_mut(name)
        {
            *users -= 1;
        }
        self.collect(name);
    }

    /// Removes the object `name` if it was deleted and nothing uses it.
    pub fn collect(&mut self, name: u32) {
        let is_garbage = match self.0.get(name) {
            Some(Object::Shader(it)) => it.info.deleted && it.users == 0,
            Some(Object::Program(it)) => it.info.deleted && it.users == 0,
            None => false,
        };
        if is_garbage && let Some(Object::Program(program)) = self.0.remove(name) {
            program.info.shaders.iter().for_each(|shader| self.release(shader.0));
        }
    }
}
