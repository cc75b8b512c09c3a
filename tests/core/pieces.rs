//! Draws that are too large for a stream, and blocks that change their layout part-way.

use crate::common::{Gl, Picture, apis, assert_matches_driver, layer_picture, on_each_api};
use crate::scenes::*;
use fixedgl::*;

/// Adds every part's colour, so that one that is lost or drawn twice shows.
fn adding(gl: &mut dyn Gl) {
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::One, BlendFactor::One);
    gl.color3f(1.0 / 255.0, 0.0, 0.0);
}

/// A ring that is walked once, with a hub for fans, or a ribbon that is folded many times.
fn corner(primitive: Primitive, at: usize, count: usize) -> [f32; 2] {
    if matches!(primitive, Primitive::TriangleFan | Primitive::Polygon | Primitive::LineLoop) {
        let (sin, cos) = (at as f32 / count as f32 * 6.0).sin_cos();
        return if at == 0 { [0.01, 0.02] } else { [0.9 * cos, 0.9 * sin] };
    }
    let (row, along) = (at / 300, (at % 300 / 2) as f32);
    let x = if row % 2 == 0 { along } else { 149.0 - along };
    [x / 80.0 - 0.93, (row + at % 2) as f32 / 32.5 - 0.97]
}

#[test]
fn a_block_that_outgrows_its_stream_loses_and_repeats_nothing() {
    const COUNT: usize = 18_001;
    for &primitive in Primitive::ALL {
        let corners: Vec<_> = (0..COUNT).map(|at| corner(primitive, at, COUNT)).collect();
        let filled = apis().map(|api| (api, PolygonMode::Fill));
        for (api, mode) in filled.chain([(Api::Core, PolygonMode::Line)]) {
            let drawn = |draw: &dyn Fn(&mut Context)| {
                layer_picture([256, 256], api, |gl| {
                    adding(&mut **gl);
                    gl.polygon_mode(Face::FrontAndBack, mode);
                    draw(gl);
                })
            };
            let whole = drawn(&|gl| {
                gl.draw_arrays(primitive, &Arrays::new().vertex(Array::new(&corners)), 0, COUNT)
            });
            assert!(!whole.is_blank());
            drawn(&|gl| block(gl, primitive, &corners))
                .assert_same(&whole, &format!("{primitive:?} {mode:?}"));
        }
    }
}

#[test]
fn indices_too_many_for_a_stream_are_drawn_in_pieces() {
    let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let mut indices = vec![0_u8; 800_000];
    [0, 400_000, 799_996]
        .into_iter()
        .for_each(|at| indices[at..at + 4].copy_from_slice(&[0, 1, 2, 3]));
    on_each_api(SIZE, |gl| {
        adding(&mut **gl);
        gl.draw_elements(Primitive::Quads, &Arrays::new().vertex(Array::new(&corners)), &indices);
        assert_eq!(Picture::of(gl).at(5, 9)[0], 3);
    });
}

#[test]
fn materials_within_a_block_stay_on_the_gpu() {
    fn ribbon(gl: &mut dyn Gl) {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        gl.begin(Primitive::TriangleStrip);
        for at in 0..12 {
            let shade = (at / 3) as f32 / 3.0;
            gl.material(Face::Front, MaterialParameter::diffuse([shade, 0.5, 1.0 - shade, 1.0]));
            gl.vertex3f((at / 2) as f32 / 2.5 - 1.0, (at % 2 * 2) as f32 - 1.0, 0.0);
        }
        gl.end();
    }
    assert_matches_driver(SIZE, ribbon);
    on_each_api(SIZE, |gl| {
        ribbon(&mut **gl);
        assert!(gl.shader_source().vertex.contains("in vec4 front_diffuse"));
    });
}

#[test]
fn a_colour_that_the_material_followed_for_no_draw_still_counts() {
    assert_matches_driver(SIZE, |gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        quad(gl, LEFT);
        gl.enable(Capability::ColorMaterial);
        paint(gl, GREEN);
        gl.disable(Capability::ColorMaterial);
        quad(gl, RIGHT);
    });
}

#[test]
fn a_hand_over_within_a_block_comes_after_earlier_draws_and_before_the_block() {
    use glow::HasContext;
    on_each_api(SIZE, |gl| {
        paint(&mut **gl, RED);
        quad(&mut **gl, WHOLE);
        gl.begin(Primitive::Quads);
        gl.vertex2f(-1.0, -1.0);
        // SAFETY: the context is current.
        gl.hand_over(|glow| unsafe {
            glow.clear_color(0.0, 1.0, 0.0, 1.0);
            glow.clear(glow::COLOR_BUFFER_BIT);
        });
        assert!(gl.try_hand_over(|_| unreachable!()).is_err());
        [[0, -1], [0, 1], [-1, 1]].into_iter().for_each(|corner| gl.vertex2iv(corner));
        gl.end();
        assert_refused(gl, ErrorKind::InvalidOperation);
        let picture = Picture::of(gl);
        assert_eq!([picture.at(5, 5), picture.at(25, 5)], [RED, GREEN]);
    });
}

#[test]
fn wide_lines_and_sprites_reach_past_the_viewport() {
    let coverage = |draw: Calls| {
        let scene = |gl: &mut dyn Gl| {
            gl.viewport(16, 16, 32, 32);
            gl.ortho(16.0, 48.0, 16.0, 48.0, -1.0, 1.0);
            draw(gl);
        };
        assert_matches_driver([64, 64], scene).coverage()
    };
    let line: Calls = |gl| {
        gl.line_width(9.0);
        block(gl, Primitive::Lines, &[[20.0, 17.5], [40.0, 17.5]]);
    };
    let sprite: Calls = |gl| {
        gl.point_size(8.0);
        gl.enable(Capability::PointSprite);
        block(gl, Primitive::Points, &[[17.0, 32.0]]);
    };
    assert_eq!([line, sprite].map(coverage), [180, 64]);
}

#[test]
fn dashes_are_even_on_a_line_from_a_whole_pixel() {
    for api in apis() {
        let picture = layer_picture([320, 240], api, |gl| {
            gl.ortho(0.0, 320.0, 0.0, 240.0, -1.0, 1.0);
            gl.enable(Capability::LineStipple);
            gl.line_stipple(1, 0x3333);
            block(
                &mut **gl,
                Primitive::Lines,
                &[[16.5, 0.0], [16.5, 240.0], [32.0, 3.5], [288.0, 3.5]],
            );
        });
        for at in 0..240 {
            let expected = if at & 2 == 0 { WHITE } else { NOTHING };
            assert_eq!([picture.at(16, at), picture.at(32 + at, 3)], [expected; 2], "pixel {at}");
        }
    }
}

#[test]
fn an_array_that_nothing_reads_may_be_too_short() {
    let corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
    let arrays = Arrays::new().vertex(Array::new(&corners)).tex_coord(Array::new(&corners[..1]));
    on_each_api(SIZE, |gl| {
        for modes in [Face::FrontAndBack, Face::Back].map(|face| (face, PolygonMode::Line)) {
            gl.polygon_mode(Face::FrontAndBack, PolygonMode::Fill);
            gl.polygon_mode(modes.0, modes.1);
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
        }
        assert_eq!(gl.get_error(), None);
        Picture::of(gl).assert_pixel(5, 5, WHITE);
    });
}
