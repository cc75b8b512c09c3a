//! What a change of the alpha scale costs, on every route.

use crate::common::on_each_api;
use crate::routes::{Model, Route};
use crate::scenes::*;
use fixedgl::*;

type Draw<'a> = Box<dyn Fn(&mut Context) + 'a>;

/// What the last frame cost, of one for each of `frames` of scales.
fn last_frame(gl: &mut Context, draw: &Draw, frames: &[[f32; 4]]) -> Stats {
    let frame = |scales: &[f32; 4]| {
        for &scale in scales {
            gl.set_alpha_scale(scale);
            draw(gl);
        }
        gl.end_frame()
    };
    frames.iter().map(frame).reduce(|_, last| last).unwrap()
}

#[test]
fn by_texture_or_uniform_a_change_of_scale_costs_nothing() {
    let model = Model::new(Primitive::Triangles, 20);
    on_each_api(SIZE, |gl| {
        for (route, method) in Route::ALL
            .into_iter()
            .flat_map(|route| [FadeMethod::Texture, FadeMethod::Uniform].map(|it| (route, it)))
        {
            gl.set_fade_method(method);
            let draw = model.load(gl, route);
            let steady = last_frame(gl, &draw, &[[0.5; 4]; 4]);
            let changing = last_frame(gl, &draw, &[[1.0, 0.25, 1.0, 0.75]]);
            assert_eq!(
                (changing.draw_calls, changing.programs_compiled),
                (steady.draw_calls, 0),
                "{route:?}"
            );
            // The steady frame may share one object entry among its draws.
            assert!(changing.bytes_uploaded <= steady.bytes_uploaded + 3 * 80, "{route:?}");
        }
    });
}

#[test]
fn by_vertex_retained_colours_are_rewritten_only_when_their_scale_changes() {
    const COUNT: usize = 3000;
    let positions: Vec<_> = (0..COUNT).map(|at| [at as f32 * 1e-4, 0.0, 0.0]).collect();
    let colors = vec![[0.25_f32, 0.5, 0.3, 1.0]; COUNT];
    let buffered = |name, size| {
        Array::strided(ArraySource::Buffer { name, offset: 0 }, size, Scalar::Float, 0)
    };
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &positions, BufferUsage::StaticDraw);
        gl.buffer_data(2, &colors, BufferUsage::StaticDraw);
        let plain = Arrays::new().vertex(buffered(1, 3));
        for (name, arrays) in [(1, plain), (2, plain.color(buffered(2, 4)))] {
            gl.new_list(name, ListMode::Compile);
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, COUNT);
            gl.end_list();
            let draws: [Draw; 2] = [
                Box::new(|gl| gl.call_list(name)),
                Box::new(|gl| gl.draw_arrays(Primitive::Triangles, &arrays, 0, COUNT)),
            ];
            for draw in &draws {
                for method in [FadeMethod::Vertex, FadeMethod::Texture, FadeMethod::Uniform] {
                    gl.set_fade_method(method);
                    let steady = last_frame(gl, draw, &[[0.5, 0.5, 0.25, 1.0]; 3]);
                    let changed = last_frame(gl, draw, &[[0.5, 0.75, 0.75, 1.0]]);
                    let rewritten =
                        if name == 2 && method == FadeMethod::Vertex { 16 * COUNT } else { 0 };
                    assert_eq!(
                        (steady.bytes_uploaded, changed.bytes_uploaded),
                        (0, rewritten),
                        "{name} {method:?}"
                    );
                }
            }
        }
    });
}
