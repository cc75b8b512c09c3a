//! What ends a batch and what does not. The differential test also compares every one of its cases
//! with the same calls flushed after each draw.

use crate::common::{Gl, Picture, apis, assert_matches_driver, layer_picture, on_each_api};
use crate::routes::{MODEL_SIDES, Model, Route};
use crate::scenes::*;
use fixedgl::*;

/// Overlapping, blended blocks of every primitive, with some change of state between most.
fn crowd(gl: &mut dyn Gl, after_end: Calls) {
    let mut random = fastrand::Rng::with_seed(1);
    (1..=2).for_each(|name| soft_texture(gl, name));
    blend_by_alpha(gl);
    for &primitive in Primitive::ALL.iter().cycle().take(2000) {
        match random.u8(..40) {
            0 => gl.bind_texture(TEXTURE_2D, random.u32(0..3)),
            1 => gl.shade_model(*random.choice(ShadeModel::ALL).unwrap()),
            2 => gl.enable(Capability::Fog),
            3 => gl.disable(Capability::Fog),
            4 => gl.fog(FogParameter::Density(random.f32())),
            5 => texture(gl, InternalFormat::Rgba, &[random.u32(..).to_le_bytes()]),
            _ => gl.rotatef(random.f32() * 90.0, 0.0, 0.0, 1.0),
        }
        gl.begin(primitive);
        for _ in 0..random.u8(..8) {
            paint(gl, random.u32(..).to_le_bytes());
            gl.tex_coord2f(random.f32(), random.f32());
            gl.vertex3f(random.f32(), random.f32(), -random.f32());
        }
        gl.end();
        after_end(gl);
    }
}

#[test]
fn batched_output_is_that_of_flushing_after_every_end() {
    for api in apis() {
        let batched = layer_picture(SIZE, api, |gl| crowd(&mut **gl, |_| ()));
        let flushed = layer_picture(SIZE, api, |gl| crowd(&mut **gl, |gl| gl.flush()));
        assert!(!batched.is_blank());
        batched.assert_same(&flushed, "batched");
    }
}

#[test]
fn what_changes_no_drawn_state_ends_no_batch() {
    let harmless: [(&str, LayerCalls); 8] = [
        ("a colour", |gl| gl.color3f(0.5, 0.2, 0.1)),
        ("the modelview matrix", |gl| gl.rotatef(3.0, 0.0, 0.0, 1.0)),
        ("the projection", |gl| perspective(gl, 1.0, 2.0)),
        ("the alpha scale", |gl| gl.set_alpha_scale(gl.state().shading.color_scale.w * 0.9)),
        ("a switch and its undoing", |gl| {
            gl.enable(Capability::Blend);
            gl.disable(Capability::Blend);
        }),
        ("a binding and its undoing", |gl| {
            gl.bind_texture(TEXTURE_2D, 2);
            gl.bind_texture(TEXTURE_2D, 1);
        }),
        ("fog that is off", |gl| gl.fog(FogParameter::End(gl.state().fog.end + 1.0))),
        ("the attribute stack", |gl| {
            gl.push_attrib(AttribMask::all());
            gl.depth_func(Compare::Never);
            gl.pop_attrib();
        }),
    ];
    on_each_api(SIZE, |gl| {
        soft_texture(&mut **gl, 1);
        gl.set_alpha_scale(0.9);
        for (name, change) in harmless {
            for _ in 0..10 {
                quad(&mut **gl, WHOLE);
                change(gl);
            }
            assert_eq!(gl.end_frame().draw_calls, 1, "{name}");
        }
    });
}

#[test]
fn each_real_change_takes_one_draw_call() {
    on_each_api(SIZE, |gl| {
        (1..=3).for_each(|name| soft_texture(&mut **gl, name));
        for name in [1, 1, 2, 2, 2, 3, 1] {
            gl.bind_texture(TEXTURE_2D, name);
            for primitive in [Primitive::Polygon, Primitive::TriangleStrip, Primitive::Quads] {
                block(&mut **gl, primitive, &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
            }
        }
        let stats = gl.end_frame();
        assert_eq!((stats.draw_calls, stats.vertices, stats.programs_compiled), (4, 84, 1));
    });
}

#[test]
fn more_matrices_than_one_palette_holds_each_place_their_own_quad() {
    let picture = assert_matches_driver([128, 128], |gl| {
        for at in 0..128 * 128 {
            gl.load_identity();
            gl.translatef((at % 128) as f32 / 64.0 - 1.0, (at / 128) as f32 / 64.0 - 1.0, 0.0);
            paint(gl, [at as u8, (at / 128) as u8, 255, 255]);
            gl.rectf(0.0, 0.0, 1.0 / 64.0, 1.0 / 64.0);
        }
    });
    assert_eq!(picture.coverage(), 128 * 128);
}

#[test]
fn routes_that_alternate_keep_their_order_and_their_matrices() {
    let models = MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side));
    on_each_api(SIZE, |gl| {
        blend_by_alpha(&mut **gl);
        let mut pictures = [false, true].map(|mixed| {
            let mut random = fastrand::Rng::with_seed(2);
            let draws: Vec<_> = (models.iter())
                .flat_map(|model| Route::ALL.map(|route| (model, route)))
                .map(|(model, route)| model.load(gl, if mixed { route } else { Route::Immediate }))
                .collect();
            gl.clear(ClearMask::COLOR);
            for _ in 0..200 {
                let draw = &draws[random.usize(..draws.len())];
                for _ in 0..random.u8(1..4) {
                    gl.load_identity();
                    gl.translatef(random.f32() * 2.0 - 1.0, random.f32() * 2.0 - 1.0, 0.0);
                    gl.scalef(0.2, 0.2, 1.0);
                    draw(gl);
                }
            }
            Picture::of(gl)
        });
        pictures.reverse();
        pictures[0].assert_near(&pictures[1], "mixed routes");
    });
}
