//! The objects that the back end keeps for moving pixels.

use crate::backend::texture_object::{RenderbufferHandle, TextureHandle};
use crate::pixels::Atlas;
use crate::state::Rect;
use glow::HasContext;

/// Each is made when first needed, and then kept.
#[derive(Default)]
pub(in crate::backend) struct Scratch {
    /// What passes and pixel rectangles sample.
    pub(super) image: Option<TextureHandle>,
    /// A single-sampled copy of one of the caller's buffers, and what passes draw to for the CPU.
    pub(super) renderbuffers: [Option<RenderbufferHandle>; 2],
    pub(super) no_vertices: Option<glow::VertexArray>,
    pub(super) programs: Vec<PassProgram>,
    /// They last for one call of `Backend::aside`, so that they keep no texture alive.
    pub(super) framebuffers: Vec<glow::Framebuffer>,
    pub(super) accumulation: Option<Canvas>,
    pub(super) stage: Stage,
    pub(super) canvas_hides_half: Option<bool>,
    pub(super) atlas: Atlas,
    /// Whether recorded draws sample the atlas.
    pub(super) atlas_is_awaited: bool,
}

pub(super) struct PassProgram {
    pub name: &'static str,
    pub program: glow::Program,
    /// The placement, the spread and the constant.
    pub uniforms: [Option<glow::UniformLocation>; 3],
}

/// A colour texture, and a framebuffer that draws into it.
pub(in crate::backend) struct Canvas {
    pub texture: TextureHandle,
    pub framebuffer: glow::Framebuffer,
    pub rect: Rect,
}

/// What draws are rehearsed on.
#[derive(Default)]
pub(super) struct Stage {
    /// The layers, the fragments' colours, the real colours, the sums.
    pub canvases: [Option<Canvas>; 4],
    /// For the first two canvases: depths with any stencil, or else stencil alone.
    pub depths: Option<TextureHandle>,
    pub stencils: Option<RenderbufferHandle>,
    /// The formats of the real colours and of the real depth or stencil that it was made for.
    pub formats: [u32; 2],
}

impl Scratch {
    pub fn vertex_array(&self) -> Option<glow::VertexArray> {
        self.no_vertices
    }

    /// Its textures and renderbuffers only retire.
    pub fn delete(&mut self, gl: &glow::Context) {
        for pass in std::mem::take(self).programs {
            // SAFETY: the context is current, and the program is its own.
            unsafe { gl.delete_program(pass.program) };
        }
    }
}
