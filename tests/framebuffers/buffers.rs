//! Several colour buffers.

use crate::fixtures::*;
use DrawBuffer::{ColorAttachment0, ColorAttachment1, ColorAttachment2};
use fixedgl::*;

fn three_colors(gl: &mut Context) -> u32 {
    let attachments = [Attachment::Color0, Attachment::Color1, Attachment::Color2];
    let name =
        framebuffer(gl, 0, &attachments.map(|attachment| (attachment, InternalFormat::Rgba8)));
    gl.draw_buffers(&[ColorAttachment0, ColorAttachment1, ColorAttachment2]);
    gl.clear(ClearMask::COLOR);
    name
}

fn colors(gl: &mut Context) -> [[u8; 4]; 3] {
    [ColorAttachment0, ColorAttachment1, ColorAttachment2].map(|buffer| {
        gl.read_buffer(buffer);
        color_at(gl, [0, 0])
    })
}

#[test]
fn fixed_function_draws_to_every_chosen_buffer_in_any_order() {
    without_errors(|gl| {
        three_colors(gl);
        gl.draw_buffers(&[ColorAttachment2, DrawBuffer::None, ColorAttachment0]);
        fill(gl, RED);
        assert_eq!(colors(gl), [RED, NOTHING, RED]);
        gl.draw_buffers(&[DrawBuffer::None, ColorAttachment1, ColorAttachment0]);
        gl.window_pos2f(0.0, 0.0);
        gl.draw_pixels([1, 1], Pixels::rgba(&GREEN));
        gl.draw_buffer(ColorAttachment1);
        fill(gl, BLUE);
        assert_eq!(colors(gl), [GREEN, BLUE, RED]);
    });
}

#[test]
fn each_framebuffer_has_its_own_choice_which_the_attribute_stack_restores() {
    without_errors(|gl| {
        let own = three_colors(gl);
        gl.draw_buffer(ColorAttachment1);
        gl.push_attrib(AttribMask::COLOR_BUFFER);
        gl.draw_buffer(ColorAttachment2);
        gl.pop_attrib();
        gl.push_attrib(AttribMask::all());
        gl.bind_framebuffer(Both, 0);
        gl.pop_attrib();
        assert_eq!(
            (gl.state().color_buffer.draw_buffer, gl.state().read_buffer),
            (DrawBuffer::Back, DrawBuffer::Back)
        );
        gl.bind_framebuffer(Both, own);
        fill(gl, GREEN);
        assert_eq!(colors(gl), [NOTHING, GREEN, NOTHING]);
    });
}

#[test]
fn depth_alone_can_be_drawn_and_read() {
    without_errors(|gl| {
        framebuffer(gl, 0, &[(Attachment::DepthStencil, InternalFormat::Depth24Stencil8)]);
        gl.enable(Capability::DepthTest);
        gl.depth_range(0.0, 0.0);
        fill(gl, RED);
        assert_eq!(depth_stencil_at(gl, [2, 2]), (0, 0));
        assert!(gl.read_rgba([0, 0], [1, 1]).is_err());
        assert_refused(gl, ErrorKind::InvalidOperation);
    });
}
