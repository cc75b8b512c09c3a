//! The groups into which the attribute stack divides the state.

use super::capability::{Capability, Enables};
use super::whole::State;

bitflags::bitflags! {
    /// The groups of state that [`push_attrib`](crate::Context::push_attrib) saves.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct AttribMask: u32 {
        /// `GL_CURRENT_BIT`
        const CURRENT = 0x0001;
        /// `GL_POINT_BIT`
        const POINT = 0x0002;
        /// `GL_LINE_BIT`
        const LINE = 0x0004;
        /// `GL_POLYGON_BIT`
        const POLYGON = 0x0008;
        /// `GL_POLYGON_STIPPLE_BIT`
        const POLYGON_STIPPLE = 0x0010;
        /// `GL_PIXEL_MODE_BIT`
        const PIXEL_MODE = 0x0020;
        /// `GL_LIGHTING_BIT`
        const LIGHTING = 0x0040;
        /// `GL_FOG_BIT`
        const FOG = 0x0080;
        /// `GL_DEPTH_BUFFER_BIT`
        const DEPTH_BUFFER = 0x0100;
        /// `GL_ACCUM_BUFFER_BIT`
        const ACCUM_BUFFER = 0x0200;
        /// `GL_STENCIL_BUFFER_BIT`
        const STENCIL_BUFFER = 0x0400;
        /// `GL_VIEWPORT_BIT`
        const VIEWPORT = 0x0800;
        /// `GL_TRANSFORM_BIT`
        const TRANSFORM = 0x1000;
        /// `GL_ENABLE_BIT`
        const ENABLE = 0x2000;
        /// `GL_COLOR_BUFFER_BIT`
        const COLOR_BUFFER = 0x4000;
        /// `GL_HINT_BIT`
        const HINT = 0x8000;
        /// `GL_EVAL_BIT`
        const EVAL = 0x1_0000;
        /// `GL_LIST_BIT`
        const LIST = 0x2_0000;
        /// `GL_TEXTURE_BIT`
        const TEXTURE = 0x4_0000;
        /// `GL_SCISSOR_BIT`
        const SCISSOR = 0x8_0000;
        /// `GL_MULTISAMPLE_BIT`
        const MULTISAMPLE = 0x2000_0000;
    }
}

impl State {
    /// Takes the groups in `mask` from `saved`, each with the capabilities that belong to it.
    pub(crate) fn copy_groups(&mut self, saved: &Self, mask: AttribMask) {
        use Capability::*;
        macro_rules! groups {
            ($($group:ident: [$($field:ident),*] $(, $enables:expr)?;)*) => {$(
                if mask.contains(AttribMask::$group) {
                    $(self.$field.clone_from(&saved.$field);)*
                    $(self.enables.restore(saved.enables, const { $enables });)?
                }
            )*};
        }
        groups! {
            CURRENT: [raster_position];
            POINT: [point], Enables::of(&[PointSmooth, PointSprite]);
            LINE: [line], Enables::of(&[LineSmooth, LineStipple]);
            POLYGON: [polygon],
                Enables::of(&[CullFace]).union(Enables::span(PolygonOffsetFill, PolygonStipple));
            POLYGON_STIPPLE: [polygon_stipple];
            PIXEL_MODE: [read_buffer];
            LIGHTING: [lighting], Enables::of(&[ColorMaterial]).union(Enables::span(Light0, Lighting));
            FOG: [fog], Enables::of(&[Fog, ColorSum]);
            DEPTH_BUFFER: [depth], Enables::of(&[DepthTest]);
            ACCUM_BUFFER: [accum_clear];
            STENCIL_BUFFER: [stencil, back_stencil], Enables::of(&[StencilTest]);
            VIEWPORT: [viewport];
            TRANSFORM: [transform],
                Enables::of(&[Normalize, RescaleNormal]).union(Enables::span(ClipPlane0, ClipPlane5));
            ENABLE: [], Enables::ALL;
            COLOR_BUFFER: [color_buffer, alpha_equation],
                Enables::of(&[AlphaTest, Blend, Dither, ColorLogicOp, IndexLogicOp]);
            HINT: [hints];
            EVAL: [grids], Enables::of(&[AutoNormal]).union(Enables::span(Map1Color4, Map2Vertex4));
            LIST: [list_base];
            TEXTURE: [active_texture], Enables::span(Texture1D, TextureGenQ);
            SCISSOR: [scissor], Enables::of(&[ScissorTest]);
            MULTISAMPLE: [sample_coverage],
                Enables::of(&[Multisample]).union(Enables::span(SampleAlphaToCoverage, SampleCoverage));
        }
        for (group, materials) in [(AttribMask::CURRENT, false), (AttribMask::LIGHTING, true)] {
            if mask.contains(group) {
                self.current.copy_from(&saved.current, materials);
            }
        }
        if mask.contains(AttribMask::PIXEL_MODE) {
            // The pixel maps belong to no group.
            (self.pixel.transfer, self.pixel.zoom) = (saved.pixel.transfer, saved.pixel.zoom);
        }
        if !mask.intersects(AttribMask::POINT | AttribMask::TEXTURE) {
            return;
        }
        // A unit's coordinate replacement belongs with the points, and the rest with the textures.
        for (unit, saved) in self.units.iter_mut().zip(&saved.units) {
            let owner = if mask.contains(AttribMask::POINT) { saved } else { &*unit };
            let coord_replace = owner.env.coord_replace;
            if mask.contains(AttribMask::TEXTURE) {
                (unit.env, unit.generators) = (saved.env, saved.generators);
            }
            unit.env.coord_replace = coord_replace;
        }
    }
}
