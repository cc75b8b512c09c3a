//! Shaders keep the layer's promises: batches, equal depths and fades.

use crate::common::{Picture, on_each_api};
use fixedgl::glam::{Mat2, vec2, vec4};
use fixedgl::program::ShaderKind::{Fragment, Vertex};
use fixedgl::*;

const TRANSFORM: &str = "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }";

#[test]
fn matrices_and_attributes_end_no_batch() {
    let vertex = "attribute mat2 turn; void main() { gl_FrontColor = vec4(turn[1], gl_NormalMatrix[0].x, 1.0);
        gl_Position = gl_ProjectionMatrix * (gl_ModelViewMatrix * gl_Vertex); }";
    on_each_api([8, 1], |gl| {
        let program = gl.build_program(&[(Vertex, vertex)]).unwrap();
        let turn = gl.attrib_location(program, "turn").unwrap().unwrap();
        gl.use_program(program);
        for column in 0..8_u8 {
            gl.vertex_attrib(turn + 1, vec4(f32::from(column) / 255.0, 1.0, 0.0, 0.0));
            gl.rectf(-1.0, -1.0, -0.75, 1.0);
            gl.translatef(0.25, 0.0, 0.0);
        }
        assert_eq!(gl.end_frame().draw_calls, 1);
        assert!(Picture::of(gl).pixels().all(|(x, _, pixel)| pixel == [x as u8, 255, 255, 255]));
    });
}

#[test]
fn uniforms_that_keep_changing_stop_ending_batches() {
    let vertex = "uniform mat2 turn; uniform vec2 place; uniform float shade;
        void main() { gl_Position = vec4(turn * gl_Vertex.xy + place, shade, 1.0); }";
    let fragment =
        "uniform float shade, blue; void main() { gl_FragColor = vec4(shade, 0.0, blue, 1.0); }";
    on_each_api([128, 1], |gl| {
        let program = gl.build_program(&[(Vertex, vertex), (Fragment, fragment)]).unwrap();
        let [turn, place, shade, blue] = ["turn", "place", "shade", "blue"]
            .map(|name| gl.uniform_location(program, name).unwrap());
        gl.use_program(program);
        gl.uniform(turn, Mat2::IDENTITY);
        for (frame, most_calls) in [(0_u8, 32), (255, 1)] {
            gl.uniform(blue, f32::from(frame));
            for column in 0..128_u8 {
                gl.uniform(place, vec2(f32::from(column) / 64.0, 0.0));
                gl.uniform(shade, f32::from(column) / 255.0);
                gl.rectf(-1.0, -1.0, -1.0 + 1.0 / 64.0, 1.0);
            }
            assert!(gl.end_frame().draw_calls <= most_calls);
            assert!(
                Picture::of(gl).pixels().all(|(x, _, pixel)| pixel == [x as u8, 0, frame, 255])
            );
        }
    });
}

#[test]
fn ftransform_reaches_the_depths_of_fixed_function() {
    on_each_api([64, 64], |gl| {
        let program = gl.build_program(&[(Vertex, TRANSFORM)]).unwrap();
        gl.enable(Capability::DepthTest);
        gl.frustum(-0.7, 0.7, -0.7, 0.7, 0.9, 37.0);
        gl.translatef(0.1, 0.2, -3.3);
        gl.rotatef(53.0, 0.9, 0.4, 0.1);
        for (near, far) in [(0.0, 1.0), (0.9, 0.1)] {
            gl.depth_range(near, far);
            let pictures =
                [(None, Compare::Always), (Some(program), Compare::Equal)].map(|(used, test)| {
                    gl.clear(ClearMask::COLOR);
                    gl.use_program(used);
                    gl.depth_func(test);
                    gl.rectf(-1.3, -1.1, 1.7, 1.2);
                    Picture::of(gl)
                });
            assert!(!pictures[0].is_blank());
            pictures[1].assert_same(&pictures[0], "the second pass");
        }
    });
}

#[test]
fn the_alpha_scale_fades_a_shader() {
    on_each_api([1, 1], |gl| {
        let program = gl.build_program(&[(Fragment, "void main() { gl_FragColor = vec4(0.8); }")]);
        gl.use_program(program.unwrap());
        gl.set_alpha_scale(0.5);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        Picture::of(gl).assert_pixel(0, 0, [204, 204, 204, 102]);
    });
}
