//! Vertex attributes, and the values that they hold between vertices.

use super::set_bits;
use crate::limits::TEXTURE_UNITS;
use glam::Vec4;

/// One property of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// The position, which alone has no current value.
    Position,
    /// The primary colour.
    Color,
    /// The normal.
    Normal,
    /// The colour that is added after texturing.
    SecondaryColor,
    /// The distance for fog, in x.
    FogCoord,
    /// In x, zero if the polygon's edge that starts here is not a boundary.
    EdgeFlag,
    /// The colour index, in x. It is kept, but never drawn with.
    ColorIndex,
    /// The texture coordinates of unit 0.
    TexCoord0,
    /// Those of unit 1.
    TexCoord1,
    /// Those of unit 2.
    TexCoord2,
    /// Those of unit 3.
    TexCoord3,
    /// Those of unit 4.
    TexCoord4,
    /// Those of unit 5.
    TexCoord5,
    /// Those of unit 6.
    TexCoord6,
    /// Those of unit 7.
    TexCoord7,
}

impl Attribute {
    /// How many attributes there are.
    pub const COUNT: usize = Self::TexCoord0 as usize + TEXTURE_UNITS;

    /// Every attribute, in the order of declaration.
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = {
        use Attribute::*;
        [
            Position, Color, Normal, SecondaryColor, FogCoord, EdgeFlag, ColorIndex,
            TexCoord0, TexCoord1, TexCoord2, TexCoord3, TexCoord4, TexCoord5, TexCoord6, TexCoord7,
        ]
    };

    /// The texture coordinates of `unit`, if there is such a unit.
    #[inline]
    pub fn tex_coord(unit: usize) -> Option<Self> {
        (unit < TEXTURE_UNITS).then(|| Self::of_unit(unit))
    }

    #[inline]
    pub(crate) fn of_unit(unit: usize) -> Self {
        Self::ALL[Self::TexCoord0 as usize + unit]
    }

    #[inline]
    pub(crate) fn is_tex_coord(self) -> bool {
        self as usize >= Self::TexCoord0 as usize
    }

    /// How many components matter in the usual case. Positions and texture coordinates can have
    /// four, and are then called wide.
    #[inline]
    pub(crate) fn usual_width(self) -> usize {
        match self {
            Self::Color => 4,
            Self::Position | Self::Normal | Self::SecondaryColor => 3,
            Self::FogCoord | Self::EdgeFlag | Self::ColorIndex => 1,
            _ => 2,
        }
    }

    /// Whether `value` says more than the usual components do.
    #[inline]
    pub(crate) fn is_wide(self, value: Vec4) -> bool {
        match self {
            Self::Position => value.w != 1.0,
            _ => self.is_tex_coord() && (value.z != 0.0 || value.w != 1.0),
        }
    }
}

/// A set of attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Attributes(u16);

impl Attributes {
    #[inline]
    pub fn contains(self, attribute: Attribute) -> bool {
        self.0 >> attribute as u16 & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, attribute: Attribute) {
        self.insert_if(true, attribute);
    }

    #[inline]
    pub fn insert_if(&mut self, condition: bool, attribute: Attribute) {
        self.0 |= u16::from(condition) << attribute as u16;
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Attribute> + Clone {
        set_bits(self.0.into()).map(|index| Attribute::ALL[index])
    }
}

/// The value of each attribute that the next vertex takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Current([Vec4; Attribute::COUNT]);

impl Default for Current {
    fn default() -> Self {
        let mut current = Self([Vec4::W; Attribute::COUNT]);
        // A streamed vertex carries its w as one more attribute, which it takes from this slot.
        current.set(Attribute::Position, Vec4::ONE);
        current.set(Attribute::Color, Vec4::ONE);
        current.set(Attribute::Normal, Vec4::new(0.0, 0.0, 1.0, 1.0));
        current.set(Attribute::EdgeFlag, Vec4::new(1.0, 0.0, 0.0, 1.0));
        current.set(Attribute::ColorIndex, Vec4::new(1.0, 0.0, 0.0, 1.0));
        current
    }
}

impl Current {
    /// The value of `attribute`, with 0, 0, 1 for y, z and w where it has fewer components.
    #[inline]
    pub fn get(&self, attribute: Attribute) -> Vec4 {
        self.0[attribute as usize]
    }

    #[inline]
    pub(crate) fn set(&mut self, attribute: Attribute, value: Vec4) {
        self.0[attribute as usize] = value;
    }
}
