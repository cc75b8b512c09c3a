//! Logic op, which the layer emulates on GLES, against the driver's own.

use crate::common::{Gl, Picture, apis, driver_picture, layer_picture, on_each_api};
use fixedgl::*;

const SIZE: [u32; 2] = [40, 24];

#[track_caller]
fn assert_exact(what: &str, scene: impl Fn(&mut dyn Gl)) {
    let expected = driver_picture(SIZE, &scene);
    for api in apis() {
        layer_picture(SIZE, api, |gl| scene(&mut **gl))
            .assert_same(&expected, &format!("{what} on {api:?}"));
    }
}

fn start(gl: &mut dyn Gl, op: LogicOp) {
    gl.ortho(0.0, 40.0, 0.0, 24.0, -1.0, 1.0);
    gl.clear_color(0.2, 0.4, 0.6, 0.8);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
    gl.enable(Capability::ColorLogicOp);
    gl.logic_op(op);
}

fn scatter(gl: &mut dyn Gl, dice: &mut fastrand::Rng, count: usize) {
    for _ in 0..count {
        let [x, y, right, top] = [40, 24, 40, 24].map(|side| dice.u8(..=side).into());
        let z = f32::from(dice.i8(..)) / 128.0;
        gl.color4ub(dice.u8(..), dice.u8(..), dice.u8(..), dice.u8(..));
        gl.begin(Primitive::Quads);
        for [x, y] in [[x, y], [right, y], [right, top], [x, top]] {
            gl.vertex3f(x, y, z);
        }
        gl.end();
    }
}

#[test]
fn all_sixteen_are_exact_where_primitives_overlap() {
    for &op in LogicOp::ALL {
        assert_exact(&format!("{op:?}"), |gl| {
            start(gl, op);
            scatter(gl, &mut fastrand::Rng::with_seed(1), 8);
        });
    }
}

#[test]
fn the_tests_and_the_masks_apply() {
    assert_exact("tested", |gl| {
        let dice = &mut fastrand::Rng::with_seed(2);
        start(gl, LogicOp::Xor);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::StencilTest);
        gl.stencil_func(Compare::Greater, 3, !0);
        gl.stencil_op(StencilOp::Keep, StencilOp::Increment, StencilOp::Increment);
        scatter(gl, dice, 8);
        gl.color_mask([true, false, true, false]);
        gl.enable(Capability::AlphaTest);
        gl.alpha_func(Compare::Greater, 0.4);
        gl.logic_op(LogicOp::Nand);
        scatter(gl, dice, 8);
        gl.enable(Capability::ScissorTest);
        gl.scissor(5, 3, 20, 15);
        scatter(gl, dice, 8);
        gl.disable(Capability::ColorLogicOp);
        scatter(gl, dice, 8);
    });
}

#[test]
fn a_rubber_band_that_is_drawn_twice_leaves_no_trace() {
    let band = |gl: &mut Context| {
        gl.begin(Primitive::LineLoop);
        for [x, y] in [[2.5, 2.5], [35.5, 20.5], [35.5, 2.5], [2.5, 20.5]] {
            gl.vertex2f(x, y);
        }
        gl.end();
    };
    on_each_api(SIZE, |gl| {
        start(&mut **gl, LogicOp::Xor);
        let before = Picture::of(gl);
        band(gl);
        assert_eq!(Picture::of(gl).at(35, 10), [204, 153, 102, 51]);
        (0..3).for_each(|_| band(gl));
        Picture::of(gl).assert_same(&before, "after an even number");
    });
}

#[test]
fn long_fans_and_repeated_meshes_overlap_themselves() {
    let [a, b, c] = [[0.0_f32, 0.0], [40.0, 0.0], [0.0, 24.0]];
    // An even number of triangles, all in one place.
    let fan: Vec<_> = std::iter::once(a).chain([b, c].into_iter().cycle().take(301)).collect();
    on_each_api(SIZE, |gl| {
        start(&mut **gl, LogicOp::Xor);
        let before = Picture::of(gl);
        gl.draw_arrays(
            Primitive::TriangleFan,
            &Arrays::new().vertex(Array::new(&fan)),
            0,
            fan.len(),
        );
        Picture::of(gl).assert_same(&before, "after the fan");

        gl.new_list(1, ListMode::Compile);
        for at in 0..100_u8 {
            let [x, y] = [at % 10, at / 10].map(f32::from);
            gl.rectf(x, y, x + 1.0, y + 1.0);
        }
        gl.end_list();
        (0..4).for_each(|_| gl.call_list(1));
        Picture::of(gl).assert_same(&before, "after the list");
    });
}

#[test]
fn pixel_rectangles_take_part() {
    assert_exact("pixels", |gl| {
        start(gl, LogicOp::Equiv);
        let bytes: Vec<u8> = (0..=255).collect();
        for x in [3.0, 7.0] {
            gl.window_pos3f(x, 5.0, 0.0);
            gl.draw_pixels([8, 8], Pixels::new(PixelFormat::Rgba, PixelType::UnsignedByte, &bytes));
        }
    });
}
