//! What `glTexParameter` sets.

use crate::state::Compare;
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, TextureTarget, saturate, saturate_color};
use glam::Vec4;

gl_enum! {
    /// How a texture is sampled where it is shrunk.
    MinFilter {
        Nearest = "GL_NEAREST" 0x2600,
        Linear = "GL_LINEAR" 0x2601,
        NearestMipmapNearest = "GL_NEAREST_MIPMAP_NEAREST" 0x2700,
        LinearMipmapNearest = "GL_LINEAR_MIPMAP_NEAREST" 0x2701,
        NearestMipmapLinear = "GL_NEAREST_MIPMAP_LINEAR" 0x2702,
        LinearMipmapLinear = "GL_LINEAR_MIPMAP_LINEAR" 0x2703,
    }

    /// How a texture is sampled where it is enlarged.
    #[derive(Default)]
    MagFilter {
        Nearest = "GL_NEAREST" 0x2600,
        #[default]
        Linear = "GL_LINEAR" 0x2601,
    }

    /// What lies outside a texture.
    Wrap {
        Repeat = "GL_REPEAT" 0x2901,
        Clamp = "GL_CLAMP" 0x2900,
        ClampToEdge = "GL_CLAMP_TO_EDGE" 0x812F,
        ClampToBorder = "GL_CLAMP_TO_BORDER" 0x812D,
        MirroredRepeat = "GL_MIRRORED_REPEAT" 0x8370,
    }

    /// The colour that a depth texture's value stands for.
    #[non_exhaustive]
    DepthTextureMode {
        Luminance = "GL_LUMINANCE" 0x1909,
        Intensity = "GL_INTENSITY" 0x8049,
        Alpha = "GL_ALPHA" 0x1906,
        Red = "GL_RED" 0x1903,
    }

    /// Whether a depth texture yields its depth, or how r compares with it.
    CompareMode {
        None = "GL_NONE" 0x0000,
        CompareRToTexture = "GL_COMPARE_R_TO_TEXTURE" 0x884E,
    }
}

impl MinFilter {
    /// The filter within a level, and the filter between levels if it mipmaps.
    pub(crate) fn split(self) -> (MagFilter, Option<MagFilter>) {
        use MagFilter::{Linear, Nearest};
        match self {
            Self::Nearest => (Nearest, None),
            Self::Linear => (Linear, None),
            Self::NearestMipmapNearest => (Nearest, Some(Nearest)),
            Self::LinearMipmapNearest => (Linear, Some(Nearest)),
            Self::NearestMipmapLinear => (Nearest, Some(Linear)),
            Self::LinearMipmapLinear => (Linear, Some(Linear)),
        }
    }
}

/// A texture's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureParameters {
    /// The filter for shrinking. The default needs mipmaps.
    pub min_filter: MinFilter,
    /// The filter for enlarging.
    pub mag_filter: MagFilter,
    /// The wrapping of s, t and r.
    pub wrap: [Wrap; 3],
    /// The colour outside the texture, for `Clamp` and `ClampToBorder`.
    pub border_color: Vec4,
    /// The priority, which is kept but never used.
    pub priority: f32,
    /// The lowest level of detail.
    pub min_lod: f32,
    /// The highest level of detail.
    pub max_lod: f32,
    /// What is added to the level of detail.
    pub lod_bias: f32,
    /// The first level in use.
    pub base_level: u32,
    /// The last level in use.
    pub max_level: u32,
    /// What a depth value stands for.
    pub depth_mode: DepthTextureMode,
    /// Whether depth values are compared with r.
    pub compare_mode: CompareMode,
    /// How r must compare with them.
    pub compare_func: Compare,
    /// Whether a change to the base level remakes the others.
    pub generate_mipmap: bool,
    /// The degree of anisotropic filtering, from 1 up.
    pub max_anisotropy: f32,
}

/// One field of [`TextureParameters`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TexParameter {
    /// `GL_TEXTURE_MIN_FILTER`
    MinFilter(MinFilter),
    /// `GL_TEXTURE_MAG_FILTER`
    MagFilter(MagFilter),
    /// `GL_TEXTURE_WRAP_S`
    WrapS(Wrap),
    /// `GL_TEXTURE_WRAP_T`
    WrapT(Wrap),
    /// `GL_TEXTURE_WRAP_R`
    WrapR(Wrap),
    /// `GL_TEXTURE_BORDER_COLOR`
    BorderColor(Vec4),
    /// `GL_TEXTURE_PRIORITY`
    Priority(f32),
    /// `GL_TEXTURE_MIN_LOD`
    MinLod(f32),
    /// `GL_TEXTURE_MAX_LOD`
    MaxLod(f32),
    /// `GL_TEXTURE_LOD_BIAS`
    LodBias(f32),
    /// `GL_TEXTURE_BASE_LEVEL`
    BaseLevel(u32),
    /// `GL_TEXTURE_MAX_LEVEL`
    MaxLevel(u32),
    /// `GL_DEPTH_TEXTURE_MODE`
    DepthMode(DepthTextureMode),
    /// `GL_TEXTURE_COMPARE_MODE`
    CompareMode(CompareMode),
    /// `GL_TEXTURE_COMPARE_FUNC`
    CompareFunc(Compare),
    /// `GL_GENERATE_MIPMAP`
    GenerateMipmap(bool),
    /// `GL_TEXTURE_MAX_ANISOTROPY_EXT`
    MaxAnisotropy(f32),
}

impl Default for TextureParameters {
    fn default() -> Self {
        Self {
            min_filter: MinFilter::NearestMipmapLinear,
            mag_filter: MagFilter::Linear,
            wrap: [Wrap::Repeat; 3],
            border_color: Vec4::ZERO,
            priority: 1.0,
            min_lod: -1000.0,
            max_lod: 1000.0,
            lod_bias: 0.0,
            base_level: 0,
            max_level: 1000,
            depth_mode: DepthTextureMode::Luminance,
            compare_mode: CompareMode::None,
            compare_func: Compare::LessEqual,
            generate_mipmap: false,
            max_anisotropy: 1.0,
        }
    }
}

impl TexParameter {
    /// Refuses what a rectangle texture, which neither repeats nor has mipmaps, cannot do.
    pub(crate) fn check_for(self, target: TextureTarget) -> Checked {
        match self {
            _ if target != TextureTarget::Rectangle => Ok(()),
            Self::MinFilter(filter) => {
                InvalidEnum.unless(filter.split().1.is_none(), "a rectangle has no mipmaps")
            }
            Self::BaseLevel(level) => {
                InvalidOperation.unless(level == 0, "a rectangle has one level")
            }
            Self::WrapS(wrap) | Self::WrapT(wrap) | Self::WrapR(wrap) => InvalidEnum.unless(
                !matches!(wrap, Wrap::Repeat | Wrap::MirroredRepeat),
                "a rectangle cannot repeat",
            ),
            _ => Ok(()),
        }
    }
}

impl TextureParameters {
    pub(crate) fn initial(target: TextureTarget) -> Self {
        match target {
            TextureTarget::Rectangle => Self {
                min_filter: MinFilter::Linear,
                wrap: [Wrap::ClampToEdge; 3],
                ..Self::default()
            },
            _ => Self::default(),
        }
    }

    pub(crate) fn with(mut self, parameter: TexParameter) -> Checked<Self> {
        match parameter {
            TexParameter::MinFilter(filter) => self.min_filter = filter,
            TexParameter::MagFilter(filter) => self.mag_filter = filter,
            TexParameter::WrapS(wrap) => self.wrap[0] = wrap,
            TexParameter::WrapT(wrap) => self.wrap[1] = wrap,
            TexParameter::WrapR(wrap) => self.wrap[2] = wrap,
            TexParameter::BorderColor(color) => self.border_color = saturate_color(color),
            TexParameter::Priority(priority) => self.priority = saturate(priority),
            TexParameter::MinLod(lod) => self.min_lod = lod,
            TexParameter::MaxLod(lod) => self.max_lod = lod,
            TexParameter::LodBias(bias) => self.lod_bias = bias,
            TexParameter::BaseLevel(level) => self.base_level = level,
            TexParameter::MaxLevel(level) => self.max_level = level,
            TexParameter::DepthMode(mode) => self.depth_mode = mode,
            TexParameter::CompareMode(mode) => self.compare_mode = mode,
            TexParameter::CompareFunc(func) => self.compare_func = func,
            TexParameter::GenerateMipmap(on) => self.generate_mipmap = on,
            TexParameter::MaxAnisotropy(degree) => {
                InvalidValue.unless(degree >= 1.0, "the anisotropy is below 1")?;
                self.max_anisotropy = degree;
            }
        }
        Ok(self)
    }
}
