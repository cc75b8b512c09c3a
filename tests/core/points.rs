//! The size of plain points.

use crate::common::assert_matches_driver;
use fixedgl::Primitive;

#[test]
fn sizes_are_rounded_as_the_driver_rounds_them() {
    for size in [0.3, 1.5, 2.4, 2.5, 2.6, 3.5] {
        assert_matches_driver([16, 16], |gl| {
            gl.point_size(size);
            gl.begin(Primitive::Points);
            gl.vertex3f(0.03, -0.09, 0.0);
            gl.end();
        });
    }
}
