//! The draws that are left out, because the spec leaves their result open, or the driver breaks it
//! and nothing can stand in. docs/testing.md lists the same rules.

use super::scene::Scene;
use super::{lighting, stand_ins};
use crate::script::{Effect, Script};
use fixedgl::Capability::{LineSmooth, LineStipple, PointSmooth, PointSprite};
use fixedgl::Capability::{PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint};

use fixedgl::glam::{Vec3, Vec4};
use fixedgl::*;

type Rule = (&'static str, fn(&Scene) -> bool);

/// What the spec leaves to the implementation.
const OPEN: &[Rule] = &[
    ("smooth points", |scene| {
        scene.has_points() && scene.is_drawn() && scene.on(PointSmooth) && !scene.on(PointSprite)
    }),
    ("smooth lines with dashes or the alpha test", |scene| {
        let tested = scene.on(Capability::AlphaTest) && scene.has_lines() && scene.is_drawn();
        scene.on(LineSmooth) && (has_dashes(scene) || tested)
    }),
    ("the dashes of a strip that starts out of view", |scene| {
        has_dashes(scene)
            && scene.is_one_of(&[Primitive::LineStrip, Primitive::LineLoop])
            && scene.eye_positions().take(2).all(|eye| scene.clips(eye))
    }),
    ("fog that is not linear across a primitive", |scene| {
        let fixedgl::Fog { source, distance, .. } = scene.state.fog;
        let behind_eye = scene.eye_positions().any(|eye| eye.z > 0.0);
        let measured = scene.on(Capability::Fog) && source == FogSource::FragmentDepth;
        measured
            && scene.is_drawn()
            && (scene.has_lines() || scene.has_polygons_as(PolygonMode::Fill))
            && (distance == FogDistance::EyeRadial || behind_eye)
    }),
];

/// Where Mesa breaks the spec.
const MESA: &[Rule] = &[
    ("a mesh that is lit wrongly", |scene| {
        matches!(scene.effect, Some(Effect::Mesh(_))) && stand_ins::is_lit_wrongly(scene)
    }),
    ("attenuated points in a small viewport", |scene| {
        scene.has_points() && scene.state.point.attenuation != Vec3::X && scene.has_small_viewport()
    }),
    ("fog over a colour sum above 1", |scene| {
        let overflows = |[primary, secondary]: [Vec4; 2]| {
            let primary = if scene.stages.is_empty() { primary } else { Vec4::ONE };
            let [primary, secondary] =
                [primary, secondary].map(|it| it.clamp(Vec4::ZERO, Vec4::ONE));
            (primary + secondary).truncate().max_element() > 1.0
        };
        scene.on(Capability::Fog)
            && scene.is_drawn()
            && scene.sums_colors()
            && match scene.draw {
                Some(_) => lighting::of_draw(scene).into_iter().any(overflows),
                None if scene.on(Capability::Lighting) => true,
                None => overflows([Vec4::ONE, scene.state.current.get(Attribute::SecondaryColor)]),
            }
    }),
    ("the border of a cube map", |scene| {
        scene.any_stage(|it| it.target == TextureTarget::CubeMap && it.has_border())
    }),
    ("GL_CLAMP with one filter linear and one not", |scene| {
        scene.any_stage(|it| it.wraps(Wrap::Clamp) && it.linear_filters() == 1)
    }),
    ("replaced coordinates on corners and other polygons at once", |scene| {
        scene.on(PointSprite)
            && scene.any_stage(|it| it.env.coord_replace)
            && scene.has_points()
            && (scene.has_lines() || scene.has_polygons_as(PolygonMode::Fill))
    }),
    ("dashes that are shaded in perspective", |scene| {
        has_dashes(scene) && scene.is_shaded() && scene.has_perspective()
    }),
    ("polygon stipple or offset with two polygon modes at once", |scene| {
        let switches =
            [Capability::PolygonStipple, PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint];
        let modes = PolygonMode::ALL.iter().filter(|&&mode| scene.has_polygons_as(mode));
        scene.is_drawn() && modes.count() > 1 && switches.into_iter().any(|it| scene.on(it))
    }),
    ("edge flags in selection and feedback", |scene| {
        !scene.is_drawn()
            && scene.has_edge_flags()
            && (scene.has_lines() || scene.has_points())
            && scene.is_one_of(&[Primitive::Triangles, Primitive::Quads, Primitive::Polygon])
    }),
    ("depths that are scaled while copied with stencil", |scene| {
        let PixelTransfer { depth_scale, depth_bias, .. } = scene.state.pixel.transfer;
        scene.effect == Some(Effect::Copy(CopyType::DepthStencil))
            && (depth_scale, depth_bias) != (1.0, 0.0)
    }),
    ("stencil indices that are shifted or offset", |scene| {
        let PixelTransfer { index_shift, index_offset, .. } = scene.state.pixel.transfer;
        matches!(scene.effect, Some(Effect::Pixels(_) | Effect::Copy(_)))
            && !scene.has_pixels()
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

fn has_dashes(scene: &Scene) -> bool {
    let dashed = scene.on(LineStipple) && scene.state.line.stipple.pattern != !0;
    dashed && scene.has_lines() && scene.is_drawn()
}

/// The name of the rule that leaves out the draw of `scene`, if any does.
pub fn broken_by(scene: &Scene) -> Option<&'static str> {
    let off = std::env::var("OFF").unwrap_or_default();
    OPEN.iter()
        .chain(MESA)
        .chain(KNOWN)
        .filter(|r| off.is_empty() || !off.split(',').any(|o| r.0.contains(o)))
        .find(|(_, breaks)| breaks(scene))
        .map(|rule| rule.0)
}

/// Whether `script` makes a call that the layer refuses on GLES.
pub fn is_refused_on_gles(script: &Script) -> bool {
    let text = script.to_string();
    ["enable(ColorLogicOp)", "begin_query(SamplesPassed"].iter().any(|call| text.contains(call))
}

/// What only desktop GL can match.
pub fn is_beyond_gles(scene: &Scene) -> bool {
    // GLES always filters across the edges of a cube's faces, and has no smooth lines of its own.
    scene.any_stage(|it| it.target == TextureTarget::CubeMap && it.linear_filters() > 0)
        || scene.has_lines() && scene.is_drawn() && scene.on(LineSmooth)
}
