//! What tells one shader from another.

use super::fade_method::{VertexAlpha, choose_method};
use super::feed::{Details, Feed, Paint, Progress, Supply};
use super::inputs::KeyInputs;
use super::stage::StageKey;
use crate::geometry::Topology;
use crate::state::{
    Attribute, Attributes, Capability, ColorControl, ColorMaterial, Compare, FadeMethod, FadeOrder,
    FogDistance, FogMode, FogSource, ShadeModel, Side, SpriteOrigin, State, TexGenMode,
};
use crate::vocabulary::PerUnit;
use crate::vocabulary::limits::{LIGHTS, TEXTURE_UNITS};
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShaderKey {
    pub supply: Supply,
    pub progress: Progress,
    pub paint: Paint,
    pub details: Details,
    pub margin: bool,
    pub cuts_at_view: bool,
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
    pub darkness: bool,
    pub fog: Option<(FogMode, FogInput)>,
    pub alpha_test: Option<Compare>,
    /// The buffers that are drawn to, beside the first.
    pub more_outputs: u8,
    /// Under a caller's fragment shader these only make the coordinates that it reads.
    pub stages: PerUnit<StageKey, TEXTURE_UNITS>,
    pub user: UserKey,
}

/// A caller's program, as far as the rest of the shader must know it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UserKey {
    /// What stands for the program, and for the kind of texture in each of its samplers.
    #[cfg(feature = "shaders")]
    pub serial: u32,
    #[cfg(feature = "shaders")]
    pub samplers: [u16; crate::vocabulary::limits::IMAGE_UNITS],
    /// The texture coordinates of which its vertex shader is given all four.
    #[cfg(feature = "shaders")]
    pub wide: Attributes,
    /// How many rows of its uniforms follow the object entry.
    pub carried: u8,
    /// The stages that it takes over.
    pub vertex: bool,
    pub fragment: bool,
    /// Whether its fragment shader reads the primary colour.
    pub primary: bool,
    /// Whether its vertex shader gives the back colours, and the size of points.
    pub two_side: bool,
    #[cfg(feature = "shaders")]
    pub point_size: bool,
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
    /// Whether a specular colour can be other than black. Highlights are most of a light's work.
    pub glossy: bool,
    pub local_viewer: bool,
    pub two_side: bool,
    /// What follows the vertex colour, on the front and on the back.
    pub tracked: [Option<ColorMaterial>; 2],
    /// The other parts of the materials: those that come with each vertex, those in the object
    /// entry, and the uniform ones.
    pub varying: Attributes,
    pub in_entry: Attributes,
    pub uniform: Attributes,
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

impl FogInput {
    pub(super) fn of(state: &State, progress: Progress) -> Self {
        match state.fog.source {
            FogSource::FragmentDepth if progress < Progress::Projected => {
                Self::Measured(state.fog.distance)
            }
            _ => Self::Coordinate,
        }
    }
}

impl ShaderKey {
    /// The key for `inputs`, and the method by which it applies the alpha scale.
    #[inline]
    pub fn new(inputs: &KeyInputs) -> (Self, Option<FadeMethod>) {
        let &KeyInputs {
            state,
            feed: feed @ Feed { topology, supply, progress, paint, details },
            ..
        } = inputs;
        let on = |capability| state.enables.has(capability);
        let separate = state.lighting.color_control == ColorControl::SeparateSpecularColor;
        let lit = on(Capability::Lighting);
        let (shaded, [faded, tinted]) = (progress > Progress::Given, state.shading.ever_scaled);
        let mut key = Self {
            supply,
            progress,
            paint,
            details: details - Details::WITHIN,
            margin: inputs.margin,
            cuts_at_view: feed.cuts_at_view(inputs.margin),
            homogeneous: shaded
                || supply == Supply::Stream && inputs.extras.contains(Attribute::Position),
            flat: state.lighting.shade_model == ShadeModel::Flat && !shaded,
            lighting: (lit && !shaded).then(|| LightingKey::new(inputs)),
            // A raster position in window coordinates is not lit, and keeps its secondary colour.
            color_sum: if lit {
                separate || progress == Progress::InWindow
            } else {
                on(Capability::ColorSum)
            },
            points: (topology == Topology::Points).then(|| PointKey::new(state)),
            tint: tinted,
            grade: state.shading.grade.is_some() || state.shading.darkness.is_some(),
            darkness: state.shading.darkness.is_some(),
            fog: on(Capability::Fog).then(|| (state.fog.mode, FogInput::of(state, progress))),
            alpha_test: Some(state.color_buffer.alpha_func)
                .filter(|&func| on(Capability::AlphaTest) && func != Compare::Always),
            more_outputs: state.framebuffers.outputs() as u8 - 1,
            ..Self::default()
        };
        if feed.needs_clipping() {
            key.clip_planes = state.enables.clip_planes().count() as u8;
            key.polygon_stipple = topology == Topology::Triangles && on(Capability::PolygonStipple);
        }
        for (unit, sampling) in inputs.stages.iter() {
            key.stages.set(unit, StageKey::new(inputs, unit, sampling));
        }
        key.choose_normals(state);
        let replaces = state.shading.fade_order == FadeOrder::InPlaceOfAlpha;
        let method = (faded || replaces).then(|| key.add_fade(inputs));
        (key, method)
    }

    #[inline]
    pub(super) fn choose_normals(&mut self, state: &State) {
        let on = |capability| state.enables.has(capability);
        if (on(Capability::Normalize) || on(Capability::RescaleNormal)) && self.reads_normal() {
            let normalize = on(Capability::Normalize);
            self.normals = if normalize { NormalScale::Normalize } else { NormalScale::Rescale };
        }
    }

    fn add_fade(&mut self, inputs: &KeyInputs) -> FadeMethod {
        let shading = &inputs.state.shading;
        let order = match shading.fade_order {
            FadeOrder::AfterAlphaTest if self.alpha_test.is_none() => FadeOrder::BeforeAlphaTest,
            order => order,
        };
        let free = (0..shading.stage_limit).rev().find(|&unit| inputs.stages.get(unit).is_none());
        let method = choose_method(shading.fade_method, free.is_some(), || {
            let tracks_alpha = |tracked: &Option<ColorMaterial>| {
                tracked.is_some_and(|tracked| {
                    matches!(tracked, ColorMaterial::Diffuse | ColorMaterial::AmbientAndDiffuse)
                })
            };
            let lit_by_color = self.lighting.is_none_or(|lighting| {
                lighting.tracked[..lighting.sides().len()].iter().all(tracks_alpha)
            });
            let stages = self.stages.iter().map(|(_, stage)| &stage.combiners);
            let from_vertices = lit_by_color && !self.paint.is_color_image();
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

    /// Whether the varyings may have components that the driver's linker finds equal.
    pub fn may_repack(&self) -> bool {
        self.user.carried > 0 || self.user.vertex
    }

    /// The stages that look a texel up.
    pub fn sampled_stages(&self) -> impl Iterator<Item = (usize, &StageKey)> + Clone {
        self.stages.iter().filter(|_| !self.user.fragment)
    }

    /// Whether any coordinate is generated in one of `modes`.
    pub fn generates(&self, modes: &[TexGenMode]) -> bool {
        let mut used = self.stages.iter().flat_map(|(_, stage)| stage.coords.generators).flatten();
        used.any(|mode| modes.contains(&mode))
    }

    pub fn reads_normal(&self) -> bool {
        use TexGenMode::{NormalMap, ReflectionMap, SphereMap};
        self.lighting.is_some() || self.generates(&[SphereMap, NormalMap, ReflectionMap])
    }
}

impl LightingKey {
    pub fn sides(&self) -> &'static [Side] {
        &Side::BOTH[..1 + usize::from(self.two_side)]
    }

    fn new(&KeyInputs { state, feed, extras, restless, .. }: &KeyInputs) -> Self {
        let lighting = &state.lighting;
        let mut lights = [None; LIGHTS];
        for (key, index) in lights.iter_mut().zip(state.enables.lights()) {
            let light = &lighting.lights[index];
            *key = Some(LightKey { positional: light.is_positional(), spot: light.is_spot() });
        }
        let two_side = lighting.two_side && feed.has_sides();
        let tracked = |side| state.tracked_color(side).filter(|_| two_side || side == Side::Front);
        let unseen = if two_side { Attributes::NONE } else { Side::Back.material_attributes() };
        let parts = state.lit_materials() - unseen;
        let uniform = parts - extras - restless;
        let is_black = |part| state.current.get(part).truncate() == Vec3::ZERO;
        let glossy = (Attributes::SPECULAR - unseen)
            .iter()
            .any(|part| !uniform.contains(part) || !is_black(part));
        Self {
            lights,
            varying: parts & extras,
            in_entry: (parts - extras) & restless,
            uniform,
            glossy,
            local_viewer: lighting.local_viewer && glossy,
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
