//! The vertex stage on the CPU, for what a core context cannot rasterise.
//!
//! Polygon modes, line stipple, lines wider than the driver's, and materials that change within a
//! block all need whole, shaded primitives. Such blocks are [shaded](VertexStage) here,
//! [assembled](Setup::assemble), and handed to a [`Sink`]. Nothing else ever comes this way.

mod assemble;
mod clip;
mod lines;
mod shade;

pub(crate) use assemble::{Origin, Setup, Sink};
pub(crate) use lines::{Stipple, smooth_line, wide_line};
pub(crate) use shade::{ShadedVertex, VertexStage};

use crate::backend::Features;
use crate::geometry::Topology;
use crate::state::{Capability, PolygonMode, Side, State};

/// Whether `topology` is beyond the driver in this state.
pub(crate) fn is_needed(state: &State, topology: Topology, features: &Features) -> bool {
    let on = |capability| state.enables.has(capability);
    match topology {
        _ if state.render_mode != crate::RenderMode::Render => true,
        Topology::Points => false,
        Topology::Lines => {
            on(Capability::LineStipple) && state.line.stipple.pattern != !0
                || !features.draws_line(state.line.width, on(Capability::LineSmooth))
                // Discarding fragments would cut a line along the plane, not give it a new end.
                || features.embedded && state.enables.clip_planes().next().is_some()
        }
        Topology::Triangles => Side::BOTH.into_iter().any(|side| {
            let culled = on(Capability::CullFace) && state.polygon.cull_face.includes(side);
            !culled && state.polygon.modes[side as usize] != PolygonMode::Fill
        }),
    }
}
