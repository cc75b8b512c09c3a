//! The tests that a fragment passes, and how it is merged into the framebuffer.

use super::framebuffer::DrawBuffer;
use glam::Vec4;

gl_enum! {
    /// A comparison of an incoming value, on the left, with a stored one.
    Compare {
        Never = "GL_NEVER" 0x0200,
        Less = "GL_LESS" 0x0201,
        Equal = "GL_EQUAL" 0x0202,
        LessEqual = "GL_LEQUAL" 0x0203,
        Greater = "GL_GREATER" 0x0204,
        NotEqual = "GL_NOTEQUAL" 0x0205,
        GreaterEqual = "GL_GEQUAL" 0x0206,
        Always = "GL_ALWAYS" 0x0207,
    }

    /// What happens to a stencil value.
    StencilOp {
        Keep = "GL_KEEP" 0x1E00,
        Zero = "GL_ZERO" 0x0000,
        Replace = "GL_REPLACE" 0x1E01,
        Increment = "GL_INCR" 0x1E02,
        Decrement = "GL_DECR" 0x1E03,
        Invert = "GL_INVERT" 0x150A,
        IncrementWrap = "GL_INCR_WRAP" 0x8507,
        DecrementWrap = "GL_DECR_WRAP" 0x8508,
    }

    /// What blending multiplies the source or the destination by.
    BlendFactor {
        Zero = "GL_ZERO" 0x0000,
        One = "GL_ONE" 0x0001,
        SrcColor = "GL_SRC_COLOR" 0x0300,
        OneMinusSrcColor = "GL_ONE_MINUS_SRC_COLOR" 0x0301,
        SrcAlpha = "GL_SRC_ALPHA" 0x0302,
        OneMinusSrcAlpha = "GL_ONE_MINUS_SRC_ALPHA" 0x0303,
        DstAlpha = "GL_DST_ALPHA" 0x0304,
        OneMinusDstAlpha = "GL_ONE_MINUS_DST_ALPHA" 0x0305,
        DstColor = "GL_DST_COLOR" 0x0306,
        OneMinusDstColor = "GL_ONE_MINUS_DST_COLOR" 0x0307,
        SrcAlphaSaturate = "GL_SRC_ALPHA_SATURATE" 0x0308,
        ConstantColor = "GL_CONSTANT_COLOR" 0x8001,
        OneMinusConstantColor = "GL_ONE_MINUS_CONSTANT_COLOR" 0x8002,
        ConstantAlpha = "GL_CONSTANT_ALPHA" 0x8003,
        OneMinusConstantAlpha = "GL_ONE_MINUS_CONSTANT_ALPHA" 0x8004,
    }

    /// How blending joins the source and the destination.
    #[derive(Default)]
    BlendEquation {
        #[default]
        Add = "GL_FUNC_ADD" 0x8006,
        Subtract = "GL_FUNC_SUBTRACT" 0x800A,
        ReverseSubtract = "GL_FUNC_REVERSE_SUBTRACT" 0x800B,
        Min = "GL_MIN" 0x8007,
        Max = "GL_MAX" 0x8008,
    }

    /// A bitwise operation on the source and the destination.
    LogicOp {
        Clear = "GL_CLEAR" 0x1500,
        And = "GL_AND" 0x1501,
        AndReverse = "GL_AND_REVERSE" 0x1502,
        Copy = "GL_COPY" 0x1503,
        AndInverted = "GL_AND_INVERTED" 0x1504,
        Noop = "GL_NOOP" 0x1505,
        Xor = "GL_XOR" 0x1506,
        Or = "GL_OR" 0x1507,
        Nor = "GL_NOR" 0x1508,
        Equiv = "GL_EQUIV" 0x1509,
        Invert = "GL_INVERT" 0x150A,
        OrReverse = "GL_OR_REVERSE" 0x150B,
        CopyInverted = "GL_COPY_INVERTED" 0x150C,
        OrInverted = "GL_OR_INVERTED" 0x150D,
        Nand = "GL_NAND" 0x150E,
        Set = "GL_SET" 0x150F,
    }
}

/// The share of a pixel's samples that a fragment may cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SampleCoverage {
    /// The share, from 0 to 1.
    pub value: f32,
    /// Whether the other samples are meant.
    pub invert: bool,
}

impl Default for SampleCoverage {
    fn default() -> Self {
        Self { value: 1.0, invert: false }
    }
}

/// The comparison of the stencil test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilFunc {
    /// How the reference must compare with the stored value.
    pub compare: Compare,
    /// The reference.
    pub reference: i32,
    /// The bits that are compared.
    pub mask: u32,
}

/// What the stencil test does after each outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilOps {
    /// The stencil test failed.
    pub fail: StencilOp,
    /// It passed, but the depth test failed.
    pub depth_fail: StencilOp,
    /// Both passed.
    pub pass: StencilOp,
}

/// The stencil test of one side of polygons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilSide {
    /// The comparison.
    pub func: StencilFunc,
    /// The updates.
    pub ops: StencilOps,
    /// The bits that can be written.
    pub write_mask: u32,
}

impl Default for StencilSide {
    fn default() -> Self {
        Stencil::default().front()
    }
}

/// The stencil buffer's state, with the test of everything but back-facing polygons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// The comparison.
    pub func: StencilFunc,
    /// The updates.
    pub ops: StencilOps,
    /// The bits that can be written.
    pub write_mask: u32,
    /// What a clear writes.
    pub clear: i32,
}

impl Stencil {
    /// The test alone.
    pub fn front(&self) -> StencilSide {
        StencilSide { func: self.func, ops: self.ops, write_mask: self.write_mask }
    }
}

impl Default for Stencil {
    fn default() -> Self {
        let keep = StencilOp::Keep;
        Self {
            func: StencilFunc { compare: Compare::Always, reference: 0, mask: !0 },
            ops: StencilOps { fail: keep, depth_fail: keep, pass: keep },
            write_mask: !0,
            clear: 0,
        }
    }
}

/// The depth buffer's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    /// How a fragment's depth must compare with the stored one.
    pub func: Compare,
    /// Whether depth is written.
    pub write: bool,
    /// What a clear writes.
    pub clear: f64,
}

impl Default for Depth {
    fn default() -> Self {
        Self { func: Compare::Less, write: true, clear: 1.0 }
    }
}

/// The four factors of blending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlendFunc {
    /// For the fragment's colour.
    pub src_rgb: BlendFactor,
    /// For the stored colour.
    pub dst_rgb: BlendFactor,
    /// For the fragment's alpha.
    pub src_alpha: BlendFactor,
    /// For the stored alpha.
    pub dst_alpha: BlendFactor,
}

impl BlendFunc {
    /// The same factors for colour and alpha.
    pub const fn new(src: BlendFactor, dst: BlendFactor) -> Self {
        Self { src_rgb: src, dst_rgb: dst, src_alpha: src, dst_alpha: dst }
    }

    /// Whether one colour factor is the constant colour and the other the constant alpha.
    pub(crate) fn mixes_constants(&self) -> bool {
        use BlendFactor::*;
        let uses =
            |kind: [BlendFactor; 2]| kind.contains(&self.src_rgb) || kind.contains(&self.dst_rgb);
        uses([ConstantColor, OneMinusConstantColor]) && uses([ConstantAlpha, OneMinusConstantAlpha])
    }
}

/// How blending works while it is enabled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The factors.
    pub func: BlendFunc,
    /// The equation for red, green and blue.
    pub equation: BlendEquation,
    /// The colour of the constant factors.
    pub color: Vec4,
}

/// The colour buffer's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorBuffer {
    /// How a fragment's alpha must compare with `alpha_reference`.
    pub alpha_func: Compare,
    /// The alpha test's reference.
    pub alpha_reference: f32,
    /// Blending.
    pub blend: Blend,
    /// The logic op.
    pub logic_op: LogicOp,
    /// Whether red, green, blue and alpha are written.
    pub mask: [bool; 4],
    /// What a clear writes.
    pub clear: Vec4,
    /// The buffers that are drawn to.
    pub draw_buffer: DrawBuffer,
    /// The write mask of colour-index mode, which is kept but never used.
    pub index_mask: u32,
    /// The clear value of colour-index mode, likewise.
    pub index_clear: f32,
}

impl Default for ColorBuffer {
    fn default() -> Self {
        Self {
            alpha_func: Compare::Always,
            alpha_reference: 0.0,
            blend: Blend {
                func: BlendFunc::new(BlendFactor::One, BlendFactor::Zero),
                equation: BlendEquation::Add,
                color: Vec4::ZERO,
            },
            logic_op: LogicOp::Copy,
            mask: [true; 4],
            clear: Vec4::ZERO,
            draw_buffer: DrawBuffer::default(),
            index_mask: !0,
            index_clear: 0.0,
        }
    }
}
