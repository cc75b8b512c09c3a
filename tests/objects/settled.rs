//! Buffers that have settled on the GPU: small changes, odd formats, and many draws at once.

use crate::common::{Picture, on_each_api};
use fixedgl::*;

const SIZE: [u32; 2] = [32, 32];
const COUNT: usize = 6000;

fn in_buffer(name: u32, offset: usize, size: usize, scalar: Scalar) -> Array<'static> {
    Array::strided(ArraySource::Buffer { name, offset }, size, scalar, 0)
}

/// Draws until the GPU has its copies.
fn settle(gl: &mut Headless, arrays: &Arrays) {
    for _ in 0..3 {
        gl.draw_arrays(Primitive::Triangles, arrays, 0, COUNT);
        gl.end_frame();
    }
}

#[test]
fn a_small_change_is_all_that_is_sent_and_spares_the_draws_before_it() {
    let triangle = |x: f32| [[x, -1.0], [x + 0.5, -1.0], [x, 1.0_f32]];
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &[[0.0_f32; 2]; COUNT], BufferUsage::StaticDraw);
        let arrays = Arrays::new().vertex(in_buffer(1, 0, 2, Scalar::Float));
        settle(gl, &arrays);
        for x in [-1.0, -0.5, 0.0, 0.5] {
            gl.buffer_sub_data(1, 24 * 100, &triangle(x));
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, COUNT);
        }
        assert_eq!(gl.end_frame().bytes_uploaded, 4 * 24);
        assert_eq!(Picture::of(gl).coverage(), 32 * 32 / 2);
    });
}

#[test]
fn any_changes_to_a_buffer_draw_as_the_same_client_arrays_do() {
    let mut dice = fastrand::Rng::with_seed(7);
    on_each_api(SIZE, |gl| {
        // Three shorts are a stride that no GPU is given, and signed colours a scaling.
        for (size, scalar) in [(2, Scalar::UnsignedByte), (3, Scalar::Byte)] {
            let mut places = vec![0_i16; size * COUNT];
            let colors: Vec<_> = (0..4 * COUNT).map(|_| dice.u8(..)).collect();
            gl.buffer_data(1, &places, BufferUsage::DynamicDraw);
            gl.buffer_data(2, &colors, BufferUsage::StaticDraw);
            let buffered = Arrays::new()
                .vertex(in_buffer(1, 0, size, Scalar::Short))
                .color(in_buffer(2, 0, 4, scalar));
            gl.load_identity();
            gl.scalef(0.01, 0.01, 0.0);
            settle(gl, &buffered);
            gl.draw_arrays(Primitive::Triangles, &buffered, 0, COUNT);
            assert_eq!(gl.end_frame().bytes_uploaded, 0);
            for _ in 0..60 {
                let start = dice.usize(..places.len() - 12);
                places[start..start + 12].fill_with(|| dice.i16(-100..100));
                gl.buffer_sub_data(1, 2 * start, &places[start..start + 12]);
                let client = |bytes, size, scalar| {
                    Array::strided(ArraySource::Client(bytes), size, scalar, 0)
                };
                let own = Arrays::new()
                    .vertex(client(bytemuck::cast_slice(&places), size, Scalar::Short))
                    .color(client(&colors, 4, scalar));
                let [got, wanted] = [&buffered, &own].map(|arrays| {
                    gl.clear(ClearMask::COLOR);
                    gl.draw_arrays(Primitive::Triangles, arrays, 0, COUNT);
                    Picture::of(gl)
                });
                got.assert_near(&wanted, "the buffer against the client's arrays");
            }
            assert!(!Picture::of(gl).is_blank());
        }
    });
}

#[test]
fn a_few_doubles_of_a_large_buffer_cost_only_their_own_conversion() {
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &[[0.0_f64; 2]; COUNT], BufferUsage::StaticDraw);
        let arrays = Arrays::new().vertex(in_buffer(1, 0, 2, Scalar::Double));
        settle(gl, &arrays);
        gl.buffer_sub_data(1, 0, &[1.0_f64]);
        gl.draw_arrays(Primitive::Triangles, &arrays, COUNT - 300, 300);
        assert!(gl.end_frame().bytes_uploaded < 300 * 64);
        // What went unused for a frame is gone, or scrolling through a buffer would pile up copies.
        settle(gl, &arrays);
        gl.end_frame();
        gl.draw_arrays(Primitive::Triangles, &arrays, 0, COUNT);
        assert_eq!(gl.end_frame().bytes_uploaded, 16 * COUNT);
    });
}

#[test]
fn many_draws_at_once_are_the_same_as_one_by_one() {
    let mut dice = fastrand::Rng::with_seed(8);
    let places: Vec<_> = (0..200).map(|_| dice.f32() * 2.0 - 1.0).collect();
    let colors: Vec<_> = (0..400).map(|_| dice.u8(..)).collect();
    let indices: Vec<_> = (0..100).map(|_| dice.u8(..100)).collect();
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &places, BufferUsage::StaticDraw);
        gl.buffer_data(2, &colors, BufferUsage::StaticDraw);
        gl.buffer_data(3, &indices, BufferUsage::StaticDraw);
        let arrays = &Arrays::new().vertex(in_buffer(1, 0, 2, Scalar::Float)).color(in_buffer(
            2,
            0,
            4,
            Scalar::UnsignedByte,
        ));
        gl.line_stipple(1, 0x3F0F);
        let ways =
            [(PolygonMode::Fill, false), (PolygonMode::Line, false), (PolygonMode::Line, true)];
        for (&primitive, (mode, dashed)) in
            Primitive::ALL.iter().flat_map(|it| ways.map(|way| (it, way)))
        {
            gl.polygon_mode(Face::FrontAndBack, mode);
            gl.set_enabled(Capability::LineStipple, dashed);
            let runs: Vec<_> = (0..40).map(|_| (dice.usize(..90), dice.usize(..10))).collect();
            let (runs, ty) = (runs.iter().copied(), IndexType::UnsignedByte);
            let mut picture = |draw: &dyn Fn(&mut Context)| {
                gl.clear(ClearMask::COLOR);
                draw(gl);
                Picture::of(gl)
            };
            let ranges = runs.clone().map(|(first, count)| first..first + count);
            let joined = picture(&|gl| gl.multi_draw_arrays(primitive, arrays, ranges.clone()));
            let each = picture(&|gl| {
                runs.clone().for_each(|it| gl.draw_arrays(primitive, arrays, it.0, it.1))
            });
            joined.assert_near(&each, &format!("runs of {primitive:?} in {mode:?}"));
            let joined = picture(&|gl| {
                gl.multi_draw_buffered_elements(primitive, arrays, 3, ty, runs.clone())
            });
            let each = picture(&|gl| {
                runs.clone().for_each(|it| {
                    gl.draw_buffered_elements(primitive, arrays, (3, it.0), ty, it.1)
                });
            });
            joined.assert_near(&each, &format!("indices of {primitive:?} in {mode:?}"));
            assert!(!each.is_blank());
        }
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn a_series_of_small_draws_streams_only_its_indices() {
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &[[0.0_f32; 2]; COUNT], BufferUsage::StaticDraw);
        let arrays = Arrays::new().vertex(in_buffer(1, 0, 2, Scalar::Float));
        settle(gl, &arrays);
        (0..1000).for_each(|fan| gl.draw_arrays(Primitive::TriangleFan, &arrays, 5 * fan, 4));
        let stats = gl.end_frame();
        assert!(stats.draw_calls <= 2 && stats.bytes_uploaded < 1100 * 6 * 4, "{stats:?}");
        (0..20).for_each(|fan| gl.draw_arrays(Primitive::TriangleFan, &arrays, fan, 4));
        gl.draw_arrays(Primitive::TriangleFan, &arrays, COUNT - 3, 4);
        assert_eq!(gl.get_error().map(|it| it.kind), Some(ErrorKind::InvalidOperation));
    });
}

#[test]
fn a_colour_that_equals_the_last_normal_still_ends_a_series() {
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]], BufferUsage::StaticDraw);
        let arrays = Arrays::new().vertex(in_buffer(1, 0, 2, Scalar::Float));
        let draw = |gl: &mut Context| gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
        gl.enable(Capability::Lighting);
        (0..30).for_each(|_| draw(gl));
        gl.disable(Capability::Lighting);
        for [red, blue] in [[1.0, 0.0], [0.0, 1.0]] {
            gl.color3f(red, 0.0, blue);
            draw(gl);
        }
        Picture::of(gl).assert_pixel(0, 0, [0, 0, 255, 255]);
    });
}

#[test]
fn whatever_comes_between_small_draws_they_show_as_from_client_arrays() {
    on_each_api(SIZE, |gl| {
        for seed in 0..20 {
            let [buffered, client] = [true, false].map(|is_buffered| {
                let mut dice = fastrand::Rng::with_seed(seed);
                let mut places: Vec<_> = (0..200).map(|_| dice.f32() * 2.0 - 1.0).collect();
                gl.buffer_data(1, &places, BufferUsage::StaticDraw);
                gl.load_identity();
                gl.color4f(1.0, 1.0, 1.0, 0.02);
                gl.enable(Capability::Blend);
                gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
                gl.clear(ClearMask::COLOR);
                let (mut primitive, mut offset) = (Primitive::Triangles, 0);
                for _ in 0..400 {
                    match dice.u8(..160) {
                        0 => gl.color4f(dice.f32(), dice.f32(), dice.f32(), 0.1),
                        1 => gl.rotatef(20.0, 0.0, 0.0, 1.0),
                        2 => gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::One),
                        3 => gl.rectf(0.0, 0.0, 0.5, 0.5),
                        4 => gl.flush(),
                        5 => primitive = *dice.choice(Primitive::ALL).unwrap(),
                        6 => offset = 4 * dice.usize(..8),
                        7 => {
                            places[..100].rotate_left(1);
                            gl.buffer_sub_data(1, 0, &places[..100]);
                        }
                        _ => {}
                    }
                    let source = match is_buffered {
                        true => ArraySource::Buffer { name: 1, offset },
                        false => ArraySource::Client(&bytemuck::cast_slice(&places)[offset..]),
                    };
                    let arrays = Arrays::new().vertex(Array::strided(source, 2, Scalar::Float, 0));
                    gl.draw_arrays(primitive, &arrays, dice.usize(..90), 4);
                }
                Picture::of(gl)
            });
            assert!(!client.is_blank());
            buffered.assert_same(&client, &format!("seed {seed}"));
        }
    });
}
