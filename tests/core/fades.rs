//! The alpha scale: its three methods, the choice among them, and every way of submitting.

use crate::common::{Gl, Picture, assert_matches_driver, driver_picture, on_each_api};
use crate::routes::{MODEL_SIDES, Model, Route};
use crate::scenes::*;
use fixedgl::glam::Vec4;
use fixedgl::*;

const METHODS: [FadeMethod; 3] = [FadeMethod::Texture, FadeMethod::Vertex, FadeMethod::Uniform];

fn drawn(gl: &mut Headless, draw: impl FnOnce(&mut Context)) -> Picture {
    gl.clear(ClearMask::COLOR);
    draw(gl);
    assert_eq!(gl.get_error(), None);
    Picture::of(gl)
}

fn whole_quad(gl: &mut Context) {
    quad(gl, WHOLE);
}

/// What a scale means, in the driver's terms: one more stage that multiplies by a constant.
fn scale_by_stage(gl: &mut dyn Gl, scale: Vec4) {
    gl.active_texture(7);
    gl.bind_texture(TEXTURE_2D, 99);
    texture(gl, InternalFormat::Rgba, &[WHITE]);
    gl.tex_env(TexEnv::Mode(EnvMode::Combine));
    gl.tex_env(TexEnv::SourceRgb(0, CombineSource::Constant));
    gl.tex_env(TexEnv::SourceAlpha(0, CombineSource::Constant));
    gl.tex_env(TexEnv::Color(scale));
    gl.active_texture(0);
}

#[test]
fn every_method_fades_every_route_as_a_constant_stage_would() {
    let setup = |gl: &mut dyn Gl| {
        soft_texture(gl, 1);
        gl.point_size(3.0);
    };
    let primitives = [Primitive::Triangles, Primitive::Points];
    for (primitive, side) in primitives.iter().flat_map(|&it| MODEL_SIDES.map(|side| (it, side))) {
        let model = Model::new(primitive, side);
        let expected = [0.3, 0.85, 1.0].map(|alpha| {
            let picture = driver_picture(SIZE, |gl| {
                setup(gl);
                scale_by_stage(gl, Vec4::ONE.with_w(alpha));
                model.draw_immediately(gl);
            });
            (alpha, picture)
        });
        on_each_api(SIZE, |gl| {
            setup(&mut **gl);
            for route in Route::ALL {
                let draw = model.load(gl, route);
                for method in METHODS {
                    gl.set_fade_method(method);
                    // Ending on 1 shows that the original colours were kept.
                    for (alpha, picture) in &expected {
                        gl.set_alpha_scale(*alpha);
                        let what = format!("{primitive:?} {side} {route:?} {method:?} {alpha}");
                        drawn(gl, &draw).assert_near(picture, &what);
                        assert_eq!(
                            gl.fade_method_used(),
                            (*alpha < 1.0).then_some(method),
                            "{what}"
                        );
                    }
                }
            }
        });
    }
}

#[test]
fn one_frame_can_hold_a_model_at_several_alphas() {
    let scales = [0.2, 0.7, 1.0, 0.2];
    let in_columns = |gl: &mut dyn Gl, column: usize| {
        gl.load_identity();
        gl.translatef(column as f32 / 2.0 - 0.75, 0.0, 0.0);
        gl.scalef(0.25, 1.0, 1.0);
    };
    for model in MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side)) {
        let expected = driver_picture(SIZE, |gl| {
            for (column, alpha) in scales.into_iter().enumerate() {
                in_columns(gl, column);
                scale_by_stage(gl, Vec4::ONE.with_w(alpha));
                model.draw_immediately(gl);
            }
        });
        on_each_api(SIZE, |gl| {
            for (route, method) in Route::ALL.iter().flat_map(|&it| METHODS.map(|by| (it, by))) {
                let draw = model.load(gl, route);
                gl.set_fade_method(method);
                let picture = drawn(gl, |gl| {
                    for (column, alpha) in scales.into_iter().enumerate() {
                        in_columns(gl, column);
                        gl.set_alpha_scale(alpha);
                        draw(gl);
                    }
                });
                picture.assert_near(&expected, &format!("{route:?} {method:?}"));
            }
        });
    }
}

#[test]
fn each_of_the_256_alphas_is_exact() {
    on_each_api(SIZE, |gl| {
        pixel_coordinates(&mut **gl);
        for method in METHODS {
            gl.set_fade_method(method);
            let picture = drawn(gl, |gl| {
                for alpha in 0..=255_u8 {
                    let [x, y] = [alpha % 16, alpha / 16].map(f32::from);
                    gl.set_alpha_scale(f32::from(alpha) / 255.0);
                    gl.rectf(x, y, x + 1.0, y + 1.0);
                }
            });
            for alpha in 0..=255_u8 {
                let found = picture.at((alpha % 16).into(), (alpha / 16).into());
                assert_eq!(found, [255, 255, 255, alpha], "{method:?}");
            }
        }
    });
}

#[test]
fn scale_0_is_invisible_and_scale_1_is_no_scale() {
    let model = Model::new(Primitive::Triangles, 8);
    on_each_api(SIZE, |gl| {
        soft_texture(&mut **gl, 1);
        blend_by_alpha(&mut **gl);
        let plain = drawn(gl, |gl| model.draw_immediately(gl));
        for method in METHODS {
            gl.set_fade_method(method);
            for (invisible, whole) in [(0.0, 1.0), (-3.0, 7.0)] {
                gl.set_alpha_scale(invisible);
                assert!(drawn(gl, |gl| model.draw_immediately(gl)).is_blank(), "{method:?}");
                gl.set_alpha_scale(whole);
                drawn(gl, |gl| model.draw_immediately(gl)).assert_same(&plain, "scale 1");
                assert_eq!(gl.fade_method_used(), None);
            }
        }
    });
}

/// States in which one stage is in use, and whether vertex alpha reaches the fragment in proportion.
const STATES: [(Calls, bool); 9] = [
    (|_| (), true),
    (|gl| gl.tex_env(TexEnv::Mode(EnvMode::Decal)), true),
    (|gl| gl.tex_env(TexEnv::Mode(EnvMode::Replace)), false),
    (|gl| gl.enable(Capability::Lighting), false),
    (
        |gl| {
            [Capability::Lighting, Capability::ColorMaterial]
                .into_iter()
                .for_each(|it| gl.enable(it))
        },
        true,
    ),
    (|gl| combine(gl, TexEnv::CombineAlpha(CombineFunction::AddSigned)), false),
    (|gl| combine(gl, TexEnv::AlphaScale(2.0)), false),
    (|gl| combine(gl, TexEnv::OperandRgb(1, CombineOperand::SrcAlpha)), false),
    (|gl| combine(gl, TexEnv::SourceAlpha(0, CombineSource::PrimaryColor)), false),
];

fn combine(gl: &mut dyn Gl, setting: TexEnv) {
    gl.tex_env(TexEnv::Mode(EnvMode::Combine));
    gl.tex_env(setting);
}

#[test]
fn auto_takes_a_free_stage_then_vertex_alpha_then_the_uniform() {
    let model = Model::new(Primitive::Triangles, 3);
    for (index, (state, vertex_alpha_works)) in STATES.into_iter().enumerate() {
        let expected = driver_picture(SIZE, |gl| {
            soft_texture(gl, 1);
            state(gl);
            scale_by_stage(gl, Vec4::ONE.with_w(0.6));
            model.draw_immediately(gl);
        });
        let fallback = if vertex_alpha_works { FadeMethod::Vertex } else { FadeMethod::Uniform };
        on_each_api(SIZE, |gl| {
            soft_texture(&mut **gl, 1);
            state(&mut **gl);
            gl.set_alpha_scale(0.6);
            for (stages, wanted, used) in [
                (2, FadeMethod::Auto, FadeMethod::Texture),
                (1, FadeMethod::Auto, fallback),
                (1, FadeMethod::Texture, fallback),
                (1, FadeMethod::Vertex, fallback),
            ] {
                gl.set_stage_limit(stages);
                gl.set_fade_method(wanted);
                let what = format!("state {index}, {stages} stages, {wanted:?}");
                drawn(gl, |gl| model.draw_immediately(gl)).assert_near(&expected, &what);
                assert_eq!(gl.fade_method_used(), Some(used), "{what}");
            }
        });
    }
}

#[test]
fn with_all_eight_stages_in_use_the_fade_falls_back() {
    on_each_api(SIZE, |gl| {
        gl.set_alpha_scale(0.4);
        for unit in 0..limits::TEXTURE_UNITS {
            gl.active_texture(unit);
            texture(&mut **gl, InternalFormat::Rgba, &[RED]);
            assert_eq!(drawn(gl, whole_quad).at(16, 16), [255, 0, 0, 102]);
        }
        assert_eq!(gl.end_frame().fades, FadeCounts { texture: 7, vertex: 1, uniform: 0 });
    });
}

#[test]
fn the_scale_comes_after_clamping_and_before_the_alpha_test() {
    on_each_api(SIZE, |gl| {
        gl.enable(Capability::AlphaTest);
        gl.alpha_func(Compare::Greater, 0.5);
        gl.color4f(1.0, 0.0, 0.0, 3.0);
        for method in METHODS {
            gl.set_fade_method(method);
            for (order, alpha, expected) in [
                (FadeOrder::BeforeAlphaTest, 0.6, [255, 0, 0, 153]),
                (FadeOrder::BeforeAlphaTest, 0.4, NOTHING),
                (FadeOrder::AfterAlphaTest, 0.4, [255, 0, 0, 102]),
            ] {
                gl.set_fade_order(order);
                gl.set_alpha_scale(alpha);
                assert_eq!(drawn(gl, whole_quad).at(16, 16), expected, "{method:?} {order:?}");
            }
        }
    });
}

#[test]
fn a_colour_scale_multiplies_every_channel_before_fog() {
    let (model, scale) = (Model::new(Primitive::Triangles, 8), Vec4::new(0.9, 0.5, 0.2, 0.7));
    let setup = |gl: &mut dyn Gl| {
        soft_texture(gl, 1);
        gl.enable(Capability::Fog);
        gl.set_fog(Fog::linear(0.0, 4.0, Vec4::ONE));
        gl.translatef(0.0, 0.0, -0.6);
    };
    let expected = driver_picture(SIZE, |gl| {
        setup(gl);
        scale_by_stage(gl, scale);
        model.draw_immediately(gl);
    });
    on_each_api(SIZE, |gl| {
        setup(&mut **gl);
        gl.set_color_scale(scale);
        for (route, method) in Route::ALL.iter().flat_map(|&it| METHODS.map(|by| (it, by))) {
            let draw = model.load(gl, route);
            gl.set_fade_method(method);
            drawn(gl, draw).assert_near(&expected, &format!("{route:?} {method:?}"));
        }
    });
}

#[test]
fn what_the_layer_rasterises_itself_fades_too() {
    let model = Model::new(Primitive::Triangles, 3);
    on_each_api(SIZE, |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.enable(Capability::LineStipple);
        gl.line_stipple(2, 0x7777);
        let opaque = drawn(gl, |gl| model.draw_immediately(gl));
        let halved = opaque.pixels().flat_map(|(.., [r, g, b, a])| [r, g, b, a / 2]);
        let expected = Picture::new(SIZE, halved.collect());
        gl.set_alpha_scale(0.5);
        for (route, method) in Route::ALL.iter().flat_map(|&it| METHODS.map(|by| (it, by))) {
            let draw = model.load(gl, route);
            gl.set_fade_method(method);
            drawn(gl, draw).assert_near(&expected, &format!("{route:?} {method:?}"));
        }
    });
}

#[test]
fn the_caller_never_sees_the_ramp() {
    on_each_api(SIZE, |gl| {
        texture(&mut **gl, InternalFormat::Rgba, &[RED]);
        // The unit that the ramp will take has settings that would spoil it.
        gl.active_texture(1);
        gl.bind_texture(TEXTURE_2D, 5);
        texture(&mut **gl, InternalFormat::Rgba, &[BLUE]);
        gl.disable(Capability::Texture2D);
        gl.tex_env(TexEnv::Mode(EnvMode::Replace));
        gl.enable(Capability::TextureGenS);
        gl.matrix_mode(MatrixMode::Texture);
        gl.translatef(0.3, 0.0, 0.0);
        gl.set_stage_limit(2);
        gl.set_alpha_scale(0.4);

        let observe = |gl: &Context| {
            let state = gl.state();
            format!("{:?}", (&state.units, state.enables, gl.matrix(MatrixMode::Texture)))
        };
        let before = observe(gl);
        assert_eq!(drawn(gl, whole_quad).at(16, 16), [255, 0, 0, 102]);
        assert_eq!(gl.fade_method_used(), Some(FadeMethod::Texture));
        assert_eq!(observe(gl), before);

        gl.set_alpha_scale(1.0);
        gl.enable(Capability::Texture2D);
        assert_eq!(drawn(gl, whole_quad).at(16, 16), BLUE);
    });
}

#[test]
fn a_ramp_built_by_hand_fades_like_the_scale() {
    let model = Model::new(Primitive::Triangles, 3);
    let ramp: [[u8; 4]; 256] = std::array::from_fn(|alpha| [255, 255, 255, alpha as u8]);
    for alpha in [0.0, 0.37, 1.0] {
        let by_hand = assert_matches_driver(SIZE, |gl| {
            soft_texture(gl, 1);
            gl.active_texture(1);
            gl.enable(Capability::Texture2D);
            let texels = Pixels::rgba(ramp.as_flattened());
            gl.tex_image_2d(TEXTURE_2D.into(), 0, InternalFormat::Rgba, [256, 1], texels);
            gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Linear));
            gl.tex_parameter(TEXTURE_2D, TexParameter::WrapS(Wrap::ClampToEdge));
            gl.matrix_mode(MatrixMode::Texture);
            gl.translatef((255.0 * alpha + 0.5) / 256.0, 0.0, 0.0);
            gl.scalef(0.0, 0.0, 0.0);
            model.draw_immediately(gl);
        });
        on_each_api(SIZE, |gl| {
            soft_texture(&mut **gl, 1);
            gl.set_alpha_scale(alpha);
            drawn(gl, |gl| model.draw_immediately(gl)).assert_near(&by_hand, "the scale");
        });
    }
}
