//! The draws that are left out, because the spec leaves their result open or the driver breaks it.
//! docs/testing.md lists the same rules.

use super::play::{Player, SIDE};
use super::scene::{Scene, Stage};
use super::script::{Effect, Script, Step};
use crate::common::layer;
use fixedgl::Capability::{ColorLogicOp, LineSmooth, PointSmooth, PointSprite, TextureGenQ};
use fixedgl::Capability::{PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint};
use fixedgl::Primitive::{Points, QuadStrip, Quads, TriangleFan, TriangleStrip};
use fixedgl::glam::Vec3;
use fixedgl::*;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

type Rule = (&'static str, fn(&Scene) -> bool);

/// What the spec leaves to the implementation.
const OPEN: &[Rule] = &[
    ("antialiasing", |scene| {
        let round = scene.on(PointSmooth) && !scene.on(PointSprite);
        scene.has_points() && round || scene.has_lines() && scene.on(LineSmooth)
    }),
    ("a quad whose diagonal shows", |scene| {
        let bending = [TexGenMode::SphereMap, TexGenMode::NormalMap, TexGenMode::ReflectionMap];
        let lit = scene.lights().next().is_some() && !scene.is_flat();
        scene.is_one_of(&[Quads])
            && (lit || scene.any_stage(|it| scene.generates(it.unit, &bending)))
    }),
    ("a filled mesh whose diagonals show", |scene| {
        let outlined = scene.state.polygon.modes != [PolygonMode::Fill; 2];
        scene.effect == Some(Effect::Mesh(QuadStrip)) && (scene.is_flat() || outlined)
    }),
    ("polygons in feedback", |scene| {
        scene.state.render_mode == RenderMode::Feedback && scene.has_polygons()
    }),
    ("the corners of clipped polygons as points", |scene| {
        scene.has_polygons_as(PolygonMode::Point) && scene.is_clipped()
    }),
    ("shaded outlines of clipped polygons", |scene| {
        scene.has_polygons_as(PolygonMode::Line) && scene.is_clipped() && scene.is_shaded()
    }),
    ("the dashes of clipped lines", |scene| {
        scene.has_lines() && scene.on(Capability::LineStipple) && scene.is_clipped()
    }),
    ("a scaled dot product of filtered texels", |scene| {
        let dots = [CombineFunction::Dot3Rgb, CombineFunction::Dot3Rgba];
        scene.any_stage(|it @ Stage { env, .. }| {
            env.mode == EnvMode::Combine
                && dots.contains(&env.rgb.function)
                && env.rgb.scale.max(env.alpha.scale) > 1
                && it.linear_filters() > 0
        })
    }),
    ("fog that is not linear across a primitive", |scene| {
        let fixedgl::Fog { source, distance, .. } = scene.state.fog;
        let behind_eye = scene.eye_positions().any(|eye| eye.z > 0.0);
        let measured = scene.on(Capability::Fog) && source == FogSource::FragmentDepth;
        measured
            && !scene.is_one_of(&[Points])
            && (distance == FogDistance::EyeRadial || behind_eye)
    }),
    ("the level of detail at a border or of a depth texture", |scene| {
        let varies = |unit| scene.coordinates(unit) > 0 || scene.generates(unit, TexGenMode::ALL);
        scene.any_stage(|it| {
            (it.has_border() || it.format == BaseFormat::Depth)
                && it.goes_by_lod()
                && varies(it.unit)
        })
    }),
    ("the level of detail of a cube map with a q or a bias", |scene| {
        let has_q =
            |unit| scene.coordinates(unit) == 4 || scene.state.enables.on_unit(TextureGenQ, unit);
        scene.any_stage(|it| {
            it.target == TextureTarget::CubeMap
                && it.goes_by_lod()
                && (has_q(it.unit) || it.env.lod_bias + it.parameters.lod_bias != 0.0)
        })
    }),
    ("a logic op on texels or quads", |scene| scene.on(ColorLogicOp) && scene.has_open_last_bits),
    ("a decal that is neither RGB nor RGBA", |scene| {
        let defined = [BaseFormat::Rgb, BaseFormat::Rgba];
        scene.any_stage(|it| it.env.mode == EnvMode::Decal && !defined.contains(&it.format))
    }),
    ("a crossbar to a unit without a texture", |scene| {
        let is_missing =
            |unit| unit < limits::TEXTURE_UNITS && !scene.any_stage(|it| it.unit == unit);
        scene.any_stage(|Stage { env, .. }| {
            let mut arguments = env.rgb.arguments.iter().chain(&env.alpha.arguments);
            env.mode == EnvMode::Combine && arguments.any(|it| is_missing(it.source as usize))
        })
    }),
];

/// Where Mesa breaks the spec.
const MESA: &[Rule] = &[
    ("a shininess of 0 under an attenuated light, a spot or two sides", |scene| {
        let dull = Side::BOTH.into_iter().any(|side| scene.state.material(side).shininess == 0.0)
            || scene.materials().any(|it| it.1 == MaterialParameter::Shininess(0.0));
        let two_side = scene.state.lighting.two_side;
        dull && scene
            .lights()
            .any(|it| two_side || it.attenuation != Vec3::X || it.spot_cutoff != 180.0)
    }),
    ("a material per vertex for the back alone", |scene| {
        let fixedgl::Lighting { two_side, color_material: (tracking, _), .. } =
            scene.state.lighting;
        let tracks = scene.on(Capability::ColorMaterial) && tracking == Face::Back;
        two_side
            && scene.lights().next().is_some()
            && (tracks || scene.materials().any(|it| it.0 == Face::Back))
    }),
    ("attenuated points in a small viewport", |scene| {
        scene.has_points() && scene.state.point.attenuation != Vec3::X && scene.has_small_viewport()
    }),
    ("fog over a colour sum", |scene| scene.on(Capability::Fog) && scene.sums_colors()),
    ("an incomplete texture above another enabled target", |scene| scene.hides_a_target),
    ("the border of a cube map", |scene| {
        scene.any_stage(|it| it.target == TextureTarget::CubeMap && it.has_border())
    }),
    ("GL_CLAMP with one filter linear and one not", |scene| {
        scene.any_stage(|it| it.wraps(Wrap::Clamp) && it.linear_filters() == 1)
    }),
    ("replaced coordinates on what is no point, or in feedback", |scene| {
        scene.on(PointSprite)
            && scene.any_stage(|it| it.env.coord_replace)
            && (!scene.is_one_of(&[Points]) || scene.state.render_mode == RenderMode::Feedback)
    }),
    ("dashes that are shaded in perspective", |scene| {
        scene.has_lines()
            && scene.on(Capability::LineStipple)
            && scene.is_shaded()
            && scene.has_perspective()
    }),
    ("polygon stipple with one side filled and one not", |scene| {
        let [front, back] = scene.state.polygon.modes.map(|mode| mode == PolygonMode::Fill);
        scene.has_polygons() && scene.on(Capability::PolygonStipple) && front != back
    }),
    ("edge flags in strips, fans and selection", |scene| {
        let selecting = scene.state.render_mode == RenderMode::Select;
        scene.has_edge_flags()
            && (selecting || scene.is_one_of(&[TriangleStrip, TriangleFan, QuadStrip]))
    }),
    ("flat shading in feedback", |scene| {
        scene.state.render_mode == RenderMode::Feedback && scene.is_flat() && scene.has_lines()
    }),
    ("bitmaps and pixels with a texture, fog or a colour sum", |scene| {
        scene.has_pixels()
            && (!scene.stages.is_empty() || scene.on(Capability::Fog) || scene.sums_colors())
    }),
    ("a raster position that is lit by its place", |scene| {
        scene.has_pixels()
            && scene.lights().any(|it| it.position.w != 0.0 || scene.state.lighting.local_viewer)
    }),
    ("copied depths under lighting", |scene| {
        scene.effect == Some(Effect::Copy(CopyType::Depth)) && scene.on(Capability::Lighting)
    }),
    ("depths that are scaled while copied with stencil", |scene| {
        let PixelTransfer { depth_scale, depth_bias, .. } = scene.state.pixel.transfer;
        scene.effect == Some(Effect::Copy(CopyType::DepthStencil))
            && (depth_scale, depth_bias) != (1.0, 0.0)
    }),
    ("the offset of outlines or corners, on a filled polygon", |scene| {
        let others = scene.on(PolygonOffsetLine) || scene.on(PolygonOffsetPoint);
        scene.has_polygons_as(PolygonMode::Fill) && others && !scene.on(PolygonOffsetFill)
    }),
    ("polygon offset in selection", |scene| {
        let offsets = [PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint];
        scene.state.render_mode == RenderMode::Select
            && scene.has_polygons()
            && offsets.into_iter().any(|it| scene.on(it))
    }),
    ("dashes in a block with a new attribute or material", |scene| {
        scene.has_lines()
            && scene.on(Capability::LineStipple)
            && scene.draw.is_some_and(|draw| draw.changes_part_way())
    }),
    ("comparing with a 1D depth texture", |scene| {
        scene.any_stage(|it| {
            it.target == TextureTarget::Texture1D
                && it.format == BaseFormat::Depth
                && it.parameters.compare_mode != CompareMode::None
        })
    }),
    ("stencil indices that are shifted or offset", |scene| {
        let PixelTransfer { index_shift, index_offset, .. } = scene.state.pixel.transfer;
        matches!(scene.effect, Some(Effect::Pixels(what) | Effect::Copy(what)) if ![CopyType::Color, CopyType::Depth].contains(&what))
            && (index_shift, index_offset) != (0, 0)
    }),
];

/// Where the layer falls short of the spec.
const KNOWN: &[Rule] = &[
    ("wide lines in a small viewport", |scene| {
        scene.has_lines() && scene.state.line.width >= 1.5 && scene.has_small_viewport()
    }),
    ("sprites in a small viewport", |scene| {
        scene.has_points() && scene.on(PointSprite) && scene.has_small_viewport()
    }),
];

/// What only desktop GL can match.
fn is_beyond_gles(scene: &Scene) -> bool {
    // GLES always filters across the edges of a cube's faces.
    scene.any_stage(|it| it.target == TextureTarget::CubeMap && it.linear_filters() > 0)
}

/// What the rules say of a script.
pub struct Verdict {
    /// Each draw that breaks a rule, and the rule's name.
    breaches: Vec<(*const (), &'static str)>,
    /// Whether GLES can draw all the rest.
    pub suits_gles: bool,
}

impl Verdict {
    /// Follows the state through `script` without drawing.
    pub fn on(script: &Script) -> Self {
        let gl: &mut Context = &mut layer([SIDE; 2], Api::Core);
        let (text, mut breaches) = (script.to_string(), Vec::new());
        let mut after_open_bits = false;
        let refused = ["enable(ColorLogicOp)", "begin_query(SamplesPassed"];
        let mut suits_gles = !refused.iter().any(|call| text.contains(call));
        for step in script.unlisted().concat() {
            let Some(identity) = identity(step) else {
                Player::new(gl).step(step);
                continue;
            };
            let scene = Scene::new(gl, step, after_open_bits);
            if let Some((name, _)) =
                OPEN.iter().chain(MESA).chain(KNOWN).find(|(_, breaks)| breaks(&scene))
            {
                breaches.push((identity, *name));
                continue;
            }
            after_open_bits = scene.has_open_last_bits;
            suits_gles &= !is_beyond_gles(&scene);
            if let Step::Draw(draw) = step {
                draw.materials
                    .iter()
                    .for_each(|&(_, face, parameter)| gl.material(face, parameter));
            }
        }
        Self { breaches, suits_gles }
    }

    pub fn allows(&self, api: Api) -> bool {
        self.breaches.is_empty() && (self.suits_gles || api != Api::Gles)
    }
}

/// What tells a step that makes fragments from every other.
fn identity(step: &Step) -> Option<*const ()> {
    match step {
        Step::Draw(draw) => Some(Rc::as_ptr(draw).cast()),
        Step::Fragments(fragments) => Some(Rc::as_ptr(fragments).cast()),
        _ => None,
    }
}

/// `script` without the draws that break a rule.
pub fn apply(mut script: Script, tally: &mut Tally) -> (Script, Verdict) {
    fn filter(steps: &mut Vec<Step>, breaches: &[(*const (), &'static str)], tally: &mut Tally) {
        steps.retain_mut(|step| {
            if let Step::List { steps, .. } = step {
                filter(steps, breaches, tally);
            }
            let Some(identity) = identity(step) else { return true };
            let breach = breaches.iter().find(|breach| breach.0 == identity);
            *tally.draws.entry(breach.map(|breach| breach.1)).or_default() += 1;
            breach.is_none()
        });
    }
    let verdict = Verdict::on(&script);
    filter(&mut script.0, &verdict.breaches, tally);
    (script, verdict)
}

/// How much was really compared.
#[derive(Default)]
pub struct Tally {
    pub scripts: usize,
    /// Scripts that were played on GLES too.
    pub on_gles: usize,
    /// Scripts that end with one colour all over.
    pub blank: usize,
    /// Scripts for which the driver had to be nudged.
    pub nudged: usize,
    /// Draws by the rule that left them out.
    draws: BTreeMap<Option<&'static str>, usize>,
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { scripts, on_gles, blank, nudged, draws } = self;
        writeln!(
            out,
            "{scripts} scripts: {on_gles} on GLES too, {blank} end blank, {nudged} needed a nudge"
        )?;
        draws.iter().try_for_each(|(rule, count)| match rule {
            None => writeln!(out, "{count:7} draws compared"),
            Some(rule) => writeln!(out, "{count:7} left out: {rule}"),
        })
    }
}
