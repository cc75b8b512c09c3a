//! The driver's own fixed state for a draw.

use super::route::driver_draws_line;
use crate::backend::Raster;
use crate::geometry::Topology;
use crate::shader::{Details, Feed, Progress};
use crate::state::{Capability, PolygonMode, Rect, State, Viewport};
use crate::vocabulary::Features;
use crate::vocabulary::limits::VIEW_SIDES;

impl Raster {
    pub fn new(
        state: &State,
        feed @ Feed { topology, progress, .. }: Feed,
        margin: bool,
        features: &Features,
    ) -> Self {
        use Capability::*;
        let on = |capability| state.enables.has(capability);
        let mut raster = Self::for_clear(state, Self::plain(state.viewport));
        if progress == Progress::InWindow {
            let side = features.window_extent;
            let rect = Rect { x: 0, y: 0, width: side, height: side };
            raster.viewport = Viewport { rect, ..Viewport::default() };
        }
        if margin {
            raster.viewport = state.viewport.with_margin();
        }
        if feed.needs_clipping() && !features.embedded {
            let sides = if feed.cuts_at_view(margin) { VIEW_SIDES } else { 0 };
            raster.clip_distances = (state.enables.clip_planes().count() + sides) as u8;
        }
        if topology == Topology::Triangles && progress < Progress::Projected {
            raster.front_face = state.polygon.front_face;
            raster.cull = on(CullFace).then_some(state.polygon.cull_face);
            raster.outline =
                progress == Progress::Given && state.only_polygon_mode() == Some(PolygonMode::Line);
            let offset = if raster.outline { PolygonOffsetLine } else { PolygonOffsetFill };
            raster.offset = on(offset).then_some(state.polygon.offset);
            raster.smooth_polygons = on(PolygonSmooth) && !raster.outline;
            raster.back_stencil = state.own_back_stencil();
        }
        if (topology == Topology::Lines || raster.outline) && driver_draws_line(state, features) {
            raster.line_width = state.line.width.min(features.max_line_width);
            raster.smooth_lines = on(LineSmooth);
        }
        raster.multisample = on(Multisample);
        raster.alpha_to_coverage = on(SampleAlphaToCoverage);
        raster.alpha_to_one = on(SampleAlphaToOne);
        raster.coverage = on(SampleCoverage).then_some(state.sample_coverage);
        raster.stencil = on(StencilTest).then_some((state.stencil.func, state.stencil.ops));
        raster.stencil_mask |= if on(StencilTest) { 0 } else { !0 };
        if let Some(back) =
            state.own_back_stencil().filter(|_| feed.details.contains(Details::BACK))
        {
            (raster.stencil, raster.stencil_mask) = (Some((back.func, back.ops)), back.write_mask);
        }
        raster.depth = on(DepthTest).then_some(state.depth.func);
        raster.depth_mask |= !on(DepthTest);
        raster.logic_op = state.logic_op();
        raster.blend = (on(Blend) && !on(ColorLogicOp)).then_some(state.color_buffer.blend);
        raster
            .blend
            .iter_mut()
            .for_each(|blend| blend.func = state.framebuffers.alpha.adapt(blend.func));
        raster.alpha_equation = raster.blend.and_then(|blend| {
            (blend.equation != state.alpha_equation).then_some(state.alpha_equation)
        });
        raster
    }
}
