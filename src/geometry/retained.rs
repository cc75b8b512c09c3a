//! Vertices that are made once and drawn many times: a mesh, or a baked run of a display list.

use super::assembly::{Assembly, Shape};
use super::column::{Column, Format, Scalar, Vertices};
use super::indices::{Elements, IndexType, Indices};
use super::job::Job;
use super::layout::{Layout, Slot};
use super::packing::{REACH, store};
use super::primitive::{Primitive, Topology};
use super::store::Store;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::{Checked, copy_of, make_room, room_for, zeroes};
use bytemuck::pod_read_unaligned;
use glam::Vec4;
use std::sync::{Arc, OnceLock};

/// The most attributes that are moved without more ado.
const MOVES: usize = 6;

/// Where one attribute lies in a geometry's bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field {
    pub attribute: Attribute,
    pub offset: usize,
    pub stride: u16,
    pub format: Format,
}

#[derive(Debug)]
pub(crate) struct Geometry {
    pub topology: Topology,
    pub vertex_count: usize,
    /// How many points, lines or triangles it has.
    pub parts: usize,
    pub has_diagonals: bool,
    /// The vertices, and then the [`assembled`](Self::assembled) parts.
    pub store: Store,
    assembled: u16,
    /// Whether each vertex is a short row of floats that starts with x, y and z.
    is_floats: bool,
    present: Attributes,
    extras: Attributes,
    fields: Arc<[Field]>,
    /// The primitives as they were given, each with its count of `elements`.
    blocks: Box<[(Primitive, u32)]>,
    /// Empty if they are just the vertices in order.
    elements: Box<[u8]>,
    /// The smooth and the flat one.
    pub(super) outlines: OnceLock<Box<[OnceLock<Self>; 2]>>,
}

impl Geometry {
    /// The `blocks` must all have one topology, and there must be one. With no more than a `small`
    /// count of vertices, and indices to match, it may be copied into batches.
    pub fn new(
        bytes: Vec<u8>,
        vertex_count: usize,
        fields: Arc<[Field]>,
        blocks: &[(Primitive, u32)],
        elements: &[u32],
        small: u8,
    ) -> Checked<Self> {
        let (mut present, mut extras) = (Attributes::NONE, Attributes::NONE);
        for &Field { attribute, format, .. } in &*fields {
            present.insert(attribute);
            extras.insert_if(attribute.is_extra(format.components.into()), attribute);
        }
        let mut geometry = Self {
            topology: blocks[0].0.topology(),
            vertex_count,
            parts: blocks.iter().map(|&(primitive, len)| primitive.parts(len as usize)).sum(),
            has_diagonals: blocks.iter().any(|block| block.0.has_diagonals()),
            store: bytes.into(),
            assembled: 0,
            is_floats: fields.iter().all(|it| it.format.scalar == Scalar::Float && it.stride < 256),
            present,
            extras,
            fields,
            blocks: copy_of(blocks)?.into(),
            elements: Box::default(),
            outlines: OnceLock::new(),
        };
        if !elements.iter().copied().eq(0..elements.len() as u32) {
            geometry.elements = geometry.narrow(elements)?.into();
        }
        let is_small = vertex_count <= small.into() && geometry.parts <= 4 * usize::from(small);
        let assembled = if is_small { geometry.assemble(Shape::default())? } else { Vec::new() };
        geometry.assembled = assembled.len() as u16;
        // The padding lets a whole vector be loaded from the last attribute too.
        let (bytes, padding) = (geometry.store.edit(), 12_usize.saturating_sub(assembled.len()));
        make_room(bytes, padding + assembled.len())?;
        bytes.resize(bytes.len() + padding, 0);
        bytes.extend(assembled.iter().map(|&index| index as u8));
        bytes.shrink_to_fit();
        Ok(geometry)
    }

    /// Its parts, broken down, if it is small. Otherwise this is empty.
    #[inline]
    pub fn assembled(&self) -> &[u8] {
        let bytes = self.store.bytes();
        &bytes[bytes.len() - usize::from(self.assembled)..]
    }

    /// Writes its vertices in `layout`, if that is only a matter of moving floats, and tells whether
    /// it was. `words` must reach [`REACH`] past the last.
    #[inline]
    pub fn pack(&self, layout: &Layout, current: &Current, object: f32, words: &mut [f32]) -> bool {
        let [head, fields @ ..] = &*self.fields else { return false };
        // Where each slot's floats are within a row, unless they are a current value.
        let mut moves = [(None, Attribute::Position, 0); MOVES];
        let Some(moves) = moves.get_mut(..layout.slots().len()).filter(|_| self.is_floats) else {
            return false;
        };
        for (next, &Slot { attribute, offset, width }) in moves.iter_mut().zip(layout.slots()) {
            let field = fields.iter().find(|field| field.attribute == attribute);
            if attribute == Attribute::Position
                || field.is_some_and(|it| it.format.components < width)
            {
                return false;
            }
            *next = (field.map(|field| field.offset as u8), attribute, offset);
        }
        for index in 0..self.vertex_count {
            let (row, start) =
                (&self.store.bytes()[index * usize::from(head.stride)..], index * layout.stride);
            let load = |at: u8| {
                row.get(at.into()..usize::from(at) + 16).map_or(Vec4::W, pod_read_unaligned)
            };
            let Some(vertex) = words.get_mut(start..start + REACH).and_then(<[_]>::first_chunk_mut)
            else {
                break;
            };
            store(vertex, 0, load(0).with_w(object));
            for &(from, attribute, offset) in &*moves {
                store(vertex, offset, from.map_or(current.get(attribute), load));
            }
        }
        true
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

    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        let (mut next, index_type) = (0, self.index_type());
        self.blocks.iter().map(move |&(primitive, len)| {
            let (first, count) = (next, len as usize);
            next += count;
            let elements =
                match self.elements.get(first * index_type.size()..next * index_type.size()) {
                    Some(bytes) => Elements::Indexed(Indices::from_bytes(bytes, index_type)),
                    None => Elements::Run { first, count },
                };
            Job::whole(self, primitive, elements)
        })
    }

    /// The indices that draw all of it in `shape`.
    pub fn assemble(&self, shape: Shape) -> Checked<Vec<u32>> {
        let mut indices =
            zeroes(Assembly { shape, ..Assembly::list(self.topology) }.room(self.parts))?;
        let len = self.jobs().fold(0, |len, Job { primitive, elements, parts, .. }| {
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
