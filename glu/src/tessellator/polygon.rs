//! What the tessellator is given.

use fixedgl::glam::DVec3;

/// The most vertices that a [`Polygon`] may have.
pub const MAX_POLYGON_VERTICES: usize = 1 << 24;

glu_enum! {
    /// Which regions are inside, by how often the contours go round them counterclockwise.
    #[doc(alias = "GLU_TESS_WINDING_RULE")]
    WindingRule {
        /// An odd number of times. A contour within another is a hole, whichever way it goes.
        Odd = "GLU_TESS_WINDING_ODD" 100_130,
        /// Any number of times but 0. Overlapping contours unite.
        NonZero = "GLU_TESS_WINDING_NONZERO" 100_131,
        /// More than 0 times.
        Positive = "GLU_TESS_WINDING_POSITIVE" 100_132,
        /// Fewer than 0 times.
        Negative = "GLU_TESS_WINDING_NEGATIVE" 100_133,
        /// At least twice, either way. Two contours intersect.
        AbsGeqTwo = "GLU_TESS_WINDING_ABS_GEQ_TWO" 100_134,
    }
}

/// Contours in about one plane, which may be concave, hold holes and cross each other.
///
/// ```
/// use fixedgl_glu::Polygon;
///
/// let mut frame = Polygon::new();
/// frame.contour([[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 3.0, 0.0], [0.0, 3.0, 0.0]]);
/// frame.contour([[1.0, 1.0, 0.0], [2.0, 1.0, 0.0], [2.0, 2.0, 0.0], [1.0, 2.0, 0.0]]);
/// assert_eq!(frame.triangulate()?.corners.len(), 3 * 8);
/// # Ok::<(), fixedgl_glu::Error>(())
/// ```
#[doc(alias("GLUtesselator", "GLUtriangulatorObj"))]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon {
    /// Which regions are inside.
    #[doc(alias = "gluTessProperty")]
    pub winding_rule: WindingRule,
    /// The side that the contours are seen from. If it is zero, as at first, that is the side from
    /// which their total area is counterclockwise.
    #[doc(alias = "gluTessNormal")]
    pub normal: DVec3,
    pub(super) positions: Vec<DVec3>,
    /// The first vertex of each contour but the first.
    starts: Vec<usize>,
    /// Whether a vertex or a contour was left out for lack of memory.
    pub(super) is_incomplete: bool,
}

impl Polygon {
    /// No contours, and the odd rule.
    #[doc(alias = "gluNewTess")]
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the contours, and keeps the rule and the normal.
    #[doc(alias("gluTessBeginPolygon", "gluBeginPolygon"))]
    pub fn clear(&mut self) {
        self.positions.clear();
        self.starts.clear();
        self.is_incomplete = false;
    }

    /// Adds a closed contour. Vertices are numbered from 0, on through all contours.
    pub fn contour(&mut self, positions: impl IntoIterator<Item: Into<DVec3>>) {
        self.begin_contour();
        positions.into_iter().for_each(|position| self.vertex(position));
    }

    /// Closes the contour so far, and begins another.
    #[doc(alias("gluTessBeginContour", "gluNextContour"))]
    pub fn begin_contour(&mut self) {
        self.is_incomplete =
            self.is_incomplete || !try_push(&mut self.starts, self.positions.len());
    }

    /// Adds a vertex to the last contour.
    #[doc(alias = "gluTessVertex")]
    pub fn vertex(&mut self, position: impl Into<DVec3>) {
        self.is_incomplete = self.is_incomplete || !try_push(&mut self.positions, position.into());
    }

    /// The two vertices of each edge.
    pub(super) fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let starts = [0].into_iter().chain(self.starts.iter().copied());
        let ends = self.starts.iter().copied().chain([self.positions.len()]);
        starts.zip(ends).flat_map(|(start, end)| {
            (start..end).map(move |from| [from, if from + 1 == end { start } else { from + 1 }])
        })
    }

    pub(super) fn is_one_contour(&self) -> bool {
        self.starts.iter().all(|&start| start == 0 || start == self.positions.len())
    }
}

fn try_push<T>(items: &mut Vec<T>, item: T) -> bool {
    items.try_reserve(1).map(|()| items.push(item)).is_ok()
}
