//! The attributes at any corner, from vertices that are shaded when they are first needed.

use super::assemble::Part;
use super::clip::Corner;
use super::shade::{Shaded, VertexStage};
use crate::geometry::{Column, Vertices};
use crate::state::{Attribute, Attributes, Current, FogSource, ShadeModel, State};
use crate::vocabulary::Checked;
use glam::Vec4;

pub(crate) struct Interpolator<'a> {
    state: &'a State,
    stage: VertexStage<'a>,
    columns: Vec<(Attribute, Column<'a>)>,
    /// The texture coordinates to work out.
    coords: Attributes,
    given: Current,
    /// The last part's vertices, most of which the next one shares.
    held: [(Option<u32>, Shaded); 3],
    result: Current,
}

impl<'a> Interpolator<'a> {
    /// For the attributes that are `read` of `vertices`.
    pub fn new(state: &'a State, vertices: &'a dyn Vertices, read: Attributes) -> Checked<Self> {
        let mut columns = Vec::new();
        for attribute in (read | Attribute::Position.into()).iter() {
            columns.extend(vertices.column(attribute)?.map(|column| (attribute, column)));
        }
        let units = state.enables.textured_units().map(|(unit, _)| Attribute::of_unit(unit));
        Ok(Self {
            state,
            stage: VertexStage::new(state),
            columns,
            coords: units.fold(read & Attributes::TEX_COORDS, |all, unit| all | unit.into()),
            given: state.current,
            held: Default::default(),
            result: state.current,
        })
    }

    /// The final colours, texture coordinates and fog coordinate at `corner`. The position is in
    /// object coordinates, and the normal's place has the z in eye coordinates.
    pub fn at(&mut self, part: &Part, corner: &Corner) -> &mut Current {
        let [a, b, c] = match corner.vertex {
            Some(own) => [self.hold(part, own.into()); 3],
            None => [self.hold(part, 0), self.hold(part, 1), self.hold(part, 2)],
        };
        let flat = self.state.lighting.shade_model == ShadeModel::Flat;
        let painter = flat.then(|| self.hold(part, 2)).map(|at| &self.held[at].1);
        let vertices = [&self.held[a].1, &self.held[b].1, &self.held[c].1];
        let mix = |field: &dyn Fn(&Shaded) -> Vec4| {
            // This form leaves a value that all three share exactly as it is.
            let first = field(vertices[0]);
            let towards = |at: usize| (field(vertices[at]) - first) * corner.weights[at];
            if a == b && b == c { first } else { first + towards(1) + towards(2) }
        };
        for (at, attribute) in [Attribute::Color, Attribute::SecondaryColor].into_iter().enumerate()
        {
            let color = |vertex: &Shaded| vertex.colors[part.side as usize][at];
            self.result.set(attribute, painter.map_or_else(|| mix(&color), color));
        }
        for attribute in self.coords.iter() {
            self.result.set(attribute, mix(&|vertex| vertex.coords[attribute.unit()]));
        }
        let eye = mix(&|vertex| vertex.eye);
        let fog = match self.state.fog.source {
            FogSource::FragmentDepth => Vec4::splat(self.state.fog.distance_of(eye)),
            FogSource::FogCoord => mix(&|vertex| vertex.fog_coord),
        };
        self.result.set(Attribute::FogCoord, fog);
        self.result.set(Attribute::Normal, Vec4::splat(eye.z));
        self.result.set(Attribute::Position, mix(&|vertex| vertex.object));
        &mut self.result
    }

    /// Where vertex number `at` of `part` is held. None of its others makes way for it.
    #[inline(always)]
    fn hold(&mut self, part: &Part, at: usize) -> usize {
        let found = self.held.iter().position(|held| held.0 == Some(part.vertices[at]));
        found.unwrap_or_else(|| self.shade(part, part.vertices[at]))
    }

    #[inline(never)]
    fn shade(&mut self, part: &Part, index: u32) -> usize {
        let is_idle = |held: Option<u32>| held.is_none_or(|held| !part.vertices.contains(&held));
        let at = self.held.iter().position(|held| is_idle(held.0)).unwrap_or(0);
        for (attribute, column) in &self.columns {
            self.given.set(*attribute, column.read(index as usize));
        }
        self.held[at].0 = Some(index);
        self.stage.shade(&self.given, self.coords, &mut self.held[at].1);
        at
    }
}
