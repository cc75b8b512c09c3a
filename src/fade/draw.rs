//! The state that draws something half there, and the way back to the caller's.

use super::distance::Body;
use crate::context::Context;
use crate::state::BlendFactor::{
    ConstantAlpha, One, OneMinusConstantAlpha, OneMinusSrcAlpha, SrcAlpha,
};
use crate::state::{
    Blend, BlendEquation, BlendFunc, Capability, Compare, Depth, Face, FadeMethod, FadeOrder,
    PolygonOffset,
};

/// All that a fade changes. It is kept here because the attribute stack may be full.
pub(super) struct CallerState {
    blending: bool,
    blend: Blend,
    alpha_equation: BlendEquation,
    color_mask: [bool; 4],
    depth: Depth,
    stencil_masks: [u32; 2],
    offsetting: bool,
    offset: PolygonOffset,
    alpha_scale: f32,
    fade_order: FadeOrder,
}

impl CallerState {
    pub fn of(gl: &Context) -> Self {
        let state = gl.state();
        Self {
            blending: state.is_enabled(Capability::Blend),
            blend: state.color_buffer.blend,
            alpha_equation: state.alpha_equation,
            color_mask: state.color_buffer.mask,
            depth: state.depth,
            stencil_masks: [state.stencil.write_mask, state.back_stencil.write_mask],
            offsetting: state.is_enabled(Capability::PolygonOffsetFill),
            offset: state.polygon.offset,
            alpha_scale: state.shading.color_scale.w,
            fade_order: state.shading.fade_order,
        }
    }

    pub fn restore(&self, gl: &mut Context) {
        let Blend { func, equation, color } = self.blend;
        gl.set_enabled(Capability::Blend, self.blending);
        gl.blend_func_separate(func);
        gl.blend_equation_separate(equation, self.alpha_equation);
        gl.blend_color(color.x, color.y, color.z, color.w);
        gl.depth_func(self.depth.func);
        gl.depth_mask(self.depth.write);
        gl.set_enabled(Capability::PolygonOffsetFill, self.offsetting);
        gl.polygon_offset(self.offset.factor, self.offset.units);
        gl.set_alpha_scale(self.alpha_scale);
        gl.set_fade_order(self.fade_order);
    }

    /// Draws what does not fade. Once anything has, the ramp would be sampled even at a scale of 1.
    pub fn without_ramp(&self, gl: &mut Context, draw: impl FnOnce(&mut Context)) {
        if gl.state().shading.fade_method != FadeMethod::Auto || self.alpha_scale != 1.0 {
            return draw(gl);
        }
        gl.set_fade_method(FadeMethod::Uniform);
        draw(gl);
        gl.set_fade_method(FadeMethod::Auto);
    }

    /// Blends all of an object that passes the caller's depth test, and writes no depth.
    pub fn blend_over(
        &self,
        gl: &mut Context,
        body: Body,
        alpha: f32,
        draw: impl FnOnce(&mut Context),
    ) {
        gl.depth_func(self.depth.func);
        self.set_blending(gl, body, alpha);
        draw(gl);
    }

    /// Blends only the surface nearest to the camera, which a pass for depth alone finds.
    pub fn blend_nearest(
        &self,
        gl: &mut Context,
        body: Body,
        alpha: f32,
        mut draw: impl FnMut(&mut Context),
    ) {
        self.set_blending(gl, body, alpha);
        gl.depth_mask(true);
        if let Some(func) = self.depth_func_for_both_passes(gl, body) {
            // At alpha 0 the first pass leaves only its depth. The two differ in nothing that ends
            // a batch, so a run of objects is one draw call.
            gl.depth_func(func);
            for alpha in [0.0, alpha] {
                gl.set_alpha_scale(self.alpha_scale * alpha);
                draw(gl);
            }
            return;
        }

        // Both passes share one state but for the masks, so they cut the same holes.
        gl.depth_func(self.depth.func);
        gl.color_mask([false; 4]);
        gl.stencil_mask(0);
        draw(gl);

        gl.depth_func(Compare::Equal);
        gl.depth_mask(false);
        gl.color_mask(self.color_mask);
        gl.stencil_mask_separate(Face::Front, self.stencil_masks[0]);
        gl.stencil_mask_separate(Face::Back, self.stencil_masks[1]);
        draw(gl);
    }

    /// The caller's test, with ties let through: nothing of an object is nearer than its own depth.
    ///
    /// There is none if a pass at alpha 0 would leave a trace, or would have vertices rewritten.
    fn depth_func_for_both_passes(&self, gl: &Context, body: Body) -> Option<Compare> {
        let state = gl.state();
        let leaves_trace = [Capability::StencilTest, Capability::ColorLogicOp]
            .into_iter()
            .any(|capability| state.is_enabled(capability));
        let rewrites = state.shading.fade_method == FadeMethod::Vertex
            || gl.fade_method_used() == Some(FadeMethod::Vertex);
        match self.depth.func {
            _ if leaves_trace || rewrites || self.blends_by_constant(body) => None,
            Compare::Less | Compare::LessEqual => Some(Compare::LessEqual),
            Compare::Greater | Compare::GreaterEqual => Some(Compare::GreaterEqual),
            _ => None,
        }
    }

    /// Makes the next polygons win, or else lose, against those that lie in the same plane.
    pub fn settle_ties(&self, gl: &mut Context, win: bool) {
        let nearer_is_greater = matches!(self.depth.func, Compare::Greater | Compare::GreaterEqual);
        let step = if win == nearer_is_greater { 1.0 } else { -1.0 };
        let base = if self.offsetting { self.offset } else { PolygonOffset::default() };
        gl.enable(Capability::PolygonOffsetFill);
        gl.polygon_offset(base.factor + step, base.units + 2.0 * step);
    }

    fn set_blending(&self, gl: &mut Context, body: Body, alpha: f32) {
        gl.depth_mask(false);
        gl.enable(Capability::Blend);
        gl.blend_equation(BlendEquation::Add);
        if self.blends_by_constant(body) {
            gl.set_alpha_scale(self.alpha_scale);
            gl.set_fade_order(self.fade_order);
            gl.blend_color(0.0, 0.0, 0.0, alpha);
            return gl.blend_func(ConstantAlpha, OneMinusConstantAlpha);
        }
        gl.set_alpha_scale(self.alpha_scale * alpha);
        // A filtered leaf's edge has an alpha below 1, which did not show while it was opaque.
        // Blending by it would thin the foliage out at a stroke when the fade begins.
        gl.set_fade_order(match body {
            Body::Cutout => FadeOrder::InPlaceOfAlpha,
            Body::Solid | Body::Translucent => FadeOrder::AfterAlphaTest,
        });
        // An opaque framebuffer stays opaque, for a web page or a compositor behind it.
        let over = BlendFunc::new(SrcAlpha, OneMinusSrcAlpha);
        gl.blend_func_separate(BlendFunc { src_alpha: One, ..over });
    }

    /// A scale of the caller's own shapes a cut-out's holes, and so is not free to carry the fade.
    fn blends_by_constant(&self, body: Body) -> bool {
        body == Body::Cutout && self.alpha_scale != 1.0
    }
}
