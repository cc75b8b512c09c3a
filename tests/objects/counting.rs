//! Occlusion queries that count, which the layer emulates on GLES.

use crate::common::{Picture, on_each_api};
use fixedgl::*;

fn count(gl: &mut Context, draw: impl FnOnce(&mut Context)) -> u32 {
    gl.begin_query(QueryTarget::SamplesPassed, 1);
    draw(gl);
    gl.end_query();
    assert_eq!(gl.get_error(), None);
    gl.query_result(1).unwrap()
}

fn on_pixels(mut test: impl FnMut(&mut Headless)) {
    on_each_api([50, 20], |gl| {
        gl.ortho(0.0, 50.0, 0.0, 20.0, -1.0, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        test(gl);
    });
}

#[test]
fn only_what_passes_the_tests_is_counted() {
    on_pixels(|gl| {
        gl.enable(Capability::DepthTest);
        gl.rectf(0.0, 0.0, 10.0, 20.0);
        gl.color3f(1.0, 0.0, 0.0);
        // The second rectangle is hidden by the first.
        assert_eq!(count(gl, |gl| (0..2).for_each(|_| gl.rectf(0.0, 0.0, 30.0, 10.0))), 200);
        assert_eq!([5, 25].map(|x| Picture::of(gl).at(x, 5)), [[255; 4], [255, 0, 0, 255]]);

        gl.color_mask([false; 4]);
        gl.depth_mask(false);
        assert_eq!(count(gl, |gl| gl.rectf(-9.0, -9.0, 99.0, 99.0)), 600);
        gl.enable(Capability::AlphaTest);
        gl.alpha_func(Compare::Never, 0.0);
        assert_eq!(count(gl, |gl| gl.rectf(0.0, 0.0, 50.0, 20.0)), 0);
        assert_eq!(count(gl, |_| ()), 0);
    });
}

#[test]
fn only_the_pixels_that_the_framebuffer_has_are_counted() {
    on_each_api([50, 20], |gl| {
        for [width, height] in [[50, 20], [9, 7]] {
            gl.resize(width, height).unwrap();
            gl.viewport(-5, -5, 99, 99);
            assert_eq!(count(gl, |gl| gl.rectf(-1.0, -1.0, 1.0, 1.0)), width * height);
        }
    });
}

#[test]
fn any_depth_of_overdraw_is_counted() {
    on_pixels(|gl| {
        assert_eq!(count(gl, |gl| (0..700).for_each(|_| gl.rectf(10.0, 0.0, 40.0, 20.0))), 420_000);
    });
}

#[test]
fn a_count_goes_on_past_flushes_clears_and_logic_ops() {
    on_pixels(|gl| {
        let counted = count(gl, |gl| {
            gl.rectf(0.0, 0.0, 3.0, 3.0);
            gl.clear(ClearMask::COLOR);
            gl.enable(Capability::ColorLogicOp);
            gl.logic_op(LogicOp::Invert);
            (0..3).for_each(|_| gl.rectf(0.0, 0.0, 2.0, 2.0));
            gl.flush();
        });
        assert_eq!((counted, Picture::of(gl).coverage()), (21, 4));
    });
}

#[test]
fn a_render_target_counts_its_own_pixels_and_depths() {
    on_each_api([8, 8], |gl| {
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::ColorLogicOp);
        gl.logic_op(LogicOp::Set);
        for side in [70, 6] {
            let target = gl.create_render_target([side; 2], InternalFormat::Rgba8).unwrap();
            gl.draw_into(target, |gl| {
                gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
                gl.viewport(0, 0, 2 * side as i32, 2 * side as i32);
                gl.color3f(0.0, 0.0, 0.0);
                gl.rectf(-1.0, -1.0, 1.0, -0.5);
                assert_eq!(count(gl, |gl| gl.rectf(-1.0, -1.0, 1.0, 1.0)), side * side / 2);
                assert_eq!(gl.read_rgba([side as i32 - 1; 2], [1, 1]).unwrap(), [255; 4]);
            });
        }
    });
}
