//! How many draw calls a queue of repeats takes, and that gathering them changes no pixel.

use fixedgl::fade::{Body, DistanceFade, FadeQueue, FadingObject, Model};
use fixedgl::glam::{Vec2, Vec3, vec3};
use fixedgl::{
    Capability, ClearMask, Compare, Context, FadeMethod, Headless, MatrixMode, Mesh, MeshVertex,
    Primitive,
};

use crate::common::{Picture, on_each_api};

const SIZE: [u32; 2] = [128, 128];

/// Two discs, one behind the other, within 1 of the origin. It is large enough to be instanced.
fn discs(color: [u8; 4]) -> Mesh {
    let corner = |index: u16| {
        let around = Vec2::from_angle(f32::from(index % 50) * std::f32::consts::TAU / 50.0) * 0.8;
        let position = around.extend(if index < 50 { -0.5 } else { 0.5 }).into();
        MeshVertex { position, color, ..MeshVertex::default() }
    };
    let fans = [0, 50].map(|first| (1..49).flat_map(move |at| [first, first + at, first + at + 1]));
    let indices = Vec::from_iter(fans.into_iter().flatten());
    Mesh::new(Primitive::Triangles, &Vec::from_iter((0..100).map(corner)), &indices).unwrap()
}

/// Objects of two models in turn, which fade out between 20 and 60.
fn objects(positions: impl Iterator<Item = Vec3>, body: Body) -> Vec<FadingObject> {
    let fade = DistanceFade::new(20.0, 60.0).unwrap();
    let model = |index: u32| Model { id: index % 2, center: Vec3::ZERO, radius: 1.0 };
    (0..)
        .zip(positions)
        .map(|(i, at)| FadingObject::new(at, fade, body).of_model(model(i)))
        .collect()
}

fn scattered(body: Body) -> Vec<FadingObject> {
    let mut random = fastrand::Rng::with_seed(4);
    let mut place = || {
        let ray = vec3(random.f32() - 0.5, random.f32() - 0.5, -1.0);
        ray * (10.0 + 40.0 * random.f32())
    };
    objects((0..300).map(|_| place()), body)
}

fn frame(gl: &mut Headless, meshes: &[Mesh], objects: &mut [FadingObject]) -> (Picture, usize) {
    let mut queue = FadeQueue::new();
    queue.arrange(Vec3::ZERO, objects.iter_mut().enumerate());
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.frustum(-0.5, 0.5, -0.5, 0.5, 1.0, 100.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.enable(Capability::DepthTest);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
    queue.draw(gl, |gl: &mut Context, &index| {
        let Vec3 { x, y, z } = objects[index].position;
        gl.load_identity();
        gl.translatef(x, y, z);
        gl.draw_mesh(&meshes[index % meshes.len()]);
    });
    let draw_calls = gl.end_frame().draw_calls;
    assert_eq!(gl.get_error(), None);
    (Picture::of(gl), draw_calls)
}

fn two_meshes() -> [Mesh; 2] {
    [[255, 40, 0, 200], [0, 200, 255, 200]].map(discs)
}

fn forget_models(objects: &mut [FadingObject]) -> &mut [FadingObject] {
    objects.iter_mut().for_each(|object| object.model = None);
    objects
}

#[test]
fn repeats_of_one_mesh_are_one_draw_call_in_each_pass() {
    on_each_api(SIZE, |gl| {
        gl.alpha_func(Compare::Greater, 0.5);
        for method in [FadeMethod::Auto, FadeMethod::Uniform] {
            gl.set_fade_method(method);
            for body in [Body::Solid, Body::Cutout] {
                gl.set_enabled(Capability::AlphaTest, body == Body::Cutout);
                let objects = &mut scattered(body)[..60];
                let (_, draw_calls) = frame(gl, &two_meshes()[..1], forget_models(objects));
                assert_eq!(draw_calls, 2, "{body:?} by {method:?}");
            }
        }
    });
}

#[test]
fn models_that_do_not_overlap_are_one_draw_call_each_in_each_pass() {
    on_each_api(SIZE, |gl| {
        let cell = |index: u8| vec3(f32::from(index % 5) - 2.0, f32::from(index / 5) - 2.0, -5.0);
        let positions = (0..25).map(|index| cell(index) / 5.0 * (14.0 + f32::from(index)));
        assert_eq!(frame(gl, &two_meshes(), &mut objects(positions, Body::Solid)).1, 4);
    });
}

#[test]
fn gathering_repeats_changes_no_pixel() {
    on_each_api(SIZE, |gl| {
        for body in [Body::Solid, Body::Cutout, Body::Translucent] {
            let (meshes, objects) = (two_meshes(), &mut scattered(body));
            let (gathered, few) = frame(gl, &meshes, objects);
            let (sorted, many) = frame(gl, &meshes, forget_models(objects));
            assert!(!sorted.is_blank() && gathered.pixels().eq(sorted.pixels()), "{body:?}");
            assert!(few * 4 < many, "{body:?}: {few} draw calls, against {many}");
        }
    });
}

/// With the stencil test on, the depth pass is made with masks instead of an alpha of 0.
#[test]
fn both_kinds_of_depth_pass_give_one_picture() {
    on_each_api(SIZE, |gl| {
        for body in [Body::Solid, Body::Cutout] {
            let [plain, masked] = [false, true].map(|stencil| {
                gl.set_enabled(Capability::StencilTest, stencil);
                frame(gl, &two_meshes(), &mut scattered(body))
            });
            assert!(plain.0.pixels().eq(masked.0.pixels()) && plain.1 < masked.1, "{body:?}");
        }
    });
}
