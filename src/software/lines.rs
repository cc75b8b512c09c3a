//! Dashed, wide and smooth lines, built from what the driver can draw. All take clipped lines.

use super::clip::Corner;
use crate::state::{State, Viewport};
use crate::vocabulary::limits::LINE_WIDTH;
use glam::{Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};

/// From the first end to the second, in pixels.
fn extent(ends: &[Corner; 2], viewport: Viewport) -> Vec2 {
    (viewport.to_window(ends[1].clip) - viewport.to_window(ends[0].clip)).truncate()
}

fn nudged(mut vertex: Corner, pixels: Vec2, viewport: Viewport) -> Corner {
    let shift = pixels / viewport.scale().truncate() * vertex.clip.w;
    vertex.clip += Vec4::from((shift, 0.0, 0.0));
    vertex
}

/// The nearest integer to a `value` within 2^22 of zero, without the checks of a cast.
#[inline]
fn nearest(value: f32) -> i32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Lays the stipple pattern along lines.
pub(crate) struct Stipple {
    /// How many pixels of the strip have gone by.
    pub counted: u32,
    period: u32,
    /// What takes x and y to the window, twice over.
    scale: Vec4,
    center: Vec4,
}

impl Stipple {
    /// `None` unless lines are dashed.
    pub fn new(state: &State, counted: u32) -> Option<Self> {
        state.stipples_lines().then(|| Self {
            counted,
            period: 16 * state.line.stipple.repeat,
            scale: state.viewport.scale().xyxy(),
            center: state.viewport.center().xyxy(),
        })
    }

    /// Lays the pattern along the strip's next line, and gives what `shaders/fragment.glsl` needs
    /// to know of that.
    ///
    /// Each pixel along the major axis is a step of the pattern. As on Mesa, the step ends where a
    /// line of its own would, so by the diamond rule a pixel can still belong to the step before.
    #[inline(always)]
    pub fn lay(&mut self, [from, to]: [Vec4; 2], starts_strip: bool) -> Vec4 {
        let (xy, w) = ((from.xy(), to.xy()), (from.ww(), to.ww()));
        let window = Vec4::from(xy) * Vec4::from(w).recip() * self.scale + self.center;
        // Which way a line goes is anybody's guess, so nothing here branches on it.
        let spans = (window.zwzw() - window.xyxy()).abs();
        let steep = spans.xxxx().cmplt(spans.yyyy());
        let window = Vec4::select(steep, window.yxwz(), window);
        let (start, extent) = (window.xy(), window.zw() - window.xy());
        let (is_backward, length, sense) =
            (extent.x.is_sign_negative(), extent.x.abs(), 1_f32.copysign(extent.x));
        // In 256ths of a pixel, so that rounding does not move a start off a pixel's centre or edge.
        let along = nearest(sense * start.x * 256.0);
        let steps_to_origin = -(along >> 8) - i32::from(is_backward);
        let way = (steep.bitmask() & 1) as i32 + 2 * i32::from(is_backward);
        let counted = if starts_strip { 0 } else { self.counted };
        let phase = ((counted as i32).wrapping_add(steps_to_origin) << 2) | way;
        let diamond = 1.0 - ((along & 255) * i32::from(along & 255 > 128)) as f32 / 256.0;
        let slope = extent.y / length;
        self.counted = counted.wrapping_add_signed(nearest(length + 0.4998));
        if self.counted > 1 << 20 {
            // So that the phase stays exact as a float.
            self.counted %= self.period;
        }
        Vec4::new(phase as f32, diamond, start.y + steps_to_origin as f32 * slope, sense * slope)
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
