//! Dashed, wide and smooth lines, built from what the driver can draw. All take clipped lines.

use super::shade::Corner;
use crate::state::{LineStipple, Viewport};
use crate::vocabulary::limits::LINE_WIDTH;
use glam::{Vec2, Vec4};

/// From the first end to the second, in pixels.
fn extent(ends: &[Corner; 2], viewport: Viewport) -> Vec2 {
    (viewport.to_window(ends[1].clip) - viewport.to_window(ends[0].clip)).truncate()
}

fn nudged(mut vertex: Corner, pixels: Vec2, viewport: Viewport) -> Corner {
    let shift = pixels / viewport.scale().truncate() * vertex.clip.w;
    vertex.clip += Vec4::from((shift, 0.0, 0.0));
    vertex
}

/// How many pixels of a strip have gone by.
#[derive(Default)]
pub(crate) struct Stipple(u32);

impl Stipple {
    /// Calls `draw` with each dash of the strip's next line, as shares of the way between its ends.
    #[inline]
    pub fn cut(
        &mut self,
        ends: &[Corner; 2],
        LineStipple { repeat, pattern }: LineStipple,
        viewport: Viewport,
        mut draw: impl FnMut(Vec2),
    ) {
        let start = viewport.to_window(ends[0].clip).truncate();
        let extent = extent(ends, viewport).abs();
        let (start, length) =
            if extent.x >= extent.y { (start.x, extent.x) } else { (start.y, extent.y) };
        // A cut at a pixel's very centre or edge would leave it to rounding which dash has the pixel.
        let early = match ((start - start as i32 as f32).abs() - 0.5).abs() * 64.0 {
            ..1.0 => 0.25,
            31.0.. => -0.0625,
            _ => 0.0,
        };
        // Clipped lines are no longer than the viewport, whatever rounding says.
        let longest = viewport.rect.width.max(viewport.rect.height) as u32;
        let pixels = ((length * 256.0 + 0.5) as u32).div_ceil(256).min(longest);
        let [from, to] = [ends[0].clip.w, ends[1].clip.w];
        // The pattern is walked a run of equal bits at a time.
        let (mut pixel, mut bit, mut spent) = (0, self.0 / repeat, self.0 % repeat);
        while pixel < pixels {
            let ahead = pattern.rotate_right(bit);
            let bits = ahead.trailing_ones() + ahead.trailing_zeros();
            let end = if bits == 16 { pixels } else { pixels.min(pixel + bits * repeat - spent) };
            if ahead & 1 != 0 {
                let on_screen = (Vec2::new(pixel as f32, end as f32) - early) / length;
                let on_screen = on_screen.clamp(Vec2::ZERO, Vec2::ONE);
                draw(on_screen * from / (on_screen * from + (1.0 - on_screen) * to));
            }
            (pixel, bit, spent) = (end, bit + bits, 0);
        }
        self.0 = (self.0 + pixels) % (16 * repeat);
    }
}

/// A wide line as section 3.4.2 of OpenGL 1.5 defines it: thin ones, side by side along the minor
/// axis.
pub(crate) fn wide_line(
    ends: [Corner; 2],
    width: f32,
    viewport: Viewport,
) -> impl Iterator<Item = [Corner; 2]> {
    let extent = extent(&ends, viewport).abs();
    let across = if extent.x >= extent.y { Vec2::Y } else { Vec2::X };
    let strands = width.round().clamp(1.0, LINE_WIDTH);
    (0..strands as u32).map(move |strand| {
        let pixels = across * (strand as f32 - (strands - 1.0) / 2.0);
        ends.map(|end| nudged(end, pixels, viewport))
    })
}

/// A smooth line as two triangles that reach half a pixel past it. Each corner comes with
/// its distance across and along from the middle, and the size of those distances.
pub(crate) fn smooth_line(
    ends: [Corner; 2],
    width: f32,
    viewport: Viewport,
) -> [(Corner, Vec4); 6] {
    let (along, length) = extent(&ends, viewport).normalize_and_length();
    let mut reach = Vec2::new(width.clamp(1.0, LINE_WIDTH), length) / 2.0 + 0.5;
    // A line shorter than a pixel fades with its length, or a fine curve would add up to too much.
    reach.y = reach.y.min(length);
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (1.0, -1.0)].map(
        |(side, end)| {
            let pixels = along.perp() * side * reach.x + along * end * 0.5;
            let corner = nudged(ends[usize::from(end > 0.0)], pixels, viewport);
            (corner, (reach * Vec2::new(side, end), reach).into())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Rect;
    use glam::Vec3;

    #[test]
    fn dashes_cover_the_pixels_whose_bits_are_set() {
        let mut dice = fastrand::Rng::with_seed(5);
        let viewport = Viewport { rect: Rect::of_size([256; 2]), ..Viewport::default() };
        let at = |x: u32| {
            let clip = Vec4::W.with_x((x as f32 + 0.25) / 128.0 - 1.0);
            Corner { object: clip, eye: clip, clip, weights: Vec3::X, starts_boundary: true }
        };
        for _ in 0..300 {
            let pattern = *dice.clone().choice(&[0, u16::MAX, dice.u16(..)]).unwrap();
            let (repeat, corner) = (dice.u32(1..5), dice.u32(1..200));
            let (mut stipple, mut covered) = (Stipple::default(), Vec::new());
            for (from, to) in [(0, corner), (corner, 200)] {
                let line = LineStipple { repeat, pattern };
                stipple.cut(&[at(from), at(to)], line, viewport, |dash| {
                    let pixels = (dash * (to - from) as f32).round().as_uvec2() + from;
                    covered.extend(pixels.x..pixels.y);
                });
            }
            let set = (0..200).filter(|pixel| pattern >> (pixel / repeat % 16) & 1 != 0);
            assert_eq!(covered, set.collect::<Vec<_>>());
        }
    }
}
