//! Breaking a block down into the indices that the driver draws.

use super::indices::Elements;
use super::primitive::{Diagonal, Primitive, Topology};
use std::ops::Range;

/// What is drawn of each part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Whole(Diagonal),
    /// The polygons' own edges, as lines.
    Edges,
    /// Their corners, as points.
    Corners,
}

impl Default for Shape {
    fn default() -> Self {
        Self::Whole(Diagonal::FromLast)
    }
}

impl Shape {
    /// What the driver draws for parts of `topology`.
    #[inline]
    pub fn topology(self, topology: Topology) -> Topology {
        match self {
            Self::Whole(_) => topology,
            Self::Edges => Topology::Lines,
            Self::Corners => Topology::Points,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assembly {
    pub primitive: Primitive,
    pub shape: Shape,
}

/// The parts after which most primitives repeat their pattern, and the most indices of so many.
const PERIOD: usize = 4;
const PERIOD_INDICES: usize = 6 * PERIOD;

impl Assembly {
    /// For vertices that are already broken down.
    pub fn list(topology: Topology) -> Self {
        Self { primitive: topology.into(), shape: Shape::default() }
    }

    #[inline]
    pub fn topology(self) -> Topology {
        self.shape.topology(self.primitive.topology())
    }

    /// Whether the vertices are already in the order that the driver wants.
    #[inline]
    pub fn is_list(self) -> bool {
        self.primitive.is_list() && matches!(self.shape, Shape::Whole(_))
    }

    /// Whether the driver can draw the primitive as it is given.
    #[inline]
    pub fn is_native(self) -> bool {
        !self.primitive.has_diagonals() && matches!(self.shape, Shape::Whole(_))
    }

    /// The room that filling needs for so many `parts`.
    #[inline]
    pub fn room(self, parts: usize) -> usize {
        parts * if self.shape == Shape::Edges { 6 } else { self.primitive.topology().corners() }
    }

    /// Writes the `index` of each vertex of some `parts` of a block of `vertices`, and counts them.
    #[inline]
    pub fn fill(
        self,
        vertices: usize,
        parts: Range<usize>,
        out: &mut [u32],
        index: impl Fn(usize) -> u32,
    ) -> usize {
        let (primitive, room) = (self.primitive, self.room(parts.len()));
        let out = &mut out[..room];
        match (self.shape, primitive.topology()) {
            (Shape::Whole(_), Topology::Points) => {
                out.iter_mut().zip(parts).for_each(|(out, k)| *out = index(k));
            }
            (Shape::Whole(_), Topology::Lines) => {
                for (ends, k) in out.as_chunks_mut().0.iter_mut().zip(parts) {
                    *ends = primitive.line(k, vertices).map(&index);
                }
            }
            (Shape::Whole(diagonal), Topology::Triangles) => {
                for (corners, k) in out.as_chunks_mut().0.iter_mut().zip(parts) {
                    *corners = primitive.triangle(k, diagonal).map(&index);
                }
            }
            _ => return self.outline(vertices, parts, out, &index),
        }
        room
    }

    fn outline(
        self,
        vertices: usize,
        parts: Range<usize>,
        out: &mut [u32],
        index: &dyn Fn(usize) -> u32,
    ) -> usize {
        let all = self.primitive.parts(vertices);
        parts.fold(0, |len, k| {
            let corners = self.primitive.triangle(k, Diagonal::FromLast).map(index);
            len + self.outline_triangle(k, all, corners, &mut out[len..])
        })
    }

    /// Writes the outline of triangle `k` of `all`, which has these `corners`, and counts its indices.
    #[inline(always)]
    pub fn outline_triangle(
        self,
        k: usize,
        all: usize,
        corners: [u32; 3],
        out: &mut [u32],
    ) -> usize {
        let (outer, mut len) = (self.primitive.outer_edges(k, all), 0);
        if self.shape == Shape::Edges {
            // The last corner's edge goes first: in a polygon it joins on to the one before.
            for (from, to) in [(2, 0), (0, 1), (1, 2)] {
                (out[len], out[len + 1]) = (corners[from], corners[to]);
                len += 2 * usize::from(outer[from]);
            }
        } else {
            for (corner, outer) in corners.into_iter().zip(outer) {
                out[len] = corner;
                len += usize::from(outer);
            }
        }
        len
    }

    /// [`fill`](Self::fill) for consecutive vertices from `base` on.
    pub fn fill_run(
        self,
        vertices: usize,
        mut parts: Range<usize>,
        out: &mut [u32],
        base: u32,
    ) -> usize {
        let index = |at: usize| base.wrapping_add(at as u32);
        let step = match self.primitive {
            _ if parts.len() < 4 * PERIOD => 0,
            Primitive::LineLoop | Primitive::TriangleFan | Primitive::Polygon => 0,
            Primitive::Lines | Primitive::Quads => 8,
            Primitive::Triangles => 12,
            _ => 4,
        };
        let mut len = 0;
        if step > 0 {
            // Adding to a pattern is a few vector instructions for all its parts.
            let mut pattern = [0; PERIOD_INDICES];
            let period =
                self.fill(vertices, parts.start..parts.start + PERIOD, &mut pattern, index);
            while parts.len() >= PERIOD
                && let Some(place) = out[len..].first_chunk_mut()
            {
                *place = pattern;
                pattern = pattern.map(|index| index.wrapping_add(step));
                (len, parts.start) = (len + period, parts.start + PERIOD);
            }
        }
        len + self.fill(vertices, parts, &mut out[len..], index)
    }

    /// [`fill`](Self::fill) for `elements`, with `shift` added to each.
    #[inline]
    pub fn fill_elements(
        self,
        elements: Elements,
        parts: Range<usize>,
        out: &mut [u32],
        shift: u32,
    ) -> usize {
        match elements {
            Elements::Run { first, count } => {
                self.fill_run(count, parts, out, shift.wrapping_add(first as u32))
            }
            Elements::Indexed(indices) if self.is_list() => {
                let (start, room) = (self.room(parts.start), self.room(parts.len()));
                indices.copy_shifted(start, &mut out[..room], shift);
                room
            }
            Elements::Indexed(indices) => self
                .fill(indices.len(), parts, out, |at| (indices.get(at) as u32).wrapping_add(shift)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::GlEnum;

    fn indices(assembly: Assembly, vertices: usize) -> Vec<u32> {
        let parts = assembly.primitive.parts(vertices);
        let mut out = vec![0; assembly.room(parts)];
        let len = assembly.fill(vertices, 0..parts, &mut out, |at| at as u32);
        out[..len].to_vec()
    }

    #[test]
    fn an_outline_has_no_diagonals() {
        let outline = |primitive, shape| indices(Assembly { primitive, shape }, 4);
        assert_eq!(outline(Primitive::Quads, Shape::Edges), [3, 0, 0, 1, 1, 2, 2, 3]);
        assert_eq!(outline(Primitive::Polygon, Shape::Edges), [0, 1, 1, 2, 2, 3, 3, 0]);
        assert_eq!(outline(Primitive::Quads, Shape::Corners), [0, 3, 1, 2]);
    }

    #[test]
    fn a_run_in_two_pieces_is_the_whole() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let primitive = *dice.choice(Primitive::ALL).unwrap();
            let shapes =
                [Shape::Whole(Diagonal::FromFirst), Shape::default(), Shape::Edges, Shape::Corners];
            let choices = if primitive.topology() == Topology::Triangles { 4 } else { 1 };
            let assembly = Assembly { primitive, shape: shapes[dice.usize(..choices)] };
            let vertices = dice.usize(..200);
            let parts = primitive.parts(vertices);
            let (cut, mut out) = (dice.usize(..=parts), vec![0; assembly.room(parts)]);
            let first = assembly.fill_run(vertices, 0..cut, &mut out, 0);
            let second = assembly.fill_run(vertices, cut..parts, &mut out[first..], 0);
            assert_eq!(out[..first + second], indices(assembly, vertices), "{assembly:?}");
        }
    }
}
