//! Water, lava and teleporters: cut into small polygons, whose texture coordinates sway.

use fixedgl::glam::{Vec2, Vec2Swizzles, Vec3};

use super::level::{Face, Finish, Level, Vertex, bounds};
use super::{Context, polygon};

const FINEST_CELL: f32 = 32.0;
/// An ocean is cut more coarsely, so as to make no more pieces than this.
const MAX_PIECES: f32 = 100_000.0;
/// How far a texture sways and how long its waves are, both in repeats of the texture.
const SWAY: f32 = 0.11;
const WAVELENGTH: f32 = 2.5;

pub struct Liquids {
    /// For each face, its pieces; none unless it is a liquid.
    pieces: Vec<Vec<Vec<Vertex>>>,
}

impl Liquids {
    pub fn new(level: &Level) -> Self {
        let is_liquid = |face: &&Face| level.textures[face.texture].finish >= Finish::Lava;
        let cuts = |face: &Face, cell: f32| {
            let [low, high] = bounds(face.vertices.iter().map(|vertex| vertex.position));
            (((high - low).max(Vec3::ZERO) / cell + 1.0).element_product() - 1.0)
                * face.vertices.len() as f32
                / 4.0
        };
        let mut cell = FINEST_CELL;
        while level.faces.iter().filter(is_liquid).map(|face| cuts(face, cell)).sum::<f32>()
            > MAX_PIECES
        {
            cell *= 2.0;
        }
        let pieces =
            |face| if is_liquid(&face) { dice(face.vertices.clone(), cell) } else { Vec::new() };
        Self { pieces: level.faces.iter().map(pieces).collect() }
    }

    pub fn draw(&self, gl: &mut Context, face: usize, time: f32) {
        for piece in &self.pieces[face] {
            polygon(gl, piece, |gl, vertex| {
                let phase = vertex.tex_coord.yx() * (std::f32::consts::TAU / WAVELENGTH) + time;
                let swayed = vertex.tex_coord + Vec2::new(phase.x.sin(), phase.y.sin()) * SWAY;
                gl.tex_coord2f(swayed.x, swayed.y);
            });
        }
    }
}

/// Cuts a polygon along a grid that the whole level shares, so that neighbours sway together.
fn dice(polygon: Vec<Vertex>, cell: f32) -> Vec<Vec<Vertex>> {
    let (mut pending, mut pieces) = (vec![polygon], Vec::new());
    while let Some(polygon) = pending.pop() {
        let [low, high] = bounds(polygon.iter().map(|vertex| vertex.position));
        let cut = (low.midpoint(high) / cell).round() * cell;
        match (0..3).find(|&axis| cut[axis] - low[axis] > 1.0 && high[axis] - cut[axis] > 1.0) {
            Some(axis) => {
                let half = |side: f32| clip(&polygon, |point| (point[axis] - cut[axis]) * side);
                pending.extend([half(1.0), half(-1.0)]);
            }
            None => pieces.push(polygon),
        }
    }
    pieces
}

/// The part of a polygon where `height` is not negative.
fn clip(polygon: &[Vertex], height: impl Fn(Vec3) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (&from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from.position), height(to.position));
        if start >= 0.0 {
            kept.push(from);
        }
        if start * end < 0.0 {
            let share = start / (start - end);
            let position = from.position + (to.position - from.position) * share;
            kept.push(Vertex {
                position,
                tex_coord: from.tex_coord.lerp(to.tex_coord, share),
                ..from
            });
        }
    }
    kept
}
