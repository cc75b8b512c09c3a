//! Issuing draw calls, at a pace that keeps a software rasteriser busy.
//!
//! llvmpipe shades vertices and bins triangles on the caller's thread, but starts its rasteriser
//! threads only at a flush. Left alone it does the one and then the other, with the whole frame's
//! bins in freshly mapped memory. Flushed every few thousand triangles, it does both at once and
//! reuses a little memory that stays in the cache. A GPU gets no flushes and no slices.

use super::recording::{Draw, Span};
use crate::vocabulary::GlEnum;
use glow::HasContext;

/// The work between flushes, in indices. Like a slice, it is whole triangles and whole lines.
const PACE: usize = 6 << 10;
/// What a change of state weighs, in indices.
const DRAW_WEIGHT: usize = 64;
/// A draw with more indices than this is cut into slices of [`PACE`].
const LONGEST_WHOLE: usize = 32 << 10;

pub(super) struct Pacer {
    /// The work since the last flush, if the driver needs pacing.
    unflushed: Option<usize>,
}

impl Pacer {
    pub fn new(paced: bool) -> Self {
        Self { unflushed: paced.then_some(0) }
    }

    /// Draws, and tells how many calls that took.
    ///
    /// # Safety
    /// The context must be current, with everything bound that `draw` reads.
    #[inline]
    pub unsafe fn issue(&mut self, gl: &glow::Context, draw: &Draw) -> usize {
        let Span { primitive, stretch, indices } = draw.span;
        let (first, count) = (stretch.start as usize, stretch.len as usize);
        // Instances must follow each other whole, or blending would see another order.
        let sliced = self.unflushed.is_some()
            && count > LONGEST_WHOLE
            && draw.instances == 1
            && primitive.is_list();
        let (step, end) = (if sliced { PACE } else { count }, first + count);
        let (mode, instances) = (primitive.to_gl(), draw.instances as i32);
        let (mut start, mut calls) = (first, 0);
        while start < end {
            let len = step.min(end - start);
            let (from, count) = (start as i32, len as i32);
            // SAFETY: by the caller's promise, and each slice lies within the draw.
            unsafe {
                match indices.map(|(ty, _)| (ty.to_gl(), ty.size() as i32 * from)) {
                    None => gl.draw_arrays(mode, from, count),
                    Some((ty, offset)) if instances == 1 => {
                        gl.draw_elements(mode, count, ty, offset)
                    }
                    Some((ty, offset)) => {
                        gl.draw_elements_instanced(mode, count, ty, offset, instances)
                    }
                }
                self.pace(gl, len * draw.instances as usize + DRAW_WEIGHT);
            }
            (start, calls) = (start + len, calls + 1);
        }
        calls
    }

    /// # Safety
    /// The context must be current.
    #[inline]
    unsafe fn pace(&mut self, gl: &glow::Context, work: usize) {
        let Some(unflushed) = &mut self.unflushed else { return };
        *unflushed += work;
        if *unflushed >= PACE {
            *unflushed = 0;
            // A fence flushes too, but unlike `glFlush` does not present a front buffer.
            // SAFETY: by the caller's promise, and the fence is made here.
            unsafe {
                if let Ok(fence) = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) {
                    gl.delete_sync(fence);
                }
            }
        }
    }
}
