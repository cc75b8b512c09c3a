//! What a frame costs in allocations, compiles, uploads and memory. Nothing here is timed.

use crate::common::{Gl, layer, on_each_api};
use crate::routes::{MODEL_SIDES, Model, Route};
use crate::scenes::*;
use fixedgl::glow::HasContext;
use fixedgl::*;

/// Enough frames for every one of the rotating buffers to have been used.
const WARM_UP: u8 = 8;

/// The state of GLQuake's world: two stages, fog and the depth test.
fn quake_state(gl: &mut dyn Gl) {
    perspective(gl, 4.0, 4096.0);
    gl.enable(Capability::DepthTest);
    gl.enable(Capability::Fog);
    gl.set_fog(Fog::linear(0.0, 512.0, [0.3, 0.3, 0.3, 1.0]));
    for unit in [1, 0] {
        gl.active_texture(unit);
        soft_texture(gl, 1 + unit as u32);
    }
}

#[test]
fn once_warm_a_frame_allocates_and_compiles_nothing() {
    let models = MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side));
    on_each_api(SIZE, |gl| {
        quake_state(&mut **gl);
        let routes = models.iter().flat_map(|model| Route::ALL.map(|route| (model, route)));
        let draws: Vec<_> = routes.map(|(model, route)| model.load(gl, route)).collect();
        let frame = |gl: &mut Context, tick: u8| {
            let time = f32::from(tick) / 100.0;
            gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
            gl.set_fog(Fog::exp(time, [time, 0.3, 0.3, 1.0]));
            gl.tex_sub_image_2d(TEXTURE_2D, 0, [0, 0], [1, 1], Pixels::rgba(&[tick; 4]));
            for method in [FadeMethod::Texture, FadeMethod::Vertex, FadeMethod::Uniform] {
                gl.set_fade_method(method);
                gl.set_alpha_scale(time);
                for draw in &draws {
                    gl.push_matrix();
                    gl.translatef(time, 0.0, -5.0);
                    draw(gl);
                    gl.pop_matrix();
                }
            }
            gl.push_attrib(AttribMask::all());
            gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
            gl.line_width(3.0);
            quad(gl, WHOLE);
            gl.pop_attrib();
            gl.end_frame()
        };
        let compiled = (0..WARM_UP).map(|tick| frame(gl, tick).programs_compiled);
        assert!(compiled.sum::<usize>() > 0);
        let allocations = allocation_counter::measure(|| {
            (WARM_UP..3 * WARM_UP)
                .for_each(|tick| assert_eq!(frame(gl, tick).programs_compiled, 0));
        });
        assert_eq!(allocations.count_total, 0);
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn a_million_vertices_fade_by_texture_on_under_4_kib_a_frame() {
    let Model { primitive, vertices } = Model::new(Primitive::Triangles, 409);
    assert!(vertices.len() >= 1_000_000);
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    let mesh = Mesh::new(primitive, &vertices, &indices).unwrap();
    on_each_api(SIZE, |gl| {
        let mut uploaded = |method, alpha| {
            gl.set_fade_method(method);
            gl.set_alpha_scale(alpha);
            gl.draw_mesh(&mesh);
            gl.end_frame().bytes_uploaded
        };
        assert!(uploaded(FadeMethod::Texture, 0.9) > 12 * vertices.len());
        assert!(uploaded(FadeMethod::Texture, 0.8) < 4096);
        assert!(uploaded(FadeMethod::Vertex, 0.7) >= vertices.len());
        assert!(uploaded(FadeMethod::Vertex, 0.7) < 4096, "the faded colours are not cached");
    });
}

#[test]
fn large_lists_meshes_and_buffers_stay_on_the_gpu() {
    let model = Model::new(Primitive::Triangles, 40);
    on_each_api(SIZE, |gl| {
        // Indices may still be streamed from a buffer object.
        for (route, per_vertex) in [(Route::List, 0), (Route::Mesh, 0), (Route::SettledBuffer, 4)] {
            let draw = model.load(gl, route);
            let [_, second] = [(); 2].map(|()| {
                draw(gl);
                gl.end_frame().bytes_uploaded
            });
            assert!(second < 4096 + per_vertex * model.vertices.len(), "{route:?}: {second}");
        }
    });
}

#[test]
fn a_glquake_scene_pays_for_nothing_else() {
    let vertices = 3000;
    let scene = |gl: &mut Context| {
        let corners = vec![[0.0; 2]; vertices];
        gl.end_frame();
        block(gl, Primitive::Triangles, &corners);
        (gl.shader_source(), gl.end_frame().bytes_uploaded)
    };
    on_each_api(SIZE, |gl| {
        quake_state(&mut **gl);
        let (source, bytes) = scene(gl);
        let text = format!("{}{}", source.vertex, source.fragment).to_lowercase();
        for word in ["light", "normal", "material", "clip_plane", "stipple", "secondary", "border"]
        {
            assert!(!text.contains(word), "the shader speaks of {word}:\n{text}");
        }
        // A position, a matrix index, a colour, two pairs of coordinates and an index.
        assert!(bytes / vertices <= 12 + 4 + 16 + 2 * 8 + 4, "{} bytes a vertex", bytes / vertices);

        // Settings that are not in use change neither.
        gl.enable(Capability::Light3);
        gl.enable(Capability::ColorMaterial);
        gl.enable(Capability::Normalize);
        gl.enable(Capability::PointSprite);
        gl.light_model(LightModel::TwoSide(true));
        gl.tex_gen(TexCoordName::S, TexGen::Mode(TexGenMode::SphereMap));
        gl.tex_env(TexEnv::CombineRgb(CombineFunction::Dot3Rgb));
        gl.alpha_func(Compare::Less, 0.5);
        gl.normal3f(1.0, 0.0, 0.0);
        gl.secondary_color3f(1.0, 0.0, 0.0);
        gl.multi_tex_coord4f(5, 1.0, 2.0, 3.0, 4.0);
        assert_eq!(scene(gl), (source, bytes));
    });
}

#[test]
fn programs_stay_while_frames_use_them_and_are_then_dropped() {
    let gl = &mut layer(SIZE, Api::Core);
    let states = limits::PROGRAMS + 100;
    soft_texture(&mut **gl, 1);
    gl.tex_env(TexEnv::Mode(EnvMode::Combine));
    let set_state = |gl: &mut Context, state: usize| {
        let digit = |place: usize| state >> (2 * place) & 3;
        for argument in 0..2 {
            gl.tex_env(TexEnv::OperandRgb(argument, CombineOperand::ALL[digit(argument)]));
            gl.tex_env(TexEnv::SourceRgb(argument, CombineSource::ALL[8 + digit(2 + argument)]));
        }
        gl.tex_env(TexEnv::RgbScale([1.0, 2.0, 4.0][digit(4)]));
        gl.begin(Primitive::Triangles);
        gl.end();
    };
    let compiled = [states, states, 0, 0].map(|count| {
        (0..count).for_each(|state| set_state(gl, state));
        gl.end_frame().programs_compiled
    });
    assert!(compiled[0] > limits::PROGRAMS && compiled[1] == 0, "{compiled:?}");
    let alive = gl.hand_over(|glow| {
        let names = (1..4 * states as u32).filter_map(std::num::NonZero::new);
        // SAFETY: the context is current, and any number may be asked about.
        names.filter(|&name| unsafe { glow.is_program(glow::NativeProgram(name)) }).count()
    });
    assert!((1..=limits::PROGRAMS).contains(&alive), "{alive} programs");
    gl.disable(Capability::Texture2D);
    assert_usable(gl);
}

#[test]
fn the_streaming_buffers_stay_under_64_mib() {
    let corners = vec![[0.0_f32; 3]; 3_000_000];
    let arrays = Arrays::new().vertex(Array::new(&corners));
    let gl = &mut layer(SIZE, Api::Core);
    quake_state(&mut **gl);

    // One frame of far more than that, in ordinary draws.
    (0..2000).for_each(|_| gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3000));
    let stats = gl.end_frame();
    assert!(stats.bytes_uploaded > 64 << 20 && stats.stream_bytes < 64 << 20, "{stats:?}");

    // One draw of many times a stream's size.
    gl.draw_arrays(Primitive::Triangles, &arrays, 0, corners.len());
    assert!(gl.end_frame().stream_bytes < 64 << 20);
}

#[test]
fn a_context_can_be_sent_to_another_thread() {
    let mut gl = layer(SIZE, Api::Core);
    // A `Headless` keeps its GL context to itself, so there the layer refuses to call GL.
    let refused = std::thread::scope(|scope| {
        let context: &mut Context = &mut gl;
        scope.spawn(|| context.read_rgba([0, 0], [1, 1]).is_err()).join().unwrap()
    });
    assert!(refused);
    assert_refused(&mut gl, ErrorKind::InvalidOperation);
    assert_usable(&mut gl);
}
