//! What a shader reads: its vertex layout and its object entry.

use super::key::{FogInput, NormalScale, ShaderFade, ShaderKey};
use crate::geometry::{Layout, Supply};
use crate::state::{Attribute, Attributes, CombineSource, Combiner, FogDistance, TexGenMode};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub layout: Layout,
    pub object: ObjectLayout,
    /// The length of an object entry.
    pub entry_len: usize,
}

/// What an object entry holds after the four columns of the matrix to clip coordinates, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectLayout {
    /// Whether that matrix is the identity.
    pub projected: bool,
    /// Whether positions are past the viewport and the depth range too.
    pub in_window: bool,
    pub eye: Eye,
    /// The normal matrix, in three columns.
    pub normals: Option<NormalScale>,
    /// The colour of an instance.
    pub color: bool,
    /// The colour scale.
    pub scale: bool,
    /// Whether the scale's alpha is given as an offset along the ramp.
    pub ramp: bool,
    /// A bit for each unit whose texture matrix is there.
    pub texture_matrices: u8,
}

/// How much of the modelview matrix is there. The number is its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Eye {
    #[default]
    None = 0,
    /// The row that gives z.
    Depth = 1,
    Position = 4,
}

impl ObjectLayout {
    pub const EYE_AT: usize = 4;

    #[inline]
    pub fn normals_at(&self) -> usize {
        Self::EYE_AT + self.eye as usize
    }

    #[inline]
    pub fn color_at(&self) -> usize {
        self.normals_at() + 3 * usize::from(self.normals.is_some())
    }

    #[inline]
    pub fn scale_at(&self) -> usize {
        self.color_at() + usize::from(self.color)
    }

    #[inline]
    pub fn texture_matrix_at(&self, unit: usize) -> usize {
        let before = u32::from(self.texture_matrices) & ((1 << unit) - 1);
        self.scale_at() + usize::from(self.scale) + 4 * before.count_ones() as usize
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.texture_matrix_at(crate::limits::TEXTURE_UNITS)
    }
}

impl Default for Needs {
    fn default() -> Self {
        Self::of(&ShaderKey::default())
    }
}

impl Needs {
    pub fn of(key: &ShaderKey) -> Self {
        let (mut attributes, mut wide) = (Attributes::default(), Attributes::default());
        let mut texture_matrices = 0;
        let color = match key.lighting {
            Some(lighting) => lighting.tracked != [None; 2],
            None => key.reads_primary(),
        };
        attributes.insert_if(key.homogeneous, Attribute::Position);
        let painted = key.supply == Supply::Painted;
        attributes.insert_if(color && !painted, Attribute::Color);
        attributes.insert_if(key.reads_normal() || key.reads_shape(), Attribute::Normal);
        wide.insert_if(key.reads_shape(), Attribute::Normal);
        attributes.insert_if(key.color_sum && key.lighting.is_none(), Attribute::SecondaryColor);
        attributes
            .insert_if(matches!(key.fog, Some((_, FogInput::Coordinate))), Attribute::FogCoord);
        for (unit, stage) in key.live_stages() {
            attributes.insert_if(stage.coords.reads_vertex(), Attribute::of_unit(unit));
            wide.insert_if(stage.coords.wide, Attribute::of_unit(unit));
            texture_matrices |= u8::from(stage.coords.matrix) << unit;
        }
        let object = ObjectLayout {
            projected: key.supply.is_projected(),
            in_window: key.supply.is_in_window(),
            eye: key.eye(),
            normals: key.reads_normal().then_some(key.normals),
            color: color && painted,
            scale: key.tint || key.fade.is_some(),
            ramp: matches!(key.fade, Some((ShaderFade::Ramp { .. }, _))),
            texture_matrices,
        };
        Self { layout: Layout::new(attributes, wide), object, entry_len: object.len() }
    }
}

impl ShaderKey {
    /// Whether the fragment's own colour plays a part, which a replacing stage can prevent.
    pub fn reads_primary(&self) -> bool {
        let reads = |combiners: &[Combiner; 2], source| {
            combiners.iter().flat_map(Combiner::inputs).any(|argument| argument.source == source)
        };
        let mut stages = self.live_stages().map(|(_, stage)| &stage.combiners);
        stages.clone().next().is_none_or(|first| reads(first, CombineSource::Previous))
            || stages.any(|stage| reads(stage, CombineSource::PrimaryColor))
    }

    /// Whether the normal's place carries something about a point, line or image in clip coordinates.
    pub fn reads_shape(&self) -> bool {
        self.supply == Supply::SmoothLine
            || self.supply.has_image()
            || self.supply.is_projected() && self.attenuates_points()
    }

    fn attenuates_points(&self) -> bool {
        self.points.is_some_and(|points| points.attenuated)
    }

    fn eye(&self) -> Eye {
        use TexGenMode::{EyeLinear, ReflectionMap, SphereMap};
        let fog = self.fog.and_then(|(_, input)| match input {
            FogInput::Measured(distance) => Some(distance),
            FogInput::Coordinate => None,
        });
        let lit_by_place = self.lighting.is_some_and(|lighting| {
            lighting.local_viewer || lighting.lights.iter().flatten().any(|light| light.positional)
        });
        if lit_by_place
            || self.clip_planes > 0
            || fog == Some(FogDistance::EyeRadial)
            || self.generates(&[EyeLinear, SphereMap, ReflectionMap])
        {
            Eye::Position
        } else if fog.is_some() || self.attenuates_points() && !self.supply.is_projected() {
            Eye::Depth
        } else {
            Eye::None
        }
    }
}
