//! The key and the needs of a draw under a caller's program.

use crate::geometry::{Layout, Topology};
use crate::program::{Executable, UniformValues};
use crate::shader::feed::{Paint, Progress, Supply};
use crate::shader::inputs::KeyInputs;
use crate::shader::key::{FogInput, NormalScale, ShaderFade, ShaderKey, UserKey};
use crate::shader::needs::{Eye, Needs};
use crate::shader::stage::{CoordKey, StageKey};
use crate::state::{Attribute, Attributes, Capability, FadeMethod, FadeOrder, FogMode};
use crate::texture::Sampling;
use crate::vocabulary::limits::{IMAGE_UNITS, TEXTURE_UNITS};
use crate::vocabulary::set_bits;
use fixedgl_glsl::{BuiltIn, Matrix, Stage, State as BuiltInUniform, Translation};

/// The texture that a sampler slot reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Slot {
    pub unit: usize,
    pub sampling: Sampling,
    pub key: StageKey,
    /// A number above 0 that stands for `key`.
    pub kind: u16,
}

/// For each slot, its texture if that is complete.
pub(crate) type Slots = [Option<Slot>; IMAGE_UNITS];

/// The driver's unit for `slot`. Slots count down, so that fixed function keeps its own units.
pub(crate) fn driver_unit(slot: usize) -> usize {
    IMAGE_UNITS - 1 - slot
}

/// A program with the textures that it reads.
#[derive(Clone, Copy)]
pub(crate) struct Fitting<'a> {
    pub executable: &'a Executable,
    pub slots: &'a Slots,
    pub values: &'a UniformValues,
}

impl<'a> Fitting<'a> {
    /// The caller's shader for `stage`, unless `key` leaves that to fixed function.
    pub(super) fn translation(self, stage: Stage, key: &ShaderKey) -> Option<&'a Translation> {
        match stage {
            Stage::Vertex => self.executable.linked.vertex.as_ref().filter(|_| key.user.vertex),
            Stage::Fragment => self.executable.linked.fragment.as_ref(),
        }
    }

    /// The rows of uniforms that follow each object entry.
    pub fn carried(self, key: &ShaderKey) -> &'a [usize] {
        &self.values.carried.rows[..key.user.carried.into()]
    }

    /// Like [`ShaderKey::new`]. Under a fragment shader, `inputs` must have no stages.
    pub fn key(self, inputs: &KeyInputs) -> (ShaderKey, Option<FadeMethod>) {
        let (mut key, fade) = ShaderKey::new(inputs);
        let (state, linked) = (inputs.state, &self.executable.linked);
        key.user = UserKey {
            serial: self.executable.serial,
            samplers: self.slots.each_ref().map(|slot| slot.as_ref().map_or(0, |slot| slot.kind)),
            // Bitmaps and images have no vertices of the caller's.
            vertex: linked.vertex.is_some() && key.progress == Progress::Given,
            fragment: linked.fragment.is_some(),
            carried: if key.supply == Supply::Stream {
                self.values.carried.rows.len() as u8
            } else {
                0
            },
            ..UserKey::default()
        };
        if let Some(fragment) = &linked.fragment {
            let reads = |variable| fragment.uses(variable) != 0;
            key.user.primary = reads(BuiltIn::Color);
            if key.user.vertex || !state.enables.has(Capability::Lighting) {
                key.color_sum = reads(BuiltIn::SecondaryColor);
            }
            key.fog = reads(BuiltIn::FogFragCoord)
                .then(|| (FogMode::Linear, FogInput::of(state, key.progress)));
            for unit in set_bits(fragment.uses(BuiltIn::TexCoord).into()) {
                key.stages.set(unit, StageKey::of_coordinates(CoordKey::new(inputs, unit)));
            }
            key.choose_normals(state);
        }
        if let Some(vertex) = self.translation(Stage::Vertex, &key) {
            let on = |capability| state.enables.has(capability);
            key.user.two_side =
                on(Capability::VertexProgramTwoSide) && inputs.feed.topology == Topology::Triangles;
            (key.lighting, key.normals) = (None, NormalScale::AsGiven);
            if !key.user.fragment {
                key.color_sum = on(Capability::ColorSum);
            }
            key.fog = key.fog.map(|(mode, _)| (mode, FogInput::Coordinate));
            if let Some(points) = &mut key.points {
                points.attenuated = false;
                key.user.point_size = on(Capability::VertexProgramPointSize)
                    && vertex.writes(BuiltIn::PointSize) != 0;
            }
            for (unit, &stage) in { key.stages }.iter() {
                let coords = CoordKey {
                    sprite: stage.coords.sprite,
                    projective: true,
                    ..CoordKey::default()
                };
                key.stages.set(unit, StageKey { coords, ..stage });
            }
            let read = self.executable.reads & Attributes::TEX_COORDS;
            key.user.wide = read & inputs.extras;
        }
        // Nothing can be told of what a shader does with a vertex's alpha, or of its free units.
        let order = key.fade.map_or(FadeOrder::BeforeAlphaTest, |(_, order)| order);
        key.fade = fade.map(|_| (ShaderFade::Multiply, order));
        (key, fade.map(|_| FadeMethod::Uniform))
    }

    pub fn needs(self, key: &ShaderKey) -> Needs {
        let mut needs = Needs::of(key);
        let Some(vertex) = self.translation(Stage::Vertex, key) else { return needs };
        let (mut attributes, object) = (self.executable.reads, &mut needs.object);
        object.color = key.paint == Paint::Instance && attributes.contains(Attribute::Color);
        if object.color {
            attributes = attributes - Attribute::Color.into();
        }
        attributes.insert_if(key.homogeneous, Attribute::Position);
        needs.layout = Layout::new(attributes, key.user.wide);
        (object.eye, object.normals, object.texture_matrices) = (Eye::None, None, 0);
        for &(uniform, rows) in &vertex.state {
            match InPalette::of(uniform) {
                Some(InPalette::ToEye) => object.eye = Eye::Position,
                Some(InPalette::Normals) => object.normals = Some(NormalScale::AsGiven),
                Some(InPalette::Textures) => {
                    object.texture_matrices = u8::MAX >> (TEXTURE_UNITS - rows / 4)
                }
                Some(InPalette::ToClip) | None => {}
            }
        }
        needs
    }
}

/// A built-in uniform that a vertex shader finds in its object entry, so that it ends no batch.
#[derive(Clone, Copy)]
pub(super) enum InPalette {
    ToClip,
    ToEye,
    Normals,
    Textures,
}

impl InPalette {
    pub fn of(uniform: BuiltInUniform) -> Option<Self> {
        match uniform {
            BuiltInUniform::NormalMatrix => Some(Self::Normals),
            BuiltInUniform::Matrix { of, inverse: false, transpose: false } => match of {
                Matrix::ModelViewProjection => Some(Self::ToClip),
                Matrix::ModelView => Some(Self::ToEye),
                Matrix::Texture => Some(Self::Textures),
                Matrix::Projection => None,
            },
            _ => None,
        }
    }
}
