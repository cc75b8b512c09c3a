//! What a framebuffer has.

use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, FramebufferInfo, PixelFormat, Swizzle};
use glow::*;

/// One of a framebuffer's buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Buffer {
    Color,
    Depth,
    Stencil,
}

impl Buffer {
    /// What an image of `format` is read from or drawn to.
    pub fn addressed_by(format: PixelFormat) -> &'static [Self] {
        match format {
            PixelFormat::DepthComponent => &[Self::Depth],
            PixelFormat::StencilIndex => &[Self::Stencil],
            PixelFormat::DepthStencil => &[Self::Depth, Self::Stencil],
            _ => &[Self::Color],
        }
    }

    pub fn bit(self) -> u32 {
        [COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Description {
    pub info: FramebufferInfo,
    /// A window resolves its samples by itself.
    pub is_window: bool,
    pub is_stereo: bool,
    /// That of a host's object, if it has a renderbuffer to tell by.
    pub size: Option<[u32; 2]>,
    /// By [`Buffer`], the driver's format, or 0 if there is no such buffer.
    pub(in crate::backend) formats: [u32; 3],
    /// From the driver's colours to those that reading yields.
    pub(in crate::backend) view: Swizzle,
}

impl Description {
    pub const NOTHING: Self = Self {
        info: FramebufferInfo {
            color_bits: [0; 4],
            depth_bits: 0,
            stencil_bits: 0,
            samples: 0,
            double_buffered: false,
        },
        is_window: false,
        is_stereo: false,
        size: None,
        formats: [NONE; 3],
        view: Swizzle::IDENTITY,
    };

    pub fn has(&self, buffer: Buffer) -> bool {
        self.format(buffer) != NONE
    }

    pub(in crate::backend) fn format(&self, buffer: Buffer) -> u32 {
        self.formats[buffer as usize]
    }

    pub(in crate::backend) fn has_float_depths(&self) -> bool {
        matches!(self.format(Buffer::Depth), DEPTH_COMPONENT32F | DEPTH32F_STENCIL8)
    }

    /// Refuses unless it has every buffer that an image of `format` addresses.
    pub fn check_has(&self, format: PixelFormat) -> Checked {
        Buffer::addressed_by(format).iter().try_for_each(|&buffer| {
            let cause = match buffer {
                Buffer::Color => "the framebuffer has no colour buffer",
                Buffer::Depth => "the framebuffer has no depth buffer",
                Buffer::Stencil => "the framebuffer has no stencil buffer",
            };
            InvalidOperation.unless(self.has(buffer), cause)
        })
    }

    /// Describes the framebuffer that is bound for drawing. GL tells no formats, only their bits.
    pub(super) fn ask(gl: &Context, is_window: bool) -> Self {
        let desktop = !gl.version().is_embedded;
        // SAFETY: the context is current, and each question is asked of the API that has it.
        unsafe {
            if gl.check_framebuffer_status(DRAW_FRAMEBUFFER) != FRAMEBUFFER_COMPLETE {
                return Self::NOTHING;
            }
            let count = |parameter| gl.get_parameter_i32(parameter).max(0) as u32;
            let double_buffered = is_window && (!desktop || count(DOUBLEBUFFER) != 0);
            let [color, depth, stencil] = match (is_window, double_buffered) {
                (true, true) => [BACK_LEFT, DEPTH, STENCIL],
                (true, false) => [FRONT_LEFT, DEPTH, STENCIL],
                _ => [COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, STENCIL_ATTACHMENT],
            };
            let ask = |attachment, what| {
                gl.get_framebuffer_attachment_parameter_i32(DRAW_FRAMEBUFFER, attachment, what)
                    as u32
            };
            let bits = |attachment, on_desktop, on_gles| match desktop {
                true if ask(attachment, FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == NONE => 0,
                true => ask(attachment, on_desktop),
                false => count(on_gles),
            };
            let info = FramebufferInfo {
                color_bits: [0, 1, 2, 3]
                    .map(|at| bits(color, FRAMEBUFFER_ATTACHMENT_RED_SIZE + at, RED_BITS + at)),
                depth_bits: bits(depth, FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, DEPTH_BITS),
                stencil_bits: bits(stencil, FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, STENCIL_BITS),
                samples: count(SAMPLES),
                double_buffered,
            };
            let color_is = |what, value| !is_window && ask(color, what) == value;
            let color_format = match info.color_bits {
                [0, 0, 0, 0] => NONE,
                [4, ..] => RGBA4,
                [5, 5, ..] => RGB5_A1,
                [5, ..] => RGB565,
                [10, ..] => RGB10_A2,
                [11, ..] => R11F_G11F_B10F,
                [16, ..]
                    if color_is(FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, UNSIGNED_NORMALIZED) =>
                {
                    RGBA16
                }
                [16, ..] => RGBA16F,
                [32, ..] => RGBA32F,
                [_, 0, ..] => R8,
                [_, _, 0, _] => RG8,
                [.., 0] => RGB8,
                _ if color_is(FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, SRGB) => SRGB8_ALPHA8,
                _ => RGBA8,
            };
            let held = match depth_stencil_format(&info) {
                // A window's depths are integers. GLES has no name for 32 bits of them, but makes a
                // texture of the size that its pixel type has.
                DEPTH_COMPONENT32F if is_window && desktop => DEPTH_COMPONENT32,
                DEPTH_COMPONENT32F if is_window => DEPTH_COMPONENT,
                format => format,
            };
            let [depth, stencil] =
                [info.depth_bits, info.stencil_bits].map(|bits| if bits > 0 { held } else { NONE });
            let is_stereo = is_window && desktop && count(STEREO) != 0;
            let formats = [color_format, depth, stencil];
            Self { info, is_window, is_stereo, formats, ..Self::NOTHING }
        }
    }
}

/// The pixels that all renderbuffers of the object that is bound for drawing have. GLES 3.0 tells no
/// texture's size, and WebGL no object's name.
#[cfg(not(target_family = "wasm"))]
pub(super) fn size_of_renderbuffers(gl: &Context) -> Option<[u32; 2]> {
    // SAFETY: the context is current, and the names are those that it has just given.
    unsafe {
        let held = gl.get_parameter_renderbuffer(RENDERBUFFER_BINDING);
        let size_at = |point| {
            let ask =
                |what| gl.get_framebuffer_attachment_parameter_i32(DRAW_FRAMEBUFFER, point, what);
            let name = (ask(FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) as u32 == RENDERBUFFER)
                .then(|| ask(FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) as u32)?;
            gl.bind_renderbuffer(RENDERBUFFER, name.try_into().ok().map(NativeRenderbuffer));
            let side = |what| gl.get_renderbuffer_parameter_i32(RENDERBUFFER, what) as u32;
            Some(glam::uvec2(side(RENDERBUFFER_WIDTH), side(RENDERBUFFER_HEIGHT)))
        };
        let points = [COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, STENCIL_ATTACHMENT];
        let size = points.into_iter().filter_map(size_at).reduce(glam::UVec2::min);
        gl.bind_renderbuffer(RENDERBUFFER, held);
        size.map(Into::into)
    }
}

fn depth_stencil_format(info: &FramebufferInfo) -> u32 {
    match (info.depth_bits, info.stencil_bits) {
        (0, _) => STENCIL_INDEX8,
        (..=16, 0) => DEPTH_COMPONENT16,
        (..=24, 0) => DEPTH_COMPONENT24,
        (..=24, _) => DEPTH24_STENCIL8,
        (_, 0) => DEPTH_COMPONENT32F,
        _ => DEPTH32F_STENCIL8,
    }
}
