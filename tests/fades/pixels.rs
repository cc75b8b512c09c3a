//! What the fades draw, on both back ends.

use fixedgl::fade::{
    Body, Colormap, CrossFade, DepthCue, DistanceFade, EmitterFade, FadeQueue, FadeRange,
    FadingObject,
};
use fixedgl::glam::{Vec3, Vec4, vec3, vec4};
use fixedgl::{
    BlendEquation, BlendFactor, Capability, ClearMask, Compare, Context, DarkPlane, FadeMethod,
    Headless, InternalFormat, MatrixMode, MinFilter, Pixels, Primitive, TexParameter,
    TextureTarget,
};

use crate::common::{Picture, on_each_api};

const SIZE: [u32; 2] = [32, 32];
const RED: Vec4 = vec4(1.0, 0.0, 0.0, 1.0);
const GREEN: Vec4 = vec4(0.0, 1.0, 0.0, 1.0);

/// Clears to blue, and looks down -z from the origin with a right angle of view.
fn begin_frame(gl: &mut Context) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 100.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.enable(Capability::DepthTest);
    gl.clear_color(0.0, 0.0, 1.0, 1.0);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
}

/// A square that faces the camera from `distance`, and covers `share` of the picture's width.
fn card(gl: &mut Context, color: Vec4, distance: f32, share: f32) {
    gl.color(color);
    gl.begin(Primitive::Quads);
    for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
        gl.tex_coord2f(0.5 + x / 2.0, 0.5 + y / 2.0);
        gl.vertex(vec3(x * share, y * share, -1.0) * distance);
    }
    gl.end();
}

fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0).round() as u8)
}

/// An object straight ahead that fades out between 10 and 20.
fn ahead(distance: f32, body: Body) -> FadingObject {
    FadingObject::new(Vec3::NEG_Z * distance, DistanceFade::new(10.0, 20.0).unwrap(), body)
}

fn queued(objects: &mut [FadingObject]) -> FadeQueue {
    let mut queue = FadeQueue::new();
    queue.arrange(Vec3::ZERO, objects.iter_mut().enumerate());
    queue
}

fn picture(gl: &mut Headless, draw: impl FnOnce(&mut Context)) -> Picture {
    begin_frame(gl);
    draw(gl);
    assert_eq!(gl.get_error(), None);
    Picture::of(gl)
}

/// Binds a texture whose alpha rises from left to right, and cuts its left half away.
fn bind_leaf(gl: &mut Context) {
    let texels: Vec<u8> = (0..32).flat_map(|x| [255, 255, 255, 8 * x + 4]).collect();
    let target = TextureTarget::Texture2D;
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, [32, 1], Pixels::rgba(&texels));
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Nearest));
    gl.enable(Capability::Texture2D);
    gl.enable(Capability::AlphaTest);
    gl.alpha_func(Compare::Greater, 0.5);
}

#[test]
fn half_way_between_near_and_far_is_half_visible() {
    on_each_api(SIZE, |gl| {
        for method in [FadeMethod::Texture, FadeMethod::Vertex, FadeMethod::Uniform] {
            gl.set_fade_method(method);
            for body in [Body::Solid, Body::Cutout, Body::Translucent] {
                for (distance, red) in [(5.0, 255), (15.0, 128), (17.5, 64), (25.0, 0)] {
                    let queue = queued(&mut [ahead(distance, body)]);
                    let shown =
                        picture(gl, |gl| queue.draw(gl, |gl, _| card(gl, RED, distance, 0.5)));
                    assert_eq!(shown.at(1, 1), [0, 0, 255, 255]);
                    shown.assert_pixel(16, 16, [red, 0, 255 - red, 255]);
                }
            }
        }
    });
}

#[test]
fn a_fading_solid_hides_its_own_far_side() {
    on_each_api(SIZE, |gl| {
        let queue = queued(&mut [ahead(15.0, Body::Solid)]);
        for sides in [[(GREEN, 16.0), (RED, 14.0)], [(RED, 14.0), (GREEN, 16.0)]] {
            let both_sides = |gl: &mut Context, _: &usize| {
                sides.iter().for_each(|&(color, distance)| card(gl, color, distance, 0.5));
            };
            picture(gl, |gl| queue.draw(gl, both_sides)).assert_pixel(16, 16, [128, 0, 128, 255]);
        }
    });
}

#[test]
fn fading_solids_show_through_each_other_and_hide_behind_the_opaque() {
    on_each_api(SIZE, |gl| {
        let cards = [(RED, 15.0, 0.5), (Vec4::ONE, 5.0, 0.125), (GREEN, 17.5, 0.5)];
        let queue = queued(&mut cards.map(|(_, distance, _)| ahead(distance, Body::Solid)));
        let shown =
            picture(gl, |gl| queue.draw(gl, |gl, &i| card(gl, cards[i].0, cards[i].1, cards[i].2)));
        shown.assert_pixel(16, 16, [255; 4]);
        shown.assert_pixel(10, 16, [128, 32, 96, 255]);
    });
}

#[test]
fn foliage_fades_without_popping() {
    on_each_api(SIZE, |gl| {
        bind_leaf(gl);
        for distance in [9.9, 10.02, 12.0, 14.9, 15.1, 18.0, 19.95] {
            let mut leaf = |body| {
                let queue = queued(&mut [ahead(distance, body)]);
                picture(gl, |gl| queue.draw(gl, |gl, _| card(gl, GREEN, distance, 1.0)))
            };
            let alpha = ((20.0 - distance) / 10.0_f32).min(1.0);
            for (x, _, found) in leaf(Body::Cutout).pixels() {
                let green = if x < 16 { 0.0 } else { alpha };
                let wanted = bytes(vec4(0.0, green, 1.0 - green, 1.0));
                assert!(
                    (0..3).all(|i| found[i].abs_diff(wanted[i]) <= 2),
                    "{distance}: {found:?} at {x}"
                );
            }
            // Taken for a plain solid, it still does not vanish below the alpha reference.
            let shown = leaf(Body::Solid).at(31, 16)[1];
            assert!(shown.abs_diff((alpha * 252.0) as u8) <= 3, "{distance}: {shown}");
        }
    });
}

#[test]
fn an_emitter_multiplies_each_particles_alpha() {
    on_each_api(SIZE, |gl| {
        let fade = EmitterFade { preset: DistanceFade::new(10.0, 20.0).unwrap(), placed: None };
        let queue = queued(&mut [FadingObject::emitter(
            [vec3(-1.0, -1.0, -19.0), vec3(1.0, 1.0, -11.0)],
            fade,
        )]);
        let shown = picture(gl, |gl| {
            queue.draw(gl, |gl, _| {
                gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::One);
                card(gl, RED.with_w(0.8), 11.0, 0.25);
                card(gl, GREEN.with_w(0.4), 19.0, 0.5);
            });
        });
        shown.assert_pixel(16, 16, [102, 51, 255, 255]);
    });
}

#[test]
fn the_callers_alpha_scale_and_reversed_depth_are_respected() {
    on_each_api(SIZE, |gl| {
        gl.depth_range(1.0, 0.0);
        gl.clear_depth(0.0);
        gl.depth_func(Compare::GreaterEqual);
        gl.set_alpha_scale(0.5);
        let queue = queued(&mut [ahead(15.0, Body::Solid)]);
        let shown = picture(gl, |gl| {
            queue.draw(gl, |gl, _| {
                card(gl, GREEN, 16.0, 0.5);
                card(gl, RED, 14.0, 0.5);
            });
        });
        shown.assert_pixel(16, 16, [64, 0, 191, 255]);
    });
}

#[test]
fn the_callers_state_is_left_as_it_was_found() {
    on_each_api(SIZE, |gl| {
        begin_frame(gl);
        card(gl, RED, 15.0, 0.5);
        gl.blend_func(BlendFactor::DstColor, BlendFactor::SrcColor);
        gl.blend_equation(BlendEquation::Subtract);
        gl.blend_color(0.1, 0.2, 0.3, 0.4);
        gl.color_mask([true, false, true, false]);
        gl.stencil_mask(5);
        gl.depth_func(Compare::LessEqual);
        gl.polygon_offset(3.0, 4.0);
        gl.set_color_scale([0.9, 0.8, 0.7, 0.6]);
        let before = format!("{:#?}", gl.state());
        let assert_unchanged = |gl: &Context| {
            let now = format!("{:#?}", gl.state());
            now.lines().zip(before.lines()).for_each(|(now, before)| assert_eq!(now, before));
        };

        for body in [Body::Solid, Body::Cutout, Body::Translucent] {
            queued(&mut [ahead(15.0, body)]).draw(gl, |gl, _| card(gl, RED, 15.0, 0.5));
            assert_unchanged(gl);
        }
        for seconds in [0.1, 0.4] {
            switched(seconds).draw(gl, |gl, _| card(gl, RED, 15.0, 0.5));
            assert_unchanged(gl);
        }
    });
}

#[test]
fn drawing_a_warm_queue_allocates_nothing() {
    on_each_api(SIZE, |gl| {
        let bodies = [Body::Solid, Body::Cutout, Body::Translucent];
        let mut objects: Vec<_> =
            (0..60).map(|i| ahead(5.0 + i as f32 / 4.0, bodies[i % 3])).collect();
        let queue = queued(&mut objects);
        let mut frame = || {
            begin_frame(gl);
            queue.draw(gl, |gl, _| card(gl, RED, 15.0, 0.5));
            assert!(gl.end_frame().draw_calls > 0);
        };
        (0..3).for_each(|_| frame());
        assert_eq!(allocation_counter::measure(frame).count_total, 0);
    });
}

#[test]
fn the_depth_cue_equals_its_cpu_form() {
    on_each_api(SIZE, |gl| {
        let color = vec4(1.0, 0.6, 0.1, 0.5);
        for (near, far) in [(11.0, 15.0), (0.0, 40.0), (12.5, 12.5)] {
            let cue = DepthCue::new(near, far, [0.2, 0.3, 0.9]).unwrap();
            cue.apply(gl);
            let shown = picture(gl, |gl| card(gl, color, 10.0, 1.0));
            for (x, y, _) in shown.pixels() {
                let [across, up] = [x, y].map(|pixel| (pixel as f32 + 0.5) / 16.0 - 1.0);
                let point = vec3(across, up, -1.0) * 10.0;
                shown.assert_pixel(x, y, bytes(cue.shade(color, Vec3::ZERO, point)));
            }
        }
    });
}

#[test]
fn the_colormap_equals_its_cpu_form_and_comes_before_fog() {
    on_each_api(SIZE, |gl| {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..100 {
            let [tint, fade, color] = [(); 3].map(|()| random.u32(..).to_le_bytes());
            let (colormap, light) = (Colormap { tint, fade }, random.u8(..));
            let color = Vec4::from(color.map(f32::from)) / 255.0;
            let cue = DepthCue::new(if round < 50 { 30.0 } else { 0.0 }, 30.0, Vec3::Y).unwrap();
            cue.apply(gl);
            gl.set_color_grade(Some(colormap.grade(light)));
            let wanted = cue.shade(colormap.shade(color, light), Vec3::ZERO, Vec3::Z * 10.0);
            picture(gl, |gl| card(gl, color, 10.0, 1.0)).assert_pixel(16, 16, bytes(wanted));
        }
    });
}

/// The game's darkness, from 0 to 1, at an eye depth.
fn darkness(light: u8, plane: DarkPlane, depth: f32, range: FadeRange) -> f32 {
    let (light, (a, b)) =
        (f32::from(light), if plane == DarkPlane::Floor { (1.06, 1.15) } else { (1.05, 2.2) });
    let by_depth =
        4.0 * a * (15.0 - light / 17.0) - 80.0 * b / ((depth / 16.0).clamp(0.0, 127.0) + 1.0);
    let darkness = (by_depth.max(0.26 * (155.0 - light)).floor() + 0.5).clamp(0.0, 31.0) / 32.0;
    let [start, end] = [range.start(), range.end()].map(|step| f32::from(step) / 31.0);
    ((darkness - start) / (end - start).max(1e-6)).clamp(0.0, 1.0)
}

#[test]
fn darkness_grows_with_each_pixels_depth_as_in_the_game() {
    on_each_api(SIZE, |gl| {
        let (mut random, mut shades) = (fastrand::Rng::with_seed(6), 0);
        for round in 0..40 {
            let [tint, fade] = [(); 2].map(|()| random.u32(..).to_le_bytes());
            let range = FadeRange::new(random.u8(..16), random.u8(8..32)).unwrap();
            let range = if round % 4 < 2 { FadeRange::FULL } else { range };
            let colormap = Colormap { tint, fade }.with_range(range);
            let (light, plane) = (random.u8(..), [DarkPlane::Floor, DarkPlane::Wall][round % 2]);
            gl.set_color_grade(Some(colormap.grade(light)));
            gl.set_distance_darkness(Some(colormap.darkness(light, plane)));

            // One quad of floor, from behind the eye to past the farthest depth that counts.
            let (height, color) = ([9.0, 90.0][round / 20], vec4(0.9, 0.7, 0.4, 0.5));
            let shown = picture(gl, |gl| {
                gl.matrix_mode(MatrixMode::Projection);
                gl.load_identity();
                gl.frustum(-4.0, 4.0, -4.0, 4.0, 4.0, 5000.0);
                gl.color(color);
                gl.begin(Primitive::Quads);
                for [x, z] in [[-4e3, 50.0], [4e3, 50.0], [4e3, -4e3], [-4e3, -4e3]] {
                    gl.vertex3f(x, -height, z);
                }
                gl.end();
            });
            let [lit, dark] = [255, 0].map(|light| colormap.colormap.shade(color, light));
            for row in 0..16 {
                let depth = height / (1.0 - (row as f32 + 0.5) / 16.0);
                // A pixel that lies on a step may take either side of it.
                let [near, far] = [0.99, 1.01].map(|by| darkness(light, plane, depth * by, range));
                if near == far {
                    shown.assert_pixel(5, row, bytes(lit.lerp(dark, near)));
                    shades += usize::from(near != darkness(light, plane, height, range));
                }
            }
        }
        assert!(shades > 100, "only {shades} pixels were darker than the nearest");
    });
}

#[test]
fn a_callers_scale_still_shapes_a_cutouts_holes() {
    on_each_api(SIZE, |gl| {
        bind_leaf(gl);
        gl.set_alpha_scale(0.67);
        let queue = queued(&mut [ahead(15.0, Body::Cutout)]);
        let shown = picture(gl, |gl| queue.draw(gl, |gl, _| card(gl, GREEN, 15.0, 1.0)));
        assert_eq!([20, 28].map(|x| shown.at(x, 16)[1] / 8), [0, 16]);
    });
}

/// A cross-fade from level 0 to level 1, `seconds` after the switch.
fn switched(seconds: f32) -> CrossFade {
    let mut fade = CrossFade::new(0);
    fade.switch_to(1);
    fade.advance(seconds);
    fade
}

#[test]
fn a_cross_fade_never_shows_the_background_through_the_object() {
    on_each_api(SIZE, |gl| {
        for distances in [[10.0, 11.0], [11.0, 10.0], [10.0, 10.0]] {
            let greens = (0..=16).map(|step| {
                let level =
                    |gl: &mut Context, i: usize| card(gl, [RED, GREEN][i], distances[i], 0.5);
                let [red, green, blue, alpha] =
                    picture(gl, |gl| switched(step as f32 / 32.0).draw(gl, level)).at(16, 16);
                assert_eq!((blue, alpha), (0, 255));
                assert!(red.abs_diff(255 - green) <= 2);
                green
            });
            let greens: Vec<u8> = greens.collect();
            assert_eq!((greens[0], greens[16]), (0, 255));
            assert!(
                greens
                    .windows(2)
                    .all(|pair| (pair[0]..=pair[0].saturating_add(34)).contains(&pair[1])),
                "{greens:?}"
            );
        }
    });
}

#[test]
fn levels_in_one_plane_do_not_z_fight() {
    on_each_api(SIZE, |gl| {
        // The same slanted plane, cut into different triangles.
        let slope = |gl: &mut Context, level: usize| {
            let strips = [1, 7][level];
            gl.color([RED, GREEN][level]);
            gl.begin(Primitive::QuadStrip);
            for x in (0..=strips).map(|strip| 30.0 * strip as f32 / strips as f32 - 15.0) {
                [-15.0, 15.0]
                    .into_iter()
                    .for_each(|y| gl.vertex3f(x, y, 0.13 * x + 0.07 * y - 9.0));
            }
            gl.end();
        };
        for (seconds, wanted) in [(0.125, [128, 128, 0, 255]), (0.375, [0, 255, 0, 255])] {
            let shown = picture(gl, |gl| switched(seconds).draw(gl, slope));
            shown.pixels().for_each(|(x, y, _)| shown.assert_pixel(x, y, wanted));
        }
    });
}

#[test]
fn the_outgoing_level_writes_no_depth() {
    on_each_api(SIZE, |gl| {
        let shown = picture(gl, |gl| {
            switched(0.375).draw(gl, |gl, level| card(gl, RED, 10.0, [1.0, 0.25][level]));
            card(gl, GREEN, 20.0, 1.0);
        });
        assert_eq!([shown.at(16, 16), shown.at(2, 2)], [bytes(RED), bytes(GREEN)]);
    });
}
