//! A polygon's two results.

use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::output::{Corner, Outline, Triangles, Vertices};
use super::polygon::Polygon;
use super::region::Region;
use super::{fan, plane};
use crate::error::Error;

impl Polygon {
    /// Fills the polygon with triangles, which wind counterclockwise about its normal.
    ///
    /// # Errors
    /// If a coordinate is NaN or beyond ±10¹⁵⁰, memory is short, or there are over
    /// [`MAX_POLYGON_VERTICES`](crate::MAX_POLYGON_VERTICES).
    #[doc(alias("gluTessEndPolygon", "gluEndPolygon"))]
    pub fn triangulate(&self) -> Result<Triangles, Error> {
        let points = plane::flatten(self)?;
        if let Some(corners) = fan::fill(self, &points) {
            return Ok(Triangles { vertices: Vertices::of(self.positions.clone()), corners });
        }
        let region = Region::of(self, &points)?;
        let mut corners = Vec::new();
        for shape in &region.shapes {
            let mesh = shape.uncheck_triangulate();
            let (indices, neighbors) =
                (mesh.triangle_indices::<usize>(), mesh.triangle_neighbors());
            for (triangle, across) in indices.chunks(3).zip(&neighbors) {
                corners.extend((0..3).map(|side| Corner {
                    vertex: region.vertex_at(mesh.points()[triangle[side]]),
                    // A neighbour is listed under the corner that it does not touch.
                    edge_flag: across[(side + 2) % 3] >= neighbors.len(),
                }));
            }
        }
        Ok(Triangles { vertices: region.vertices, corners })
    }

    /// The loops that part the inside from the outside. They do not cross, and have the inside on
    /// their left, seen from where the normal points.
    ///
    /// # Errors
    /// As [`triangulate`](Self::triangulate).
    #[doc(alias = "GLU_TESS_BOUNDARY_ONLY")]
    pub fn outline(&self) -> Result<Outline, Error> {
        let region = Region::of(self, &plane::flatten(self)?)?;
        let contours = region.shapes.iter().flatten();
        let loops =
            contours.map(|contour| contour.iter().map(|&at| region.vertex_at(at)).collect());
        Ok(Outline { loops: loops.collect(), vertices: region.vertices })
    }
}
