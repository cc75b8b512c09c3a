//! State that changes with each object, and so comes to travel with the matrices.

use crate::common::{Gl, assert_matches_driver, on_each_api};
use crate::scenes::{quad, soft_texture};
use fixedgl::glam::{Vec3, Vec4};
use fixedgl::*;

#[track_caller]
fn assert_right_and_one_batch(crowd: fn(&mut dyn Gl)) {
    assert_matches_driver([16, 16], crowd);
    on_each_api([16, 16], |gl| {
        let calls = [(); 2].map(|()| {
            crowd(&mut **gl);
            gl.end_frame().draw_calls
        });
        assert_eq!(calls[1], 1);
    });
}

fn places() -> impl Iterator<Item = (u8, Vec3)> {
    (0..64_u8).map(|at| (at, Vec3::new((at % 8).into(), (at / 8).into(), 0.0) / 8.0))
}

fn tile(gl: &mut dyn Gl, Vec3 { x, y, .. }: Vec3) {
    quad(gl, [x, y, x + 0.125, y + 0.125]);
}

#[test]
fn a_material_for_each_object_ends_no_batch() {
    assert_right_and_one_batch(|gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        for (object, place) in places() {
            gl.material(Face::Front, MaterialParameter::Diffuse(place.extend(1.0)));
            if object % 3 == 0 {
                gl.push_attrib(AttribMask::LIGHTING);
                gl.material(Face::Front, MaterialParameter::Diffuse(Vec4::ONE));
                tile(gl, place - Vec3::X);
                gl.pop_attrib();
            }
            tile(gl, place);
        }
    });
}

#[test]
fn a_texture_matrix_that_comes_and_goes_ends_no_batch() {
    assert_right_and_one_batch(|gl| {
        soft_texture(gl, 1);
        gl.matrix_mode(MatrixMode::Texture);
        for (object, place) in places() {
            gl.load_identity();
            if object % 2 == 0 {
                gl.translatef(place.x, place.y, 0.0);
            }
            tile(gl, place);
        }
    });
}
