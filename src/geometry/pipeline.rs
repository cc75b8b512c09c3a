//! Everything that the draws of one batch have in common.

use super::Topology;
use crate::backend::Features;
use crate::limits::TEXTURE_UNITS;
use crate::state::{
    Blend, Capability, Compare, DrawBuffer, Face, LogicOp, PolygonOffset, Rect, SampleCoverage,
    State, StencilFunc, StencilOps, Viewport, Winding,
};
use crate::texture::TextureTarget;

/// What kind of vertices a batch is fed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feed {
    pub topology: Topology,
    pub supply: Supply,
}

impl Feed {
    /// Whether the user's clip planes are still to be applied.
    pub fn needs_clipping(self) -> bool {
        let clipped_lines = self.supply == Supply::Shaded && self.topology == Topology::Lines;
        !self.supply.is_projected() && !clipped_lines
    }
}

/// Where vertices come from, and how much of the vertex stage is already behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Supply {
    /// From the stream, each with the index of its object entry.
    #[default]
    Streamed,
    /// From buffers of their own, with one object entry.
    Resident,
    /// From buffers of their own, with an object entry per instance.
    Instanced,
    /// Like `Instanced`, for vertices without colours: each entry holds one.
    Painted,
    /// Streamed, with colours and texture coordinates worked out on the CPU.
    Shaded,
    /// Like `Shaded`, but in clip coordinates, and already clipped and culled.
    Projected,
    /// Like `Projected`, for triangles that stand in for a smooth line.
    SmoothLine,
    /// Like `Projected`, but -1..1 spans [`Features::window_extent`] pixels from the window's
    /// corner and depths from 0 to 1, whatever the viewport is.
    Window,
    /// Like `Window`, with colours from the back end's image, which the normal's place lays out.
    ColorImage,
    /// Like `ColorImage`, for depths.
    DepthImage,
}

impl Supply {
    pub fn is_streamed(self) -> bool {
        self != Self::Resident && !self.is_instanced()
    }

    pub fn is_instanced(self) -> bool {
        matches!(self, Self::Instanced | Self::Painted)
    }

    pub fn is_shaded(self) -> bool {
        self == Self::Shaded || self.is_projected()
    }

    pub fn is_projected(self) -> bool {
        matches!(self, Self::Projected | Self::SmoothLine) || self.is_in_window()
    }

    pub fn is_in_window(self) -> bool {
        self == Self::Window || self.has_image()
    }

    pub fn has_image(self) -> bool {
        matches!(self, Self::ColorImage | Self::DepthImage)
    }
}

/// Part of the uniform stream, in `vec4`s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UniformRange {
    pub start: u32,
    pub len: u32,
}

/// The state of a batch, as handles and indices that are quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pipeline {
    /// `None` if it failed to compile, which drops the draws.
    pub program: Option<glow::Program>,
    pub topology: Topology,
    /// An index into the recorder's rasters.
    pub raster: u32,
    /// The blocks of the vertex and the fragment shader.
    pub uniforms: [UniformRange; 2],
    pub textures: [Option<(TextureTarget, glow::Texture)>; TEXTURE_UNITS],
}

/// The state that the driver still has fixed function for. Whatever cannot show is left at its
/// default, so that changing it ends no batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Raster {
    pub viewport: Viewport,
    pub scissor: Option<Rect>,
    pub clip_distances: u8,
    pub front_face: Winding,
    pub cull: Option<Face>,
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
    pub depth: Option<Compare>,
    pub depth_mask: bool,
    pub blend: Option<Blend>,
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
            depth: None,
            depth_mask: true,
            blend: None,
            logic_op: None,
            dither: true,
            color_mask: [true; 4],
        }
    }

    /// What a clear obeys, on top of `base`.
    pub fn for_clear(state: &State, base: Self) -> Self {
        let drawn = state.color_buffer.draw_buffer != DrawBuffer::None;
        Self {
            scissor: state.enables.has(Capability::ScissorTest).then_some(state.scissor),
            stencil_mask: state.stencil.write_mask,
            depth_mask: state.depth.write,
            dither: state.enables.has(Capability::Dither),
            color_mask: state.color_buffer.mask.map(|channel| channel && drawn),
            ..base
        }
    }

    pub fn new(state: &State, feed @ Feed { topology, supply }: Feed, features: &Features) -> Self {
        use Capability::*;
        let on = |capability| state.enables.has(capability);
        let mut raster = Self::for_clear(state, Self::plain(state.viewport));
        if supply.is_in_window() {
            let side = features.window_extent;
            let rect = Rect { x: 0, y: 0, width: side, height: side };
            raster.viewport = Viewport { rect, ..Viewport::default() };
        }
        if topology == Topology::Points && !on(PointSprite) && !on(PointSmooth) {
            raster.viewport = state.viewport.with_margin();
        }
        if feed.needs_clipping() && !features.embedded {
            raster.clip_distances = state.enables.clip_planes().count() as u8;
        }
        if topology == Topology::Triangles && !supply.is_projected() {
            raster.front_face = state.polygon.front_face;
            raster.cull = on(CullFace).then_some(state.polygon.cull_face);
            raster.offset = on(PolygonOffsetFill).then_some(state.polygon.offset);
            raster.smooth_polygons = on(PolygonSmooth);
        }
        if topology == Topology::Lines && features.draws_line(state.line.width, on(LineSmooth)) {
            raster.line_width = state.line.width.min(features.max_line_width);
            raster.smooth_lines = on(LineSmooth);
        }
        raster.multisample = on(Multisample);
        raster.alpha_to_coverage = on(SampleAlphaToCoverage);
        raster.alpha_to_one = on(SampleAlphaToOne);
        raster.coverage = on(SampleCoverage).then_some(state.sample_coverage);
        raster.stencil = on(StencilTest).then_some((state.stencil.func, state.stencil.ops));
        raster.stencil_mask |= if on(StencilTest) { 0 } else { !0 };
        raster.depth = on(DepthTest).then_some(state.depth.func);
        raster.depth_mask |= !on(DepthTest);
        raster.logic_op = on(ColorLogicOp).then_some(state.color_buffer.logic_op);
        raster.blend = (on(Blend) && !on(ColorLogicOp)).then_some(state.color_buffer.blend);
        raster
    }
}
