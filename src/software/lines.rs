//! Dashed, wide and smooth lines, built from what the driver can draw. All take clipped lines.

use super::clip::Corner;
use crate::state::{State, Viewport};
use crate::vocabulary::limits::LINE_WIDTH;
use glam::{Mat4, Vec2, Vec4};

/// From the first end to the second, in pixels.
fn extent(ends: &[Corner; 2], viewport: Viewport) -> Vec2 {
    (viewport.to_window(ends[1].clip) - viewport.to_window(ends[0].clip)).truncate()
}

fn nudged(mut vertex: Corner, pixels: Vec2, viewport: Viewport) -> Corner {
    let shift = pixels / viewport.scale().truncate() * vertex.clip.w;
    vertex.clip += Vec4::from((shift, 0.0, 0.0));
    vertex
}

/// The nearest whole numbers to `values` within 2^22 of zero. Baseline x86-64 has no instruction for it.
#[inline]
fn nearest(values: Vec4) -> Vec4 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (values + ROUNDER) - ROUNDER
}

/// A line's ends in clip coordinates, and whether the stipple pattern starts over with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line {
    pub ends: [Vec4; 2],
    pub starts_strip: bool,
}

/// Lays the stipple pattern along lines.
pub(crate) struct Stipple {
    /// How many pixels of the strip have gone by.
    pub counted: u32,
    period: u32,
    /// What takes x and y to the window.
    scale: Vec2,
    center: Vec2,
}

impl Stipple {
    /// `None` unless lines are dashed.
    pub fn new(state: &State, counted: u32) -> Option<Self> {
        state.stipples_lines().then(|| Self {
            counted,
            period: 16 * state.line.stipple.repeat,
            scale: state.viewport.scale().truncate(),
            center: state.viewport.center().truncate(),
        })
    }

    /// Lays the pattern along the next one to four `lines`, which take a lane of each vector. It gives
    /// what `shaders/fragment.glsl` needs to know of each.
    ///
    /// Each pixel along the major axis is a step of the pattern. As on Mesa, the step ends where a
    /// line of its own would, so by the diamond rule a pixel can still belong to the step before.
    pub fn lay(&mut self, lines: &[Line]) -> [Vec4; 4] {
        let in_window = |end: usize| {
            let clip = |lane: usize| lines[lane.min(lines.len() - 1)].ends[end];
            let lanes = Mat4::from_cols(clip(0), clip(1), clip(2), clip(3)).transpose();
            let (scale, center, shrink) = (self.scale, self.center, lanes.w_axis.recip());
            (lanes.x_axis * shrink * scale.x + center.x, lanes.y_axis * shrink * scale.y + center.y)
        };
        let ((x, y), (end_x, end_y)) = (in_window(0), in_window(1));
        let steep = (end_x - x).abs().cmplt((end_y - y).abs());
        let major_first = |x, y| (Vec4::select(steep, y, x), Vec4::select(steep, x, y));
        let ((start, height), (run, rise)) = (major_first(x, y), major_first(end_x - x, end_y - y));
        let (length, sense) = (run.abs(), Vec4::ONE.copysign(run));
        let backward = 0.5 - 0.5 * sense;
        // In 256ths of a pixel, so that rounding does not move a start off a pixel's centre or edge.
        let along = nearest(sense * start * 256.0);
        let pixel = nearest((along - 127.5) / 256.0);
        let (within, steps_to_origin) = (along / 256.0 - pixel, -pixel - backward);

        let (mut counted, pixels) = ([0.0; 4], nearest(length + 0.4998).to_array());
        for ((line, counted), pixels) in lines.iter().zip(&mut counted).zip(pixels) {
            let before = if line.starts_strip { 0 } else { self.counted };
            (*counted, self.counted) = (before as f32, before.wrapping_add(pixels as u32));
            if self.counted > 1 << 20 {
                // So that the phase stays exact as a float.
                self.counted %= self.period;
            }
        }
        let way = Vec4::select(steep, Vec4::ONE, Vec4::ZERO) + 2.0 * backward;
        let phase = 4.0 * (Vec4::from(counted) + steps_to_origin) + way;
        let diamond = 1.0 - Vec4::select(within.cmpgt(Vec4::splat(0.5)), within, Vec4::ZERO);
        let slope = rise / length;
        let lanes =
            Mat4::from_cols(phase, diamond, height + steps_to_origin * slope, sense * slope);
        let dashes = lanes.transpose();
        [dashes.x_axis, dashes.y_axis, dashes.z_axis, dashes.w_axis]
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
