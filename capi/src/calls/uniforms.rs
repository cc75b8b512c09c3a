//! Uniforms and generic attributes.

use super::shaders::location_by_name;
use crate::convert::{Scalar, padded};
use crate::pointers::{In, Out};
use crate::refusal::Checked;
use crate::session::Session;
use crate::value::numbers;
use fixedgl::program::{Program, UniformLocation, UniformValue, ValueShape};

/// -1 stands for a uniform that is not there. The core refuses other negative numbers.
#[inline]
fn location_of(number: i32) -> Option<UniformLocation> {
    (number != -1).then_some(UniformLocation(number.cast_unsigned()))
}

impl Session {
    pub fn get_uniform_location(&mut self, program: Program, name: In<u8>) -> i32 {
        let find = |name: &str| self.gl.uniform_location(program, name).ok()?.map(|it| it.0);
        location_by_name(name, find)
    }

    pub fn get_uniform<T: Scalar>(&mut self, program: Program, at: i32, out: Out<T>) -> Checked {
        numbers(self.gl.uniform_value(program, UniformLocation(at.cast_unsigned()))?).write(out)
    }

    #[inline]
    pub fn uniform<T: UniformValue + Copy, const N: usize>(
        &mut self,
        location: i32,
        value: [T; N],
    ) -> Checked {
        self.uniform_vectors::<T, N>(location, 1, In::to(&value))
    }

    #[inline]
    pub fn uniform_vectors<T: UniformValue + Copy, const N: usize>(
        &mut self,
        location: i32,
        count: usize,
        values: In<T>,
    ) -> Checked {
        let shape = ValueShape { height: N, ..T::SHAPE };
        self.set_uniform(location, shape, false, count, values.cast())
    }

    #[inline]
    pub fn uniform_matrices<const COLUMNS: usize, const HEIGHT: usize>(
        &mut self,
        location: i32,
        count: usize,
        transposed: bool,
        values: In<f32>,
    ) -> Checked {
        let shape = ValueShape::matrix(COLUMNS, HEIGHT);
        self.set_uniform(location, shape, transposed, count, values.cast())
    }

    #[inline]
    fn set_uniform(
        &mut self,
        location: i32,
        shape: ValueShape,
        transposed: bool,
        count: usize,
        values: In<u8>,
    ) -> Checked {
        // Nothing is read for a uniform that is not there, nor past the largest that there can be.
        let most =
            if location == -1 { 0 } else { self.capabilities().shader_limits().uniform_rows };
        let bytes = values.bytes(count.min(most) * shape.components() * size_of::<f32>())?;
        self.gl.uniform_bytes(location_of(location), shape, transposed, bytes);
        Ok(())
    }

    #[inline(always)]
    pub fn vertex_attrib<T: Scalar, const N: usize>(&mut self, location: u32, value: [T; N]) {
        self.gl.vertex_attrib(location, padded(value, T::float));
    }

    #[inline(always)]
    pub fn vertex_attrib_normalized<T: Scalar>(&mut self, location: u32, value: [T; 4]) {
        self.gl.vertex_attrib(location, value.map(T::unit));
    }
}
