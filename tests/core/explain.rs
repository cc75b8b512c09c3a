//! A black screen explains itself, and a refused call tells where it was made.

use crate::common::{Picture, layer, on_each_api};
use crate::scenes::*;
use fixedgl::explain::Cause;
use fixedgl::*;

fn frame(gl: &mut Context, mistake: LayerCalls) {
    gl.clear(ClearMask::COLOR);
    mistake(gl);
    gl.begin(Primitive::Quads);
    for corner in [[-1, -1], [1, -1], [1, 1], [-1, 1]] {
        gl.tex_coord2i(corner[0], corner[1]);
        gl.vertex2iv(corner);
    }
    gl.end();
    gl.end_frame();
}

fn projected(gl: &mut Context, z: f64) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.perspective(60.0, 1.0, 2.0, 10.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.translated(0.0, 0.0, z);
}

#[rustfmt::skip]
const HIDING: &[(LayerCalls, Cause)] = &[
    (|gl| gl.viewport(0, 0, 0, 9), Cause::EmptyViewport),
    (|gl| { gl.scissor(40, 0, 9, 9); gl.enable(Capability::ScissorTest) }, Cause::Scissored),
    (|gl| { gl.front_face(Winding::Clockwise); gl.enable(Capability::CullFace) }, Cause::Culled),
    (|gl| gl.scalef(f32::NAN, 1.0, 1.0), Cause::NotFinite),
    (|gl| gl.scalef(0.0, 1.0, 1.0), Cause::NoArea),
    (|gl| projected(gl, 5.0), Cause::BehindTheEye),
    (|gl| projected(gl, -1.0), Cause::BeforeNearPlane),
    (|gl| projected(gl, -20.0), Cause::BeyondFarPlane),
    (|gl| gl.translate([3.0, 0.0, 0.0]), Cause::BesideTheView),
    (|gl| { gl.clip_plane(0, [1.0, 0.0, 0.0, -2.0]); gl.enable(Capability::ClipPlane0) }, Cause::ClipPlane),
    (|gl| { gl.alpha_func(Compare::Greater, 0.5); gl.enable(Capability::AlphaTest); gl.set_alpha_scale(0.4) }, Cause::AlphaRejected),
    (|gl| { blend_by_alpha(gl); gl.color4f(1.0, 1.0, 1.0, 0.0) }, Cause::Transparent),
    (|gl| gl.color_mask([false; 4]), Cause::ColorMasked),
    (|gl| gl.color3f(0.0, 0.0, 0.0), Cause::SameAsClearColor),
    (|gl| { gl.set_fog(Fog::linear(0.0, 1.0, [0.0; 4])); gl.enable(Capability::Fog); projected(gl, -5.0) }, Cause::FullyFogged),
    (|gl| { gl.depth_func(Compare::Never); gl.enable(Capability::DepthTest) }, Cause::DepthNeverPasses),
    (|gl| gl.new_list(1, ListMode::Compile), Cause::ListLeftOpen),
    (|gl| { gl.begin(Primitive::Points); gl.end_frame(); gl.end(); gl.color_mask([false; 4]) }, Cause::BlockLeftOpen),
];

#[test]
fn each_cause_of_a_black_screen_is_named() {
    for &(mistake, cause) in HIDING {
        let gl = &mut layer(SIZE, Api::Core);
        let why = gl.explain(|gl| frame(gl, mistake));
        assert!(why.has(cause) && why.shown == 0, "not {cause:?}: {why}");
        assert!(Picture::of(gl).pixels().all(|pixel| pixel.2[..3] == [0; 3]), "{cause:?} shows");
    }
}

#[test]
fn mistakes_are_named_though_something_shows() {
    fn unfiltered(gl: &mut Context) {
        gl.bind_texture(TEXTURE_2D, 7);
        gl.tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgb, [2, 2], Pixels::rgba(&[9; 16]));
        gl.enable(Capability::Texture2D);
    }
    let mistakes: [(LayerCalls, Cause); 4] = [
        (unfiltered, Cause::MissingMipmaps { unit: 0, texture: 7 }),
        (|gl| gl.enable(Capability::Texture2D), Cause::NoImage { unit: 0, texture: 0 }),
        (|gl| gl.enable(Capability::Lighting), Cause::NoLight),
        (|gl| gl.enable(Capability::DepthTest), Cause::DepthNeverCleared),
    ];
    for (mistake, cause) in mistakes {
        let why = layer(SIZE, Api::Core).explain(|gl| frame(gl, mistake));
        assert!(why.has(cause) && cause.is_mistake() && why.findings.len() == 1, "{why}");
    }
    let why = layer(SIZE, Api::Core).explain(|gl| quad(gl, WHOLE));
    assert!(why.has(Cause::NoEndFrame), "{why}");
}

#[test]
fn a_sound_frame_has_no_findings_and_the_same_picture() {
    on_each_api(SIZE, |gl| {
        frame(gl, |gl| soft_texture(gl, 1));
        let unwatched = Picture::of(gl);
        let why = gl.explain(|gl| frame(gl, |_| ()));
        assert_eq!(why.to_string(), "1 of 1 draws can show");
        Picture::of(gl).assert_same(&unwatched, "explained");
    });
}

#[test]
fn a_refused_call_has_the_callers_line() {
    let gl = &mut layer(SIZE, Api::Core);
    let line_of = |gl: &mut Context| gl.get_error().map(|it| (it.caller.file(), it.caller.line()));
    gl.pop_matrix();
    assert_eq!(line_of(gl), Some((file!(), line!() - 1)));
    gl.new_list(1, ListMode::Compile);
    gl.line_width(-1.0);
    gl.end_list();
    gl.call_list(1);
    assert_eq!(line_of(gl), Some((file!(), line!() - 3)));
    gl.end();
    assert_eq!(line_of(gl), Some((file!(), line!() - 1)));
}
