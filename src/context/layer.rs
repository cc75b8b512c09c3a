//! What a context consists of.

use super::error_log::ErrorLog;
use super::framebuffers::parts::FramebufferObjects;
use super::names::Names;
use crate::backend::{Fence, Query, Renderbuffer, Texture};
use crate::evaluator::EvalMaps;
use crate::geometry::{BufferObject, Compiler, ListMode, Op};
use crate::pixels::AccumBuffer;
use crate::renderer::{DrawBuffered, Renderer};
use crate::state::{AttribMask, Capability, State};
use crate::texture::{Mip, TextureParameters};
use crate::vocabulary::{Checked, QueryTarget, TextureTarget};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// OpenGL 1.5's fixed function, on top of a context that lacks it.
///
/// Methods are named after GL's functions, and a search for such a function finds its method.
/// They record; nothing reaches the driver until [`end_frame`](Self::end_frame) or another call
/// that needs the picture. A call that GL would refuse has no effect, is logged once, and is kept
/// for [`get_error`](Self::get_error).
///
/// It is `Send`, but for the web: it may move to whichever thread has its GL context current.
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
    pub(super) phase: Phase,
    pub(super) state: State,
    pub(super) errors: ErrorLog,
    pub(super) shared: Arc<Shared>,
    pub(super) lists: Lists,
    pub(super) attrib_stack: AttribStack,
    /// How many texture units have ever been active.
    pub(super) units_in_use: usize,
    pub(super) queries: Queries,
    /// What the proxy targets were last found to have room for.
    pub(super) proxies: Vec<Mip>,
    /// The maps of one parameter, then those of two.
    pub(super) maps: [EvalMaps; 2],
    pub(super) framebuffers: FramebufferObjects<Context>,
    pub(super) accumulation: AccumBuffer,
    /// Set once the buffer can hold anything but zeroes, so that others link none of it.
    pub(super) clear_accumulation: Option<fn(&mut Context) -> Checked>,
    /// Last, so that it outlives the textures and can free them.
    pub(super) renderer: Renderer,
}

bitflags::bitflags! {
    /// Everything that diverts a call from its usual path, in one byte, so that it costs one test.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Phase: u8 {
        /// Between `begin` and `end`.
        const IN_BLOCK = 1;
        /// Between `new_list` and `end_list`.
        const COMPILING = 2;
    }
}

/// The objects that contexts can share.
#[derive(Default)]
pub(super) struct Shared {
    pub textures: Mutex<Names<Arc<Texture>>>,
    pub renderbuffers: Mutex<Names<Arc<Renderbuffer>>>,
    pub lists: Mutex<Names<Arc<[Op<Context>]>>>,
    /// How often a list was replaced or deleted.
    pub list_changes: AtomicUsize,
    pub buffers: Mutex<Names<BufferObject>>,
    /// Set with the first buffer, so that a program that makes none links less.
    pub draw_buffered: OnceLock<DrawBuffered>,
    #[cfg(feature = "shaders")]
    pub programs: Mutex<super::program_objects::ProgramObjects>,
    pub fences: Mutex<Names<Arc<Fence>>>,
    /// How many contexts have ever used these. A share group that is only held does not count.
    members: AtomicUsize,
}

impl Shared {
    pub fn joined(self: Arc<Self>) -> Arc<Self> {
        self.members.fetch_add(1, Ordering::Relaxed);
        self
    }

    #[inline]
    pub fn has_one_member(&self) -> bool {
        self.members.load(Ordering::Relaxed) == 1
    }
}

#[derive(Default)]
pub(super) struct Lists {
    pub open: Option<(u32, ListMode)>,
    /// `None` once the open list has run out of memory.
    pub compiler: Option<Box<Compiler<Context>>>,
    /// What the open list is known to have set.
    pub settings: Vec<(Setting, u32)>,
    /// How many lists are running.
    pub depth: usize,
    /// The lists that have run since the `known` count of changes, by name. These need no lock.
    pub recent: Vec<Option<Arc<[Op<Context>]>>>,
    pub known: usize,
}

/// State that programs set again and again between the blocks of a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Switch(Capability),
    Texture(TextureTarget),
    ShadeModel,
}

#[derive(Default)]
pub(super) struct AttribStack {
    /// Those past `depth` are kept for their memory.
    pub entries: Vec<Saved>,
    pub depth: usize,
}

pub(super) struct Saved {
    pub mask: AttribMask,
    /// Only the groups in `mask` mean anything.
    pub state: State,
    /// By unit and then by target, if the mask covers them.
    pub textures: Vec<(Arc<Texture>, TextureParameters)>,
}

#[derive(Default)]
pub(super) struct Queries {
    pub objects: Names<(QueryTarget, Query)>,
    pub active: Option<(QueryTarget, u32)>,
}
