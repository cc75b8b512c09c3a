//! Geometry that is made once and drawn many times.

use super::{Column, Columns, Diagonal, Elements, Format, Primitive, Topology};
use crate::Error;
use crate::ErrorKind::{InvalidValue, OutOfMemory};
use crate::limits::VERTICES_PER_DRAW;
use crate::state::{Attribute, Attributes};
use bytemuck::{NoUninit, Pod, Zeroable};
use std::ops::Range;
use std::sync::Arc;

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
        let fits = vertices.len().max(indices.len()) <= VERTICES_PER_DRAW;
        let in_range = || indices.iter().all(|&index| (index as usize) < vertices.len());
        OutOfMemory
            .unless(fits, "the mesh has more than 2^25 vertices or indices")
            .and_then(|()| InvalidValue.unless(in_range(), "an index is out of range"))
            .map_err(|refusal| refusal.of("Mesh::new"))?;

        let mut geometry = Geometry::new(primitive.topology(), vertices.len());
        let each = vertices.iter();
        geometry.add_column(
            Attribute::Position,
            Format::floats(3),
            each.clone().map(|v| v.position),
        );
        geometry.add_column(Attribute::Normal, Format::floats(3), each.clone().map(|v| v.normal));
        geometry.add_column(
            Attribute::TexCoord0,
            Format::floats(2),
            each.clone().map(|v| v.tex_coord),
        );
        geometry.add_column(Attribute::Color, Format::RGBA8, each.map(|v| v.color));
        geometry.add_block(primitive, indices);
        Ok(Self(Arc::new(geometry)))
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        &self.0
    }
}

/// A mesh, or a baked run of a display list.
#[derive(Debug)]
pub(crate) struct Geometry {
    pub topology: Topology,
    pub vertex_count: usize,
    /// One packed column after the other.
    pub bytes: Vec<u8>,
    /// Triangles, lines or points.
    pub indices: Vec<u32>,
    pub attributes: Attributes,
    pub wide: Attributes,
    placements: [Option<(usize, Format)>; Attribute::COUNT],
    /// The primitives as they were given, for the software path: ranges of `elements`.
    blocks: Vec<(Primitive, Range<usize>)>,
    elements: Vec<u32>,
}

impl Geometry {
    pub fn new(topology: Topology, vertex_count: usize) -> Self {
        Self {
            topology,
            vertex_count,
            bytes: Vec::new(),
            indices: Vec::new(),
            attributes: Attributes::default(),
            wide: Attributes::default(),
            placements: Default::default(),
            blocks: Vec::new(),
            elements: Vec::new(),
        }
    }

    /// Adds a value per vertex. Each may be longer than `format`, which takes its first bytes.
    pub fn add_column<T: NoUninit>(
        &mut self,
        attribute: Attribute,
        format: Format,
        values: impl Iterator<Item = T>,
    ) {
        self.placements[attribute as usize] = Some((self.bytes.len(), format));
        self.attributes.insert(attribute);
        self.bytes.reserve_exact(self.vertex_count * format.size());
        for value in values {
            self.bytes.extend_from_slice(&bytemuck::bytes_of(&value)[..format.size()]);
        }
    }

    pub fn add_block(&mut self, primitive: Primitive, elements: &[u32]) {
        let (first_element, first_index) = (self.elements.len(), self.indices.len());
        self.elements.extend_from_slice(elements);
        self.blocks.push((primitive, first_element..self.elements.len()));
        self.indices.resize(first_index + primitive.index_count(elements.len()), 0);
        let out = &mut self.indices[first_index..];
        primitive.assemble(Diagonal::FromLast, elements.len(), out, |at| elements[at]);
    }

    /// Where the column of `attribute` starts in `bytes`, and its format.
    #[inline]
    pub fn placement(&self, attribute: Attribute) -> Option<(usize, Format)> {
        self.placements[attribute as usize]
    }

    #[inline]
    pub fn column(&self, attribute: Attribute) -> Option<Column<'_>> {
        let (offset, format) = self.placement(attribute)?;
        Some(Column { bytes: &self.bytes[offset..], stride: format.size(), format })
    }

    pub fn columns(&self) -> Columns<'_> {
        let mut columns = Columns::default();
        for attribute in Attribute::ALL {
            self.column(attribute).into_iter().for_each(|column| columns.insert(attribute, column));
        }
        columns
    }

    pub fn blocks(&self) -> impl Iterator<Item = (Primitive, Elements<'_>)> {
        self.blocks.iter().map(|(primitive, range)| {
            (*primitive, Elements::Indexed(self.elements[range.clone()].into()))
        })
    }

    pub fn packed_colors(&self) -> Option<&[[u8; 4]]> {
        let column =
            self.column(Attribute::Color).filter(|column| column.format == Format::RGBA8)?;
        Some(&column.bytes.as_chunks().0[..self.vertex_count])
    }

    pub fn has_float_colors(&self) -> bool {
        self.placement(Attribute::Color).is_some_and(|(_, format)| format != Format::RGBA8)
    }
}
