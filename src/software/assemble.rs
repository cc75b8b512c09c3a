//! From vertices to the points, lines and polygons that show: facing, culling, clipping and the
//! polygon modes. Only positions are read here, so what is never seen is never shaded.

use super::clip::{Clipper, Corner, Placed, Planes};
use crate::geometry::{Assembly, Column, Diagonal, Job, Primitive, Shape, Topology, Vertices};
use crate::state::{Attribute, PolygonMode, Side, State, Winding};
use crate::vocabulary::Checked;
use glam::{Vec3A, Vec4, Vec4Swizzles};
use std::ops::Range;

/// The point, line or triangle that some corners lie on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    /// What the corners' weights refer to. Flat shading takes the last one's colours.
    pub vertices: [u32; 3],
    pub side: Side,
    /// What the polygon offset adds to an outline's depths from -1 to 1.
    pub offset: f32,
    /// Whether the near or the far plane cuts its triangle.
    pub is_cut_in_depth: bool,
}

/// What takes the parts that show, clipped.
pub(crate) trait Sink {
    fn point(&mut self, part: &Part, corner: &Corner);
    /// `starts_strip` is where the stipple pattern starts over.
    fn line(&mut self, part: &Part, ends: [&Corner; 2], starts_strip: bool);
    fn polygon(&mut self, part: &Part, corners: &[Corner]);
    /// A part was clipped away. All of its vertices are beyond these planes.
    fn miss(&mut self, _beyond: Planes, _starts_strip: bool) {}
    /// Takes the parts of `chunk` up to the first that is clipped, all at once, and counts them. It
    /// gives `None` if it needs them one by one.
    fn take_unclipped(&mut self, _: &Assembler, _chunk: &Chunk) -> Option<usize> {
        None
    }
}

/// The most vertices that are placed ahead.
const PLACED: usize = 1 << 16;
/// The parts that are broken down at a time.
pub(crate) const CHUNK: usize = 32;

/// Some parts of a job, broken down.
pub(crate) struct Chunk<'a> {
    pub job: Job<'a>,
    pub indices: &'a [u32],
}

impl Chunk<'_> {
    fn split_off(&mut self, parts: usize) -> Self {
        let Job { primitive, parts: Range { start, end }, .. } = self.job;
        let cut = end.min(start + parts);
        let (indices, rest) = self.indices.split_at((cut - start) * primitive.topology().corners());
        (self.job.parts.start, self.indices) = (cut, rest);
        Self { job: Job { parts: start..cut, ..self.job }, indices }
    }

    /// Each line's ends, and whether the stipple pattern starts over with it.
    #[inline]
    pub fn lines(&self) -> impl Iterator<Item = ([u32; 2], bool)> {
        let are_separate = self.job.primitive == Primitive::Lines;
        let lines = self.job.parts.clone().zip(self.indices.as_chunks().0);
        lines.map(move |(k, &ends)| (ends, k == 0 || are_separate))
    }
}

pub(crate) struct Assembler<'a> {
    pub diagonal: Diagonal,
    /// The step of depth by which a polygon offset goes. Without one, nothing is offset.
    pub depth_step: Option<f32>,
    /// Whether a triangle's side matters. If not, all count as front.
    pub has_sides: bool,
    state: &'a State,
    clipper: Clipper<'a>,
    positions: Column<'a>,
    flags: Column<'a>,
    /// The vertices from `first` on. Most are part of several triangles.
    placed: &'a [Placed],
    first: usize,
}

impl<'a> Assembler<'a> {
    /// For jobs on `vertices`, or `None` if they cannot show. Unless it is empty, `span` holds all
    /// the vertices that they name.
    pub fn new(
        state: &'a State,
        vertices: &'a dyn Vertices,
        span: Range<usize>,
        placed: &'a mut Vec<Placed>,
    ) -> Checked<Option<Self>> {
        let Some(positions) = vertices.column(Attribute::Position)? else { return Ok(None) };
        let (clipper, mut beyond) = (Clipper::new(state), Planes::all());
        placed.resize(span.len().min(PLACED), Placed { clip: Vec4::ZERO, beyond });
        for (vertex, index) in placed.iter_mut().zip(span.clone()) {
            *vertex = clipper.place(positions.read(index));
            beyond &= vertex.beyond;
        }
        if (1..=PLACED).contains(&span.len()) && !beyond.is_empty() {
            return Ok(None);
        }
        let outlined = state.polygon.modes != [PolygonMode::Fill; 2];
        let flags = if outlined { vertices.column(Attribute::EdgeFlag)? } else { None };
        Ok(Some(Self {
            diagonal: Diagonal::FromLast,
            depth_step: None,
            has_sides: state.polygon_mode(Side::Front) != state.polygon_mode(Side::Back)
                || state.lighting.two_side,
            state,
            clipper,
            positions,
            flags: flags.unwrap_or(Column::current(&state.current, Attribute::EdgeFlag)),
            placed,
            first: span.start,
        }))
    }

    #[inline(always)]
    pub fn place(&self, index: usize) -> Placed {
        match self.placed.get(index.wrapping_sub(self.first)) {
            Some(&known) => known,
            None => self.place_anew(index),
        }
    }

    #[inline(never)]
    fn place_anew(&self, index: usize) -> Placed {
        self.clipper.place(self.positions.read(index))
    }

    pub fn assemble(&self, job: &Job, sink: &mut dyn Sink) {
        let Job { primitive, elements, .. } = *job;
        let assembly = Assembly { primitive, shape: Shape::Whole(self.diagonal) };
        let mut indices = [0; 3 * CHUNK];
        for job in job.pieces(CHUNK) {
            let len = assembly.fill_elements(elements, job.parts.clone(), &mut indices, 0);
            let mut rest = Chunk { job, indices: &indices[..len] };
            while !rest.indices.is_empty() {
                let taken = sink.take_unclipped(self, &rest);
                rest.split_off(taken.unwrap_or(0));
                let next = rest.split_off(if taken.is_some() { 1 } else { CHUNK });
                match primitive.topology() {
                    _ if next.indices.is_empty() => {}
                    Topology::Points => next.indices.iter().for_each(|&it| self.point(it, sink)),
                    Topology::Lines => {
                        next.lines().for_each(|(ends, starts)| self.line(ends, starts, sink))
                    }
                    Topology::Triangles => self.triangles(&next, sink),
                }
            }
        }
    }

    /// The clip coordinates of a part's `vertices`, unless it is clipped.
    #[inline(always)]
    pub fn unclipped<const N: usize>(&self, vertices: [u32; N]) -> Option<[Vec4; N]> {
        let (mut clips, mut beyond) = ([Vec4::ZERO; N], Planes::empty());
        for (clip, index) in clips.iter_mut().zip(vertices) {
            let placed = self.place(index as usize);
            (*clip, beyond) = (placed.clip, beyond | placed.beyond);
        }
        beyond.is_empty().then_some(clips)
    }

    /// Adds to `out` the outlines that show of `chunk`, in `shape`, up to the first triangle that is
    /// clipped. It counts those triangles, unless edge flags are in the way.
    pub fn outline_unclipped(
        &self,
        chunk: &Chunk,
        shape: Shape,
        out: &mut Vec<u32>,
    ) -> Option<usize> {
        let Job { primitive, elements, ref parts, .. } = chunk.job;
        let None = self.flags_of(primitive) else { return None };
        let shows = Side::BOTH.map(|side| usize::from(self.state.polygon_mode(side).is_some()));
        let (assembly, all) = (Assembly { primitive, shape }, primitive.parts(elements.len()));
        let (mut outlines, mut len, mut taken) = ([0; 6 * CHUNK], 0, 0);
        for (k, &vertices) in parts.clone().zip(chunk.indices.as_chunks().0) {
            let Some(clips) = self.unclipped(vertices) else { break };
            // Which side shows is anybody's guess, so nothing here branches on it.
            let added = assembly.outline_triangle(k, all, vertices, &mut outlines[len..]);
            (len, taken) = (len + added * shows[self.side_of(clips) as usize], taken + 1);
        }
        out.extend_from_slice(&outlines[..len]);
        Some(taken)
    }

    #[inline(always)]
    fn side_of(&self, clips: [Vec4; 3]) -> Side {
        let winding = self.state.polygon.front_face == Winding::CounterClockwise;
        if (area(clips) > 0.0) == winding { Side::Front } else { Side::Back }
    }

    /// The edge flags, if they can hide anything.
    fn flags_of(&self, primitive: Primitive) -> Option<&Column<'a>> {
        let can_hide = self.flags.stride != 0 || self.flags.read(0).x == 0.0;
        (can_hide && primitive.heeds_edge_flags()).then_some(&self.flags)
    }

    fn point(&self, index: u32, sink: &mut dyn Sink) {
        match self.place(index as usize) {
            Placed { beyond, .. } if !beyond.is_empty() => sink.miss(beyond, false),
            Placed { clip, .. } => sink.point(&Part::of([index; 3]), &Corner::of_vertex(0, clip)),
        }
    }

    #[inline]
    fn line(&self, [from, to]: [u32; 2], starts_strip: bool, sink: &mut dyn Sink) {
        let (part, a, b) =
            (Part::of([from, to, to]), self.place(from as usize), self.place(to as usize));
        let ends = [Corner::of_vertex(0, a.clip), Corner::of_vertex(1, b.clip)];
        if (a.beyond | b.beyond).is_empty() {
            return sink.line(&part, ends.each_ref(), starts_strip);
        }
        let may_show = !a.beyond.intersects(b.beyond);
        match may_show.then(|| self.clipper.clip_line(ends, self.positions_of(&part))).flatten() {
            Some(ends) => sink.line(&part, ends.each_ref(), starts_strip),
            None => sink.miss(a.beyond & b.beyond, starts_strip),
        }
    }

    fn triangles(&self, Chunk { job, indices }: &Chunk, sink: &mut dyn Sink) {
        let (primitive, count) = (job.primitive, job.primitive.parts(job.elements.len()));
        let modes = Side::BOTH.map(|side| self.state.polygon_mode(side));
        let flags = self.flags_of(primitive);
        for (k, &vertices @ [a, b, c]) in job.parts.clone().zip(indices.as_chunks().0) {
            let (a, b, c) =
                (self.place(a as usize), self.place(b as usize), self.place(c as usize));
            let side =
                if self.has_sides { self.side_of([a.clip, b.clip, c.clip]) } else { Side::Front };
            let Some(mode) = modes[side as usize] else { continue };
            if !(a.beyond & b.beyond & c.beyond).is_empty() {
                sink.miss(a.beyond & b.beyond & c.beyond, false);
                continue;
            }
            let (part, is_whole) =
                (Part { side, ..Part::of(vertices) }, (a.beyond | b.beyond | c.beyond).is_empty());
            let mut corners = [
                Corner::of_vertex(0, a.clip),
                Corner::of_vertex(1, b.clip),
                Corner::of_vertex(2, c.clip),
            ];
            if mode != PolygonMode::Fill {
                let outer = primitive.outer_edges(k, count);
                for at in 0..3 {
                    let is_flagged = flags.is_none_or(|it| it.read(vertices[at] as usize).x != 0.0);
                    corners[at].starts_boundary = outer[at] && is_flagged;
                }
            }
            match is_whole {
                // The last corner's edge goes first: in a polygon it joins on to the one before.
                true if mode == PolygonMode::Line => {
                    self.show(part, mode, &corners, 2, primitive.starts_polygon(k), sink)
                }
                true => self.show(part, mode, &corners, 0, true, sink),
                false => self.clip_triangle(part, mode, &corners, sink),
            }
        }
    }

    #[inline(never)]
    fn clip_triangle(
        &self,
        mut part: Part,
        mode: PolygonMode,
        corners: &[Corner; 3],
        sink: &mut dyn Sink,
    ) {
        part.is_cut_in_depth = corners.iter().any(|corner| corner.clip.z.abs() > corner.clip.w);
        let shows = self.clipper.clip_triangle(corners, self.positions_of(&part), |outline| {
            if mode == PolygonMode::Point {
                // Mesa makes a fan of it, whose first triangle ends on the first corner.
                let turned = if outline.len() == 3 { 3 } else { 2 };
                outline[..turned].rotate_left(1);
            }
            self.show(part, mode, outline, 0, true, sink);
        });
        if !shows {
            sink.miss(Planes::empty(), false);
        }
    }

    /// Hands on a polygon, or its outline from corner `first` on.
    #[inline(always)]
    fn show(
        &self,
        mut part: Part,
        mode: PolygonMode,
        outline: &[Corner],
        first: usize,
        mut starts_polygon: bool,
        sink: &mut dyn Sink,
    ) {
        if mode == PolygonMode::Fill {
            return sink.polygon(&part, outline);
        }
        if let Some(step) = self.depth_step.filter(|_| self.state.enables.has(mode.offset_switch()))
        {
            part.offset = self.offset(outline, step);
        }
        for at in first..first + outline.len() {
            let (from, to) = (&outline[at % outline.len()], &outline[(at + 1) % outline.len()]);
            match mode {
                _ if !from.starts_boundary => {}
                PolygonMode::Point => sink.point(&part, from),
                _ => sink.line(&part, [from, to], std::mem::take(&mut starts_polygon)),
            }
        }
    }

    fn offset(&self, outline: &[Corner], step: f32) -> f32 {
        let window = |at: usize| Vec3A::from_vec4(outline[at].clip / outline[at].clip.w);
        let (first, scale) = (window(0), Vec3A::from(self.state.viewport.scale()));
        let normal = ((window(1) - first) * scale).cross((window(2) - first) * scale).abs();
        let (slope, offset) = (normal.x.max(normal.y) / normal.z, &self.state.polygon.offset);
        let depth =
            offset.units * step + if slope.is_finite() { offset.factor * slope } else { 0.0 };
        Some(depth / scale.z).filter(|shift| shift.is_finite()).unwrap_or(0.0)
    }

    fn positions_of(&self, part: &Part) -> [Vec4; 3] {
        part.vertices.map(|index| self.positions.read(index as usize))
    }
}

impl Part {
    #[inline]
    fn of(vertices: [u32; 3]) -> Self {
        Self { vertices, side: Side::Front, offset: 0.0, is_cut_in_depth: false }
    }
}

/// Has the sign of a triangle's area on screen. That is right even for corners behind the eye.
#[inline]
pub(crate) fn area([a, b, c]: [Vec4; 3]) -> f32 {
    let plane = |clip: Vec4| Vec3A::from_vec4(clip.xywz());
    plane(c - a).dot(plane(a).cross(plane(b - a)))
}
