//! Where quads are cut, which GL leaves open and programs that warp a texture depend on.

use crate::common::{Gl, assert_matches_driver};
use fixedgl::{ListMode, Primitive, ShadeModel};

/// Columns of quads that are red along one diagonal and green along the other.
fn saddles(gl: &mut dyn Gl, count: u16) {
    let edge = |at| 1.8 * f32::from(at) / f32::from(count) - 0.9;
    gl.begin(Primitive::Quads);
    for at in 0..count {
        let corners =
            [(edge(at), -0.9), (edge(at + 1), -0.9), (edge(at + 1), 0.9), (edge(at), 0.9)];
        for ((x, y), red) in corners.into_iter().zip([1.0, 0.0, 1.0, 0.0]) {
            gl.color4f(red, 1.0 - red, 0.0, 1.0);
            gl.vertex3f(x, y, 0.0);
        }
    }
    gl.end();
}

#[test]
fn quads_are_cut_as_the_driver_cuts_them_in_blocks_and_lists() {
    for model in [ShadeModel::Smooth, ShadeModel::Flat] {
        for count in [1, 6, 36] {
            assert_matches_driver([160, 40], |gl| {
                gl.shade_model(model);
                saddles(gl, count);
            });
            assert_matches_driver([160, 40], |gl| {
                gl.new_list(1, ListMode::Compile);
                saddles(gl, count);
                gl.end_list();
                gl.shade_model(model);
                gl.call_list(1);
            });
        }
    }
}
