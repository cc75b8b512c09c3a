//! `gluCylinder`.

use std::f64::consts::TAU;

use fixedgl::Primitive::{LineStrip, Points, QuadStrip};
use fixedgl::glam::{Vec2, vec2};

use super::pen::{Pen, compass, share};
use super::style::DrawStyle;

pub(super) fn draw(pen: &mut Pen, [base, top]: [f32; 2], height: f32, grid: [usize; 2]) {
    let [slices, stacks] = grid;
    let (around, facing) = (compass(0.0, TAU, slices), pen.slice_normals(slices));
    // Turned inside out, GLU's cone keeps its normals' z.
    let slant = vec2(height * pen.sign(), base - top).normalize_or_zero();
    let normal = |direction: Vec2| (direction * slant.x).extend(slant.y);
    let vertex = |pen: &mut Pen, slice: usize, stack: usize| {
        let up = share(stack, stacks);
        let position = (around[slice] * (base + (top - base) * up)).extend(height * up);
        pen.vertex(position, vec2(1.0 - share(slice, slices), up));
    };

    match pen.quadric.draw_style {
        DrawStyle::Fill => {
            for stack in 0..stacks {
                let rings = pen.facing([stack, stack + 1]);
                pen.block(QuadStrip, 0..=slices, |pen, slice| {
                    pen.normal(normal(facing[slice]));
                    rings.into_iter().for_each(|ring| vertex(pen, slice, ring));
                });
            }
        }
        DrawStyle::Point => pen.block(Points, 0..slices, |pen, slice| {
            pen.normal(normal(around[slice]));
            (0..=stacks).for_each(|stack| vertex(pen, slice, stack));
        }),
        style @ (DrawStyle::Line | DrawStyle::Silhouette) => {
            let inner = 1..if style == DrawStyle::Line { stacks } else { 1 };
            for stack in inner.chain([0, stacks]) {
                pen.block(LineStrip, 0..=slices, |pen, slice| {
                    pen.normal(normal(facing[slice]));
                    vertex(pen, slice, stack);
                });
            }
            for (slice, &direction) in around[..slices].iter().enumerate() {
                pen.normal(normal(direction).with_z(0.0));
                pen.block(LineStrip, 0..=stacks, |pen, stack| vertex(pen, slice, stack));
            }
        }
    }
}
