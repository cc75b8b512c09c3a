//! What is gathered of a frame while it is being explained.

use super::cause::{Cause, Explanation};
use super::inspect::{Fragments, follow, hidden_by_state};
use crate::geometry::Job;
use crate::state::{Attributes, Capability, ClearMask, Compare, Lighting, Side, State};
use crate::vocabulary::warn;
use glam::Vec4;
use rustc_hash::FxHashSet;

/// A draw, with what the renderer knows of it.
pub(crate) struct Sighting<'a, 'b> {
    pub state: &'a State,
    pub jobs: &'b mut dyn Iterator<Item = Job<'a>>,
    pub read: Attributes,
    /// For each unit with texturing on, why its texture is left out, if it is.
    pub units: &'b mut dyn Iterator<Item = (usize, Option<Cause>)>,
    /// Whether a caller's shader makes the vertices and colours unknown.
    pub is_programmed: bool,
    /// Whether there is a depth buffer that this frame has not cleared.
    pub has_old_depths: bool,
}

#[derive(Default)]
pub(crate) struct Watcher {
    pub frame: Explanation,
    /// What the colours were cleared to, until something shows.
    background: Option<Vec4>,
    /// Whole clears of the colour buffer since the frame began.
    clears: usize,
    /// Set if findings are told as each frame ends, so that only then their texts are linked.
    tell: Option<fn(&mut Self)>,
    told: FxHashSet<Cause>,
}

/// So many whole clears without the end of a frame are taken for frames that never end.
const CLEARS_IN_A_FRAME: usize = 64;

impl Watcher {
    pub fn see_draw(
        &mut self,
        Sighting { state, jobs, read, units, is_programmed, has_old_depths }: Sighting,
    ) {
        let (frame, on) = (&mut self.frame, |capability| state.enables.has(capability));
        frame.draws += 1;
        let mut fragments = Fragments { read, textured: 0, background: self.background };
        for (unit, fault) in units.filter(|_| !is_programmed) {
            fault.into_iter().for_each(|cause| frame.add(cause, true));
            fragments.textured |= u8::from(fault.is_none()) << unit;
        }
        let is_default_ambient = state.lighting.ambient == Lighting::default().ambient;
        let glows = state.material(Side::Front).emission.truncate() != glam::Vec3::ZERO;
        if on(Capability::Lighting)
            && state.enables.lights().next().is_none()
            && is_default_ambient
            && !glows
            && !is_programmed
        {
            frame.add(Cause::NoLight, true);
        }
        // GLQuake takes turns between two halves of the range, and so needs no clear.
        let needs_clear = matches!(state.depth.func, Compare::Less | Compare::LessEqual)
            && state.viewport.depth_range == [0.0, 1.0];
        if on(Capability::DepthTest) && needs_clear && has_old_depths {
            frame.add(Cause::DepthNeverCleared, true);
        }
        let mut outcome = hidden_by_state(state).map_or(Ok(None), Err);
        if outcome.is_ok() && !is_programmed {
            outcome = Err(Cause::TooFewVertices);
            // A draw with a bad array has an error of its own.
            for followed in jobs.filter_map(|job| follow(state, &job, fragments).ok()) {
                outcome = followed;
                if outcome.is_ok() {
                    break;
                }
            }
        }
        frame.shown += usize::from(outcome.is_ok());
        self.background = self.background.filter(|_| outcome.is_err());
        let cause =
            outcome.map_or_else(Some, |constant| constant.map(|unit| Cause::NoTexCoords { unit }));
        cause.into_iter().for_each(|cause| frame.add(cause, true));
    }

    pub fn see_clear(&mut self, state: &State, mask: ClearMask) {
        let (colors, depths) = (mask.contains(ClearMask::COLOR), mask.contains(ClearMask::DEPTH));
        if depths && !state.depth.write || colors && state.color_buffer.mask == [false; 4] {
            self.frame.add(Cause::ClearMasked, false);
        }
        if colors && !state.enables.has(Capability::ScissorTest) {
            (self.background, self.clears) = (Some(state.color_buffer.clear), self.clears + 1);
        }
        if self.clears == CLEARS_IN_A_FRAME {
            self.frame.add(Cause::NoEndFrame, false);
            self.end_frame();
        }
    }

    pub fn end_frame(&mut self) {
        (self.background, self.clears) = (None, 0);
        self.tell.into_iter().for_each(|tell| tell(self));
    }

    pub fn keep_telling(&mut self) {
        self.tell = Some(|watcher| {
            let Explanation { shown, findings, .. } = std::mem::take(&mut watcher.frame);
            for finding in findings {
                if (shown == 0 || finding.cause.is_mistake()) && watcher.told.insert(finding.cause)
                {
                    warn(&finding, true);
                }
            }
        });
    }
}
