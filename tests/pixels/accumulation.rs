//! The accumulation buffer. The driver's framebuffer objects have none, so the spec is the reference.

use crate::common::Picture;
use crate::fixtures::*;
use fixedgl::*;

#[test]
fn loading_and_returning_loses_nothing() {
    on_cpu_and_gpu(|gl| {
        fill_buffers(&mut **gl);
        let before = Picture::of(gl);
        gl.accum(AccumOp::Load, 0.25);
        gl.clear(ClearMask::COLOR);
        gl.accum(AccumOp::Return, 4.0);
        Picture::of(gl).assert_same(&before, "the returned picture");
    });
}

#[test]
fn operations_follow_the_spec_within_the_scissor_box_and_the_mask() {
    on_cpu_and_gpu(|gl| {
        gl.clear_accum(-0.5, 0.0, 0.25, 0.0);
        gl.clear(ClearMask::ACCUM);
        gl.color4f(1.0, 0.4, 0.0, 1.0);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        gl.accum(AccumOp::Accum, 0.5);
        gl.scissor(0, 0, 16, 32);
        gl.enable(Capability::ScissorTest);
        gl.accum(AccumOp::Add, 0.2);
        gl.accum(AccumOp::Mult, 0.5);
        gl.scissor(0, 0, 4, 4);
        gl.clear(ClearMask::ACCUM);
        gl.scissor(0, 0, 32, 16);
        // Blending and the tests play no part.
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::Zero, BlendFactor::Zero);
        gl.color_mask([true, true, true, false]);
        gl.accum(AccumOp::Return, 2.0);
        let picture = Picture::of(gl);
        picture.assert_pixel(1, 1, [0, 0, 128, 255]);
        picture.assert_pixel(8, 8, [51, 102, 115, 255]);
        picture.assert_pixel(24, 8, [0, 102, 128, 255]);
        picture.assert_pixel(24, 24, [255, 102, 0, 255]);
    });
}

#[test]
fn the_buffer_is_not_limited_to_the_viewport() {
    on_cpu_and_gpu(|gl| {
        gl.viewport(0, 0, 4, 4);
        gl.clear_accum(0.0, 1.0, 0.0, 1.0);
        gl.clear(ClearMask::ACCUM);
        gl.accum(AccumOp::Return, 1.0);
        Picture::of(gl).assert_pixel(31, 31, [0, 255, 0, 255]);
    });
}
