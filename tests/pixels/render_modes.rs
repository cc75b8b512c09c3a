//! Selection and feedback.

use crate::common::{Gl, Picture, Reference, c, on_each_api};
use crate::fixtures::*;
use fixedgl::*;

const CAPACITY: usize = 4096;

/// Named primitives in perspective, of which some are clipped, culled or out of sight.
fn scatter(gl: &mut dyn Gl, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    // Nothing reaches the far plane, where Mesa's depth overflows to 0.
    gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 9.0);
    gl.enable(Capability::CullFace);
    gl.push_name(1000);
    gl.push_name(0);
    for name in 0..40 {
        gl.load_name(name);
        gl.begin(
            [Primitive::Points, Primitive::LineStrip, Primitive::Triangles][name as usize % 3],
        );
        let center = [(); 3].map(|()| random.f32() * 8.0 - 4.0);
        for _ in 0..3 {
            let [x, y, z] = center.map(|at| at + random.f32() * 3.0 - 1.5);
            gl.vertex3f(x, y, z - 3.0);
        }
        gl.end();
    }
    gl.pop_name();
    gl.raster_pos3f(0.0, 0.0, -2.0);
}

#[test]
fn selection_finds_the_drivers_hits_and_draws_nothing() {
    for seed in 0..4 {
        let (mut reference, mut words) = (Reference::new(SIZE), vec![0; CAPACITY]);
        // SAFETY: the context is current, and the buffer outlives the selection.
        let count = unsafe {
            reference.raw().SelectBuffer(CAPACITY as i32, words.as_mut_ptr());
            reference.raw().RenderMode(c::SELECT);
            scatter(&mut reference, seed);
            reference.raw().RenderMode(c::RENDER)
        };
        assert!((3..40).contains(&count));
        on_each_api(SIZE, |gl| {
            gl.select_buffer(CAPACITY);
            gl.render_mode(RenderMode::Select);
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            gl.clear(ClearMask::COLOR);
            scatter(&mut **gl, seed);
            assert_eq!(gl.render_mode(RenderMode::Render), Some(count as usize));
            let mut rest = &words[..];
            for hit in gl.selection().hits() {
                let record = rest.split_off(..3 + rest[0] as usize).unwrap();
                let depths = [record[1], record[2]].map(|depth| depth as f32 / u32::MAX as f32);
                assert_eq!(hit.names, &record[3..]);
                assert_floats_near(&[hit.near as f32, hit.far as f32], &depths, 1e-4, "the depths");
            }
            assert!(Picture::of(gl).is_blank());
        });
    }
}

#[test]
fn feedback_gives_the_drivers_values() {
    let scene = |gl: &mut dyn Gl| {
        gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 6.0);
        for primitive in [Primitive::Points, Primitive::LineStrip, Primitive::Triangles] {
            gl.pass_through(7.5);
            gl.begin(primitive);
            for [x, y] in [[-1.0, 0.0], [1.0, 0.5], [0.0, 1.5]] {
                gl.color4f(0.5 + x / 4.0, y / 2.0, 0.0, 0.7);
                gl.tex_coord4f(x, y, 3.0, 2.0);
                gl.vertex3f(x, y, -2.0);
            }
            gl.end();
        }
        gl.window_pos3f(3.0, 4.0, 0.5);
        gl.bitmap([1, 1], [0.0; 2], [2.0, 0.0], &[0xFF]);
        gl.draw_pixels([1, 1], Pixels::rgba(&[0; 4]));
        gl.copy_pixels([0, 0], [1, 1], CopyType::Color);
    };
    for &ty in FeedbackType::ALL {
        let (mut reference, mut values) = (Reference::new(SIZE), vec![0.0; CAPACITY]);
        // SAFETY: the context is current, and the buffer outlives the feedback.
        let count = unsafe {
            reference.raw().FeedbackBuffer(CAPACITY as i32, ty.to_gl(), values.as_mut_ptr());
            reference.raw().RenderMode(c::FEEDBACK);
            scene(&mut reference);
            reference.raw().RenderMode(c::RENDER) as usize
        };
        // The spec restarts the stipple with each strip; Mesa says so only while stippling.
        let [line, restart] =
            [FeedbackToken::Line, FeedbackToken::LineReset].map(|it| it.to_gl() as f32);
        if !values.contains(&restart) {
            *values.iter_mut().find(|value| **value == line).unwrap() = restart;
        }
        on_each_api(SIZE, |gl| {
            gl.feedback_buffer(CAPACITY, ty);
            gl.render_mode(RenderMode::Feedback);
            scene(&mut **gl);
            assert_eq!(gl.render_mode(RenderMode::Render), Some(count));
            assert_floats_near(gl.feedback().values(), &values[..count], 1e-4, &format!("{ty:?}"));
        });
    }
}

#[test]
fn lists_and_meshes_on_the_gpu_are_selected_too() {
    on_each_api(SIZE, |gl| {
        gl.new_list(1, ListMode::Compile);
        for step in 0..400 {
            gl.begin(Primitive::Triangles);
            for [x, y] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]] {
                gl.vertex3f(x, y, step as f32 / 798.0);
            }
            gl.end();
        }
        gl.end_list();
        gl.call_list(1);
        gl.select_buffer(3);
        gl.render_mode(RenderMode::Select);
        gl.call_list(1);
        assert_eq!(gl.render_mode(RenderMode::Render), Some(1));
        let hit = gl.selection().hits().next().unwrap();
        assert_floats_near(&[hit.near as f32, hit.far as f32], &[0.5, 0.75], 1e-6, "the depths");
    });
}

#[test]
fn an_overflow_is_reported_and_the_next_pass_starts_afresh() {
    on_each_api(SIZE, |gl| {
        gl.select_buffer(6);
        gl.render_mode(RenderMode::Select);
        for name in [1, 2] {
            gl.push_name(name);
            gl.rectf(0.0, 0.0, 1.0, 1.0);
        }
        assert_eq!(gl.render_mode(RenderMode::Select), None);
        assert_eq!((gl.selection().words().len(), gl.selection().hits().count()), (6, 1));
        gl.pop_name();
        assert_eq!(gl.get_error().map(|misuse| misuse.kind), Some(ErrorKind::StackUnderflow));
        assert_eq!(gl.render_mode(RenderMode::Render), Some(0));
    });
}
