//! Merging small draws across changes of state.
//!
//! Draws that share no pixel can be made in either order. So a small draw joins an earlier one of the
//! same state, unless something in between comes near it on screen. That reads the streams, which
//! can be done where a draw call costs most: in browsers, on GLES and on a software rasteriser.

use super::recording::{Draw, Recording, Span, Stretch};
use crate::geometry::Topology;
use crate::shader::{Needs, ShaderKey, Supply, list_own_entry};
use crate::state::{Rect, State, Viewport};
use crate::vocabulary::Features;
use glam::{Mat4, UVec2, Vec2, Vec4, vec2};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::iter::successors;
use std::ops::Range;

/// The fewest draws that are worth regrouping, and the most corners that are worth copying.
const FEWEST_DRAWS: usize = 32;
const MOST_CORNERS: u32 = 96;
/// The most corners that are quicker to measure than a framebuffer is to rehearse on.
const MOST_MEASURED: usize = 8192;

/// The cells along each side of the screen.
const CELLS: usize = 128;
/// The states that can be told apart by their hash.
const SLOTS: usize = 4096;
/// How far back an equal raster is looked for.
const RECENT_RASTERS: usize = 8;

/// What is known of a program that places streamed vertices by its entry's first matrix alone.
#[derive(Clone, Copy)]
pub(super) struct Movable {
    stride: usize,
    entry_len: usize,
}

impl Movable {
    pub fn of(key: &ShaderKey, needs: &Needs) -> Option<Self> {
        let plain = !key.homogeneous && !key.margin && key.user == Default::default();
        (key.supply == Supply::Stream && plain).then(|| {
            let mut entry = Vec::new();
            list_own_entry(&mut entry, &needs.object, &State::default());
            Self { stride: needs.layout.stride, entry_len: entry.len() }
        })
    }
}

/// A draw that may move.
struct Small {
    stride: usize,
    /// The corners of a box around its pixels.
    bounds: [Vec2; 2],
    /// The part of its window that it reads.
    entries: Range<usize>,
}

/// For each cell of the screen, the last group that draws there. The outer cells reach on for ever.
#[derive(Default)]
struct Screen {
    cells: Vec<u16>,
    cells_per_pixel: Vec2,
}

impl Screen {
    fn reset(&mut self, viewport: Viewport) {
        let far_corner = (viewport.center() + viewport.scale()).truncate().max(Vec2::ONE);
        self.cells_per_pixel = CELLS as f32 / far_corner;
        zero(&mut self.cells, CELLS * CELLS);
    }

    fn rows(&mut self, bounds: [Vec2; 2]) -> impl Iterator<Item = &mut [u16]> {
        let last = UVec2::splat(CELLS as u32 - 1);
        let [low, high] = bounds.map(|at| (at * self.cells_per_pixel).as_uvec2().min(last));
        let rows = &mut self.cells[low.y as usize * CELLS..(high.y as usize + 1) * CELLS];
        rows.chunks_mut(CELLS).map(move |row| &mut row[low.x as usize..=high.x as usize])
    }
}

fn zero<T: Copy + Default>(list: &mut Vec<T>, len: usize) {
    list.clear();
    list.resize(len, T::default());
}

/// It keeps only room from one submission to the next. A group goes by the place of its first draw.
#[derive(Default)]
pub(super) struct Regrouper {
    draws: Vec<Draw>,
    small: Vec<Option<Small>>,
    /// For each raster, the first that it equals.
    rasters: Vec<usize>,
    /// For each draw the next of its group, or 0, and for each group its last, or 0 if there is none.
    next: Vec<usize>,
    last: Vec<usize>,
    /// The latest group of each state, by its hash.
    latest: Vec<usize>,
    screen: Screen,
}

impl Regrouper {
    /// Reorders and merges the draws of `recording`, so that they give the same pixels in fewer calls.
    pub fn run(
        &mut self,
        recording: &mut Recording,
        features: &Features,
        movable: &dyn Fn(glow::Program) -> Option<Movable>,
    ) {
        let count = recording.draws.len();
        if !(FEWEST_DRAWS..=u16::MAX.into()).contains(&count)
            || recording.vertices.readable().is_none()
        {
            return;
        }
        self.small.clear();
        let measure = |draw| recording.measure(draw, MOST_CORNERS, movable);
        self.small.extend(recording.draws.iter().map(measure));
        self.unify_rasters(recording);
        if self.group(recording) < count / 4 {
            return;
        }
        self.draws.clear();
        self.draws.append(&mut recording.draws);
        // The recorder knows nothing of the copies, so it must start afresh.
        recording.vertices.fall_due();
        let mut window = None;
        for group in (0..count).filter(|&at| self.last[at] >= at) {
            let mut is_open = false;
            for at in successors(Some(group), |&at| Some(self.next[at]).filter(|&next| next > 0)) {
                let small = self.small[at].as_ref().filter(|_| self.next[group] > 0);
                let draw = &self.draws[at];
                let copy = small.and_then(|it| recording.copy(draw, it, &mut window, features));
                match (copy, recording.draws.last_mut()) {
                    (Some(copy), Some(last)) if is_open && copy.window == last.window => {
                        last.span.stretch.len += copy.span.stretch.len;
                    }
                    _ => recording.draws.push(copy.unwrap_or(*draw)),
                }
                is_open = copy.is_some();
            }
        }
    }

    /// Has the draws name equal rasters by one index, where those take turns.
    fn unify_rasters(&mut self, Recording { draws, rasters, .. }: &mut Recording) {
        self.rasters.clear();
        for (at, raster) in rasters.iter().enumerate() {
            let mut recent = (at.saturating_sub(RECENT_RASTERS)..at).rev();
            let equal = recent.find(|&other| rasters[other] == *raster);
            self.rasters.push(equal.map_or(at, |other| self.rasters[other]));
        }
        for Draw { pipeline, .. } in draws {
            pipeline.raster = self.rasters.get(pipeline.raster as usize).map_or(0, |&at| at as u32);
        }
    }

    /// Links each draw to an earlier one of its state if that changes no pixel, and counts those.
    fn group(&mut self, recording: &Recording) -> usize {
        let Self { small, next, last, latest, screen, .. } = self;
        let uniforms = recording.uniforms.readable().unwrap_or_default();
        let state_of = |at: usize| {
            let pipeline = &recording.draws[at].pipeline;
            let blocks = pipeline.uniforms.map(|it| bytemuck::cast_slice::<_, u8>(it.of(uniforms)));
            (pipeline.topology, pipeline.program, pipeline.raster, &pipeline.textures, blocks)
        };
        screen.reset(recording.rasters.last().map(|it| it.viewport).unwrap_or_default());
        zero(next, small.len());
        zero(last, small.len());
        zero(latest, SLOTS);
        let (mut first_open, mut linked) = (0, 0);
        for (at, small) in small.iter().enumerate() {
            let Some(Small { bounds, .. }) = *small else {
                // Nothing moves past a draw that may be anywhere.
                (last[at], first_open) = (at, at + 1);
                continue;
            };
            let state = state_of(at);
            let group = &mut latest[FxBuildHasher.hash_one(state) as usize % SLOTS];
            if (first_open..at).contains(group)
                && screen.rows(bounds).all(|row| row.iter().copied().max() <= Some(*group as u16))
                && state_of(*group) == state
            {
                (next[last[*group]], linked) = (at, linked + 1);
            } else {
                *group = at;
            }
            last[*group] = at;
            screen.rows(bounds).for_each(|row| row.fill(*group as u16));
        }
        linked
    }
}

impl Recording {
    /// The words of the vertex stream for one `corner` of `span`.
    fn words(&self, span: Span, corner: usize, stride: usize) -> Range<usize> {
        let at = span.stretch.start as usize + corner;
        let vertex = span.indices.and(self.indices.readable()).map_or(at, |all| all[at] as usize);
        vertex * stride..(vertex + 1) * stride
    }

    /// The part of `whole` that the draws may reach, as far as that can be told cheaply.
    pub(super) fn reach(
        &self,
        whole: Rect,
        movable: &dyn Fn(glow::Program) -> Option<Movable>,
    ) -> Option<Rect> {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let most_corners = MOST_MEASURED / self.draws.len().max(1);
        for draw in &self.draws {
            let Some(Small { bounds, .. }) = self.measure(draw, most_corners as u32, movable)
            else {
                return Some(whole);
            };
            (low, high) = (low.min(bounds[0]), high.max(bounds[1]));
        }
        let far_corner = UVec2::from(whole.size()).as_vec2() + vec2(whole.x as f32, whole.y as f32);
        let [low, high] =
            [low.floor(), high.ceil()].map(|at| at.max(Vec2::ZERO).min(far_corner).as_ivec2());
        Rect { x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y }
            .intersection(whole)
    }

    fn measure(
        &self,
        draw: &Draw,
        most_corners: u32,
        movable: &dyn Fn(glow::Program) -> Option<Movable>,
    ) -> Option<Small> {
        let is_small =
            draw.span.stretch.len <= most_corners && draw.pipeline.topology != Topology::Points;
        let Movable { stride, entry_len } = movable(draw.pipeline.program.filter(|_| is_small)?)?;
        let raster = &self.rasters[draw.pipeline.raster as usize];
        // WebGL may take such a draw's two sides apart.
        if raster.back_stencil.is_some() {
            return None;
        }
        let palette = &self.objects.readable()?[draw.window? as usize..];
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (mut first, mut last) = (usize::MAX, 0);
        for corner in 0..draw.span.stretch.len as usize {
            let vertex = &self.vertices.readable()?[self.words(draw.span, corner, stride)];
            let (head, entry) = (Vec4::from_slice(vertex), vertex[3] as usize);
            let &[x, y, z, w] = palette.get(entry..)?.first_chunk()?;
            let clip = Mat4::from_cols(x, y, z, w) * head.with_w(1.0);
            let at = raster.viewport.to_window(clip).truncate();
            (low, high) = match clip.w > 0.0 && at.is_finite() {
                true => (low.min(at), high.max(at)),
                false => (Vec2::NEG_INFINITY, Vec2::INFINITY),
            };
            (first, last) = (first.min(entry), last.max(entry));
        }
        // The width is 1 for polygons, which allows for samples, smooth edges and the GPU's rounding.
        let reach = 0.5 + 0.75 * raster.line_width.max(1.0);
        let (bounds, entries) = ([low - reach, high + reach], first..last + entry_len);
        (first <= last).then_some(Small { stride, bounds, entries })
    }

    /// The same draw from the streams' ends, if they have room. Its entries go into `window` if they fit.
    fn copy(
        &mut self,
        draw: &Draw,
        &Small { stride, ref entries, .. }: &Small,
        window: &mut Option<usize>,
        features: &Features,
    ) -> Option<Draw> {
        let corners = draw.span.stretch.len as usize;
        let fits = self.vertices.ask_for((corners + 1) * stride)
            & self.objects.ask_for(entries.len() + features.uniform_alignment);
        if !fits {
            return None;
        }
        let reach = self.objects.len + entries.len();
        window.take_if(|start| reach > *start + features.object_window);
        let window = *window.get_or_insert_with(|| {
            self.objects.align(features.uniform_alignment);
            self.objects.len
        });
        let shift = (self.objects.len - window) as f32 - entries.start as f32;
        let palette = draw.window? as usize;
        self.objects.repeat(palette + entries.start..palette + entries.end);
        self.vertices.align(stride);
        let first = self.vertices.len / stride;
        for corner in 0..corners {
            self.vertices.repeat(self.words(draw.span, corner, stride))[3] += shift;
        }
        let stretch = Stretch::between(first, first + corners);
        let span = Span { stretch, indices: None, ..draw.span };
        Some(Draw { span, window: Some(window as u32), ..*draw })
    }
}
