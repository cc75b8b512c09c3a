//! The light compiler: sunlight, lamps and dusk, with shadows, traced into each face's lightmap.

use std::collections::BTreeMap;

use fixedgl::glam::{Vec2, Vec3, Vec3A, Vec4};

use super::super::{Layer, Lightmap, Vertex, bounds};
use super::brush::Brush;

/// Units from one luxel to the next. Quake's are 16 apart.
const LUXEL: f32 = 7.0;
/// Luxels are lit in squares of this side, each against only the brushes that can matter to it.
const TILE: usize = 8;
/// How near to a corner the ambient light dims.
const GLOOM: f32 = 20.0;

/// The sun is one too: far away, and of endless reach.
pub struct Lamp {
    pub position: Vec3,
    pub color: Vec3,
    pub reach: f32,
    pub style: u8,
}

pub struct Lighting {
    /// The light from all around on a face that looks up, and on one that looks down.
    pub ambient: [Vec3; 2],
    pub lamps: Vec<Lamp>,
}

/// A grid of luxels on a plane. Faces on one plane share it, so no seam shows between them.
struct Grid {
    normal: Vec3,
    origin: Vec3,
    steps: [Vec3; 2],
}

/// Some luxels: the index of each in its lightmap, and where it lies.
struct Tile {
    luxels: Vec<(usize, Vec3)>,
    ball: Ball,
}

struct Ball {
    center: Vec3,
    radius: f32,
}

/// Two directions in a plane, the first of them level.
pub fn axes(normal: Vec3) -> [Vec3; 2] {
    let across = Vec3::Z.cross(normal).try_normalize().unwrap_or(Vec3::X);
    [across, normal.cross(across)]
}

impl Lighting {
    /// Lights the face on `plane`, and tells its vertices where they lie in the lightmap.
    pub fn bake(&self, plane: Vec4, vertices: &mut [Vertex], brushes: &[Brush]) -> Lightmap {
        let normal = plane.truncate();
        let steps = axes(normal).map(|axis| axis * LUXEL);
        let on_grid = |point: Vec3| Vec2::from(steps.map(|step| step.dot(point))) / (LUXEL * LUXEL);
        let [low, high] =
            bounds(vertices.iter().map(|vertex| on_grid(vertex.position).extend(0.0)));
        let (low, high) = (low.truncate().floor(), high.truncate().ceil());
        vertices.iter_mut().for_each(|vertex| vertex.luxel = on_grid(vertex.position) - low);

        let size = (high - low + 1.0).to_array().map(|side| side as usize);
        let grid = Grid {
            normal,
            origin: normal * (0.5 - plane.w) + steps[0] * low.x + steps[1] * low.y,
            steps,
        };
        let is_in_front = |brush: &&Brush| {
            let [low, high] = brush.bounds;
            plane.dot(Vec3::select(normal.cmpgt(Vec3::ZERO), high, low).extend(1.0)) > 0.5
        };
        let brushes: Vec<_> = brushes.iter().filter(is_in_front).collect();
        let inside = bounds(vertices.iter().map(|vertex| vertex.position + normal * 0.5));

        let whole = grid.ball([0, 0], size);
        let near = whole.near(&brushes);
        let mut steady = vec![Vec3::ZERO; size[0] * size[1]];
        let mut tiles: Vec<_> = grid.tiles(size).collect();
        let ambient = self.ambient[1].lerp(self.ambient[0], normal.z * 0.5 + 0.5);
        for tile in &mut tiles {
            let near = tile.ball.near(&near);
            for (index, point) in &mut tile.luxels {
                *point = unburied(*point, &near, inside);
                steady[*index] = ambient * openness(*point, normal, &near);
            }
        }

        let mut layers = BTreeMap::from([(0, steady)]);
        for lamp in self.lamps.iter().filter(|lamp| plane.dot(lamp.position.extend(1.0)) > 0.0) {
            let is_reached = |tile: &&Tile| {
                tile.ball.center.distance(lamp.position) < lamp.reach + tile.ball.radius
            };
            if tiles.iter().any(|tile| is_reached(&tile)) {
                let light =
                    layers.entry(lamp.style).or_insert_with(|| vec![Vec3::ZERO; size[0] * size[1]]);
                let shades = whole.toward(lamp.position, &brushes);
                tiles
                    .iter()
                    .filter(is_reached)
                    .for_each(|tile| grid.shine(lamp, tile, &shades, light));
            }
        }
        // Bright light rolls off gently instead of clipping.
        let encode =
            |light: Vec3| ((1.0 - (-light).exp()) * 150.0).to_array().map(|value| value as u8);
        let layer = |(style, light): (u8, Vec<Vec3>)| Layer {
            style,
            luxels: light.into_iter().map(encode).collect(),
        };
        Lightmap { size, layers: layers.into_iter().map(layer).collect() }
    }
}

impl Grid {
    fn point(&self, [x, y]: [usize; 2]) -> Vec3 {
        self.origin + self.steps[0] * x as f32 + self.steps[1] * y as f32
    }

    /// Encloses the luxels from `start` up to `end`, and the rays that are sent from them.
    fn ball(&self, start: [usize; 2], end: [usize; 2]) -> Ball {
        let (first, last) = (self.point(start), self.point(end.map(|past| past - 1)));
        Ball { center: first.midpoint(last), radius: first.distance(last) / 2.0 + LUXEL }
    }

    fn tiles(&self, [width, height]: [usize; 2]) -> impl Iterator<Item = Tile> {
        let corners = (0..height)
            .step_by(TILE)
            .flat_map(move |y| (0..width).step_by(TILE).map(move |x| (x, y)));
        corners.map(move |(left, top)| {
            let (right, bottom) = (width.min(left + TILE), height.min(top + TILE));
            let row = |y| (left..right).map(move |x| (y * width + x, self.point([x, y])));
            Tile {
                luxels: (top..bottom).flat_map(row).collect(),
                ball: self.ball([left, top], [right, bottom]),
            }
        })
    }

    /// Adds one lamp's light on one tile to `light`.
    fn shine(&self, lamp: &Lamp, tile: &Tile, brushes: &[&Brush], light: &mut [Vec3]) {
        let shades = tile.ball.toward(lamp.position, brushes);
        for &(index, point) in &tile.luxels {
            let (way, distance) = (lamp.position - point).normalize_and_length();
            if distance < lamp.reach {
                // As in Quake, light that only grazes a face still counts for something.
                let strength =
                    (1.0 - distance / lamp.reach).powi(2) * (0.2 + 0.8 * way.dot(self.normal));
                light[index] +=
                    lamp.color * strength * self.exposure(point, lamp.position, &shades);
            }
        }
    }

    /// The share of a luxel that sees a light. Only at a shadow's edge is it worth many rays.
    fn exposure(&self, point: Vec3, lamp: Vec3, shades: &[&Brush]) -> f32 {
        if shades.is_empty() {
            return 1.0;
        }
        let is_lit = |&[x, y]: &[f32; 2]| {
            let from = point + self.steps[0] * x + self.steps[1] * y;
            !shades.iter().any(|brush| brush.blocks(from, lamp))
        };
        let outer = [[-0.7, -0.3], [0.3, -0.7], [0.7, 0.3], [-0.3, 0.7]];
        let inner =
            [[-0.4, 0.2], [-0.2, -0.4], [0.4, -0.2], [0.2, 0.4], [-0.1, -0.05], [0.1, 0.05]];
        match outer.into_iter().filter(is_lit).count() {
            0 => 0.0,
            4 => 1.0,
            lit => (lit + inner.into_iter().filter(is_lit).count()) as f32 / 10.0,
        }
    }
}

impl Ball {
    /// The brushes that may cast gloom into the ball.
    fn near<'a>(&self, brushes: &[&'a Brush]) -> Vec<&'a Brush> {
        let is_near = |brush: &&Brush| {
            let nearest = self.center.max(brush.bounds[0]).min(brush.bounds[1]);
            nearest.distance(self.center) < self.radius + 2.0 * GLOOM
        };
        brushes.iter().copied().filter(is_near).collect()
    }

    /// The brushes that may stand between the ball and `target`.
    fn toward<'a>(&self, target: Vec3, brushes: &[&'a Brush]) -> Vec<&'a Brush> {
        let (center, per_unit) =
            (Vec3A::from(self.center), Vec3A::from(target - self.center).recip());
        let is_in_the_way = |brush: &&Brush| {
            let a = (Vec3A::from(brush.bounds[0]) - self.radius - center) * per_unit;
            let b = (Vec3A::from(brush.bounds[1]) + self.radius - center) * per_unit;
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
        };
        brushes.iter().copied().filter(is_in_the_way).collect()
    }
}

/// A luxel past its face's edge may lie in a wall and would bleed darkness, so it is drawn inside.
fn unburied(point: Vec3, near: &[&Brush], [low, high]: [Vec3; 2]) -> Vec3 {
    let margin = ((high - low) / 2.0).min(Vec3::splat(LUXEL / 2.0));
    let is_buried = near.iter().any(|brush| brush.contains(point));
    if is_buried { point.max(low + margin).min(high - margin) } else { point }
}

/// Ambient occlusion: a probe lifted off an open face has nothing nearer to it than that face.
fn openness(point: Vec3, normal: Vec3, near: &[&Brush]) -> f32 {
    let clearance = |lift: f32| {
        let probe = point + normal * lift;
        near.iter().fold(lift, |nearest, brush| nearest.min(brush.distance(probe))).max(0.0) / lift
    };
    0.3 + 0.3 * clearance(GLOOM / 4.0) + 0.4 * clearance(GLOOM)
}
