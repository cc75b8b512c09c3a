//! What tells one shader from another.

use crate::fade::scale::{VertexAlpha, choose_method};
use crate::geometry::{Feed, Supply, Topology};
use crate::limits::{LIGHTS, TEXTURE_UNITS};
use crate::state::{
    Attribute, Attributes, Capability, ColorControl, ColorMaterial, Combiner, Compare, Environment,
    FadeMethod, FadeOrder, FogDistance, FogMode, FogSource, Matrices, ShadeModel, Side,
    SpriteOrigin, State, TexGenMode, set_bits,
};
use crate::texture::{BaseFormat, Sampling, TextureTarget};
use glam::{Mat4, Vec4};

/// The complete textures of the enabled units.
#[derive(Default)]
pub(crate) struct Stages {
    live: u8,
    /// What is here for a unit that is not live is stale.
    units: [Option<Sampling>; TEXTURE_UNITS],
}

impl Stages {
    pub fn clear(&mut self) {
        self.live = 0;
    }

    pub fn insert(&mut self, unit: usize, sampling: Sampling) {
        self.live |= 1 << unit;
        self.units[unit] = Some(sampling);
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Sampling)> {
        set_bits(self.live.into()).filter_map(|unit| Some((unit, self.units[unit].as_ref()?)))
    }

    fn is_live(&self, unit: usize) -> bool {
        self.live >> unit & 1 != 0
    }
}

/// All that a key is derived from.
pub(crate) struct Inputs<'a> {
    pub state: &'a State,
    pub matrices: &'a Matrices,
    pub stages: &'a Stages,
    pub feed: Feed,
    pub wide: Attributes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShaderKey {
    pub supply: Supply,
    /// Whether streamed positions come with a w.
    pub homogeneous: bool,
    pub flat: bool,
    pub normals: NormalScale,
    pub lighting: Option<LightingKey>,
    pub color_sum: bool,
    pub clip_planes: u8,
    pub points: Option<PointKey>,
    pub polygon_stipple: bool,
    /// Whether the colour scale changes red, green or blue.
    pub tint: bool,
    pub fade: Option<(ShaderFade, FadeOrder)>,
    pub grade: bool,
    pub fog: Option<(FogMode, FogInput)>,
    pub alpha_test: Option<Compare>,
    /// Whether the front and the back buffer are both drawn to.
    pub two_buffers: bool,
    pub stages: [Option<StageKey>; TEXTURE_UNITS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum NormalScale {
    #[default]
    AsGiven,
    Rescale,
    Normalize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LightingKey {
    /// The enabled lights, packed at the front.
    pub lights: [Option<LightKey>; LIGHTS],
    pub local_viewer: bool,
    pub two_side: bool,
    /// What follows the vertex colour, on the front and on the back.
    pub tracked: [Option<ColorMaterial>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LightKey {
    pub positional: bool,
    pub spot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PointKey {
    pub attenuated: bool,
    pub shape: PointShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PointShape {
    Square,
    Round,
    Sprite(SpriteOrigin),
}

/// The fade methods that the shader has a part in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShaderFade {
    Ramp { unit: u8 },
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FogInput {
    Measured(FogDistance),
    Coordinate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StageKey {
    pub target: TextureTarget,
    /// For a depth texture, the format that its one value is spread into.
    pub depth: Option<BaseFormat>,
    pub compare: Option<CompareKey>,
    pub border: Option<BorderKey>,
    pub biased: bool,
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

impl ShaderKey {
    /// The key for `inputs`, and the method by which it applies the alpha scale.
    #[inline]
    pub fn new(inputs: &Inputs) -> (Self, Option<FadeMethod>) {
        let &Inputs { state, feed: Feed { topology, supply }, .. } = inputs;
        let on = |capability| state.enables.has(capability);
        let separate = state.lighting.color_control == ColorControl::SeparateSpecularColor;
        let lit = on(Capability::Lighting);
        let mut key = Self {
            supply,
            homogeneous: supply.is_shaded()
                || supply.is_streamed() && inputs.wide.contains(Attribute::Position),
            flat: state.lighting.shade_model == ShadeModel::Flat && !supply.is_shaded(),
            lighting: (lit && !supply.is_shaded()).then(|| LightingKey::new(state, topology)),
            color_sum: if lit { separate } else { on(Capability::ColorSum) },
            points: (topology == Topology::Points).then(|| PointKey::new(state)),
            tint: state.shading.tints(),
            grade: state.shading.grade.is_some(),
            fog: on(Capability::Fog).then_some(match state.fog.source {
                FogSource::FragmentDepth if !supply.is_projected() => {
                    (state.fog.mode, FogInput::Measured(state.fog.distance))
                }
                _ => (state.fog.mode, FogInput::Coordinate),
            }),
            alpha_test: Some(state.color_buffer.alpha_func)
                .filter(|&func| on(Capability::AlphaTest) && func != Compare::Always),
            two_buffers: state.color_buffer.draw_buffer.is_front_and_back(),
            ..Self::default()
        };
        if inputs.feed.needs_clipping() {
            key.clip_planes = state.enables.clip_planes().count() as u8;
            key.polygon_stipple = topology == Topology::Triangles && on(Capability::PolygonStipple);
        }
        for (unit, sampling) in inputs.stages.iter() {
            key.stages[unit] = Some(StageKey::new(inputs, unit, sampling));
        }
        if (on(Capability::Normalize) || on(Capability::RescaleNormal)) && key.reads_normal() {
            let normalize = on(Capability::Normalize);
            key.normals = if normalize { NormalScale::Normalize } else { NormalScale::Rescale };
        }
        let method = state.shading.fades().then(|| key.add_fade(inputs));
        (key, method)
    }

    fn add_fade(&mut self, inputs: &Inputs) -> FadeMethod {
        let shading = &inputs.state.shading;
        let order = self.alpha_test.map_or(FadeOrder::BeforeAlphaTest, |_| shading.fade_order);
        let free = (0..shading.stage_limit).rev().find(|&unit| !inputs.stages.is_live(unit));
        let method = choose_method(shading.fade_method, free.is_some(), || {
            let tracks_alpha = |tracked: &Option<ColorMaterial>| {
                tracked.is_some_and(|tracked| tracked.includes(ColorMaterial::Diffuse))
            };
            let lit_by_color = self.lighting.is_none_or(|lighting| {
                lighting.tracked[..1 + usize::from(lighting.two_side)].iter().all(tracks_alpha)
            });
            let stages = self.live_stages().map(|(_, stage)| &stage.combiners);
            let from_vertices = lit_by_color && self.supply != Supply::ColorImage;
            order == FadeOrder::BeforeAlphaTest && from_vertices && VertexAlpha::survives(stages)
        });
        self.fade = match (method, free) {
            (FadeMethod::Vertex, _) => None,
            (FadeMethod::Texture, Some(unit)) => {
                Some((ShaderFade::Ramp { unit: unit as u8 }, order))
            }
            _ => Some((ShaderFade::Multiply, order)),
        };
        method
    }

    /// The unit that the alpha ramp takes.
    pub fn ramp_unit(&self) -> Option<usize> {
        match self.fade {
            Some((ShaderFade::Ramp { unit }, _)) => Some(unit.into()),
            _ => None,
        }
    }

    pub fn live_stages(&self) -> impl Iterator<Item = (usize, &StageKey)> + Clone {
        self.stages.iter().enumerate().filter_map(|(unit, stage)| Some((unit, stage.as_ref()?)))
    }

    /// Whether any coordinate is generated in one of `modes`.
    pub fn generates(&self, modes: &[TexGenMode]) -> bool {
        let mut used = self.live_stages().flat_map(|(_, stage)| stage.coords.generators).flatten();
        used.any(|mode| modes.contains(&mode))
    }

    pub fn reads_normal(&self) -> bool {
        use TexGenMode::{NormalMap, ReflectionMap, SphereMap};
        self.lighting.is_some() || self.generates(&[SphereMap, NormalMap, ReflectionMap])
    }
}

impl LightingKey {
    fn new(state: &State, topology: Topology) -> Self {
        let lighting = &state.lighting;
        let mut lights = [None; LIGHTS];
        for (key, index) in lights.iter_mut().zip(state.enables.lights()) {
            let light = &lighting.lights[index];
            *key = Some(LightKey { positional: light.is_positional(), spot: light.is_spot() });
        }
        let two_side = lighting.two_side && topology == Topology::Triangles;
        let tracked = |side| state.tracked_color(side).filter(|_| two_side || side == Side::Front);
        Self {
            lights,
            local_viewer: lighting.local_viewer,
            two_side,
            tracked: Side::BOTH.map(tracked),
        }
    }
}

impl PointKey {
    fn new(state: &State) -> Self {
        let shape = if state.enables.has(Capability::PointSprite) {
            PointShape::Sprite(state.point.sprite_origin)
        } else if state.enables.has(Capability::PointSmooth) {
            PointShape::Round
        } else {
            PointShape::Square
        };
        Self { attenuated: state.point.is_attenuated(), shape }
    }
}

impl StageKey {
    #[inline]
    fn new(inputs: &Inputs, unit: usize, sampling: &Sampling) -> Self {
        let env = &inputs.state.units[unit].env;
        let mut combiners = env.combiners(sampling.format);
        if env.mode == crate::state::EnvMode::Combine {
            // By the crossbar's rule, a stage that names a unit without a texture does nothing.
            let sources = combiners.iter().flat_map(Combiner::inputs);
            let mut named = sources.filter_map(|argument| argument.source.crossbar_unit());
            if named.any(|other| !inputs.stages.is_live(other)) {
                combiners = Environment::pass_through();
            }
        }
        Self {
            target: sampling.target,
            depth: sampling.depth.then_some(sampling.format),
            compare: sampling.compare.map(|func| CompareKey(sampling.border.map(|_| func))),
            border: sampling.border.map(|border| BorderKey {
                by_lod: border.needs_lod(),
                filters_depth: border.filters_depth,
            }),
            biased: env.lod_bias + sampling.lod_bias != 0.0,
            coords: CoordKey::new(inputs, unit),
            combiners,
        }
    }
}

impl CoordKey {
    #[inline]
    fn new(&Inputs { state, matrices, feed, wide, .. }: &Inputs, unit: usize) -> Self {
        let sprite = feed.topology == Topology::Points
            && state.enables.has(Capability::PointSprite)
            && state.units[unit].env.coord_replace;
        if sprite {
            return Self { sprite, ..Self::default() };
        }
        if feed.supply.is_shaded() {
            return Self { wide: true, projective: true, ..Self::default() };
        }
        let (generated, modes) = (state.enables.generated(unit), &state.units[unit].generators.0);
        let wide = wide.contains(Attribute::of_unit(unit));
        let top = &matrices.texture[unit].top;
        let matrix = *top != Mat4::IDENTITY;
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
