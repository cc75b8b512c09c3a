//! Points, lines, polygons, and where their vertices come from.

use fixedgl::{glam::*, *};

use super::{Lesson, Tile, wheel};

pub const LESSONS: &[Lesson] = &[
    ("points", points),
    ("wide, stippled", lines),
    ("polygon modes", polygon_modes),
    ("flat, stipple", flat_and_stipple),
    ("spot, clip plane", spot_and_clip_plane),
    ("lists", lists),
    ("buffer object", buffer_object),
    ("evaluator", evaluator),
];

fn blend(gl: &mut Context) {
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
}

fn points(gl: &mut Context, tile: &Tile) {
    gl.point_size(tile.side as f32 / 7.0);
    wheel(gl, Primitive::Points, 10, 0.75);
    blend(gl);
    gl.enable(Capability::PointSmooth);
    wheel(gl, Primitive::Points, 5, 0.33);
}

fn lines(gl: &mut Context, tile: &Tile) {
    gl.line_width(tile.side as f32 / 12.0);
    gl.enable(Capability::LineStipple);
    gl.line_stipple(2, 0x3F3F);
    wheel(gl, Primitive::LineLoop, 5, 0.85);
    gl.disable(Capability::LineStipple);
    blend(gl);
    gl.enable(Capability::LineSmooth);
    wheel(gl, Primitive::LineLoop, 3, 0.45);
}

fn polygon_modes(gl: &mut Context, _: &Tile) {
    gl.line_width(4.0);
    gl.point_size(7.0);
    for (mode, radius) in
        [(PolygonMode::Line, 0.9), (PolygonMode::Point, 0.6), (PolygonMode::Fill, 0.35)]
    {
        gl.polygon_mode(Face::FrontAndBack, mode);
        wheel(gl, Primitive::Polygon, 7, radius);
    }
}

fn flat_and_stipple(gl: &mut Context, _: &Tile) {
    gl.shade_model(ShadeModel::Flat);
    gl.enable(Capability::PolygonStipple);
    gl.polygon_stipple(std::array::from_fn(|row| 0xFFF0_FFF0_u32.rotate_left(row as u32)));
    wheel(gl, Primitive::TriangleFan, 9, 0.9);
}

fn spot_and_clip_plane(gl: &mut Context, tile: &Tile) {
    for capability in [Capability::Lighting, Capability::Light0, Capability::ColorMaterial] {
        gl.enable(capability);
    }
    gl.light(0, LightParameter::Position(vec4(0.0, 0.0, 2.0, 1.0)));
    gl.light(0, LightParameter::SpotCutoff(40.0));
    gl.light(0, LightParameter::SpotExponent(4.0));
    gl.light_model(LightModel::TwoSide(true));
    gl.material(Face::FrontAndBack, MaterialParameter::Specular(Vec4::ONE));
    gl.material(Face::FrontAndBack, MaterialParameter::Shininess(30.0));
    gl.clip_plane(0, vec4(-1.0, -1.0, 0.0, 0.5));
    gl.enable(Capability::ClipPlane0);
    tile.draw_knot(gl);
}

fn lists(gl: &mut Context, tile: &Tile) {
    let petal = gl.gen_lists(1);
    gl.new_list(petal, ListMode::Compile);
    gl.rotatef(40.0, 0.0, 0.0, 1.0);
    gl.push_matrix();
    gl.translatef(0.6, 0.0, 0.0);
    wheel(gl, Primitive::Polygon, 400, 0.25);
    gl.pop_matrix();
    gl.end_list();
    gl.rotatef(tile.time * 10.0, 0.0, 0.0, 1.0);
    gl.call_lists(&[petal; 9]);
    gl.delete_lists(petal, 1);
}

fn buffer_object(gl: &mut Context, _: &Tile) {
    let spiral = |step: i16| {
        let radius = f32::from(step) * 1.3 + f32::from(step % 2) * 150.0;
        (Vec2::from_angle(f32::from(step / 2) * 0.06) * radius).to_array().map(|at| at as i16)
    };
    let buffer = gl.gen_buffer();
    gl.create_buffer(buffer);
    gl.buffer_data(buffer, &(0..600).map(spiral).collect::<Vec<_>>(), BufferUsage::StaticDraw);
    let positions =
        Array::strided(ArraySource::Buffer { name: buffer, offset: 0 }, 2, Scalar::Short, 0);
    gl.scalef(1e-3, 1e-3, 1.0);
    for turn in 0..3 {
        gl.color3f(1.0, 0.3 + 0.3 * turn as f32, 0.3);
        gl.draw_arrays(Primitive::TriangleStrip, &Arrays::new().vertex(positions), 0, 600);
        gl.scalef(0.9, 0.9, 1.0);
    }
    gl.delete_buffer(buffer);
}

fn evaluator(gl: &mut Context, tile: &Tile) {
    let control = |at: usize| {
        let (u, v) = ((at % 3) as f32 - 1.0, (at / 3) as f32 - 1.0);
        [0.8 * u + 0.2 * v, 0.6 * v + (0.6 - u * u) * (tile.time + v).sin(), u * v]
    };
    let points: Vec<f32> = (0..9).flat_map(control).collect();
    gl.map2(Map2::Vertex3, MapAxis::new(0.0, 1.0, 3, 3), MapAxis::new(0.0, 1.0, 9, 3), &points);
    gl.map_grid2(GridAxis::new(12, 0.0, 1.0), GridAxis::new(12, 0.0, 1.0));
    for capability in
        [Capability::Map2Vertex3, Capability::AutoNormal, Capability::Lighting, Capability::Light0]
    {
        gl.enable(capability);
    }
    gl.eval_mesh2(PolygonMode::Fill, 0..=12, 0..=12);
}
