//! Which method applies the alpha scale.

use crate::state::{CombineArgument, CombineFunction, CombineSource, Combiner, FadeMethod};

/// The `wanted` method if it can work, or else the first that can of texture, vertex and uniform.
pub(crate) fn choose_method(
    wanted: FadeMethod,
    stage_is_free: bool,
    vertex_alpha_works: impl FnOnce() -> bool,
) -> FadeMethod {
    match wanted {
        FadeMethod::Auto | FadeMethod::Texture if stage_is_free => FadeMethod::Texture,
        FadeMethod::Uniform => FadeMethod::Uniform,
        _ if vertex_alpha_works() => FadeMethod::Vertex,
        _ => FadeMethod::Uniform,
    }
}

/// How a value depends on the vertices' alpha.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum VertexAlpha {
    Independent,
    Proportional,
    Tangled,
}

impl VertexAlpha {
    /// Whether scaling vertex alpha scales the alpha that comes out of `stages`, and nothing else.
    pub fn survives<'a>(stages: impl Iterator<Item = &'a [Combiner; 2]>) -> bool {
        let mut previous = Self::Proportional;
        for [rgb, alpha] in stages {
            if rgb.inputs().iter().any(|input| Self::of(input, previous) != Self::Independent) {
                return false;
            }
            previous = Self::after(alpha, previous);
        }
        previous == Self::Proportional
    }

    fn of(argument: &CombineArgument, previous: Self) -> Self {
        let source = match argument.source {
            _ if !argument.operand.takes_alpha() => Self::Independent,
            CombineSource::PrimaryColor => Self::Proportional,
            CombineSource::Previous => previous,
            _ => Self::Independent,
        };
        if source == Self::Proportional && argument.operand.inverts() {
            Self::Tangled
        } else {
            source
        }
    }

    fn after(combiner: &Combiner, previous: Self) -> Self {
        let inputs = combiner.inputs().iter().map(|input| Self::of(input, previous));
        let mut dependent = inputs.filter(|&input| input != Self::Independent);
        let is_product = combiner.scale == 1
            && matches!(combiner.function, CombineFunction::Replace | CombineFunction::Modulate);
        match (dependent.next(), dependent.next()) {
            (None, _) => Self::Independent,
            (Some(only), None) if is_product => only,
            _ => Self::Tangled,
        }
    }
}
