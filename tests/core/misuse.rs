//! A wrong call is recorded, changes nothing and never panics.

use crate::common::{Picture, on_each_api};
use crate::scenes::*;
use fixedgl::ErrorKind::*;
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

const NAN: f32 = f32::NAN;

#[test]
fn a_refused_call_names_itself_and_changes_nothing() {
    let calls: [(&str, ErrorKind, LayerCalls); _] = [
        ("end", InvalidOperation, |gl| gl.end()),
        ("pop_matrix", StackUnderflow, |gl| gl.pop_matrix()),
        ("pop_attrib", StackUnderflow, |gl| gl.pop_attrib()),
        ("fog", InvalidValue, |gl| gl.fog(FogParameter::Density(-1.0))),
        ("fog", InvalidValue, |gl| gl.fog(FogParameter::Density(NAN))),
        ("set_fog", InvalidValue, |gl| gl.set_fog(Fog::linear(NAN, 1.0, Vec4::ONE))),
        ("set_alpha_scale", InvalidValue, |gl| gl.set_alpha_scale(NAN)),
        ("set_color_scale", InvalidValue, |gl| gl.set_color_scale([0.5, NAN, 0.5, 0.5])),
        ("set_stage_limit", InvalidValue, |gl| gl.set_stage_limit(0)),
        ("set_stage_limit", InvalidValue, |gl| gl.set_stage_limit(9)),
        ("viewport", InvalidValue, |gl| gl.viewport(0, 0, -1, 1)),
        ("scissor", InvalidValue, |gl| gl.scissor(0, 0, 1, -1)),
        ("ortho", InvalidValue, |gl| gl.ortho(1.0, 1.0, 0.0, 1.0, 0.0, 1.0)),
        ("frustum", InvalidValue, |gl| gl.frustum(0.0, 1.0, 0.0, 1.0, -1.0, 1.0)),
        ("line_width", InvalidValue, |gl| gl.line_width(NAN)),
        ("point_size", InvalidValue, |gl| gl.point_size(0.0)),
        ("light", InvalidEnum, |gl| gl.light(8, LightParameter::SpotCutoff(1.0))),
        ("light", InvalidValue, |gl| gl.light(0, LightParameter::SpotCutoff(91.0))),
        ("material", InvalidValue, |gl| gl.material(Face::Back, MaterialParameter::Shininess(NAN))),
        ("clip_plane", InvalidEnum, |gl| gl.clip_plane(usize::MAX, Vec4::X)),
        ("active_texture", InvalidEnum, |gl| gl.active_texture(limits::IMAGE_UNITS)),
        ("multi_tex_coord", InvalidEnum, |gl| gl.multi_tex_coord2f(usize::MAX, 1.0, 1.0)),
        ("tex_env", InvalidValue, |gl| gl.tex_env(TexEnv::RgbScale(3.0))),
        ("tex_env", InvalidEnum, |gl| gl.tex_env(TexEnv::SourceRgb(3, CombineSource::Constant))),
        ("new_list", InvalidValue, |gl| gl.new_list(0, ListMode::Compile)),
        ("end_list", InvalidOperation, |gl| gl.end_list()),
        ("end_query", InvalidOperation, |gl| gl.end_query()),
    ];
    on_each_api(SIZE, |gl| {
        let observe =
            |gl: &Context| format!("{:?}", (gl.state(), gl.matrix(MatrixMode::Modelview)));
        for (name, kind, call) in calls {
            let before = observe(gl);
            call(gl);
            assert_eq!(gl.get_error().map(|misuse| (misuse.call, misuse.kind)), Some((name, kind)));
            assert!(observe(gl) == before, "{name} changed the state");
        }
        assert_usable(gl);
    });
}

#[test]
fn the_first_error_is_kept_until_it_is_read() {
    on_each_api(SIZE, |gl| {
        gl.pop_matrix();
        gl.end();
        assert_refused(gl, StackUnderflow);
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn a_call_that_is_refused_within_a_block_leaves_the_block_whole() {
    let calls: [LayerCalls; _] = [
        |gl| gl.begin(Primitive::Lines),
        |gl| gl.enable(Capability::Fog),
        |gl| gl.translatef(9.0, 0.0, 0.0),
        |gl| gl.clear(ClearMask::COLOR),
        |gl| gl.bind_texture(TEXTURE_2D, 4),
        |gl| gl.delete_texture(4),
        |gl| gl.rectf(0.0, 0.0, 1.0, 1.0),
        |gl| {
            gl.draw_arrays(
                Primitive::Points,
                &Arrays::new().vertex(Array::new(&[[0_f32; 2]])),
                0,
                1,
            )
        },
        |gl| gl.new_list(1, ListMode::Compile),
        |gl| gl.flush(),
        |gl| gl.upload(),
        |gl| _ = gl.end_frame(),
        |gl| gl.hand_over(|_| ()),
        |gl| assert!(gl.read_rgba([0, 0], [1, 1]).is_err()),
    ];
    on_each_api(SIZE, |gl| {
        for (index, call) in calls.into_iter().enumerate() {
            gl.clear(ClearMask::COLOR);
            gl.begin(Primitive::Triangles);
            gl.vertex2f(-1.0, -1.0);
            call(gl);
            gl.vertex2f(3.0, -1.0);
            gl.vertex2f(-1.0, 3.0);
            gl.end();
            assert_refused(gl, InvalidOperation);
            assert_eq!(Picture::of(gl).coverage(), 32 * 32, "call {index}");
        }
    });
}

#[test]
fn a_vertex_outside_a_block_joins_no_later_one() {
    on_each_api(SIZE, |gl| {
        gl.vertex2f(-1.0, -1.0);
        block(&mut **gl, Primitive::Triangles, &[[3.0, -1.0], [-1.0, 3.0]]);
        assert!(Picture::of(gl).is_blank());
    });
}

/// GL names no error for these, and leaves the picture open.
#[test]
fn numbers_that_are_not_finite_do_no_lasting_harm() {
    let states: [fn(&mut Context, f32); _] = [
        |_, _| (),
        |gl, wild| gl.load_matrix(Mat4::from_diagonal(Vec4::splat(wild))),
        |gl, wild| gl.rotatef(wild, wild, 1.0, 0.0),
        |gl, wild| gl.line_width(wild),
        |gl, wild| gl.point_size(wild),
        |gl, wild| gl.polygon_offset(wild, wild),
        |gl, wild| gl.depth_range(wild.into(), wild.into()),
        |gl, wild| gl.clip_plane(0, Vec4::splat(wild)),
        |gl, wild| gl.light(0, LightParameter::Position(Vec4::splat(wild))),
        |gl, wild| gl.point_parameter(PointParameter::SizeMin(wild)),
        |gl, wild| gl.point_parameter(PointParameter::Attenuation(Vec3::splat(wild))),
        |gl, wild| gl.tex_parameter(TEXTURE_2D, TexParameter::MinLod(wild)),
        |gl, wild| gl.viewport(wild as i32, wild as i32, wild as i32, wild as i32),
        |gl, wild| gl.scissor(wild as i32, wild as i32, wild as i32, wild as i32),
    ];
    let paths: [&[Capability]; 3] = [
        &[Capability::Lighting, Capability::Light0, Capability::ScissorTest],
        &[Capability::LineStipple, Capability::PolygonOffsetLine, Capability::ClipPlane0],
        &[Capability::LineSmooth, Capability::PointSmooth],
    ];
    on_each_api(SIZE, |gl| {
        for wild in [NAN, f32::INFINITY, f32::MIN, 1e30, 1e-42] {
            for (state, path) in states.iter().flat_map(|state| paths.map(|path| (state, path))) {
                gl.push_attrib(AttribMask::all());
                soft_texture(&mut **gl, 1);
                gl.polygon_mode(Face::Back, PolygonMode::Line);
                path.iter().for_each(|&capability| gl.enable(capability));
                state(gl, wild);
                for primitive in [Primitive::Points, Primitive::LineLoop, Primitive::TriangleStrip]
                {
                    gl.begin(primitive);
                    for [x, y, w] in [
                        [0.0, 0.0, 1.0],
                        [0.0, 0.5, 1.0],
                        [0.5, 0.0, 1.0],
                        [wild, 0.0, 1.0],
                        [0.1, 0.2, wild],
                    ] {
                        gl.color4f(x, y, w, x);
                        gl.vertex4f(x, y, 0.0, w);
                    }
                    gl.end();
                }
                gl.load_identity();
                gl.pop_attrib();
                gl.get_error();
                assert_usable(gl);
            }
        }
    });
}
