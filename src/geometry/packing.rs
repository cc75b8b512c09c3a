//! Writing vertices in a [`Layout`], and reading them back.
//!
//! Each attribute is stored as a whole `Vec4`, whatever its width, and the next one overwrites the
//! excess. That keeps every copy a single vector move, and all writes in rising order.

use super::column::{Column, Format, Scalar, Vertices};
use super::indices::Elements;
use super::layout::{Layout, Slot};
use super::vertex_fade::faded;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, color_of_bytes};
use bytemuck::pod_read_unaligned;
use glam::{BVec4A, Vec3, Vec4};

/// Room for a store at any offset that a `u8` can hold, so that no store needs a check of its own.
pub(crate) const REACH: usize = u8::MAX as usize + 4;

#[inline(always)]
fn store(words: &mut [f32; REACH], offset: u8, value: Vec4) {
    words[offset.into()..][..4].copy_from_slice(&value.to_array());
}

impl Layout {
    /// Writes one vertex, whose `head` is its x, y, z and object entry.
    #[inline(always)]
    pub fn pack(&self, words: &mut [f32; REACH], head: Vec4, current: &Current) {
        store(words, 0, head);
        for (attribute, offset) in Self::USUAL {
            store(words, offset, current.get(attribute));
        }
        match self.unusual {
            0 => {}
            1 => store(words, self.last.offset, current.get(self.last.attribute)),
            _ => self.pack_unusual(words, current),
        }
    }

    /// [`pack`](Self::pack) with a w, which must be 1 unless there is a slot for it.
    #[inline]
    pub fn pack_homogeneous(
        &self,
        words: &mut [f32; REACH],
        position: Vec4,
        object: f32,
        current: &Current,
    ) {
        self.pack(words, position.with_w(object), current);
        if let Some(slot) = self.slots().iter().find(|slot| slot.attribute == Attribute::Position) {
            words[usize::from(slot.offset)] = position.w;
        }
    }

    /// Writes the vertex that lies a `share` of the way between two packed ones.
    #[inline]
    pub fn pack_between(
        &self,
        words: &mut [f32; REACH],
        ends: [&[f32; REACH]; 2],
        share: f32,
        object: f32,
    ) {
        let mix = |offset: u8| {
            let load = |end: &[f32; REACH]| Vec4::from_slice(&end[offset.into()..]);
            load(ends[0]) + (load(ends[1]) - load(ends[0])) * share
        };
        store(words, 0, mix(0).with_w(object));
        (4..self.stride as u8).step_by(4).for_each(|offset| store(words, offset, mix(offset)));
    }

    /// Out of line, so that the usual vertex needs no loop and saves no registers.
    #[inline(never)]
    fn pack_unusual(&self, words: &mut [f32; REACH], current: &Current) {
        for slot in self.unusual_slots() {
            store(words, slot.offset, current.get(slot.attribute));
        }
    }

    /// Puts the attributes of a `vertex` into `attributes`, and gives its position.
    pub fn unpack(&self, vertex: &[f32], attributes: &mut Current) -> Vec4 {
        let mut w = 1.0;
        for slot in self.slots() {
            let (mut value, width) = (Vec4::W.to_array(), slot.width.into());
            value[..width].copy_from_slice(&vertex[slot.offset.into()..][..width]);
            match slot.attribute {
                Attribute::Position => w = value[0],
                attribute => attributes.set(attribute, value.into()),
            }
        }
        Vec3::from_slice(vertex).extend(w)
    }
}

/// A copy of some vertices into a layout.
pub(crate) struct Gather<'a> {
    pub layout: &'a Layout,
    pub vertices: &'a dyn Vertices,
    pub elements: Elements<'a>,
    /// For the attributes without a column.
    pub current: &'a Current,
    pub object: f32,
    /// What alpha is scaled by, if anything.
    pub fade: Option<f32>,
}

impl Gather<'_> {
    /// `words` must reach [`REACH`] past the last vertex.
    #[inline]
    pub fn write(&self, words: &mut [f32]) -> Checked {
        // The usual counts of slots each get a loop that is unrolled.
        match self.layout.slots() {
            &[a] => self.write_usual(words, [self.positions()?, self.reader(a)?]),
            &[a, b] => {
                self.write_usual(words, [self.positions()?, self.reader(a)?, self.reader(b)?])
            }
            &[a, b, c] => self.write_usual(
                words,
                [self.positions()?, self.reader(a)?, self.reader(b)?, self.reader(c)?],
            ),
            slots => {
                let mut readers = [self.positions()?; ARRAYS];
                for (reader, &slot) in readers[1..].iter_mut().zip(slots) {
                    *reader = self.reader(slot)?;
                }
                self.write_from(0, words, &readers[..ARRAYS.min(1 + slots.len())]);
            }
        }
        Ok(())
    }

    /// A run of floats and byte colours needs no call in its loop, which then stays in registers.
    #[inline(always)]
    fn write_usual<const N: usize>(&self, words: &mut [f32], readers: [Reader; N]) {
        let is_floats = |reader: &Reader| matches!(reader.way, Way::Floats);
        // A colour comes just after the position.
        let done = match readers[1].way {
            _ if !is_floats(&readers[0]) || !readers[2..].iter().all(is_floats) => 0,
            Way::Floats => self.write_run::<N, false>(words, &readers),
            Way::Bytes => self.write_run::<N, true>(words, &readers),
            _ => 0,
        };
        if done < self.elements.len() {
            self.write_from(done, words, &{ readers });
        }
    }

    /// Tells how many vertices it wrote. `BYTES` is whether the second reader's way is that.
    #[inline(always)]
    fn write_run<const N: usize, const BYTES: bool>(
        &self,
        words: &mut [f32],
        readers: &[Reader; N],
    ) -> usize {
        let Elements::Run { first, count } = self.elements else { return 0 };
        // Narrow numbers cannot overflow, which leaves each load and store one comparison.
        let (mut sources, stride) = ([(&[][..], 0_u16); N], self.layout.stride as u8);
        for (source, Reader { column, .. }) in sources.iter_mut().zip(readers) {
            let (Some(bytes), Ok(stride)) =
                (column.bytes.get(first * column.stride..), column.stride.try_into())
            else {
                return 0;
            };
            *source = (bytes, stride);
        }
        let count = u16::try_from(count).unwrap_or(u16::MAX);
        for done in (0..count).map(usize::from) {
            let start = done * usize::from(stride);
            let Some(vertex) = words.get_mut(start..start + REACH).and_then(<[_]>::first_chunk_mut)
            else {
                return done;
            };
            for at in 0..N {
                let (reader, (bytes, stride)) = (&readers[at], sources[at]);
                let start = done * usize::from(stride);
                let value = match BYTES && at == 1 {
                    true => {
                        bytes.get(start..start + 4).map(|it| color_of_bytes(pod_read_unaligned(it)))
                    }
                    false => {
                        bytes.get(start..start + 16).map(|it| reader.fill(pod_read_unaligned(it)))
                    }
                };
                let Some(value) = value else { return done };
                store(vertex, reader.offset, value);
            }
        }
        count.into()
    }

    #[inline(always)]
    fn write_from(&self, first: usize, words: &mut [f32], readers: &[Reader]) {
        for at in first..self.elements.len() {
            let Some(vertex) = words[at * self.layout.stride..].first_chunk_mut() else { break };
            let index = self.elements.get(at);
            for reader in readers {
                store(vertex, reader.offset, reader.read(index));
            }
        }
    }

    #[inline(always)]
    fn column(&self, attribute: Attribute) -> Checked<Column<'_>> {
        Ok(self.vertices.column(attribute)?.unwrap_or(Column::current(self.current, attribute)))
    }

    #[inline(always)]
    fn positions(&self) -> Checked<Reader<'_>> {
        Ok(Reader::new(self.column(Attribute::Position)?, 0, 3, Vec4::W * self.object))
    }

    #[inline(always)]
    fn reader(&self, slot: Slot) -> Checked<Reader<'_>> {
        let mut reader = Reader::new(self.column(slot.attribute)?, slot.offset, 4, Vec4::W);
        match (slot.attribute, self.fade) {
            (Attribute::Position, _) => reader.way = Way::W,
            (Attribute::Color, Some(scale)) => reader.way = Way::Faded(scale),
            _ => {}
        }
        Ok(reader)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    column: Column<'a>,
    offset: u8,
    way: Way,
    /// The components that come from the column, and the values of the others.
    taken: BVec4A,
    rest: Vec4,
}

#[derive(Clone, Copy)]
enum Way {
    /// Four floats are loaded, even where the last belong to the next element.
    Floats,
    /// A colour of four bytes.
    Bytes,
    Converted,
    /// The position's w.
    W,
    Faded(f32),
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn new(column: Column<'a>, offset: u8, most: u8, rest: Vec4) -> Self {
        let way = match column.format {
            Format { scalar: Scalar::Float, .. } => Way::Floats,
            Format::RGBA8 if most == 4 => Way::Bytes,
            _ => Way::Converted,
        };
        let count = Vec4::splat(column.format.components.min(most).into());
        Self { column, offset, way, taken: Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(count), rest }
    }

    /// The floats at `index`, unless the column ends before a whole vector does.
    #[inline(always)]
    fn load(&self, index: usize) -> Option<Vec4> {
        let bytes = self.column.bytes.get(index * self.column.stride..)?.first_chunk::<16>()?;
        Some(self.fill(pod_read_unaligned(bytes)))
    }

    /// `value` in the components that the column has, and the rest in the others.
    #[inline(always)]
    fn fill(&self, value: Vec4) -> Vec4 {
        Vec4::select(self.taken, value, self.rest)
    }

    #[inline(always)]
    fn read(&self, index: usize) -> Vec4 {
        match self.way {
            Way::Floats => self.load(index).unwrap_or_else(|| self.convert(index)),
            Way::Bytes => self.column.read_rgba8(index),
            _ => self.convert(index),
        }
    }

    #[inline(never)]
    fn convert(&self, index: usize) -> Vec4 {
        let value = self.column.read(index);
        match self.way {
            Way::Floats | Way::Bytes | Way::Converted => self.fill(value),
            Way::W => Vec4::splat(value.w),
            Way::Faded(scale) => faded(value, scale),
        }
    }
}

/// Vertices that were packed on the heap, to be drawn like arrays.
pub(crate) struct Packed<'a> {
    pub layout: &'a Layout,
    pub words: &'a [f32],
}

impl Vertices for Packed<'_> {
    fn present(&self) -> Attributes {
        self.layout.attributes() | Attributes::of(&[Attribute::Position])
    }

    fn extras(&self) -> Attributes {
        Attributes::NONE
    }

    /// A staged vertex has its w, in place of an object entry.
    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>> {
        let slot = self.layout.slots().iter().find(|slot| slot.attribute == attribute);
        let place = if attribute == Attribute::Position {
            Some((0, 4))
        } else {
            slot.map(|it| (it.offset, it.width))
        };
        Ok(place.map(|(offset, width)| Column {
            bytes: bytemuck::cast_slice(self.words.get(offset.into()..).unwrap_or_default()),
            stride: self.layout.stride * size_of::<f32>(),
            format: Format::floats(width.into()),
            home: None,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
                elements,
                current: &plain,
                object: 7.0,
                fade: None,
            };
            gather.write(&mut gathered).unwrap();
            let mut unpacked = Current::default();
            assert_eq!(layout.unpack(&gathered, &mut unpacked), Vec4::new(1.0, 2.0, 3.0, 1.0));
            assert_eq!((unpacked, gathered[3]), (current, 7.0));
        }
    }
}
