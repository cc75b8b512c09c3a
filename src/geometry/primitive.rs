//! The ten primitives, and how each breaks down into triangles, lines or points.

use crate::state::{Capability, ShadeModel, State};
use crate::vocabulary::{GlEnum, Quirks};

gl_enum! {
    /// How the vertices of a block join up.
    #[derive(Default)]
    Primitive {
        #[default]
        Points = "GL_POINTS" 0,
        Lines = "GL_LINES" 1,
        LineLoop = "GL_LINE_LOOP" 2,
        LineStrip = "GL_LINE_STRIP" 3,
        Triangles = "GL_TRIANGLES" 4,
        TriangleStrip = "GL_TRIANGLE_STRIP" 5,
        TriangleFan = "GL_TRIANGLE_FAN" 6,
        Quads = "GL_QUADS" 7,
        QuadStrip = "GL_QUAD_STRIP" 8,
        Polygon = "GL_POLYGON" 9,
    }
}

/// What the driver is asked to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Topology {
    Points,
    Lines,
    #[default]
    Triangles,
}

impl Topology {
    /// The vertices of one part.
    #[inline]
    pub const fn corners(self) -> usize {
        self as usize + 1
    }
}

impl From<Topology> for Primitive {
    fn from(topology: Topology) -> Self {
        match topology {
            Topology::Points => Self::Points,
            Topology::Lines => Self::Lines,
            Topology::Triangles => Self::Triangles,
        }
    }
}

impl Primitive {
    #[inline]
    pub(crate) const fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineLoop | Self::LineStrip => Topology::Lines,
            _ => Topology::Triangles,
        }
    }

    /// Whether the vertices are already in the order that the driver wants.
    #[inline]
    pub(crate) const fn is_list(self) -> bool {
        matches!(self, Self::Points | Self::Lines | Self::Triangles)
    }

    /// Whether its polygons are cut into triangles along edges that must not show.
    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        matches!(self, Self::Quads | Self::QuadStrip | Self::Polygon)
    }

    /// Whether edge flags apply to it.
    pub(crate) const fn heeds_edge_flags(self) -> bool {
        matches!(self, Self::Triangles | Self::Quads | Self::Polygon)
    }

    /// How many *parts*, which are points, lines or triangles, a block of `vertices` has.
    #[inline]
    pub(crate) const fn parts(self, vertices: usize) -> usize {
        match self {
            Self::Points => vertices,
            Self::Lines => vertices / 2,
            Self::LineLoop if vertices >= 2 => vertices,
            Self::LineLoop | Self::LineStrip => vertices.saturating_sub(1),
            Self::Triangles => vertices / 3,
            Self::TriangleStrip | Self::TriangleFan | Self::Polygon => vertices.saturating_sub(2),
            Self::Quads => vertices / 4 * 2,
            Self::QuadStrip => (vertices / 2).saturating_sub(1) * 2,
        }
    }

    /// The ends of line `k` in a block of `vertices`.
    #[inline]
    pub(crate) const fn line(self, k: usize, vertices: usize) -> [usize; 2] {
        match self {
            Self::Lines => [2 * k, 2 * k + 1],
            _ if k + 1 == vertices => [k, 0],
            _ => [k, k + 1],
        }
    }

    /// The corners of triangle `k`. They keep the winding, and end on the vertex whose colour flat
    /// shading takes, since the last is the only one that every back end can take it from.
    #[inline]
    pub(crate) const fn triangle(self, k: usize, diagonal: Diagonal) -> [usize; 3] {
        let (even, odd) = (k & !1, k & 1);
        match self {
            Self::TriangleStrip => [k + odd, k + 1 - odd, k + 2],
            Self::TriangleFan => [0, k + 1, k + 2],
            Self::Polygon => [k + 1, k + 2, 0],
            Self::Quads => match diagonal {
                Diagonal::FromFirst => [2 * even, 2 * even + odd + 1, 2 * even + odd + 2],
                Diagonal::FromLast => [2 * even + odd, 2 * even + odd + 1, 2 * even + 3],
            },
            Self::QuadStrip => [even + 2 - 2 * odd, even + odd, even + 3],
            _ => [3 * k, 3 * k + 1, 3 * k + 2],
        }
    }

    /// Which edges of triangle `k` of `count`, each named by the corner that it starts at, belong
    /// to the caller's polygon and are not diagonals of ours. Quads are cut from their last corner.
    #[inline]
    pub(crate) fn outer_edges(self, k: usize, count: usize) -> [bool; 3] {
        match self {
            Self::Polygon => [true, k + 1 == count, k == 0],
            Self::Quads | Self::QuadStrip => [true, k & 1 == 1, k & 1 == 0],
            _ => [true; 3],
        }
    }

    /// Whether triangle `k` is the first of one of the caller's polygons.
    #[inline]
    pub(crate) fn starts_polygon(self, k: usize) -> bool {
        match self {
            Self::Polygon => k == 0,
            Self::Quads | Self::QuadStrip => k & 1 == 0,
            _ => true,
        }
    }

    /// The first indices of a block that starts at vertex 0, for primitives made of triangles.
    /// Most blocks are short, and adding a base to these is a few vector instructions.
    #[inline]
    pub(crate) fn short_pattern(self, diagonal: Diagonal) -> &'static [u32; SHORT_PATTERN] {
        const fn patterns(diagonal: Diagonal) -> [[u32; SHORT_PATTERN]; 10] {
            let mut patterns = [[0; SHORT_PATTERN]; 10];
            let mut at = 0;
            while at < 10 * SHORT_PATTERN {
                let (primitive, index) = (at / SHORT_PATTERN, at % SHORT_PATTERN);
                patterns[primitive][index] =
                    Primitive::ALL[primitive].triangle(index / 3, diagonal)[index % 3] as u32;
                at += 1;
            }
            patterns
        }
        static PATTERNS: [[[u32; SHORT_PATTERN]; 10]; 2] =
            [patterns(Diagonal::FromFirst), patterns(Diagonal::FromLast)];
        &PATTERNS[diagonal as usize][self as usize]
    }
}

/// The corner from which each of [`Primitive::Quads`] is cut in two. GL leaves it open, but it
/// shows wherever the corners' colours or texture coordinates are not evenly spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Diagonal {
    /// As a polygon is cut.
    FromFirst,
    /// Both triangles end on the corner that gives a flat quad its colour.
    #[default]
    FromLast,
}

impl Diagonal {
    /// The cut for quads that are not baked into a list or a mesh. It is from the last corner, but
    /// Mesa's software rasterisers cut smooth 2D quads from the first. Under the depth test there is
    /// only one cut, so that every route lands on the same depths.
    #[inline]
    pub fn of(state: &State, quirks: Quirks) -> Self {
        let smooth = state.lighting.shade_model == ShadeModel::Smooth;
        if quirks.cuts_quads_by_state && smooth && !state.enables.has(Capability::DepthTest) {
            Self::FromFirst
        } else {
            Self::FromLast
        }
    }
}

/// The length of [`Primitive::short_pattern`].
pub(crate) const SHORT_PATTERN: usize = 24;
