//! The parts of GLU that nearly every legacy program uses.

use super::layer::Context;
use crate::state::Rect;
use crate::vocabulary::ErrorKind::InvalidValue;
use glam::{DVec2, DVec3, Mat4, Vec3};

impl Context {
    /// Multiplies the current matrix by a perspective projection with a vertical field of view.
    #[doc(alias = "gluPerspective")]
    #[track_caller]
    pub fn perspective(&mut self, fovy_degrees: f64, aspect: f64, near: f64, far: f64) {
        let top = near * (fovy_degrees.to_radians() / 2.0).tan();
        self.frustum(-top * aspect, top * aspect, -top, top, near, far);
    }

    /// Multiplies the current matrix by a view from `eye` toward `center`.
    #[doc(alias = "gluLookAt")]
    #[track_caller]
    pub fn look_at(&mut self, eye: impl Into<Vec3>, center: impl Into<Vec3>, up: impl Into<Vec3>) {
        let eye = eye.into();
        let back = (eye - center.into()).normalize_or_zero();
        let Some(right) = up.into().cross(back).try_normalize() else {
            return self.report_command(
                "look_at",
                InvalidValue,
                "the view has no direction or no up",
            );
        };
        let axes = glam::Mat3::from_cols(right, back.cross(right), back);
        self.mult_matrix(Mat4::from_mat3(axes.transpose()));
        self.translatef(-eye.x, -eye.y, -eye.z);
    }

    /// Multiplies the current matrix by one that narrows the view to a region of `size` pixels
    /// around `center`, for picking. It goes before the projection.
    #[doc(alias = "gluPickMatrix")]
    #[track_caller]
    pub fn pick_matrix(&mut self, center: [f64; 2], size: [f64; 2], viewport: Rect) {
        let (origin, extent) = corners(viewport);
        let low = (DVec2::from(center) - origin - DVec2::from(size) / 2.0) / extent * 2.0 - 1.0;
        let high = low + DVec2::from(size) / extent * 2.0;
        self.ortho(low.x, high.x, low.y, high.y, 1.0, -1.0);
    }
}

/// The window coordinates of a point, with depth from 0 to 1; `None` in the plane of the eye.
#[doc(alias = "gluProject")]
pub fn project(point: Vec3, modelview: Mat4, projection: Mat4, viewport: Rect) -> Option<Vec3> {
    let clip = projection.as_dmat4() * modelview.as_dmat4() * point.as_dvec3().extend(1.0);
    let unit = clip.truncate() / clip.w * 0.5 + 0.5;
    let (origin, extent) = corners(viewport);
    finite((origin + unit.truncate() * extent).extend(unit.z))
}

/// The point that [`project`] takes to `window`; `None` if the matrices cannot be undone.
#[doc(alias = "gluUnProject")]
pub fn unproject(window: Vec3, modelview: Mat4, projection: Mat4, viewport: Rect) -> Option<Vec3> {
    let (origin, extent) = corners(viewport);
    let unit = ((window.as_dvec3().truncate() - origin) / extent).extend(window.z.into());
    let inverse = (projection.as_dmat4() * modelview.as_dmat4()).try_inverse()?;
    let point = inverse * (unit * 2.0 - 1.0).extend(1.0);
    finite(point.truncate() / point.w)
}

fn corners(rect: Rect) -> (DVec2, DVec2) {
    (DVec2::new(rect.x.into(), rect.y.into()), DVec2::new(rect.width.into(), rect.height.into()))
}

fn finite(point: DVec3) -> Option<Vec3> {
    Some(point.as_vec3()).filter(|point| point.is_finite())
}
