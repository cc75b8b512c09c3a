//! The driver's formats: which it has, and what it calls them.

use crate::pixels::{Encoding, RGBA8 as BYTES};
use crate::texture::{Level, Storage};
use crate::vocabulary::limits::DRAW_BUFFERS;
use crate::vocabulary::{GlEnum, ImageSupport, PixelFormat, PixelType, Precision};
use glow::*;

impl ImageSupport {
    pub(super) fn query(gl: &Context) -> Self {
        let desktop = !gl.version().is_embedded;
        // SAFETY: the context is current.
        let count = |parameter| unsafe { gl.get_parameter_i32(parameter) }.max(0) as u32;
        // WebGL leaves out `GL_`, and has its own vendor's name for some.
        let has =
            |suffix: &str| gl.supported_extensions().iter().any(|name| name.ends_with(suffix));
        let floats = desktop || has("EXT_color_buffer_float") && has("OES_texture_float_linear");
        let draw_buffers = count(MAX_DRAW_BUFFERS).min(count(MAX_COLOR_ATTACHMENTS)) as usize;
        let native = !cfg!(target_family = "wasm");
        Self {
            max_renderbuffer_size: count(MAX_RENDERBUFFER_SIZE),
            max_samples: count(MAX_SAMPLES),
            max_draw_buffers: draw_buffers.min(DRAW_BUFFERS),
            floats,
            blends_floats: desktop || floats && has("EXT_float_blend"),
            // glow does not switch this one on in a browser.
            unorm16: desktop || native && has("EXT_texture_norm16"),
            swizzles: native,
            s3tc: has("EXT_texture_compression_s3tc") || has("WEBGL_compressed_texture_s3tc"),
            srgb_switch: !desktop && has("EXT_sRGB_write_control"),
            converts: desktop,
        }
    }
}

impl Level {
    pub(super) fn gl_format(&self) -> u32 {
        let (channels, precision) = match self.storage {
            Storage::Plain { channels, precision } => (usize::from(channels), precision),
            // Without a size, which drivers take from the type.
            Storage::AsGiven((PixelFormat::Rgb, _)) => return RGB,
            Storage::AsGiven(_) => return RGBA,
            Storage::Blocks => return self.format.to_gl(),
        };
        let by_channels = match precision {
            Precision::Unorm8 => [R8, RG8, RGB8, RGBA8],
            Precision::Srgb8 => [SRGB8, SRGB8, SRGB8, SRGB8_ALPHA8],
            Precision::Unorm10 => [RGB10_A2; 4],
            Precision::Unorm16 => [R16, RG16, RGB16, RGBA16],
            Precision::Half => [R16F, RG16F, RGB16F, RGBA16F],
            Precision::Float => [R32F, RG32F, RGB32F, RGBA32F],
            Precision::Depth16 => [DEPTH_COMPONENT16; 4],
            Precision::Depth24 => [DEPTH_COMPONENT24; 4],
            Precision::Depth32 => [DEPTH_COMPONENT32; 4],
            Precision::Depth24Stencil8 => [DEPTH24_STENCIL8; 4],
            Precision::DepthFloat => [DEPTH_COMPONENT32F; 4],
            Precision::DepthFloatStencil8 => [DEPTH32F_STENCIL8; 4],
            Precision::Stencil8 => [STENCIL_INDEX8; 4],
        };
        by_channels[channels - 1]
    }
}

/// What GLES can read a colour buffer of `format` as, and what loses nothing of it.
pub(super) fn readable_as(format: u32) -> Encoding {
    let ty = match format {
        RGB10_A2 => PixelType::UnsignedInt2101010Rev,
        R16 | RG16 | RGB16 | RGBA16 => PixelType::UnsignedShort,
        R16F | RG16F | RGB16F | RGBA16F | R11F_G11F_B10F => PixelType::Float,
        R32F | RG32F | RGB32F | RGBA32F => PixelType::Float,
        _ => return BYTES,
    };
    (PixelFormat::Rgba, ty)
}

pub(super) fn is_srgb(format: u32) -> bool {
    matches!(format, SRGB8 | SRGB8_ALPHA8)
}

/// Where a buffer of `format` is attached, and the pixel format and type that a texture of it is
/// made with.
pub(super) fn layout_of(format: u32) -> [u32; 3] {
    match format {
        STENCIL_INDEX8 => [STENCIL_ATTACHMENT, STENCIL_INDEX, UNSIGNED_BYTE],
        DEPTH24_STENCIL8 => [DEPTH_STENCIL_ATTACHMENT, DEPTH_STENCIL, UNSIGNED_INT_24_8],
        DEPTH32F_STENCIL8 => {
            [DEPTH_STENCIL_ATTACHMENT, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV]
        }
        DEPTH_COMPONENT32F => [DEPTH_ATTACHMENT, DEPTH_COMPONENT, FLOAT],
        DEPTH_COMPONENT | DEPTH_COMPONENT16..=DEPTH_COMPONENT32 => {
            [DEPTH_ATTACHMENT, DEPTH_COMPONENT, UNSIGNED_INT]
        }
        RGB8 | RGB565 => [COLOR_ATTACHMENT0, RGB, UNSIGNED_BYTE],
        _ => [COLOR_ATTACHMENT0, RGBA, readable_as(format).1.to_gl()],
    }
}
