//! Convex solids, the only building block of the built-in level.

use fixedgl::glam::{Vec2, Vec3, Vec4};

use super::super::bounds;
use super::textures::Material;

pub struct Brush {
    pub material: Material,
    /// Each counter-clockwise from outside.
    pub polygons: Vec<Vec<Vec3>>,
    /// One for each polygon, facing outward.
    pub planes: Vec<Vec4>,
    pub bounds: [Vec3; 2],
}

impl Brush {
    /// The solid between two convex outlines whose edges are parallel in pairs.
    pub fn loft(material: Material, start: Vec<Vec3>, end: Vec<Vec3>) -> Self {
        let corners = || start.iter().chain(&end).copied();
        let (bounds, center) =
            (bounds(corners()), corners().sum::<Vec3>() / corners().count() as f32);
        let side = |index: usize| {
            let next = (index + 1) % start.len();
            vec![start[index], start[next], end[next], end[index]]
        };
        let mut polygons: Vec<_> = (0..start.len()).map(side).collect();
        polygons.extend([start, end]);
        // An outline may shrink to a point, and a side to a triangle.
        polygons.iter_mut().for_each(Vec::dedup);
        polygons.retain(|polygon| area(polygon).length() > 0.01);
        for polygon in &mut polygons {
            if area(polygon).dot(center - polygon[0]) > 0.0 {
                polygon.reverse();
            }
        }
        Self {
            material,
            planes: polygons.iter().map(|polygon| plane_of(polygon)).collect(),
            polygons,
            bounds,
        }
    }

    /// The box between two opposite corners.
    pub fn block(material: Material, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        let outline = |z| {
            [[a.x, a.y, z], [b.x, a.y, z], [b.x, b.y, z], [a.x, b.y, z]].map(Vec3::from).to_vec()
        };
        Self::loft(material, outline(a.z), outline(b.z))
    }

    /// An upright octagonal drum; its two ends are each a height and a radius.
    pub fn drum(material: Material, center: Vec2, bottom: [f32; 2], top: [f32; 2]) -> Self {
        let outline = |[z, radius]: [f32; 2]| {
            circle(8).map(|way| (center + way * radius).extend(z)).collect()
        };
        Self::loft(material, outline(bottom), outline(top))
    }

    /// How far `point` is outside, or a little less beyond an edge. Negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        let point = point.extend(1.0);
        self.planes.iter().fold(f32::MIN, |farthest, plane| farthest.max(plane.dot(point)))
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let point = point.extend(1.0);
        self.planes.iter().all(|plane| plane.dot(point) < 0.0)
    }

    /// Whether the line from `from` to `to` passes through.
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = (from.extend(1.0), to.extend(1.0));
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for plane in &self.planes {
            let (start, end) = (plane.dot(from), plane.dot(to));
            match (start > 0.0, end > 0.0) {
                (true, true) => return false,
                (true, false) => enter = enter.max(start / (start - end)),
                (false, true) => leave = leave.min(start / (start - end)),
                (false, false) => {}
            }
        }
        enter < leave
    }
}

/// The corners of a regular polygon that has a side at the top.
pub fn circle(corners: u8) -> impl Iterator<Item = Vec2> {
    let step = std::f32::consts::TAU / f32::from(corners);
    (0..corners).map(move |corner| Vec2::from_angle((f32::from(corner) + 0.5) * step))
}

pub fn plane_of(polygon: &[Vec3]) -> Vec4 {
    let normal = area(polygon).normalize();
    normal.extend(-normal.dot(polygon[0]))
}

/// The polygon's normal, times twice its area.
fn area(polygon: &[Vec3]) -> Vec3 {
    polygon.windows(2).map(|edge| (edge[0] - polygon[0]).cross(edge[1] - polygon[0])).sum()
}
