//! Issuing draw calls, at a pace that keeps a software rasteriser busy.
//!
//! llvmpipe shades vertices and bins triangles on the caller's thread, but starts its rasteriser
//! threads only at a flush. Left alone it does the one and then the other, with the whole frame's
//! bins in freshly mapped memory. Flushed every thousand or two triangles, it does both at once and
//! reuses a little memory that stays in the cache. A GPU gets no flushes and no slices.

use super::recording::{Draw, Span};
use crate::vocabulary::{GlEnum, check_room_for};
use glow::HasContext;
use std::ops::Range;

/// The work between flushes, in points, lines and triangles.
const PACE: usize = 1536;
/// What a change of state weighs.
const DRAW_WEIGHT: usize = 20;

/// More than the bins take between two flushes.
const BIN_BYTES: usize = 8 << 20;

/// Has glibc keep the memory of llvmpipe's bins, which it would hand back to the system after each
/// flush and fault in again. It keeps twice as much as the largest block that it has seen freed.
pub(super) fn keep_bins_mapped() {
    _ = check_room_for(BIN_BYTES);
}

pub(super) struct Pacer {
    /// The work since the last flush, if the driver needs pacing.
    unflushed: Option<usize>,
}

impl Pacer {
    pub fn new(paced: bool) -> Self {
        Self { unflushed: paced.then_some(0) }
    }

    /// # Safety
    /// The context must be current, with everything bound that `draw` reads.
    #[inline]
    pub unsafe fn issue(&mut self, gl: &glow::Context, draw: &Draw) {
        let (Span { primitive, stretch, .. }, instances) = (draw.span, draw.instances as usize);
        let (mut start, end) = (stretch.start as usize, (stretch.start + stretch.len) as usize);
        // SAFETY: by the caller's promise, and each slice lies within the draw.
        unsafe {
            let Some(unflushed) = &mut self.unflushed else { return call(gl, draw, start..end) };
            // Instances must follow each other whole, or blending would see another order.
            if instances == 1 && primitive.is_list() {
                let corners = primitive.topology().corners();
                // A short rest is not worth a call of its own.
                while end - start > (PACE - *unflushed + PACE / 4) * corners {
                    let cut = start + (PACE - std::mem::take(unflushed)) * corners;
                    call(gl, draw, std::mem::replace(&mut start, cut)..cut);
                    flush(gl);
                }
            }
            call(gl, draw, start..end);
            *unflushed += primitive.parts(end - start) * instances + DRAW_WEIGHT;
            if *unflushed >= PACE {
                *unflushed = 0;
                flush(gl);
            }
        }
    }
}

/// Draws some of the vertices or indices of `draw`.
///
/// # Safety
/// As for [`Pacer::issue`], and `slice` must lie within the draw.
#[inline(always)]
unsafe fn call(gl: &glow::Context, draw: &Draw, slice: Range<usize>) {
    let (mode, instances) = (draw.span.primitive.to_gl(), draw.instances as i32);
    let (from, count) = (slice.start as i32, slice.len() as i32);
    // SAFETY: by the caller's promise.
    unsafe {
        match draw.span.indices.map(|(ty, _)| (ty.to_gl(), ty.size() as i32 * from)) {
            None => gl.draw_arrays(mode, from, count),
            Some((ty, offset)) if instances == 1 => gl.draw_elements(mode, count, ty, offset),
            Some((ty, offset)) => gl.draw_elements_instanced(mode, count, ty, offset, instances),
        }
    }
}

/// A fence flushes too, but unlike `glFlush` does not present a front buffer.
///
/// # Safety
/// The context must be current.
unsafe fn flush(gl: &glow::Context) {
    // SAFETY: by the caller's promise, and the fence is made here.
    unsafe {
        if let Ok(fence) = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) {
            gl.delete_sync(fence);
        }
    }
}
