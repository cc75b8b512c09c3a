//! How a streamed vertex is laid out.

use crate::state::{Attribute, Attributes};

/// Where one attribute lies in a vertex, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub attribute: Attribute,
    pub offset: u8,
    pub width: u8,
}

/// A vertex of `f32` words: x, y, z, the index of its object entry, and then the slots.
///
/// A slot for [`Attribute::Position`] holds w, and is there only once a w other than 1 was seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub id: LayoutId,
    pub stride: usize,
    slots: [Slot; Attribute::COUNT],
    count: u8,
    /// How many slots at the end are not those of [`Self::USUAL`], in their usual places.
    pub unusual: u8,
    /// The last slot, which is often the only unusual one.
    pub last: Slot,
}

/// The attributes of a layout, and those of them that are wide.
pub(crate) type LayoutId = (Attributes, Attributes);

impl Layout {
    /// Colour and the first texture coordinates lead, so that they are nearly always here.
    pub const USUAL: [(Attribute, u8); 2] = [(Attribute::Color, 4), (Attribute::TexCoord0, 8)];

    pub fn new(attributes: Attributes, wide: Attributes) -> Self {
        let unused = Slot { attribute: Attribute::Position, offset: 0, width: 0 };
        let slots = [unused; Attribute::COUNT];
        let mut layout =
            Self { id: (attributes, wide), stride: 4, slots, count: 0, unusual: 0, last: unused };
        let leading = Self::USUAL.map(|(attribute, _)| attribute);
        let rest = attributes.iter().filter(|attribute| !leading.contains(attribute));
        for attribute in leading.into_iter().filter(|&at| attributes.contains(at)).chain(rest) {
            let width = match attribute {
                Attribute::Position => 1,
                _ if wide.contains(attribute) => 4,
                _ => attribute.usual_width() as u8,
            };
            let (index, offset) = (usize::from(layout.count), layout.stride as u8);
            layout.unusual += u8::from(Self::USUAL.get(index) != Some(&(attribute, offset)));
            layout.last = Slot { attribute, offset, width };
            layout.slots[index] = layout.last;
            layout.count += 1;
            layout.stride += usize::from(width);
        }
        layout
    }

    /// The attributes that it has a slot for.
    #[inline]
    pub fn attributes(&self) -> Attributes {
        self.id.0
    }

    /// The slots, in rising order of offset. A shader finds the position at location 0, and these
    /// at the locations after it.
    #[inline]
    pub fn slots(&self) -> &[Slot] {
        &self.slots[..self.count.into()]
    }

    /// The slots that writing [`Self::USUAL`] does not fill.
    pub fn unusual_slots(&self) -> &[Slot] {
        &self.slots()[usize::from(self.count - self.unusual)..]
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(Attributes::NONE, Attributes::NONE)
    }
}
