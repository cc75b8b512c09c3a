use std::ffi::{CStr, c_char};

use fixedgl::glam::{DMat4, DVec3, Mat4, Vec3, vec3};
use fixedgl::{Context, MatrixMode, Rect};
use fixedgl_glu::{error_string, ortho_2d, project, unproject};

use crate::reference::{Driver, GLU, c, layer};

const VIEWPORT: Rect = Rect { x: 3, y: 5, width: 240, height: 200 };
const CORNERS: [i32; 4] = [VIEWPORT.x, VIEWPORT.y, VIEWPORT.width, VIEWPORT.height];

#[track_caller]
fn assert_same_matrix(ours: impl FnOnce(&mut Context), theirs: impl FnOnce()) -> Mat4 {
    let (mut gl, driver, mut columns) = (layer(), Driver::new(), [0.0; 16]);
    ours(&mut gl);
    let functions = driver.current();
    theirs();
    // SAFETY: the context is current, and a matrix has 16 numbers.
    unsafe { functions.GetFloatv(c::MODELVIEW_MATRIX, columns.as_mut_ptr()) };
    let (ours, theirs) = (gl.matrix(MatrixMode::Modelview), Mat4::from_cols_array(&columns));
    assert!(ours.abs_diff_eq(theirs, 1e-5), "{ours} is not {theirs}");
    ours
}

#[test]
fn the_flat_and_the_pick_matrix_are_those_of_glu() {
    assert_same_matrix(
        |gl| ortho_2d(gl, -3, 640, 480.5, 0.0_f32),
        || call!(GLU, gluOrtho2D(-3.0 => f64, 640.0 => f64, 480.5 => f64, 0.0 => f64)),
    );
    assert_same_matrix(
        |gl| gl.pick_matrix([90.0, 20.5], [6.0, 5.0], VIEWPORT),
        || {
            call!(GLU, gluPickMatrix(90.0 => f64, 20.5 => f64, 6.0 => f64, 5.0 => f64,
                CORNERS.as_ptr() => *const i32));
        },
    );
}

#[test]
fn a_camera_projects_as_in_glu() {
    let lens = assert_same_matrix(
        |gl| gl.perspective(50.0, 1.2, 0.5, 40.0),
        || call!(GLU, gluPerspective(50.0 => f64, 1.2 => f64, 0.5 => f64, 40.0 => f64)),
    );
    let view = assert_same_matrix(
        |gl| gl.look_at([3.0, 2.0, 5.0], [0.5, 0.0, -1.0], [0.2, 3.0, 0.0]),
        || {
            call!(GLU, gluLookAt(3.0 => f64, 2.0 => f64, 5.0 => f64, 0.5 => f64, 0.0 => f64,
                -1.0 => f64, 0.2 => f64, 3.0 => f64, 0.0 => f64));
        },
    );
    let (point, mut window) = (vec3(1.25, 0.75, 0.5), DVec3::ZERO);
    let [model, projection] = [view, lens].map(|matrix| matrix.as_dmat4());
    call!(GLU, gluProject(1.25 => f64, 0.75 => f64, 0.5 => f64, &model => *const DMat4,
        &projection => *const DMat4, CORNERS.as_ptr() => *const i32, &mut window.x => *mut f64,
        &mut window.y => *mut f64, &mut window.z => *mut f64) -> i32);
    let near = |ours: Option<Vec3>, theirs| ours.unwrap().abs_diff_eq(theirs, 1e-4);
    assert!(near(project(point, view, lens, VIEWPORT), window.as_vec3()));
    assert!(near(unproject(window.as_vec3(), view, lens, VIEWPORT), point));
}

#[test]
fn every_error_but_those_of_nurbs_has_words() {
    for code in (0..101_000).filter(|code| !(100_250..100_300).contains(code)) {
        let theirs = call!(GLU, gluErrorString(code => u32) -> *const c_char);
        // SAFETY: it is null or a string that lasts.
        let theirs = (!theirs.is_null()).then(|| unsafe { CStr::from_ptr(theirs) });
        if (100_151..=100_154).contains(&code) {
            assert!(error_string(code).is_some());
        } else {
            assert_eq!(error_string(code), theirs);
        }
    }
}
