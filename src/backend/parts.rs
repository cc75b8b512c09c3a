//! What a back end consists of.

use super::driver::{Driver, Tally};
use super::fences::Fences;
use super::programs::Programs;
use super::raster::Raster;
use super::recording::{Pipeline, Recording};
use super::regroup::Regrouper;
use super::resident::Residents;
use super::streams::Streams;
use super::texture_object::Textures;
use crate::backend::framebuffer::bindings::Framebuffers;
use crate::backend::pixels::scratch_objects::Scratch;
use crate::state::Rect;
use crate::vocabulary::{Capabilities, Checked};

pub(crate) struct Backend {
    pub(super) driver: Driver,
    pub capabilities: Capabilities,
    /// `None` while the driver's state is unknown.
    pub(super) raster: Option<Raster>,
    pub(super) bound: Bound,
    pub(super) programs: Programs,
    pub(super) streams: Streams,
    pub(super) regrouper: Regrouper,
    pub(super) residents: Residents,
    pub(super) textures: Textures,
    pub(super) framebuffers: Framebuffers,
    pub(super) scratch: Scratch,
    pub(super) queries: rustc_hash::FxHashSet<glow::Query>,
    pub(super) fences: Fences,
    /// The samples so far, while rehearsals count them.
    pub(super) rehearsed_samples: Option<u32>,
    /// Set when first needed, so that a program that needs no rehearsals links none of them.
    pub(super) rehearse: Option<Rehearse>,
    pub tally: Tally,
}

type Rehearse = fn(&mut Backend, &mut Recording, &dyn Fn(&Backend) -> Rect) -> Checked;

/// What the last draw left bound, as far as that is known.
#[derive(Default)]
pub(super) struct Bound {
    pub pipeline: Pipeline,
    pub window: Option<u32>,
    pub vertex_array: Option<glow::VertexArray>,
}

// SAFETY: its fences and mappings belong to the GL context, not to a thread, and whoever attached
// promised that the context is current wherever the back end is used.
#[cfg(not(target_family = "wasm"))]
unsafe impl Send for Backend {}
