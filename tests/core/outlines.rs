//! Outlines and dashes that depend on whole primitives.

use crate::common::{Gl, Picture, assert_matches_driver, on_each_api};
use crate::scenes::block;
use fixedgl::glam::Vec4;
use fixedgl::*;

/// A lit band of quads, twisted so that it shows both sides.
fn band(gl: &mut dyn Gl) {
    gl.enable(Capability::Lighting);
    gl.enable(Capability::Light0);
    gl.light(0, LightParameter::Position(Vec4::new(0.3, 0.6, 1.0, 1.0)));
    gl.material(Face::Back, MaterialParameter::Emission(Vec4::new(0.6, 0.0, 0.0, 1.0)));
    gl.begin(Primitive::QuadStrip);
    for step in 0..10_u8 {
        let (sin, cos) = (0.33 * f32::from(step) + 0.1).sin_cos();
        for across in [0.61, -0.67] {
            gl.normal3f(0.0, -sin, cos);
            gl.vertex3f(
                0.181 * f32::from(step) - 0.83 + 0.07 * across,
                across * cos + 0.013,
                across * sin,
            );
        }
    }
    gl.end();
}

#[test]
fn an_outline_has_its_polygons_facing_and_colour() {
    let settings: [fn(&mut dyn Gl); 4] = [
        |gl| gl.enable(Capability::CullFace),
        |gl| gl.shade_model(ShadeModel::Flat),
        |gl| gl.light_model(LightModel::TwoSide(true)),
        |gl| gl.polygon_mode(Face::Front, PolygonMode::Fill),
    ];
    for (mode, set) in [PolygonMode::Line, PolygonMode::Point]
        .into_iter()
        .flat_map(|it| settings.map(|set| (it, set)))
    {
        assert_matches_driver([64, 64], |gl| {
            gl.polygon_mode(Face::FrontAndBack, mode);
            set(gl);
            band(gl);
        });
    }
}

#[test]
fn a_lists_outlines_settle_on_the_gpu_and_still_know_their_polygons() {
    let settings: [fn(&mut Context); 6] = [
        |gl| gl.enable(Capability::CullFace),
        |gl| gl.cull_face(Face::Front),
        |gl| gl.scalef(-0.9, 1.0, 1.0),
        |gl| gl.shade_model(ShadeModel::Flat),
        |gl| gl.light_model(LightModel::TwoSide(true)),
        |gl| [gl.disable(Capability::CullFace), gl.front_face(Winding::Clockwise)][0],
    ];
    on_each_api([64, 64], |gl| {
        // As on a GPU.
        gl.set_pacing(false);
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.new_list(1, ListMode::Compile);
        band(&mut **gl);
        gl.end_list();
        for set in settings {
            set(gl);
            gl.clear(ClearMask::COLOR);
            band(&mut **gl);
            let picked = Picture::of(gl);
            assert!(!picked.is_blank());
            for _ in 0..4 {
                gl.clear(ClearMask::COLOR);
                gl.call_list(1);
                Picture::of(gl).assert_same(&picked, "a list against its calls");
                gl.end_frame();
            }
            (0..20).for_each(|_| gl.call_list(1));
            assert!(gl.end_frame().bytes_uploaded < 20 * 256, "the outlines were streamed");
        }
    });
}

#[test]
fn a_dash_costs_no_vertices() {
    on_each_api([256, 8], |gl| {
        gl.enable(Capability::LineStipple);
        let [few, many] = [64, 1].map(|repeat| {
            gl.line_stipple(repeat, 0x5555);
            gl.begin(Primitive::Lines);
            [-0.99, 0.99].into_iter().for_each(|x| gl.vertex2f(x, 0.1));
            gl.end();
            gl.end_frame().bytes_uploaded
        });
        assert_eq!(few, many);
    });
}

#[test]
fn a_wide_line_ends_at_the_views_side_and_keeps_its_width_beyond() {
    on_each_api([32, 32], |gl| {
        gl.viewport(8, 8, 16, 16);
        gl.line_width(5.0);
        gl.begin(Primitive::Lines);
        [-3.0, 3.0].into_iter().for_each(|x| gl.vertex2f(x, -0.9375));
        gl.end();
        let picture = Picture::of(gl);
        let lit = picture.pixels().filter(|pixel| pixel.2[0] > 0);
        assert!(lit.eq((6..11).flat_map(|y| (8..24).map(move |x| (x, y, [255; 4])))));
    });
}

#[test]
fn a_corner_on_the_views_side_shows_no_diagonal() {
    on_each_api([64, 64], |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.enable(Capability::CullFace);
        for turn in 0..4 {
            let [on_it, within] = [1.0, 0.999].map(|x| {
                let corners = [[1.5, 0.53], [-0.53, 0.53], [-0.53, -0.53], [x, -0.53]];
                gl.clear(ClearMask::COLOR);
                block(
                    &mut **gl,
                    Primitive::Quads,
                    &[0, 1, 2, 3].map(|at| corners[(at + turn) % 4]),
                );
                Picture::of(gl)
            });
            assert!(!within.is_blank());
            on_it.assert_same(&within, "a corner on the side against one within");
        }
    });
}
