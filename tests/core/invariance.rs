//! A second pass with the depth function EQUAL covers the first exactly, whatever their routes.

use crate::common::{Picture, on_each_api};
use crate::routes::{MODEL_SIDES, Model, Route, send};
use crate::scenes::*;
use fixedgl::glam::Vec4;
use fixedgl::*;

type Pass<'a> = (String, Box<dyn Fn(&mut Context) + 'a>);

/// States that change the shader, the vertex layout or the path, and must not move a fragment.
const STATES: [(&str, Calls); 6] = [
    ("textured", |gl| soft_texture(gl, 1)),
    ("fogged", |gl| gl.enable(Capability::Fog)),
    ("lit", |gl| {
        [Capability::Lighting, Capability::Light0].into_iter().for_each(|it| gl.enable(it))
    }),
    ("flat", |gl| gl.shade_model(ShadeModel::Flat)),
    ("behind a clip plane", |gl| {
        gl.clip_plane(0, Vec4::new(0.0, 0.0, 1.0, 50.0));
        gl.enable(Capability::ClipPlane0);
    }),
    ("with outlined back faces", |gl| gl.polygon_mode(Face::Back, PolygonMode::Line)),
];

fn passes<'a>(gl: &mut Context, model: &'a Model) -> Vec<Pass<'a>> {
    let mut passes: Vec<Pass> = Vec::new();
    passes.extend(Route::ALL.map(|route| (format!("{route:?}"), model.load(gl, route))));
    for (name, state) in STATES {
        for route in [Route::Immediate, Route::Mesh] {
            let draw = model.load(gl, route);
            let draw = move |gl: &mut Context| {
                gl.push_attrib(AttribMask::all());
                state(gl);
                draw(gl);
                gl.pop_attrib();
            };
            passes.push((format!("{route:?}, {name}"), Box::new(draw)));
        }
    }
    let with_materials = |gl: &mut Context| {
        gl.enable(Capability::Lighting);
        gl.begin(model.primitive);
        for (at, vertex) in model.vertices.iter().enumerate() {
            gl.material(Face::Front, MaterialParameter::Shininess((at % 2) as f32));
            send(gl, vertex);
        }
        gl.end();
        gl.disable(Capability::Lighting);
    };
    passes.push(("a material per vertex".into(), Box::new(with_materials)));
    passes
}

/// The pixels at which `draw` passes the depth test.
fn passing(gl: &mut Headless, func: Compare, draw: &dyn Fn(&mut Context)) -> Picture {
    gl.clear(ClearMask::COLOR);
    gl.depth_func(func);
    draw(gl);
    let covered = Picture::of(gl).pixels().map(|(.., it)| it != NOTHING).collect::<Vec<_>>();
    Picture::new(SIZE, covered.into_iter().flat_map(|on| [255 * u8::from(on); 4]).collect())
}

#[test]
fn every_route_lands_on_the_depths_of_every_other() {
    let triangles = MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side));
    let others = [Primitive::Quads, Primitive::Lines, Primitive::Points]
        .map(|primitive| Model::new(primitive, 8));
    on_each_api(SIZE, |gl| {
        perspective(&mut **gl, 0.37, 91.0);
        gl.translatef(0.013, -0.027, -1.61);
        gl.rotatef(7.3, 0.3, 0.5, 0.8);
        gl.enable(Capability::DepthTest);
        for model in triangles.iter().chain(&others) {
            let passes = passes(gl, model);
            for (first, lay_down) in &passes {
                gl.clear(ClearMask::DEPTH);
                let covered = passing(gl, Compare::Less, lay_down);
                assert!(covered.coverage() > 50);
                for (second, cover) in &passes {
                    let what = format!("{:?}: {second} over {first}", model.primitive);
                    passing(gl, Compare::Equal, cover).assert_same(&covered, &what);
                }
            }
        }
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn a_layout_that_widens_between_the_passes_moves_nothing() {
    let model = Model::new(Primitive::Triangles, 3);
    on_each_api(SIZE, |gl| {
        perspective(&mut **gl, 0.37, 91.0);
        gl.translatef(0.013, -0.027, -1.61);
        gl.enable(Capability::DepthTest);
        let covered = passing(gl, Compare::Less, &|gl| model.draw_immediately(gl));
        let widening = |gl: &mut Context| {
            gl.begin(model.primitive);
            model.vertices.iter().for_each(|vertex| send(gl, vertex));
            gl.vertex4f(0.0, 0.0, 0.0, 2.0);
            gl.end();
        };
        passing(gl, Compare::Equal, &widening).assert_same(&covered, "while it widens");
        passing(gl, Compare::Equal, &widening).assert_same(&covered, "once it is wide");
    });
}
