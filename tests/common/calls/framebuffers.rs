//! Calls for framebuffer objects.

use super::images::signed;
use crate::common::c;
use fixedgl::*;

calls! {
    trait FramebufferCalls for |reference, gl| {
        // 0 stands for the window.
        fn bind_framebuffer(target: FramebufferTarget, name: u32) {
            gl.BindFramebuffer(target.to_gl(), if name == 0 { reference.window() } else { name })
        }
        fn attach_texture(attachment: Attachment, name: u32) {
            gl.FramebufferTexture2D(c::FRAMEBUFFER, attachment.to_gl(), c::TEXTURE_2D, name, 0)
        } else |context| {
            context.attach(FramebufferTarget::Both, attachment, AttachedImage::texture_2d(name))
        }
        // Gives the renderbuffer of that name new storage first.
        fn attach_renderbuffer(
            attachment: Attachment, name: u32, format: InternalFormat, size: [u32; 2]
        ) {
            let [w, h] = signed(size);
            gl.BindRenderbuffer(c::RENDERBUFFER, name);
            gl.RenderbufferStorage(c::RENDERBUFFER, format.to_gl(), w, h);
            gl.FramebufferRenderbuffer(c::FRAMEBUFFER, attachment.to_gl(), c::RENDERBUFFER, name)
        } else |context| {
            context.bind_renderbuffer(name);
            context.renderbuffer_storage(format, size, 0);
            context.attach(FramebufferTarget::Both, attachment, AttachedImage::Renderbuffer(name))
        }
        fn blit_framebuffer(from: [i32; 4], to: [i32; 4], mask: ClearMask, filter: MagFilter) {
            let ([a, b, c, d], [e, f, g, h]) = (from, to);
            gl.BlitFramebuffer(a, b, c, d, e, f, g, h, mask.bits(), filter.to_gl())
        }
    }
}
