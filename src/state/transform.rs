//! The matrix stacks and the clip planes.

use crate::vocabulary::Checked;
use crate::vocabulary::ErrorKind::{StackOverflow, StackUnderflow};
use crate::vocabulary::limits::{CLIP_PLANES, IMAGE_UNITS, MATRIX_STACK_DEPTH};
use glam::{Mat3A, Mat4, Vec3, Vec4};

gl_enum! {
    /// The stack that matrix calls address.
    #[derive(Default)]
    MatrixMode {
        #[default]
        Modelview = "GL_MODELVIEW" 0x1700,
        Projection = "GL_PROJECTION" 0x1701,
        Texture = "GL_TEXTURE" 0x1702,
    }
}

/// The transformation state that the attribute stack saves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// The stack that matrix calls address.
    pub matrix_mode: MatrixMode,
    /// The clip planes, in eye coordinates.
    #[doc(alias = "glGetClipPlane")]
    pub clip_planes: [Vec4; CLIP_PLANES],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MatrixStack {
    pub top: Mat4,
    below: Vec<Mat4>,
}

impl MatrixStack {
    pub fn depth(&self) -> usize {
        self.below.len() + 1
    }

    #[inline]
    pub fn push(&mut self) -> Checked {
        StackOverflow.unless(self.depth() < MATRIX_STACK_DEPTH, "the matrix stack is full")?;
        self.below.push(self.top);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Checked {
        let Some(below) = self.below.pop() else {
            return Err(StackUnderflow.because("no matrix was pushed"));
        };
        self.top = below;
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Matrices {
    pub modelview: MatrixStack,
    pub projection: MatrixStack,
    pub texture: [MatrixStack; IMAGE_UNITS],
}

impl Matrices {
    pub fn stack(&self, mode: MatrixMode, unit: usize) -> &MatrixStack {
        match mode {
            MatrixMode::Modelview => &self.modelview,
            MatrixMode::Projection => &self.projection,
            MatrixMode::Texture => &self.texture[unit],
        }
    }

    /// What takes normals to eye coordinates: the inverse transpose of the modelview matrix,
    /// `rescale`d if asked so that a uniform scale leaves unit normals unit.
    #[inline]
    pub fn normal_matrix(&self, rescale: bool) -> Mat3A {
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = linear_part(&self.modelview.top);
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let determinant = z.dot(cofactors.z_axis);
        let divisor =
            if rescale { cofactors.z_axis.length().copysign(determinant) } else { determinant };
        let factor = divisor.recip();
        if determinant != 0.0 && factor.is_finite() { cofactors * factor } else { Mat3A::IDENTITY }
    }
}

/// The matrix whose inverse is the upper left of `matrix`'s inverse, which is what drivers take.
/// Unless `matrix` has perspective, that is its own upper left.
#[inline]
fn linear_part(matrix: &Mat4) -> Mat3A {
    let (upper, bottom) = (Mat3A::from_mat4(*matrix), matrix.row(3));
    if bottom.truncate() == Vec3::ZERO || bottom.w == 0.0 {
        return upper;
    }
    let shift = glam::Vec3A::from_vec4(matrix.w_axis) / bottom.w;
    upper - Mat3A::from_cols(shift * bottom.x, shift * bottom.y, shift * bottom.z)
}

/// A plane in object coordinates, in eye coordinates. A singular matrix leaves it as it is.
pub(crate) fn plane_to_eye(plane: Vec4, modelview: &Mat4) -> Vec4 {
    modelview.try_inverse().map_or(plane, |inverse| inverse.transpose() * plane)
}

/// Multiplies `matrix` by a rotation of `degrees` about `axis`.
#[inline]
pub(crate) fn rotate(matrix: &mut Mat4, degrees: f32, axis: Vec3) {
    let (sin, cos) = ((f64::from(degrees) * (std::f64::consts::PI / 180.0)) as f32).sin_cos();
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, .. } = matrix;
    // About a coordinate axis two columns turn and the third stays exactly as it is.
    let turn = |from: &mut Vec4, to: &mut Vec4, sense: f32| {
        let sin = if sense < 0.0 { -sin } else { sin };
        (*from, *to) = (*from * cos + *to * sin, *to * cos - *from * sin);
    };
    match axis.to_array().map(|component| component != 0.0) {
        [true, false, false] => turn(y, z, axis.x),
        [false, true, false] => turn(z, x, axis.y),
        [false, false, true] => turn(x, y, axis.z),
        _ => {
            let length = axis.length();
            if length > 1e-4 {
                let unit = axis / length;
                let (along, s) = (|component| unit * component * (1.0 - cos), unit * sin);
                let apply = |column: Vec3| *x * column.x + *y * column.y + *z * column.z;
                (*x, *y, *z) = (
                    apply(along(unit.x) + Vec3::new(cos, s.z, -s.y)),
                    apply(along(unit.y) + Vec3::new(-s.z, cos, s.x)),
                    apply(along(unit.z) + Vec3::new(s.y, -s.x, cos)),
                );
            }
        }
    }
}
