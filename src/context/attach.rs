//! Attaching to a GL context, sharing it with other code, and letting go of it.

use super::{Context, Dirty, Phase, Stats};
use crate::Error;
use crate::backend::{Backend, Capabilities, FramebufferInfo};
use crate::geometry::{Primitive, Recorder};
use crate::state::State;
use std::sync::Arc;

impl Context {
    /// Attaches to the caller's glow context, and draws into whichever framebuffer is bound.
    ///
    /// glow has no `glLogicOp`, so logic op needs [`from_loader`](Self::from_loader).
    ///
    /// # Errors
    /// If the context is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// The GL context must be current on the calling thread whenever the result is used or dropped.
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Backend::from_glow(gl) }.map(Self::new)
    }

    /// Attaches to the current GL context, whose functions `loader` finds by name.
    ///
    /// # Errors
    /// If no context is current, or it is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// `loader` must return that context's functions or null, and the context must be current on
    /// the calling thread whenever the result is used or dropped.
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn from_loader(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promises.
        unsafe { Backend::from_loader(loader) }.map(Self::new)
    }

    fn new(backend: Backend) -> Self {
        let mut state = State::default();
        read_framebuffer(&backend, &mut state);
        state.point.size_max = backend.capabilities().max_point_size;
        let accumulation = super::pixels::Accumulation::covering(state.viewport.rect);
        Self {
            phase: Phase::empty(),
            state,
            matrices: Default::default(),
            attrib_stack: Vec::new(),
            textures: Default::default(),
            lists: Default::default(),
            queries: Default::default(),
            shared: Arc::<super::Shared>::default().joined(),
            proxies: Default::default(),
            maps: Default::default(),
            selection: Default::default(),
            feedback: Default::default(),
            accumulation,
            primitive: Primitive::Points,
            shaded: Vec::new(),
            wide: Default::default(),
            dirty: Dirty::all(),
            prepared: Default::default(),
            streak: Default::default(),
            recorder: Recorder::new(backend.capabilities().uniform_limits),
            error: None,
            logged: Default::default(),
            news: None,
            stats: Stats::default(),
            backend,
        }
    }

    /// The textures, display lists and buffer objects of this context, for another to
    /// [`join`](Self::join).
    pub fn share_group(&self) -> ShareGroup {
        ShareGroup(self.shared.clone(), self.backend.retired_textures())
    }

    /// Uses the objects of `group` from now on, in place of this context's own.
    ///
    /// # Safety
    /// The GL contexts underneath must share their objects too.
    pub unsafe fn join(&mut self, group: &ShareGroup) {
        self.shared = group.0.clone().joined();
        self.backend.join(group.1.clone());
    }

    /// Draws what is recorded, lends the GL context to `other`, and takes it back.
    ///
    /// `other` finds no program or vertex array bound, texture unit 0 active, every test and
    /// blending off, every write mask on, and the viewport as the layer has it. It may leave any
    /// state behind. The layer goes on in the framebuffer that is bound afterwards.
    pub fn hand_over<T>(&mut self, other: impl FnOnce(&Arc<glow::Context>) -> T) -> T {
        self.flush_recorded("hand_over");
        let result = other(self.backend.release(self.state.viewport.rect));
        self.backend.take_over();
        self.dirty = Dirty::all();
        result
    }

    /// Takes the viewport, the scissor box and the draw and read buffers from the driver, as
    /// attaching does. It is for a context that had nothing to draw to then, and now has.
    pub fn adopt_framebuffer(&mut self) {
        _ = self.immediate("adopt_framebuffer", |gl| {
            read_framebuffer(&gl.backend, &mut gl.state);
            gl.accumulation.cover(gl.state.viewport.rect);
            gl.backend.take_over();
            gl.dirty = Dirty::all();
            Ok(())
        });
    }

    /// Drops the layer without calling GL, for when the context is lost or already destroyed.
    pub fn abandon(mut self) {
        self.backend.abandon();
    }

    /// Like [`abandon`](Self::abandon), but deletes the objects that would live on in a share group.
    ///
    /// # Safety
    /// A GL context that shares objects with the destroyed one must be current.
    pub unsafe fn abandon_in_group(mut self) {
        self.backend.abandon();
        self.backend.delete_shareable();
    }

    /// Has `activate` run before the layer calls GL, to make its context current.
    #[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
    pub(crate) fn on_activate(&mut self, activate: Box<dyn Fn()>) {
        self.backend.on_activate(activate);
    }

    /// What the driver underneath can do.
    pub fn capabilities(&self) -> &Capabilities {
        self.backend.capabilities()
    }

    /// The name of the driver's renderer.
    #[doc(alias = "glGetString")]
    pub fn renderer(&self) -> &str {
        &self.capabilities().renderer
    }

    /// What the bound framebuffer has.
    pub fn framebuffer_info(&self) -> FramebufferInfo {
        self.backend.framebuffer_info()
    }
}

fn read_framebuffer(backend: &Backend, state: &mut State) {
    (state.viewport.rect, state.scissor) = backend.viewport_and_scissor();
    (state.color_buffer.draw_buffer, state.read_buffer) = backend.draw_and_read_buffer();
}

/// A handle on the objects that contexts share, which keeps them alive.
#[derive(Clone, Default)]
pub struct ShareGroup(Arc<super::Shared>, crate::backend::RetiredTextures);
