//! Where Mesa gets a draw wrong, it is given other calls that by the spec mean the same. Each
//! names the function of Mesa 22.3.6 that is at fault. docs/testing.md lists them.

use super::scene::Scene;
use super::stand_in::StandIn;
use super::{fog, lighting, pixels, quads, textures};
use crate::common::c;
use crate::draw::{Draw, send};
use crate::generate::images;
use crate::script::{Call, Effect};
use fixedgl::Capability::{LineStipple, PointSprite};
use fixedgl::Capability::{PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint};
use fixedgl::Primitive::{LineLoop, LineStrip, QuadStrip, TriangleFan, TriangleStrip};
use fixedgl::glam::{Mat4, Vec4};
use fixedgl::*;

/// Changes a stand-in if its scene needs that, and tells whether it did.
type Remedy = (&'static str, fn(&mut StandIn) -> bool);

const REMEDIES: &[Remedy] = &[
    ("lighting by the formula", lighting::stand_in),
    // `texenv_doing_secondary_color` goes by the light model even so.
    ("lighting under a vertex shader", |it| {
        let idle = it.scene.program.vertex && it.scene.state.is_enabled(Capability::Lighting);
        let switches = [call!(disable(Capability::Lighting)), call!(enable(Capability::Lighting))];
        it.around.extend(idle.then_some(switches));
        idle
    }),
    ("fog by the formula", fog::stand_in),
    ("a crossbar to a unit without a texture", textures::skip_broken_crossbars),
    // `update_ff_texture_state` falls back on the next target.
    ("an incomplete texture above another enabled target", |it| {
        let scene = it.scene;
        for &unit in &scene.hiding_units {
            for switch in images::TARGETS.iter().map(|&target| images::switch_of(target)) {
                if scene.state.enables.on_unit(switch, unit) {
                    it.around_on(unit, [call!(disable(switch)), call!(enable(switch))]);
                }
            }
        }
        !scene.hiding_units.is_empty()
    }),
    // The vertex stage of fixed function makes only what the fragment shader reads.
    ("feedback under a fragment shader", |it| {
        let idle = it.scene.program.fragment && it.scene.state.render_mode == RenderMode::Feedback;
        let back = Call::new("program", |player| player.gl.use_linked(player.programs.in_use.0));
        it.around.extend(idle.then(|| [call!(use_linked(0)), back]));
        idle
    }),
    ("feedback of an idle unit's coordinates", textures::texture_feedback),
    // `load_texture` compares the coordinate that follows the last one of the image.
    ("comparing with a 1D depth texture", |it| {
        let r_for_t = Mat4::from_cols(Vec4::X, Vec4::ZERO, Vec4::Y + Vec4::Z, Vec4::W);
        let scene = it.scene;
        let stages = scene.stages.iter().filter(|stage| stage.compares_in_1d() && scene.is_drawn());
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
    // `do_clip_line` drops the flag that starts the pattern over, with the line that has it.
    ("the dashes of a strip that starts out of view", |it| {
        let scene = it.scene;
        let lost = scene.has_dashes()
            && scene.is_one_of(&[LineStrip, LineLoop])
            && scene.eye_positions().take(2).all(|eye| scene.clips(eye));
        let restart =
            Call::new("a line of no length", |player| restart_dashes(player.driver().raw()));
        it.around.extend(lost.then(|| [restart, call!(flush())]));
        lost
    }),
    // `_mesa_EvalMesh2` makes strips of triangles, where the spec has strips of quads.
    ("a filled mesh whose diagonals show", |it| {
        let scene = it.scene;
        let outlined = scene.state.polygon.modes != [PolygonMode::Fill; 2];
        let shows = scene.effect == Some(Effect::Mesh(QuadStrip)) && (scene.is_flat() || outlined);
        if shows {
            it.calls = Some(quads::mesh());
        }
        shows
    }),
    ("bitmaps and pixels as points", pixels::stand_in),
];

fn restart_dashes(gl: &c::Gl) {
    // SAFETY: the context is current.
    unsafe {
        gl.PushAttrib(c::TRANSFORM_BIT);
        (0..6).for_each(|plane| gl.Disable(c::CLIP_PLANE0 + plane));
        let modes = [c::PROJECTION, c::MODELVIEW];
        for mode in modes {
            gl.MatrixMode(mode);
            gl.PushMatrix();
            gl.LoadIdentity();
        }
        gl.Begin(c::LINES);
        (0..2).for_each(|_| gl.Vertex2f(0.0, 0.0));
        gl.End();
        for mode in modes {
            gl.MatrixMode(mode);
            gl.PopMatrix();
        }
        gl.PopAttrib();
    }
}

/// What a script's stand-ins come to.
#[derive(Default)]
pub struct Used {
    /// One for each remedy that was needed.
    pub reasons: Vec<&'static str>,
    /// How many draws have quads whose diagonal shows.
    pub open_cuts: usize,
}

/// What the driver plays for the draw of `scene`, which is `listed` if a list is being called.
pub fn calls(scene: &Scene, listed: bool, used: &mut Used) -> Vec<Call> {
    let mut it = StandIn::new(scene);
    used.reasons.extend(REMEDIES.iter().filter(|remedy| remedy.1(&mut it)).map(|it| it.0));
    scene.stages.iter().for_each(|stage| it.nudge(stage));
    if quads::diagonal_shows(scene) {
        used.reasons.push("quads as triangles");
        // Either cut will do. This is the one that the layer is likely to have made.
        let from_last = listed || scene.on(Capability::DepthTest);
        it.calls =
            Some(vec![quads::cut(it.block(), scene.is_flat(), from_last, &mut used.open_cuts)]);
    }

    let play = |draw: &Draw| {
        let draw = draw.clone();
        vec![Call::new("draw", move |player| draw.play(player.gl))]
    };
    let own = || scene.draw.map(play).or(scene.fragments.map(|it| it.calls.clone()));
    let body = it.calls.or(it.block.as_ref().map(play)).or_else(own).expect("a scene draws");
    let (mut before, mut after): (Vec<_>, Vec<_>) = it.around.into_iter().map(Into::into).unzip();
    before.extend((!scene.stages.is_empty() || scene.has_program()).then(textures::find_matrices));
    // Otherwise an earlier block's edge flag or material counts as one for each vertex.
    before.push(call!(flush()));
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
