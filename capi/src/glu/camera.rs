//! Projections, and points through them. C has doubles here, so those stay doubles.

use crate::dispatch::{command, with_session};
use crate::errors::Timing::Listed;
use crate::exports::symbol;
use crate::pointers::{In, Out};
use fixedgl::Rect;
use fixedgl::glam::{DMat3, DMat4, DVec3, DVec4};

#[unsafe(export_name = symbol!(gluOrtho2D))]
extern "system" fn gluOrtho2D(left: f64, right: f64, bottom: f64, top: f64) {
    command("gluOrtho2D", |session| fixedgl_glu::ortho_2d(session, left, right, bottom, top));
}

#[unsafe(export_name = symbol!(gluPerspective))]
extern "system" fn gluPerspective(fovy: f64, aspect: f64, near: f64, far: f64) {
    // GLU multiplies, so unlike `glFrustum` it takes a near plane of 0, which many programs give.
    let height = 1.0 / (fovy.to_radians() / 2.0).tan();
    let matrix = DMat4::from_cols(
        DVec4::X * height / aspect,
        DVec4::Y * height,
        DVec4::new(0.0, 0.0, (far + near) / (near - far), -1.0),
        DVec4::Z * 2.0 * near * far / (near - far),
    );
    if matrix.is_finite() {
        command("gluPerspective", |session| session.gl.mult_matrix(matrix.as_mat4()));
    }
}

#[unsafe(export_name = symbol!(gluLookAt))]
extern "system" fn gluLookAt(
    eye_x: f64,
    eye_y: f64,
    eye_z: f64,
    center_x: f64,
    center_y: f64,
    center_z: f64,
    up_x: f64,
    up_y: f64,
    up_z: f64,
) {
    let points = [[eye_x, eye_y, eye_z], [center_x, center_y, center_z], [up_x, up_y, up_z]];
    let [eye, center, up] = points.map(DVec3::from);
    // As in GLU, a view with no direction or no up collapses the picture, and is no error.
    let back = (eye - center).normalize_or_zero();
    let right = up.cross(back).normalize_or_zero();
    let turn = DMat4::from_mat3(DMat3::from_cols(right, back.cross(right), back).transpose());
    command("gluLookAt", |session| {
        session.gl.mult_matrix(turn.as_mat4());
        session.translate(-eye.x, -eye.y, -eye.z);
    });
}

#[unsafe(export_name = symbol!(gluPickMatrix))]
unsafe extern "system" fn gluPickMatrix(x: f64, y: f64, width: f64, height: f64, view: In<i32>) {
    let (center, size) = ([x, y], [width, height]);
    if width <= 0.0 || height <= 0.0 {
        return;
    }
    with_session("gluPickMatrix", Listed, |session| {
        let [x, y, width, height] = view.array()?;
        session.pick_matrix(center, size, Rect { x, y, width, height });
        Ok(())
    });
}

/// From normalised device coordinates to window coordinates.
fn viewport(view: In<i32>, [near, far]: [f64; 2]) -> Option<DMat4> {
    let [x, y, width, height] = view.array().ok()?.map(f64::from);
    let half = DVec3::new(width, height, far - near) / 2.0;
    Some(DMat4::from_translation(DVec3::new(x, y, near) + half) * DMat4::from_scale(half))
}

/// From object coordinates to clip coordinates.
fn to_clip(model: In<f64>, projection: In<f64>) -> Option<DMat4> {
    let matrix = |columns: In<f64>| Some(DMat4::from_cols_array(&columns.array().ok()?));
    Some(matrix(projection)? * matrix(model)?)
}

fn to_window(model: In<f64>, projection: In<f64>, view: In<i32>) -> Option<DMat4> {
    Some(viewport(view, [0.0, 1.0])? * to_clip(model, projection)?)
}

/// Writes `point` and tells of success, if there is one.
fn give<const N: usize>(point: Option<DVec4>, results: [Out<f64>; N]) -> i32 {
    let Some(point) = point.filter(|point| point.is_finite()) else { return 0 };
    results.into_iter().zip(point.to_array()).for_each(|(out, number)| out.offer(0, number));
    1
}

fn transform(matrix: Option<DMat4>, [x, y, z]: [f64; 3]) -> Option<DVec4> {
    matrix.map(|matrix| matrix * DVec4::new(x, y, z, 1.0)).map(|point| point / point.w)
}

#[unsafe(export_name = symbol!(gluProject))]
unsafe extern "system" fn gluProject(
    x: f64,
    y: f64,
    z: f64,
    model: In<f64>,
    projection: In<f64>,
    view: In<i32>,
    window_x: Out<f64>,
    window_y: Out<f64>,
    window_z: Out<f64>,
) -> i32 {
    let matrix = to_window(model, projection, view);
    give(transform(matrix, [x, y, z]), [window_x, window_y, window_z])
}

#[unsafe(export_name = symbol!(gluUnProject))]
unsafe extern "system" fn gluUnProject(
    x: f64,
    y: f64,
    z: f64,
    model: In<f64>,
    projection: In<f64>,
    view: In<i32>,
    object_x: Out<f64>,
    object_y: Out<f64>,
    object_z: Out<f64>,
) -> i32 {
    let matrix = to_window(model, projection, view);
    let inverse = matrix.and_then(|matrix| matrix.try_inverse());
    give(transform(inverse, [x, y, z]), [object_x, object_y, object_z])
}

#[unsafe(export_name = symbol!(gluUnProject4))]
unsafe extern "system" fn gluUnProject4(
    x: f64,
    y: f64,
    z: f64,
    clip_w: f64,
    model: In<f64>,
    projection: In<f64>,
    view: In<i32>,
    near: f64,
    far: f64,
    object_x: Out<f64>,
    object_y: Out<f64>,
    object_z: Out<f64>,
    object_w: Out<f64>,
) -> i32 {
    let solve = || {
        let unit = viewport(view, [near, far])?.try_inverse()? * DVec4::new(x, y, z, 1.0);
        Some(to_clip(model, projection)?.try_inverse()? * unit.with_w(clip_w))
    };
    give(solve(), [object_x, object_y, object_z, object_w])
}
