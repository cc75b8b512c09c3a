//! Framebuffer objects beside the caller's own GL.

use crate::fixtures::*;
use fixedgl::glow::{self, HasContext};
use fixedgl::*;

#[test]
fn a_lent_texture_shows_other_code_what_was_drawn() {
    without_errors(|gl| {
        let target = gl.create_render_target(SIZE, InternalFormat::Rgba8).unwrap();
        let texture = gl.lend_texture(target.texture).unwrap();
        gl.draw_into(target, |gl| fill(gl, GREEN));
        let mut found = NOTHING;
        // SAFETY: the context is current while it is lent, and there is room for the one pixel.
        gl.hand_over(|glow| unsafe {
            let (reading, before) = (
                glow::READ_FRAMEBUFFER,
                glow.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
            );
            glow.bind_framebuffer(reading, glow.create_framebuffer().ok());
            glow.framebuffer_texture_2d(
                reading,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture),
                0,
            );
            let room = glow::PixelPackData::Slice(Some(&mut found));
            glow.read_pixels(1, 1, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, room);
            glow.bind_framebuffer(reading, before);
        });
        assert_eq!(found, GREEN);
        assert_eq!(gl.lend_texture(target.texture), Ok(texture));
    });
}

#[test]
fn other_code_draws_into_the_bound_object_and_cannot_unbind_it() {
    without_errors(|gl| {
        fill(gl, RED);
        with_all_buffers(gl, 0);
        // SAFETY: the context is current while it is lent.
        gl.hand_over(|glow| unsafe {
            glow.clear_color(0.0, 0.0, 1.0, 1.0);
            glow.clear(glow::COLOR_BUFFER_BIT);
            glow.bind_framebuffer(glow::FRAMEBUFFER, None);
        });
        assert_eq!(color_at(gl, [0, 0]), BLUE);
        gl.bind_framebuffer(Both, 0);
        assert_eq!(color_at(gl, [0, 0]), RED);
    });
}
