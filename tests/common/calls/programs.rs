//! Calls for a caller's shaders, and the rest of OpenGL 2.0.

use super::floats;
use crate::common::c;
use fixedgl::glam::Vec4;
use fixedgl::program::{Program, ShaderKind};
use fixedgl::*;
use std::ffi::CString;

fn c_string(text: &str) -> CString {
    CString::new(text).expect("a name has no NUL")
}

calls! {
    trait ProgramCalls for |reference, gl| {
        // Compiles and links, with each of `attributes` at its location. That must succeed.
        fn link(sources: &[(ShaderKind, &str)], attributes: &[(u32, &str)]) -> u32 {
            let (program, mut linked) = (gl.CreateProgram(), 0);
            for (kind, source) in sources {
                let shader = gl.CreateShader(kind.to_gl());
                gl.ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as i32));
                gl.CompileShader(shader);
                gl.AttachShader(program, shader);
            }
            for &(location, name) in attributes {
                gl.BindAttribLocation(program, location, c_string(name).as_ptr());
            }
            gl.LinkProgram(program);
            gl.GetProgramiv(program, c::LINK_STATUS, &mut linked);
            assert!(linked != 0, "the driver refuses {sources:#?}");
            program
        } else |context| {
            let program = context.build_program(sources).unwrap_or_else(|error| panic!("{error}"));
            for &(location, name) in attributes {
                context.bind_attrib_location(program, location, name);
            }
            context.link_program(program);
            program.0
        }
        // 0 is fixed function.
        fn use_linked(program: u32) { gl.UseProgram(program) }
            else |context| { context.use_program((program != 0).then_some(Program(program))) }
        // `program` must be in use.
        fn set_vectors(program: u32, name: &str, values: &[Vec4]) {
            let location = gl.GetUniformLocation(program, c_string(name).as_ptr());
            gl.Uniform4fv(location, values.len() as i32, values.as_ptr().cast())
        } else |context| {
            let location = context.uniform_location(Program(program), name).ok().flatten();
            context.uniform_array(location, values)
        }
        fn set_integer(program: u32, name: &str, value: i32) {
            gl.Uniform1i(gl.GetUniformLocation(program, c_string(name).as_ptr()), value)
        } else |context| {
            let location = context.uniform_location(Program(program), name).ok().flatten();
            context.uniform(location, value)
        }
        fn vertex_attrib(location: u32, value: Vec4) { gl.VertexAttrib4fv(location, floats(&value)) }

        fn stencil_func_separate(face: Face, func: Compare, value: i32, mask: u32) {
            gl.StencilFuncSeparate(face.to_gl(), func.to_gl(), value, mask)
        }
        fn stencil_op_separate(face: Face, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp) {
            gl.StencilOpSeparate(face.to_gl(), fail.to_gl(), depth_fail.to_gl(), pass.to_gl())
        }
        fn stencil_mask_separate(face: Face, mask: u32) { gl.StencilMaskSeparate(face.to_gl(), mask) }
        fn blend_equation_separate(rgb: BlendEquation, alpha: BlendEquation) {
            gl.BlendEquationSeparate(rgb.to_gl(), alpha.to_gl())
        }
    }
}
