//! How quadrics are drawn.

glu_enum! {
    /// The primitives that a [`Quadric`] is drawn with.
    #[doc(alias = "gluQuadricDrawStyle")]
    DrawStyle {
        /// Polygons.
        Fill = "GLU_FILL" 100_012,
        /// Every edge.
        Line = "GLU_LINE" 100_011,
        /// The edges, but for those between faces in one plane.
        Silhouette = "GLU_SILHOUETTE" 100_013,
        /// Every vertex.
        Point = "GLU_POINT" 100_010,
    }

    /// The normals that a [`Quadric`] sends.
    #[doc(alias = "gluQuadricNormals")]
    Normals {
        /// One for each vertex.
        Smooth = "GLU_SMOOTH" 100_000,
        /// One for each face, for [`ShadeModel::Flat`](fixedgl::ShadeModel::Flat).
        Flat = "GLU_FLAT" 100_001,
        /// None: the current normal stays.
        None = "GLU_NONE" 100_002,
    }

    /// Which side of a [`Quadric`] is its front, for its normals and its winding.
    #[doc(alias = "gluQuadricOrientation")]
    Orientation {
        /// The side away from the z axis, or a disk's side toward +z.
        Outside = "GLU_OUTSIDE" 100_020,
        /// The other.
        Inside = "GLU_INSIDE" 100_021,
    }
}

/// The settings that spheres, cylinders and disks are drawn with. It holds nothing to free.
///
/// ```
/// # let mut gl = fixedgl::Headless::new(8, 8, fixedgl::Api::Core)?;
/// use fixedgl_glu::Quadric;
///
/// let globe = Quadric { texture: true, ..Quadric::new() };
/// globe.sphere(&mut gl, 1.0, 32, 16);
/// # Ok::<(), fixedgl::Error>(())
/// ```
#[doc(alias("GLUquadric", "GLUquadricObj"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quadric {
    /// Polygons, lines or points.
    pub draw_style: DrawStyle,
    /// Which normals it sends.
    pub normals: Normals,
    /// Which side is the front.
    pub orientation: Orientation,
    /// Whether it sends texture coordinates.
    #[doc(alias = "gluQuadricTexture")]
    pub texture: bool,
}

impl Quadric {
    /// Filled, with smooth normals that point outward, and no texture coordinates.
    #[doc(alias = "gluNewQuadric")]
    pub fn new() -> Self {
        Self::default()
    }
}
