//! What `enable` and `disable` switch, as bits, so that a switch and its undoing cost nothing.

use crate::vocabulary::limits::{CLIP_PLANES, LIGHTS, TEXTURE_UNITS};
use crate::vocabulary::{GlEnum, TextureTarget, set_bits};

gl_enum! {
    /// Something that can be enabled. Those from `Texture1D` on exist once per texture unit.
    #[non_exhaustive]
    Capability {
        AlphaTest = "GL_ALPHA_TEST" 0x0BC0,
        AutoNormal = "GL_AUTO_NORMAL" 0x0D80,
        Blend = "GL_BLEND" 0x0BE2,
        ClipPlane0 = "GL_CLIP_PLANE0" 0x3000,
        ClipPlane1 = "GL_CLIP_PLANE1" 0x3001,
        ClipPlane2 = "GL_CLIP_PLANE2" 0x3002,
        ClipPlane3 = "GL_CLIP_PLANE3" 0x3003,
        ClipPlane4 = "GL_CLIP_PLANE4" 0x3004,
        ClipPlane5 = "GL_CLIP_PLANE5" 0x3005,
        ColorLogicOp = "GL_COLOR_LOGIC_OP" 0x0BF2,
        ColorMaterial = "GL_COLOR_MATERIAL" 0x0B57,
        ColorSum = "GL_COLOR_SUM" 0x8458,
        CullFace = "GL_CULL_FACE" 0x0B44,
        DepthTest = "GL_DEPTH_TEST" 0x0B71,
        Dither = "GL_DITHER" 0x0BD0,
        Fog = "GL_FOG" 0x0B60,
        IndexLogicOp = "GL_INDEX_LOGIC_OP" 0x0BF1,
        Light0 = "GL_LIGHT0" 0x4000,
        Light1 = "GL_LIGHT1" 0x4001,
        Light2 = "GL_LIGHT2" 0x4002,
        Light3 = "GL_LIGHT3" 0x4003,
        Light4 = "GL_LIGHT4" 0x4004,
        Light5 = "GL_LIGHT5" 0x4005,
        Light6 = "GL_LIGHT6" 0x4006,
        Light7 = "GL_LIGHT7" 0x4007,
        Lighting = "GL_LIGHTING" 0x0B50,
        LineSmooth = "GL_LINE_SMOOTH" 0x0B20,
        LineStipple = "GL_LINE_STIPPLE" 0x0B24,
        Map1Color4 = "GL_MAP1_COLOR_4" 0x0D90,
        Map1Index = "GL_MAP1_INDEX" 0x0D91,
        Map1Normal = "GL_MAP1_NORMAL" 0x0D92,
        Map1TextureCoord1 = "GL_MAP1_TEXTURE_COORD_1" 0x0D93,
        Map1TextureCoord2 = "GL_MAP1_TEXTURE_COORD_2" 0x0D94,
        Map1TextureCoord3 = "GL_MAP1_TEXTURE_COORD_3" 0x0D95,
        Map1TextureCoord4 = "GL_MAP1_TEXTURE_COORD_4" 0x0D96,
        Map1Vertex3 = "GL_MAP1_VERTEX_3" 0x0D97,
        Map1Vertex4 = "GL_MAP1_VERTEX_4" 0x0D98,
        Map2Color4 = "GL_MAP2_COLOR_4" 0x0DB0,
        Map2Index = "GL_MAP2_INDEX" 0x0DB1,
        Map2Normal = "GL_MAP2_NORMAL" 0x0DB2,
        Map2TextureCoord1 = "GL_MAP2_TEXTURE_COORD_1" 0x0DB3,
        Map2TextureCoord2 = "GL_MAP2_TEXTURE_COORD_2" 0x0DB4,
        Map2TextureCoord3 = "GL_MAP2_TEXTURE_COORD_3" 0x0DB5,
        Map2TextureCoord4 = "GL_MAP2_TEXTURE_COORD_4" 0x0DB6,
        Map2Vertex3 = "GL_MAP2_VERTEX_3" 0x0DB7,
        Map2Vertex4 = "GL_MAP2_VERTEX_4" 0x0DB8,
        Multisample = "GL_MULTISAMPLE" 0x809D,
        Normalize = "GL_NORMALIZE" 0x0BA1,
        PointSmooth = "GL_POINT_SMOOTH" 0x0B10,
        PointSprite = "GL_POINT_SPRITE" 0x8861,
        PolygonOffsetFill = "GL_POLYGON_OFFSET_FILL" 0x8037,
        PolygonOffsetLine = "GL_POLYGON_OFFSET_LINE" 0x2A02,
        PolygonOffsetPoint = "GL_POLYGON_OFFSET_POINT" 0x2A01,
        PolygonSmooth = "GL_POLYGON_SMOOTH" 0x0B41,
        PolygonStipple = "GL_POLYGON_STIPPLE" 0x0B42,
        RescaleNormal = "GL_RESCALE_NORMAL" 0x803A,
        SampleAlphaToCoverage = "GL_SAMPLE_ALPHA_TO_COVERAGE" 0x809E,
        SampleAlphaToOne = "GL_SAMPLE_ALPHA_TO_ONE" 0x809F,
        SampleCoverage = "GL_SAMPLE_COVERAGE" 0x80A0,
        ScissorTest = "GL_SCISSOR_TEST" 0x0C11,
        StencilTest = "GL_STENCIL_TEST" 0x0B90,
        VertexProgramPointSize = "GL_VERTEX_PROGRAM_POINT_SIZE" 0x8642,
        VertexProgramTwoSide = "GL_VERTEX_PROGRAM_TWO_SIDE" 0x8643,
        Texture1D = "GL_TEXTURE_1D" 0x0DE0,
        Texture2D = "GL_TEXTURE_2D" 0x0DE1,
        TextureRectangle = "GL_TEXTURE_RECTANGLE" 0x84F5,
        Texture3D = "GL_TEXTURE_3D" 0x806F,
        TextureCubeMap = "GL_TEXTURE_CUBE_MAP" 0x8513,
        TextureGenS = "GL_TEXTURE_GEN_S" 0x0C60,
        TextureGenT = "GL_TEXTURE_GEN_T" 0x0C61,
        TextureGenR = "GL_TEXTURE_GEN_R" 0x0C62,
        TextureGenQ = "GL_TEXTURE_GEN_Q" 0x0C63,
    }
}

impl Capability {
    /// The switch of light `index`, if there is such a light.
    pub fn light(index: usize) -> Option<Self> {
        (index < LIGHTS).then(|| Self::ALL[Self::Light0 as usize + index])
    }

    /// The switch of clip plane `index`, if there is such a plane.
    pub fn clip_plane(index: usize) -> Option<Self> {
        (index < CLIP_PLANES).then(|| Self::ALL[Self::ClipPlane0 as usize + index])
    }

    /// Which of a texture unit's switches this is, if it is one.
    #[inline]
    const fn unit_bit(self) -> Option<u32> {
        (self as u32).checked_sub(Self::Texture1D as u32)
    }
}

/// A set of capabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enables {
    global: u128,
    /// Sixteen bits for each texture unit.
    units: u128,
}

/// What repeats one unit's switches for every unit, as a factor.
const EVERY_UNIT: u128 = u128::MAX / 0xFFFF;

impl Default for Enables {
    fn default() -> Self {
        Self::of(&[Capability::Dither, Capability::Multisample])
    }
}

impl Enables {
    pub(crate) const ALL: Self = Self { global: !0, units: !0 };

    /// The given capabilities, on every unit.
    pub(crate) const fn of(capabilities: &[Capability]) -> Self {
        let [first, rest @ ..] = capabilities else { return Self { global: 0, units: 0 } };
        Self::of(rest).union(Self::span(*first, *first))
    }

    /// The capabilities from `first` to `last` in the order of declaration, on every unit.
    pub(crate) const fn span(first: Capability, last: Capability) -> Self {
        let bits = (2u128 << last as u32) - (1 << first as u32);
        let per_unit = Capability::Texture1D as u32;
        Self { global: bits & ((1 << per_unit) - 1), units: (bits >> per_unit) * EVERY_UNIT }
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self { global: self.global | other.global, units: self.units | other.units }
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self { global: self.global & !other.global, units: self.units & !other.units }
    }

    /// Whether the two sets disagree about any capability `among` the given ones.
    #[inline]
    pub(crate) fn differs(self, other: Self, among: Self) -> bool {
        (self.global ^ other.global) & among.global | (self.units ^ other.units) & among.units != 0
    }

    /// Makes the capabilities `among` the given ones as they are in `saved`.
    pub(crate) fn restore(&mut self, saved: Self, among: Self) {
        *self = self.without(among).union(saved.without(Self::ALL.without(among)));
    }

    /// Whether `capability` is on; for those of a texture unit, on unit 0.
    #[inline]
    pub fn has(self, capability: Capability) -> bool {
        self.on_unit(capability, 0)
    }

    /// Whether `capability` is on; for those of a texture unit, on `unit`.
    #[inline]
    pub fn on_unit(self, capability: Capability, unit: usize) -> bool {
        match capability.unit_bit() {
            Some(bit) => self.unit_switches(unit) >> bit & 1 != 0,
            None => self.global >> capability as u32 & 1 != 0,
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, capability: Capability, unit: usize, on: bool) {
        let (word, bit) = match capability.unit_bit() {
            Some(_) if unit >= TEXTURE_UNITS => return,
            Some(bit) => (&mut self.units, 1 << (16 * unit as u32 + bit)),
            None => (&mut self.global, 1 << capability as u32),
        };
        *word = if on { *word | bit } else { *word & !bit };
    }

    /// A bit for `first`, which belongs to no unit, and for each capability that is declared after it.
    #[inline]
    pub(crate) fn starting_at(self, first: Capability) -> u32 {
        (self.global >> first as u32) as u32
    }

    /// The indices of the enabled lights.
    pub(crate) fn lights(self) -> impl Iterator<Item = usize> {
        set_bits(u64::from(self.starting_at(Capability::Light0)) & ((1 << LIGHTS) - 1))
    }

    /// The indices of the enabled clip planes.
    pub(crate) fn clip_planes(self) -> impl Iterator<Item = usize> {
        set_bits(u64::from(self.starting_at(Capability::ClipPlane0)) & ((1 << CLIP_PLANES) - 1))
    }

    /// Each unit with texturing on, and the enabled target that outranks its others.
    #[inline]
    pub(crate) fn textured_units(self) -> impl Iterator<Item = (usize, TextureTarget)> {
        let mut targets = self.units & (((1 << TextureTarget::COUNT) - 1) * EVERY_UNIT);
        std::iter::from_fn(move || {
            let unit = (targets != 0).then(|| targets.trailing_zeros() / 16)?;
            let highest = ((targets >> (16 * unit)) as u16).ilog2();
            targets &= !(0xFFFF << (16 * unit));
            Some((unit as usize, TextureTarget::ALL[highest as usize]))
        })
    }

    /// Which of s, t, r and q are generated on `unit`.
    #[inline]
    pub(crate) fn generated(self, unit: usize) -> [bool; 4] {
        let switches = self.unit_switches(unit) >> TextureTarget::COUNT;
        [0, 1, 2, 3].map(|bit| switches >> bit & 1 != 0)
    }

    #[inline]
    fn unit_switches(self, unit: usize) -> u16 {
        if unit < TEXTURE_UNITS { (self.units >> (16 * unit)) as u16 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_has_a_bit_of_its_own() {
        for (unit, &switched) in (0..TEXTURE_UNITS).cycle().zip(Capability::ALL) {
            let mut enables = Enables::of(&[]);
            enables.set(switched, unit, true);
            let on: Vec<_> =
                Capability::ALL.iter().filter(|&&it| enables.on_unit(it, unit)).collect();
            assert_eq!(on, [&switched]);
        }
    }

    #[test]
    fn the_last_enabled_target_wins() {
        let mut enables = Enables::default();
        enables.set(Capability::Texture1D, 7, true);
        enables.set(Capability::Texture3D, 7, true);
        enables.set(Capability::TextureGenS, 2, true);
        assert_eq!(enables.textured_units().collect::<Vec<_>>(), [(7, TextureTarget::Texture3D)]);
        assert_eq!(enables.generated(2), [true, false, false, false]);
    }
}
