//! The enabled maps, evaluated at a point or over a whole grid.

use super::bezier::{Basis, blend};
use super::map::{EvalMap, EvalMaps, Map1};
use crate::geometry::{Column, Format, Vertices};
use crate::state::{Attribute, Attributes, Capability, Enables};
use crate::vocabulary::limits::EVAL_ORDER;
use crate::vocabulary::{Checked, GlEnum, room_for};
use glam::{DVec4, Vec2, Vec4};

/// For each attribute that can be evaluated, its maps, of which the first enabled one counts.
const SOURCES: [(Attribute, &[Map1]); 5] = {
    use Map1::*;
    [
        (Attribute::Color, &[Color4]),
        (Attribute::ColorIndex, &[Index]),
        (Attribute::Normal, &[Normal]),
        (Attribute::TexCoord0, &[TextureCoord4, TextureCoord3, TextureCoord2, TextureCoord1]),
        (Attribute::Position, &[Vertex4, Vertex3]),
    ]
};

/// How many parameters maps have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Domain {
    Curve,
    Surface,
}

/// The maps that are in force, the position's last. With the position's, whether it gives normals too.
fn enabled(
    maps: &EvalMaps,
    domain: Domain,
    enables: Enables,
) -> impl Iterator<Item = (Attribute, &EvalMap, bool)> {
    let first_switch = [Capability::Map1Color4, Capability::Map2Color4][domain as usize];
    let is_on = move |&index: &usize| enables.has(Capability::ALL[first_switch as usize + index]);
    let auto_normal = domain == Domain::Surface && enables.has(Capability::AutoNormal);
    SOURCES.into_iter().filter_map(move |(attribute, sources)| {
        let index = sources.iter().map(|&map| map as usize).find(is_on)?;
        Some((attribute, &maps.0[index], auto_normal && attribute == Attribute::Position))
    })
}

impl EvalMaps {
    /// What the maps give at one point, in the order in which to set it.
    pub fn at(&self, domain: Domain, enables: Enables, at: Vec2) -> [Option<(Attribute, Vec4)>; 6] {
        let (mut values, mut len) = ([None; 6], 0);
        for (attribute, map, with_normal) in enabled(self, domain, enables) {
            let (u, row) = (map.basis(0, at.x), map.row(at.y));
            let (value, normal) = row.at(u.values(), with_normal.then(|| u.slopes()));
            for pair in normal
                .map(|normal| (Attribute::Normal, normal))
                .into_iter()
                .chain([(attribute, value)])
            {
                (values[len], len) = (Some(pair), len + 1);
            }
        }
        values
    }

    /// What the maps give at every pair of `us` and `vs`, row by row.
    pub fn over(
        &self,
        domain: Domain,
        enables: Enables,
        us: &[f32],
        vs: &[f32],
    ) -> Checked<Samples> {
        let mut samples = Samples(Vec::new());
        for (attribute, map, with_normal) in enabled(self, domain, enables) {
            let (order, count) = (map.order[0], us.len() * vs.len());
            let mut weights = room_for(2 * order * us.len())?;
            for basis in us.iter().map(|&u| map.basis(0, u)) {
                weights.extend(basis.values().iter().chain(basis.slopes()));
            }
            let (mut values, mut normals) =
                (room_for(count)?, room_for(if with_normal { count } else { 0 })?);
            for row in vs.iter().map(|&v| map.row(v)) {
                for (along, slopes) in
                    weights.chunks_exact(2 * order).map(|both| both.split_at(order))
                {
                    let (value, normal) = row.at(along, with_normal.then_some(slopes));
                    values.push(value);
                    normals.extend(normal);
                }
            }
            samples.0.push((attribute, map.components, values));
            // In front, where it hides the map of normals.
            samples.0.splice(0..0, with_normal.then_some((Attribute::Normal, 3, normals)));
        }
        Ok(samples)
    }
}

/// A patch at one value of its second parameter: a curve, and how that moves with the parameter.
struct Row {
    points: [DVec4; EVAL_ORDER],
    slopes: [DVec4; EVAL_ORDER],
    is_rational: bool,
}

impl EvalMap {
    fn basis(&self, axis: usize, at: f32) -> Basis {
        let [first, last] = self.domain[axis].map(f64::from);
        Basis::new(self.order[axis], (f64::from(at) - first) / (last - first))
    }

    fn row(&self, v: f32) -> Row {
        let (basis, none) = (self.basis(1, v), [DVec4::ZERO; EVAL_ORDER]);
        let mut row = Row { points: none, slopes: none, is_rational: self.components == 4 };
        for (at, across) in self.points.chunks(self.order[1]).enumerate() {
            let across = || across.iter().map(|point| point.as_dvec4());
            (row.points[at], row.slopes[at]) =
                (blend(across(), basis.values()), blend(across(), basis.slopes()));
        }
        row
    }
}

impl Row {
    /// The value under some `weights`. With their `slopes`, the unit normal too, or zero where there is none.
    #[inline]
    fn at(&self, weights: &[f64], slopes: Option<&[f64]>) -> (Vec4, Option<Vec4>) {
        let point = blend(self.points.iter().copied(), weights);
        let normal = slopes.map(|slopes| {
            // The quotient rule, less its positive divisor.
            let tangent = |slope: DVec4| slope.truncate() * point.w - point.truncate() * slope.w;
            let along_u = tangent(blend(self.points.iter().copied(), slopes));
            let along_v = tangent(blend(self.slopes.iter().copied(), weights));
            along_u.cross(along_v).normalize_or_zero().as_vec3().extend(1.0)
        });
        (if self.is_rational { point.as_vec4() } else { point.as_vec4().with_w(1.0) }, normal)
    }
}

/// Each evaluated attribute, with its count of components and its values.
pub(crate) struct Samples(Vec<(Attribute, usize, Vec<Vec4>)>);

impl Vertices for Samples {
    fn present(&self) -> Attributes {
        self.0.iter().fold(Attributes::NONE, |all, it| all | Attributes::of(&[it.0]))
    }

    fn extras(&self) -> Attributes {
        let wide = self.0.iter().filter(|it| it.0.is_extra(it.1));
        wide.fold(Attributes::NONE, |all, it| all | Attributes::of(&[it.0]))
    }

    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>> {
        Ok(self.0.iter().find(|it| it.0 == attribute).map(|(_, components, values)| Column {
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
    use crate::evaluator::map::MapAxis;

    #[test]
    fn a_grid_agrees_with_single_points_on_a_saddle() {
        let corners = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 1.0]];
        let axis = |stride| MapAxis::new(0.0, 1.0, stride, 2);
        let mut maps = EvalMaps::default();
        maps.0[Map1::Vertex3 as usize] =
            EvalMap::patch(3, axis(6), axis(3), corners.as_flattened()).unwrap();
        let enables = Enables::of(&[Capability::Map2Vertex3, Capability::AutoNormal]);
        let samples = maps.over(Domain::Surface, enables, &[0.0, 0.5], &[0.25]).unwrap();
        let sampled = [Attribute::Normal, Attribute::Position]
            .map(|it| Some((it, samples.column(it).unwrap()?.read(1))));
        assert_eq!(maps.at(Domain::Surface, enables, Vec2::new(0.5, 0.25))[..2], sampled);
        assert_eq!(sampled[1].unwrap().1, Vec4::new(0.5, 0.25, 0.125, 1.0));
        assert!(
            sampled[0]
                .unwrap()
                .1
                .truncate()
                .abs_diff_eq(glam::vec3(-0.25, -0.5, 1.0).normalize(), 1e-6)
        );
    }
}
