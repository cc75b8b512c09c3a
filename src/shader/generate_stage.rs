//! The names that the templates use for one texture stage.

use super::stage::StageKey;
use super::template::Scope;
use super::uniforms::PLANE_NAMES;
use crate::state::{
    CombineArgument, CombineFunction, CombineSource, Combiner, Compare, TexGenMode,
};
use crate::vocabulary::{BaseFormat, Quirks, TextureTarget};

pub(super) fn comparison(func: Compare, left: &str, right: &str) -> String {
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

pub(super) fn name_coordinates(scope: &mut Scope, unit: usize, stage: &StageKey, quirks: Quirks) {
    let coords = &stage.coords;
    let generators = "xyzw"
        .chars()
        .zip(PLANE_NAMES)
        .zip(coords.generators)
        .filter_map(|(axis, mode)| Some((axis, mode?)));
    let divides =
        coords.projective && (stage.target != TextureTarget::CubeMap || quirks.divides_directions);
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
        .list("generators", generators, |scope, ((axis, plane), mode)| {
            let plane = format!("{plane}{unit}");
            let value = match mode {
                TexGenMode::ObjectLinear => format!("dot({plane}, position)"),
                TexGenMode::EyeLinear => format!("dot({plane}, eye)"),
                TexGenMode::SphereMap => format!("sphere.{axis}"),
                TexGenMode::NormalMap => format!("normal.{axis}"),
                TexGenMode::ReflectionMap => format!("reflection.{axis}"),
            };
            scope.text("axis", axis).text("value", value);
        });
}

pub(super) fn name_sampling(scope: &mut Scope, stage: &StageKey) {
    let (sampler, lookup) = match (stage.target, stage.compare.is_some()) {
        (TextureTarget::Texture1D, false) => ("sampler2D", "vec2(coord.s, 0.5)"),
        (TextureTarget::Texture1D, true) => ("sampler2DShadow", "vec3(coord.s, 0.5, coord.p)"),
        (TextureTarget::Texture2D | TextureTarget::Rectangle, false) => ("sampler2D", "coord.st"),
        (TextureTarget::Texture2D | TextureTarget::Rectangle, true) => ("sampler2DShadow", "coord"),
        (TextureTarget::Texture3D, _) => ("sampler3D", "coord"),
        (TextureTarget::CubeMap, _) => ("samplerCube", "coord"),
    };
    let image_coord = match stage.target {
        TextureTarget::Texture1D => "vec3(coord.s, 0.5, 0.5)",
        TextureTarget::Texture2D | TextureTarget::Rectangle => "vec3(coord.st, 0.5)",
        TextureTarget::Texture3D => "coord",
        TextureTarget::CubeMap => "face_coord(coord)",
    };
    let spread = match stage.depth {
        None => "",
        Some(BaseFormat::Alpha) => "vec4(vec3(0.0), sampled.r)",
        Some(BaseFormat::Intensity) => "sampled.rrrr",
        Some(BaseFormat::Red) => "vec4(sampled.r, 0.0, 0.0, 1.0)",
        Some(_) => "vec4(sampled.rrr, 1.0)",
    };
    let border_test = stage.compare.and_then(|compare| compare.0);
    scope
        .text("sampler", sampler)
        .text("lookup", lookup)
        .flag("in_texels", stage.target == TextureTarget::Rectangle)
        .flag("divided_cube", stage.filtered_cube && stage.coords.projective)
        .flag("compares", stage.compare.is_some())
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

/// A lookup whose level of detail follows from its coordinate, plus `bias` if that is not empty.
pub(super) fn name_implicit_level(scope: &mut Scope, bias: &str) {
    let after = |joint| if bias.is_empty() { String::new() } else { format!("{joint}{bias}") };
    scope
        .text("fetch", "texture")
        .text("level", after(", "))
        .text("lod", format!("lod_of(border, dFdx(place), dFdy(place)){}", after(" + ")));
}

/// The helpers that sampling in any of `stages` needs.
pub(super) fn name_borders<'a>(scope: &mut Scope, stages: impl Iterator<Item = &'a StageKey>) {
    let borders: Vec<_> = stages.filter_map(|stage| stage.border).collect();
    scope.flag("borders", !borders.is_empty());
    scope.flag("filtered_depths", borders.iter().any(|border| border.filters_depth));
}

pub(super) fn name_combiners(scope: &mut Scope, unit: usize, [rgb, alpha]: &[Combiner; 2]) {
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
