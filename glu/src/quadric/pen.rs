//! Sends the attributes that a quadric's settings ask for, and no others.

use std::f64::consts::TAU;

use fixedgl::glam::{Vec2, Vec2Swizzles, Vec3};
use fixedgl::{Context, Primitive};

use super::style::{Normals, Orientation, Quadric};
use crate::circle::arc;

pub(super) struct Pen<'a> {
    pub gl: &'a mut Context,
    pub quadric: Quadric,
}

impl Pen<'_> {
    pub fn is_flat(&self) -> bool {
        self.quadric.normals == Normals::Flat
    }

    pub fn is_outside(&self) -> bool {
        self.quadric.orientation == Orientation::Outside
    }

    /// What turns an outward direction into the front's.
    pub fn sign(&self) -> f32 {
        if self.is_outside() { 1.0 } else { -1.0 }
    }

    /// A strip's two rings, in the order that winds it toward the front.
    pub fn facing(&self, [first, second]: [usize; 2]) -> [usize; 2] {
        if self.is_outside() { [first, second] } else { [second, first] }
    }

    /// The direction of each slice's normal. A flat one is that of the face that the slice ends.
    pub fn slice_normals(&self, slices: usize) -> Vec<Vec2> {
        let lag = if self.is_flat() { -TAU / 2.0 / slices as f64 } else { 0.0 };
        compass(lag, TAU, slices)
    }

    #[inline]
    pub fn normal(&mut self, normal: Vec3) {
        if self.quadric.normals != Normals::None {
            self.gl.normal(normal);
        }
    }

    #[inline]
    pub fn vertex(&mut self, position: Vec3, coords: Vec2) {
        if self.quadric.texture {
            self.gl.tex_coord(coords);
        }
        self.gl.vertex(position);
    }

    /// One block, of what `draw` sends for each of `items`.
    pub fn block<T>(
        &mut self,
        primitive: Primitive,
        items: impl IntoIterator<Item = T>,
        draw: impl Fn(&mut Self, T),
    ) {
        self.gl.begin(primitive);
        items.into_iter().for_each(|item| draw(self, item));
        self.gl.end();
    }
}

/// An [`arc`] with GLU's angles, which go from +y toward +x.
pub(super) fn compass(start: f64, sweep: f64, steps: usize) -> Vec<Vec2> {
    arc(start, sweep, steps).into_iter().map(Vec2::yx).collect()
}

/// The slices of a fan about the z axis, in the order that makes it face +z if `upward`.
pub(super) fn fan_order(slices: usize, upward: bool) -> impl Iterator<Item = usize> {
    (0..=slices).map(move |step| if upward { slices - step } else { step })
}

pub(super) fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole as f32
}
