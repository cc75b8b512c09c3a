//! The fixed-function state as plain data: a file per topic, with the spec's defaults and checks.
//!
//! Nothing here knows about GL contexts or batches. [`Context::state`](crate::Context::state)
//! lends the whole of it, which answers what `glGet` answers in C.

mod attrib;
mod capability;
mod current;
mod fog;
mod fragment;
mod framebuffer;
mod hints;
mod lighting;
mod raster;
mod raster_position;
mod shading;
mod tex_env;
mod tex_gen;
mod transform;

pub use attrib::*;
pub use capability::*;
pub use current::*;
pub use fog::*;
pub use fragment::*;
pub use framebuffer::*;
pub use hints::*;
pub use lighting::*;
pub use raster::*;
pub use raster_position::*;
pub use shading::*;
pub use tex_env::*;
pub use tex_gen::*;
pub use transform::*;

use crate::limits::TEXTURE_UNITS;
use crate::pixels::{PixelState, PixelStore};
use crate::texture::TextureTarget;
use glam::Vec4;

/// Everything that decides how the next primitive is drawn, but for matrices and objects.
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
    pub units: [TextureUnit; TEXTURE_UNITS],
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
    /// The depth test.
    pub depth: Depth,
    /// The alpha test, blending, and writing to the colour buffer.
    pub color_buffer: ColorBuffer,
    /// The colour buffer that pixels are read from.
    pub read_buffer: DrawBuffer,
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
    pub grids: crate::EvalGrids,
    /// Whether primitives are drawn, selected or fed back.
    pub render_mode: crate::RenderMode,
    /// Hints, which are kept but change nothing.
    pub hints: Hints,
    /// What [`call_lists`](crate::Context::call_lists) adds to each name.
    pub list_base: u32,
    /// The layer's own additions: the colour scale and the colour grade.
    pub shading: Shading,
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
        let mut material = self.lighting.materials[side as usize];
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
        self.lighting.materials = Side::BOTH.map(|side| self.material(side));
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
    pub(crate) bound: [u32; 4],
}

impl TextureUnit {
    /// The name of the texture that is bound to `target`.
    pub fn binding(&self, target: TextureTarget) -> u32 {
        self.bound[target as usize]
    }
}

/// Stores `value` and tells whether that changed anything.
#[inline]
pub(crate) fn assign<T: PartialEq>(field: &mut T, value: T) -> bool {
    let changed = *field != value;
    *field = value;
    changed
}

/// Clamps to 0..1, and takes NaN for 0.
#[inline]
pub(crate) fn saturate(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// [`saturate`] for each channel.
#[inline]
pub(crate) fn saturate_color(color: Vec4) -> Vec4 {
    color.map(saturate)
}

/// The colour that four bytes stand for. The product is exact at 0 and 255, and beats a division.
#[inline]
pub(crate) fn color_of_bytes(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) * (1.0 / 255.0)
}
