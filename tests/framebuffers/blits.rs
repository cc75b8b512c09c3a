//! Copies between framebuffers, among them those that GLES cannot make by itself.

use crate::fixtures::*;
use fixedgl::*;

const WHOLE: [i32; 4] = [0, 0, 16, 16];
const ALL: ClearMask = ClearMask::COLOR.union(ClearMask::DEPTH).union(ClearMask::STENCIL);
const MARKED: (u32, u8) = (0, 0xA5);
const BLANK: (u32, u8) = (0xFF_FFFF, 0);

/// Makes the bottom left quarter red, near, and [`MARKED`].
fn mark_corner(gl: &mut Context) {
    gl.push_attrib(AttribMask::all());
    gl.scissor(0, 0, 8, 8);
    gl.enable(Capability::ScissorTest);
    gl.clear_color(1.0, 0.0, 0.0, 1.0);
    gl.clear_depth(0.0);
    gl.clear_stencil(MARKED.1.into());
    gl.clear(ALL);
    gl.pop_attrib();
}

#[track_caller]
fn assert_marked(gl: &mut Context, inside: [i32; 2], outside: [i32; 2]) {
    assert_eq!((color_at(gl, inside), depth_stencil_at(gl, inside)), (RED, MARKED));
    assert_eq!((color_at(gl, outside), depth_stencil_at(gl, outside)), (NOTHING, BLANK));
}

#[test]
fn a_blit_mirrors_and_obeys_the_scissor_box_with_or_without_samples() {
    for samples in [[0, 0], [4, 0], [0, 4], [4, 4]] {
        without_errors(|gl| {
            let [from, to, plain] = [samples[0], samples[1], 0].map(|it| with_all_buffers(gl, it));
            gl.bind_framebuffer(Both, from);
            mark_corner(gl);
            gl.bind_framebuffer(Draw, to);
            gl.scissor(0, 0, 12, 16);
            gl.enable(Capability::ScissorTest);
            gl.blit_framebuffer(WHOLE, [16, 0, 0, 16], ALL, MagFilter::Nearest);
            gl.disable(Capability::ScissorTest);
            gl.bind_framebuffer(Read, to);
            gl.bind_framebuffer(Draw, plain);
            gl.blit_framebuffer(WHOLE, WHOLE, ALL, MagFilter::Nearest);
            gl.bind_framebuffer(Read, plain);
            assert_marked(gl, [8, 7], [7, 7]);
            assert_marked(gl, [11, 0], [12, 0]);
        });
    }
}

#[test]
fn a_blit_scales_within_one_framebuffer() {
    without_errors(|gl| {
        for name in [with_all_buffers(gl, 0), 0] {
            gl.bind_framebuffer(Both, name);
            mark_corner(gl);
            gl.blit_framebuffer([4, 4, 12, 8], [12, 12, 16, 14], ALL, MagFilter::Nearest);
            assert_marked(gl, [13, 13], [14, 13]);
        }
    });
}

#[test]
fn resolving_averages_the_samples_which_cannot_be_read_otherwise() {
    without_errors(|gl| {
        with_all_buffers(gl, 4);
        gl.rectf(-1.0, -1.0, 1.0 / 16.0, 1.0);
        assert!(gl.read_rgba([0, 0], [1, 1]).is_err());
        assert_refused(gl, ErrorKind::InvalidOperation);
        gl.bind_framebuffer(Draw, 0);
        gl.blit_framebuffer(WHOLE, [0, 0, 8, 8], ClearMask::COLOR, MagFilter::Nearest);
        assert_refused(gl, ErrorKind::InvalidOperation);
        gl.blit_framebuffer(WHOLE, WHOLE, ClearMask::COLOR, MagFilter::Nearest);
        gl.bind_framebuffer(Read, 0);
        let [full, half, none] = [7, 8, 9].map(|x| color_at(gl, [x, 4])[0]);
        assert!((full, none) == (255, 0) && half.abs_diff(128) <= 1, "{full} {half} {none}");
    });
}
