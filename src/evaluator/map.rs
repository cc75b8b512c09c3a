//! The control points of evaluators.

use crate::vocabulary::limits::EVAL_ORDER;
use crate::vocabulary::{Checked, ErrorKind, GlEnum};
use glam::Vec4;
use std::sync::Arc;

gl_enum! {
    /// What a map of one parameter produces.
    Map1 {
        Color4 = "GL_MAP1_COLOR_4" 0x0D90,
        Index = "GL_MAP1_INDEX" 0x0D91,
        Normal = "GL_MAP1_NORMAL" 0x0D92,
        TextureCoord1 = "GL_MAP1_TEXTURE_COORD_1" 0x0D93,
        TextureCoord2 = "GL_MAP1_TEXTURE_COORD_2" 0x0D94,
        TextureCoord3 = "GL_MAP1_TEXTURE_COORD_3" 0x0D95,
        TextureCoord4 = "GL_MAP1_TEXTURE_COORD_4" 0x0D96,
        Vertex3 = "GL_MAP1_VERTEX_3" 0x0D97,
        Vertex4 = "GL_MAP1_VERTEX_4" 0x0D98,
    }

    /// What a map of two parameters produces.
    Map2 {
        Color4 = "GL_MAP2_COLOR_4" 0x0DB0,
        Index = "GL_MAP2_INDEX" 0x0DB1,
        Normal = "GL_MAP2_NORMAL" 0x0DB2,
        TextureCoord1 = "GL_MAP2_TEXTURE_COORD_1" 0x0DB3,
        TextureCoord2 = "GL_MAP2_TEXTURE_COORD_2" 0x0DB4,
        TextureCoord3 = "GL_MAP2_TEXTURE_COORD_3" 0x0DB5,
        TextureCoord4 = "GL_MAP2_TEXTURE_COORD_4" 0x0DB6,
        Vertex3 = "GL_MAP2_VERTEX_3" 0x0DB7,
        Vertex4 = "GL_MAP2_VERTEX_4" 0x0DB8,
    }
}

/// The numbers in a control point, in the order of [`Map1`] and [`Map2`].
const COMPONENTS: [usize; 9] = [4, 1, 3, 1, 2, 3, 4, 3, 4];

impl Map1 {
    /// The numbers in one control point.
    pub const fn components(self) -> usize {
        COMPONENTS[self as usize]
    }
}

impl Map2 {
    /// The numbers in one control point.
    pub const fn components(self) -> usize {
        COMPONENTS[self as usize]
    }
}

/// One parameter of a map, and where its control points lie in the caller's slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapAxis {
    /// The parameter's values at the first and at the last control point.
    pub domain: [f32; 2],
    /// The numbers from the start of one control point to the start of the next.
    pub stride: usize,
    /// The count of control points, from 1 to [`EVAL_ORDER`].
    pub order: usize,
}

impl MapAxis {
    /// An axis with the arguments of `glMap1f`, in their order.
    pub const fn new(first: f32, last: f32, stride: usize, order: usize) -> Self {
        Self { domain: [first, last], stride, order }
    }

    fn check(&self, components: usize) -> Checked {
        let invalid = ErrorKind::InvalidValue;
        invalid.unless(self.domain[0] != self.domain[1], "the domain is empty")?;
        invalid.unless(self.stride >= components, "the stride is less than a control point")?;
        invalid.unless(
            (1..=EVAL_ORDER).contains(&self.order),
            "the order must be from 1 to `limits::EVAL_ORDER`",
        )
    }
}

/// The control points of one map. A curve is a patch of order 1 in its second parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct EvalMap {
    /// The domain of each parameter.
    pub domain: [[f32; 2]; 2],
    /// The control points along each parameter.
    pub order: [usize; 2],
    pub(super) components: usize,
    /// Completed from (0, 0, 0, 1).
    pub(super) points: Arc<[Vec4]>,
}

impl EvalMap {
    pub(crate) fn curve(components: usize, u: MapAxis, numbers: &[f32]) -> Checked<Self> {
        Self::patch(components, u, MapAxis::new(0.0, 1.0, components, 1), numbers)
    }

    pub(crate) fn patch(
        components: usize,
        u: MapAxis,
        v: MapAxis,
        numbers: &[f32],
    ) -> Checked<Self> {
        u.check(components)?;
        v.check(components)?;
        let reach = |axis: MapAxis| (axis.order - 1).saturating_mul(axis.stride);
        let fits = reach(u).saturating_add(reach(v)).saturating_add(components) <= numbers.len();
        ErrorKind::InvalidOperation
            .unless(fits, "the slice is too short for the control points")?;
        let point = |index: u32| {
            let (i, j) = (index / v.order as u32, index % v.order as u32);
            let given = &numbers[i as usize * u.stride + j as usize * v.stride..][..components];
            Vec4::from(std::array::from_fn(|at| given.get(at).copied().unwrap_or(Vec4::W[at])))
        };
        let points = (0..(u.order * v.order) as u32).map(point).collect();
        Ok(Self { domain: [u.domain, v.domain], order: [u.order, v.order], components, points })
    }

    /// The control points' numbers, without gaps; the second parameter runs fastest.
    #[doc(alias = "GL_COEFF")]
    pub fn coefficients(&self) -> impl Iterator<Item = f32> {
        self.points.iter().flat_map(|point| point.to_array().into_iter().take(self.components))
    }
}

/// The nine maps of one or of two parameters.
#[derive(Clone, Debug)]
pub(crate) struct EvalMaps {
    pub maps: [EvalMap; 9],
    /// Room for the work on one point, by parameter.
    pub(super) weights: [[[f64; 2]; EVAL_ORDER]; 2],
}

impl Default for EvalMaps {
    /// Each is a constant: the initial value of its attribute.
    fn default() -> Self {
        let maps = std::array::from_fn(|index| {
            let point = match <Map1 as GlEnum>::ALL[index] {
                Map1::Color4 | Map1::Index => Vec4::ONE,
                Map1::Normal => Vec4::Z + Vec4::W,
                _ => Vec4::W,
            };
            let (components, points) = (COMPONENTS[index], [point].into());
            EvalMap { domain: [[0.0, 1.0]; 2], order: [1; 2], components, points }
        });
        Self { maps, weights: [[[0.0; 2]; EVAL_ORDER]; 2] }
    }
}
