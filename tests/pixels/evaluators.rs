//! Curves and patches.

use crate::common::{Gl, assert_matches_driver, layer, layer_picture};
use crate::fixtures::*;
use fixedgl::*;

const UNIT: [f32; 2] = [0.0, 1.0];

/// A hill of 4 by 3 control points, with a weight each, and a gap after every one.
fn hill(gl: &mut dyn Gl, target: Map2) {
    let point = |at: usize| {
        let (x, y) = ((at / 3) as f32 / 2.0 - 0.75, (at % 3) as f32 * 0.75 - 0.75);
        [x, y, 0.9 - x * x - y * y, if at == 4 { 1.5 } else { 1.0 }, f32::NAN]
    };
    let points: Vec<f32> = (0..12).flat_map(point).collect();
    gl.map2(target, MapAxis::new(2.0, 4.0, 15, 4), MapAxis::new(0.0, 1.0, 5, 3), &points);
    gl.enable(Capability::from_gl(target.to_gl()).unwrap());
    gl.map_grid2(GridAxis::new(4, 2.0, 4.0), GridAxis::new(4, 0.0, 1.0));
}

#[test]
fn a_patch_is_lit_by_its_automatic_normals() {
    for target in [Map2::Vertex3, Map2::Vertex4] {
        assert_matches_driver(SIZE, |gl| {
            hill(gl, target);
            for capability in [Capability::AutoNormal, Capability::Lighting, Capability::Light0] {
                gl.enable(capability);
            }
            gl.light(0, LightParameter::Position(glam::vec4(1.0, 0.5, 1.0, 0.0)));
            gl.eval_mesh2(PolygonMode::Fill, 0..=4, 0..=4);
        });
    }
}

#[test]
fn maps_give_colours_and_texture_coordinates_and_leave_the_current_ones() {
    assert_matches_driver(SIZE, |gl| {
        let corners =
            |stride| [MapAxis::new(2.0, 4.0, 2 * stride, 2), MapAxis::new(0.0, 1.0, stride, 2)];
        let colors: Vec<f32> =
            noise(1, 16).into_iter().map(|byte| f32::from(byte) / 255.0).collect();
        hill(gl, Map2::Vertex3);
        let [u, v] = corners(4);
        gl.map2(Map2::Color4, u, v, &colors);
        let [u, v] = corners(2);
        gl.map2(Map2::TextureCoord2, u, v, &[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0]);
        for capability in [
            Capability::Map2Color4,
            Capability::Map2TextureCoord1,
            Capability::Map2TextureCoord2,
            Capability::Texture2D,
        ] {
            gl.enable(capability);
        }
        gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Linear));
        gl.tex_image_2d(
            TEXTURE_2D.into(),
            0,
            InternalFormat::Rgb,
            [2, 2],
            Pixels::rgba(&noise(2, 16)),
        );
        gl.color4f(1.0, 1.0, 0.5, 0.8);
        gl.begin(Primitive::Triangles);
        for [u, v] in [[2.0, 0.0], [4.0, 0.2], [3.0, 1.0]] {
            gl.eval_coord2f(u, v);
        }
        gl.end();
        gl.rectf(0.5, 0.5, 1.0, 1.0);
    });
}

#[test]
fn meshes_of_points_and_lines_follow_the_grid() {
    for mode in [PolygonMode::Point, PolygonMode::Line] {
        assert_matches_driver(SIZE, |gl| {
            gl.translatef(0.013, 0.017, 0.0);
            hill(gl, Map2::Vertex3);
            gl.eval_mesh2(mode, 1..=4, 0..=3);
            gl.color3f(1.0, 0.0, 0.0);
            gl.map1(
                Map1::Vertex3,
                MapAxis::new(0.0, 1.0, 3, 3),
                &[-0.9, -0.9, 0.0, 0.0, 2.0, 0.0, 0.9, -0.9, 0.0],
            );
            gl.enable(Capability::Map1Vertex3);
            gl.map_grid1(GridAxis::new(6, 1.0, 0.0));
            gl.eval_mesh1(mode, 0..=5);
            gl.begin(Primitive::Points);
            gl.eval_point1(6);
            gl.end();
        });
    }
}

#[test]
fn a_list_evaluates_the_maps_of_its_call() {
    let triangle = |gl: &mut Context| {
        gl.begin(Primitive::Triangles);
        gl.eval_point2(0, 0);
        gl.vertex2f(1.0, -1.0);
        gl.eval_coord2f(3.0, 1.0);
        gl.end();
    };
    let direct = layer_picture(SIZE, Api::Core, |gl| {
        hill(&mut **gl, Map2::Vertex3);
        triangle(gl);
    });
    let listed = layer_picture(SIZE, Api::Core, |gl| {
        gl.new_list(1, ListMode::Compile);
        triangle(gl);
        gl.end_list();
        hill(&mut **gl, Map2::Vertex3);
        gl.call_list(1);
    });
    assert!(!direct.is_blank());
    listed.assert_same(&direct, "the list");
}

#[test]
fn maps_can_be_queried_and_grids_are_on_the_attribute_stack() {
    let mut gl = layer(SIZE, Api::Core);
    assert_eq!(gl.get_map1(Map1::Normal).coefficients().collect::<Vec<_>>(), [0.0, 0.0, 1.0]);
    gl.map2(
        Map2::Index,
        MapAxis::new(0.0, 1.0, 1, 2),
        MapAxis::new(5.0, 6.0, 2, 2),
        &[1.0, 2.0, 3.0, 4.0],
    );
    let map = gl.get_map2(Map2::Index);
    assert_eq!((map.order, map.domain), ([2, 2], [UNIT, [5.0, 6.0]]));
    assert_eq!(map.coefficients().collect::<Vec<_>>(), [1.0, 3.0, 2.0, 4.0]);
    gl.push_attrib(AttribMask::EVAL);
    gl.map_grid1(GridAxis::new(7, 1.0, 2.0));
    gl.pop_attrib();
    assert_eq!(gl.state().grids.curve, GridAxis { segments: 1, domain: UNIT });
}
