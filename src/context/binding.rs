//! What only a binding to another language needs. None of it is part of the documented API.

use super::layer::{Context, Phase};
use crate::backend::Backend;
use crate::vocabulary::{ErrorKind, Misuse};

#[doc(hidden)]
impl Context {
    /// Records an error now, for a binding that has refused `call` itself.
    #[cold]
    #[track_caller]
    pub fn report(&mut self, call: &'static str, kind: ErrorKind, cause: &'static str) {
        self.errors.add(kind.because(cause).of(call));
    }

    /// Like [`report`](Self::report), for a call that display lists hold: while one is being
    /// compiled, the error goes into it and comes each time that it runs.
    #[track_caller]
    pub fn report_command(&mut self, call: &'static str, kind: ErrorKind, cause: &'static str) {
        self.refuse_command(call, kind.because(cause));
    }

    /// Leaves the telling of refused calls to a binding, which asks [`take_news`](Self::take_news).
    pub fn keep_news(&mut self, keep: bool) {
        self.errors.news = keep.then_some(None);
    }

    /// Whether a call was refused since [`take_news`](Self::take_news).
    #[inline]
    pub fn has_news(&self) -> bool {
        matches!(self.errors.news, Some(Some(_)))
    }

    /// The first call that was refused since this was last asked.
    pub fn take_news(&mut self) -> Option<Misuse> {
        self.errors.news.as_mut()?.take()
    }

    /// The usual path of [`vertex3f`](Self::vertex3f), which calls nothing, for bindings that keep
    /// the rest out of line. If it gives false it has done nothing.
    #[inline(always)]
    pub fn try_vertex3f(&mut self, x: f32, y: f32, z: f32) -> bool {
        self.phase == Phase::IN_BLOCK
            && self.renderer.try_vertex(glam::Vec3::new(x, y, z), &self.state.current)
    }

    /// Has `activate` run before the layer calls GL. It makes the context current, and tells
    /// whether it could; while it cannot, calls that need GL are refused.
    pub fn on_activate(&mut self, activate: Box<dyn Fn() -> bool + Send>) {
        self.renderer.gate.activate = Some(activate);
    }

    /// Has `ask` tell the window's size, which GL does not, when the layer needs it.
    pub fn on_drawable_size(&mut self, ask: Box<dyn Fn() -> Option<[u32; 2]> + Send>) {
        self.renderer.on_surface_size(ask);
    }

    /// Takes the viewport, the scissor box and the draw and read buffers from the driver, as
    /// attaching does. It is for a context that had nothing to draw to then, and now has.
    #[track_caller]
    pub fn adopt_framebuffer(&mut self) {
        _ = self.immediate("adopt_framebuffer", |gl| {
            let backend = gl.renderer.backend()?;
            (gl.state.viewport.rect, gl.state.scissor) = backend.viewport_and_scissor();
            gl.renderer.adopt_viewport(gl.state.viewport.rect);
            gl.renderer.take_over()?;
            gl.adopt_buffer_choices()
        });
    }

    /// Like [`abandon`](Self::abandon), but deletes the objects that would live on in a share group.
    ///
    /// # Safety
    /// A GL context that shares objects with the destroyed one must be current.
    pub unsafe fn abandon_in_group(mut self) {
        _ = self.renderer.gate.enter().map(Backend::delete_shareable);
        self.abandon();
    }
}
