//! How points, lines and polygons are rasterised.

use super::layer::Context;
use crate::renderer::Dirty;
use crate::state::{
    Face, Hint, HintTarget, LineStipple, PointParameter, PolygonMode, PolygonOffset,
    PolygonStipple, Side, Winding,
};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::assign;

impl Context {
    /// Sets the diameter of points, in pixels.
    #[doc(alias = "glPointSize")]
    #[track_caller]
    pub fn point_size(&mut self, size: f32) {
        self.update("point_size", Dirty::UNIFORMS, move |gl| {
            InvalidValue.unless(size > 0.0, "the size is not positive")?;
            Ok(assign(&mut gl.state.point.size, size))
        });
    }

    /// Sets how points shrink with distance, or how sprites are textured.
    #[doc(alias("glPointParameterf", "glPointParameterfv", "glPointParameteri"))]
    #[track_caller]
    pub fn point_parameter(&mut self, parameter: PointParameter) {
        self.update("point_parameter", Dirty::PROGRAM, move |gl| gl.state.point.set(parameter));
    }

    /// Sets the width of lines, in pixels. Any width works, whatever the driver offers.
    #[doc(alias = "glLineWidth")]
    #[track_caller]
    pub fn line_width(&mut self, width: f32) {
        self.update("line_width", Dirty::RASTER, move |gl| {
            InvalidValue.unless(width > 0.0, "the width is not positive")?;
            Ok(assign(&mut gl.state.line.width, width))
        });
    }

    /// Sets the dashes of lines: each bit of `pattern`, from the lowest, lasts `repeat` pixels.
    #[doc(alias = "glLineStipple")]
    #[track_caller]
    pub fn line_stipple(&mut self, repeat: i32, pattern: u16) {
        let stipple = LineStipple { repeat: repeat.clamp(1, 256) as u32, pattern };
        let dirty = Dirty::RASTER | Dirty::UNIFORMS;
        self.set("line_stipple", dirty, |state| &mut state.line.stipple, stipple);
    }

    /// Chooses the faces that culling removes.
    #[doc(alias = "glCullFace")]
    #[track_caller]
    pub fn cull_face(&mut self, face: Face) {
        self.set("cull_face", Dirty::RASTER, |state| &mut state.polygon.cull_face, face);
    }

    /// Chooses the winding of front faces.
    #[doc(alias = "glFrontFace")]
    #[track_caller]
    pub fn front_face(&mut self, winding: Winding) {
        self.set("front_face", Dirty::RASTER, |state| &mut state.polygon.front_face, winding);
    }

    /// Draws polygons that show `face` filled, as their edges or as their corners.
    #[doc(alias = "glPolygonMode")]
    #[track_caller]
    pub fn polygon_mode(&mut self, face: Face, mode: PolygonMode) {
        self.update("polygon_mode", Dirty::RASTER, move |gl| {
            gl.renderer.expect_outlines();
            let modes = &mut gl.state.polygon.modes;
            let pick = |side| if face.includes(side) { mode } else { modes[side as usize] };
            let wanted = Side::BOTH.map(pick);
            Ok(assign(modes, wanted))
        });
    }

    /// Sets what is added to the depth of polygons while polygon offset is enabled.
    #[doc(alias = "glPolygonOffset")]
    #[track_caller]
    pub fn polygon_offset(&mut self, factor: f32, units: f32) {
        let offset = PolygonOffset { factor, units };
        self.set("polygon_offset", Dirty::RASTER, |state| &mut state.polygon.offset, offset);
    }

    /// Sets the polygon stipple: a row each from the bottom, with the leftmost pixel in the top bit.
    #[doc(alias = "glPolygonStipple")]
    #[track_caller]
    pub fn polygon_stipple(&mut self, rows: [u32; 32]) {
        let stipple = PolygonStipple(rows);
        self.set("polygon_stipple", Dirty::UNIFORMS, |state| &mut state.polygon_stipple, stipple);
    }

    /// Keeps a hint for queries. The layer always does its nicest.
    #[doc(alias = "glHint")]
    #[track_caller]
    pub fn hint(&mut self, target: HintTarget, hint: Hint) {
        self.set("hint", Dirty::empty(), move |state| &mut state.hints.0[target as usize], hint);
    }
}
