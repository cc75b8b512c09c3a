//! The stencil test by side, and blend equations by channel.

use crate::common::{Picture, on_each_api};
use fixedgl::StencilOp::{DecrementWrap, Increment, Keep};
use fixedgl::*;

fn stencils(gl: &mut Context) -> [u8; 4] {
    let mut row = [0; 4];
    let room = PixelsMut::new(PixelFormat::StencilIndex, PixelType::UnsignedByte, &mut row);
    gl.read_pixels([0, 0], [4, 1], room).unwrap();
    row
}

fn count_sides(gl: &mut Context) {
    gl.ortho(0.0, 4.0, 0.0, 1.0, -1.0, 1.0);
    gl.enable(Capability::StencilTest);
    gl.stencil_op_separate(Face::Front, Keep, Keep, Increment);
    gl.stencil_op_separate(Face::Back, Keep, Keep, DecrementWrap);
}

#[test]
fn each_side_has_its_own_stencil_test() {
    on_each_api([4, 1], |gl| {
        count_sides(gl);
        gl.stencil_mask_separate(Face::Back, 0x0F);
        gl.rectf(0.0, 0.0, 2.0, 1.0);
        gl.rectf(3.0, 0.0, 1.0, 1.0);
        gl.stencil_func_separate(Face::Back, Compare::Never, 0, !0);
        gl.rectf(4.0, 0.0, 0.0, 1.0);
        assert_eq!(stencils(gl), [1, 0, 15, 0]);

        gl.stencil_func(Compare::Always, 0, !0);
        gl.stencil_op(Keep, Keep, Increment);
        gl.stencil_mask(!0);
        gl.rectf(4.0, 0.0, 0.0, 1.0);
        assert_eq!(stencils(gl), [2, 1, 16, 1]);
    });
}

#[test]
fn wide_lines_and_bitmaps_count_as_front() {
    on_each_api([4, 1], |gl| {
        count_sides(gl);
        gl.front_face(Winding::Clockwise);
        gl.line_width(limits::LINE_WIDTH);
        gl.begin(Primitive::Lines);
        [1.25, 3.25, 2.75, 0.75].into_iter().for_each(|x| gl.vertex2f(x, 0.5));
        gl.end();
        gl.window_pos3f(0.0, 0.0, 0.0);
        gl.bitmap([1, 1], [0.0; 2], [0.0; 2], &[0x80, 0, 0, 0]);
        assert_eq!(stencils(gl), [1, 2, 2, 0]);
    });
}

#[test]
fn alpha_has_its_own_blend_equation() {
    on_each_api([1, 1], |gl| {
        gl.clear_color(0.2, 0.8, 0.2, 0.4);
        gl.clear(ClearMask::COLOR);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::One, BlendFactor::One);
        gl.blend_equation_separate(BlendEquation::Min, BlendEquation::Add);
        gl.color4f(0.4, 0.4, 0.4, 0.2);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        Picture::of(gl).assert_pixel(0, 0, [51, 102, 51, 153]);
        gl.blend_equation(BlendEquation::Min);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        Picture::of(gl).assert_pixel(0, 0, [51, 102, 51, 51]);
    });
}

#[test]
fn an_outline_has_its_polygons_stencil_test() {
    on_each_api([4, 1], |gl| {
        count_sides(gl);
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point);
        gl.begin(Primitive::Quads);
        for [from, to] in [[0.5, 1.5], [3.5, 2.5]] {
            for [x, y] in [[from, 0.4], [to, 0.4], [to, 0.6], [from, 0.6]] {
                gl.vertex2f(x, y);
            }
        }
        gl.end();
        assert_eq!(stencils(gl), [2, 2, 254, 254]);
    });
}
