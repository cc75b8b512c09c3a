//! Reading and copying from framebuffers of other formats, and from multisampled ones.

use crate::common::on_each_api;
use crate::fixtures::*;
use fixedgl::glow::{self, HasContext};
use fixedgl::*;

/// Has the layer draw to a new framebuffer object with these renderbuffers.
fn bind_framebuffer(gl: &mut Context, samples: i32, buffers: &[(u32, u32)]) {
    // SAFETY: the context is current while it is lent, and frees the objects when it ends.
    gl.hand_over(|glow| unsafe {
        glow.bind_framebuffer(glow::FRAMEBUFFER, glow.create_framebuffer().ok());
        for &(point, format) in buffers {
            let (target, buffer) = (glow::RENDERBUFFER, glow.create_renderbuffer().ok());
            glow.bind_renderbuffer(target, buffer);
            glow.renderbuffer_storage_multisample(target, samples, format, 32, 32);
            glow.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, target, buffer);
        }
        assert_eq!(glow.check_framebuffer_status(glow::FRAMEBUFFER), glow::FRAMEBUFFER_COMPLETE);
    });
}

#[test]
fn a_multisampled_framebuffer_reads_and_copies_like_a_plain_one() {
    let scene = |gl: &mut Context| {
        fill_buffers(gl);
        let textures = [InternalFormat::Rgba, InternalFormat::Rgb, InternalFormat::DepthComponent]
            .map(|format| {
                gl.copy_tex_image_2d(TEXTURE_2D, 0, format, [5, 6], [20, 10]);
                layer_texels(gl, TEXTURE_2D.into(), 0)
            });
        gl.enable(Capability::DepthTest);
        for (&what, x) in CopyType::ALL.iter().zip([0.0, 10.0, 20.0]) {
            gl.window_pos2f(x, 2.0);
            gl.copy_pixels([9, 17], [8, 11], what);
        }
        (textures, Buffers::of(gl))
    };
    on_each_api(SIZE, |gl| {
        let (textures, buffers) = scene(gl);
        let formats = [
            (glow::COLOR_ATTACHMENT0, glow::RGBA8),
            (glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH24_STENCIL8),
        ];
        bind_framebuffer(gl, 4, &formats);
        assert!(gl.framebuffer_info().samples > 1);
        let found = scene(gl);
        assert_bytes_near(&found.0[..2].concat(), &textures[..2].concat(), 0, "colour textures");
        assert_floats_near(&floats(&found.0[2]), &floats(&textures[2]), 1e-6, "the depth texture");
        found.1.assert_near(&buffers, "multisampled");
        assert_driver_is_content(gl);
    });
}

#[test]
fn other_colour_and_depth_formats_can_be_read_and_copied() {
    use glow::{DEPTH_ATTACHMENT, DEPTH_STENCIL_ATTACHMENT};
    for samples in [0, 4] {
        for (color, depth) in [
            (glow::RGB8, (DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)),
            (glow::RGB565, (DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT16)),
            (glow::RGB10_A2, (DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F)),
            (glow::SRGB8_ALPHA8, (DEPTH_STENCIL_ATTACHMENT, glow::DEPTH32F_STENCIL8)),
        ] {
            on_each_api(SIZE, |gl| {
                let what = format!("{color:#x} with {samples} samples");
                bind_framebuffer(gl, samples, &[(glow::COLOR_ATTACHMENT0, color), depth]);
                gl.clear_color(1.0, 0.0, 1.0, 1.0);
                gl.clear_depth(0.3);
                gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
                gl.copy_tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgba, [7, 7], [1, 1]);
                assert_eq!(layer_texels(gl, TEXTURE_2D.into(), 0), [255, 0, 255, 255], "{what}");
                assert_eq!(gl.read_rgba([7, 7], [1, 1]).unwrap(), [255, 0, 255, 255], "{what}");
                gl.copy_tex_image_2d(TEXTURE_2D, 0, InternalFormat::DepthComponent, [7, 7], [1, 1]);
                assert_floats_near(
                    &floats(&layer_texels(gl, TEXTURE_2D.into(), 0)),
                    &[0.3],
                    1e-4,
                    &what,
                );
                assert_eq!(gl.get_error(), None, "{what}");
                assert_driver_is_content(gl);
            });
        }
    }
}

#[test]
fn a_buffer_that_is_not_there_is_refused() {
    on_each_api(SIZE, |gl| {
        bind_framebuffer(gl, 0, &[(glow::COLOR_ATTACHMENT0, glow::RGBA8)]);
        for format in [PixelFormat::DepthComponent, PixelFormat::StencilIndex] {
            let read = gl.read_pixels(
                [0, 0],
                [1, 1],
                PixelsMut::new(format, PixelType::Float, &mut [0; 4]),
            );
            assert_eq!(read.map_err(|misuse| misuse.kind), Err(ErrorKind::InvalidOperation));
            gl.get_error();
            gl.draw_pixels([1, 1], Pixels::new(format, PixelType::Float, &[0; 4]));
            assert_eq!(gl.get_error().map(|misuse| misuse.kind), Some(ErrorKind::InvalidOperation));
        }
        assert_driver_is_content(gl);
    });
}

#[test]
fn what_lies_outside_reads_as_zero() {
    on_each_api([2, 1], |gl| {
        gl.clear_stencil(7);
        gl.clear(ClearMask::STENCIL);
        let mut indices = [9; 12];
        let room = PixelsMut::new(PixelFormat::StencilIndex, PixelType::UnsignedByte, &mut indices);
        gl.read_pixels([-1, -1], [4, 3], room).unwrap();
        assert_eq!(indices, [0, 0, 0, 0, 0, 7, 7, 0, 0, 0, 0, 0]);
    });
}
