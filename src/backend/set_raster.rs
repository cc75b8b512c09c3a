//! Bringing the driver's fixed state up to date, with no call that changes nothing.

use super::driver::Driver;
use super::parts::Backend;
use super::raster::Raster;
use crate::state::{BlendFunc, Rect, StencilFunc, StencilOps};
use crate::vocabulary::GlEnum;
use crate::vocabulary::limits::CLIP_DISTANCES;
use glow::HasContext;

impl Backend {
    pub(super) fn set_raster(&mut self, new: &Raster) {
        apply(&self.driver, self.capabilities.features.embedded, &mut self.raster, new);
    }
}

fn apply(driver: &Driver, embedded: bool, applied: &mut Option<Raster>, new: &Raster) {
    let (gl, old) = (driver.gl(), applied.as_ref());
    macro_rules! changed {
        ($($field:ident).+) => {
            old.is_none_or(|old| old.$($field).+ != new.$($field).+)
        };
    }
    // SAFETY: the context is current, and what GLES lacks is gated.
    unsafe {
        let switch =
            |capability, on| if on { gl.enable(capability) } else { gl.disable(capability) };
        /// Switches a capability with its optional field, and sets the field's value if it has one.
        macro_rules! optional {
            ($field:ident, $capability:ident, $value:pat => $set:expr) => {
                if changed!($field) {
                    if old.is_none_or(|old| old.$field.is_some() != new.$field.is_some()) {
                        switch(glow::$capability, new.$field.is_some());
                    }
                    if let Some($value) = new.$field {
                        $set;
                    }
                }
            };
        }
        macro_rules! flags {
            ($($field:ident: $capability:ident),+) => {$(
                if changed!($field) {
                    switch(glow::$capability, new.$field);
                }
            )+};
        }

        if changed!(viewport.rect) {
            let Rect { x, y, width, height } = new.viewport.rect;
            gl.viewport(x, y, width, height);
        }
        if changed!(viewport.depth_range) {
            let [near, far] = new.viewport.depth_range;
            // The object entries mirror z where the range is reversed.
            gl.depth_range(near.min(far).into(), near.max(far).into());
        }
        if changed!(front_face) {
            gl.front_face(new.front_face.to_gl());
        }
        if changed!(line_width) {
            gl.line_width(new.line_width);
        }
        if changed!(depth_mask) {
            gl.depth_mask(new.depth_mask);
        }
        if changed!(color_mask) {
            let [red, green, blue, alpha] = new.color_mask;
            gl.color_mask(red, green, blue, alpha);
        }
        optional!(scissor, SCISSOR_TEST, rect => gl.scissor(rect.x, rect.y, rect.width, rect.height));
        optional!(cull, CULL_FACE, face => gl.cull_face(face.to_gl()));
        optional!(offset, POLYGON_OFFSET_FILL, by => gl.polygon_offset(by.factor, by.units));
        optional!(coverage, SAMPLE_COVERAGE, share => gl.sample_coverage(share.value, share.invert));
        optional!(depth, DEPTH_TEST, func => gl.depth_func(func.to_gl()));
        if changed!(stencil) || changed!(stencil_mask) || changed!(back_stencil) {
            set_stencil(gl, old, new);
        }
        optional!(blend, BLEND, blend => {
            let held = old.and_then(|old| old.blend);
            if held.is_none_or(|held| held.func != blend.func) {
                let BlendFunc { src_rgb, dst_rgb, src_alpha, dst_alpha } = blend.func;
                gl.blend_func_separate(src_rgb.to_gl(), dst_rgb.to_gl(), src_alpha.to_gl(), dst_alpha.to_gl());
            }
            if held.is_none_or(|held| held.color != blend.color) {
                gl.blend_color(blend.color.x, blend.color.y, blend.color.z, blend.color.w);
            }
        });
        let equations = |it: &Raster| {
            it.blend.map(|blend| [blend.equation, it.alpha_equation.unwrap_or(blend.equation)])
        };
        if let Some([rgb, alpha]) = equations(new)
            && old.and_then(equations) != Some([rgb, alpha])
        {
            gl.blend_equation_separate(rgb.to_gl(), alpha.to_gl());
        }
        flags!(dither: DITHER, alpha_to_coverage: SAMPLE_ALPHA_TO_COVERAGE);

        if !embedded {
            if changed!(outline) {
                gl.polygon_mode(
                    glow::FRONT_AND_BACK,
                    if new.outline { glow::LINE } else { glow::FILL },
                );
            }
            if old.is_none_or(|old| old.offset.is_some() != new.offset.is_some()) {
                switch(glow::POLYGON_OFFSET_LINE, new.offset.is_some());
            }
            flags!(multisample: MULTISAMPLE, alpha_to_one: SAMPLE_ALPHA_TO_ONE);
            flags!(smooth_lines: LINE_SMOOTH, smooth_polygons: POLYGON_SMOOTH);
            optional!(logic_op, COLOR_LOGIC_OP, op => driver.logic_op.inspect(|set| set(op.to_gl())));
            if changed!(clip_distances) {
                for plane in 0..CLIP_DISTANCES as u32 {
                    switch(glow::CLIP_DISTANCE0 + plane, plane < new.clip_distances.into());
                }
            }
        }
    }
    *applied = Some(*new);
}

/// # Safety
/// The context must be current.
unsafe fn set_stencil(gl: &glow::Context, old: Option<&Raster>, new: &Raster) {
    let test = |face, func: StencilFunc, ops: StencilOps| {
        // SAFETY: by the caller's promise.
        unsafe {
            gl.stencil_func_separate(face, func.compare.to_gl(), func.reference, func.mask);
            gl.stencil_op_separate(
                face,
                ops.fail.to_gl(),
                ops.depth_fail.to_gl(),
                ops.pass.to_gl(),
            );
        }
    };
    let alike = old.filter(|old| old.back_stencil.is_none());
    // SAFETY: by the caller's promise.
    unsafe {
        match (old.map(|old| old.stencil.is_some()), new.stencil.is_some()) {
            (None | Some(false), true) => gl.enable(glow::STENCIL_TEST),
            (None | Some(true), false) => gl.disable(glow::STENCIL_TEST),
            _ => {}
        }
        if alike.is_none_or(|old| old.stencil_mask != new.stencil_mask) {
            gl.stencil_mask(new.stencil_mask);
        }
        if let Some((func, ops)) = new.stencil
            && alike.is_none_or(|old| old.stencil != new.stencil)
        {
            test(glow::FRONT_AND_BACK, func, ops);
        }
        if let Some(back) = new.back_stencil {
            test(glow::BACK, back.func, back.ops);
            gl.stencil_mask_separate(glow::BACK, back.write_mask);
        }
    }
}
