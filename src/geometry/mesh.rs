//! Geometry that is made once and drawn many times.

use super::column::Format;
use super::primitive::Primitive;
use super::retained::{Field, Geometry};
use crate::state::Attribute;
use crate::vocabulary::ErrorKind::{InvalidValue, OutOfMemory};
use crate::vocabulary::limits::VERTICES_PER_DRAW;
use crate::vocabulary::{Checked, Error, room_for};
use bytemuck::{Pod, Zeroable};
use std::mem::offset_of;
use std::sync::Arc;

/// A mesh is made to be repeated, so only one this small is ever copied into a batch.
const SMALL: u8 = 64;

/// One vertex of a [`Mesh`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// Where it is.
    pub position: [f32; 3],
    /// Its normal.
    pub normal: [f32; 3],
    /// Its coordinates on texture unit 0.
    pub tex_coord: [f32; 2],
    /// Its colour, as RGBA.
    pub color: [u8; 4],
}

impl Default for MeshVertex {
    fn default() -> Self {
        Self { normal: [0.0, 0.0, 1.0], color: [255; 4], ..Self::zeroed() }
    }
}

/// Vertices that stay on the GPU, for [`draw_mesh`](crate::Context::draw_mesh).
///
/// A mesh belongs to no context, and clones share their data. A context makes its GPU copy at the
/// first draw, and frees it at the end of the frame in which the last clone is dropped.
///
/// ```
/// use fixedgl::{Mesh, MeshVertex, Primitive};
///
/// let corner = |x, y| MeshVertex { position: [x, y, 0.0], ..Default::default() };
/// let corners = [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)];
/// let square = Mesh::new(Primitive::Quads, &corners, &[0, 1, 2, 3])?;
/// assert!(Mesh::new(Primitive::Quads, &corners, &[0, 1, 2, 4]).is_err());
/// # Ok::<(), fixedgl::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mesh(Arc<Geometry>);

impl Mesh {
    /// The `vertices` that `indices` name, joined up as `primitive`.
    ///
    /// # Errors
    /// If an index names no vertex, or there are more than [`VERTICES_PER_DRAW`] of either.
    pub fn new(
        primitive: Primitive,
        vertices: &[MeshVertex],
        indices: &[u32],
    ) -> Result<Self, Error> {
        let geometry = Self::build(primitive, vertices, indices);
        Ok(Self(Arc::new(geometry.map_err(|refusal| refusal.of("Mesh::new"))?)))
    }

    fn build(primitive: Primitive, vertices: &[MeshVertex], indices: &[u32]) -> Checked<Geometry> {
        let fits = vertices.len().max(indices.len()) <= VERTICES_PER_DRAW;
        OutOfMemory.unless(fits, "the mesh has more than 2^25 vertices or indices")?;
        let in_range = indices.iter().all(|&index| (index as usize) < vertices.len());
        InvalidValue.unless(in_range, "an index is out of range")?;

        // Colours lie apart from the rest, so that fading by vertex reads nothing else.
        let (color, mut bytes) =
            (offset_of!(MeshVertex, color), room_for(size_of_val(vertices) + 12)?);
        vertices.iter().for_each(|it| bytes.extend_from_slice(&bytemuck::bytes_of(it)[..color]));
        let colors_at = bytes.len();
        bytes.extend(vertices.iter().flat_map(|vertex| vertex.color));
        let floats = |attribute, offset, width| Field {
            attribute,
            offset,
            stride: color as u16,
            format: Format::floats(width),
        };
        let fields = [
            floats(Attribute::Position, offset_of!(MeshVertex, position), 3),
            floats(Attribute::Normal, offset_of!(MeshVertex, normal), 3),
            floats(Attribute::TexCoord0, offset_of!(MeshVertex, tex_coord), 2),
            Field {
                attribute: Attribute::Color,
                offset: colors_at,
                stride: 4,
                format: Format::RGBA8,
            },
        ];
        Geometry::new(
            bytes,
            vertices.len(),
            fields.into(),
            &[(primitive, indices.len() as u32)],
            indices,
            SMALL,
        )
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        &self.0
    }
}
