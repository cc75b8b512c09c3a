//! Where Mesa gets a draw wrong, it is given other calls that by the spec mean the same. Each
//! names the function of Mesa 22.3.6 that is at fault. docs/testing.md lists them.

use super::scene::{Scene, Stage};
use super::{Plan, lighting, pixels};
use crate::common::c;
use crate::draw::{Column, Draw, send};
use crate::generate::images;
use crate::script::{Call, Effect, MESH};
use fixedgl::Capability::{ColorSum, LineStipple, PointSprite};
use fixedgl::Capability::{PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint};
use fixedgl::Primitive::{QuadStrip, Quads, TriangleFan, TriangleStrip};
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

/// The calls for one draw, as they are being put together.
struct StandIn<'a> {
    scene: &'a Scene<'a>,
    /// Calls to make first, each with the one that undoes it.
    around: Vec<[Call; 2]>,
    /// What is drawn in place of the script's own vertices.
    block: Option<Draw>,
    /// What is drawn in place of the script's own fragments.
    calls: Option<Vec<Call>>,
}

/// Changes a stand-in if its scene needs that, and tells whether it did.
type Remedy = (&'static str, fn(&mut StandIn) -> bool);

const REMEDIES: &[Remedy] = &[
    ("lighting by the formula", light_by_formula),
    // `update_ff_texture_state` falls back on the next target.
    ("an incomplete texture above another enabled target", |it| {
        let scene = it.scene;
        for &unit in &scene.hiding_units {
            for switch in TextureTarget::ALL.iter().map(|&target| images::switch_of(target)) {
                if scene.state.enables.on_unit(switch, unit) {
                    it.around_on(unit, [call!(disable(switch)), call!(enable(switch))]);
                }
            }
        }
        !scene.hiding_units.is_empty()
    }),
    // `load_texture` compares the coordinate that follows the last one of the image.
    ("comparing with a 1D depth texture", |it| {
        let r_for_t = Mat4::from_cols(Vec4::X, Vec4::ZERO, Vec4::Y + Vec4::Z, Vec4::W);
        let stages = it.scene.stages.iter().filter(|stage| stage.compares_in_1d());
        stages.map(|stage| it.transform_coordinates(stage.unit, move |_| r_for_t)).count() > 0
    }),
    // `build_texture_transform` writes no coordinates that points would replace.
    ("replaced coordinates on what is no point, or in feedback", |it| {
        let scene = it.scene;
        let replaces = scene.state.units.iter().any(|unit| unit.env.coord_replace);
        replaces && !(scene.has_points() && scene.is_drawn()) && it.switch(PointSprite, false)
    }),
    // `offset_first_tri` goes by the first polygon, and `lp_make_setup_variant_key` by no switch.
    ("polygon offset that does not apply", |it| {
        let scene = it.scene;
        let switches = [PolygonOffsetPoint, PolygonOffsetLine, PolygonOffsetFill];
        let idle = std::iter::zip(PolygonMode::ALL, switches)
            .filter(|&(&mode, _)| !(scene.has_polygons_as(mode) && scene.is_drawn()));
        scene.has_polygons() && idle.filter(|&(_, switch)| it.switch(switch, false)).count() > 0
    }),
    // `draw_unfilled_stage` heeds them in every primitive.
    ("edge flags in strips and fans", |it| {
        let scene = it.scene;
        let idle =
            scene.has_edge_flags() && scene.is_one_of(&[TriangleStrip, TriangleFan, QuadStrip]);
        if idle {
            it.block().columns.retain(|column| column.attribute != Attribute::EdgeFlag);
        }
        idle
    }),
    // `vbo_exec_wrap_upgrade_vertex` cuts the block in two, which starts the pattern over.
    ("dashes in a block with a new attribute or material", |it| {
        let scene = it.scene;
        let cut = scene.on(LineStipple) && scene.draw.is_some_and(Draw::changes_part_way);
        cut.then(|| it.block()).is_some()
    }),
    // `_mesa_EvalMesh2` makes strips of triangles, where the spec has strips of quads.
    ("a filled mesh whose diagonals show", |it| {
        let scene = it.scene;
        let outlined = scene.state.polygon.modes != [PolygonMode::Fill; 2];
        let shows = scene.effect == Some(Effect::Mesh(QuadStrip)) && (scene.is_flat() || outlined);
        if shows {
            it.calls = Some(mesh_of_quads());
        }
        shows
    }),
    ("bitmaps and pixels as points", draw_as_points),
];

/// What the driver plays for the draw of `scene`, which is `listed` if a list is being called.
pub fn calls(scene: &Scene, listed: bool, plan: &mut Plan) -> Vec<Call> {
    let mut it = StandIn { scene, around: Vec::new(), block: None, calls: None };
    plan.stand_ins.extend(REMEDIES.iter().filter(|remedy| remedy.1(&mut it)).map(|it| it.0));
    scene.stages.iter().for_each(|stage| it.nudge(stage));
    if diagonal_shows(scene) {
        plan.stand_ins.push("quads as triangles");
        // Either cut will do. This is the one that the layer is likely to have made.
        let from_last = listed || scene.on(Capability::DepthTest);
        it.calls = Some(vec![cut_quads(it.block(), scene.is_flat(), from_last, plan)]);
    }

    let play = |draw: &Draw| {
        let draw = draw.clone();
        vec![Call::new("draw", move |player| draw.play(player.gl))]
    };
    let own = || scene.draw.map(play).or(scene.fragments.map(|it| it.calls.clone()));
    let body = it.calls.or(it.block.as_ref().map(play)).or_else(own).expect("a scene draws");
    let (mut before, mut after): (Vec<_>, Vec<_>) = it.around.into_iter().map(Into::into).unzip();
    before.extend((!scene.stages.is_empty()).then(find_texture_matrices));
    after.reverse();
    if let (Some(draw), Some(_)) = (scene.draw.cloned(), it.block) {
        let colors = [Attribute::Color, Attribute::SecondaryColor]
            .map(|attribute| (attribute, scene.state.current.get(attribute)));
        after.push(Call::new("the draw's attributes", move |player| {
            colors.iter().for_each(|&(attribute, value)| send(player.gl, attribute, value));
            draw.set_current(player.gl);
        }));
    }
    let [first, last] = scene.fragments.map_or([&[][..]; 2], |it| [&it.before, &it.after]);
    [first, &before, &body, &after, last].concat()
}

impl StandIn<'_> {
    fn block(&mut self) -> &mut Draw {
        self.block.get_or_insert_with(|| self.scene.block.clone().expect("it has vertices"))
    }

    /// Sets a switch for this draw, and tells whether that changes it.
    fn switch(&mut self, capability: Capability, on: bool) -> bool {
        let changes = self.scene.on(capability) != on;
        let [enable, disable] = [call!(enable(capability)), call!(disable(capability))];
        self.around.extend(changes.then(|| if on { [enable, disable] } else { [disable, enable] }));
        changes
    }

    fn around_on(&mut self, unit: usize, calls: [Call; 2]) {
        let [there, back] =
            [unit, self.scene.state.active_texture].map(|it| call!(active_texture(it)));
        self.around.push(calls.map(|call| Call::all(vec![there.clone(), call, back.clone()])));
    }

    /// Multiplies the final coordinates of `unit` by a matrix.
    fn transform_coordinates(&mut self, unit: usize, by: impl Fn(&super::Nudge) -> Mat4 + 'static) {
        let mode = self.scene.state.transform.matrix_mode;
        let in_mode = |call| {
            Call::all(vec![call!(matrix_mode(MatrixMode::Texture)), call, call!(matrix_mode(mode))])
        };
        let push = Call::new("transform", move |player| {
            let driver = player.gl.reference().expect("only the driver has stand-ins");
            let matrix = Mat4::from_cols_array(&driver.get(c::TEXTURE_MATRIX));
            player.gl.push_matrix();
            player.gl.load_matrix(by(&player.nudge) * matrix);
        });
        self.around_on(unit, [push, call!(pop_matrix())].map(in_mode));
    }

    /// Makes `stage` follow the nudges of coordinates and of the level of detail.
    fn nudge(&mut self, stage: &Stage) {
        let mut nudged = StandIn { around: Vec::new(), block: None, calls: None, ..*self };
        nudged.transform_coordinates(stage.unit, |nudge| {
            Mat4::from_translation(Vec3::splat(nudge.coordinates))
        });
        if stage.has_open_lod() {
            let bias = stage.env.lod_bias;
            let set = Call::new("bias", move |player| {
                player.gl.tex_env(TexEnv::LodBias(bias + player.nudge.lod));
            });
            nudged.around_on(stage.unit, [set, call!(tex_env(TexEnv::LodBias(bias)))]);
        }
        let when_nudged = |call: Call| {
            Call::new("nudge", move |player| {
                if player.nudge.coordinates != 0.0 || player.nudge.lod != 0.0 {
                    (call.run)(player);
                }
            })
        };
        self.around.extend(nudged.around.into_iter().map(|calls| calls.map(when_nudged)));
    }
}

/// After one unit's matrix changes, `_mesa_update_texture_matrices` forgets that the other units
/// have any. A change of texture state makes Mesa look again.
fn find_texture_matrices() -> Call {
    Call::new("touch the texture state", |player| {
        let driver = player.gl.reference().expect("only the driver has stand-ins");
        let was_on = driver.get(c::TEXTURE_GEN_Q) != [0.0];
        for on in [!was_on, was_on] {
            let switch = Capability::TextureGenQ;
            if on { player.gl.enable(switch) } else { player.gl.disable(switch) }
        }
    })
}

/// Whether `build_lighting` goes wrong.
pub fn is_lit_wrongly(scene: &Scene) -> bool {
    let fixedgl::Lighting { two_side, color_material: (tracking, _), .. } = scene.state.lighting;
    let two_side = two_side && scene.has_polygons();
    let sides = &Side::BOTH[..1 + usize::from(two_side)];
    let mut exponents: Vec<_> =
        sides.iter().map(|&it| scene.state.material(it).shininess).collect();
    exponents.extend(scene.materials().filter_map(|it| match it.1 {
        MaterialParameter::Shininess(exponent) => Some(exponent),
        _ => None,
    }));
    // With no shininess it raises to the power of a dot product, under a spot or attenuation.
    let fades =
        |it: &Light| it.spot_cutoff != 180.0 || it.position.w != 0.0 && it.attenuation != Vec3::X;
    let dull = exponents.contains(&0.0) && (two_side || scene.lights().any(fades));
    // A highlight from a long normal overflows, and infinity times black is no number.
    let normals = scene.values(Attribute::Normal).into_iter();
    let longest = normals.map(|it| lighting::eye_normal(scene, it).length()).fold(1.0, f64::max);
    let overflows = exponents.iter().any(|&it| longest.powf(it.into()) > 1e30);
    // Of a back material that varies, it multiplies only the red by the light's colour.
    let varies = scene.on(Capability::ColorMaterial) && tracking != Face::FrontAndBack
        || scene.materials().next().is_some();
    scene.lights().next().is_some() && (dull || overflows || two_side && varies)
}

fn light_by_formula(it: &mut StandIn) -> bool {
    let scene = it.scene;
    // A block that stands in has no materials.
    let loses_materials = scene.on(Capability::Lighting)
        && scene.materials().next().is_some()
        && (scene.on(LineStipple) || scene.has_edge_flags());
    if scene.draw.is_none() || !(is_lit_wrongly(scene) || loses_materials) {
        return false;
    }
    let colors = lighting::of_draw(scene);
    for (index, attribute) in [Attribute::Color, Attribute::SecondaryColor].into_iter().enumerate()
    {
        let columns = &mut it.block().columns;
        columns.retain(|column| column.attribute != attribute);
        columns.insert(0, Column::of(attribute, colors.iter().map(|it| it[index]).collect()));
    }
    it.switch(ColorSum, scene.sums_colors());
    it.switch(Capability::Lighting, false)
}

/// `st_Bitmap` and `st_DrawPixels` pass on too little of the raster position, and
/// `_mesa_RasterPos` lights it in object coordinates and by a normal that is not rescaled.
fn draw_as_points(it: &mut StandIn) -> bool {
    let scene = it.scene;
    let Some(fragments) = scene.fragments.filter(|_| scene.has_pixels()) else { return false };
    let lit = scene.on(Capability::Lighting);
    let needed =
        lit || !scene.stages.is_empty() || scene.on(Capability::Fog) || scene.sums_colors();
    let place = fragments.place.filter(|_| lit);
    let colors = place.map(|place| lighting::of_raster(scene, place.extend(1.0)));
    let effect = fragments.effect;
    let as_points = |call: &Call| {
        let call = call.clone();
        Call::new("points", move |player| {
            if needed || player.nudge.texels != 0 {
                pixels::draw_as_points(player, &call, effect, colors);
            } else {
                (call.run)(player);
            }
        })
    };
    it.calls = Some(fragments.calls.iter().map(as_points).collect());
    needed
}

fn mesh_of_quads() -> Vec<Call> {
    let [across, up] = MESH;
    let strip = |j: i32| {
        let points = across.clone().flat_map(|i| [j, j + 1].map(|j| call!(eval_point2(i, j))));
        [vec![call!(begin(QuadStrip))], points.collect(), vec![call!(end())]].concat()
    };
    (*up.start()..*up.end()).flat_map(strip).collect()
}

/// Whether it matters along which diagonal quads are filled. Their own attributes hide that.
fn diagonal_shows(scene: &Scene) -> bool {
    let bending = [TexGenMode::SphereMap, TexGenMode::NormalMap, TexGenMode::ReflectionMap];
    scene.is_one_of(&[Quads])
        && scene.is_drawn()
        && !(scene.has_lines() || scene.has_points())
        && (scene.lights().next().is_some()
            || scene.on(Capability::ColorLogicOp)
            || scene.any_stage(|it| scene.generates(it.unit, &bending)))
}

fn cut_quads(quads: &Draw, flat: bool, from_last: bool, plan: &mut Plan) -> Call {
    let cut = |corners: [usize; 6]| {
        let mut draw = Draw { primitive: Primitive::Triangles, ..quads.clone() };
        for Column { values, .. } in &mut draw.columns {
            let quads = values.as_chunks::<4>().0.iter();
            *values = quads.flat_map(|quad| corners.map(|at| quad[at])).collect();
        }
        draw
    };
    let cuts = [cut([0, 1, 2, 0, 2, 3]), cut([0, 1, 3, 1, 2, 3])];
    let bit = 1 << plan.open_cuts;
    plan.open_cuts += usize::from(!flat);
    Call::new("triangles", move |player| {
        // Only the cut from the last corner gives both halves the colour of a flat quad.
        let from_last = flat || from_last != (player.nudge.recut & bit != 0);
        cuts[usize::from(from_last)].play(player.gl);
    })
}
