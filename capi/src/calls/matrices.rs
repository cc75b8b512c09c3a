//! Matrices and clip planes.

use crate::constants::GL_CLIP_PLANE0;
use crate::convert::Scalar;
use crate::pointers::{In, Numbers, Out};
use crate::refusal::{Checked, Refusal};
use crate::session::Session;
use fixedgl::ErrorKind::InvalidEnum;
use fixedgl::glam::Mat4;

#[inline]
fn matrix<T: Scalar>(columns: In<T>) -> Checked<Mat4> {
    Ok(Mat4::from_cols_array(&columns.array()?.map(T::float)))
}

fn plane_index(plane: u32) -> usize {
    plane.wrapping_sub(GL_CLIP_PLANE0) as usize
}

impl Session {
    pub fn load_matrix<T: Scalar>(&mut self, columns: In<T>) -> Checked {
        matrix(columns).map(|matrix| self.gl.load_matrix(matrix))
    }

    pub fn mult_matrix<T: Scalar>(&mut self, columns: In<T>) -> Checked {
        matrix(columns).map(|matrix| self.gl.mult_matrix(matrix))
    }

    pub fn load_transpose_matrix<T: Scalar>(&mut self, rows: In<T>) -> Checked {
        matrix(rows).map(|matrix| self.gl.load_matrix(matrix.transpose()))
    }

    pub fn mult_transpose_matrix<T: Scalar>(&mut self, rows: In<T>) -> Checked {
        matrix(rows).map(|matrix| self.gl.mult_matrix(matrix.transpose()))
    }

    #[inline]
    pub fn translate<T: Scalar>(&mut self, x: T, y: T, z: T) {
        self.gl.translatef(x.float(), y.float(), z.float());
    }

    #[inline]
    pub fn rotate<T: Scalar>(&mut self, degrees: T, x: T, y: T, z: T) {
        self.gl.rotatef(degrees.float(), x.float(), y.float(), z.float());
    }

    #[inline]
    pub fn scale<T: Scalar>(&mut self, x: T, y: T, z: T) {
        self.gl.scalef(x.float(), y.float(), z.float());
    }

    pub fn clip_plane(&mut self, plane: u32, equation: In<f64>) -> Checked {
        let equation = Numbers::Many(equation).vec4()?;
        self.gl.clip_plane(plane_index(plane), equation);
        Ok(())
    }

    pub fn get_clip_plane(&mut self, plane: u32, out: Out<f64>) -> Checked {
        let equation = self.state().transform.clip_planes.get(plane_index(plane));
        let equation = equation.ok_or(Refusal::Because(InvalidEnum, "no such clip plane"))?;
        out.write(equation.as_dvec4().to_array())
    }
}
