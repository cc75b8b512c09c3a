//! Blocks of one topology that are being gathered into one [`Geometry`].

use super::column::Format;
use super::primitive::Primitive;
use super::retained::{Field, Geometry};
use crate::state::{Attribute, Attributes};
use crate::vocabulary::{
    Checked, NO_MEMORY, color_of_bytes, make_room, room_for, to_unorm8, zeroes,
};
use glam::Vec4;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Run {
    /// The position first, and then what varies.
    columns: Vec<Attribute>,
    pub attributes: Attributes,
    /// A row of those for each vertex.
    values: Vec<Vec4>,
    pub blocks: Vec<(Primitive, u32)>,
    pub len: usize,
    /// How many of the vertices belong to `blocks`. The rest are the open block's.
    pub closed: usize,
    /// Those of the last geometry, which the next can often share.
    fields: Arc<[Field]>,
}

/// Up to this many vertices, copying them into a batch costs less than a draw call and GPU buffers.
const SMALL: u8 = 192;
/// The values whose room is kept for the next run.
const KEPT_VALUES: usize = 1 << 14;

impl Run {
    pub fn clear(&mut self) {
        self.columns.clear();
        self.blocks.clear();
        self.blocks.shrink_to(KEPT_VALUES);
        self.values.clear();
        self.values.shrink_to(KEPT_VALUES);
        (self.attributes, self.len, self.closed) = Default::default();
    }

    /// Adds a column, in which the vertices so far have `value`.
    pub fn add_column(&mut self, attribute: Attribute, value: Vec4) -> Checked {
        make_room(&mut self.values, self.len)?;
        let width = self.columns.len();
        self.values.resize(self.len * (width + 1), value);
        for row in (0..self.len).rev() {
            self.values.copy_within(row * width..(row + 1) * width, row * (width + 1));
            self.values[row * (width + 1) + width] = value;
        }
        self.columns.push(attribute);
        self.attributes.insert(attribute);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, value: impl FnMut(Attribute) -> Vec4) -> Checked {
        make_room(&mut self.values, self.columns.len())?;
        self.values.extend(self.columns.iter().copied().map(value));
        self.len += 1;
        Ok(())
    }

    pub fn close_block(&mut self, primitive: Primitive) -> Checked {
        let len = self.len - std::mem::replace(&mut self.closed, self.len);
        make_room(&mut self.blocks, 1)?;
        self.blocks.extend((len > 0).then_some((primitive, len as u32)));
        Ok(())
    }

    /// The values of the open block's vertices, each with its position last.
    pub fn open_values(&self) -> impl Iterator<Item = (Attribute, Vec4)> {
        let rows = self.values.chunks(self.columns.len().max(1)).skip(self.closed);
        rows.flat_map(|row| self.columns.iter().copied().zip(row.iter().copied()).rev())
    }

    /// The closed blocks, with each distinct vertex once and in the fewest bytes that are exact.
    /// Immediate mode repeats most vertices several times, and each repeat would be shaded again.
    pub fn bake(&mut self) -> Checked<Geometry> {
        let width = self.columns.len();
        let column = |at| self.values[at..self.closed * width].iter().step_by(width).copied();
        let (mut fields, mut stride) = (Vec::new(), 0);
        for (at, &attribute) in self.columns.iter().enumerate() {
            let format = format_of(attribute, column(at));
            fields.push(Field { attribute, offset: stride, stride: 0, format });
            stride += format.size();
        }
        let mut rows = zeroes::<u8>(self.closed * stride)?;
        for (at, field) in fields.iter_mut().enumerate() {
            field.stride = stride as u16;
            for (row, value) in rows[field.offset..].chunks_mut(stride).zip(column(at)) {
                match field.format.size() {
                    _ if field.format == Format::RGBA8 => put(row, value.to_array().map(to_unorm8)),
                    4 => put(row, value.x),
                    8 => put(row, [value.x, value.y]),
                    12 => put(row, value.truncate()),
                    _ => put(row, value),
                }
            }
        }
        let (mut unique, mut elements) = (room_for(rows.len())?, room_for(self.closed)?);
        let mut seen = FxHashMap::<&[u8], u32>::default();
        seen.try_reserve(self.closed).map_err(|_| NO_MEMORY)?;
        for row in rows.chunks_exact(stride) {
            let next = seen.len() as u32;
            elements.push(*seen.entry(row).or_insert_with(|| {
                unique.extend_from_slice(row);
                next
            }));
        }
        if *self.fields != *fields {
            self.fields = fields.into();
        }
        Geometry::new(unique, seen.len(), self.fields.clone(), &self.blocks, &elements, SMALL)
    }
}

fn put<T: bytemuck::NoUninit>(row: &mut [u8], value: T) {
    row[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
}

fn format_of(attribute: Attribute, mut values: impl ExactSizeIterator<Item = Vec4>) -> Format {
    let is_bytes = |color: Vec4| color_of_bytes(color.to_array().map(to_unorm8)) == color;
    match attribute {
        // A few colours are quicker to copy into a batch as they are.
        Attribute::Color if values.len() > SMALL.into() && values.all(is_bytes) => Format::RGBA8,
        Attribute::EdgeFlag => Format::floats(1),
        _ if values.any(|value| attribute.is_wide(value)) => Format::floats(4),
        _ => Format::floats(attribute.usual_width()),
    }
}
