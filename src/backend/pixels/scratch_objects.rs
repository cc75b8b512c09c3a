//! The objects that the back end keeps for moving pixels.

use glow::HasContext;

/// Made when first needed, and then kept.
#[derive(Default)]
pub(in crate::backend) struct Scratch {
    pub(super) objects: Option<Objects>,
    pub(super) programs: [Option<glow::Program>; 4],
    /// They last for one call of [`Backend::aside`], so that they keep no texture alive.
    pub(super) framebuffers: Vec<glow::Framebuffer>,
}

#[derive(Clone, Copy)]
pub(super) struct Objects {
    /// What passes and pixel rectangles sample.
    pub image: glow::Texture,
    /// A single-sampled copy of one of the caller's buffers.
    pub copy: glow::Renderbuffer,
    /// What passes draw to, for the CPU to read.
    pub canvas: glow::Renderbuffer,
    pub no_vertices: glow::VertexArray,
}

impl Scratch {
    pub fn vertex_array(&self) -> Option<glow::VertexArray> {
        self.objects.as_ref().map(|objects| objects.no_vertices)
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            self.programs.iter_mut().filter_map(Option::take).for_each(|it| gl.delete_program(it));
            if let Some(Objects { image, copy, canvas, .. }) = self.objects.take() {
                gl.delete_texture(image);
                gl.delete_renderbuffer(copy);
                gl.delete_renderbuffer(canvas);
            }
        }
    }
}
