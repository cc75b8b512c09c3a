//! The attributes at any corner, from vertices that are shaded when they are first needed.

use super::assemble::Part;
use super::shade::{Corner, Shaded, VertexStage};
use crate::geometry::Vertices;
use crate::state::{Attribute, Attributes, Current, FogSource, ShadeModel, State};
use crate::vocabulary::Checked;
use glam::Vec4;

pub(crate) struct Interpolator<'a> {
    state: &'a State,
    stage: VertexStage<'a>,
    vertices: &'a dyn Vertices,
    /// The attributes to take from them.
    columns: Attributes,
    /// The texture coordinates to work out.
    coords: Attributes,
    given: Current,
    /// The last part's vertices, most of which the next one shares.
    held: [(usize, Shaded); 3],
    result: Current,
}

impl<'a> Interpolator<'a> {
    /// For the attributes that are `read` of `vertices`.
    pub fn new(state: &'a State, vertices: &'a dyn Vertices, read: Attributes) -> Checked<Self> {
        let columns = (read | Attributes::of(&[Attribute::Position])) & vertices.present();
        columns.iter().try_for_each(|attribute| vertices.column(attribute).map(drop))?;
        let units = state.enables.textured_units().map(|(unit, _)| Attribute::of_unit(unit));
        Ok(Self {
            state,
            stage: VertexStage::new(state),
            vertices,
            columns,
            coords: units
                .fold(read & Attributes::TEX_COORDS, |all, unit| all | Attributes::of(&[unit])),
            given: state.current,
            held: [(usize::MAX, Shaded::default()); 3],
            result: state.current,
        })
    }

    /// The final colours, texture coordinates and fog coordinate at `corner`.
    pub fn at(&mut self, part: Part, corner: &Corner) -> &mut Current {
        let mut hold = |at: usize| self.hold(part.vertices[at], &part.vertices);
        let [a, b, c] = [hold(0), hold(1), hold(2)];
        let [a, b, c] = [&self.held[a].1, &self.held[b].1, &self.held[c].1];
        let (weights, side) = (corner.weights, part.side as usize);
        // This form leaves a value that all three share exactly as it is.
        let mix = |[a, b, c]: [Vec4; 3]| a + (b - a) * weights.y + (c - a) * weights.z;
        let flat = self.state.lighting.shade_model == ShadeModel::Flat;
        for (at, attribute) in [Attribute::Color, Attribute::SecondaryColor].into_iter().enumerate()
        {
            let colors = [a, b, c].map(|vertex| vertex.colors[side][at]);
            self.result.set(attribute, if flat { colors[2] } else { mix(colors) });
        }
        for attribute in self.coords.iter() {
            self.result
                .set(attribute, mix([a, b, c].map(|vertex| vertex.coords[attribute.unit()])));
        }
        let fog = match self.state.fog.source {
            FogSource::FragmentDepth => Vec4::splat(self.state.fog.distance_of(corner.eye)),
            FogSource::FogCoord => mix([a, b, c].map(|vertex| vertex.fog_coord)),
        };
        self.result.set(Attribute::FogCoord, fog);
        &mut self.result
    }

    /// Where vertex `index` is held. None of those that are `needed` makes way for it.
    #[inline(always)]
    fn hold(&mut self, index: usize, needed: &[usize; 3]) -> usize {
        self.held.iter().position(|held| held.0 == index).unwrap_or_else(|| {
            let at = self.held.iter().position(|held| !needed.contains(&held.0)).unwrap_or(0);
            self.held[at] = (index, self.shade(index));
            at
        })
    }

    #[inline(never)]
    fn shade(&mut self, index: usize) -> Shaded {
        for attribute in self.columns.iter() {
            if let Ok(Some(column)) = self.vertices.column(attribute) {
                self.given.set(attribute, column.read(index));
            }
        }
        let vertex = self.stage.place(self.given.get(Attribute::Position));
        self.stage.shade(&vertex, &self.given, self.coords)
    }
}
