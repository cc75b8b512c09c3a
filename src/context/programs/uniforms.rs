//! The values of uniforms and of generic attributes.

use crate::context::layer::Context;
use crate::program::{Change, Given, Program, UniformLocation, UniformValue, ValueShape};
use crate::renderer::Dirty;
use crate::state::Attribute;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, Misuse, Refusal, copy_of};
use glam::Vec4;

const NO_SUCH_LOCATION: Refusal =
    InvalidOperation.because("the program has no such uniform location");

impl Context {
    /// The location of a uniform such as `lamps[1].color`, if `program` reads it.
    #[doc(alias = "glGetUniformLocation")]
    #[track_caller]
    pub fn uniform_location(
        &mut self,
        program: Program,
        name: &str,
    ) -> Result<Option<UniformLocation>, Misuse> {
        self.with_programs("uniform_location", |objects| {
            Ok(objects.executable(program)?.uniform_location(name))
        })
    }

    /// Sets a uniform of the program in use. A `location` of `None` is ignored, as GL's -1 is.
    #[doc(alias("glUniform1f", "glUniform2f", "glUniform3f", "glUniform4f", "glUniform1i"))]
    #[inline]
    #[track_caller]
    pub fn uniform<T: UniformValue>(
        &mut self,
        location: impl Into<Option<UniformLocation>>,
        value: T,
    ) {
        self.uniform_array(location, &[value]);
    }

    /// Sets the elements of an array from `location` on. Values past its end are ignored.
    #[doc(alias("glUniform1fv", "glUniform4fv", "glUniform1iv", "glUniformMatrix4fv"))]
    #[inline]
    #[track_caller]
    pub fn uniform_array<T: UniformValue>(
        &mut self,
        location: impl Into<Option<UniformLocation>>,
        values: &[T],
    ) {
        self.uniform_bytes(location.into(), T::SHAPE, false, bytemuck::cast_slice(values));
    }

    /// [`uniform_array`](Self::uniform_array) for a binding, whose matrices may be `transposed`.
    #[doc(hidden)]
    #[track_caller]
    pub fn uniform_bytes(
        &mut self,
        location: Option<UniformLocation>,
        shape: ValueShape,
        transposed: bool,
        bytes: &[u8],
    ) {
        if self.phase.is_empty() {
            let outcome = self.set_uniform(location, Given { shape, transposed, bytes });
            return self.note("uniform", outcome);
        }
        match copy_of(bytes) {
            Ok(copy) => self.command("uniform", move |gl| {
                gl.set_uniform(location, Given { shape, transposed, bytes: &copy })
            }),
            Err(refusal) => self.abandon_list(refusal),
        }
    }

    #[inline]
    fn set_uniform(&mut self, location: Option<UniformLocation>, given: Given) -> Checked {
        let executable =
            self.renderer.executable().ok_or(InvalidOperation.because("no program is in use"))?;
        let Some(location) = location else { return Ok(()) };
        let change =
            executable.values().set(executable.place(location).ok_or(NO_SUCH_LOCATION)?, given)?;
        self.renderer.touch(match change {
            Change::None => Dirty::empty(),
            Change::Rows => Dirty::UNIFORMS,
            Change::Units => Dirty::TEXTURES,
        });
        Ok(())
    }

    /// The scalars of one element of a uniform, column by column.
    #[doc(alias("glGetUniformfv", "glGetUniformiv"))]
    #[track_caller]
    pub fn uniform_value(
        &mut self,
        program: Program,
        location: UniformLocation,
    ) -> Result<Vec<f64>, Misuse> {
        self.with_programs("uniform_value", |objects| {
            let executable = objects.executable(program)?;
            Ok(executable.values().get(executable.place(location).ok_or(NO_SUCH_LOCATION)?))
        })
    }

    /// Sets the generic attribute at `location`. Location 0 is the position, and adds a vertex.
    #[doc(alias("glVertexAttrib1f", "glVertexAttrib2f", "glVertexAttrib3f", "glVertexAttrib4f"))]
    #[inline]
    #[track_caller]
    pub fn vertex_attrib(&mut self, location: u32, value: impl Into<Vec4>) {
        match location as usize {
            0 if self.phase.is_empty() => self.renderer.user.position = Some(value.into()),
            location @ ..ARRAYS => self.attribute(Attribute::of_location(location), value.into()),
            _ => self.refuse_command("vertex_attrib", InvalidValue.because("no such attribute")),
        }
    }
}
