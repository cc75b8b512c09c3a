//! Habits that are free on a software rasteriser, and dear on a GPU or in a browser.

use crate::common::{DriverCalls, apis, counting};
use crate::routes::{MODEL_SIDES, Model, Route};
use fixedgl::*;

/// Calls `check` with the calls of a warm frame, on each back end.
fn warm_calls<F: FnMut(&mut Context)>(
    prepare: impl Fn(&mut Context) -> F,
    check: impl Fn(DriverCalls),
) {
    for api in apis() {
        println!("on {api:?}");
        let host = Offscreen::new(64, 64, api.into()).unwrap();
        // SAFETY: the host is current until both are dropped, and these are its functions.
        let gl =
            unsafe { Context::from_loader(|name| counting(name, host.get_proc_address(name))) };
        let mut gl = gl.unwrap();
        let mut draw = prepare(&mut gl);
        let mut frame = || {
            gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
            draw(&mut gl);
            assert_eq!(gl.get_error(), None);
            gl.end_frame();
            // Or it would be up to the GPU when another set of streams is first used.
            gl.finish();
        };
        (0..8).for_each(|_| frame());
        let calls = DriverCalls::of(frame);
        assert!(calls.draws > 0);
        assert_eq!((calls.queries, calls.rewrites), (0, 0), "{calls:?}");
        check(calls);
    }
}

fn textured(gl: &mut Context) {
    let (target, texels) = (TextureTarget::Texture2D, Pixels::rgba(&[200; 8 * 8 * 4]));
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, [8, 8], texels);
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Linear));
    gl.enable(Capability::Texture2D);
}

#[test]
fn no_route_asks_the_driver_or_rewrites_a_buffer() {
    let models = MODEL_SIDES.map(|side| Model::new(Primitive::Quads, side));
    let prepare = |gl: &mut Context| {
        let on_each_route = |model| Route::ALL.map(|route| Model::load(model, gl, route));
        let draws: Vec<_> = models.iter().flat_map(on_each_route).collect();
        gl.enable(Capability::PolygonOffsetLine);
        move |gl: &mut Context| {
            for mode in [PolygonMode::Fill, PolygonMode::Line] {
                gl.polygon_mode(Face::FrontAndBack, mode);
                draws.iter().for_each(|draw| draw(gl));
            }
        }
    };
    warm_calls(prepare, |_| ());
}

#[test]
fn pixels_between_draws_ask_nothing_and_rewrite_nothing() {
    let prepare = |gl: &mut Context| {
        textured(gl);
        let mirror = gl.create_render_target([16, 16], InternalFormat::Rgba).unwrap();
        move |gl: &mut Context| {
            let (target, mut bytes) = (TextureTarget::Texture2D, [9; 4 * 4 * 4]);
            for _ in 0..5 {
                gl.rectf(-0.5, -0.5, 0.5, 0.5);
                gl.tex_sub_image_2d(target, 0, [0, 0], [4, 4], Pixels::rgba(&bytes));
                gl.rectf(-0.5, -0.5, 0.5, 0.5);
                gl.copy_tex_sub_image_2d(target, 0, [4, 4], [30, 30], [4, 4]);
                gl.read_pixels([30, 30], [4, 4], PixelsMut::rgba(&mut bytes)).unwrap();
                gl.window_pos2f(3.0, 3.0);
                gl.draw_pixels([4, 4], Pixels::rgba(&bytes));
                gl.bitmap([8, 2], [0.0; 2], [0.0; 2], &[0x5A; 8]);
                gl.draw_into(mirror, |gl| gl.rectf(0.0, 0.0, 1.0, 1.0));
            }
        }
    };
    warm_calls(prepare, |_| ());
}

#[test]
fn repeats_of_a_large_list_bind_nothing_again() {
    let model = Model::new(Primitive::Triangles, 40);
    let prepare = |gl: &mut Context| {
        let draw = model.load(gl, Route::List);
        move |gl: &mut Context| {
            for _ in 0..100 {
                gl.rotatef(1.0, 0.0, 0.0, 1.0);
                draw(gl);
            }
        }
    };
    warm_calls(prepare, |calls| assert!(calls.bindings < 20, "{calls:?}"));
}
