//! Outlines and dashes that depend on whole primitives, and materials that change with each object.

use crate::common::{Gl, assert_matches_driver, on_each_api};
use fixedgl::glam::{Vec3, Vec4};
use fixedgl::*;

/// A lit band of quads, twisted so that it shows both sides.
fn band(gl: &mut dyn Gl) {
    gl.enable(Capability::Lighting);
    gl.enable(Capability::Light0);
    gl.light(0, LightParameter::Position(Vec4::new(0.3, 0.6, 1.0, 1.0)));
    gl.material(Face::Back, MaterialParameter::Emission(Vec4::new(0.6, 0.0, 0.0, 1.0)));
    gl.begin(Primitive::QuadStrip);
    for step in 0..8_u8 {
        let (sin, cos) = (0.43 * f32::from(step) + 0.1).sin_cos();
        for across in [0.61, -0.67] {
            gl.normal3f(0.0, -sin, cos);
            gl.vertex3f(
                0.231 * f32::from(step) - 0.83 + 0.07 * across,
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
fn a_material_for_each_object_ends_no_batch() {
    let crowd = |gl: &mut dyn Gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        for object in 0..64_u8 {
            let place = Vec3::new((object % 8).into(), (object / 8).into(), 0.0) / 8.0;
            gl.material(Face::Front, MaterialParameter::Diffuse(place.extend(1.0)));
            if object % 3 == 0 {
                gl.push_attrib(AttribMask::LIGHTING);
                gl.material(Face::Front, MaterialParameter::Diffuse(Vec4::ONE));
                gl.rectf(place.x - 1.0, place.y, place.x - 0.875, place.y + 0.125);
                gl.pop_attrib();
            }
            gl.rectf(place.x, place.y, place.x + 0.125, place.y + 0.125);
        }
    };
    assert_matches_driver([16, 16], crowd);
    on_each_api([16, 16], |gl| {
        let calls = [(); 2].map(|()| {
            crowd(&mut **gl);
            gl.end_frame().draw_calls
        });
        assert_eq!(calls[1], 1);
    });
}
