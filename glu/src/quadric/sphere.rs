//! `gluSphere`. Ring 0 is the pole at +z.

use std::f64::consts::{PI, TAU};

use fixedgl::Primitive::{LineStrip, Points, QuadStrip, TriangleFan};
use fixedgl::glam::{Vec2, Vec3, vec2};

use super::pen::{Pen, compass, fan_order, share};
use super::style::DrawStyle;
use crate::circle::{arc, meridian};

struct Sphere {
    radius: f32,
    slices: usize,
    stacks: usize,
    around: Vec<Vec2>,
    rings: Vec<Vec2>,
    /// The same two for the normals. Flat ones lag by half a step, to the middle of a face.
    facing_around: Vec<Vec2>,
    facing_rings: Vec<Vec2>,
}

pub(super) fn draw(pen: &mut Pen, radius: f32, [slices, stacks]: [usize; 2]) {
    let lag = if pen.is_flat() { -PI / 2.0 / stacks as f64 } else { 0.0 };
    let sphere = Sphere {
        radius,
        slices,
        stacks,
        around: compass(0.0, TAU, slices),
        rings: meridian(stacks),
        facing_around: pen.slice_normals(slices),
        facing_rings: arc(lag, PI, stacks),
    };
    match pen.quadric.draw_style {
        DrawStyle::Fill => sphere.fill(pen),
        DrawStyle::Line | DrawStyle::Silhouette => sphere.lines(pen),
        DrawStyle::Point => pen.block(Points, 0..=stacks, |pen, ring| {
            (0..slices).for_each(|slice| sphere.smooth_vertex(pen, slice, ring));
        }),
    }
}

impl Sphere {
    fn fill(&self, pen: &mut Pen) {
        // A fan's centre has one s for all its triangles, so a textured sphere is all strips.
        let caps = usize::from(!pen.quadric.texture);
        if caps == 1 {
            self.cap(pen, 0, 1);
            self.cap(pen, self.stacks, self.stacks - 1);
        }
        for stack in caps..self.stacks - caps {
            let [first, second] = pen.facing([stack + 1, stack]);
            pen.block(QuadStrip, 0..=self.slices, |pen, slice| {
                if pen.is_flat() {
                    self.vertex(pen, slice, first);
                    self.face_normal(pen, slice, stack);
                    self.vertex(pen, slice, second);
                } else {
                    self.smooth_vertex(pen, slice, first);
                    self.smooth_vertex(pen, slice, second);
                }
            });
        }
    }

    fn cap(&self, pen: &mut Pen, pole: usize, rim: usize) {
        let backward = (pole == 0) == pen.is_outside();
        let rim_vertices = fan_order(self.slices, backward).map(|slice| (slice, rim));
        let fan = [(self.slices, pole)].into_iter().chain(rim_vertices);
        pen.block(TriangleFan, fan, |pen, (slice, ring)| {
            if !pen.is_flat() {
                return self.smooth_vertex(pen, slice, ring);
            }
            let face = slice + usize::from(backward);
            if ring == rim && face <= self.slices {
                self.face_normal(pen, face, pole.min(rim));
            }
            self.vertex(pen, slice, ring);
        });
    }

    fn lines(&self, pen: &mut Pen) {
        for ring in 1..self.stacks {
            pen.block(LineStrip, 0..=self.slices, |pen, slice| {
                pen.normal(on_sphere(self.facing_around[slice], self.rings[ring]) * pen.sign());
                self.vertex(pen, slice, ring);
            });
        }
        for slice in 0..self.slices {
            pen.block(LineStrip, 0..=self.stacks, |pen, ring| {
                pen.normal(on_sphere(self.around[slice], self.facing_rings[ring]) * pen.sign());
                self.vertex(pen, slice, ring);
            });
        }
    }

    /// The normal of the face of `stack` that ends at `slice`.
    fn face_normal(&self, pen: &mut Pen, slice: usize, stack: usize) {
        pen.normal(on_sphere(self.facing_around[slice], self.facing_rings[stack + 1]) * pen.sign());
    }

    fn smooth_vertex(&self, pen: &mut Pen, slice: usize, ring: usize) {
        pen.normal(on_sphere(self.around[slice], self.rings[ring]) * pen.sign());
        self.vertex(pen, slice, ring);
    }

    fn vertex(&self, pen: &mut Pen, slice: usize, ring: usize) {
        let coords = 1.0 - vec2(share(slice, self.slices), share(ring, self.stacks));
        pen.vertex(on_sphere(self.around[slice], self.rings[ring]) * self.radius, coords);
    }
}

fn on_sphere(direction: Vec2, ring: Vec2) -> Vec3 {
    (direction * ring.y).extend(ring.x)
}
