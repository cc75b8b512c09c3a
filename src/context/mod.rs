//! The public methods, a file per topic.
//!
//! Every method goes through one of two doors. [`Context::command`] is for what a display list can
//! hold, and [`Context::immediate`] for what always runs at once. Both refuse a call between
//! `begin` and `end`, and turn a failed check into a recorded error.

mod arrays;
mod attach;
mod attrib;
mod buffers;
mod draw;
mod evaluators;
mod fog;
mod fragment;
mod frame;
mod glu;
mod immediate;
mod lighting;
mod lists;
mod matrices;
mod names;
mod occlusion;
mod pixels;
mod prepare;
mod raster;
mod render_mode;
mod retained;
mod shading;
mod software;
mod texture_images;
mod textures;

pub use attach::ShareGroup;
pub use buffers::{BufferInfo, BufferUsage, MappedBuffer};
pub use frame::{FadeCounts, Stats};
pub use glu::{project, unproject};
pub use lists::ListMode;
pub use occlusion::QueryTarget;
pub use pixels::CopyType;

use crate::ErrorKind::InvalidOperation;
use crate::backend::Backend;
use crate::error::{Checked, Refusal};
use crate::geometry::{Op, Primitive, Recorder};
use crate::software::ShadedVertex;
use crate::state::{Attributes, Capability, Matrices, State, assign};
use crate::{ErrorKind, Misuse};
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

/// OpenGL 1.5's fixed function, on top of a context that lacks it.
///
/// Methods are named after GL's functions, and a search for such a function finds its method.
/// They record; nothing reaches the driver until [`end_frame`](Self::end_frame) or another call
/// that needs the picture. A call that GL would refuse has no effect, is logged once, and is kept
/// for [`get_error`](Self::get_error).
///
/// ```
/// use fixedgl::{Api, ClearMask, Headless, Primitive};
///
/// let mut gl = Headless::new(64, 64, Api::Core)?;
/// gl.clear(ClearMask::COLOR);
/// gl.begin(Primitive::Triangles);
/// gl.color3f(1.0, 0.0, 0.0);
/// gl.vertex2f(-1.0, -1.0);
/// gl.vertex2f(1.0, -1.0);
/// gl.vertex2f(0.0, 1.0);
/// gl.end();
/// assert_eq!(gl.read_rgba([32, 32], [1, 1])?, [255, 0, 0, 255]);
/// # Ok::<(), fixedgl::Error>(())
/// ```
pub struct Context {
    phase: Phase,
    state: State,
    matrices: Matrices,
    attrib_stack: Vec<attrib::Saved>,
    textures: textures::Bindings,
    lists: lists::Lists,
    queries: occlusion::Queries,
    shared: Arc<Shared>,
    proxies: texture_images::Proxies,
    maps: evaluators::Maps,
    selection: crate::Selection,
    feedback: crate::Feedback,
    accumulation: pixels::Accumulation,

    /// The primitive of the open block.
    primitive: Primitive,
    /// The open block's vertices, if it takes the software path.
    shaded: Vec<ShadedVertex>,
    /// The attributes that have ever needed all four components. They never narrow again, so that
    /// a program that mixes both kinds settles on one layout.
    wide: Attributes,
    dirty: Dirty,
    prepared: prepare::Prepared,
    streak: retained::Streak,
    recorder: Recorder,

    error: Option<Misuse>,
    logged: FxHashSet<Misuse>,
    news: Option<Option<Misuse>>,
    stats: Stats,
    /// Last, so that it outlives the textures and can free them.
    backend: Backend,
}

/// The objects that contexts can share.
#[derive(Default)]
struct Shared {
    textures: Mutex<names::Names<Arc<crate::texture::Texture>>>,
    lists: Mutex<names::Names<Arc<[Op]>>>,
    buffers: Mutex<names::Names<buffers::BufferObject>>,
    /// How many contexts have ever used these. A [`ShareGroup`] that is only held does not count.
    members: AtomicUsize,
}

impl Shared {
    fn joined(self: Arc<Self>) -> Arc<Self> {
        self.members.fetch_add(1, Ordering::Relaxed);
        self
    }

    #[inline]
    fn has_one_member(&self) -> bool {
        self.members.load(Ordering::Relaxed) == 1
    }
}

/// Locks `mutex`. What ours guard is never left half changed, so poison means nothing.
fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

bitflags::bitflags! {
    /// Everything that diverts a call from its usual path, in one byte, so that it costs one test.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Phase: u8 {
        /// Between `begin` and `end`.
        const IN_BLOCK = 1;
        /// The open block is shaded on the CPU.
        const SOFTWARE = 2;
        /// Between `new_list` and `end_list`.
        const COMPILING = 4;
    }

    /// What may have changed since the last primitive. Capabilities need no flag: they are compared.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Dirty: u8 {
        /// The driver's own fixed state: tests, blending, viewport.
        const RASTER = 1;
        /// The shader key or the textures.
        const PROGRAM = 2;
        /// The numbers in the uniform blocks.
        const UNIFORMS = 4;
        /// The matrices or the colour scale.
        const OBJECT = 8;
    }
}

const INSIDE_BLOCK: Refusal = InvalidOperation.because("not allowed between begin and end");

impl Context {
    /// All the state that `glGet` and `glIsEnabled` would tell of, but for
    /// [matrices](Self::matrix) and objects.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Takes the first call that was refused since this was last asked.
    #[doc(alias = "glGetError")]
    pub fn get_error(&mut self) -> Option<Misuse> {
        self.error.take()
    }

    /// Whether a `begin` awaits its `end`.
    #[inline]
    pub fn in_begin_end(&self) -> bool {
        self.phase.contains(Phase::IN_BLOCK)
    }

    /// Records an error now, for a binding that has refused `call` itself.
    #[cold]
    pub fn report(&mut self, call: &'static str, kind: ErrorKind, cause: &'static str) {
        let misuse = Misuse { call, kind, cause };
        match &mut self.news {
            Some(news) => _ = news.get_or_insert(misuse),
            None if self.logged.insert(misuse) => log::warn!("{misuse}"),
            None => {}
        }
        self.error.get_or_insert(misuse);
    }

    /// Leaves the telling of refused calls to a binding, which asks [`take_news`](Self::take_news).
    pub fn keep_news(&mut self) {
        self.news = Some(None);
    }

    /// Whether a call was refused since [`take_news`](Self::take_news).
    #[inline]
    pub fn has_news(&self) -> bool {
        matches!(self.news, Some(Some(_)))
    }

    /// The first call that was refused since this was last asked.
    pub fn take_news(&mut self) -> Option<Misuse> {
        self.news.as_mut()?.take()
    }

    /// Like [`report`](Self::report), for a call that display lists hold: while one is being
    /// compiled, the error goes into it and comes each time that it runs.
    #[cold]
    pub fn report_command(&mut self, call: &'static str, kind: ErrorKind, cause: &'static str) {
        self.command_anywhere(call, move |_| Err(kind.because(cause)));
    }

    /// Switches `capability` on.
    #[doc(alias = "glEnable")]
    #[inline]
    pub fn enable(&mut self, capability: Capability) {
        self.command("enable", move |gl| gl.switch(capability, true));
    }

    /// Switches `capability` off.
    #[doc(alias = "glDisable")]
    #[inline]
    pub fn disable(&mut self, capability: Capability) {
        self.command("disable", move |gl| gl.switch(capability, false));
    }

    /// Switches `capability` on or off.
    #[inline]
    pub fn set_enabled(&mut self, capability: Capability, on: bool) {
        if on { self.enable(capability) } else { self.disable(capability) }
    }

    #[inline]
    fn switch(&mut self, capability: Capability, on: bool) -> Checked {
        self.backend.capabilities().check_switch(capability, on)?;
        if capability == Capability::ColorMaterial {
            self.state.settle_color_material();
        }
        self.state.enables.set(capability, self.state.active_texture, on);
        Ok(())
    }

    /// Runs a call that display lists can hold, or adds it to the list being compiled.
    #[inline(always)]
    fn command(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        if self.phase.is_empty() {
            let outcome = run(self);
            self.note(call, outcome);
        } else {
            self.divert(call, run);
        }
    }

    #[cold]
    #[inline(never)]
    fn divert(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        self.command_anywhere(call, move |gl| gl.outside_block().and_then(|()| run(gl)));
    }

    /// [`command`](Self::command) for the few calls that are allowed between `begin` and `end`.
    #[inline]
    fn command_anywhere(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) -> Checked + Send + Sync + 'static,
    ) {
        let run = move |gl: &mut Self| {
            let outcome = run(gl);
            gl.note(call, outcome);
        };
        if self.is_compiling() { self.compile(Op::Call(Box::new(run))) } else { run(self) }
    }

    /// Runs a call that is never put into a display list. A refusal is recorded and returned.
    fn immediate<T>(
        &mut self,
        call: &'static str,
        run: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Result<T, Misuse> {
        let outcome = self.outside_block().and_then(|()| run(self));
        outcome.map_err(|refusal| {
            self.report(call, refusal.kind, refusal.cause);
            refusal.of(call)
        })
    }

    /// A command that stores `value` in one field of the state.
    #[inline(always)]
    fn set<T: Copy + PartialEq + Send + Sync + 'static>(
        &mut self,
        call: &'static str,
        dirty: Dirty,
        field: impl Fn(&mut State) -> &mut T + Send + Sync + 'static,
        value: T,
    ) {
        self.update(call, dirty, move |gl| Ok(assign(field(&mut gl.state), value)));
    }

    /// A command whose `change` tells whether it changed anything.
    #[inline(always)]
    fn update(
        &mut self,
        call: &'static str,
        dirty: Dirty,
        change: impl Fn(&mut Self) -> Checked<bool> + Send + Sync + 'static,
    ) {
        self.command(call, move |gl| {
            if change(gl)? {
                gl.dirty |= dirty;
            }
            Ok(())
        });
    }

    #[inline]
    fn note(&mut self, call: &'static str, outcome: Checked) {
        if let Err(Refusal { kind, cause }) = outcome {
            self.report(call, kind, cause);
        }
    }

    #[inline]
    fn outside_block(&self) -> Checked {
        if self.in_begin_end() { Err(INSIDE_BLOCK) } else { Ok(()) }
    }

    /// Whether a `new_list` awaits its `end_list`.
    #[inline]
    pub fn is_compiling(&self) -> bool {
        self.phase.contains(Phase::COMPILING)
    }
}
