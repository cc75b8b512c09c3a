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
    /// Calls `draw` with each dash of the strip's next line.
    pub fn cut(
        &mut self,
        ends: [Corner; 2],
        LineStipple { repeat, pattern }: LineStipple,
        viewport: Viewport,
        mut draw: impl FnMut([Corner; 2]),
    ) {
        let extent = extent(&ends, viewport).abs();
        let length = extent.max_element();
        // A cut at a pixel's very centre or edge would leave it to rounding which dash has the pixel.
        let start = viewport.to_window(ends[0].clip)[extent.max_position()];
        let early = match (start - start.floor() - 0.5).abs() * 64.0 {
            ..1.0 => 0.25,
            31.0.. => -0.0625,
            _ => 0.0,
        };
        // Clipped lines are no longer than the viewport, whatever rounding says.
        let longest = viewport.rect.width.max(viewport.rect.height) as u32;
        let pixels = (((length * 256.0).round() / 256.0).ceil() as u32).min(longest);
        let [from, to] = &ends;
        let at = |pixel: u32| {
            let on_screen = ((pixel as f32 - early) / length).clamp(0.0, 1.0);
            let weight = on_screen * from.clip.w;
            from.lerp(to, weight / (weight + (1.0 - on_screen) * to.clip.w))
        };
        // The pattern is walked a bit at a time, however many pixels each lasts.
        let (mut dash_start, mut pixel) = (None, 0);
        let (mut bit, mut spent) = (self.0 / repeat, self.0 % repeat);
        while pixel < pixels {
            if pattern >> (bit % 16) & 1 != 0 {
                dash_start.get_or_insert(pixel);
            } else if let Some(start) = dash_start.take() {
                draw([at(start), at(pixel)]);
            }
            (pixel, bit) = (pixel + repeat - std::mem::take(&mut spent), bit + 1);
        }
        dash_start.into_iter().for_each(|start| draw([at(start), at(pixels)]));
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
    let reach = Vec2::new(width.min(LINE_WIDTH), length) / 2.0 + 0.5;
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (1.0, -1.0)].map(
        |(side, end)| {
            let pixels = along.perp() * side * reach.x + along * end * 0.5;
            let corner = nudged(ends[usize::from(end > 0.0)], pixels, viewport);
            (corner, (reach * Vec2::new(side, end), reach).into())
        },
    )
}
