//! The texture stages' part of a shader key.

use super::feed::Progress;
use super::inputs::KeyInputs;
use crate::geometry::Topology;
use crate::state::{
    Attribute, Capability, CombineSource, Combiner, Compare, EnvMode, Environment, TexGenMode,
};
use crate::texture::Sampling;
use crate::vocabulary::{BaseFormat, TextureTarget};
use glam::{Mat4, Vec4};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StageKey {
    pub target: TextureTarget,
    /// For a depth texture, the format that its one value is spread into.
    pub depth: Option<BaseFormat>,
    pub compare: Option<CompareKey>,
    pub border: Option<BorderKey>,
    pub biased: bool,
    pub filtered_cube: bool,
    pub coords: CoordKey,
    pub combiners: [Combiner; 2],
}

/// A depth comparison is the driver's work; only a border needs to know which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CompareKey(pub Option<Compare>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BorderKey {
    pub by_lod: bool,
    pub filters_depth: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CoordKey {
    /// Whether a point sprite's own coordinates take their place.
    pub sprite: bool,
    /// Whether the vertex gives all four.
    pub wide: bool,
    pub generators: [Option<TexGenMode>; 4],
    pub matrix: bool,
    /// Whether q can be other than 1.
    pub projective: bool,
}

impl StageKey {
    #[inline]
    pub fn new(
        inputs @ &KeyInputs { state, stages, .. }: &KeyInputs,
        unit: usize,
        sampling: &Sampling,
    ) -> Self {
        let env = &state.units[unit].env;
        let mut combiners = env.combiners(sampling.format);
        if env.mode == EnvMode::Combine {
            // By the crossbar's rule, a stage that names a unit without a texture does nothing.
            let sources = combiners.iter().flat_map(Combiner::inputs);
            let mut named = sources.filter_map(|argument| argument.source.crossbar_unit());
            if named.any(|other| stages.get(other).is_none()) {
                combiners = Environment::pass_through();
            }
        }
        let coords = CoordKey::new(inputs, unit);
        Self { coords, combiners, ..Self::of_sampler(sampling, env.lod_bias) }
    }

    /// A stage that only looks texels up, on a unit that has the LOD `bias`.
    #[inline]
    pub fn of_sampler(sampling: &Sampling, bias: f32) -> Self {
        Self {
            target: sampling.target,
            depth: sampling.depth.then_some(sampling.format),
            compare: sampling.compare.map(|func| CompareKey(sampling.border.map(|_| func))),
            border: sampling.border.map(|border| BorderKey {
                by_lod: border.needs_lod(),
                filters_depth: border.filters_depth,
            }),
            biased: bias + sampling.lod_bias != 0.0,
            filtered_cube: sampling.filtered_cube,
            coords: CoordKey::default(),
            combiners: Environment::pass_through(),
        }
    }

    /// A stage that only makes all four coordinates.
    #[cfg(feature = "shaders")]
    pub(super) fn of_coordinates(coords: CoordKey) -> Self {
        Self {
            target: TextureTarget::Texture2D,
            depth: None,
            compare: None,
            border: None,
            biased: false,
            filtered_cube: false,
            coords: CoordKey { projective: true, ..coords },
            combiners: Environment::pass_through(),
        }
    }
}

impl CoordKey {
    #[inline]
    pub(super) fn new(
        &KeyInputs { state, feed, extras, restless, .. }: &KeyInputs,
        unit: usize,
    ) -> Self {
        let sprite = feed.topology == Topology::Points
            && state.enables.has(Capability::PointSprite)
            && state.units[unit].env.coord_replace;
        if sprite {
            return Self { sprite, ..Self::default() };
        }
        if feed.progress > Progress::Given {
            return Self { wide: true, projective: true, ..Self::default() };
        }
        let (generated, modes) = (state.enables.generated(unit), &state.units[unit].generators.0);
        let wide = extras.contains(Attribute::of_unit(unit));
        let top = &state.matrices.texture[unit].top;
        let matrix = restless.contains(Attribute::of_unit(unit)) || *top != Mat4::IDENTITY;
        Self {
            sprite,
            wide,
            generators: std::array::from_fn(|at| generated[at].then_some(modes[at].mode)),
            matrix,
            projective: wide || generated[3] || matrix && top.row(3) != Vec4::W,
        }
    }

    /// Whether the vertex's own coordinates play a part.
    pub fn reads_vertex(&self) -> bool {
        !self.sprite && (self.wide || self.generators[..2].contains(&None))
    }
}

pub(super) fn reads_constant(combiners: &[Combiner; 2]) -> bool {
    let mut arguments = combiners.iter().flat_map(Combiner::inputs);
    arguments.any(|argument| argument.source == CombineSource::Constant)
}
