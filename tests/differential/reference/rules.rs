//! The draws that are left out, because the spec leaves their result open, or the driver breaks it
//! and nothing can stand in. docs/testing.md lists the same rules.

use super::scene::{Scene, Stage};
use super::{fog, lighting};
use crate::draw::Column;
use crate::script::{Effect, Script};
use fixedgl::Capability::{LineSmooth, PointSmooth, PointSprite};
use fixedgl::Capability::{PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint};

use fixedgl::glam::Vec3;
use fixedgl::*;

type Rule = (&'static str, fn(&Scene) -> bool);

/// What the spec leaves to the implementation.
const OPEN: &[Rule] = &[
    ("smooth points", |scene| {
        scene.has_points() && scene.is_drawn() && scene.on(PointSmooth) && !scene.on(PointSprite)
    }),
    ("smooth lines with dashes or the alpha test", |scene| {
        let tested = scene.on(Capability::AlphaTest) && scene.has_lines() && scene.is_drawn();
        scene.on(LineSmooth) && (scene.has_dashes() || tested)
    }),
    ("the corners that clipping gives a plain outline", |scene| {
        let [front, back] = scene.state.polygon.modes;
        // The layer draws these as points or lines of their own, and all others as Mesa does.
        let flagged = scene.values(Attribute::EdgeFlag).iter().any(|flag| flag.x == 0.0);
        let plain = front == back
            && !(flagged || scene.on(Capability::CullFace) || scene.has_dashes())
            && scene.clip_planes().next().is_none();
        let shows = scene.has_polygons_as(PolygonMode::Point)
            || scene.has_polygons_as(PolygonMode::Line) && scene.is_shaded();
        plain && shows && scene.is_drawn() && scene.eye_positions().any(|eye| scene.clips(eye))
    }),
    ("fog that bends along a line that the layer may have cut", |scene| {
        let is_cut = scene.has_polygons()
            || scene.has_dashes()
            || is_past_the_viewport(scene)
            || scene.clip_planes().next().is_some();
        scene.has_lines() && is_cut && fog::bends(scene)
    }),
    ("a material that a shader reads while it varies", |scene| {
        let varies = scene.on(Capability::ColorMaterial) || scene.materials().next().is_some();
        scene.program.materials && varies
    }),
    // `lp_build_sample_soa_code` measures each square of four pixels once, but each pixel if a
    // shader adds the bias, as the layer's does. Only a cube's projection tells them apart.
    ("the level of detail of a biased cube map with one level", |scene| {
        scene.any_stage(|it| {
            it.target == TextureTarget::CubeMap
                && it.levels == 1
                && it.linear_filters() == 1
                && it.env.lod_bias + it.parameters.lod_bias != 0.0
        })
    }),
    ("generated coordinates in the thousands, where a float cannot tell the texel", |scene| {
        let planes = [TexGenMode::ObjectLinear, TexGenMode::EyeLinear];
        scene.any_stage(|it| scene.generates(it.unit, &planes))
            && scene.is_drawn()
            && scene.values(Attribute::Position).iter().any(|position| position.w > 1000.0)
    }),
    ("a level of detail that perspective changes from one row to the next", |scene| {
        // Scripts make primitives a few pixels across where they make many.
        let is_small = scene.draw.is_some_and(|it| it.count() > 20);
        is_small && is_in_steep_perspective(scene) && scene.any_stage(Stage::has_open_lod)
    }),
    ("an edge that two outlines share, under a reversed depth range", |scene| {
        use Primitive::{QuadStrip, TriangleFan, TriangleStrip};
        let [near, far] = scene.state.viewport.depth_range;
        let is_shared =
            scene.is_one_of(&[TriangleStrip, TriangleFan, QuadStrip]) && scene.has_lines();
        is_shared && near > far && scene.on(Capability::DepthTest) && scene.is_drawn()
    }),
    ("a depth comparison through a plain sampler", |scene| {
        scene.program.fragment
            && scene.any_stage(|it| {
                it.format == BaseFormat::Depth && it.parameters.compare_mode != CompareMode::None
            })
    }),
    ("the dashes of a mesh, whose strips may start out of view", |scene| {
        scene.has_dashes() && scene.effect == Some(Effect::Mesh(Primitive::LineStrip))
    }),
];

/// Where Mesa breaks the spec.
const MESA: &[Rule] = &[
    ("a mesh that is lit wrongly", |scene| {
        matches!(scene.effect, Some(Effect::Mesh(_))) && lighting::is_wrong(scene)
    }),
    ("points of their own sizes in a small viewport", |scene| {
        let sized = match scene.program.vertex {
            true => scene.on(Capability::VertexProgramPointSize),
            false => scene.state.point.attenuation != Vec3::X,
        };
        scene.has_points() && sized && scene.has_small_viewport()
    }),
    ("fog that bends, on textures or programs", |scene| {
        fog::bends(scene) && (!scene.stages.is_empty() || scene.has_program())
    }),
    ("a fogged colour sum, on textures, pixels or programs", |scene| {
        fog::covers_a_sum(scene)
            && (!scene.stages.is_empty() || scene.has_pixels() || scene.has_program())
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
        scene.has_dashes() && scene.is_shaded() && scene.has_perspective()
    }),
    ("polygon stipple, offset or smooth lines with two polygon modes at once", |scene| {
        let switches =
            [Capability::PolygonStipple, PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint];
        let is_smooth = scene.has_lines() && scene.on(LineSmooth);
        let modes = PolygonMode::ALL.iter().filter(|&&mode| scene.has_polygons_as(mode));
        scene.is_drawn()
            && modes.count() > 1
            && (is_smooth || switches.into_iter().any(|it| scene.on(it)))
    }),
    ("the back's own stencil test on outlines", |scene| {
        scene.on(Capability::StencilTest)
            && scene.state.back_stencil != scene.state.stencil.front()
            && scene.has_polygons()
            && scene.state.polygon.modes[Side::Back as usize] != PolygonMode::Fill
            && (scene.draw.is_none() || scene.sides().contains(&Side::Back))
    }),
    ("a raster position's coordinates from a normal that is rescaled", |scene| {
        let modes = [TexGenMode::SphereMap, TexGenMode::NormalMap, TexGenMode::ReflectionMap];
        scene.has_pixels()
            && scene.fragments.is_some_and(|it| it.place.is_some())
            && (scene.on(Capability::Normalize) || scene.on(Capability::RescaleNormal))
            && scene.any_stage(|it| scene.generates(it.unit, &modes))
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
    ("feedback under a vertex shader", |scene| {
        scene.program.vertex && scene.state.render_mode == RenderMode::Feedback
    }),
    ("dashes, outlines and lines past the viewport under a vertex shader", |scene| {
        let outlined = scene.has_polygons() && scene.state.polygon.modes != [PolygonMode::Fill; 2];
        scene.program.vertex
            && scene.is_drawn()
            && (outlined || is_past_the_viewport(scene) || scene.has_dashes())
    }),
    ("an outline's offset, in a depth range that it may leave", |scene| {
        let is_offset = scene.has_polygons_as(PolygonMode::Line) && scene.on(PolygonOffsetLine)
            || scene.has_polygons_as(PolygonMode::Point) && scene.on(PolygonOffsetPoint);
        let is_narrow = scene.state.viewport.depth_range != [0.0, 1.0];
        is_offset && is_narrow && scene.on(Capability::DepthTest) && scene.is_drawn()
    }),
    // It blends the two levels and then the border, where GL does that the other way round.
    ("a border between two levels that are unlike", |scene| {
        scene.any_stage(|it| {
            it.parameters.min_filter == MinFilter::LinearMipmapLinear
                && it.levels > 1
                && it.has_border()
        })
    }),
];

/// Whether the vertices come with a w or a q of their own.
fn is_in_steep_perspective(scene: &Scene) -> bool {
    let has_w = |it: &Column| it.components == 4 && it.attribute != Attribute::Color;
    scene.is_drawn()
        && !scene.has_points()
        && scene.draw.is_some_and(|it| it.columns.iter().any(has_w))
}

fn is_past_the_viewport(scene: &Scene) -> bool {
    scene.has_lines() && scene.state.line.width > 1.0 && scene.has_small_viewport()
}

/// The name of the rule that leaves out the draw of `scene`, if any does.
pub fn broken_by(scene: &Scene) -> Option<&'static str> {
    OPEN.iter().chain(MESA).chain(KNOWN).find(|(_, breaks)| breaks(scene)).map(|rule| rule.0)
}

/// On GLES such a query says yes to whatever a logic op draws, seen or not.
pub fn queries_a_logic_op(script: &Script) -> bool {
    let text = script.to_string();
    ["enable(ColorLogicOp)", "begin_query("].iter().all(|call| text.contains(call))
}

/// What only desktop GL can match.
pub fn is_beyond_gles(scene: &Scene) -> bool {
    // GLES always filters across the edges of a cube's faces, and has no smooth lines of its own.
    scene.any_stage(|it| it.target == TextureTarget::CubeMap && it.linear_filters() > 0)
        || scene.has_lines() && scene.is_drawn() && scene.on(LineSmooth)
        // There the layer filters depths itself, and measures each row where the driver measures two.
        || is_in_steep_perspective(scene) && scene.any_stage(|it| it.format == BaseFormat::Depth && it.goes_by_lod())
        // There a plane cuts a vertex shader's line pixel by pixel, and gives it no new end.
        || scene.program.vertex && scene.has_lines() && scene.clip_planes().next().is_some()
}
