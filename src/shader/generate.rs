//! Turns a key into the names that the templates in `shaders/` use.

use super::key::{FogInput, NormalScale, PointShape, ShaderKey, StageKey};
use super::needs::{Eye, Needs, ObjectLayout};
use super::template::Scope;
use super::uniforms::reads_constant;
use crate::backend::Features;
use crate::geometry::Supply;
use crate::state::{
    Attribute, ColorMaterial, CombineArgument, CombineFunction, CombineSource, Combiner, Compare,
    FadeOrder, FogDistance, FogMode, SpriteOrigin, TexGenMode,
};
use crate::texture::{BaseFormat, TextureTarget};
use std::fmt;

/// The GLSL of one program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShaderSource {
    /// The vertex shader.
    pub vertex: String,
    /// The fragment shader.
    pub fragment: String,
}

impl fmt::Display for ShaderSource {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "// Vertex shader\n{}\n// Fragment shader\n{}", self.vertex, self.fragment)
    }
}

const PRELUDE: &str = include_str!("../../shaders/prelude.glsl");
const LIGHTING: &str = include_str!("../../shaders/lighting.glsl");
const VERTEX: &str = include_str!("../../shaders/vertex.glsl");
const BORDER: &str = include_str!("../../shaders/border.glsl");
const FRAGMENT: &str = include_str!("../../shaders/fragment.glsl");

pub(crate) fn generate(key: &ShaderKey, features: &Features) -> ShaderSource {
    let needs = Needs::of(key);
    let mut scope = Scope::default();
    scope.flag("embedded", features.embedded).text("window", features.object_window);
    name_vertex_stage(&mut scope, key, &needs);
    name_lighting(&mut scope, key);
    name_points(&mut scope, key);
    name_fragment_stage(&mut scope, key);
    scope.list("stages", key.live_stages(), |scope, (unit, stage)| {
        scope.text("unit", unit).text("matrix_at", needs.object.texture_matrix_at(unit));
        name_coordinates(scope, unit, stage);
        name_sampling(scope, stage);
        name_combiners(scope, unit, &stage.combiners);
    });

    let mut shader = |direction: &str, parts: [&str; 3]| {
        let shading = if key.flat { "flat " } else { "" };
        scope.text("varying", direction).text("color_varying", format!("{shading}{direction}"));
        let mut text = String::new();
        parts.iter().for_each(|part| scope.render(part, &mut text));
        text
    };
    ShaderSource {
        vertex: shader("out", [PRELUDE, LIGHTING, VERTEX]),
        fragment: shader("in", [PRELUDE, BORDER, FRAGMENT]),
    }
}

fn name_vertex_stage(scope: &mut Scope, key: &ShaderKey, needs: &Needs) {
    let (attributes, object) = (needs.layout.id.0, needs.object);
    let planar = key.generates(&[TexGenMode::ObjectLinear, TexGenMode::EyeLinear]);
    let has_state = key.lighting.is_some() || planar || key.clip_planes > 0 || key.points.is_some();
    scope
        .list("attributes", attributes.iter(), |scope, attribute| {
            scope.text("name", attribute_name(attribute));
            scope.text("location", crate::backend::slot_location(attribute));
        })
        .flag("streamed", key.supply.is_streamed())
        .flag("instanced", key.supply.is_instanced())
        .flag("painted", object.color)
        .text("color_at", object.color_at())
        .flag("homogeneous", key.homogeneous)
        .flag("vertex_state", has_state)
        .text("entry_len", object.len())
        .flag("eye", object.eye == Eye::Position)
        .flag("eye_depth", object.eye == Eye::Depth)
        .text("eye_at", ObjectLayout::EYE_AT)
        .flag("normal", object.normals.is_some())
        .flag("normalize", key.normals == NormalScale::Normalize)
        .text("normals_at", object.normals_at())
        .flag("reflection", key.generates(&[TexGenMode::SphereMap, TexGenMode::ReflectionMap]))
        .flag("sphere", key.generates(&[TexGenMode::SphereMap]))
        .flag("scale", object.scale)
        .text("scale_at", object.scale_at())
        .flag("primary", key.reads_primary() || key.lighting.is_some())
        .flag("color_sum", key.color_sum)
        .list("clip_planes", 0..key.clip_planes, |scope, plane| _ = scope.text("plane", plane));
}

fn attribute_name(attribute: Attribute) -> String {
    match attribute {
        Attribute::Position => "a_w".into(),
        Attribute::Color => "a_color".into(),
        Attribute::Normal => "a_normal".into(),
        Attribute::SecondaryColor => "a_secondary".into(),
        Attribute::FogCoord => "a_fog".into(),
        _ => format!("a_coord{}", attribute as usize - Attribute::TexCoord0 as usize),
    }
}

fn name_lighting(scope: &mut Scope, key: &ShaderKey) {
    scope.flag("lighting", key.lighting.is_some());
    scope.flag("two_side", key.lighting.is_some_and(|lighting| lighting.two_side));
    let Some(lighting) = key.lighting else { return };
    let sides = [("front", ""), ("back", "-")].into_iter().zip(lighting.tracked);
    scope
        .flag("local_viewer", lighting.local_viewer)
        .list("lights", lighting.lights.iter().flatten().enumerate(), |scope, (index, light)| {
            scope
                .text("light", index)
                .flag("positional", light.positional)
                .flag("spot", light.spot);
        })
        .list(
            "sides",
            sides.take(1 + usize::from(lighting.two_side)),
            |scope, ((side, sign), tracked)| {
                scope.text("side", side).text("sign", sign);
                let prefix = if sign.is_empty() { "v" } else { "v_back" };
                scope
                    .text("primary_out", format!("{prefix}_primary"))
                    .text("secondary_out", format!("{prefix}_secondary"));
                for (name, color) in [
                    ("emission", ColorMaterial::Emission),
                    ("ambient", ColorMaterial::Ambient),
                    ("diffuse", ColorMaterial::Diffuse),
                    ("specular", ColorMaterial::Specular),
                ] {
                    let follows = tracked.is_some_and(|tracked| tracked.includes(color));
                    scope.text(
                        name,
                        if follows { "a_color".into() } else { format!("{side}.{name}") },
                    );
                }
            },
        );
}

fn name_points(scope: &mut Scope, key: &ShaderKey) {
    let shape = key.points.map(|points| points.shape);
    let from_bottom = shape == Some(PointShape::Sprite(SpriteOrigin::LowerLeft));
    scope
        .flag("points", key.points.is_some())
        .flag("attenuated", key.points.is_some_and(|points| points.attenuated))
        .text("point_depth", if key.supply.is_projected() { "a_normal.x" } else { "eye_z" })
        .flag("square_points", shape == Some(PointShape::Square))
        .flag("round_points", shape == Some(PointShape::Round))
        .text("sprite_t", if from_bottom { "1.0 - gl_PointCoord.t" } else { "gl_PointCoord.t" })
        .flag("smooth_line", key.supply == Supply::SmoothLine);
}

fn name_fragment_stage(scope: &mut Scope, key: &ShaderKey) {
    let (mode, input) = key.fog.unzip();
    let mut stages = key.live_stages().map(|(_, stage)| stage);
    let has_state = key.grade
        || key.fog.is_some()
        || key.alpha_test.is_some()
        || key.polygon_stipple
        || stages
            .clone()
            .any(|at| at.biased || at.border.is_some() || reads_constant(&at.combiners));
    let order = key.fade.map(|(_, order)| order);
    scope
        .flag("fragment_state", has_state)
        .flag(
            "filtered_depths",
            stages.clone().any(|stage| stage.border.is_some_and(|border| border.filters_depth)),
        )
        .flag("borders", stages.any(|stage| stage.border.is_some()))
        .flag("image", key.supply.has_image())
        .flag("color_image", key.supply == Supply::ColorImage)
        .flag("depth_image", key.supply == Supply::DepthImage)
        .text("image_unit", crate::limits::TEXTURE_UNITS)
        .flag("stipple", key.polygon_stipple)
        .flag("two_buffers", key.two_buffers)
        .flag("tint", key.tint)
        .flag("fade", key.fade.is_some())
        .flag("fade_first", order == Some(FadeOrder::BeforeAlphaTest))
        .flag("fade_last", order == Some(FadeOrder::AfterAlphaTest))
        .text("ramp_unit", key.ramp_unit().map(|unit| unit.to_string()).unwrap_or_default())
        .flag("grade", key.grade)
        .flag("fog", key.fog.is_some())
        .flag("linear_fog", mode == Some(FogMode::Linear))
        .flag("squared_fog", mode == Some(FogMode::Exp2))
        .text(
            "alpha_test",
            key.alpha_test
                .map(|func| comparison(func, "alpha", "alpha_reference.x"))
                .unwrap_or_default(),
        );
    // What varies linearly is interpolated, and the distance is taken from it per pixel.
    let (fog_type, fog_input, fog_distance) = match input {
        Some(FogInput::Measured(FogDistance::EyePlaneAbsolute)) => ("float", "eye_z", "abs(v_fog)"),
        Some(FogInput::Measured(FogDistance::EyePlane)) => ("float", "eye_z", "v_fog"),
        Some(FogInput::Measured(FogDistance::EyeRadial)) => ("vec3", "eye.xyz", "length(v_fog)"),
        Some(FogInput::Coordinate) | None => ("float", "a_fog.x", "v_fog"),
    };
    scope
        .text("fog_type", fog_type)
        .text("fog_input", fog_input)
        .text("fog_distance", fog_distance);
}

fn comparison(func: Compare, left: &str, right: &str) -> String {
    let operator = match func {
        Compare::Never => return "false".into(),
        Compare::Always => return "true".into(),
        Compare::Less => "<",
        Compare::Equal => "==",
        Compare::LessEqual => "<=",
        Compare::Greater => ">",
        Compare::NotEqual => "!=",
        Compare::GreaterEqual => ">=",
    };
    format!("{left} {operator} {right}")
}

fn name_coordinates(scope: &mut Scope, unit: usize, stage: &StageKey) {
    let coords = &stage.coords;
    let generators =
        "xyzw".chars().zip(coords.generators).filter_map(|(axis, mode)| Some((axis, mode?)));
    // A direction needs no division, which could only turn it round.
    let divides = coords.projective && stage.target != TextureTarget::CubeMap;
    let flat = stage.target.dimensions() < 3 && stage.target != TextureTarget::CubeMap;
    let (coord_type, swizzle, widened) = match (divides, flat && stage.compare.is_none()) {
        (true, _) => ("vec4", "", format!("v_coord{unit}.xyz / v_coord{unit}.w")),
        (false, false) => ("vec3", ".xyz", format!("v_coord{unit}")),
        (false, true) => ("vec2", ".xy", format!("vec3(v_coord{unit}, 0.0)")),
    };
    scope
        .flag("sprite", coords.sprite)
        .flag("given", coords.reads_vertex())
        .flag("matrix", coords.matrix)
        .text("coord_type", coord_type)
        .text("swizzle", swizzle)
        .text("coord", widened)
        .list("generators", generators, |scope, (axis, mode)| {
            let plane = format!("plane{unit}{axis}");
            let linear = matches!(mode, TexGenMode::ObjectLinear | TexGenMode::EyeLinear);
            let value = match mode {
                TexGenMode::ObjectLinear => format!("dot({plane}, position)"),
                TexGenMode::EyeLinear => format!("dot({plane}, eye)"),
                TexGenMode::SphereMap => format!("sphere.{axis}"),
                TexGenMode::NormalMap => format!("normal.{axis}"),
                TexGenMode::ReflectionMap => format!("reflection.{axis}"),
            };
            scope.text("axis", axis).text("value", value);
            scope.text("plane", if linear { plane } else { String::new() });
        });
}

fn name_sampling(scope: &mut Scope, stage: &StageKey) {
    let (sampler, lookup) = match (stage.target, stage.compare.is_some()) {
        (TextureTarget::Texture1D, false) => ("sampler2D", "vec2(coord.s, 0.5)"),
        (TextureTarget::Texture1D, true) => ("sampler2DShadow", "vec3(coord.s, 0.5, coord.p)"),
        (TextureTarget::Texture2D, false) => ("sampler2D", "coord.st"),
        (TextureTarget::Texture2D, true) => ("sampler2DShadow", "coord"),
        (TextureTarget::Texture3D, _) => ("sampler3D", "coord"),
        (TextureTarget::CubeMap, _) => ("samplerCube", "coord"),
    };
    let image_coord = match stage.target {
        TextureTarget::Texture1D => "vec3(coord.s, 0.5, 0.5)",
        TextureTarget::Texture2D => "vec3(coord.st, 0.5)",
        TextureTarget::Texture3D => "coord",
        TextureTarget::CubeMap => "face_coord(coord)",
    };
    let spread = match stage.depth {
        None => "",
        Some(BaseFormat::Alpha) => "vec4(vec3(0.0), sampled.r)",
        Some(BaseFormat::Intensity) => "sampled.rrrr",
        Some(_) => "vec4(sampled.rrr, 1.0)",
    };
    let border_test = stage.compare.and_then(|compare| compare.0);
    scope
        .text("sampler", sampler)
        .text("lookup", lookup)
        .flag("compares", stage.compare.is_some())
        .flag("biased", stage.biased)
        .flag("border", stage.border.is_some())
        .flag("by_lod", stage.border.is_some_and(|border| border.by_lod))
        .flag("filtered_depth", stage.border.is_some_and(|border| border.filters_depth))
        .text("image_coord", image_coord)
        .text(
            "border_test",
            border_test.map(|func| comparison(func, "coord.p", "outside.r")).unwrap_or_default(),
        )
        .text("spread", spread);
}

fn name_combiners(scope: &mut Scope, unit: usize, combiners @ [rgb, alpha]: &[Combiner; 2]) {
    scope.flag("constant", reads_constant(combiners));
    let alpha = match alpha.function {
        CombineFunction::Dot3Rgba => format!("{}.r", expression(alpha, unit, true)),
        _ => expression(alpha, unit, false),
    };
    scope.text("rgb", expression(rgb, unit, true)).text("alpha", alpha);
}

/// What `combiner` computes: a `vec3` for `color`, or else a `float`.
fn expression(combiner: &Combiner, unit: usize, color: bool) -> String {
    let [a, b, c] = combiner.arguments.map(|CombineArgument { source, operand }| {
        let whole = match source {
            CombineSource::Constant => format!("constant{unit}"),
            CombineSource::PrimaryColor => "primary".into(),
            CombineSource::Previous => "color".into(),
            texture => format!("texel{}", texture.crossbar_unit().unwrap_or(unit)),
        };
        let part = match (color, operand.takes_alpha()) {
            (true, false) => "rgb",
            (true, true) => "aaa",
            (false, _) => "a",
        };
        if operand.inverts() {
            format!("(1.0 - {whole}.{part})")
        } else {
            format!("{whole}.{part}")
        }
    });
    let (value, bounded) = match combiner.function {
        CombineFunction::Replace => (a, true),
        CombineFunction::Modulate => (format!("{a} * {b}"), true),
        CombineFunction::Interpolate => (format!("mix({b}, {a}, {c})"), true),
        CombineFunction::Add => (format!("{a} + {b}"), false),
        CombineFunction::AddSigned => (format!("{a} + {b} - 0.5"), false),
        CombineFunction::Subtract => (format!("{a} - {b}"), false),
        CombineFunction::Dot3Rgb | CombineFunction::Dot3Rgba => {
            (format!("vec3(4.0 * dot({a} - 0.5, {b} - 0.5))"), false)
        }
    };
    match combiner.scale {
        1 if bounded => value,
        1 => format!("clamp({value}, 0.0, 1.0)"),
        scale => format!("clamp(({value}) * {scale}.0, 0.0, 1.0)"),
    }
}
