//! Copying vertices out of columns in any format into a [`Layout`].
//!
//! It goes an attribute at a time, so that each loop is a few instructions for one format. A GPU's
//! memory wants to be written in order, so for that the vertices are put together in a small room first.

use super::column::{Column, Format, Scalar, Vertices};
use super::indices::Elements;
use super::layout::Layout;
use super::picks::Picks;
use super::vertex_fade::faded;
use crate::state::{Attribute, Current};
use crate::vocabulary::{Checked, color_of_bytes};
use bytemuck::{Pod, pod_read_unaligned};
use glam::{DVec3, Vec2, Vec3, Vec4};
use std::ops::Range;

/// The words and the vertices that are put together at a time.
const WORDS: usize = 2048;
const VERTICES: usize = 256;

static ASCENDING: [u32; VERTICES] = {
    let (mut indices, mut at) = ([0; VERTICES], 0);
    while at < VERTICES {
        (indices[at], at) = (at as u32, at + 1);
    }
    indices
};

/// A whole vector can be stored at any of the first [`WORDS`].
type Words = [f32; WORDS + 3];

/// Where vertices are put together.
pub(crate) struct Room {
    words: Words,
    indices: [u32; VERTICES],
}

impl Default for Room {
    fn default() -> Self {
        Self { words: [0.0; _], indices: [0; _] }
    }
}

/// Which vertices are copied.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    Elements(Elements<'a>),
    Picks(&'a Picks),
}

impl Choice<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Elements(elements) => elements.len(),
            Self::Picks(picks) => picks.vertices.len(),
        }
    }
}

/// A copy of some vertices into a layout.
pub(crate) struct Gather<'a> {
    pub layout: &'a Layout,
    pub vertices: &'a dyn Vertices,
    pub choice: &'a Choice<'a>,
    /// For the attributes without a column.
    pub current: &'a Current,
    pub object: f32,
    /// What alpha is scaled by, if anything.
    pub fade: Option<f32>,
}

impl Gather<'_> {
    pub fn write(&self, room: &mut Room, out: &mut [f32], is_plain_memory: bool) -> Checked {
        let (stride, count, mut start) = (self.layout.stride, self.choice.len(), 0);
        while start < count {
            let fit =
                if (count - start) * stride <= WORDS { count - start } else { WORDS / stride };
            let some = start..start + fit.min(VERTICES);
            let (out, len) = (&mut out[start * stride..], some.len() * stride);
            start = some.end;
            let in_place = out.first_chunk_mut().filter(|_| is_plain_memory);
            let is_done = in_place.is_some();
            self.put_together(in_place.unwrap_or(&mut room.words), &mut room.indices, some)?;
            if !is_done {
                out[..len].copy_from_slice(&room.words[..len]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn put_together(&self, words: &mut Words, indices: &mut [u32], some: Range<usize>) -> Checked {
        let in_order = &ASCENDING[..some.len()];
        let listed = (some.start, in_order);
        let own = match *self.choice {
            Choice::Elements(Elements::Run { first, .. }) => (first + some.start, in_order),
            Choice::Elements(Elements::Indexed(named)) => {
                named.copy_shifted(some.start, &mut indices[..some.len()], 0);
                (0, &indices[..some.len()])
            }
            Choice::Picks(picks) => (0, &picks.vertices[some.clone()]),
        };
        // Whole vectors are stored, and what follows overwrites their excess. So the position is last.
        let slots = self.layout.slots().iter().map(|slot| (slot.attribute, slot.offset));
        for (attribute, offset) in slots.chain([(Attribute::Position, 0)]) {
            let (column, chosen) = match (self.choice, attribute) {
                (Choice::Picks(picks), Attribute::FACE) => {
                    (Column::of_vectors(&picks.faces), listed)
                }
                (Choice::Picks(picks), Attribute::DASH) => {
                    (Column::of_vectors(&picks.dashes), listed)
                }
                (Choice::Picks(picks), _) if picks.painted.contains(attribute) => {
                    let source = if attribute == Attribute::PAINTER {
                        Attribute::Position
                    } else {
                        attribute
                    };
                    (self.column(source)?, (0, &picks.painters[some.clone()]))
                }
                _ => (self.column(attribute)?, own),
            };
            let spread =
                Spread { words, offset: offset.into(), stride: self.layout.stride, column, chosen };
            match (attribute, self.fade) {
                (Attribute::Position, _) if offset == 0 => spread.with_w(Some(self.object)),
                (Attribute::Position, _) => spread.converted(&|value| Vec4::splat(value.w)),
                (Attribute::Color, Some(scale)) => spread.converted(&|value| faded(value, scale)),
                _ => spread.with_w(None),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn column(&self, attribute: Attribute) -> Checked<Column<'_>> {
        Ok(self.vertices.column(attribute)?.unwrap_or(Column::current(self.current, attribute)))
    }
}

/// One attribute's way into the room.
struct Spread<'a> {
    words: &'a mut Words,
    offset: usize,
    stride: usize,
    column: Column<'a>,
    /// A vertex, and the chosen ones counted from there.
    chosen: (usize, &'a [u32]),
}

impl Spread<'_> {
    /// Spreads the values as they are, but for a `w` that replaces theirs.
    #[inline(always)]
    fn with_w(self, w: Option<f32>) {
        let (Format { scalar, components, .. }, last) = (self.column.format, w.unwrap_or(1.0));
        match (scalar, components, w) {
            (Scalar::Float, 3, _) => self.of(|value: Vec3| value.extend(last)),
            (Scalar::Float, 2, _) => self.of(|value: Vec2| (value, 0.0, last).into()),
            (Scalar::Float, 4, None) => self.of(|value: Vec4| value),
            (Scalar::Float, 4, Some(w)) => self.of(|value: Vec4| value.with_w(w)),
            (Scalar::Double, 3, _) => self.of(|value: DVec3| value.as_vec3().extend(last)),
            (.., None) if self.column.format == Format::RGBA8 => self.of(color_of_bytes),
            _ => self.converted(&|value| value.with_w(w.unwrap_or(value.w))),
        }
    }

    #[inline(always)]
    fn of<T: Pod>(self, widen: impl Fn(T) -> Vec4) {
        self.each(|bytes| Some(widen(pod_read_unaligned(bytes.get(..size_of::<T>())?))));
    }

    #[inline(never)]
    fn converted(self, change: &dyn Fn(Vec4) -> Vec4) {
        let format = self.column.format;
        self.each(|bytes| Some(change(format.read(bytes))));
    }

    #[inline(always)]
    fn each(self, read: impl Fn(&[u8]) -> Option<Vec4>) {
        let Self { words, mut offset, stride, column, chosen: (first, indices) } = self;
        let bytes = column.bytes.get(first * column.stride..).unwrap_or_default();
        for &index in indices {
            let Some(value) = bytes.get(index as usize * column.stride..).and_then(&read) else {
                return;
            };
            value.write_to_slice(&mut words[offset % WORDS..]);
            offset += stride;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::packing::{Packed, REACH};
    use crate::state::Attributes;

    #[test]
    fn packing_gathering_and_unpacking_keep_every_value() {
        let mut dice = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let mut attributes = Attributes::NONE;
            (0..dice.usize(..8))
                .for_each(|_| attributes.insert(*dice.choice(&Attribute::ALL[1..]).unwrap()));
            let (layout, mut current) = (Layout::new(attributes, attributes), Current::default());
            attributes.iter().for_each(|it| current.set(it, Vec4::ZERO.map(|_| fastrand::f32())));
            let (mut packed, mut gathered) = ([0.0; REACH], [0.0; REACH]);
            layout.pack(&mut packed, Vec4::new(1.0, 2.0, 3.0, 1.0), &current);

            let vertices = &Packed { layout: &layout, words: &packed[..layout.stride] };
            let (elements, plain) = (Elements::Run { first: 0, count: 1 }, Current::default());
            let gather = Gather {
                layout: &layout,
                vertices,
                choice: &Choice::Elements(elements),
                current: &plain,
                object: 7.0,
                fade: None,
            };
            gather.write(&mut Room::default(), &mut gathered, false).unwrap();
            let mut unpacked = Current::default();
            assert_eq!(layout.unpack(&gathered, &mut unpacked), Vec4::new(1.0, 2.0, 3.0, 1.0));
            assert_eq!((unpacked, gathered[3]), (current, 7.0));
        }
    }
}
