//! What a fading surface or object tells the game.

/// How the game should treat a surface or an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Flags {
    /// It is there at all: during a fade, and afterwards unless it is invisible.
    pub exists: bool,
    /// It needs blending: during a fade, and afterwards unless it is opaque.
    pub translucent: bool,
    /// Things collide with it. See [`Solidity`].
    pub solid: bool,
}

/// What a fade does to [`Flags::solid`]. What was not solid to begin with never becomes so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Solidity {
    /// On during the fade; cleared when a fade down ends, and kept when a fade up ends.
    #[default]
    Follow,
    /// Off during the fade, and on only when a fade up ends.
    Ghost,
    /// Left as it is.
    Leave,
}

/// Which [`Flags`] a fade looks after. By default, all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct FlagRules {
    /// Whether it sets [`Flags::exists`].
    pub exists: bool,
    /// Whether it sets [`Flags::translucent`].
    pub translucent: bool,
    /// What it does to [`Flags::solid`].
    pub solid: Solidity,
}

impl FlagRules {
    /// The rules of a ghost fade.
    pub const GHOST: Self = Self { exists: true, translucent: true, solid: Solidity::Ghost };
}

impl Default for FlagRules {
    fn default() -> Self {
        Self { solid: Solidity::Follow, ..Self::GHOST }
    }
}

/// The flags, and what it takes to keep them. Opacities run from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Presence {
    pub flags: Flags,
    solid_at_first: bool,
    /// Whether the last fade went toward opaque.
    rising: bool,
}

impl Presence {
    pub fn new(opacity: u8, solid: bool) -> Self {
        let flags = Flags { exists: opacity > 0, translucent: opacity < 255, solid };
        Self { flags, solid_at_first: solid, rising: true }
    }

    /// The value is set without a fade.
    pub fn set(&mut self, opacity: u8) {
        self.flags = Self::new(opacity, self.flags.solid).flags;
    }

    /// A fade begins.
    pub fn begin(&mut self, rules: FlagRules, from: u8, to: u8) {
        // A fade that is already at its target has a direction only at the ends of the range.
        if from != to || to == 0 || to == 255 {
            self.rising = to > from || to == 255;
        }
        let solid = rules.solid == Solidity::Follow;
        self.update(rules, Flags { exists: true, translucent: true, solid });
    }

    /// A fade ends or is stopped.
    pub fn settle(&mut self, rules: FlagRules, opacity: u8) {
        self.update(rules, Self::new(opacity, self.rising).flags);
    }

    fn update(&mut self, rules: FlagRules, wanted: Flags) {
        if rules.exists {
            self.flags.exists = wanted.exists;
        }
        if rules.translucent {
            self.flags.translucent = wanted.translucent;
        }
        if rules.solid != Solidity::Leave {
            self.flags.solid = wanted.solid && self.solid_at_first;
        }
    }
}
