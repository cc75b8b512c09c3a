//! The matrix stacks, clip planes and the viewport.

use super::layer::Context;
use crate::renderer::Dirty;
use crate::state::{MatrixMode, MatrixStack, Rect, plane_to_eye, rotate};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidValue};
use crate::vocabulary::{Checked, assign, saturate};
use glam::{DMat4, DVec4, Mat4, Vec3, Vec4};

impl Context {
    /// Chooses the stack that matrix calls address. Each texture unit has a stack of its own.
    #[doc(alias = "glMatrixMode")]
    #[inline]
    #[track_caller]
    pub fn matrix_mode(&mut self, mode: MatrixMode) {
        self.set("matrix_mode", Dirty::empty(), |state| &mut state.transform.matrix_mode, mode);
    }

    /// The matrix on top of a stack; for textures, the active unit's.
    pub fn matrix(&self, mode: MatrixMode) -> Mat4 {
        self.state.matrices.stack(mode, self.state.active_texture).top
    }

    /// How many matrices a stack holds, the current one included.
    pub fn matrix_depth(&self, mode: MatrixMode) -> usize {
        self.state.matrices.stack(mode, self.state.active_texture).depth()
    }

    /// Saves a copy of the current matrix.
    #[doc(alias = "glPushMatrix")]
    #[inline]
    #[track_caller]
    pub fn push_matrix(&mut self) {
        self.command("push_matrix", |gl| gl.current_stack().push());
    }

    /// Goes back to the matrix that was last saved.
    #[doc(alias = "glPopMatrix")]
    #[inline]
    #[track_caller]
    pub fn pop_matrix(&mut self) {
        self.command("pop_matrix", |gl| gl.change_stack().pop());
    }

    /// Replaces the current matrix with the identity.
    #[doc(alias = "glLoadIdentity")]
    #[inline]
    #[track_caller]
    pub fn load_identity(&mut self) {
        self.transform("load_identity", |top| *top = Mat4::IDENTITY);
    }

    /// Replaces the current matrix.
    #[doc(alias("glLoadMatrixf", "glLoadMatrixd"))]
    #[inline]
    #[track_caller]
    pub fn load_matrix(&mut self, matrix: Mat4) {
        self.transform("load_matrix", move |top| *top = matrix);
    }

    /// Multiplies the current matrix by `matrix`, on the right.
    #[doc(alias("glMultMatrixf", "glMultMatrixd"))]
    #[inline]
    #[track_caller]
    pub fn mult_matrix(&mut self, matrix: Mat4) {
        self.transform("mult_matrix", move |top| *top *= matrix);
    }

    /// Multiplies the current matrix by a translation.
    #[doc(alias("glTranslatef", "glTranslated"))]
    #[inline]
    #[track_caller]
    pub fn translatef(&mut self, x: f32, y: f32, z: f32) {
        self.transform("translatef", move |top| {
            top.w_axis += top.x_axis * x + top.y_axis * y + top.z_axis * z;
        });
    }

    /// Multiplies the current matrix by a counter-clockwise rotation about an axis.
    #[doc(alias("glRotatef", "glRotated"))]
    #[inline]
    #[track_caller]
    pub fn rotatef(&mut self, degrees: f32, x: f32, y: f32, z: f32) {
        self.transform("rotatef", move |top| rotate(top, degrees, Vec3::new(x, y, z)));
    }

    /// Multiplies the current matrix by a scale.
    #[doc(alias("glScalef", "glScaled"))]
    #[inline]
    #[track_caller]
    pub fn scalef(&mut self, x: f32, y: f32, z: f32) {
        self.transform("scalef", move |top| {
            top.x_axis *= x;
            top.y_axis *= y;
            top.z_axis *= z;
        });
    }

    /// Multiplies the current matrix by a parallel projection.
    #[doc(alias("glOrtho", "gluOrtho2D"))]
    #[track_caller]
    pub fn ortho(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
        self.command("ortho", move |gl| {
            let [width, height, depth] = extents([left, right, bottom, top, near, far])?;
            let shift = [(right + left) / width, (top + bottom) / height, (far + near) / depth];
            let mut matrix =
                DMat4::from_diagonal(DVec4::new(2.0 / width, 2.0 / height, -2.0 / depth, 1.0));
            matrix.w_axis = DVec4::new(-shift[0], -shift[1], -shift[2], 1.0);
            gl.mult_matrix(matrix.as_mat4());
            Ok(())
        });
    }

    /// Multiplies the current matrix by a perspective projection.
    #[doc(alias = "glFrustum")]
    #[track_caller]
    pub fn frustum(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
        self.command("frustum", move |gl| {
            InvalidValue.unless(near > 0.0 && far > 0.0, "near and far must be positive")?;
            let [width, height, depth] = extents([left, right, bottom, top, near, far])?;
            let matrix = DMat4::from_cols_array_2d(&[
                [2.0 * near / width, 0.0, 0.0, 0.0],
                [0.0, 2.0 * near / height, 0.0, 0.0],
                [(right + left) / width, (top + bottom) / height, -(far + near) / depth, -1.0],
                [0.0, 0.0, -2.0 * far * near / depth, 0.0],
            ]);
            gl.mult_matrix(matrix.as_mat4());
            Ok(())
        });
    }

    /// Sets clip plane `index` in the current object coordinates. What is kept has a dot product
    /// with it that is not negative.
    #[doc(alias = "glClipPlane")]
    #[track_caller]
    pub fn clip_plane(&mut self, index: usize, plane: impl Into<Vec4>) {
        let plane = plane.into();
        self.update("clip_plane", Dirty::UNIFORMS, move |gl| {
            let planes = &mut gl.state.transform.clip_planes;
            let stored = planes.get_mut(index).ok_or(InvalidEnum.because("no such clip plane"))?;
            Ok(assign(stored, plane_to_eye(plane, &gl.state.matrices.modelview.top)))
        });
    }

    /// Sets the part of the window that is drawn to.
    #[doc(alias = "glViewport")]
    #[track_caller]
    pub fn viewport(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.update("viewport", Dirty::RASTER | Dirty::UNIFORMS, move |gl| {
            InvalidValue.unless(width >= 0 && height >= 0, "the size is negative")?;
            let [max_width, max_height] = gl.capabilities().max_viewport;
            let rect = Rect { x, y, width: width.min(max_width), height: height.min(max_height) };
            Ok(assign(&mut gl.state.viewport.rect, rect))
        });
    }

    /// Sets the depths, from 0 to 1, at which the near and the far plane land.
    #[doc(alias = "glDepthRange")]
    #[track_caller]
    pub fn depth_range(&mut self, near: f64, far: f64) {
        let range = [near, far].map(|depth| saturate(depth as f32));
        let dirty = Dirty::RASTER | Dirty::OBJECT;
        self.set("depth_range", dirty, |state| &mut state.viewport.depth_range, range);
    }

    #[inline(always)]
    #[track_caller]
    fn transform(
        &mut self,
        call: &'static str,
        change: impl Fn(&mut Mat4) + Send + Sync + 'static,
    ) {
        self.command(call, move |gl| {
            change(&mut gl.change_stack().top);
            Ok(())
        });
    }

    #[inline(always)]
    fn change_stack(&mut self) -> &mut MatrixStack {
        self.renderer.touch(match self.state.transform.matrix_mode {
            // The key says whether a texture matrix is there at all.
            MatrixMode::Texture => Dirty::OBJECT | Dirty::PROGRAM,
            // A caller's shader reads this one from its uniforms.
            MatrixMode::Projection if cfg!(feature = "shaders") => Dirty::OBJECT | Dirty::UNIFORMS,
            _ => Dirty::OBJECT,
        });
        self.current_stack()
    }

    #[inline(always)]
    fn current_stack(&mut self) -> &mut MatrixStack {
        match self.state.transform.matrix_mode {
            MatrixMode::Modelview => &mut self.state.matrices.modelview,
            MatrixMode::Projection => &mut self.state.matrices.projection,
            MatrixMode::Texture => &mut self.state.matrices.texture[self.state.active_texture],
        }
    }
}

/// The width, height and depth of a view volume.
fn extents([left, right, bottom, top, near, far]: [f64; 6]) -> Checked<[f64; 3]> {
    let extents = [right - left, top - bottom, far - near];
    let valid = extents.iter().all(|extent| extent.abs() > 0.0);
    InvalidValue.unless(valid, "the view volume is empty or NaN")?;
    Ok(extents)
}
