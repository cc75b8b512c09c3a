//! Copying between framebuffers.

use crate::backend::{Blit, Buffer};
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::state::{Capability, ClearMask, DrawBuffer};
use crate::texture::MagFilter;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};

impl Context {
    /// Copies the buffers in `mask` from the framebuffer that is read to the one that is drawn to,
    /// within the scissor box. It resolves samples, or else scales and mirrors.
    ///
    /// Each rectangle is `[x0, y0, x1, y1]`. A buffer that either framebuffer lacks is left out.
    #[doc(alias("glBlitFramebuffer", "glBlitFramebufferEXT"))]
    #[track_caller]
    pub fn blit_framebuffer(
        &mut self,
        from: [i32; 4],
        to: [i32; 4],
        mask: ClearMask,
        filter: MagFilter,
    ) {
        self.command("blit_framebuffer", move |gl| {
            let has_accum = mask.contains(ClearMask::ACCUM);
            InvalidValue.unless(!has_accum, "the accumulation buffer cannot be copied")?;
            let filters =
                filter == MagFilter::Nearest || mask.difference(ClearMask::COLOR).is_empty();
            InvalidOperation.unless(filters, "only colours can be filtered")?;
            let state = &gl.state;
            let has_colors =
                state.framebuffers.draws_colors() && state.read_buffer != DrawBuffer::None;
            let wanted = |buffer: Buffer| {
                mask.bits() & buffer.bit() != 0 && (has_colors || buffer != Buffer::Color)
            };
            let scissor = state.enables.has(Capability::ScissorTest).then_some(state.scissor);
            let blit = Blit { from, to, filter, scissor };
            gl.renderer.access(Access::Framebuffer)?.blit_framebuffer(blit, wanted)
        });
    }
}
