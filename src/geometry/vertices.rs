//! Writing vertices into the recorder, and committing them as primitives.
//!
//! Each attribute is stored as a whole `Vec4`, whatever its width, and the next one overwrites the
//! excess. That keeps every copy a single vector move.

use super::primitive::SHORT_PATTERN;
use super::{Column, Indices, Layout, Primitive, Recorder, Topology};
use crate::ErrorKind::OutOfMemory;
use crate::error::Checked;
use crate::limits::BUFFER_BYTES;
use crate::state::{Attribute, Current, saturate};
use glam::{Vec3, Vec4};
use std::ops::Range;

/// Room for a store at any offset that a `u8` can hold, so that no store needs a check of its own.
const REACH: usize = u8::MAX as usize + 4;

#[inline(always)]
fn store(words: &mut [f32], offset: usize, value: Vec4) {
    words[offset..offset + 4].copy_from_slice(&value.to_array());
}

/// Out of line, so that the usual vertex needs no loop and saves no registers.
#[inline(never)]
fn store_unusual(words: &mut [f32; REACH], layout: &Layout, current: &Current) {
    for slot in layout.unusual_slots() {
        store(words, slot.offset.into(), current.get(slot.attribute));
    }
}

impl Recorder {
    /// Adds a vertex to the open block, unless the stream would have to grow.
    #[inline(always)]
    pub fn try_vertex(&mut self, position: Vec3, current: &Current) -> bool {
        let Some(words) = self.vertices.try_extend::<REACH>(self.layout.stride) else {
            return false;
        };
        store(words, 0, position.extend(self.object));
        for (attribute, offset) in Layout::USUAL {
            store(words, offset.into(), current.get(attribute));
        }
        match self.layout.unusual {
            0 => {}
            1 => store(
                words,
                self.layout.last.offset.into(),
                current.get(self.layout.last.attribute),
            ),
            _ => store_unusual(words, &self.layout, current),
        }
        true
    }

    /// Adds a vertex to the open block, unless the block is at its limit. Its w passes through
    /// `current`, which is left as it was.
    pub fn vertex(&mut self, position: Vec4, current: &mut Current) -> bool {
        current.set(Attribute::Position, Vec4::splat(position.w));
        let added = self.reserve(1).is_ok() && self.try_vertex(position.truncate(), current);
        current.set(Attribute::Position, Vec4::ONE);
        added
    }

    #[inline]
    fn reserve(&mut self, vertices: usize) -> Checked<&mut [f32]> {
        let words = vertices.saturating_mul(self.layout.stride).saturating_add(REACH);
        let fits = self.vertices.len.saturating_add(words) <= BUFFER_BYTES / size_of::<f32>();
        OutOfMemory.unless(fits, "the vertices take more than 1 GiB")?;
        Ok(self.vertices.ahead(words))
    }

    /// Adds the vertices in `range` of the columns that `column` finds.
    #[inline]
    pub fn copy_run<'a>(
        &mut self,
        column: impl Fn(Attribute) -> Option<Column<'a>>,
        current: &Current,
        range: Range<usize>,
    ) -> Checked {
        self.copy(column, current, range)
    }

    /// Adds a vertex for each of `indices`.
    pub fn copy_picked<'a>(
        &mut self,
        column: impl Fn(Attribute) -> Option<Column<'a>>,
        current: &Current,
        indices: Indices,
    ) -> Checked {
        self.copy(column, current, (0..indices.len()).map(|at| indices.get(at)))
    }

    #[inline]
    fn copy<'a>(
        &mut self,
        column: impl Fn(Attribute) -> Option<Column<'a>>,
        current: &Current,
        picks: impl ExactSizeIterator<Item = usize> + Clone,
    ) -> Checked {
        let (count, stride, object) = (picks.len(), self.layout.stride, self.object);
        self.reserve(count)?;
        let words = self.vertices.ahead(count * stride + REACH);
        for slot in self.layout.slots() {
            let places = picks.clone().zip(words[slot.offset.into()..].chunks_exact_mut(stride));
            match column(slot.attribute) {
                Some(positions) if slot.attribute == Attribute::Position => {
                    positions.for_each(places, |value, place| place[0] = value.w);
                }
                Some(column) => column.for_each(places, |value, place| store(place, 0, value)),
                None => places.for_each(|(_, place)| store(place, 0, current.get(slot.attribute))),
            }
        }
        // Last, since the excess of each vertex's last slot lands on the next one's position.
        if let Some(positions) = column(Attribute::Position) {
            let places = picks.zip(words.chunks_exact_mut(stride));
            positions.for_each(places, |value, place| {
                store(place, 0, value);
                place[3] = object;
            });
        }
        self.vertices.len += count * stride;
        Ok(())
    }

    #[inline]
    fn open_words(&self) -> usize {
        self.committed * self.layout.stride
    }

    /// How many vertices the open block has.
    #[inline]
    pub fn open_vertices(&self) -> usize {
        // The stream is far too short to overflow, and the narrow division is the quicker.
        (self.vertices.len as u32 / self.layout.stride as u32) as usize - self.committed
    }

    /// Multiplies the alpha of the open block's vertices by `scale`.
    pub fn scale_open_alpha(&mut self, scale: f32) {
        let (start, (_, color)) = (self.open_words(), Layout::USUAL[0]);
        for vertex in self.vertices.items_mut()[start..].chunks_exact_mut(self.layout.stride) {
            let alpha = &mut vertex[usize::from(color) + 3];
            *alpha = saturate(*alpha) * scale;
        }
    }

    /// Takes back the open block's vertices. What the layout lacks is filled in from `attributes`.
    pub fn drain_open(&mut self, mut attributes: Current, mut sink: impl FnMut(Vec4, &Current)) {
        let start = self.open_words();
        for vertex in self.vertices.items()[start..].chunks_exact(self.layout.stride) {
            for slot in self.layout.slots() {
                let (mut value, width) = (Vec4::W.to_array(), slot.width.into());
                value[..width].copy_from_slice(&vertex[slot.offset.into()..][..width]);
                attributes.set(slot.attribute, value.into());
            }
            sink(
                Vec3::from_slice(vertex).extend(attributes.get(Attribute::Position).x),
                &attributes,
            );
        }
        self.vertices.len = start;
    }

    /// Joins the open block's `count` vertices up as `primitive`.
    #[inline]
    pub fn commit(&mut self, primitive: Primitive, count: usize) {
        let index_count = primitive.index_count(count);
        if primitive.is_list() && self.batch.first_index.is_none() {
            self.committed += index_count;
            self.vertices.len = self.open_words();
            return;
        }
        let base = self.start_indices(count);
        if index_count <= SHORT_PATTERN && primitive.topology() == Topology::Triangles {
            let pattern = primitive.short_pattern(self.diagonal).map(|index| base + index);
            self.indices.ahead(SHORT_PATTERN).copy_from_slice(&pattern);
            self.indices.len += index_count;
        } else {
            self.assemble_long(primitive, count, base);
        }
    }

    #[inline(never)]
    fn assemble_long(&mut self, primitive: Primitive, count: usize, base: u32) {
        let out = self.indices.extend(primitive.index_count(count));
        primitive.assemble(self.diagonal, count, out, |at| base + at as u32);
    }

    /// Commits the open block, which is a copy of the range of `indices`.
    #[inline]
    pub fn commit_indexed(&mut self, primitive: Primitive, indices: Indices) {
        let range = indices.range();
        let shift = self.start_indices(range.len()).wrapping_sub(range.start as u32);
        indices.assemble(
            primitive,
            self.diagonal,
            self.indices.extend(primitive.index_count(indices.len())),
            shift,
        );
    }

    /// Commits the open block's `count` vertices, with `indices` that are already broken down.
    #[inline]
    pub fn commit_assembled(&mut self, indices: &[u32], count: usize) {
        let base = self.start_indices(count);
        for (out, index) in self.indices.extend(indices.len()).iter_mut().zip(indices) {
            *out = base + index;
        }
    }

    /// Commits `count` vertices that indices will follow for, and gives the first one's.
    #[inline]
    fn start_indices(&mut self, count: usize) -> u32 {
        if self.batch.first_index.is_none() {
            self.index_batch();
        }
        self.committed += count;
        (self.committed - count) as u32
    }

    /// Gives the batch's vertices so far the indices that they have done without.
    fn index_batch(&mut self) {
        let so_far = self.batch.first_vertex..self.committed;
        self.batch.first_index = Some(self.indices.len);
        for (out, vertex) in self.indices.extend(so_far.len()).iter_mut().zip(so_far) {
            *out = vertex as u32;
        }
    }
}
