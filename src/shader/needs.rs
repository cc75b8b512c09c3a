//! What a shader reads: its vertex layout and its object entry.

use super::feed::{Details, Paint, Progress};
use super::key::{FogInput, NormalScale, ShaderFade, ShaderKey};
use crate::geometry::Layout;
use crate::state::{Attribute, Attributes, CombineSource, Combiner, FogDistance, TexGenMode};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub layout: Layout,
    pub object: ObjectLayout,
}

/// What an object entry holds beside the matrix to clip coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectLayout {
    pub progress: Progress,
    /// Whether a caller's vertex shader reads it, and so needs the matrices as GL has them.
    pub as_given: bool,
    pub eye: Eye,
    /// The normal matrix.
    pub normals: Option<NormalScale>,
    /// The colour of an instance.
    pub color: bool,
    pub materials: Attributes,
    /// The colour scale.
    pub scale: bool,
    /// Whether the scale's alpha is given as an offset along the ramp.
    pub ramp: bool,
    /// A bit for each unit whose texture matrix is there.
    pub texture_matrices: u8,
}

/// How much of the modelview matrix is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Eye {
    #[default]
    None,
    /// The row that gives z.
    Depth,
    Position,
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
        let painted = key.paint == Paint::Instance;
        attributes.insert_if(color && !painted, Attribute::Color);
        attributes.insert_if(key.reads_normal() || key.reads_shape(), Attribute::Normal);
        wide.insert_if(key.reads_shape(), Attribute::Normal);
        attributes.insert_if(key.color_sum && key.lighting.is_none(), Attribute::SecondaryColor);
        let given_depth = key.darkness && key.progress >= Progress::Projected;
        let given_fog = matches!(key.fog, Some((_, FogInput::Coordinate)));
        attributes.insert_if(given_fog || given_depth, Attribute::FogCoord);
        attributes.insert_if(key.details.contains(Details::DASH), Attribute::DASH);
        let of_faces = Details::OFFSET | Details::SIDE | Details::PLANE;
        attributes.insert_if(key.details.intersects(of_faces), Attribute::FACE);
        attributes.insert_if(key.is_lit_at_painter(), Attribute::PAINTER);
        attributes =
            attributes | key.lighting.map_or(Attributes::NONE, |lighting| lighting.varying);
        for (unit, stage) in key.stages.iter() {
            attributes.insert_if(stage.coords.reads_vertex(), Attribute::of_unit(unit));
            wide.insert_if(stage.coords.wide, Attribute::of_unit(unit));
            texture_matrices |= u8::from(stage.coords.matrix) << unit;
        }
        let object = ObjectLayout {
            progress: key.progress,
            as_given: key.user.vertex,
            eye: key.eye(),
            normals: key.reads_normal().then_some(key.normals),
            color: color && painted,
            materials: key.lighting.map_or(Attributes::NONE, |lighting| lighting.in_entry),
            scale: key.tint || key.fade.is_some(),
            ramp: matches!(key.fade, Some((ShaderFade::Ramp { .. }, _))),
            texture_matrices,
        };
        Self { layout: Layout::new(attributes, wide), object }
    }
}

impl ShaderKey {
    /// Whether the fragment's own colour plays a part, which a replacing stage can prevent.
    pub fn reads_primary(&self) -> bool {
        if self.user.fragment {
            return self.user.primary;
        }
        let reads = |combiners: &[Combiner; 2], source| {
            combiners.iter().flat_map(Combiner::inputs).any(|argument| argument.source == source)
        };
        let mut stages = self.stages.iter().map(|(_, stage)| &stage.combiners);
        stages.clone().next().is_none_or(|first| reads(first, CombineSource::Previous))
            || stages.any(|stage| reads(stage, CombineSource::PrimaryColor))
    }

    /// Whether the normal's place carries something about a point, line or image in clip coordinates.
    pub fn reads_shape(&self) -> bool {
        self.paint == Paint::SmoothLine
            || self.paint.has_image()
            || self.progress >= Progress::Projected && self.attenuates_points()
    }

    fn is_lit_by_place(&self) -> bool {
        self.lighting.is_some_and(|lighting| {
            lighting.local_viewer || lighting.lights.iter().flatten().any(|light| light.positional)
        })
    }

    /// Whether a vertex is lit as if it were where another one is.
    pub(super) fn is_lit_at_painter(&self) -> bool {
        self.details.contains(Details::PAINTED) && self.is_lit_by_place()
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
        if self.is_lit_by_place()
            || self.clip_planes > 0
            || fog == Some(FogDistance::EyeRadial)
            || self.generates(&[EyeLinear, SphereMap, ReflectionMap])
        {
            Eye::Position
        } else if fog.is_some()
            || (self.darkness || self.attenuates_points()) && self.progress < Progress::Projected
        {
            Eye::Depth
        } else {
            Eye::None
        }
    }
}
