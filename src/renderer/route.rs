//! Which way some primitives take to the rasteriser.

use super::parts::Renderer;
use crate::geometry::{Diagonal, Primitive, Shape, Topology};
use crate::shader::{Feed, Progress};
use crate::state::{
    Attribute, Attributes, Capability, FogSource, PolygonMode, RenderMode, ShadeModel, Side, State,
};
use crate::vocabulary::Features;
use crate::vocabulary::limits::{ARRAYS, CLIP_DISTANCES, TEXTURE_UNITS, VIEW_SIDES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// The GPU shades the caller's vertices.
    Gpu(Shape),
    /// The CPU assembles them first, to see what shows.
    Cpu,
    /// Likewise, unless they have an [outline](crate::geometry::Geometry::outline) on the GPU.
    Outline,
}

/// The attributes that details can take.
pub(super) const DETAILS: usize = 3;

/// What a route depends on, beside the state.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub topology: Topology,
    pub has_diagonals: bool,
    /// The attributes that can differ from one vertex to the next.
    pub varying: Attributes,
}

impl Traits {
    #[inline]
    pub fn of(primitive: Primitive, varying: Attributes) -> Self {
        Self { topology: primitive.topology(), has_diagonals: primitive.has_diagonals(), varying }
    }

    /// Whether an edge flag may hide some of an outline.
    fn is_flagged(self, state: &State) -> bool {
        self.varying.contains(Attribute::EdgeFlag)
            || state.current.get(Attribute::EdgeFlag).x == 0.0
    }
}

/// Whether the driver can rasterise a line in this state. Its coverage would come after our alpha test.
#[inline]
pub(super) fn driver_draws_line(state: &State, features: &Features) -> bool {
    let smooth = state.enables.has(Capability::LineSmooth);
    features.draws_line(state.line.width, smooth)
        && !(smooth && state.enables.has(Capability::AlphaTest))
}

pub(super) fn generates_from_normals(state: &State) -> bool {
    (0..TEXTURE_UNITS).any(|unit| state.generates_from_normal(unit))
}

impl Renderer {
    #[inline]
    pub(super) fn route(&self, state: &State, traits: Traits) -> Route {
        if self.shades_vertices(state) {
            return self.route_for_shader(state, traits);
        }
        let has_materials = !((self.extras | traits.varying) & Attributes::MATERIALS).is_empty();
        if state.render_mode != RenderMode::Render
            || has_materials && self.spare_attributes(state, traits.varying).is_none()
        {
            return Route::Cpu;
        }
        match traits.topology {
            Topology::Lines if self.lines_need_cpu(state) => Route::Cpu,
            Topology::Triangles if state.polygon.modes != [PolygonMode::Fill; 2] => {
                self.route_outlines(state, traits)
            }
            _ => Route::Gpu(Shape::Whole(Diagonal::of(state, self.features().quirks))),
        }
    }

    /// Whether a caller's shader places the vertices. Selection and feedback go by fixed function.
    #[inline]
    pub(super) fn shades_vertices(&self, state: &State) -> bool {
        self.takeover.is_some_and(|it| it.vertex) && state.render_mode == RenderMode::Render
    }

    /// The CPU cannot place such vertices. All that it can do is pick the flagged edges.
    fn route_for_shader(&self, state: &State, traits: Traits) -> Route {
        let whole = Route::Gpu(Shape::Whole(Diagonal::of(state, self.features().quirks)));
        let mode = state.polygon_mode(Side::Front).or(state.polygon_mode(Side::Back));
        match mode.filter(|_| traits.topology == Topology::Triangles) {
            None | Some(PolygonMode::Fill) => whole,
            _ if traits.is_flagged(state) => Route::Cpu,
            Some(PolygonMode::Point) => Route::Gpu(Shape::Corners),
            _ if self.features().embedded || state.only_polygon_mode().is_none() => {
                Route::Gpu(Shape::Edges)
            }
            // The diagonals of the driver's outlines do less harm than faces that should be culled.
            _ if traits.has_diagonals && !state.enables.has(Capability::CullFace) => {
                Route::Gpu(Shape::Edges)
            }
            _ => whole,
        }
    }

    /// Whether the back end may have to draw each primitive by itself, which it cannot do with
    /// those of fans, loops and instances.
    #[inline]
    pub(super) fn needs_loose_primitives(&self, state: &State) -> bool {
        state.logic_op().is_some() && !self.gate.capabilities().logic_op
    }

    /// How many more attributes a shader could take, unless there are already too many.
    pub(super) fn spare_attributes(&self, state: &State, varying: Attributes) -> Option<usize> {
        let read = self.attributes_read(state) | state.lit_materials() & varying;
        // The position and its w take two more.
        ARRAYS.checked_sub(read.len() + 2)
    }

    fn lines_need_cpu(&self, state: &State) -> bool {
        let features = self.features();
        state.stipples_lines()
            || !driver_draws_line(state, features)
            || self.lines_need_margin(state) && !self.can_cut_at_view(state)
            // Discarding fragments would cut a line along the plane, not give it a new end.
            || features.embedded && state.enables.clip_planes().next().is_some()
    }

    fn route_outlines(
        &self,
        state: &State,
        traits @ Traits { has_diagonals, varying, .. }: Traits,
    ) -> Route {
        let on = |capability| state.enables.has(capability);
        let whole = Route::Gpu(Shape::Whole(Diagonal::of(state, self.features().quirks)));
        let Some(mode) = state.only_polygon_mode() else { return Route::Cpu };
        if mode == PolygonMode::Fill {
            return whole;
        }
        if traits.is_flagged(state) || mode == PolygonMode::Line && self.lines_need_cpu(state) {
            return Route::Cpu;
        }
        if mode == PolygonMode::Line
            && !has_diagonals
            && !self.features().embedded
            && !on(Capability::PolygonStipple)
            && !self.lines_need_margin(state)
        {
            return whole;
        }
        let lit = on(Capability::Lighting);
        let colored = lit || varying.contains(Attribute::Color) || on(Capability::ColorSum);
        let flat = state.lighting.shade_model == ShadeModel::Flat;
        // Plain lines and points know nothing of the polygon that they came from.
        let needs_polygon =
            on(Capability::CullFace) || lit && state.lighting.two_side || colored && flat;
        let suits_gpu = || {
            // A driver that shades on the CPU is better off with the fewer vertices that are picked.
            !self.features().quirks.rasterises_at_flush
                && self.spare_attributes(state, varying) >= Some(DETAILS)
                && !(flat && generates_from_normals(state))
        };
        match mode {
            _ if self.tells_sides_apart(state) => Route::Cpu,
            _ if on(mode.offset_switch()) || state.enables.clip_planes().next().is_some() => {
                Route::Cpu
            }
            PolygonMode::Line if needs_polygon && suits_gpu() => Route::Outline,
            _ if needs_polygon => Route::Cpu,
            PolygonMode::Line => Route::Gpu(Shape::Edges),
            _ => Route::Gpu(Shape::Corners),
        }
    }

    /// Whether a fragment's fate depends on the side of its polygon, beyond its colour.
    pub(super) fn tells_sides_apart(&self, state: &State) -> bool {
        state.own_back_stencil().is_some() || self.takeover.is_some_and(|it| it.asks_side)
    }

    /// Whether there are clip distances to spare for the sides of the view.
    pub(super) fn can_cut_at_view(&self, state: &State) -> bool {
        !self.features().embedded
            && state.enables.clip_planes().count() + VIEW_SIDES <= CLIP_DISTANCES
    }

    /// Wide and smooth lines must then be clipped by other means than the driver's viewport.
    pub(super) fn lines_need_margin(&self, state: &State) -> bool {
        (state.line.width > 1.0 || state.enables.has(Capability::LineSmooth))
            && self.surface.reaches_past(state.viewport.rect)
    }

    /// Whether what is drawn may reach past the viewport, where the driver would cut it off.
    pub(super) fn needs_margin(&self, state: &State, feed: Feed) -> bool {
        let square = !state.enables.has(Capability::PointSprite)
            && !state.enables.has(Capability::PointSmooth);
        match feed.topology {
            Topology::Points => square || self.surface.reaches_past(state.viewport.rect),
            _ => {
                let is_line = feed.topology == Topology::Lines;
                let is_clipped = feed.progress == Progress::Projected
                    || is_line && (!feed.needs_clipping() || self.can_cut_at_view(state));
                is_clipped && self.lines_need_margin(state)
            }
        }
    }

    /// The attributes, but for the position, that can have an effect in `state`.
    pub fn attributes_read(&self, state: &State) -> Attributes {
        let on = |capability| state.enables.has(capability);
        let mut read = Attributes::NONE;
        let flagged = self.extras.contains(Attribute::EdgeFlag)
            && state.polygon.modes != [PolygonMode::Fill; 2];
        read.insert_if(flagged, Attribute::EdgeFlag);
        if state.render_mode == RenderMode::Select {
            return read;
        }
        if let Some(takeover) = self.takeover.filter(|_| state.render_mode == RenderMode::Render) {
            read = read | takeover.reads;
            if takeover.vertex {
                return read;
            }
        }
        let lit = on(Capability::Lighting);
        read.insert_if(!lit || on(Capability::ColorMaterial), Attribute::Color);
        read.insert_if(lit, Attribute::Normal);
        read.insert_if(!lit && on(Capability::ColorSum), Attribute::SecondaryColor);
        read.insert_if(
            on(Capability::Fog) && state.fog.source == FogSource::FogCoord,
            Attribute::FogCoord,
        );
        let fed_back = state.render_mode == RenderMode::Feedback;
        for unit in
            state.enables.textured_units().map(|(unit, _)| unit).chain(fed_back.then_some(0))
        {
            let (attribute, generated) = (Attribute::of_unit(unit), state.enables.generated(unit));
            read.insert_if(
                fed_back || self.extras.contains(attribute) || generated[..2] != [true; 2],
                attribute,
            );
            read.insert_if(state.generates_from_normal(unit), Attribute::Normal);
        }
        if (self.extras & Attributes::MATERIALS).is_empty() {
            read
        } else {
            read | state.lit_materials() & self.extras
        }
    }
}
