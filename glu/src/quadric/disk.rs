//! `gluDisk` and `gluPartialDisk`. Ring 0 is the outermost.

use fixedgl::Primitive::{LineStrip, Points, QuadStrip, TriangleFan};
use fixedgl::glam::Vec3;

use super::pen::{Pen, compass, fan_order, share};
use super::style::DrawStyle;

pub(super) fn draw(pen: &mut Pen, [inner, outer]: [f32; 2], degrees: [f64; 2], grid: [usize; 2]) {
    let [slices, loops] = grid;
    let (start, sweep) = (degrees[0], degrees[1].clamp(-360.0, 360.0));
    let around = compass((start + sweep.min(0.0)).to_radians(), sweep.abs().to_radians(), slices);
    let closed = sweep.abs() == 360.0;
    let spokes = 0..slices + usize::from(!closed);
    let vertex = |pen: &mut Pen, slice: usize, ring: usize| {
        let position = around[slice] * (outer - (outer - inner) * share(ring, loops));
        pen.vertex(position.extend(0.0), position / outer / 2.0 + 0.5);
    };
    let circle = |pen: &mut Pen, ring| {
        pen.block(LineStrip, 0..=slices, |pen, slice| vertex(pen, slice, ring));
    };
    let spoke = |pen: &mut Pen, slice| {
        pen.block(LineStrip, 0..=loops, |pen, ring| vertex(pen, slice, ring));
    };

    pen.normal(Vec3::ZERO.with_z(pen.sign()));
    match pen.quadric.draw_style {
        DrawStyle::Fill => {
            let strips = loops - usize::from(inner == 0.0);
            if strips < loops {
                let rim = fan_order(slices, pen.is_outside()).map(|slice| (slice, strips));
                let fan = [(0, loops)].into_iter().chain(rim);
                pen.block(TriangleFan, fan, |pen, (slice, ring)| vertex(pen, slice, ring));
            }
            for ring in 0..strips {
                let rings = pen.facing([ring, ring + 1]);
                pen.block(QuadStrip, 0..=slices, |pen, slice| {
                    rings.into_iter().for_each(|ring| vertex(pen, slice, ring));
                });
            }
        }
        DrawStyle::Point => pen.block(Points, spokes, |pen, slice| {
            (0..=loops).for_each(|ring| vertex(pen, slice, ring));
        }),
        DrawStyle::Line if inner == outer => circle(pen, 0),
        DrawStyle::Line => {
            (0..=loops).for_each(|ring| circle(pen, ring));
            spokes.for_each(|slice| spoke(pen, slice));
        }
        DrawStyle::Silhouette => {
            if !closed {
                spoke(pen, 0);
                spoke(pen, slices);
            }
            circle(pen, 0);
            if inner != outer {
                circle(pen, loops);
            }
        }
    }
}
