//! Where bitmaps and pixel rectangles are drawn, and with what.

use super::current::Current;
use glam::Vec4;

/// The current raster position and its associated data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RasterPosition {
    /// Window x, y and z, and clip w.
    pub window: Vec4,
    /// While this is false, because the position was clipped, nothing is drawn.
    pub valid: bool,
    /// The distance for fog: from the eye, or the fog coordinate.
    pub distance: f32,
    /// The colours and texture coordinates, as they left the vertex stage.
    pub attributes: Current,
}

impl Default for RasterPosition {
    fn default() -> Self {
        Self { window: Vec4::W, valid: true, distance: 0.0, attributes: Current::default() }
    }
}
