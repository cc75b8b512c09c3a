//! What a renderer consists of.

use super::recorder::Recorder;
use super::stats::Stats;
use crate::backend::{Backend, Gate, Pipeline, Role, Stream, Texture};
use crate::explain::Watcher;
use crate::geometry::{
    Arrays, Assembly, Geometry, Job, Layout, Picks, Place, Primitive, Room, Shape, Topology,
    Vertices,
};
use crate::shader::{Feed, Needs, ShaderKey, ShaderSource, Stages, generate};
use crate::software::{Assemble, Placed, Reports};
use crate::state::{Attribute, Attributes, Enables, FadeMethod, Rect, State};
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{Checked, Features, GlEnum, TextureTarget};
use std::sync::Arc;

pub(crate) struct Renderer {
    pub(super) recorder: Recorder,
    pub(super) block: OpenBlock,
    pub(super) dirty: Dirty,
    pub(super) prepared: Prepared,
    /// What vertices have ever had that a usual one has no room for. It never shrinks, so that a
    /// program that mixes both kinds settles on one layout.
    pub(super) extras: Attributes,
    /// The materials and texture matrices that have ended so many batches that they stay in the
    /// object entries.
    pub(super) restless: Attributes,
    pub(super) streak: Streak,
    pub(super) series: Series,
    pub(super) surface: Surface,
    pub(super) scratch: Scratch,
    pub(super) stats: Stats,
    pub reports: Reports,
    /// Set when reporting starts, so that a program that never does links none of it.
    pub(super) report: Option<Report>,
    /// Likewise with the first polygon mode.
    pub(super) draw_outline: Option<DrawOutline>,
    pub(super) watching: Option<(Box<Watcher>, Show)>,
    pub has_cleared_depths: bool,
    pub textures: Bindings,
    pub(super) takeover: Option<Takeover>,
    #[cfg(feature = "shaders")]
    pub user: User,
    /// Last, so that it outlives the textures and can free them.
    pub gate: Gate,
}

pub(crate) type DrawBuffered = fn(&mut Renderer, &State, &Job, &Arrays, u64) -> Checked;
type DrawOutline = fn(&mut Renderer, &State, &Geometry, bool) -> Checked<bool>;
type Report = fn(&mut Reports, &State, &dyn Vertices, Attributes, Assemble) -> Checked;
type Show = for<'a> fn(&mut Renderer, &'a State, &mut dyn Iterator<Item = Job<'a>>);

bitflags::bitflags! {
    /// What may have changed since the last primitive. Capabilities need no flag: they are compared.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Dirty: u8 {
        /// The driver's own fixed state: tests, blending, viewport.
        const RASTER = 1;
        /// The shader key.
        const PROGRAM = 2;
        /// The bound textures, or what they hold.
        const TEXTURES = 4;
        /// The numbers in the uniform blocks.
        const UNIFORMS = 8;
        /// The matrices or the colour scale, since the palette last got an entry, and since a draw
        /// last got one of its own.
        const PALETTE = 16;
        const OWN_ENTRY = 32;
        const OBJECT = Self::PALETTE.bits() | Self::OWN_ENTRY.bits();
    }
}

/// Memory that is kept from one draw to the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// Of one piece of a large draw, or of several small draws.
    pub indices: Vec<u32>,
    pub converted: Vec<u8>,
    pub placed: Vec<Placed>,
    pub picks: Picks,
    pub room: Room,
}

/// What the open batch was derived from.
#[derive(Default)]
pub(super) struct Prepared {
    pub enables: Enables,
    pub feed: Feed,
    pub margin: bool,
    pub stages: Stages,
    pub key: ShaderKey,
    pub needs: Needs,
    /// What a caller's program needs derived again for every draw.
    pub volatile: Dirty,
    /// The values of its uniforms that follow each object entry.
    pub carried: Vec<glam::Vec4>,
    /// `None` if it has to be looked up again.
    pub program: Option<glow::Program>,
    /// How the alpha scale is applied, once anything has faded.
    pub fade: Option<FadeMethod>,
    /// The same if the last thing drawn was faded.
    pub fade_used: Option<FadeMethod>,
    /// The uniform materials that were set since.
    pub materials: Attributes,
    /// How many batches those, or texture matrices, have ended this frame.
    pub ended_by_restless: usize,
}

/// How a caller's program changes the way of vertices.
#[derive(Clone, Copy)]
pub(super) struct Takeover {
    /// Whether it has a vertex shader.
    pub vertex: bool,
    /// The attributes that it reads: with a vertex shader all, or else those beside fixed function's.
    pub reads: Attributes,
    /// Whether its fragment shader asks which side shows.
    pub asks_side: bool,
    pub hooks: &'static Hooks,
}

/// The way to the code for such programs, so that a caller that uses none links none of it.
pub(super) struct Hooks {
    pub derive: fn(&mut Renderer, &State, &mut Pipeline) -> Checked,
    pub draw_outlines: fn(&mut Renderer, &State, &Job) -> Checked,
    pub source: fn(&Renderer) -> Option<ShaderSource>,
}

/// The program in use.
#[cfg(feature = "shaders")]
#[derive(Default)]
pub(crate) struct User {
    pub program: Option<crate::program::Program>,
    /// What attribute 0 was last set to outside a block.
    pub position: Option<glam::Vec4>,
    pub(super) executable: Option<Arc<crate::program::Executable>>,
    pub(super) slots: crate::shader::Slots,
    /// The frame's count of vertices when the program was last derived.
    pub(super) drawn: usize,
    /// Each kind of texture that a slot has had. There are only so many.
    pub(super) kinds: Vec<crate::shader::StageKey>,
}

/// The block between `begin` and `end`.
#[derive(Default)]
pub(super) struct OpenBlock {
    pub primitive: Primitive,
    pub shape: Shape,
    /// The topology of which a block can start and end with no more ado, while nothing changes.
    pub ready_for: Option<Topology>,
    /// Whether it is being gathered on the heap, to be drawn like arrays.
    pub is_staged: bool,
    /// The stream, layout and count of committed vertices that the recorder is not using.
    pub aside: Option<(Stream<f32>, Layout, usize, f32)>,
    /// Of a block that outgrew its stream: how many of its open parts are drawn, how many of its
    /// vertices are gone, and how many pixels of its stipple pattern.
    pub drawn: usize,
    pub dropped: usize,
    pub stippled: u32,
}

/// One geometry, drawn again and again with nothing else in between.
#[derive(Default)]
pub(super) struct Streak {
    /// The geometry's address, and the frame's vertex count just after it was drawn.
    pub last: (usize, usize),
    pub repeats: usize,
    /// Where the palette ended after the last instance.
    pub entries_end: usize,
    /// Whether that took no current or faded value.
    pub self_contained: bool,
}

/// Draws from the same arrays in the same buffers, under the same matrices and current values.
#[derive(Default)]
pub(super) struct Series {
    pub arrays: Vec<Place>,
    /// How often the buffers had been changed.
    pub edition: u64,
    pub inherited: Vec<(Attribute, glam::Vec4)>,
    /// How many of the draws came with no change of state.
    pub len: usize,
    pub joint: Option<Joint>,
}

/// A draw from the GPU's copies that the next of its series can join.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    /// How many draws the recording had with it.
    pub draws: usize,
    pub assembly: Assembly,
    /// How many vertices the arrays hold.
    pub held: usize,
}

/// What is known of the framebuffer's size, which GL does not tell.
#[derive(Default)]
pub(super) struct Surface {
    /// From the origin to the far corner of every viewport that was drawn in.
    pub reach: Rect,
    pub ask: Option<AskSize>,
}

pub(crate) type AskSize = Box<dyn Fn() -> Option<[u32; 2]> + Send>;

impl Surface {
    #[inline]
    pub fn cover(&mut self, viewport: Rect) {
        self.reach.width = self.reach.width.max(viewport.x.saturating_add(viewport.width));
        self.reach.height = self.reach.height.max(viewport.y.saturating_add(viewport.height));
    }

    /// The framebuffer's pixels, if the host knows its window's or the driver an object's.
    pub fn told(&self, backend: &Backend) -> Option<Rect> {
        let host = backend.describe_host(Role::Draw);
        if host.is_window { self.ask.as_ref()?() } else { host.size }.map(Rect::of_size)
    }

    /// Whether there are pixels beside `viewport`.
    #[inline]
    pub fn reaches_past(&self, viewport: Rect) -> bool {
        viewport.x > 0 || viewport.y > 0 || viewport.intersection(self.reach) != Some(self.reach)
    }
}

/// The textures that each unit has bound, by target.
pub(crate) struct Bindings {
    pub units: [[Arc<Texture>; TextureTarget::COUNT]; IMAGE_UNITS],
    /// The textures named 0, which belong to this context alone.
    pub defaults: [Arc<Texture>; TextureTarget::COUNT],
    /// Those that recorded draws use, kept alive until they are submitted.
    pub(super) in_flight: Vec<Arc<Texture>>,
}

impl Default for Bindings {
    fn default() -> Self {
        let defaults = std::array::from_fn(|at| Arc::new(Texture::new(0, TextureTarget::ALL[at])));
        Self { units: std::array::from_fn(|_| defaults.clone()), defaults, in_flight: Vec::new() }
    }
}

impl Renderer {
    pub fn new(backend: Backend) -> Self {
        Self {
            recorder: Recorder::new(backend.capabilities.features),
            block: OpenBlock::default(),
            dirty: Dirty::all(),
            prepared: Prepared::default(),
            extras: Attributes::NONE,
            restless: Attributes::NONE,
            streak: Streak::default(),
            series: Series::default(),
            surface: Surface::default(),
            scratch: Scratch::default(),
            stats: Stats::default(),
            reports: Reports::default(),
            report: None,
            draw_outline: None,
            watching: None,
            has_cleared_depths: false,
            textures: Bindings::default(),
            takeover: None,
            #[cfg(feature = "shaders")]
            user: User::default(),
            gate: Gate::new(backend),
        }
    }

    /// Notes a change of state.
    #[inline(always)]
    pub fn touch(&mut self, dirty: Dirty) {
        self.dirty |= dirty;
    }

    #[inline]
    pub(super) fn features(&self) -> &Features {
        &self.gate.capabilities().features
    }

    pub fn fade_method_used(&self) -> Option<FadeMethod> {
        self.prepared.fade_used
    }

    pub fn shader_source(&self) -> ShaderSource {
        let (user, key) =
            (self.takeover.and_then(|it| (it.hooks.source)(self)), &self.prepared.key);
        let is_fixed = !key.user.vertex && !key.user.fragment;
        user.or_else(|| is_fixed.then(|| generate(key, self.features()))).unwrap_or_default()
    }

    /// The framebuffer's pixels, as well as they are known.
    pub fn surface(&self, state: &State) -> Rect {
        let mut known = Surface { reach: self.surface.reach, ask: None };
        known.cover(state.viewport.rect);
        self.gate.ask().ok().and_then(|backend| self.surface.told(backend)).unwrap_or(known.reach)
    }

    pub fn on_surface_size(&mut self, ask: AskSize) {
        self.surface.ask = Some(ask);
    }
}
