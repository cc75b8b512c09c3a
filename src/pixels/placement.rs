//! Where an image lies in the window.

use crate::state::Rect;
use glam::{IVec2, UVec2, Vec2, Vec4};

/// Where an image lies in the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The outer corner of its first pixel.
    pub corner: Vec2,
    /// The size of each of its pixels, negative where it is mirrored.
    pub zoom: Vec2,
}

impl Placement {
    pub fn at(corner: [i32; 2]) -> Self {
        Self { corner: IVec2::from(corner).as_vec2(), zoom: Vec2::ONE }
    }

    /// With a whole `corner`. A centre that lies between two of the image's pixels then belongs to
    /// the right or the upper one, as GL says, in a mirrored image too and however division rounds.
    pub fn zoomed(corner: Vec2, zoom: Vec2) -> Self {
        let has_ties = zoom.cmpne(zoom.round());
        let nudge = Vec2::select(has_ties, zoom.abs().min(Vec2::ONE) / 512.0, Vec2::ZERO);
        Self { corner: corner - nudge, zoom }
    }

    /// The pixels whose centres an image of `size` covers, within `extent` of the window's corner.
    pub fn footprint(self, size: [u32; 2], extent: i32) -> Option<Rect> {
        let far = self.corner + self.zoom * UVec2::from(size).as_vec2();
        let edge = |at: Vec2| (at - 0.5).ceil().as_ivec2().clamp(IVec2::ZERO, IVec2::splat(extent));
        let (low, high) = (edge(self.corner.min(far)), edge(self.corner.max(far)));
        let [width, height] = (high - low).to_array();
        (width > 0 && height > 0).then_some(Rect { x: low.x, y: low.y, width, height })
    }

    /// Where another image lies, whose first pixel is pixel `at` of this one.
    pub fn starting_at(self, at: Vec2) -> Self {
        Self { corner: self.corner + self.zoom * at, ..self }
    }

    /// Whether no pixel's centre is near an edge of the image, where rounding could take it past.
    pub fn is_exact(self) -> bool {
        self.zoom == self.zoom.round() && self.zoom.abs().max_element() <= 64.0
    }

    /// The corner, and the texels per pixel.
    pub fn to_shader(self) -> Vec4 {
        (self.corner, self.zoom.recip()).into()
    }
}

gl_enum! {
    /// What [`copy_pixels`](crate::Context::copy_pixels) copies.
    CopyType {
        Color = "GL_COLOR" 0x1800,
        Depth = "GL_DEPTH" 0x1801,
        Stencil = "GL_STENCIL" 0x1802,
        DepthStencil = "GL_DEPTH_STENCIL" 0x84F9,
    }
}
