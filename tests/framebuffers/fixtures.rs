//! Framebuffers and probes that several of these tests use.

use fixedgl::*;

pub use FramebufferTarget::{Both, Draw, Read};

pub const SIZE: [u32; 2] = [16, 16];
pub const FLAT: TextureTarget = TextureTarget::Texture2D;
pub const NOTHING: [u8; 4] = [0; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Runs `test` on each back end, and requires that neither the layer nor the driver refused a call.
pub fn without_errors(mut test: impl FnMut(&mut Headless)) {
    crate::common::on_each_api(SIZE, |gl| {
        test(gl);
        assert_eq!(gl.get_error(), None);
        // SAFETY: the context is current while it is lent.
        let error = gl.hand_over(|glow| unsafe { glow::HasContext::get_error(&**glow) });
        assert_eq!(error, glow::NO_ERROR, "the layer misused the driver");
    });
}

/// Binds a new framebuffer of cleared renderbuffers, and gives its name.
pub fn framebuffer(
    gl: &mut Context,
    samples: u32,
    buffers: &[(Attachment, InternalFormat)],
) -> u32 {
    let name = gl.gen_framebuffer();
    gl.bind_framebuffer(Both, name);
    for &(attachment, format) in buffers {
        let buffer = gl.gen_renderbuffer();
        gl.bind_renderbuffer(buffer);
        gl.renderbuffer_storage(format, SIZE, samples);
        gl.attach(Both, attachment, AttachedImage::Renderbuffer(buffer));
    }
    assert_eq!(gl.framebuffer_status(Both), FramebufferStatus::Complete);
    gl.clear(ClearMask::all());
    name
}

pub fn with_all_buffers(gl: &mut Context, samples: u32) -> u32 {
    let depth_stencil = (Attachment::DepthStencil, InternalFormat::Depth24Stencil8);
    framebuffer(gl, samples, &[(Attachment::Color0, InternalFormat::Rgba8), depth_stencil])
}

/// Covers the viewport.
pub fn fill(gl: &mut Context, [r, g, b, a]: [u8; 4]) {
    gl.color4ub(r, g, b, a);
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
}

pub fn color_at(gl: &mut Context, at: [i32; 2]) -> [u8; 4] {
    gl.read_rgba(at, [1, 1]).unwrap().try_into().unwrap()
}

/// The 24 bits of depth, and the stencil index.
pub fn depth_stencil_at(gl: &mut Context, at: [i32; 2]) -> (u32, u8) {
    let mut both = [0; 4];
    let room = PixelsMut::new(PixelFormat::DepthStencil, PixelType::UnsignedInt248, &mut both);
    gl.read_pixels(at, [1, 1], room).unwrap();
    (u32::from_ne_bytes(both) >> 8, u32::from_ne_bytes(both) as u8)
}

#[track_caller]
pub fn assert_refused(gl: &mut Context, kind: ErrorKind) {
    assert_eq!(gl.get_error().map(|misuse| misuse.kind), Some(kind));
}
