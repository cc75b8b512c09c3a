//! Whether a texture is complete, and if so, what a shader must know to sample it.

use super::data::TextureData;
use super::level::Level;
use super::parameters::{CompareMode, DepthTextureMode, MagFilter, Wrap};
use crate::state::Compare;
use crate::vocabulary::{BaseFormat, TextureTarget};
use glam::{UVec3, Vec3, Vec4};

/// A complete texture, as a stage sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sampling {
    pub target: TextureTarget,
    /// The format by which the environment goes; never `Depth`.
    pub format: BaseFormat,
    /// Whether the texel is one depth value, to be spread as `format` says.
    pub depth: bool,
    pub compare: Option<Compare>,
    pub lod_bias: f32,
    /// Whether it is a cube map whose texels are blended, which GLES does across its edges too.
    pub filtered_cube: bool,
    pub border: Option<Border>,
}

/// What the shader needs in order to blend in the border colour itself.
///
/// Core GL lacks `GL_CLAMP`, and GLES lacks border colours altogether. So the driver clamps to the
/// edge, and the shader works out how much of the filter's footprint hung over it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Border {
    /// As a texel of this texture would be stored.
    pub color: Vec4,
    /// The size of the base level.
    pub size: Vec3,
    /// Per axis, the least share of a linear footprint that stays inside.
    pub least_inside: Vec3,
    pub mag: MagFilter,
    pub min: MagFilter,
    pub mip: Option<MagFilter>,
    /// The levels in use past the base level.
    pub mip_levels: u32,
    pub lod_range: [f32; 2],
    /// Whether the shader blends the depths in the footprint too, because the driver will not.
    pub filters_depth: bool,
}

impl Border {
    /// Whether the footprint depends on the level of detail.
    pub fn needs_lod(&self) -> bool {
        self.mip_levels > 0 || self.min != self.mag
    }
}

impl TextureData {
    /// `None` if the texture is incomplete, which switches its stage off.
    pub fn describe(&self, target: TextureTarget, driver_filters_depth: bool) -> Option<Sampling> {
        let parameters = &self.parameters;
        let base = self.level(0, parameters.base_level)?;
        let mipmapped = parameters.min_filter.split().1.is_some() && !self.imported;
        let last = if mipmapped { parameters.max_level } else { parameters.base_level };
        let mip_levels = self.chain(target, parameters.base_level, last)?;
        let depth = base.format.base() == BaseFormat::Depth;
        let format = match parameters.depth_mode {
            _ if !depth => base.format.base(),
            DepthTextureMode::Luminance => BaseFormat::Luminance,
            DepthTextureMode::Intensity => BaseFormat::Intensity,
            DepthTextureMode::Alpha => BaseFormat::Alpha,
            DepthTextureMode::Red => BaseFormat::Red,
        };
        let compares = depth && parameters.compare_mode == CompareMode::CompareRToTexture;
        Some(Sampling {
            target,
            format,
            depth,
            compare: compares.then_some(parameters.compare_func),
            lod_bias: parameters.lod_bias,
            filtered_cube: target == TextureTarget::CubeMap
                && parameters.mag_filter == MagFilter::Linear,
            border: self.border(
                target,
                base,
                mip_levels,
                depth && !compares && !driver_filters_depth,
            ),
        })
    }

    fn border(
        &self,
        target: TextureTarget,
        base: &Level,
        mip_levels: u32,
        unfiltered: bool,
    ) -> Option<Border> {
        let parameters = &self.parameters;
        let (mag, (min, mip)) = (parameters.mag_filter, parameters.min_filter.split());
        let least_inside = Vec3::from(std::array::from_fn(|axis| match parameters.wrap[axis] {
            _ if axis >= target.dimensions() => 1.0,
            Wrap::Clamp if [mag, min].contains(&MagFilter::Linear) => 0.5,
            Wrap::ClampToBorder => 0.0,
            _ => 1.0,
        }));
        let spread = match base.format.base() {
            BaseFormat::Depth => BaseFormat::Intensity,
            color => color,
        };
        let filters_depth =
            unfiltered && [Some(mag), Some(min), mip].contains(&Some(MagFilter::Linear));
        (least_inside != Vec3::ONE || filters_depth).then(|| Border {
            color: spread.sampled().apply(parameters.border_color.to_array()).into(),
            size: UVec3::from(base.size).as_vec3(),
            least_inside,
            mag,
            min,
            mip,
            mip_levels,
            lod_range: [parameters.min_lod, parameters.max_lod],
            filters_depth,
        })
    }
}
