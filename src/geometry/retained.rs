//! Vertices that are made once and drawn many times: a mesh, or a baked run of a display list.

use super::assembly::{Assembly, Shape};
use super::column::{Column, Format, Vertices};
use super::indices::{Elements, IndexType, Indices};
use super::primitive::{Primitive, Topology};
use super::store::Store;
use crate::state::{Attribute, Attributes};
use crate::vocabulary::{Checked, copy_of, room_for, zeroes};

/// Where one attribute lies in a geometry's bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub attribute: Attribute,
    pub offset: usize,
    pub stride: u8,
    pub format: Format,
}

#[derive(Debug)]
pub(crate) struct Geometry {
    pub topology: Topology,
    pub vertex_count: usize,
    /// How many points, lines or triangles it has.
    pub parts: usize,
    pub has_diagonals: bool,
    pub store: Store,
    present: Attributes,
    extras: Attributes,
    fields: Box<[Field]>,
    /// The primitives as they were given, each with its count of `elements`.
    blocks: Box<[(Primitive, u32)]>,
    elements: Box<[u8]>,
    /// For a geometry that is small enough to be copied into batches: its parts, broken down.
    pub assembled: Box<[u8]>,
}

impl Geometry {
    /// The most vertices of a geometry that is ever copied into a batch.
    pub const SMALL: usize = 64;

    /// The `blocks` must all have one topology, and there must be one.
    pub fn new(
        bytes: Vec<u8>,
        vertex_count: usize,
        fields: &[Field],
        blocks: &[(Primitive, u32)],
        elements: &[u32],
    ) -> Checked<Self> {
        let (mut present, mut extras) = (Attributes::NONE, Attributes::NONE);
        for &Field { attribute, format, .. } in fields {
            present.insert(attribute);
            extras.insert_if(attribute.is_extra(format.components.into()), attribute);
        }
        let mut geometry = Self {
            topology: blocks[0].0.topology(),
            vertex_count,
            parts: blocks.iter().map(|&(primitive, len)| primitive.parts(len as usize)).sum(),
            has_diagonals: blocks.iter().any(|block| block.0.has_diagonals()),
            store: bytes.into(),
            present,
            extras,
            fields: fields.into(),
            blocks: copy_of(blocks)?.into(),
            elements: Box::default(),
            assembled: Box::default(),
        };
        geometry.elements = geometry.narrow(elements)?.into();
        if vertex_count <= Self::SMALL && geometry.parts <= 4 * Self::SMALL {
            geometry.assembled =
                geometry.assemble(Shape::default())?.iter().map(|&it| it as u8).collect();
        }
        Ok(geometry)
    }

    /// The type of its indices. WebGL takes the highest of a type for a restart, so that is spared.
    pub fn index_type(&self) -> IndexType {
        if self.vertex_count < u16::MAX.into() {
            IndexType::UnsignedShort
        } else {
            IndexType::UnsignedInt
        }
    }

    /// `indices` as the bytes of the [`index_type`](Self::index_type).
    pub fn narrow(&self, indices: &[u32]) -> Checked<Vec<u8>> {
        if self.index_type() == IndexType::UnsignedInt {
            return copy_of(bytemuck::cast_slice(indices));
        }
        let mut narrow = room_for(indices.len())?;
        narrow.extend(indices.iter().map(|&index| (index as u16).to_ne_bytes()));
        Ok(narrow.into_flattened())
    }

    pub fn blocks(&self) -> impl Iterator<Item = (Primitive, Elements<'_>)> {
        let (mut rest, index_type) = (&*self.elements, self.index_type());
        self.blocks.iter().map(move |&(primitive, len)| {
            let bytes = rest.split_off(..len as usize * index_type.size()).unwrap_or_default();
            (primitive, Elements::Indexed(Indices::from_bytes(bytes, index_type)))
        })
    }

    /// The indices that draw all of it in `shape`.
    pub fn assemble(&self, shape: Shape) -> Checked<Vec<u32>> {
        let mut indices =
            zeroes(Assembly { shape, ..Assembly::list(self.topology) }.room(self.parts))?;
        let len = self.blocks().fold(0, |len, (primitive, elements)| {
            let parts = 0..primitive.parts(elements.len());
            len + Assembly { primitive, shape }.fill_elements(
                elements,
                parts,
                &mut indices[len..],
                0,
            )
        });
        indices.truncate(len);
        Ok(indices)
    }
}

impl Vertices for Geometry {
    #[inline]
    fn present(&self) -> Attributes {
        self.present
    }

    #[inline]
    fn extras(&self) -> Attributes {
        self.extras
    }

    #[inline]
    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>> {
        let field = self.fields.iter().find(|field| field.attribute == attribute);
        Ok(field.map(|&Field { offset, stride, format, .. }| Column {
            bytes: self.store.bytes().get(offset..).unwrap_or_default(),
            stride: stride.into(),
            format,
            home: Some(&self.store),
        }))
    }
}
