//! Calls for the raster position, pixel rectangles, evaluators and selection.

use super::images::{signed, source};
use super::state::recolored;
use fixedgl::*;
use std::ops::RangeInclusive;

calls! {
    trait RectangleCalls for |reference, gl| {
        fn raster_pos3f(x: f32, y: f32, z: f32) { gl.RasterPos3f(x, y, z) }
        fn window_pos3f(x: f32, y: f32, z: f32) { gl.WindowPos3f(x, y, z) }
        fn bitmap(size: [u32; 2], origin: [f32; 2], advance: [f32; 2], bits: &[u8]) {
            let image = Pixels::new(PixelFormat::ColorIndex, PixelType::Bitmap, bits);
            let ((.., at), [w, h]) = (source(reference, size, image), signed(size));
            gl.Bitmap(w, h, origin[0], origin[1], advance[0], advance[1], at.cast());
            // Mesa merges bitmaps, so that overlapping ones would be blended only once.
            gl.Flush()
        }
        fn draw_pixels(size: [u32; 2], pixels: Pixels) {
            let ((format, ty, at), [w, h]) = (source(reference, size, pixels), signed(size));
            gl.DrawPixels(w, h, format, ty, at)
        }
        fn copy_pixels(from: [i32; 2], size: [u32; 2], what: CopyType) {
            let [w, h] = signed(size);
            gl.CopyPixels(from[0], from[1], w, h, what.to_gl())
        }

        fn map1(target: Map1, u: MapAxis, points: &[f32]) {
            assert!((u.order - 1) * u.stride + target.components() <= points.len());
            let ([from, to], stride, order) = (u.domain, u.stride as i32, u.order as i32);
            gl.Map1f(target.to_gl(), from, to, stride, order, points.as_ptr())
        }
        fn map2(target: Map2, u: MapAxis, v: MapAxis, points: &[f32]) {
            let last = (u.order - 1) * u.stride + (v.order - 1) * v.stride;
            assert!(last + target.components() <= points.len());
            gl.Map2f(
                target.to_gl(),
                u.domain[0], u.domain[1], u.stride as i32, u.order as i32,
                v.domain[0], v.domain[1], v.stride as i32, v.order as i32,
                points.as_ptr(),
            )
        }
        fn map_grid1(u: GridAxis) { gl.MapGrid1f(u.segments as i32, u.domain[0], u.domain[1]) }
        fn map_grid2(u: GridAxis, v: GridAxis) {
            let ([u1, u2], [v1, v2]) = (u.domain, v.domain);
            gl.MapGrid2f(u.segments as i32, u1, u2, v.segments as i32, v1, v2)
        }
        fn eval_coord2f(u: f32, v: f32) { gl.EvalCoord2f(u, v) }
        fn eval_point1(i: i32) { gl.EvalPoint1(i) }
        fn eval_point2(i: i32, j: i32) { gl.EvalPoint2(i, j) }
        fn eval_mesh1(mode: PolygonMode, steps: RangeInclusive<i32>) {
            recolored(gl).EvalMesh1(mode.to_gl(), *steps.start(), *steps.end())
        }
        fn eval_mesh2(mode: PolygonMode, u: RangeInclusive<i32>, v: RangeInclusive<i32>) {
            recolored(gl).EvalMesh2(mode.to_gl(), *u.start(), *u.end(), *v.start(), *v.end())
        }

        fn push_name(name: u32) { gl.PushName(name) }
        fn pop_name() { gl.PopName() }
        fn load_name(name: u32) { gl.LoadName(name) }
        fn pass_through(marker: f32) { gl.PassThrough(marker) }
    }
}
