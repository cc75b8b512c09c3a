//! How long the GPU took, by the driver's own timer queries.

use std::time::Duration;

use fixedgl::Context;
use fixedgl::glow::{self, HasContext};

pub struct GpuTimer(glow::Query);

impl GpuTimer {
    /// OpenGL 3.3 has timer queries, and OpenGL ES only by an extension. The query lasts as long as
    /// the context.
    pub fn new(gl: &mut Context) -> Option<Self> {
        gl.hand_over(|gl| {
            let extended = gl.supported_extensions().contains("GL_EXT_disjoint_timer_query");
            // SAFETY: the context is current inside `hand_over`.
            let create = || unsafe { gl.create_query() }.ok();
            (extended || !gl.version().is_embedded).then(create).flatten().map(Self)
        })
    }

    pub fn start(&self, gl: &mut Context) {
        // SAFETY: the context is current inside `hand_over`, and the query is its own.
        gl.hand_over(|gl| unsafe { gl.begin_query(glow::TIME_ELAPSED, self.0) });
    }

    pub fn stop(&self, gl: &mut Context) {
        // SAFETY: the context is current inside `hand_over`.
        gl.hand_over(|gl| unsafe { gl.end_query(glow::TIME_ELAPSED) });
    }

    /// From the start to the stop. A driver whose timer has no bits gives none.
    pub fn elapsed(&self, gl: &mut Context) -> Option<Duration> {
        // SAFETY: the context is current inside `hand_over`, and the query is its own.
        let read =
            |gl: &glow::Context| unsafe { gl.get_query_parameter_u32(self.0, glow::QUERY_RESULT) };
        let nanoseconds = gl.hand_over(|gl| read(gl));
        // Past four seconds the count is clamped.
        (1..u32::MAX).contains(&nanoseconds).then(|| Duration::from_nanos(nanoseconds.into()))
    }
}
