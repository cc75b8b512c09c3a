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

#[derive(Default)]
pub(super) struct Run {
    /// The position first, and then what varies.
    columns: Vec<(Attribute, Vec<Vec4>)>,
    pub attributes: Attributes,
    pub blocks: Vec<(Primitive, u32)>,
    pub len: usize,
    /// How many of the vertices belong to `blocks`. The rest are the open block's.
    pub closed: usize,
}

impl Run {
    /// Adds a column, in which the vertices so far have `value`.
    pub fn add_column(&mut self, attribute: Attribute, value: Vec4) -> Checked {
        let mut values = room_for(self.len.max(64))?;
        values.resize(self.len, value);
        self.columns.push((attribute, values));
        self.attributes.insert(attribute);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, mut value: impl FnMut(Attribute) -> Vec4) -> Checked {
        for (attribute, values) in &mut self.columns {
            make_room(values, 1)?;
            values.push(value(*attribute));
        }
        self.len += 1;
        Ok(())
    }

    pub fn close_block(&mut self, primitive: Primitive) -> Checked {
        let len = self.len - std::mem::replace(&mut self.closed, self.len);
        make_room(&mut self.blocks, 1)?;
        self.blocks.extend((len > 0).then_some((primitive, len as u32)));
        Ok(())
    }

    /// The values of a vertex, with the position last.
    pub fn vertex(&self, index: usize) -> impl Iterator<Item = (Attribute, Vec4)> {
        self.columns.iter().rev().map(move |(attribute, values)| (*attribute, values[index]))
    }

    /// The closed blocks, with each distinct vertex once and in the fewest bytes that are exact.
    /// Immediate mode repeats most vertices several times, and each repeat would be shaded again.
    pub fn bake(&self) -> Checked<Geometry> {
        let (mut fields, mut stride) = (Vec::new(), 0);
        for (attribute, values) in &self.columns {
            let format = format_of(*attribute, &values[..self.closed]);
            fields.push(Field { attribute: *attribute, offset: stride, stride: 0, format });
            stride += format.size();
        }
        let mut rows = zeroes::<u8>(self.closed * stride + size_of::<Vec4>())?;
        for (field, (_, values)) in fields.iter_mut().zip(&self.columns) {
            field.stride = stride as u8;
            for (row, value) in rows[field.offset..].chunks_mut(stride).zip(&values[..self.closed])
            {
                match field.format.size() {
                    _ if field.format == Format::RGBA8 => put(row, value.to_array().map(to_unorm8)),
                    12 => put(row, value.truncate()),
                    size => row[..size].copy_from_slice(&bytemuck::bytes_of(value)[..size]),
                }
            }
        }
        let (mut unique, mut elements) = (room_for(rows.len())?, room_for(self.closed)?);
        let mut seen = FxHashMap::<&[u8], u32>::default();
        seen.try_reserve(self.closed).map_err(|_| NO_MEMORY)?;
        for row in rows.chunks_exact(stride).take(self.closed) {
            let next = seen.len() as u32;
            elements.push(*seen.entry(row).or_insert_with(|| {
                unique.extend_from_slice(row);
                next
            }));
        }
        // So that a whole vector can be loaded from the last attribute too.
        unique.extend([0; 8]);
        unique.shrink_to_fit();
        Geometry::new(unique, seen.len(), &fields, &self.blocks, &elements)
    }
}

fn put<T: bytemuck::NoUninit>(row: &mut [u8], value: T) {
    row[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
}

fn format_of(attribute: Attribute, values: &[Vec4]) -> Format {
    let is_bytes = |color: &Vec4| color_of_bytes(color.to_array().map(to_unorm8)) == *color;
    match attribute {
        // A few colours are quicker to copy into a batch as they are.
        Attribute::Color if values.len() > Geometry::SMALL && values.iter().all(is_bytes) => {
            Format::RGBA8
        }
        Attribute::EdgeFlag => Format::floats(1),
        _ if values.iter().any(|&value| attribute.is_wide(value)) => Format::floats(4),
        _ => Format::floats(attribute.usual_width()),
    }
}
