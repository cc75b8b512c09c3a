//! The state that the driver still has fixed function for.

use crate::state::{
    Blend, BlendEquation, BlendFunc, Capability, Compare, Face, LogicOp, PolygonOffset, Rect,
    SampleCoverage, State, StencilFunc, StencilOp, StencilOps, StencilSide, Viewport, Winding,
};

/// Whatever cannot show is left at its default, so that changing it ends no batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Raster {
    pub viewport: Viewport,
    pub scissor: Option<Rect>,
    pub clip_distances: u8,
    pub front_face: Winding,
    pub cull: Option<Face>,
    /// Whether the driver draws only the edges of triangles.
    pub outline: bool,
    /// For filled triangles and for outlines alike.
    pub offset: Option<PolygonOffset>,
    pub smooth_polygons: bool,
    pub line_width: f32,
    pub smooth_lines: bool,
    pub multisample: bool,
    pub alpha_to_coverage: bool,
    pub alpha_to_one: bool,
    pub coverage: Option<SampleCoverage>,
    pub stencil: Option<(StencilFunc, StencilOps)>,
    pub stencil_mask: u32,
    /// Only where it differs from the front's.
    pub back_stencil: Option<StencilSide>,
    pub depth: Option<Compare>,
    pub depth_mask: bool,
    pub blend: Option<Blend>,
    /// Only where it differs from the colour's.
    pub alpha_equation: Option<BlendEquation>,
    pub logic_op: Option<LogicOp>,
    pub dither: bool,
    pub color_mask: [bool; 4],
}

impl Raster {
    /// GL's initial state, in `viewport`.
    pub fn plain(viewport: Viewport) -> Self {
        Self {
            viewport,
            scissor: None,
            clip_distances: 0,
            front_face: Winding::CounterClockwise,
            cull: None,
            outline: false,
            offset: None,
            smooth_polygons: false,
            line_width: 1.0,
            smooth_lines: false,
            multisample: true,
            alpha_to_coverage: false,
            alpha_to_one: false,
            coverage: None,
            stencil: None,
            stencil_mask: !0,
            back_stencil: None,
            depth: None,
            depth_mask: true,
            blend: None,
            alpha_equation: None,
            logic_op: None,
            dither: true,
            color_mask: [true; 4],
        }
    }

    /// With blending that adds by `func`.
    pub fn adding(self, func: BlendFunc) -> Self {
        Self {
            blend: Some(Blend { func, equation: BlendEquation::Add, color: glam::Vec4::ZERO }),
            ..self
        }
    }

    /// With a stencil test, which changes only what passes it.
    pub fn testing_stencil(
        self,
        compare: Compare,
        reference: u8,
        mask: u8,
        pass: StencilOp,
    ) -> Self {
        let func = StencilFunc { compare, reference: reference.into(), mask: mask.into() };
        let ops = StencilOps { fail: StencilOp::Keep, depth_fail: StencilOp::Keep, pass };
        Self { stencil: Some((func, ops)), ..self }
    }

    /// What a clear obeys, on top of `base`.
    pub fn for_clear(state: &State, base: Self) -> Self {
        let drawn = state.framebuffers.draws_colors();
        Self {
            scissor: state.enables.has(Capability::ScissorTest).then_some(state.scissor),
            stencil_mask: state.stencil.write_mask,
            back_stencil: None,
            depth_mask: state.depth.write,
            dither: state.enables.has(Capability::Dither),
            color_mask: state.color_buffer.mask.map(|channel| channel && drawn),
            ..base
        }
    }
}
