//! A geometry's outlines, as lines that carry what the GPU must know of their polygon.

use super::assembly::{Assembly, Shape};
use super::column::Vertices;
use super::job::Job;
use super::picks::painted_attributes;
use super::primitive::{Diagonal, Primitive};
use super::retained::Geometry;
use super::run::Run;
use crate::state::{Attribute, Attributes};
use crate::vocabulary::Checked;
use glam::Vec4;

/// An outline has some six vertices for each of the geometry's, so a larger one gets none.
const MOST_PARTS: usize = 1 << 17;

impl Geometry {
    /// Its edges, whose vertices have their polygon's plane for a [face](Attribute::FACE), and if
    /// they are `flat` its colours. They are made once it has been asked often enough to be worth that.
    pub fn outline(&self, flat: bool) -> Checked<Option<&Self>> {
        let kept = &self.outlines.get_or_init(Box::default)[usize::from(flat)];
        let is_due = || {
            let is_plain = self.parts <= MOST_PARTS && !self.extras().contains(Attribute::Position);
            is_plain && self.store.earns_copy(self.store.bytes().len().div_ceil(2))
        };
        if kept.get().is_none() && is_due() {
            _ = kept.set(self.trace(flat)?);
        }
        Ok(kept.get())
    }

    fn trace(&self, flat: bool) -> Checked<Self> {
        let (mut run, mut columns) = (Run::default(), Vec::new());
        let painted = if flat { painted_attributes(true) } else { Attributes::NONE };
        let mut attributes = (self.present() - Attribute::PAINTER.into()) | Attribute::FACE.into();
        attributes.insert_if(flat, Attribute::PAINTER);
        for attribute in attributes.iter() {
            let source =
                if attribute == Attribute::PAINTER { Attribute::Position } else { attribute };
            columns.push(self.column(source)?.filter(|_| attribute != Attribute::FACE));
            run.add_column(attribute, Vec4::W)?;
        }
        let position = |index: u32| columns[0].map_or(Vec4::W, |it| it.read(index as usize));
        for Job { primitive, elements, parts, .. } in self.jobs() {
            let (edges, mut ends) = (Assembly { primitive, shape: Shape::Edges }, [0; 6]);
            let mut plane = Vec4::ZERO;
            for k in parts.clone() {
                let corners =
                    primitive.triangle(k, Diagonal::FromLast).map(|at| elements.get(at) as u32);
                let [a, b, c] = corners.map(|index| position(index).truncate());
                let normal = (b - a).cross(c - a);
                // Triangles in one plane then share their vertices.
                let is_bent = || {
                    let [old, new] = [plane.truncate(), normal].map(|it| it.normalize());
                    !old.abs_diff_eq(new, 1e-4)
                };
                if primitive.starts_polygon(k) || is_bent() {
                    plane = normal.extend(-normal.dot(a));
                }
                let len = edges.outline_triangle(k, parts.end, corners, &mut ends);
                for &end in &ends[..len] {
                    let mut columns = columns.iter();
                    run.push(|attribute| {
                        let index = if painted.contains(attribute) { corners[2] } else { end };
                        let column = columns.next().copied().flatten();
                        column.map_or(plane, |it| it.read(index as usize))
                    })?;
                }
            }
        }
        run.close_block(Primitive::Lines)?;
        run.bake()
    }
}
