//! Copying vertices out of columns in any format into a [`Layout`].

use super::column::{Column, Format, Scalar, Vertices};
use super::indices::Elements;
use super::layout::{Layout, Slot};
use super::packing::{REACH, store};
use super::picks::Picks;
use super::vertex_fade::faded;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, color_of_bytes};
use bytemuck::pod_read_unaligned;
use glam::{BVec4A, Vec4};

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

    /// Like [`write`](Self::write) for `picks`, which stand in for the elements. The `painted`
    /// attributes are those of their painters.
    pub fn write_picks(&self, words: &mut [f32], picks: &Picks, painted: Attributes) -> Checked {
        const OWN: usize = 0;
        const PAINTER: usize = 1;
        const PICK: usize = 2;
        let slots = self.layout.slots();
        let mut readers = [(self.positions()?, OWN); ARRAYS];
        for (reader, &slot) in readers[1..].iter_mut().zip(slots) {
            let of = |column| Reader::new(column, slot.offset, 4, Vec4::W);
            *reader = match slot.attribute {
                Attribute::FACE => (of(Column::of_vectors(&picks.faces)), PICK),
                Attribute::DASH => (of(Column::of_vectors(&picks.dashes)), PICK),
                Attribute::PAINTER => (of(self.column(Attribute::Position)?), PAINTER),
                attribute if painted.contains(attribute) => (self.reader(slot)?, PAINTER),
                _ => (self.reader(slot)?, OWN),
            };
        }
        let readers = &readers[..ARRAYS.min(1 + slots.len())];
        for (at, &own) in picks.vertices.iter().enumerate() {
            let Some(vertex) = words[at * self.layout.stride..].first_chunk_mut() else { break };
            let pick = at >> picks.topology as usize;
            let indices =
                [own as usize, picks.painters.get(pick).map_or(0, |&it| it as usize), pick];
            for (reader, index) in readers {
                store(vertex, reader.offset, reader.read(indices[*index]));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::packing::Packed;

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
