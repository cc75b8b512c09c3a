//! Drawing into a texture, in a few lines.

use crate::context::layer::Context;
use crate::state::Rect;
use crate::texture::FramebufferTarget::{Both, Read};
use crate::texture::{AttachedImage, Attachment, FramebufferStatus, MinFilter, TexParameter, Wrap};
use crate::vocabulary::ErrorKind::InvalidFramebufferOperation;
use crate::vocabulary::{InternalFormat, Misuse, TextureTarget};

/// The names of a 2D texture, of a depth and stencil buffer, and of a framebuffer that holds both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderTarget {
    /// The texture, which starts with linear filters, no mipmaps, and edges that are clamped.
    pub texture: u32,
    /// The renderbuffer.
    pub depth_stencil: u32,
    /// The framebuffer object.
    pub framebuffer: u32,
    /// Their width and height.
    pub size: [u32; 2],
}

impl Context {
    /// Makes a texture of a colour `format` that can be [drawn into](Self::draw_into). Every
    /// binding stays as it is.
    ///
    /// # Errors
    /// If the driver cannot draw into that format at that size, or a display list is open.
    #[track_caller]
    pub fn create_render_target(
        &mut self,
        size: [u32; 2],
        format: InternalFormat,
    ) -> Result<RenderTarget, Misuse> {
        const FLAT: TextureTarget = TextureTarget::Texture2D;
        let (texture, depth_stencil) = (self.gen_texture(), self.gen_renderbuffer());
        let target =
            RenderTarget { texture, depth_stencil, framebuffer: self.gen_framebuffer(), size };
        let (bound, bound_texture) = (self.state.framebuffers, self.state.unit().binding(FLAT));
        if !self.is_compiling() {
            self.bind_texture(FLAT, texture);
            self.tex_image_2d(FLAT, 0, format, size, None);
            self.tex_parameter(FLAT, TexParameter::MinFilter(MinFilter::Linear));
            self.tex_parameter(FLAT, TexParameter::WrapS(Wrap::ClampToEdge));
            self.tex_parameter(FLAT, TexParameter::WrapT(Wrap::ClampToEdge));
            self.bind_texture(FLAT, bound_texture);
        }
        self.bind_renderbuffer(depth_stencil);
        self.renderbuffer_storage(InternalFormat::Depth24Stencil8, size, 0);
        self.bind_renderbuffer(bound.renderbuffer);
        let status = self.in_framebuffer(target.framebuffer, |gl| {
            gl.attach(Both, Attachment::Color0, AttachedImage::texture_2d(texture));
            gl.attach(Both, Attachment::DepthStencil, AttachedImage::Renderbuffer(depth_stencil));
            gl.framebuffer_status(Both)
        });
        let is_complete = status == FramebufferStatus::Complete && self.is_texture(texture);
        if !is_complete {
            self.delete_render_target(target);
        }
        self.immediate("create_render_target", |_| {
            InvalidFramebufferOperation
                .unless(is_complete, "nothing can be drawn into such a texture")
                .map(|()| target)
        })
    }

    /// Runs `draw` with `target` bound for drawing and reading and the viewport on all of it, and
    /// then goes back to the framebuffers and the viewport of before.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(8, 8, Api::Core)?;
    /// let mirror = gl.create_render_target([256, 256], InternalFormat::Rgba8)?;
    /// gl.draw_into(mirror, |gl| {
    ///     gl.color3f(0.0, 1.0, 0.0);
    ///     gl.rectf(-1.0, -1.0, 1.0, 1.0);
    /// });
    /// gl.bind_texture(TextureTarget::Texture2D, mirror.texture);
    /// gl.enable(Capability::Texture2D);
    /// gl.color3f(1.0, 1.0, 1.0);
    /// gl.rectf(-1.0, -1.0, 1.0, 1.0);
    /// assert_eq!(gl.read_rgba([4, 4], [1, 1])?, [0, 255, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn draw_into<T>(&mut self, target: RenderTarget, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.viewport.rect;
        let view = |gl: &mut Self, Rect { x, y, width, height }| {
            gl.viewport(x, y, width as _, height as _)
        };
        view(self, Rect::of_size(target.size));
        let result = self.in_framebuffer(target.framebuffer, draw);
        view(self, before);
        result
    }

    /// Deletes all three objects.
    #[track_caller]
    pub fn delete_render_target(&mut self, target: RenderTarget) {
        self.delete_framebuffer(target.framebuffer);
        self.delete_renderbuffer(target.depth_stencil);
        self.delete_texture(target.texture);
    }

    #[track_caller]
    fn in_framebuffer<T>(&mut self, name: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let [draw, read] = self.bound_framebuffers();
        self.bind_framebuffer(Both, name);
        let result = work(self);
        self.bind_framebuffer(Both, draw);
        self.bind_framebuffer(Read, read);
        result
    }
}
