//! What a shader key is derived from.

use super::feed::Feed;
use crate::state::{Attributes, State};
use crate::texture::Sampling;
use crate::vocabulary::PerUnit;
use crate::vocabulary::limits::TEXTURE_UNITS;

/// The complete textures of the enabled units.
pub(crate) type Stages = PerUnit<Sampling, TEXTURE_UNITS>;

pub(crate) struct KeyInputs<'a> {
    pub state: &'a State,
    pub stages: &'a Stages,
    pub feed: Feed,
    /// What vertices may have that a usual one has no room for.
    pub extras: Attributes,
    /// The parts of the materials that are in the object entry unless vertices have them, and the
    /// texture coordinates whose matrix is there even while it changes nothing.
    pub restless: Attributes,
    /// Whether the driver's viewport has a margin around the caller's.
    pub margin: bool,
}
