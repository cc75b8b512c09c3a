//! All of the state together.

use super::capability::{Capability, Enables};
use super::current::{Attribute, Attributes, Current};
use super::fog::Fog;
use super::fragment::{
    BlendEquation, ColorBuffer, Depth, LogicOp, SampleCoverage, Stencil, StencilSide,
};
use super::framebuffer::{DrawBuffer, Rect, Viewport};
use super::framebuffer_bindings::Framebuffers;
use super::grid::EvalGrids;
use super::hints::Hints;
use super::lighting::{ColorMaterial, Lighting, Material};
use super::pixel_store::PixelStore;
use super::pixel_transfer::PixelState;
use super::raster::{Line, Point, Polygon, PolygonMode, PolygonStipple, RenderMode, Side};
use super::raster_position::RasterPosition;
use super::shading::Shading;
use super::tex_env::Environment;
use super::tex_gen::{Generators, TexGenMode};
use super::transform::{Matrices, Transform};
use crate::vocabulary::TextureTarget;
use crate::vocabulary::limits::IMAGE_UNITS;
use glam::Vec4;

/// Everything that decides how the next primitive is drawn, but for objects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(alias("glGetBooleanv", "glGetIntegerv", "glGetFloatv", "glGetDoublev"))]
pub struct State {
    /// The attributes that the next vertex takes.
    pub current: Current,
    /// What is enabled.
    pub enables: Enables,
    /// The matrix mode and the clip planes.
    pub transform: Transform,
    /// The mapping to window coordinates.
    pub viewport: Viewport,
    /// Lights, materials and the shade model.
    pub lighting: Lighting,
    /// Fog.
    pub fog: Fog,
    /// The unit that texture calls address.
    pub active_texture: usize,
    /// The texture units.
    pub units: [TextureUnit; IMAGE_UNITS],
    /// How points are drawn.
    pub point: Point,
    /// How lines are drawn.
    pub line: Line,
    /// How polygons are drawn.
    pub polygon: Polygon,
    /// The polygon stipple: a row each from the bottom, with the leftmost pixel in the top bit.
    #[doc(alias = "glGetPolygonStipple")]
    pub polygon_stipple: PolygonStipple,
    /// The scissor box.
    pub scissor: Rect,
    /// Multisample coverage.
    pub sample_coverage: SampleCoverage,
    /// The stencil test.
    pub stencil: Stencil,
    /// The stencil test of back-facing polygons.
    pub back_stencil: StencilSide,
    /// The depth test.
    pub depth: Depth,
    /// The alpha test, blending, and writing to the colour buffer.
    pub color_buffer: ColorBuffer,
    /// How blending joins the alphas.
    pub alpha_equation: BlendEquation,
    /// The colour buffer that pixels are read from.
    pub read_buffer: DrawBuffer,
    /// The framebuffer objects that are bound.
    pub framebuffers: Framebuffers,
    /// Pixel transfer, maps and zoom.
    pub pixel: PixelState,
    /// How images are laid out when the layer writes them.
    pub pack: PixelStore,
    /// How images are laid out when the layer reads them.
    pub unpack: PixelStore,
    /// Where bitmaps and pixels are drawn.
    pub raster_position: RasterPosition,
    /// What clearing fills the accumulation buffer with.
    pub accum_clear: Vec4,
    /// The evaluators' grids.
    pub grids: EvalGrids,
    /// Whether primitives are drawn, selected or fed back.
    pub render_mode: RenderMode,
    /// Hints, which are kept but change nothing.
    pub hints: Hints,
    /// What [`call_lists`](crate::Context::call_lists) adds to each name.
    pub list_base: u32,
    /// The layer's own additions: the colour scale and the colour grade.
    pub shading: Shading,
    pub(crate) matrices: Matrices,
}

impl State {
    /// Whether `capability` is on; for those of a texture unit, on the active unit.
    #[doc(alias = "glIsEnabled")]
    #[inline]
    pub fn is_enabled(&self, capability: Capability) -> bool {
        self.enables.on_unit(capability, self.active_texture)
    }

    /// The active texture unit.
    pub fn unit(&self) -> &TextureUnit {
        &self.units[self.active_texture]
    }

    pub(crate) fn unit_mut(&mut self) -> &mut TextureUnit {
        &mut self.units[self.active_texture]
    }

    /// The material of a side, with whatever tracks the current colour filled in.
    #[doc(alias = "glGetMaterialfv")]
    pub fn material(&self, side: Side) -> Material {
        let color_indexes = self.lighting.color_indexes[side as usize];
        let mut material = Material { color_indexes, ..self.current.material(side) };
        if let Some(tracked) = self.tracked_color(side) {
            material.set_colors(tracked, self.current.get(Attribute::Color));
        }
        material
    }

    /// Which colours of a side's material follow the current colour.
    pub(crate) fn tracked_color(&self, side: Side) -> Option<ColorMaterial> {
        let (face, tracked) = self.lighting.color_material;
        (self.enables.has(Capability::ColorMaterial) && face.includes(side)).then_some(tracked)
    }

    /// Colour material is tracked lazily, so this must run before tracking stops or moves.
    pub(crate) fn settle_color_material(&mut self) {
        for side in Side::BOTH {
            let tracked = self.tracked_color(side).map(|tracked| tracked.attributes(side));
            for attribute in tracked.unwrap_or_default().iter() {
                self.current.set(attribute, self.current.get(Attribute::Color));
            }
        }
    }

    /// How polygons that show `side` are drawn, unless they are culled.
    #[inline]
    pub(crate) fn polygon_mode(&self, side: Side) -> Option<PolygonMode> {
        let culled =
            self.enables.has(Capability::CullFace) && self.polygon.cull_face.includes(side);
        (!culled).then_some(self.polygon.modes[side as usize])
    }

    /// The mode of all polygons that are not culled, unless their sides differ in it.
    #[inline]
    pub(crate) fn only_polygon_mode(&self) -> Option<PolygonMode> {
        match Side::BOTH.map(|side| self.polygon_mode(side)) {
            [Some(front), Some(back)] if front != back => None,
            [front, back] => Some(front.or(back).unwrap_or(PolygonMode::Fill)),
        }
    }

    /// Whether a polygon offset applies to the lines or points of either side.
    pub(crate) fn offsets_outlines(&self) -> bool {
        let is_offset = |mode: &PolygonMode| {
            *mode != PolygonMode::Fill && self.enables.has(mode.offset_switch())
        };
        self.polygon.modes.iter().any(is_offset)
    }

    /// The back's stencil test, if it is on and differs from the front's.
    #[inline]
    pub(crate) fn own_back_stencil(&self) -> Option<StencilSide> {
        let is_on = self.enables.has(Capability::StencilTest);
        Some(self.back_stencil).filter(|back| is_on && *back != self.stencil.front())
    }

    /// The logic op, if it is on and does more than copy.
    #[inline]
    pub(crate) fn logic_op(&self) -> Option<LogicOp> {
        let op = self.color_buffer.logic_op;
        (self.enables.has(Capability::ColorLogicOp) && op != LogicOp::Copy).then_some(op)
    }

    /// Whether any texture coordinate of `unit` is made from the normal.
    #[inline]
    pub(crate) fn generates_from_normal(&self, unit: usize) -> bool {
        let mut modes =
            self.enables.generated(unit).into_iter().zip(&self.units[unit].generators.0);
        modes.any(|(on, it)| {
            on && !matches!(it.mode, TexGenMode::ObjectLinear | TexGenMode::EyeLinear)
        })
    }

    /// Whether lines are dashed.
    pub(crate) fn stipples_lines(&self) -> bool {
        self.enables.has(Capability::LineStipple) && self.line.stipple.pattern != !0
    }

    /// The parts of the materials that lighting reads and that do not follow the colour.
    pub(crate) fn lit_materials(&self) -> Attributes {
        let sides =
            usize::from(self.enables.has(Capability::Lighting)) << u8::from(self.lighting.two_side);
        Side::BOTH[..sides].iter().fold(Attributes::NONE, |all, &side| {
            let tracked = self.tracked_color(side).map(|tracked| tracked.attributes(side));
            all | (side.material_attributes() - tracked.unwrap_or_default())
        })
    }
}

/// The state of one texture unit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TextureUnit {
    /// How the unit's texel meets the fragment.
    #[doc(alias("glGetTexEnvfv", "glGetTexEnviv"))]
    pub env: Environment,
    /// How s, t, r and q are generated.
    #[doc(alias("glGetTexGenfv", "glGetTexGeniv", "glGetTexGendv"))]
    pub generators: Generators,
    pub(crate) bound: [u32; TextureTarget::COUNT],
}

impl TextureUnit {
    /// The name of the texture that is bound to `target`.
    pub fn binding(&self, target: TextureTarget) -> u32 {
        self.bound[target as usize]
    }
}
