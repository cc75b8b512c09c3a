//! The C calls behind the methods for programs and render targets.

use std::convert::Infallible;
use std::ffi::CString;

use anyhow::{Result, ensure};
use fixedgl::program::{Program, ShaderKind, UniformLocation, UniformValue};
use fixedgl::{GlEnum, InternalFormat};
use gl_bindings as c;

use crate::driver::Driver;

#[derive(Clone, Copy)]
pub struct RenderTarget {
    pub texture: u32,
    framebuffer: u32,
    size: [i32; 2],
    /// What to go back to. A C program knows these, and does not ask for them each time.
    host: u32,
    viewport: [i32; 4],
}

impl Driver {
    pub fn build_program(&mut self, sources: &[(ShaderKind, &str)]) -> Result<Program> {
        let (gl, mut linked) = (&self.gl, 0);
        // SAFETY: the context is current, and each length is its text's.
        let program = unsafe {
            let program = gl.CreateProgram();
            for (kind, text) in sources {
                let shader = gl.CreateShader(kind.to_gl());
                gl.ShaderSource(shader, 1, &text.as_ptr().cast(), &(text.len() as i32));
                gl.CompileShader(shader);
                gl.AttachShader(program, shader);
            }
            gl.LinkProgram(program);
            gl.GetProgramiv(program, c::LINK_STATUS, &mut linked);
            program
        };
        ensure!(linked != 0, "a program did not link");
        Ok(Program(program))
    }

    pub fn uniform_location(
        &mut self,
        program: Program,
        name: &str,
    ) -> Result<Option<UniformLocation>> {
        let name = CString::new(name)?;
        // SAFETY: the context is current.
        let location = unsafe { self.gl.GetUniformLocation(program.0, name.as_ptr()) };
        Ok(u32::try_from(location).ok().map(UniformLocation))
    }

    #[inline(always)]
    pub fn use_program(&mut self, program: Program) {
        // SAFETY: the context is current.
        unsafe { self.gl.UseProgram(program.0) }
    }

    #[inline(always)]
    pub fn uniform<T: UniformValue>(&mut self, location: Option<UniformLocation>, value: T) {
        let (location, floats) = (location.map_or(-1, |it| it.0 as i32), (&raw const value).cast());
        // SAFETY: the context is current, and the value has as many numbers as GL reads.
        unsafe {
            match T::SHAPE.components() {
                1 => self.gl.Uniform1fv(location, 1, floats),
                3 => self.gl.Uniform3fv(location, 1, floats),
                other => panic!("no workload sets {other} numbers"),
            }
        }
    }

    pub fn create_render_target(
        &mut self,
        size: [u32; 2],
        format: InternalFormat,
    ) -> Result<RenderTarget, Infallible> {
        let (texture, size @ [width, height]) = (self.gen_texture(), size.map(|side| side as i32));
        let (gl, [mut framebuffer, mut depths]) = (&self.gl, [0; 2]);
        let ([mut host, mut bound], mut viewport) = ([0; 2], [0; 4]);
        // SAFETY: the context is current, and each pointer is to as much as GL writes.
        unsafe {
            gl.GetIntegerv(c::FRAMEBUFFER_BINDING, &mut host);
            gl.GetIntegerv(c::TEXTURE_BINDING_2D, &mut bound);
            gl.GetIntegerv(c::VIEWPORT, viewport.as_mut_ptr());
            gl.BindTexture(c::TEXTURE_2D, texture);
            gl.TexImage2D(
                c::TEXTURE_2D,
                0,
                format.to_gl() as _,
                width,
                height,
                0,
                c::RGBA,
                c::UNSIGNED_BYTE,
                std::ptr::null(),
            );
            gl.TexParameteri(c::TEXTURE_2D, c::TEXTURE_MIN_FILTER, c::LINEAR as _);
            gl.TexParameteri(c::TEXTURE_2D, c::TEXTURE_WRAP_S, c::CLAMP_TO_EDGE as _);
            gl.TexParameteri(c::TEXTURE_2D, c::TEXTURE_WRAP_T, c::CLAMP_TO_EDGE as _);
            gl.BindTexture(c::TEXTURE_2D, bound as _);
            gl.GenRenderbuffers(1, &mut depths);
            gl.BindRenderbuffer(c::RENDERBUFFER, depths);
            gl.RenderbufferStorage(c::RENDERBUFFER, c::DEPTH24_STENCIL8, width, height);
            gl.GenFramebuffers(1, &mut framebuffer);
            gl.BindFramebuffer(c::FRAMEBUFFER, framebuffer);
            gl.FramebufferTexture2D(
                c::FRAMEBUFFER,
                c::COLOR_ATTACHMENT0,
                c::TEXTURE_2D,
                texture,
                0,
            );
            gl.FramebufferRenderbuffer(
                c::FRAMEBUFFER,
                c::DEPTH_STENCIL_ATTACHMENT,
                c::RENDERBUFFER,
                depths,
            );
            gl.BindFramebuffer(c::FRAMEBUFFER, host as _);
        }
        Ok(RenderTarget { texture, framebuffer, size, host: host as _, viewport })
    }

    #[inline(always)]
    pub fn draw_into(&mut self, target: RenderTarget, draw: impl FnOnce(&mut Self)) {
        self.aim_at(target.framebuffer, [0, 0, target.size[0], target.size[1]]);
        draw(self);
        self.aim_at(target.host, target.viewport);
    }

    #[inline(always)]
    fn aim_at(&mut self, framebuffer: u32, [x, y, width, height]: [i32; 4]) {
        // SAFETY: the context is current.
        unsafe { self.gl.BindFramebuffer(c::FRAMEBUFFER, framebuffer) };
        self.viewport(x, y, width, height);
    }
}
