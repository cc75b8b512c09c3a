//! Attaching to a GL context, sharing it with other code, and letting go of it.

use super::layer::{Context, Phase, Shared};
use crate::backend::{Backend, Driver, RetiredTextures};
use crate::renderer::{Access, Renderer};
use crate::state::State;
use crate::vocabulary::{Capabilities, Error, FramebufferInfo, Misuse};
use std::sync::Arc;

impl Context {
    /// Attaches to the caller's glow context, and draws into whichever framebuffer is bound.
    ///
    /// glow has no `glLogicOp`, so logic op is emulated; [`from_loader`](Self::from_loader) has the
    /// driver's.
    ///
    /// # Errors
    /// If the context is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// The GL context must be current on the calling thread whenever the result is used or dropped.
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        Self::new(unsafe { Driver::from_glow(gl) })
    }

    /// Attaches to the current GL context, whose functions `loader` finds by name.
    ///
    /// # Errors
    /// If no context is current, or it is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// `loader` must return that context's functions or null, and the context must be current on
    /// the calling thread whenever the result is used or dropped.
    #[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
    pub unsafe fn from_loader(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promises.
        Self::new(unsafe { Driver::from_loader(loader) }?)
    }

    fn new(driver: Driver) -> Result<Self, Error> {
        let renderer = Renderer::new(Backend::new(driver)?);
        let mut layer = Self {
            phase: Phase::empty(),
            state: State::default(),
            errors: Default::default(),
            shared: Arc::<Shared>::default().joined(),
            lists: Default::default(),
            attrib_stack: Default::default(),
            units_in_use: 1,
            queries: Default::default(),
            proxies: Default::default(),
            maps: Default::default(),
            framebuffers: Default::default(),
            accumulation: Default::default(),
            clear_accumulation: None,
            renderer,
        };
        layer.state.point.size_max = layer.capabilities().max_point_size;
        layer.adopt_framebuffer();
        Ok(layer)
    }

    /// The textures, display lists and buffer objects of this context, for another to
    /// [`join`](Self::join).
    pub fn share_group(&self) -> ShareGroup {
        ShareGroup(self.shared.clone(), self.renderer.gate.retired_textures())
    }

    /// Uses the objects of `group` from now on, in place of this context's own.
    ///
    /// # Safety
    /// The GL contexts underneath must share their objects too.
    pub unsafe fn join(&mut self, group: &ShareGroup) {
        // All of these would go on naming the objects that are left behind.
        #[cfg(feature = "shaders")]
        self.leave_program();
        self.lists.recent.clear();
        self.renderer.forget_shortcuts();
        self.shared = group.0.clone().joined();
        _ = self.renderer.gate.enter().map(|backend| backend.join(group.1.clone()));
    }

    /// Draws what is recorded, lends the GL context to `other`, and takes it back.
    ///
    /// `other` finds no program or vertex array bound, texture unit 0 active, every test and
    /// blending off, every write mask on, and the viewport as the layer has it. It may leave any
    /// state behind. The layer goes on in the framebuffer that is bound afterwards, unless
    /// one of its own [objects](Self::bind_framebuffer) is in use, which `other` finds bound.
    ///
    /// Between `begin` and `end` this is recorded as an error, and `other` still runs: after all
    /// that was drawn before the block, and before the block.
    #[track_caller]
    pub fn hand_over<T>(&mut self, other: impl FnOnce(&Arc<glow::Context>) -> T) -> T {
        self.note("hand_over", self.outside_block());
        let open = self.in_begin_end().then(|| self.renderer.take_open()).transpose();
        let viewport = self.state.viewport.rect;
        let released = open.as_ref().map_err(|refusal| *refusal).and_then(|_| {
            self.renderer.access(Access::Framebuffer).map(|backend| backend.release(viewport))
        });
        let result = other(self.renderer.gate.glow());
        let mut outcome = released.and(self.renderer.take_over());
        if let Ok(Some(taken)) = open {
            outcome = outcome.and(self.renderer.reopen(&self.state, taken, false));
        }
        self.note("hand_over", outcome);
        result
    }

    /// [`hand_over`](Self::hand_over), except that `other` does not run if the call is refused.
    ///
    /// # Errors
    /// Between `begin` and `end`, or if the GL context cannot be made current.
    #[track_caller]
    pub fn try_hand_over<T>(
        &mut self,
        other: impl FnOnce(&Arc<glow::Context>) -> T,
    ) -> Result<T, Misuse> {
        self.immediate("hand_over", |gl| gl.renderer.access(Access::Framebuffer).map(drop))?;
        Ok(self.hand_over(other))
    }

    /// Drops the layer without calling GL, for when the context is lost or already destroyed.
    pub fn abandon(mut self) {
        self.renderer.gate.abandoned = true;
    }

    /// Switches off, or on again, the flushes that keep llvmpipe's rasteriser busy while draws are
    /// being submitted. Other drivers start without them. It is for benchmarks.
    pub fn set_pacing(&mut self, on: bool) {
        self.renderer.gate.quirks_mut().rasterises_at_flush = on;
    }

    /// What the driver underneath can do.
    #[inline]
    pub fn capabilities(&self) -> &Capabilities {
        self.renderer.gate.capabilities()
    }

    /// The name of the driver's renderer.
    #[doc(alias = "glGetString")]
    pub fn renderer(&self) -> &str {
        &self.capabilities().renderer
    }

    /// What the bound framebuffer has.
    pub fn framebuffer_info(&self) -> FramebufferInfo {
        self.renderer.backend().map(Backend::framebuffer_info).unwrap_or_default()
    }
}

/// A deleted program would otherwise wait for this context as long as the share group lasts.
#[cfg(feature = "shaders")]
impl Drop for Context {
    fn drop(&mut self) {
        self.leave_program();
    }
}

/// A handle on the objects that contexts share, which keeps them alive.
#[derive(Clone, Default)]
pub struct ShareGroup(Arc<Shared>, RetiredTextures);
