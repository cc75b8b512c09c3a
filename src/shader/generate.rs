//! Turns a key into the names that the templates in `shaders/` use.

use super::block::{Declarations, Loads};
use super::feed::{Details, Paint, Progress, Supply};
use super::generate_stage::{
    comparison, name_borders, name_combiners, name_coordinates, name_implicit_level, name_sampling,
};
use super::inputs::Stages;
use super::key::{FogInput, NormalScale, PointShape, ShaderKey};
use super::needs::{Eye, Needs};
use super::stage::StageKey;
use super::template::Scope;
use super::uniforms::{attribute_name, list_fragment_state, list_object, list_vertex_state};
use crate::state::{Attribute, FadeOrder, FogDistance, FogMode, SpriteOrigin, State, TexGenMode};
use crate::vocabulary::Features;
use crate::vocabulary::limits::IMAGE_UNITS;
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
const SAMPLING: &str = include_str!("../../shaders/sampling.glsl");
const FRAGMENT: &str = include_str!("../../shaders/fragment.glsl");

/// What a caller's shader adds to one stage. It may give any name a new value, declares uniforms
/// after those of the key, and gives the text that goes before `main`.
pub(super) type Addition<'a> = &'a dyn Fn(&mut Scope, &mut Declarations) -> String;

pub(crate) fn generate(key: &ShaderKey, features: &Features) -> ShaderSource {
    generate_with(key, &Needs::of(key), features, [&|_, _| String::new(); 2])
}

pub(super) fn generate_with(
    key: &ShaderKey,
    needs: &Needs,
    features: &Features,
    [to_vertex, to_fragment]: [Addition; 2],
) -> ShaderSource {
    let state = State::default();
    let (mut vertex, mut fragment) = (Declarations::default(), Declarations::default());
    list_vertex_state(&mut vertex, key, &state);
    list_fragment_state(&mut fragment, key, &state, &Stages::default());
    let shader = |in_vertex, mut uniforms: Declarations, add: Addition| {
        let (direction, block, helpers, main) = match in_vertex {
            true => ("out", "VertexState", LIGHTING, VERTEX),
            false => ("in", "FragmentState", "", FRAGMENT),
        };
        let (mut scope, mut text) = (names_of(key, needs, features), String::new());
        let shading = if key.flat { "flat " } else { "" };
        scope.text("varying", direction).text("color_varying", format!("{shading}{direction}"));
        name_stage_lookups(&mut scope, key.sampled_stages().filter(|_| !in_vertex));
        let added = add(&mut scope, &mut uniforms);
        scope.text("uniforms", uniforms.finish(block));
        [PRELUDE, helpers, BORDER, SAMPLING].iter().for_each(|part| scope.render(part, &mut text));
        text += &added;
        scope.render(main, &mut text);
        text
    };
    ShaderSource {
        vertex: shader(true, vertex, to_vertex),
        fragment: shader(false, fragment, to_fragment),
    }
}

/// The names that both stages use.
fn names_of(key: &ShaderKey, needs: &Needs, features: &Features) -> Scope {
    let (mut scope, mut entry) = (Scope::default(), Loads::default());
    list_object(&mut entry, &needs.object, &State::default(), None);
    scope
        .flag("embedded", features.embedded)
        .text("window", features.object_window)
        .text("load_entry", entry.text)
        .text("entry_len", entry.len)
        .flag("carried", false)
        .flag("guarded", features.quirks.overlooks_swizzles && key.may_repack())
        .flag("hard_points", features.quirks.hardens_smooth_points)
        .flag("pins_directions", features.embedded && features.quirks.divides_directions)
        .flag("user_vertex", key.user.vertex)
        .flag("user_fragment", key.user.fragment);
    name_vertex_stage(&mut scope, key, needs);
    name_details(&mut scope, key);
    name_lighting(&mut scope, key);
    name_points(&mut scope, key);
    name_fragment_stage(&mut scope, key);
    scope.list("stages", key.stages.iter(), |scope, (unit, stage)| {
        scope.text("unit", unit);
        name_coordinates(scope, unit, stage, features.quirks);
        name_combiners(scope, unit, &stage.combiners);
    });
    scope
}

fn name_stage_lookups<'a>(
    scope: &mut Scope,
    stages: impl Iterator<Item = (usize, &'a StageKey)> + Clone,
) {
    name_borders(scope, stages.clone().map(|(_, stage)| stage));
    for list in ["samplers", "lookups"] {
        scope.list(list, stages.clone(), |scope, (unit, stage)| {
            scope.text("unit", unit).text("id", unit);
            scope.text("function", format!("sample{unit}")).text("parameters", "");
            name_sampling(scope, stage);
            name_implicit_level(
                scope,
                &if stage.biased { format!("bias{unit}.x") } else { String::new() },
            );
        });
    }
}

fn name_vertex_stage(scope: &mut Scope, key: &ShaderKey, needs: &Needs) {
    let object = needs.object;
    let sides = ["+ gl_Position.x", "- gl_Position.x", "+ gl_Position.y", "- gl_Position.y"];
    let sides = sides.into_iter().filter(|_| key.cuts_at_view);
    scope
        .list("attributes", (1..).zip(needs.layout.slots()), |scope, (location, slot)| {
            scope.text("name", attribute_name(slot.attribute)).text("location", location);
        })
        .flag("streamed", key.supply == Supply::Stream)
        .flag("single", key.supply == Supply::Single)
        .flag("instanced", key.supply == Supply::Instances)
        .flag("homogeneous", key.homogeneous)
        .flag("margin", key.margin)
        .list("view_sides", (key.clip_planes..).zip(sides), |scope, (plane, side)| {
            scope.text("plane", plane).text("side", side);
        })
        .flag("eye", object.eye == Eye::Position)
        .flag("eye_depth", object.eye == Eye::Depth)
        .flag("normal", object.normals.is_some())
        .flag("normalize", key.normals == NormalScale::Normalize)
        .flag("reflection", key.generates(&[TexGenMode::SphereMap, TexGenMode::ReflectionMap]))
        .flag("sphere", key.generates(&[TexGenMode::SphereMap]))
        .flag("scale", object.scale)
        .flag("primary", key.reads_primary() || key.lighting.is_some())
        .flag("color_sum", key.color_sum)
        .list("clip_planes", 0..key.clip_planes, |scope, plane| _ = scope.text("plane", plane));
}

fn name_details(scope: &mut Scope, key: &ShaderKey) {
    let name = |attribute, is_there| if is_there { attribute_name(attribute) } else { "" };
    scope
        .text("dash", name(Attribute::DASH, key.details.contains(Details::DASH)))
        .text("offset", name(Attribute::FACE, key.details.contains(Details::OFFSET)))
        .text("facing", name(Attribute::FACE, key.details.contains(Details::SIDE)))
        .text("polygon_plane", name(Attribute::FACE, key.details.contains(Details::PLANE)))
        .text("painter", name(Attribute::PAINTER, key.is_lit_at_painter()))
        .text("lit_at", if key.is_lit_at_painter() { "painter" } else { "eye" });
}

fn name_lighting(scope: &mut Scope, key: &ShaderKey) {
    scope.flag("lighting", key.lighting.is_some());
    let two_side = key.user.two_side || key.lighting.is_some_and(|lighting| lighting.two_side);
    // An outline's vertices have chosen already, and not every driver takes a point for a front.
    let has_chosen = key.details.contains(Details::SIDE);
    scope.flag("two_side", two_side).flag("asks_side", two_side && !has_chosen);
    let Some(lighting) = key.lighting else { return };
    scope
        .flag("local_viewer", lighting.local_viewer)
        .flag("glossy", lighting.glossy)
        .list("lights", lighting.lights.iter().flatten().enumerate(), |scope, (index, light)| {
            scope
                .text("light", index)
                .flag("positional", light.positional)
                .flag("spot", light.spot);
        })
        .list("sides", lighting.sides(), |scope, &side| {
            let (name, sign, prefix) = [("front", "", "v"), ("back", "-", "v_back")][side as usize];
            scope
                .text("side", name)
                .text("sign", sign)
                .text("primary_out", format!("{prefix}_primary"))
                .text("secondary_out", format!("{prefix}_secondary"));
            let names = ["emission", "ambient", "diffuse", "specular", "shininess"];
            for (name, part) in names.into_iter().zip(side.material_attributes().iter()) {
                let own = (lighting.varying | lighting.in_entry | lighting.uniform).contains(part);
                scope.text(name, attribute_name(if own { part } else { Attribute::Color }));
            }
        });
}

fn name_points(scope: &mut Scope, key: &ShaderKey) {
    let shape = key.points.map(|points| points.shape);
    let from_bottom = shape == Some(PointShape::Sprite(SpriteOrigin::LowerLeft));
    scope
        .flag("points", key.points.is_some())
        .text("given_size", "point_size.x")
        .flag("bounded_size", true)
        .flag("attenuated", key.points.is_some_and(|points| points.attenuated))
        .text(
            "point_depth",
            if key.progress >= Progress::Projected { "a_normal.x" } else { "eye_z" },
        )
        .flag("square_points", shape == Some(PointShape::Square))
        .flag("round_points", shape == Some(PointShape::Round))
        .text("sprite_t", if from_bottom { "1.0 - gl_PointCoord.t" } else { "gl_PointCoord.t" })
        .flag("smooth_line", key.paint == Paint::SmoothLine);
}

fn name_fragment_stage(scope: &mut Scope, key: &ShaderKey) {
    let (mode, input) = key.fog.unzip();

    let order = key.fade.map(|(_, order)| order);
    scope
        .flag("image", key.paint.has_image())
        .flag("color_image", key.paint.is_color_image())
        .flag("scaled_image", key.paint == Paint::ScaledImage)
        .flag("depth_image", key.paint == Paint::DepthImage)
        .text("image_unit", IMAGE_UNITS)
        .flag("stipple", key.polygon_stipple)
        .flag("bitmap", key.paint == Paint::Bitmap)
        .list("outputs", 0..=key.more_outputs, |scope, index| {
            _ = scope.text("index", index).text("value", "color")
        })
        .flag("tint", key.tint)
        .flag("fade", key.fade.is_some())
        .flag("fade_first", order == Some(FadeOrder::BeforeAlphaTest))
        .flag("fade_last", order == Some(FadeOrder::AfterAlphaTest))
        .text("ramp_unit", key.ramp_unit().map(|unit| unit.to_string()).unwrap_or_default())
        .flag("fade_replaces", order == Some(FadeOrder::InPlaceOfAlpha))
        .flag("grade", key.grade)
        .flag("darkness", key.darkness)
        .text("dark_depth", if key.progress >= Progress::Projected { "a_fog.x" } else { "-eye_z" })
        .flag("fog", key.fog.is_some())
        .flag("fogged", key.fog.is_some() && !key.user.fragment)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader::feed::Feed;
    use crate::shader::inputs::KeyInputs;
    use crate::state::{Attributes, Capability, Compare, Fog};

    fn key_of(state: &State, extras: Attributes) -> ShaderKey {
        let (stages, feed) = (&Stages::default(), Feed::default());
        ShaderKey::new(&KeyInputs {
            state,
            stages,
            feed,
            extras,
            restless: Attributes::NONE,
            margin: false,
        })
        .0
    }

    #[test]
    fn numbers_and_idle_state_are_not_in_the_key() {
        let mut state = State::default();
        let plain = key_of(&state, Attributes::NONE);
        state.fog = Fog::exp2(0.5, [1.0; 4]);
        state.color_buffer.alpha_func = Compare::Less;
        state.enables.set(Capability::Light3, 0, true);
        assert_eq!(key_of(&state, Attributes::MATERIALS), plain);
    }

    #[test]
    fn a_material_is_a_uniform_or_an_attribute_but_never_both() {
        let mut state = State::default();
        state.enables.set(Capability::Lighting, 0, true);
        let key =
            key_of(&state, Attributes::of(&[Attribute::FrontDiffuse, Attribute::BackDiffuse]));
        let source = generate(&key, &Features::CORE).vertex;
        assert_eq!(source.matches("vec4 front_diffuse;").count(), 1);
        assert!(
            source.contains("in vec4 front_diffuse;") && source.contains("    vec4 front_ambient;")
        );
        assert!(!source.contains("back_diffuse"));
    }
}
