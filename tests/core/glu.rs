//! The GLU helpers, against the matrices in GLU's manual as glam builds them.

use crate::common::{Picture, on_each_api};
use crate::scenes::*;
use fixedgl::glam::{Mat4, Vec3, Vec4, vec3};
use fixedgl::*;

const VIEWPORT: Rect = Rect { x: 3, y: 5, width: 24, height: 20 };
const EYE: Vec3 = vec3(3.0, 2.0, 5.0);
const CENTER: Vec3 = vec3(0.5, 0.0, -1.0);

fn camera(gl: &mut Context) -> [Mat4; 2] {
    gl.viewport(VIEWPORT.x, VIEWPORT.y, VIEWPORT.width, VIEWPORT.height);
    gl.matrix_mode(MatrixMode::Projection);
    gl.perspective(60.0, 1.2, 0.5, 40.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.look_at(EYE, CENTER, [0.2, 3.0, 0.0]);
    [MatrixMode::Modelview, MatrixMode::Projection].map(|mode| gl.matrix(mode))
}

#[test]
fn perspective_and_look_at_give_the_matrices_of_glu() {
    on_each_api(SIZE, |gl| {
        let [modelview, projection] = camera(gl);
        let view = glam::camera::rh::view::look_at_mat4(EYE, CENTER, vec3(0.2, 3.0, 0.0));
        let lens = glam::camera::rh::proj::opengl::perspective(60_f32.to_radians(), 1.2, 0.5, 40.0);
        assert!(modelview.abs_diff_eq(view, 1e-5), "{modelview} is not {view}");
        assert!(projection.abs_diff_eq(lens, 1e-5), "{projection} is not {lens}");
    });
}

#[test]
fn project_names_the_pixel_that_is_drawn_and_unproject_undoes_it() {
    on_each_api(SIZE, |gl| {
        let [modelview, projection] = camera(gl);
        let point = vec3(1.3, 0.9, 0.4);
        gl.begin(Primitive::Points);
        gl.vertex(point);
        gl.end();
        let window = project(point, modelview, projection, VIEWPORT).unwrap();
        assert_eq!(Picture::of(gl).at(window.x as u32, window.y as u32), WHITE);
        let back = unproject(window, modelview, projection, VIEWPORT).unwrap();
        assert!(back.abs_diff_eq(point, 1e-4), "{back} is not {point}");
    });
}

#[test]
fn a_pick_matrix_stretches_its_region_over_the_view() {
    on_each_api(SIZE, |gl| {
        gl.pick_matrix([9.0, 20.0], [6.0, 5.0], VIEWPORT);
        let top_right_of_region = Vec4::new(-0.25, 0.75, 0.3, 1.0);
        let picked = gl.matrix(MatrixMode::Modelview) * top_right_of_region;
        assert!(picked.abs_diff_eq(Vec4::new(1.0, 1.0, 0.3, 1.0), 1e-5), "{picked}");
    });
}

#[test]
fn a_degenerate_camera_is_refused() {
    let lens = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::NEG_W, Vec4::NEG_Z);
    assert_eq!(project(Vec3::X, Mat4::IDENTITY, lens, VIEWPORT), None);
    assert_eq!(unproject(Vec3::X, Mat4::ZERO, lens, VIEWPORT), None);
    on_each_api(SIZE, |gl| {
        let calls: [LayerCalls; 5] = [
            |gl| gl.look_at(EYE, EYE, Vec3::Y),
            |gl| gl.look_at(Vec3::Y, Vec3::ZERO, Vec3::Y),
            |gl| gl.perspective(0.0, 1.0, 1.0, 2.0),
            |gl| gl.perspective(60.0, f64::NAN, 1.0, 2.0),
            |gl| gl.perspective(60.0, 1.0, 0.0, 2.0),
        ];
        for call in calls {
            call(gl);
            assert_refused(gl, ErrorKind::InvalidValue);
            assert_eq!(gl.matrix(MatrixMode::Modelview), Mat4::IDENTITY);
        }
    });
}
