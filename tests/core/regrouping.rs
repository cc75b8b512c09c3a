//! Small draws that are merged across changes of state.

use crate::common::{apis, layer_picture};
use fixedgl::*;

/// Polygons and lines in a few states that take turns, some across the eye's plane or the edges.
/// It gives the draw calls that they took.
fn scatter(gl: &mut Context, seed: u64, reach: f32, between: fn(&mut Context)) -> usize {
    let mut dice = fastrand::Rng::with_seed(seed);
    for name in 1..=3 {
        let texel = [80 * name as u8, 200, 255 - 70 * name as u8, 160];
        gl.bind_texture(TextureTarget::Texture2D, name);
        gl.tex_image_2d(
            ImageTarget::Texture2D,
            0,
            InternalFormat::Rgba,
            [1; 2],
            Pixels::rgba(&texel),
        );
    }
    gl.enable(Capability::Texture2D);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    gl.matrix_mode(MatrixMode::Projection);
    gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 9.0);
    gl.matrix_mode(MatrixMode::Modelview);
    for at in 0..2000 {
        gl.bind_texture(TextureTarget::Texture2D, dice.u32(1..=3));
        gl.set_enabled(Capability::Blend, dice.bool());
        gl.set_enabled(Capability::Fog, dice.bool());
        gl.fog(FogParameter::Density([0.1, 0.3][at % 2]));
        if at % 500 == 499 {
            gl.viewport(dice.i32(-20..40), dice.i32(-20..40), 230, 280);
        }
        gl.load_identity();
        gl.translatef(5.0 * dice.f32() - 2.5, 5.0 * dice.f32() - 2.5, -2.0);
        gl.color4f(dice.f32(), dice.f32(), 1.0, 0.8);
        let (size, depth) = (reach * dice.f32(), if at % 600 == 599 { 2.5 } else { 0.0 });
        let shape = [Primitive::Quads, Primitive::Triangles, Primitive::LineLoop][dice.usize(..3)];
        gl.begin(if at % 700 == 699 { Primitive::Points } else { shape });
        for [x, y, z] in [[0.0, 0.0, depth], [size, 0.0, 0.0], [size, size, 0.0], [0.0, size, 0.0]]
        {
            gl.vertex3f(x, y, z);
        }
        gl.end();
        between(gl);
        if at == 1500 {
            gl.draw_recorded();
            gl.line_width(3.0);
        }
    }
    gl.end_frame().draw_calls
}

#[test]
fn regrouping_saves_calls_and_changes_no_pixel() {
    for api in apis() {
        for (seed, reach) in [(1, 0.1), (2, 0.4)] {
            let (mut calls, mut is_software) = (0, false);
            let merged = layer_picture([256; 2], api, |gl| {
                is_software =
                    ["llvmpipe", "softpipe"].iter().any(|it| gl.renderer().starts_with(it));
                calls = scatter(gl, seed, reach, |_| ());
            });
            let in_turn = layer_picture([256; 2], api, |gl| {
                _ = scatter(gl, seed, reach, Context::draw_recorded)
            });
            merged.assert_same(&in_turn, &format!("{api:?}, seed {seed}"));
            // In turn they take nearly 2000. A GPU's mapped streams cannot be read.
            assert!(calls < 1500 || api == Api::Core && !is_software, "{calls} calls");
        }
    }
}
