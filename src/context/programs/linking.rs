//! Program objects.

use crate::context::layer::Context;
use crate::context::program_objects::{Object, ProgramObject, ProgramObjects};
use crate::program::{Executable, Program, ProgramInfo, Shader, ShaderKind};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, Error, Misuse, lock};
use std::sync::Arc;

impl Context {
    /// Compiles and links `sources` into a new program. A stage with none keeps fixed function.
    ///
    /// ```
    /// # use fixedgl::{Api, Headless, program::ShaderKind};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// let source = "uniform float red; void main() { gl_FragColor = vec4(red, gl_Color.gba); }";
    /// let program = gl.build_program(&[(ShaderKind::Fragment, source)])?;
    /// let red = gl.uniform_location(program, "red")?;
    /// gl.use_program(program);
    /// gl.uniform(red, 0.2);
    /// gl.rectf(-1.0, -1.0, 1.0, 1.0);
    /// assert_eq!(gl.read_rgba([0, 0], [1, 1])?, [51, 255, 255, 255]);
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Shader`] with the log of whatever failed first. Nothing is left behind then.
    #[track_caller]
    pub fn build_program(&mut self, sources: &[(ShaderKind, &str)]) -> Result<Program, Error> {
        let program = self.create_program()?;
        self.build_into(program, sources).inspect_err(|_| self.delete_program(program))?;
        Ok(program)
    }

    #[track_caller]
    fn build_into(
        &mut self,
        program: Program,
        sources: &[(ShaderKind, &str)],
    ) -> Result<(), Error> {
        for &(kind, source) in sources {
            let shader = self.create_shader(kind)?;
            self.attach_shader(program, shader);
            self.delete_shader(shader);
            self.set_shader_source(shader, source);
            self.compile_shader(shader);
            let info = self.shader_info(shader)?;
            if !info.compiled {
                return Err(Error::Shader(format!("{kind:?} shader: {}", info.log.trim_end())));
            }
        }
        self.link_program(program);
        let info = self.program_info(program)?;
        if info.linked { Ok(()) } else { Err(Error::Shader(info.log.trim_end().into())) }
    }

    /// Makes a program with no shaders.
    #[doc(alias("glCreateProgram", "glCreateProgramObjectARB"))]
    #[track_caller]
    pub fn create_program(&mut self) -> Result<Program, Misuse> {
        let object = Object::Program(ProgramObject::default());
        self.with_programs("create_program", |objects| objects.add(object).map(Program))
    }

    /// Deletes a program, once no context uses it.
    #[doc(alias = "glDeleteProgram")]
    #[track_caller]
    pub fn delete_program(&mut self, program: Program) {
        _ = self.with_programs("delete_program", |objects| {
            objects.program(program)?.info.deleted = true;
            objects.collect(program.0);
            Ok(())
        });
    }

    /// Whether there is such a program.
    #[doc(alias = "glIsProgram")]
    pub fn is_program(&self, program: Program) -> bool {
        lock(&self.shared.programs).program(program).is_ok()
    }

    /// Adds `shader` to those that `program` will be linked from.
    #[doc(alias("glAttachShader", "glAttachObjectARB"))]
    #[track_caller]
    pub fn attach_shader(&mut self, program: Program, shader: Shader) {
        _ = self.with_programs("attach_shader", |objects| {
            let is_new = !objects.program(program)?.info.shaders.contains(&shader);
            InvalidOperation.unless(is_new, "the shader is already attached")?;
            objects.shader(shader)?.users += 1;
            objects.program(program).map(|it| it.info.shaders.push(shader))
        });
    }

    /// Takes `shader` from `program`, which stays linked as it is.
    #[doc(alias("glDetachShader", "glDetachObjectARB"))]
    #[track_caller]
    pub fn detach_shader(&mut self, program: Program, shader: Shader) {
        _ = self.with_programs("detach_shader", |objects| {
            objects.shader(shader)?;
            let shaders = &mut objects.program(program)?.info.shaders;
            InvalidOperation.unless(shaders.contains(&shader), "the shader is not attached")?;
            shaders.retain(|&other| other != shader);
            objects.release(shader.0);
            Ok(())
        });
    }

    /// Puts the attribute `name` at `location`, from the next link on.
    #[doc(alias = "glBindAttribLocation")]
    #[track_caller]
    pub fn bind_attrib_location(&mut self, program: Program, location: u32, name: &str) {
        _ = self.with_programs("bind_attrib_location", |objects| {
            let bound = &mut objects.program(program)?.bound;
            InvalidOperation
                .unless(!name.starts_with("gl_"), "a built-in attribute cannot be bound")?;
            InvalidValue.unless(location < ARRAYS as u32, "no such attribute")?;
            bound.insert(name.into(), location);
            Ok(())
        });
    }

    /// The location of the attribute `name`, if `program` reads it.
    #[doc(alias = "glGetAttribLocation")]
    #[track_caller]
    pub fn attrib_location(&mut self, program: Program, name: &str) -> Result<Option<u32>, Misuse> {
        self.with_programs("attrib_location", |objects| {
            Ok(objects.executable(program)?.attribute_location(name))
        })
    }

    /// Links the shaders of `program`. [`program_info`](Self::program_info) tells how that went.
    ///
    /// If it is in use, drawing goes on with the new link, or with the old one if this fails.
    #[doc(alias = "glLinkProgram")]
    #[track_caller]
    pub fn link_program(&mut self, program: Program) {
        _ = self.immediate("link_program", |gl| {
            let mut objects = lock(&gl.shared.programs);
            let attached = objects.program(program)?.info.shaders.clone();
            let compiled: Option<Vec<_>> =
                attached.iter().map(|&it| objects.shader(it).ok()?.compiled.clone()).collect();
            let ProgramObject { info, bound, executable, .. } = objects.program(program)?;
            let outcome = compiled.ok_or("a shader is not compiled".into()).and_then(|shaders| {
                let shaders: Vec<_> = shaders.iter().map(|shader| &**shader).collect();
                Executable::link(&shaders, bound, &gl.capabilities().shader_limits())
            });
            *info =
                ProgramInfo { shaders: attached, deleted: info.deleted, ..ProgramInfo::default() };
            *executable = outcome
                .inspect_err(|cause| info.log = format!("error: {cause}\n"))
                .ok()
                .map(Arc::new);
            if let Some(linked) = executable {
                (info.linked, info.attributes, info.uniforms) =
                    (true, linked.attributes.clone(), linked.uniforms.clone());
                if gl.current_program() == Some(program) {
                    gl.renderer.use_executable(Some(linked.clone()));
                }
            }
            Ok(())
        });
    }

    /// Finds out whether `program` could draw now. [`program_info`](Self::program_info) tells.
    #[doc(alias = "glValidateProgram")]
    #[track_caller]
    pub fn validate_program(&mut self, program: Program) {
        _ = self.with_programs("validate_program", |objects| {
            let ProgramObject { info, executable, .. } = objects.program(program)?;
            if let Some(linked) = executable {
                info.validated = !linked.has_clash(&linked.values().units, u32::MAX);
                let clash = "error: samplers of different types are on one texture unit\n";
                info.log = if info.validated { String::new() } else { clash.into() };
            }
            Ok(())
        });
    }

    /// The shaders, the status, the log, the attributes and the uniforms of `program`.
    #[doc(alias("glGetProgramiv", "glGetProgramInfoLog", "glGetAttachedShaders"))]
    #[doc(alias("glGetActiveAttrib", "glGetActiveUniform"))]
    #[track_caller]
    pub fn program_info(&mut self, program: Program) -> Result<ProgramInfo, Misuse> {
        self.with_programs("program_info", |objects| Ok(objects.program(program)?.info.clone()))
    }

    /// Draws with `program` from now on, or given `None` with fixed function.
    #[doc(alias("glUseProgram", "glUseProgramObjectARB"))]
    #[track_caller]
    pub fn use_program(&mut self, program: impl Into<Option<Program>>) {
        let program = program.into();
        self.command("use_program", move |gl| {
            let mut objects = lock(&gl.shared.programs);
            let executable = program.map(|it| objects.executable(it).cloned()).transpose()?;
            if let Some(new) = program {
                objects.program(new)?.users += 1;
            }
            if let Some(old) = std::mem::replace(&mut gl.renderer.user.program, program) {
                objects.release(old.0);
            }
            // A sharing context may have set its uniforms.
            let is_same = executable.as_ref().map(|it| it.serial)
                == gl.renderer.executable().map(|it| it.serial);
            if !is_same || !gl.shared.has_one_member() {
                gl.renderer.use_executable(executable);
            }
            Ok(())
        });
    }

    /// Goes back to fixed function, whether or not a list is open.
    pub(in crate::context) fn leave_program(&mut self) {
        if let Some(program) = self.renderer.user.program.take() {
            lock(&self.shared.programs).release(program.0);
            self.renderer.use_executable(None);
        }
    }

    /// The program in use.
    #[doc(alias = "GL_CURRENT_PROGRAM")]
    pub fn current_program(&self) -> Option<Program> {
        self.renderer.user.program
    }

    #[track_caller]
    pub(super) fn with_programs<T>(
        &mut self,
        call: &'static str,
        work: impl FnOnce(&mut ProgramObjects) -> Checked<T>,
    ) -> Result<T, Misuse> {
        self.immediate(call, |gl| work(&mut lock(&gl.shared.programs)))
    }
}
