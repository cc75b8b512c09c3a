//! Texture environments, and their reduction to combiner form.

use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidValue};
use crate::vocabulary::{BaseFormat, Checked, assign, saturate_color};
use glam::Vec4;

gl_enum! {
    /// How a texel meets the fragment's colour.
    EnvMode {
        Modulate = "GL_MODULATE" 0x2100,
        Replace = "GL_REPLACE" 0x1E01,
        Decal = "GL_DECAL" 0x2101,
        Blend = "GL_BLEND" 0x0BE2,
        Add = "GL_ADD" 0x0104,
        Combine = "GL_COMBINE" 0x8570,
    }

    /// What a combiner computes from its arguments.
    CombineFunction {
        Replace = "GL_REPLACE" 0x1E01,
        Modulate = "GL_MODULATE" 0x2100,
        Add = "GL_ADD" 0x0104,
        AddSigned = "GL_ADD_SIGNED" 0x8574,
        Interpolate = "GL_INTERPOLATE" 0x8575,
        Subtract = "GL_SUBTRACT" 0x84E7,
        Dot3Rgb = "GL_DOT3_RGB" 0x86AE,
        Dot3Rgba = "GL_DOT3_RGBA" 0x86AF,
    }

    /// Where a combiner's argument comes from.
    CombineSource {
        Texture0 = "GL_TEXTURE0" 0x84C0,
        Texture1 = "GL_TEXTURE1" 0x84C1,
        Texture2 = "GL_TEXTURE2" 0x84C2,
        Texture3 = "GL_TEXTURE3" 0x84C3,
        Texture4 = "GL_TEXTURE4" 0x84C4,
        Texture5 = "GL_TEXTURE5" 0x84C5,
        Texture6 = "GL_TEXTURE6" 0x84C6,
        Texture7 = "GL_TEXTURE7" 0x84C7,
        Texture = "GL_TEXTURE" 0x1702,
        Constant = "GL_CONSTANT" 0x8576,
        PrimaryColor = "GL_PRIMARY_COLOR" 0x8577,
        Previous = "GL_PREVIOUS" 0x8578,
    }

    /// What a combiner takes of its source.
    CombineOperand {
        SrcColor = "GL_SRC_COLOR" 0x0300,
        OneMinusSrcColor = "GL_ONE_MINUS_SRC_COLOR" 0x0301,
        SrcAlpha = "GL_SRC_ALPHA" 0x0302,
        OneMinusSrcAlpha = "GL_ONE_MINUS_SRC_ALPHA" 0x0303,
    }
}

impl CombineSource {
    /// The unit that this names outright.
    pub(crate) fn crossbar_unit(self) -> Option<usize> {
        (self as usize <= Self::Texture7 as usize).then_some(self as usize)
    }
}

impl CombineOperand {
    pub(crate) fn takes_alpha(self) -> bool {
        matches!(self, Self::SrcAlpha | Self::OneMinusSrcAlpha)
    }

    pub(crate) fn inverts(self) -> bool {
        matches!(self, Self::OneMinusSrcColor | Self::OneMinusSrcAlpha)
    }
}

/// One input of a combiner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CombineArgument {
    /// Where it comes from.
    pub source: CombineSource,
    /// What is taken of it.
    pub operand: CombineOperand,
}

/// The arithmetic of one stage, for colour or for alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combiner {
    /// What is computed.
    pub function: CombineFunction,
    /// From what.
    pub arguments: [CombineArgument; 3],
    /// What the result is multiplied by: 1, 2 or 4.
    pub scale: u8,
}

impl std::hash::Hash for Combiner {
    /// As one word, since each change of shader hashes a few.
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let [[a, b], [c, d], [e, f]] = self.arguments.map(|it| [it.source as u8, it.operand as u8]);
        hasher.write_u64(u64::from_ne_bytes([a, b, c, d, e, f, self.function as u8, self.scale]));
    }
}

impl Combiner {
    /// Stands in for the arguments that a function ignores, so that equal combiners compare equal.
    const UNUSED: CombineArgument =
        CombineArgument { source: CombineSource::Constant, operand: CombineOperand::SrcAlpha };

    #[inline]
    fn new(function: CombineFunction, operand: CombineOperand, sources: &[CombineSource]) -> Self {
        let argument = |index| {
            sources.get(index).map_or(Self::UNUSED, |&source| CombineArgument { source, operand })
        };
        Self { function, arguments: std::array::from_fn(argument), scale: 1 }
    }

    /// The arguments that the function reads.
    #[inline]
    pub(crate) fn inputs(&self) -> &[CombineArgument] {
        &self.arguments[..match self.function {
            CombineFunction::Replace => 1,
            CombineFunction::Interpolate => 3,
            _ => 2,
        }]
    }

    fn canonical(mut self) -> Self {
        let used = self.inputs().len();
        self.arguments[used..].fill(Self::UNUSED);
        self
    }
}

/// A unit's texture environment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    /// The mode.
    pub mode: EnvMode,
    /// The constant colour.
    pub color: Vec4,
    /// The colour's arithmetic in the `Combine` mode.
    pub rgb: Combiner,
    /// Alpha's arithmetic in the `Combine` mode.
    pub alpha: Combiner,
    /// What is added to the level of detail.
    pub lod_bias: f32,
    /// Whether point sprites replace this unit's coordinates.
    pub coord_replace: bool,
}

/// One field of an [`Environment`], as `glTexEnv` sets it. Arguments count from 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TexEnv {
    /// `GL_TEXTURE_ENV_MODE`
    Mode(EnvMode),
    /// `GL_TEXTURE_ENV_COLOR`
    Color(Vec4),
    /// `GL_COMBINE_RGB`
    CombineRgb(CombineFunction),
    /// `GL_COMBINE_ALPHA`
    CombineAlpha(CombineFunction),
    /// `GL_SRC0_RGB` and its siblings
    SourceRgb(usize, CombineSource),
    /// `GL_SRC0_ALPHA` and its siblings
    SourceAlpha(usize, CombineSource),
    /// `GL_OPERAND0_RGB` and its siblings
    OperandRgb(usize, CombineOperand),
    /// `GL_OPERAND0_ALPHA` and its siblings
    OperandAlpha(usize, CombineOperand),
    /// `GL_RGB_SCALE`
    RgbScale(f32),
    /// `GL_ALPHA_SCALE`
    AlphaScale(f32),
    /// `GL_TEXTURE_LOD_BIAS` of `GL_TEXTURE_FILTER_CONTROL`
    LodBias(f32),
    /// `GL_COORD_REPLACE` of `GL_POINT_SPRITE`
    CoordReplace(bool),
}

impl Default for Environment {
    fn default() -> Self {
        let sources = [CombineSource::Texture, CombineSource::Previous];
        let combiner = |operand| Combiner::new(CombineFunction::Modulate, operand, &sources);
        Self {
            mode: EnvMode::Modulate,
            color: Vec4::ZERO,
            rgb: combiner(CombineOperand::SrcColor),
            alpha: combiner(CombineOperand::SrcAlpha),
            lod_bias: 0.0,
            coord_replace: false,
        }
    }
}

impl Environment {
    #[inline]
    pub(crate) fn set(&mut self, parameter: TexEnv) -> Checked<bool> {
        fn argument(combiner: &mut Combiner, index: usize) -> Checked<&mut CombineArgument> {
            combiner.arguments.get_mut(index).ok_or(InvalidEnum.because("no such argument"))
        }
        fn scale(scale: f32) -> Checked<u8> {
            InvalidValue.unless([1.0, 2.0, 4.0].contains(&scale), "a scale is 1, 2 or 4")?;
            Ok(scale as u8)
        }
        use TexEnv::*;
        Ok(match parameter {
            Mode(mode) => assign(&mut self.mode, mode),
            Color(color) => assign(&mut self.color, saturate_color(color)),
            CombineRgb(function) => assign(&mut self.rgb.function, function),
            CombineAlpha(function) => {
                let dot = matches!(function, CombineFunction::Dot3Rgb | CombineFunction::Dot3Rgba);
                InvalidEnum.unless(!dot, "alpha has no dot product")?;
                assign(&mut self.alpha.function, function)
            }
            SourceRgb(at, source) => assign(&mut argument(&mut self.rgb, at)?.source, source),
            SourceAlpha(at, source) => assign(&mut argument(&mut self.alpha, at)?.source, source),
            OperandRgb(at, operand) => assign(&mut argument(&mut self.rgb, at)?.operand, operand),
            OperandAlpha(at, operand) => {
                InvalidEnum.unless(operand.takes_alpha(), "alpha cannot take a colour operand")?;
                assign(&mut argument(&mut self.alpha, at)?.operand, operand)
            }
            RgbScale(factor) => assign(&mut self.rgb.scale, scale(factor)?),
            AlphaScale(factor) => assign(&mut self.alpha.scale, scale(factor)?),
            LodBias(bias) => assign(&mut self.lod_bias, bias),
            CoordReplace(on) => assign(&mut self.coord_replace, on),
        })
    }

    /// The combiners for colour and alpha that do what this environment does to `format`.
    ///
    /// This is tables 3.22 and 3.23 of the OpenGL 1.5 specification. Texels without alpha are
    /// stored with an alpha of 1, so most modes need not tell such formats apart.
    #[inline]
    pub(crate) fn combiners(&self, format: BaseFormat) -> [Combiner; 2] {
        use CombineFunction::{Add, Interpolate, Modulate, Replace};
        use CombineSource::{Constant, Previous, Texture};
        let rgb = |function, from: &[_]| Combiner::new(function, CombineOperand::SrcColor, from);
        let alpha = |function, from: &[_]| Combiner::new(function, CombineOperand::SrcAlpha, from);

        let format = if matches!(format, BaseFormat::Red | BaseFormat::Rg) {
            BaseFormat::Rgb
        } else {
            format
        };
        let color = match (self.mode, format) {
            (EnvMode::Combine, _) => self.rgb.canonical(),
            (_, BaseFormat::Alpha) => rgb(Replace, &[Previous]),
            (EnvMode::Modulate, _) => rgb(Modulate, &[Texture, Previous]),
            (EnvMode::Replace, _) | (EnvMode::Decal, BaseFormat::Rgb) => rgb(Replace, &[Texture]),
            (EnvMode::Decal, BaseFormat::Rgba) => {
                let mut decal = rgb(Interpolate, &[Texture, Previous, Texture]);
                decal.arguments[2].operand = CombineOperand::SrcAlpha;
                decal
            }
            (EnvMode::Decal, _) => rgb(Replace, &[Previous]),
            (EnvMode::Blend, _) => rgb(Interpolate, &[Constant, Previous, Texture]),
            (EnvMode::Add, _) => rgb(Add, &[Texture, Previous]),
        };
        let opacity = match (self.mode, format) {
            (EnvMode::Combine, _) if color.function == CombineFunction::Dot3Rgba => {
                Combiner { scale: self.alpha.scale, ..color }
            }
            (EnvMode::Combine, _) => self.alpha.canonical(),
            (EnvMode::Decal, _) | (EnvMode::Replace, BaseFormat::Rgb | BaseFormat::Luminance) => {
                alpha(Replace, &[Previous])
            }
            (EnvMode::Replace, _) => alpha(Replace, &[Texture]),
            (EnvMode::Blend, BaseFormat::Intensity) => {
                alpha(Interpolate, &[Constant, Previous, Texture])
            }
            (EnvMode::Add, BaseFormat::Intensity) => alpha(Add, &[Texture, Previous]),
            _ => alpha(Modulate, &[Texture, Previous]),
        };
        [color, opacity]
    }

    /// The combiners of a stage that changes nothing.
    pub(crate) fn pass_through() -> [Combiner; 2] {
        [CombineOperand::SrcColor, CombineOperand::SrcAlpha].map(|operand| {
            Combiner::new(CombineFunction::Replace, operand, &[CombineSource::Previous])
        })
    }
}
