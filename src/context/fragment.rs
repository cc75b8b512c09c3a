//! The per-fragment tests, blending, write masks and clear values.

use super::layer::Context;
use crate::renderer::{Access, Dirty};
use crate::state::{
    BlendEquation, BlendFactor, BlendFunc, Compare, Face, LogicOp, Rect, SampleCoverage, Side,
    State, StencilFunc, StencilOp, StencilOps,
};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use crate::vocabulary::{assign, saturate, saturate_color};
use glam::Vec4;

impl Context {
    /// Sets the box outside which nothing is drawn while the scissor test is enabled.
    #[doc(alias = "glScissor")]
    #[track_caller]
    pub fn scissor(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.update("scissor", Dirty::RASTER, move |gl| {
            InvalidValue.unless(width >= 0 && height >= 0, "the size is negative")?;
            Ok(assign(&mut gl.state.scissor, Rect { x, y, width, height }))
        });
    }

    /// Sets the share of each pixel's samples that is drawn while sample coverage is enabled.
    #[doc(alias = "glSampleCoverage")]
    #[track_caller]
    pub fn sample_coverage(&mut self, value: f32, invert: bool) {
        let coverage = SampleCoverage { value: saturate(value), invert };
        self.set("sample_coverage", Dirty::RASTER, |state| &mut state.sample_coverage, coverage);
    }

    /// Sets how a fragment's alpha must compare with `reference` while the alpha test is enabled.
    #[doc(alias = "glAlphaFunc")]
    #[inline]
    #[track_caller]
    pub fn alpha_func(&mut self, func: Compare, reference: f32) {
        self.update("alpha_func", Dirty::PROGRAM, move |gl| {
            let buffer = &mut gl.state.color_buffer;
            Ok(assign(&mut buffer.alpha_func, func)
                | assign(&mut buffer.alpha_reference, saturate(reference)))
        });
    }

    /// Sets the comparison of the stencil test.
    #[doc(alias = "glStencilFunc")]
    #[track_caller]
    pub fn stencil_func(&mut self, compare: Compare, reference: i32, mask: u32) {
        self.stencil_func_separate(Face::FrontAndBack, compare, reference, mask);
    }

    /// Like [`stencil_func`](Self::stencil_func), for polygons that show `face`. Points, lines and
    /// pixels count as front.
    #[doc(alias = "glStencilFuncSeparate")]
    #[track_caller]
    pub fn stencil_func_separate(
        &mut self,
        face: Face,
        compare: Compare,
        reference: i32,
        mask: u32,
    ) {
        let func = StencilFunc { compare, reference, mask };
        self.set_sides("stencil_func", face, func, |state| {
            [&mut state.stencil.func, &mut state.back_stencil.func]
        });
    }

    /// Sets what happens to the stencil value when its test fails, when the depth test fails, and
    /// when both pass.
    #[doc(alias = "glStencilOp")]
    #[track_caller]
    pub fn stencil_op(&mut self, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp) {
        self.stencil_op_separate(Face::FrontAndBack, fail, depth_fail, pass);
    }

    /// Like [`stencil_op`](Self::stencil_op), for polygons that show `face`.
    #[doc(alias = "glStencilOpSeparate")]
    #[track_caller]
    pub fn stencil_op_separate(
        &mut self,
        face: Face,
        fail: StencilOp,
        depth_fail: StencilOp,
        pass: StencilOp,
    ) {
        self.set_sides("stencil_op", face, StencilOps { fail, depth_fail, pass }, |state| {
            [&mut state.stencil.ops, &mut state.back_stencil.ops]
        });
    }

    /// Sets the stencil bits that can be written.
    #[doc(alias = "glStencilMask")]
    #[track_caller]
    pub fn stencil_mask(&mut self, mask: u32) {
        self.stencil_mask_separate(Face::FrontAndBack, mask);
    }

    /// Like [`stencil_mask`](Self::stencil_mask), for polygons that show `face`. A clear obeys the
    /// front's.
    #[doc(alias = "glStencilMaskSeparate")]
    #[track_caller]
    pub fn stencil_mask_separate(&mut self, face: Face, mask: u32) {
        self.set_sides("stencil_mask", face, mask, |state| {
            [&mut state.stencil.write_mask, &mut state.back_stencil.write_mask]
        });
    }

    /// A command that stores `value` in those of the front's and the back's `fields` that `face` names.
    #[track_caller]
    fn set_sides<T: Copy + PartialEq + Send + Sync + 'static>(
        &mut self,
        call: &'static str,
        face: Face,
        value: T,
        fields: fn(&mut State) -> [&mut T; 2],
    ) {
        self.update(call, Dirty::RASTER, move |gl| {
            let [front, back] = fields(&mut gl.state);
            Ok((face.includes(Side::Front) && assign(front, value))
                | (face.includes(Side::Back) && assign(back, value)))
        });
    }

    /// Sets the comparison of the depth test.
    #[doc(alias = "glDepthFunc")]
    #[inline]
    #[track_caller]
    pub fn depth_func(&mut self, func: Compare) {
        self.set("depth_func", Dirty::RASTER, |state| &mut state.depth.func, func);
    }

    /// Sets whether depth is written.
    #[doc(alias = "glDepthMask")]
    #[inline]
    #[track_caller]
    pub fn depth_mask(&mut self, write: bool) {
        self.set("depth_mask", Dirty::RASTER, |state| &mut state.depth.write, write);
    }

    /// Sets what blending multiplies the fragment and the stored colour by.
    #[doc(alias = "glBlendFunc")]
    #[inline]
    #[track_caller]
    pub fn blend_func(&mut self, src: BlendFactor, dst: BlendFactor) {
        self.blend_func_separate(BlendFunc::new(src, dst));
    }

    /// Like [`blend_func`](Self::blend_func), with factors of its own for alpha.
    #[doc(alias = "glBlendFuncSeparate")]
    #[inline]
    #[track_caller]
    pub fn blend_func_separate(&mut self, func: BlendFunc) {
        self.update("blend_func", Dirty::RASTER, move |gl| {
            let valid = ![func.dst_rgb, func.dst_alpha].contains(&BlendFactor::SrcAlphaSaturate);
            InvalidEnum.unless(valid, "SrcAlphaSaturate is for the source only")?;
            let allowed = !cfg!(target_family = "wasm") || !func.mixes_constants();
            InvalidOperation
                .unless(allowed, "WebGL cannot blend by constant colour and alpha at once")?;
            Ok(assign(&mut gl.state.color_buffer.blend.func, func))
        });
    }

    /// Sets how blending joins the fragment and the stored colour.
    #[doc(alias = "glBlendEquation")]
    #[track_caller]
    pub fn blend_equation(&mut self, equation: BlendEquation) {
        self.blend_equation_separate(equation, equation);
    }

    /// Like [`blend_equation`](Self::blend_equation), with an equation of its own for alpha.
    #[doc(alias = "glBlendEquationSeparate")]
    #[track_caller]
    pub fn blend_equation_separate(&mut self, rgb: BlendEquation, alpha: BlendEquation) {
        self.update("blend_equation", Dirty::RASTER, move |gl| {
            Ok(assign(&mut gl.state.color_buffer.blend.equation, rgb)
                | assign(&mut gl.state.alpha_equation, alpha))
        });
    }

    /// Sets the colour of the constant blend factors.
    #[doc(alias = "glBlendColor")]
    #[track_caller]
    pub fn blend_color(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        let color = saturate_color(Vec4::new(red, green, blue, alpha));
        self.set("blend_color", Dirty::RASTER, |state| &mut state.color_buffer.blend.color, color);
    }

    /// Sets the operation that replaces blending while the colour logic op is enabled.
    ///
    /// Where the driver [has none](crate::Capabilities::logic_op) it is emulated: exactly, but with
    /// several passes and a wait for the GPU wherever primitives overlap.
    #[doc(alias = "glLogicOp")]
    #[track_caller]
    pub fn logic_op(&mut self, op: LogicOp) {
        self.update("logic_op", Dirty::RASTER, move |gl| {
            if !gl.capabilities().logic_op {
                gl.renderer.access(Access::Unseen)?.allow_rehearsals();
            }
            Ok(assign(&mut gl.state.color_buffer.logic_op, op))
        });
    }

    /// Sets whether red, green, blue and alpha are written.
    #[doc(alias = "glColorMask")]
    #[track_caller]
    pub fn color_mask(&mut self, mask: [bool; 4]) {
        self.set("color_mask", Dirty::RASTER, |state| &mut state.color_buffer.mask, mask);
    }

    /// Sets what a clear writes to the colour buffer.
    #[doc(alias = "glClearColor")]
    #[track_caller]
    pub fn clear_color(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        let color = saturate_color(Vec4::new(red, green, blue, alpha));
        self.set("clear_color", Dirty::empty(), |state| &mut state.color_buffer.clear, color);
    }

    /// Sets what a clear writes to the depth buffer.
    #[doc(alias = "glClearDepth")]
    #[track_caller]
    pub fn clear_depth(&mut self, depth: f64) {
        let depth = if depth > 0.0 { depth.min(1.0) } else { 0.0 };
        self.set("clear_depth", Dirty::empty(), |state| &mut state.depth.clear, depth);
    }

    /// Sets what a clear writes to the stencil buffer.
    #[doc(alias = "glClearStencil")]
    #[track_caller]
    pub fn clear_stencil(&mut self, value: i32) {
        self.set("clear_stencil", Dirty::empty(), |state| &mut state.stencil.clear, value);
    }

    /// Keeps the write mask of colour-index mode for queries.
    #[doc(alias = "glIndexMask")]
    #[track_caller]
    pub fn index_mask(&mut self, mask: u32) {
        self.set("index_mask", Dirty::empty(), |state| &mut state.color_buffer.index_mask, mask);
    }

    /// Keeps the clear value of colour-index mode for queries.
    #[doc(alias = "glClearIndex")]
    #[track_caller]
    pub fn clear_index(&mut self, index: f32) {
        self.set("clear_index", Dirty::empty(), |state| &mut state.color_buffer.index_clear, index);
    }
}
