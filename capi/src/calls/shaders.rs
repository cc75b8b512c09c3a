//! Shader and program objects, by the core functions and by those of `GL_ARB_shader_objects`.

use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require, reserve};
use crate::session::Session;
use crate::value::{Value, count, named, number, unsigned};
use fixedgl::Context;
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::program::{
    ActiveVariable, Program, SamplerImage, ScalarType, Shader, ShaderKind, VariableType,
};
use std::borrow::Cow;

fn name_at<'a>(text: In<u8>) -> Checked<Cow<'a, str>> {
    text.text(-1).map(String::from_utf8_lossy)
}

/// -1 even if the call is refused, which the core has then recorded.
pub(super) fn location_by_name(name: In<u8>, find: impl FnOnce(&str) -> Option<u32>) -> i32 {
    name_at(name).ok().and_then(|name| find(&name)).map_or(-1, u32::cast_signed)
}

/// The room that `text` takes with its zero, or 0 if it is empty.
fn room_for(text: &str) -> Value {
    count(text.len() + usize::from(!text.is_empty()))
}

fn longest_name(variables: &[ActiveVariable]) -> Value {
    room_for(variables.iter().map(|it| it.name.as_str()).max_by_key(|it| it.len()).unwrap_or(""))
}

fn write_text(text: &str, room: usize, len: Out<i32>, out: Out<u8>) -> Checked {
    let room = if out.is_null() { 0 } else { room };
    out.write_text(room, text.as_bytes()).map(|written| len.offer(0, written as i32))
}

fn gl_type(ty: VariableType) -> u32 {
    const MATRICES: [[u32; 3]; 3] = [
        [GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4],
        [GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4],
        [GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4],
    ];
    /// `GL_SAMPLER_2D_RECT_ARB`, which the registry leaves out of its extension.
    const SAMPLER_2D_RECT: u32 = 0x8B63;
    match ty {
        VariableType::Value(shape) if shape.columns > 1 => {
            MATRICES[shape.columns - 2][shape.height - 2]
        }
        VariableType::Value(shape) => {
            (match shape.scalar {
                ScalarType::Bool => [GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4],
                ScalarType::Int => [GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4],
                ScalarType::Float => [GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4],
            })[shape.height - 1]
        }
        VariableType::Sampler(sampler) => match (sampler.image, sampler.shadow) {
            (SamplerImage::Line, false) => GL_SAMPLER_1D,
            (SamplerImage::Line, true) => GL_SAMPLER_1D_SHADOW,
            (SamplerImage::Plane, false) => GL_SAMPLER_2D,
            (SamplerImage::Plane, true) => GL_SAMPLER_2D_SHADOW,
            (SamplerImage::Volume, _) => GL_SAMPLER_3D,
            (SamplerImage::Cube, _) => GL_SAMPLER_CUBE,
            (SamplerImage::Rectangle, shadow) => SAMPLER_2D_RECT + u32::from(shadow),
        },
    }
}

/// What `glGet` tells of shaders.
pub(super) fn get(gl: &Context, name: u32) -> Option<Value> {
    let limits = gl.capabilities().shader_limits();
    Some(match name {
        GL_CURRENT_PROGRAM => unsigned(gl.current_program().map_or(0, |program| program.0)),
        GL_MAX_TEXTURE_COORDS => count(limits.texture_coords),
        GL_MAX_VERTEX_ATTRIBS => count(limits.attributes),
        GL_MAX_VARYING_FLOATS => count(limits.varying_floats),
        GL_MAX_VERTEX_UNIFORM_COMPONENTS | GL_MAX_FRAGMENT_UNIFORM_COMPONENTS => {
            count(limits.uniform_components)
        }
        GL_MAX_TEXTURE_IMAGE_UNITS
        | GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS
        | GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS => count(limits.samplers),
        _ => return None,
    })
}

/// Declares the queries for an object's text.
macro_rules! texts {
    ($($method:ident($gl:ident, $name:ident) = $text:expr;)*) => {$(
        pub fn $method(&mut self, $name: u32, room: usize, len: Out<i32>, out: Out<u8>) -> Checked {
            let $gl = &mut self.gl;
            write_text(&$text, room, len, out)
        }
    )*};
}

/// Declares the queries for one of a program's active variables.
macro_rules! variables {
    ($($method:ident: $list:ident),*) => {$(
        pub fn $method(
            &mut self, program: Program, index: u32, room: usize, len: Out<i32>, size: Out<i32>,
            ty: Out<u32>, name: Out<u8>,
        ) -> Checked {
            let all = self.gl.program_info(program)?.$list;
            let found = all.get(index as usize);
            let found = found.ok_or(Refusal::Because(InvalidValue, "no such index"))?;
            size.offer(0, found.len as i32);
            ty.offer(0, gl_type(found.ty));
            write_text(&found.name, room, len, name)
        }
    )*};
}

impl Session {
    pub fn create_shader(&mut self, kind: ShaderKind) -> Checked<u32> {
        Ok(self.gl.create_shader(kind)?.0)
    }

    pub fn create_program(&mut self) -> Checked<u32> {
        Ok(self.gl.create_program()?.0)
    }

    pub fn delete_shader(&mut self, name: u32) {
        if name != 0 {
            self.gl.delete_shader(Shader(name));
            self.forget_label(GL_SHADER, name);
        }
    }

    pub fn delete_program(&mut self, name: u32) {
        if name != 0 {
            self.gl.delete_program(Program(name));
            self.forget_label(GL_PROGRAM, name);
        }
    }

    pub fn delete_object(&mut self, name: u32) {
        let is_program = self.is_program(Program(name));
        if is_program { self.delete_program(name) } else { self.delete_shader(name) }
    }

    pub fn shader_source(
        &mut self,
        shader: u32,
        count: usize,
        strings: In<In<u8>>,
        lengths: In<i32>,
    ) -> Checked {
        self.gl.shader_info(Shader(shader))?;
        require(!strings.is_null(), InvalidValue, "the pointer is null")?;
        let mut source = Vec::new();
        for (at, string) in strings.iter(count)?.enumerate() {
            let [len] = if lengths.is_null() { [-1] } else { lengths.skip(at).array()? };
            require(!string.is_null(), fixedgl::ErrorKind::InvalidOperation, "a string is null")?;
            let text = string.text(len)?;
            reserve(&mut source, text.len())?;
            source.extend_from_slice(text);
        }
        // Programs count the zero into a length, or give that of a half-filled buffer.
        let text = source.split(|&byte| byte == 0).next().unwrap_or_default();
        self.gl.set_shader_source(Shader(shader), &String::from_utf8_lossy(text));
        Ok(())
    }

    pub fn compile_shader(&mut self, shader: Shader) -> Checked {
        self.gl.compile_shader(shader);
        self.accepted()?;
        let info = self.gl.shader_info(shader)?;
        self.tell_of_failure(info.compiled, "shader", shader.0, &info.log);
        Ok(())
    }

    pub fn link_program(&mut self, program: Program) -> Checked {
        self.gl.link_program(program);
        self.accepted()?;
        let info = self.gl.program_info(program)?;
        self.tell_of_failure(info.linked, "program", program.0, &info.log);
        Ok(())
    }

    fn tell_of_failure(&mut self, succeeded: bool, kind: &str, name: u32, log: &str) {
        if !succeeded && self.has_listener() {
            self.tell_of_error(GL_COMPILE_STATUS, format!("{kind} {name}: {}", log.trim_end()));
        }
    }

    pub fn use_program(&mut self, program: u32) {
        self.gl.use_program((program != 0).then_some(Program(program)));
    }

    pub fn bind_attrib_location(&mut self, program: Program, at: u32, name: In<u8>) -> Checked {
        name_at(name).map(|name| self.gl.bind_attrib_location(program, at, &name))
    }

    pub fn get_attrib_location(&mut self, program: Program, name: In<u8>) -> i32 {
        location_by_name(name, |name| self.gl.attrib_location(program, name).ok()?)
    }

    pub fn get_handle(&mut self, name: u32) -> Checked<u32> {
        let current = self.current_program().map_or(0, |program| program.0);
        if name == GL_PROGRAM_OBJECT_ARB { Ok(current) } else { Err(Refusal::Constant(name)) }
    }

    pub fn get_shaderiv<T: Scalar>(&mut self, shader: u32, name: u32, out: Out<T>) -> Checked {
        let info = self.gl.shader_info(Shader(shader))?;
        let value = match name {
            GL_SHADER_TYPE => named(info.kind),
            GL_DELETE_STATUS => number(info.deleted),
            GL_COMPILE_STATUS => number(info.compiled),
            GL_INFO_LOG_LENGTH => room_for(&info.log),
            GL_SHADER_SOURCE_LENGTH => count(info.source.map_or(0, |source| source.len() + 1)),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn get_programiv<T: Scalar>(&mut self, program: u32, name: u32, out: Out<T>) -> Checked {
        let info = self.gl.program_info(Program(program))?;
        let value = match name {
            GL_DELETE_STATUS => number(info.deleted),
            GL_LINK_STATUS => number(info.linked),
            GL_VALIDATE_STATUS => number(info.validated),
            GL_INFO_LOG_LENGTH => room_for(&info.log),
            GL_ATTACHED_SHADERS => count(info.shaders.len()),
            GL_ACTIVE_ATTRIBUTES => count(info.attributes.len()),
            GL_ACTIVE_ATTRIBUTE_MAX_LENGTH => longest_name(&info.attributes),
            GL_ACTIVE_UNIFORMS => count(info.uniforms.len()),
            GL_ACTIVE_UNIFORM_MAX_LENGTH => longest_name(&info.uniforms),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn get_object_parameter<T: Scalar>(
        &mut self,
        object: u32,
        name: u32,
        out: Out<T>,
    ) -> Checked {
        match (self.is_program(Program(object)), name) {
            (true, GL_OBJECT_TYPE_ARB) => number(GL_PROGRAM_OBJECT_ARB).write(out),
            (true, _) => self.get_programiv(object, name, out),
            (false, GL_OBJECT_TYPE_ARB) if self.is_shader(Shader(object)) => {
                number(GL_SHADER_OBJECT_ARB).write(out)
            }
            (false, _) => self.get_shaderiv(object, name, out),
        }
    }

    texts! {
        get_shader_source(gl, name) = gl.shader_info(Shader(name))?.source.unwrap_or_default();
        get_shader_info_log(gl, name) = gl.shader_info(Shader(name))?.log;
        get_program_info_log(gl, name) = gl.program_info(Program(name))?.log;
        get_info_log(gl, name) = match gl.is_program(Program(name)) {
            true => gl.program_info(Program(name))?.log,
            false => gl.shader_info(Shader(name))?.log,
        };
    }

    variables!(get_active_attrib: attributes, get_active_uniform: uniforms);

    pub fn get_attached_shaders(
        &mut self,
        program: u32,
        room: usize,
        len: Out<i32>,
        out: Out<u32>,
    ) -> Checked {
        let shaders = self.gl.program_info(Program(program))?.shaders;
        len.offer(0, shaders.len().min(room) as i32);
        shaders.iter().take(room).enumerate().for_each(|(at, shader)| out.offer(at, shader.0));
        Ok(())
    }
}
