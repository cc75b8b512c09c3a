//! What a frame cost.

use crate::state::FadeMethod;

/// What the layer did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that reached the driver. One that [pacing](crate::Context::set_pacing) cuts into
    /// slices counts once, so that every driver gives the same figure.
    pub draw_calls: usize,
    /// Vertices that were drawn.
    pub vertices: usize,
    /// Bytes of vertices, indices, uniforms and texels that were sent to the GPU.
    pub bytes_uploaded: usize,
    /// Shader programs that were compiled.
    pub programs_compiled: usize,
    /// Blocks, array draws and meshes that were faded, by method.
    pub fades: FadeCounts,
    /// The size of the streaming buffers at the frame's end, on the CPU and the GPU together.
    pub stream_bytes: usize,
}

/// How often each fade method ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FadeCounts {
    /// Through the ramp.
    pub texture: usize,
    /// By rewriting vertex alpha.
    pub vertex: usize,
    /// By a multiplication in the shader.
    pub uniform: usize,
}

impl FadeCounts {
    pub(super) fn count(&mut self, method: FadeMethod) {
        match method {
            FadeMethod::Texture => self.texture += 1,
            FadeMethod::Vertex => self.vertex += 1,
            FadeMethod::Uniform | FadeMethod::Auto => self.uniform += 1,
        }
    }
}
