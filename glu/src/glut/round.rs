//! GLUT's round shapes: each is a profile, turned about the z axis.

use std::f64::consts::TAU;
use std::ops::Range;

use fixedgl::Primitive::{LineLoop, LineStrip, TriangleStrip};
use fixedgl::glam::{Vec2, Vec2Swizzles, vec2};
use fixedgl::{Context, Primitive};

use crate::circle::{arc, meridian};
use crate::error::{Error, check_room_for, require};

const MAX_FACES: u64 = 1 << 24;
/// The most that a [`Round`] takes for a slice or a stack while it is made.
const BYTES_PER_DIVISION: usize = 128;

/// A point of a profile. Its x is outward from the axis, and its y along it.
#[derive(Clone, Copy)]
struct Ring {
    position: Vec2,
    normal: Vec2,
}

#[derive(Default)]
pub(super) struct Round {
    /// The direction of each slice, and of the first again.
    around: Vec<Vec2>,
    /// The two edges of each strip of the solid.
    strips: Vec<[Ring; 2]>,
    /// The wire's circles about the axis.
    circles: Vec<Ring>,
    /// The wire's line along each slice.
    seam: Vec<Ring>,
}

impl Round {
    pub fn sphere(radius: f32, slices: u32, stacks: u32) -> Result<Self, Error> {
        let [slices, stacks] = divisions(slices, stacks)?;
        if stacks < 2 {
            return Ok(Self::default());
        }
        let ring = |ring: Vec2| Ring { position: ring.yx() * radius, normal: ring.yx() };
        let seam: Vec<_> = meridian(stacks).into_iter().map(ring).collect();
        Ok(Self {
            around: arc(0.0, -TAU, slices),
            strips: strips(&seam).map(|[upper, lower]| [lower, upper]).collect(),
            circles: seam[1..stacks].to_vec(),
            seam,
        })
    }

    pub fn cone(base: f32, height: f32, slices: u32, stacks: u32) -> Result<Self, Error> {
        let mut cone = Self::tube([base, 0.0], height, divisions(slices, stacks)?);
        // The tip has no circle.
        cone.circles.pop();
        Ok(cone)
    }

    pub fn cylinder(radius: f32, height: f32, slices: u32, stacks: u32) -> Result<Self, Error> {
        let mut cylinder = Self::tube([radius; 2], height, divisions(slices, stacks)?);
        let lid = |radius| Ring { position: vec2(radius, height), normal: Vec2::Y };
        cylinder.strips.push([lid(radius), lid(0.0)]);
        Ok(cylinder)
    }

    pub fn torus(inner: f32, outer: f32, sides: u32, rings: u32) -> Result<Self, Error> {
        let [sides, rings] = divisions(sides.max(2), rings.max(2))?;
        let ring = |normal: Vec2| Ring { position: normal * inner + vec2(outer, 0.0), normal };
        let seam: Vec<_> = arc(0.0, -TAU, sides).into_iter().map(ring).collect();
        Ok(Self {
            around: arc(0.0, TAU, rings),
            strips: strips(&seam).collect(),
            circles: seam[..sides].to_vec(),
            seam,
        })
    }

    /// A straight side, and the floor beneath it.
    fn tube([base, top]: [f32; 2], height: f32, [slices, stacks]: [usize; 2]) -> Self {
        if stacks == 0 {
            return Self::default();
        }
        let (low, high) = (vec2(base, 0.0), vec2(top, height));
        let normal = if base == top { Vec2::X } else { vec2(height, base).normalize_or_zero() };
        let ring = |stack| Ring { position: low.lerp(high, stack as f32 / stacks as f32), normal };
        let circles: Vec<_> = (0..=stacks).map(ring).collect();
        let floor = [Vec2::ZERO, low].map(|position| Ring { position, normal: Vec2::NEG_Y });
        Self {
            around: arc(0.0, -TAU, slices),
            strips: [floor].into_iter().chain(strips(&circles)).collect(),
            seam: vec![ring(0), ring(stacks)],
            circles,
        }
    }

    pub fn solid(&self, gl: &mut Context) {
        for strip in &self.strips {
            self.block(gl, TriangleStrip, 0..self.around.len(), strip);
        }
    }

    pub fn wire(&self, gl: &mut Context) {
        let slices = 0..self.around.len().saturating_sub(1);
        for slice in slices.clone() {
            self.block(gl, LineStrip, slice..slice + 1, &self.seam);
        }
        for &circle in &self.circles {
            self.block(gl, LineLoop, slices.clone(), &[circle]);
        }
    }

    /// One block, with each of `rings` at each of `slices`.
    fn block(&self, gl: &mut Context, primitive: Primitive, slices: Range<usize>, rings: &[Ring]) {
        gl.begin(primitive);
        for &direction in &self.around[slices] {
            let turned = |point: Vec2| (direction * point.x).extend(point.y);
            for ring in rings {
                gl.normal(turned(ring.normal));
                gl.vertex(turned(ring.position));
            }
        }
        gl.end();
    }
}

/// Both counts, or no stacks if there are no slices.
fn divisions(slices: u32, stacks: u32) -> Result<[usize; 2], Error> {
    require(u64::from(slices) * u64::from(stacks) <= MAX_FACES, "the shape has too many faces")?;
    let [slices, stacks] = [slices as usize, if slices == 0 { 0 } else { stacks as usize }];
    if stacks > 0 {
        check_room_for(slices + stacks, BYTES_PER_DIVISION)?;
    }
    Ok([slices, stacks])
}

fn strips(profile: &[Ring]) -> impl Iterator<Item = [Ring; 2]> {
    profile.windows(2).map(|pair| [pair[0], pair[1]])
}
