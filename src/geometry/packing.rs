//! Writing vertices in a [`Layout`], and reading them back.
//!
//! Each attribute is stored as a whole `Vec4`, whatever its width, and the next one overwrites the
//! excess. That keeps every copy a single vector move, and all writes in rising order.

use super::column::{Column, Format, Vertices};
use super::layout::Layout;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::Checked;
use glam::{Vec3, Vec4};

/// Room for a store at any offset that a `u8` can hold, so that no store needs a check of its own.
pub(crate) const REACH: usize = u8::MAX as usize + 4;

#[inline(always)]
pub(super) fn store(words: &mut [f32; REACH], offset: u8, value: Vec4) {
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

/// Vertices that were packed on the heap, to be drawn like arrays.
pub(crate) struct Packed<'a> {
    pub layout: &'a Layout,
    pub words: &'a [f32],
}

impl Vertices for Packed<'_> {
    fn present(&self) -> Attributes {
        self.layout.attributes() | Attribute::Position.into()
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
