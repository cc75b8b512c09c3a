//! What happens when memory runs out.

use fixedgl::ErrorKind::OutOfMemory;
use fixedgl_glu::{Polygon, glut};

use crate::reference::layer;

#[test]
fn shapes_and_polygons_that_do_not_fit_are_refused() {
    if crate::capped::ran_under_a_cap() {
        return;
    }
    let mut gl = layer();
    let block = || {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(32 << 20).ok().map(|()| block)
    };
    let mut ballast = Vec::with_capacity(1000);
    ballast.extend(std::iter::from_fn(block));
    ballast.truncate(ballast.len() - 2);

    glut::solid_sphere(&mut gl, 1, 1, 1 << 24);
    assert_eq!(gl.get_error().map(|it| it.kind), Some(OutOfMemory));
    let mut polygon = Polygon::new();
    // Too many to hold, to flatten, and to cut.
    for count in [1 << 23, 1 << 20, 1 << 18] {
        polygon.clear();
        polygon.contour((0..count).map(|at| [f64::from(at), f64::from(at % 2), 0.0]));
        assert_eq!(polygon.outline().err().map(|it| it.kind), Some(OutOfMemory));
    }
}
