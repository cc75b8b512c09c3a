//! The built-in functions: chapter 8 of GLSL 1.20, and those of the extensions.

use crate::target::{Dialect, Stage};
use crate::types::{Image, Sampler, Scalar, Type};

/// How a texture lookup chooses its level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// By the coordinate's derivatives, or in a vertex shader the base level.
    Implicit,
    /// The same, plus a `float`.
    Biased,
    /// By a `float`.
    Explicit,
    /// By two `vec3`s, the derivatives across and up.
    Gradients,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookup {
    pub sampler: Sampler,
    pub projects: bool,
    pub level: Level,
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Intrinsic(&'static str),
    Lookup(Lookup),
    Noise,
    Transform,
}

pub(crate) struct Overload {
    pub meaning: Meaning,
    pub result: Type,
    pub parameters: Vec<Type>,
}

/// Names, and their forms: the result and then the parameters. `g` is any float or float vector, `k`
/// the same of integers, `v`, `i` and `b` any vector of floats, integers or booleans, `m` any matrix,
/// `t` its transpose, `r` one of its rows, `B` a boolean, `I` an integer, a digit that many floats.
const FORMS: [(&str, &str); 27] = [
    ("radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt", "gg"),
    // Only 1.30 has those of integers, but Mesa offers them before, and programs use them.
    ("abs sign", "gg kk"),
    ("floor ceil fract normalize dFdx dFdy fwidth", "gg"),
    ("atan", "gg ggg"),
    ("pow reflect", "ggg"),
    ("mod", "ggg vv1"),
    ("min max", "ggg vv1 kkk iiI"),
    ("clamp", "gggg vv11 kkkk iiII"),
    ("mix", "gggg vvv1"),
    ("step", "ggg v1v"),
    ("smoothstep", "gggg v11v"),
    ("length noise1", "1g"),
    ("distance dot", "1gg"),
    ("cross", "333"),
    ("faceforward", "gggg"),
    ("refract", "ggg1"),
    ("matrixCompMult", "mmm"),
    ("outerProduct", "mvr"),
    ("transpose", "tm"),
    ("lessThan lessThanEqual greaterThan greaterThanEqual", "bvv bii"),
    ("equal notEqual", "bvv bii bbb"),
    ("any all", "Bb"),
    ("not", "bb"),
    ("noise2", "2g"),
    ("noise3", "3g"),
    ("noise4", "4g"),
    ("ftransform", "4"),
];

/// The built-in functions called `name`.
pub(crate) fn overloads(name: &str, stage: Stage, dialect: Dialect) -> Vec<Overload> {
    let offered = match name {
        "dFdx" | "dFdy" | "fwidth" => stage == Stage::Fragment,
        "ftransform" => stage == Stage::Vertex,
        "outerProduct" | "transpose" => dialect.is_120(),
        _ => true,
    };
    let listed = FORMS.iter().find_map(|(names, forms)| {
        Some((names.split(' ').find(|known| offered && *known == name)?, forms))
    });
    let Some((name, forms)) = listed else {
        return lookups(name, stage, dialect).unwrap_or_default();
    };
    let meaning = match name {
        "ftransform" => Meaning::Transform,
        _ if name.starts_with("noise") => Meaning::Noise,
        _ => Meaning::Intrinsic(name),
    };
    let mut found = Vec::new();
    for form in forms.split(' ') {
        let has = |letters: &str| form.contains(|letter| letters.contains(letter));
        let heights = if has("vibm") { 2..=4 } else { 1..=if has("gk") { 4 } else { 1 } };
        for height in heights {
            for columns in if has("m") { 2..=4 } else { 1..=1 } {
                let mut types = form.bytes().map(|letter| match letter {
                    b'g' | b'v' => Type::floats(height),
                    b'I' => Type::INT,
                    b'i' | b'k' => Type::vector(Scalar::Int, height),
                    b'b' => Type::vector(Scalar::Bool, height),
                    b'm' => Type::matrix(columns, height),
                    b't' => Type::matrix(height, columns),
                    b'r' => Type::floats(columns),
                    b'B' => Type::BOOL,
                    digit => Type::floats((digit - b'0').into()),
                });
                let result = types.next().unwrap_or(Type::Void);
                found.push(Overload { meaning, result, parameters: types.collect() });
            }
        }
    }
    found
}

/// Reads a name such as `shadow2DProjLod` part by part.
fn lookups(name: &str, stage: Stage, dialect: Dialect) -> Option<Vec<Overload>> {
    let rest = name.strip_prefix("texture").or(name.strip_prefix("shadow"))?;
    let (rest, levels) = match (rest.strip_suffix("Lod"), rest.strip_suffix("GradARB"), stage) {
        (Some(rest), _, Stage::Vertex) => (rest, &[Level::Explicit][..]),
        (Some(rest), ..) if dialect.texture_lod => (rest, &[Level::Explicit][..]),
        (_, Some(rest), _) if dialect.texture_lod => (rest, &[Level::Gradients][..]),
        (.., Stage::Vertex) => (rest, &[Level::Implicit][..]),
        _ => (rest, &[Level::Implicit, Level::Biased][..]),
    };
    let (image, projects) = rest.strip_suffix("Proj").map_or((rest, false), |image| (image, true));
    let sampler = Sampler::named(image, name.starts_with("shadow"), dialect)?;
    let dimensions = sampler.image.dimensions();
    let least = if sampler.shadow { 3 } else { dimensions } + usize::from(projects);
    let mut found = Vec::new();
    for &level in levels {
        let more = match (level, sampler.image) {
            (_, Image::Cube) if projects => continue,
            (Level::Biased | Level::Explicit, Image::Rectangle) => continue,
            (Level::Implicit, _) => Vec::new(),
            (Level::Biased | Level::Explicit, _) => vec![Type::FLOAT],
            (Level::Gradients, _) => vec![Type::floats(dimensions); 2],
        };
        for height in (least..=4).filter(|&height| height == least || projects && height == 4) {
            found.push(Overload {
                meaning: Meaning::Lookup(Lookup { sampler, projects, level }),
                result: Type::floats(4),
                parameters: [&[Type::Sampler(sampler), Type::floats(height)], &more[..]].concat(),
            });
        }
    }
    Some(found)
}
