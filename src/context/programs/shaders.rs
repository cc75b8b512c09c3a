//! Shader objects.

use crate::context::layer::Context;
use crate::context::program_objects::{Object, ShaderObject};
use crate::program::{Shader, ShaderInfo, ShaderKind};
use crate::vocabulary::{Misuse, lock};
use fixedgl_glsl::Stage;
use std::sync::Arc;

impl Context {
    /// Makes a shader with no text.
    #[doc(alias("glCreateShader", "glCreateShaderObjectARB"))]
    #[track_caller]
    pub fn create_shader(&mut self, kind: ShaderKind) -> Result<Shader, Misuse> {
        let info =
            ShaderInfo { kind, source: None, compiled: false, log: String::new(), deleted: false };
        let object = Object::Shader(ShaderObject { info, compiled: None, users: 0 });
        self.with_programs("create_shader", |objects| objects.add(object).map(Shader))
    }

    /// Deletes a shader, once no program has it.
    #[doc(alias = "glDeleteShader")]
    #[track_caller]
    pub fn delete_shader(&mut self, shader: Shader) {
        _ = self.with_programs("delete_shader", |objects| {
            objects.shader(shader)?.info.deleted = true;
            objects.collect(shader.0);
            Ok(())
        });
    }

    /// Whether there is such a shader.
    #[doc(alias = "glIsShader")]
    pub fn is_shader(&self, shader: Shader) -> bool {
        lock(&self.shared.programs).shader(shader).is_ok()
    }

    /// Gives `shader` the text that it will be compiled from.
    #[doc(alias = "glShaderSource")]
    #[track_caller]
    pub fn set_shader_source(&mut self, shader: Shader, source: &str) {
        _ = self.with_programs("set_shader_source", |objects| {
            objects.shader(shader)?.info.source = Some(source.into());
            Ok(())
        });
    }

    /// Compiles `shader`. [`shader_info`](Self::shader_info) tells how that went.
    #[doc(alias = "glCompileShader")]
    #[track_caller]
    pub fn compile_shader(&mut self, shader: Shader) {
        _ = self.immediate("compile_shader", |gl| {
            let ShaderInfo { kind, source, .. } =
                lock(&gl.shared.programs).shader(shader)?.info.clone();
            let Some(source) = source else { return Ok(()) };
            let stage = if kind == ShaderKind::Vertex { Stage::Vertex } else { Stage::Fragment };
            // With the objects unlocked, so that a thread that loads shaders holds up no other.
            let outcome =
                fixedgl_glsl::Shader::compile(stage, &source, &gl.capabilities().shader_limits());
            let mut objects = lock(&gl.shared.programs);
            let ShaderObject { info, compiled, .. } = objects.shader(shader)?;
            info.log = outcome
                .as_ref()
                .map_or_else(|error| format!("{error}\n"), |it| it.warnings().into());
            (info.compiled, *compiled) = (outcome.is_ok(), outcome.ok().map(Arc::new));
            Ok(())
        });
    }

    /// The text, the status and the log of `shader`.
    #[doc(alias("glGetShaderiv", "glGetShaderInfoLog", "glGetShaderSource"))]
    #[track_caller]
    pub fn shader_info(&mut self, shader: Shader) -> Result<ShaderInfo, Misuse> {
        self.with_programs("shader_info", |objects| Ok(objects.shader(shader)?.info.clone()))
    }
}
