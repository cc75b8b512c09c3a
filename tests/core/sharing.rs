//! Layers that share objects, and a layer that shares its GL context with other code.

use crate::common::{Picture, apis, on_each_api};
use crate::routes::{Model, Route};
use crate::scenes::*;
use fixedgl::glow::HasContext;
use fixedgl::*;

/// Runs `test` with two layers of one share group, which take turns on one GL context.
fn with_two_layers(test: impl Fn([&mut Context; 2], &dyn Fn() -> Picture)) {
    for api in apis() {
        let offscreen = Offscreen::new(SIZE[0], SIZE[1], api.into()).unwrap();
        // SAFETY: the context stays current, outlives the layers, and shares objects with itself.
        let [mut first, mut second] = unsafe {
            let attach = || Context::from_glow(offscreen.glow().clone()).unwrap();
            let [first, mut second] = [attach(), attach()];
            second.join(&first.share_group());
            [first, second]
        };
        test([&mut first, &mut second], &|| Picture::new(SIZE, offscreen.read_rgba().unwrap()));
        assert_eq!([first.get_error(), second.get_error()], [None; 2]);
    }
}

fn turn<T>(gl: &mut Context, calls: impl FnOnce(&mut Context) -> T) -> T {
    gl.hand_over(|_| ());
    let result = calls(gl);
    gl.finish();
    result
}

fn show_texture(gl: &mut Context, name: u32) {
    gl.enable(Capability::Texture2D);
    gl.bind_texture(TEXTURE_2D, name);
    quad(gl, WHOLE);
}

fn make_texture(gl: &mut Context, name: u32, color: [u8; 4]) {
    gl.bind_texture(TEXTURE_2D, name);
    texture(gl, InternalFormat::Rgba, &[color]);
}

#[test]
fn textures_are_shared_but_for_texture_0() {
    with_two_layers(|[first, second], picture| {
        turn(first, |gl| [0, 1].map(|name| make_texture(gl, name, RED)));
        turn(second, |gl| show_texture(gl, 1));
        assert_eq!(picture().at(16, 16), RED);
        turn(second, |gl| show_texture(gl, 0));
        assert_eq!(picture().at(16, 16), WHITE);
        assert_ne!(first.gen_texture(), second.gen_texture());
    });
}

#[test]
fn a_deleted_texture_lives_on_where_it_is_still_bound() {
    with_two_layers(|[first, second], picture| {
        turn(first, |gl| make_texture(gl, 1, RED));
        turn(second, |gl| {
            gl.delete_texture(1);
            make_texture(gl, 1, GREEN);
        });
        turn(first, |gl| quad(gl, WHOLE));
        assert_eq!(picture().at(16, 16), RED);
        turn(first, |gl| show_texture(gl, 1));
        assert_eq!(picture().at(16, 16), GREEN);
    });
}

#[test]
fn lists_meshes_and_buffers_that_are_on_the_gpu_draw_in_both() {
    let model = Model::new(Primitive::Triangles, 14);
    with_two_layers(|[first, second], picture| {
        for route in [Route::List, Route::Mesh, Route::SettledBuffer] {
            let draw = turn(first, |gl| model.load(gl, route));
            let [one, other] = [&mut *first, &mut *second].map(|gl| {
                turn(gl, |gl| gl.clear(ClearMask::COLOR));
                turn(gl, &draw);
                picture()
            });
            assert!(!one.is_blank());
            other.assert_same(&one, &format!("{route:?}"));
        }
    });
}

#[test]
fn a_layer_that_joins_a_group_forgets_its_own_lists() {
    with_two_layers(|[first, _], _| {
        let (glow, group) = (first.hand_over(Clone::clone), first.share_group());
        // SAFETY: as for the other two layers.
        let mut late = unsafe { Context::from_glow(glow) }.unwrap();
        for (gl, width) in [(&mut *first, 2.0), (&mut late, 3.0)] {
            gl.new_list(1, ListMode::Compile);
            gl.line_width(width);
            gl.end_list();
            gl.call_list(1);
        }
        // SAFETY: both are on one GL context.
        unsafe { late.join(&group) };
        late.call_list(1);
        assert_eq!(late.state().line.width, 2.0);
    });
}

#[test]
fn objects_outlive_the_layer_that_made_them() {
    with_two_layers(|[first, _], picture| {
        let (glow, group) = (first.hand_over(Clone::clone), first.share_group());
        // SAFETY: as for the other two layers.
        let mut passing = unsafe {
            let mut layer = Context::from_glow(glow).unwrap();
            layer.join(&group);
            layer
        };
        turn(&mut passing, |gl| make_texture(gl, 1, BLUE));
        drop(passing);
        turn(first, |gl| show_texture(gl, 1));
        assert_eq!(picture().at(16, 16), BLUE);
    });
}

#[test]
fn whatever_other_code_leaves_behind_is_undone() {
    on_each_api(SIZE, |gl| {
        make_texture(gl, 1, RED);
        quad(&mut **gl, LEFT);
        // SAFETY: the context is current, and these calls only set state.
        gl.hand_over(|glow| unsafe {
            let tests = [glow::SCISSOR_TEST, glow::STENCIL_TEST, glow::DEPTH_TEST, glow::CULL_FACE];
            tests
                .into_iter()
                .chain([glow::BLEND, glow::RASTERIZER_DISCARD])
                .for_each(|it| glow.enable(it));
            glow.blend_func(glow::ZERO, glow::ZERO);
            glow.scissor(0, 0, 1, 1);
            glow.viewport(0, 0, 1, 1);
            glow.color_mask(false, false, false, false);
            glow.cull_face(glow::FRONT_AND_BACK);
            glow.bind_texture(glow::TEXTURE_2D, None);
            glow.bind_sampler(0, Some(glow.create_sampler().unwrap()));
            glow.active_texture(glow::TEXTURE5);
            glow.pixel_store_i32(glow::UNPACK_SKIP_PIXELS, 1);
            glow.bind_buffer(glow::PIXEL_UNPACK_BUFFER, Some(glow.create_buffer().unwrap()));
            (0..4).for_each(|point| glow.bind_buffer_base(glow::UNIFORM_BUFFER, point, None));
        });
        texture(&mut **gl, InternalFormat::Rgba, &[GREEN; 4]);
        quad(&mut **gl, RIGHT);
        let picture = Picture::of(gl);
        assert_eq!([picture.at(8, 16), picture.at(24, 16)], [RED, GREEN]);
    });
}
