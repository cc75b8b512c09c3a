//! Vertex attributes, and the values that they hold between vertices.

use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::set_bits;
use glam::Vec4;

macro_rules! attributes {
    ($($(#[$meta:meta])* $name:ident)+) => {
        /// One property of a vertex.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs, reason = "the first of each family speaks for all")]
        #[non_exhaustive]
        pub enum Attribute { $($(#[$meta])* $name,)+ }

        impl Attribute {
            /// How many attributes there are.
            pub const COUNT: usize = [$(Self::$name),+].len();
            /// Every attribute, in the order of declaration.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$name),+];
        }
    };
}

attributes! {
    /// The position, which alone has no current value.
    Position
    /// The primary colour.
    Color
    /// The normal.
    Normal
    /// The colour that is added after texturing.
    SecondaryColor
    /// The distance for fog, in x.
    FogCoord
    /// In x, zero if the polygon's edge that starts here is not a boundary.
    EdgeFlag
    /// The colour index, in x. It is kept, but never drawn with.
    ColorIndex
    /// The texture coordinates of a unit.
    TexCoord0 TexCoord1 TexCoord2 TexCoord3 TexCoord4 TexCoord5 TexCoord6 TexCoord7
    /// An attribute that only a caller's shader reads. Number 0 is the position.
    Generic1 Generic2 Generic3 Generic4 Generic5 Generic6 Generic7 Generic8 Generic9 Generic10
    Generic11 Generic12 Generic13 Generic14 Generic15
    /// A part of a material. The shininess is in x.
    FrontEmission FrontAmbient FrontDiffuse FrontSpecular FrontShininess
    BackEmission BackAmbient BackDiffuse BackSpecular BackShininess
}

impl Attribute {
    /// What fixed function is told of the primitive that a vertex was picked from, in places that
    /// only a caller's vertex shader has another use for: the position of the vertex that gives a
    /// flat polygon its colour; an outline's depth offset and side; and how dashes lie along a line.
    pub(crate) const PAINTER: Self = Self::Generic13;
    pub(crate) const FACE: Self = Self::Generic14;
    pub(crate) const DASH: Self = Self::Generic15;

    /// The texture coordinates of `unit`, if there is such a unit.
    #[inline]
    pub fn tex_coord(unit: usize) -> Option<Self> {
        (unit < TEXTURE_UNITS).then(|| Self::of_unit(unit))
    }

    #[inline]
    pub(crate) fn of_unit(unit: usize) -> Self {
        Self::ALL[Self::TexCoord0 as usize + unit]
    }

    /// The unit that these texture coordinates are for.
    #[inline]
    pub(crate) fn unit(self) -> usize {
        self as usize - Self::TexCoord0 as usize
    }

    #[inline]
    pub(crate) fn is_tex_coord(self) -> bool {
        Attributes::TEX_COORDS.contains(self)
    }

    /// How many components matter in the usual case. Positions and texture coordinates can have
    /// four, and are then called wide.
    #[inline]
    pub(crate) fn usual_width(self) -> usize {
        match self {
            Self::Position | Self::Normal | Self::SecondaryColor => 3,
            Self::FogCoord | Self::EdgeFlag | Self::ColorIndex => 1,
            Self::FrontShininess | Self::BackShininess => 1,
            _ if self.is_tex_coord() => 2,
            _ => 4,
        }
    }

    /// Whether a usual vertex has no room for so many `components` of this attribute.
    #[inline]
    pub(crate) fn is_extra(self, components: usize) -> bool {
        match self {
            Self::Position => components > 3,
            Self::EdgeFlag => true,
            _ => self.is_tex_coord() && components > 2 || Attributes::MATERIALS.contains(self),
        }
    }

    /// Whether `value` says more than a usual vertex has room for.
    #[inline]
    pub(crate) fn is_wide(self, value: Vec4) -> bool {
        match self {
            Self::Position => value.w != 1.0,
            Self::EdgeFlag => value.x == 0.0,
            _ => self.is_tex_coord() && (value.z != 0.0 || value.w != 1.0),
        }
    }
}

/// A set of attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Attributes(u64);

impl Attributes {
    pub const NONE: Self = Self(0);
    pub const TEX_COORDS: Self = Self::span(Attribute::TexCoord0, Attribute::TexCoord7);
    pub const MATERIALS: Self = Self::span(Attribute::FrontEmission, Attribute::BackShininess);
    pub const SPECULAR: Self = Self::of(&[Attribute::FrontSpecular, Attribute::BackSpecular]);

    #[inline]
    pub const fn of(attributes: &[Attribute]) -> Self {
        let (mut bits, mut left) = (0, attributes);
        while let [first, rest @ ..] = left {
            (bits, left) = (bits | 1 << *first as u32, rest);
        }
        Self(bits)
    }

    #[inline]
    pub const fn span(first: Attribute, last: Attribute) -> Self {
        Self((2 << last as u32) - (1 << first as u32))
    }

    /// The attributes that are declared `places` later than these.
    #[inline]
    pub fn shifted(self, places: u32) -> Self {
        Self(self.0 << places)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, attribute: Attribute) -> bool {
        self.0 >> attribute as u32 & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, attribute: Attribute) {
        self.insert_if(true, attribute);
    }

    #[inline]
    pub fn insert_if(&mut self, condition: bool, attribute: Attribute) {
        self.0 |= u64::from(condition) << attribute as u32;
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Attribute> + Clone {
        set_bits(self.0).map(|index| Attribute::ALL[index])
    }
}

impl From<Attribute> for Attributes {
    #[inline]
    fn from(attribute: Attribute) -> Self {
        Self(1 << attribute as u32)
    }
}

impl std::ops::BitOr for Attributes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Attributes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::Sub for Attributes {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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
        for (part, grey) in [
            (Attribute::FrontAmbient, 0.2),
            (Attribute::BackAmbient, 0.2),
            (Attribute::FrontDiffuse, 0.8),
            (Attribute::BackDiffuse, 0.8),
        ] {
            current.set(part, Vec4::new(grey, grey, grey, 1.0));
        }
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
    pub(crate) fn bytes(&self, attribute: Attribute) -> &[u8] {
        bytemuck::bytes_of(&self.0[attribute as usize])
    }

    /// Takes the values of the materials from `other`, or else all the other values.
    pub(crate) fn copy_from(&mut self, other: &Self, materials: bool) {
        let first = Attribute::FrontEmission as usize;
        let range = if materials { first..Attribute::COUNT } else { 0..first };
        self.0[range.clone()].copy_from_slice(&other.0[range]);
    }

    #[inline]
    pub(crate) fn set(&mut self, attribute: Attribute, value: Vec4) {
        self.0[attribute as usize] = value;
    }
}
