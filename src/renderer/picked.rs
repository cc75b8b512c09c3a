//! Parts that the CPU has picked, for the GPU to transform and shade like any others.

use super::parts::Renderer;
use super::route::{DETAILS, driver_draws_line, generates_from_normals};
use crate::geometry::{Choice, Job, Picks, Shape, Topology, Vertices, painted_attributes};
use crate::shader::{Details, Feed};
use crate::software::{Assembler, CHUNK, Chunk, Corner, Line, Part, Stipple};
use crate::state::{Attributes, Capability, PolygonMode, Side, State};
use crate::vocabulary::{Checked, NO_MEMORY};
use glam::Vec4;

/// The vertices that are drawn at a time. They fit a stream in any layout.
const PICKED_VERTICES: usize = 6 << 10;

pub(super) struct Picker<'a> {
    state: &'a State,
    vertices: &'a dyn Vertices,
    picks: Picks,
    /// By topology, what comes with each part, if such parts can be picked.
    details: [Option<Details>; 3],
    /// Whether the driver can be left to clip a line.
    driver_clips: bool,
    /// Whether the outlines of backs are drawn apart from those of fronts, and whose are picked.
    pub goes_by_side: bool,
    side: Side,
}

impl<'a> Picker<'a> {
    pub fn new(
        renderer: &mut Renderer,
        state: &'a State,
        has_polygons: bool,
        vertices: &'a dyn Vertices,
    ) -> Self {
        let of_points = if has_polygons { Details::of_outlines(state) } else { Details::empty() };
        let (lit, flat) =
            (state.enables.has(Capability::Lighting), of_points.contains(Details::PAINTED));
        let driver_clips = state.enables.clip_planes().next().is_none()
            && (!renderer.lines_need_margin(state) || renderer.can_cut_at_view(state));
        let mut of_lines = of_points;
        of_lines.set(Details::DASH, state.stipples_lines());
        of_lines.set(Details::WITHIN, !driver_clips);

        let spare = renderer.spare_attributes(state, vertices.present());
        // A vertex has one normal, and a flat polygon's lighting needs another's.
        let fits = spare >= Some(DETAILS) && !(flat && lit && generates_from_normals(state));
        let details = [
            fits.then_some(of_points),
            (fits && driver_draws_line(state, renderer.features())).then_some(of_lines),
            spare.map(|_| Details::empty()),
        ];
        let mut picks = std::mem::take(&mut renderer.scratch.picks);
        picks.painted = if flat { painted_attributes(lit) } else { Attributes::NONE };
        let goes_by_side = has_polygons && renderer.tells_sides_apart(state);
        Self { state, vertices, picks, details, driver_clips, goes_by_side, side: Side::Front }
    }

    #[inline]
    pub fn takes(&self, topology: Topology) -> bool {
        self.details[topology as usize].is_some()
    }

    /// If not, what is picked must be [drawn](Self::draw) first.
    #[inline]
    pub fn has_room_for(&self, topology: Topology, side: Side) -> bool {
        self.picks.topology == topology
            && self.picks.vertices.len() < PICKED_VERTICES
            && (!self.goes_by_side || self.side == side)
    }

    /// The vertices of the line or edge that `ends` lie on, if the driver can draw that instead.
    #[inline(always)]
    pub fn whole_line(&self, part: &Part, [from, to]: [&Corner; 2]) -> Option<[u32; 2]> {
        let [from, to] = match (from.vertex, to.vertex) {
            (Some(from), Some(to)) => [from.into(), to.into()],
            // The driver would clip it after the offset, and so somewhere else.
            _ if part.is_cut_in_depth && self.state.offsets_outlines() => return None,
            // An edge of no length would lie on two.
            _ if self.driver_clips && from.weights != to.weights => {
                let opposite = (0..3).find(|&at| from.weights[at] + to.weights[at] == 0.0)?;
                [opposite + 1, opposite + 2]
            }
            _ => return None,
        };
        Some([part.vertices[from % 3], part.vertices[to % 3]])
    }

    #[inline(always)]
    pub fn add<const N: usize>(
        &mut self,
        topology: Topology,
        part: &Part,
        vertices: [u32; N],
        dash: Option<Vec4>,
    ) {
        let (picks, details) =
            (&mut self.picks, self.details[topology as usize].unwrap_or_default());
        (picks.topology, self.side) = (topology, part.side);
        picks.vertices.extend_from_slice(&vertices);
        if let Some(dash) = dash {
            picks.dashes.extend_from_slice(&[dash; N]);
        }
        if details.contains(Details::PAINTED) {
            picks.painters.extend_from_slice(&[part.vertices[2]; N]);
        }
        if details.intersects(Details::OFFSET | Details::SIDE) {
            // The object entries mirror z where the depth range is reversed.
            let offset = part.offset * self.state.viewport.scale().z.signum();
            picks.faces.extend_from_slice(
                &[Vec4::new(offset, f32::from(part.side == Side::Back), 0.0, 0.0); N],
            );
        }
    }

    /// The shape in which parts of `topology` are picked, if that takes nothing of their polygon.
    #[inline]
    pub fn plain_shape(&self, topology: Topology) -> Option<Shape> {
        let (shape, allowed) = match (topology, self.state.only_polygon_mode()) {
            _ if self.goes_by_side => return None,
            (Topology::Lines, _) => (Shape::default(), Details::WITHIN | Details::DASH),
            (Topology::Triangles, Some(PolygonMode::Line)) => (Shape::Edges, Details::WITHIN),
            (Topology::Triangles, Some(PolygonMode::Point)) => (Shape::Corners, Details::empty()),
            _ => return None,
        };
        allowed.contains(self.details[shape.topology(topology) as usize]?).then_some(shape)
    }

    /// Picks parts of `chunk` in their [plain `shape`](Self::plain_shape), up to the first that is
    /// clipped, and counts them.
    pub fn add_unclipped(
        &mut self,
        assembler: &Assembler,
        chunk: &Chunk,
        shape: Shape,
        stipple: Option<&mut Stipple>,
    ) -> Option<usize> {
        self.picks.topology = shape.topology(Topology::Lines);
        if !matches!(shape, Shape::Whole(_)) {
            return assembler.outline_unclipped(chunk, shape, &mut self.picks.vertices);
        }
        let (mut lines, mut taken) = ([Line::default(); CHUNK], 0);
        for (line, (ends, starts_strip)) in lines.iter_mut().zip(chunk.lines()) {
            let Some(ends) = assembler.unclipped(ends) else { break };
            (*line, taken) = (Line { ends, starts_strip }, taken + 1);
        }
        if let Some(stipple) = stipple {
            for some in lines[..taken].chunks(4) {
                let dashes = stipple.lay(some);
                self.picks.dashes.extend(dashes[..some.len()].iter().flat_map(|&dash| [dash; 2]));
            }
        }
        self.picks.vertices.extend_from_slice(&chunk.indices[..2 * taken]);
        Some(taken)
    }

    /// Draws what is picked, and forgets it.
    pub fn draw(&mut self, renderer: &mut Renderer) -> Checked {
        let outcome = self.try_draw(renderer);
        self.picks.clear();
        outcome
    }

    fn try_draw(&self, renderer: &mut Renderer) -> Checked {
        let Self { state, vertices, picks: ref picks @ Picks { topology, .. }, .. } = *self;
        let (Some(mut details), count @ 1..) =
            (self.details[topology as usize], picks.vertices.len())
        else {
            return Ok(());
        };
        let is_back = self.goes_by_side && self.side == Side::Back;
        details.set(Details::BACK, is_back && topology != Topology::Triangles);
        if (Details::WITHIN | Details::BACK).contains(details) {
            let job = Job::listed(vertices, topology, &picks.vertices);
            return renderer.draw_on_gpu(state, &job, Shape::default(), details);
        }
        let feed = Feed { details, ..Feed::stream(topology) };
        if !renderer.prepare_room(state, feed, |stride| stride * count, count)? {
            return Err(NO_MEMORY);
        }
        renderer.gather(state, vertices, &Choice::Picks(picks))?;
        renderer.recorder.commit_list(topology, count);
        Ok(())
    }

    pub fn finish(mut self, renderer: &mut Renderer) -> Checked {
        let outcome = self.draw(renderer);
        renderer.scratch.picks = self.picks;
        outcome
    }
}
