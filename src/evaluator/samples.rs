//! The enabled maps, evaluated at a point or over a whole grid, in double precision so that shared
//! edges meet.

use super::map::{EvalMap, EvalMaps};
use crate::geometry::{Column, Format, Vertices};
use crate::state::{Attribute, Attributes, Capability, Enables};
use crate::vocabulary::{Checked, room_for, zeroes};
use glam::{DVec4, Vec2, Vec4};

/// Each attribute that can be evaluated, with a bit for each of its maps. The last enabled one counts.
pub(crate) const EVALUATED: [(Attribute, u32); 5] = [
    (Attribute::Color, 1),
    (Attribute::ColorIndex, 1 << 1),
    (Attribute::Normal, 1 << 2),
    (Attribute::TexCoord0, 0b1111 << 3),
    (Attribute::Position, 0b11 << 7),
];

/// How many parameters maps have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Domain {
    Curve,
    Surface,
}

/// A map that is in force.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub attribute: Attribute,
    map: usize,
    gives_normals: bool,
}

impl Domain {
    /// The position's comes last.
    #[inline]
    pub fn sources(self, enables: Enables) -> impl Iterator<Item = Source> {
        let on =
            enables.starting_at([Capability::Map1Color4, Capability::Map2Color4][self as usize]);
        let auto_normal = self == Self::Surface && enables.has(Capability::AutoNormal);
        EVALUATED.iter().filter_map(move |&(attribute, maps)| {
            let gives_normals = auto_normal && attribute == Attribute::Position;
            Some(Source { attribute, map: (on & maps).checked_ilog2()? as usize, gives_normals })
        })
    }
}

impl EvalMaps {
    /// The value at one point, and the normal if `source` gives that too.
    #[inline]
    pub fn at(&mut self, source: Source, at: Vec2) -> (Vec4, Option<Vec4>) {
        let map = &self.maps[source.map];
        // With the orders known, the loops for cubics, which most maps are, unroll.
        match map.order {
            [4, 1] => map.at([4, 1], at, source, &mut [[[0.0; 2]; 4]; 2]),
            [4, 4] => map.at([4, 4], at, source, &mut [[[0.0; 2]; 4]; 2]),
            order => map.at(order, at, source, &mut self.weights),
        }
    }

    /// What patches give at every pair of `us` and `vs`, row by row.
    pub fn over(&mut self, enables: Enables, us: &[f32], vs: &[f32]) -> Checked<Samples> {
        let (mut samples, count) = (Vec::new(), us.len() * vs.len());
        for Source { attribute, map, gives_normals } in Domain::Surface.sources(enables) {
            let (map, mut row) = (&self.maps[map], Vec::new());
            let mut columns = zeroes(map.order[0] * us.len())?;
            for (weights, &u) in columns.chunks_exact_mut(map.order[0]).zip(us) {
                map.weigh(0, u, weights);
            }
            let mut values = room_for(count)?;
            let mut normals = room_for(if gives_normals { count } else { 0 })?;
            for &v in vs {
                row.clear();
                let weights = map.weigh(1, v, &mut self.weights[1][..map.order[1]]);
                row.extend((0..map.order[0]).map(|at| map.across(at, weights)));
                for weights in columns.chunks_exact(map.order[0]) {
                    let (value, normal) = map.point(|at| row[at], weights, gives_normals);
                    values.push(value);
                    normals.extend(normal);
                }
            }
            samples.push((attribute, map.components, values));
            samples.extend(gives_normals.then_some((Attribute::Normal, 3, normals)));
        }
        Ok(Samples(samples))
    }
}

/// A Bernstein polynomial's value and its slope.
type Weight = [f64; 2];

impl EvalMap {
    #[inline(always)]
    fn at<const ROOM: usize>(
        &self,
        order: [usize; 2],
        at: Vec2,
        source: Source,
        [u, v]: &mut [[Weight; ROOM]; 2],
    ) -> (Vec4, Option<Vec4>) {
        let (u, v) =
            (self.weigh(0, at.x, &mut u[..order[0]]), self.weigh(1, at.y, &mut v[..order[1]]));
        self.point(|at| self.across(at, v), u, source.gives_normals)
    }

    /// Fills `room` with the weight of each control point along `axis`.
    #[inline(always)]
    fn weigh<'a>(&self, axis: usize, at: f32, room: &'a mut [Weight]) -> &'a [Weight] {
        let [first, last] = self.domain[axis].map(f64::from);
        let t = (f64::from(at) - first) / (last - first);
        room[0] = [1.0, 0.0];
        // Both follow from the values of one degree less.
        for degree in 1..room.len() {
            let (mut before, factor) = (0.0, f64::from(degree as u8));
            for weight in &mut room[..degree] {
                let own = weight[0];
                (*weight, before) = ([t * before + (1.0 - t) * own, factor * (before - own)], own);
            }
            room[degree] = [t * before, factor * before];
        }
        room
    }

    /// Control point `at` of the curve at one value of the second parameter, and its slope.
    #[inline(always)]
    fn across(&self, at: usize, weights: &[Weight]) -> [DVec4; 2] {
        let (points, mut sums) =
            (&self.points[at * weights.len()..][..weights.len()], [DVec4::ZERO; 2]);
        for (point, weight) in points.iter().zip(weights) {
            sums[0] += point.as_dvec4() * weight[0];
            sums[1] += point.as_dvec4() * weight[1];
        }
        sums
    }

    /// A point of such a `curve`, and if wanted the unit normal, which is zero where there is none.
    #[inline(always)]
    fn point(
        &self,
        curve: impl Fn(usize) -> [DVec4; 2],
        weights: &[Weight],
        with_normal: bool,
    ) -> (Vec4, Option<Vec4>) {
        let value = |it: DVec4| if self.components == 4 { it } else { it.with_w(1.0) }.as_vec4();
        let [mut point, mut along_u, mut along_v] = [DVec4::ZERO; 3];
        for (at, &[weight, change]) in weights.iter().enumerate() {
            let [control, slope] = curve(at);
            point += control * weight;
            if with_normal {
                (along_u, along_v) = (along_u + control * change, along_v + slope * weight);
            }
        }
        if !with_normal {
            return (value(point), None);
        }
        // The quotient rule, less its positive divisor.
        let tangent = |slope: DVec4| slope.truncate() * point.w - point.truncate() * slope.w;
        let normal = tangent(along_u).cross(tangent(along_v)).normalize_or_zero();
        (value(point), Some(normal.as_vec3().extend(1.0)))
    }
}

/// Each evaluated attribute, with its count of components and its values. The last of a kind counts.
pub(crate) struct Samples(Vec<(Attribute, usize, Vec<Vec4>)>);

impl Vertices for Samples {
    fn present(&self) -> Attributes {
        self.0.iter().fold(Attributes::NONE, |all, it| all | it.0.into())
    }

    fn extras(&self) -> Attributes {
        let wide = self.0.iter().filter(|it| it.0.is_extra(it.1));
        wide.fold(Attributes::NONE, |all, it| all | it.0.into())
    }

    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>> {
        Ok(self.0.iter().rfind(|it| it.0 == attribute).map(|(_, components, values)| Column {
            bytes: bytemuck::cast_slice(values),
            stride: size_of::<Vec4>(),
            format: Format::floats(*components),
            home: None,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::map::{Map2, MapAxis};

    #[test]
    fn a_grid_agrees_with_single_points_on_a_saddle() {
        let corners = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 1.0]];
        let axis = |stride| MapAxis::new(0.0, 1.0, stride, 2);
        let mut maps = EvalMaps::default();
        maps.maps[Map2::Vertex3 as usize] =
            EvalMap::patch(3, axis(6), axis(3), corners.as_flattened()).unwrap();
        let enables = Enables::of(&[Capability::Map2Vertex3, Capability::AutoNormal]);
        let samples = maps.over(enables, &[0.0, 0.5], &[0.25]).unwrap();
        let [normal, position] = [Attribute::Normal, Attribute::Position]
            .map(|it| samples.column(it).unwrap().unwrap().read(1));
        let source = Domain::Surface.sources(enables).next().unwrap();
        assert_eq!(maps.at(source, Vec2::new(0.5, 0.25)), (position, Some(normal)));
        assert_eq!(position, Vec4::new(0.5, 0.25, 0.125, 1.0));
        assert!(normal.truncate().abs_diff_eq(glam::vec3(-0.25, -0.5, 1.0).normalize(), 1e-6));
    }
}
