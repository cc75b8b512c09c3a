//! Binding, completeness, and the lives of what is attached.

use crate::fixtures::*;
use fixedgl::*;

#[test]
fn recorded_draws_land_in_the_framebuffer_that_was_bound() {
    without_errors(|gl| {
        let own = with_all_buffers(gl, 0);
        fill(gl, RED);
        gl.bind_framebuffer(Draw, 0);
        fill(gl, GREEN);
        assert_eq!(color_at(gl, [3, 3]), RED);
        gl.delete_framebuffer(own);
        assert_eq!(color_at(gl, [3, 3]), GREEN);
        assert!(!gl.is_framebuffer(own));
    });
}

#[test]
fn an_incomplete_framebuffer_refuses_drawing_and_reading() {
    without_errors(|gl| {
        gl.bind_framebuffer(Both, 1);
        assert_eq!(gl.framebuffer_status(Both), FramebufferStatus::MissingAttachment);
        let calls: [fn(&mut Context); 6] = [
            |gl| fill(gl, RED),
            |gl| gl.clear(ClearMask::COLOR),
            |gl| gl.draw_pixels([1, 1], Pixels::rgba(&RED)),
            |gl| gl.bitmap([1, 1], [0.0; 2], [0.0; 2], &[0xFF]),
            |gl| gl.copy_tex_image_2d(FLAT, 0, InternalFormat::Rgba, [0, 0], [1, 1]),
            |gl| _ = gl.read_rgba([0, 0], [1, 1]),
        ];
        for call in calls {
            call(gl);
            assert_refused(gl, ErrorKind::InvalidFramebufferOperation);
        }
        gl.bind_framebuffer(Both, 0);
        fill(gl, GREEN);
        assert_eq!(color_at(gl, [0, 0]), GREEN);
    });
}

#[test]
fn the_status_follows_the_images() {
    use FramebufferStatus::{Complete, IncompleteAttachment, MissingAttachment};
    without_errors(|gl| {
        gl.bind_texture(FLAT, 5);
        gl.bind_framebuffer(Both, 1);
        gl.attach(Both, Attachment::Color0, AttachedImage::texture_2d(5));
        assert_eq!(gl.framebuffer_status(Both), IncompleteAttachment);
        for (format, status) in [
            (InternalFormat::DepthComponent, IncompleteAttachment),
            (InternalFormat::Rgb, Complete),
        ] {
            gl.tex_image_2d(FLAT, 0, format, SIZE, None);
            assert_eq!(gl.framebuffer_status(Both), status);
        }
        assert_eq!(gl.framebuffer_info().color_bits, [8, 8, 8, 0]);
        let held = gl.attachment(Read, Attachment::Color0).unwrap().unwrap();
        assert_eq!(
            (held.image, held.level.unwrap().size),
            (AttachedImage::texture_2d(5), [16, 16, 1])
        );
        gl.delete_texture(5);
        assert_eq!(gl.framebuffer_status(Both), MissingAttachment);
    });
}

#[test]
fn a_framebuffer_that_is_not_bound_keeps_a_deleted_image() {
    without_errors(|gl| {
        let target = gl.create_render_target(SIZE, InternalFormat::Rgba8).unwrap();
        gl.draw_into(target, |gl| fill(gl, BLUE));
        gl.delete_texture(target.texture);
        gl.delete_renderbuffer(target.depth_stencil);
        gl.end_frame();
        assert_eq!(gl.draw_into(target, |gl| color_at(gl, [1, 1])), BLUE);
    });
}

#[test]
fn misuse_is_refused_as_the_extension_says() {
    use ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
    type Call = fn(&mut Context);
    let calls: [(Call, ErrorKind); 9] = [
        (|gl| gl.attach(Both, Attachment::Color0, AttachedImage::texture_2d(99)), InvalidOperation),
        (
            |gl| gl.attach(Both, Attachment::Depth, AttachedImage::Renderbuffer(99)),
            InvalidOperation,
        ),
        (|gl| gl.renderbuffer_storage(InternalFormat::CompressedRgb, SIZE, 0), InvalidEnum),
        (|gl| gl.renderbuffer_storage(InternalFormat::Rgba8, [1 << 30, 1], 0), InvalidValue),
        (|gl| gl.renderbuffer_storage(InternalFormat::Rgba8, SIZE, 1 << 20), InvalidValue),
        (|gl| gl.draw_buffer(DrawBuffer::Back), InvalidOperation),
        (|gl| gl.draw_buffers(&[DrawBuffer::ColorAttachment0; 2]), InvalidOperation),
        (|gl| gl.accum(AccumOp::Load, 1.0), InvalidOperation),
        (
            |gl| gl.blit_framebuffer([0; 4], [0; 4], ClearMask::DEPTH, MagFilter::Linear),
            InvalidOperation,
        ),
    ];
    without_errors(|gl| {
        gl.attach(Both, Attachment::Color0, None);
        assert_refused(gl, InvalidOperation);
        with_all_buffers(gl, 0);
        for (call, kind) in calls {
            call(gl);
            assert_refused(gl, kind);
        }
        assert!(gl.create_render_target(SIZE, InternalFormat::DepthComponent).is_err());
        assert_refused(gl, ErrorKind::InvalidFramebufferOperation);
    });
}
