//! The framebuffer's buffers, and rectangles in it.

use crate::vocabulary::GlEnum;
use crate::vocabulary::limits::DRAW_BUFFERS;

gl_enum! {
    /// A choice among the colour buffers of a window or of a framebuffer object.
    #[derive(Default)]
    #[non_exhaustive]
    DrawBuffer {
        None = "GL_NONE" 0x0000,
        FrontLeft = "GL_FRONT_LEFT" 0x0400,
        FrontRight = "GL_FRONT_RIGHT" 0x0401,
        BackLeft = "GL_BACK_LEFT" 0x0402,
        BackRight = "GL_BACK_RIGHT" 0x0403,
        Front = "GL_FRONT" 0x0404,
        #[default]
        Back = "GL_BACK" 0x0405,
        Left = "GL_LEFT" 0x0406,
        Right = "GL_RIGHT" 0x0407,
        FrontAndBack = "GL_FRONT_AND_BACK" 0x0408,
        ColorAttachment0 = "GL_COLOR_ATTACHMENT0" 0x8CE0,
        ColorAttachment1 = "GL_COLOR_ATTACHMENT1" 0x8CE1,
        ColorAttachment2 = "GL_COLOR_ATTACHMENT2" 0x8CE2,
        ColorAttachment3 = "GL_COLOR_ATTACHMENT3" 0x8CE3,
        ColorAttachment4 = "GL_COLOR_ATTACHMENT4" 0x8CE4,
        ColorAttachment5 = "GL_COLOR_ATTACHMENT5" 0x8CE5,
        ColorAttachment6 = "GL_COLOR_ATTACHMENT6" 0x8CE6,
        ColorAttachment7 = "GL_COLOR_ATTACHMENT7" 0x8CE7,
    }
}

impl DrawBuffer {
    #[inline]
    pub(crate) fn is_front_and_back(self) -> bool {
        matches!(self, Self::FrontAndBack | Self::Left | Self::Right)
    }

    pub(crate) fn is_back(self) -> bool {
        matches!(self, Self::Back | Self::BackLeft | Self::BackRight)
    }

    pub(crate) fn is_right(self) -> bool {
        matches!(self, Self::Right | Self::FrontRight | Self::BackRight)
    }

    /// Which colour attachment this is, if it is one.
    pub(crate) fn attachment(self) -> Option<usize> {
        self.to_gl().checked_sub(Self::ColorAttachment0.to_gl()).map(|index| index as usize)
    }

    /// This buffer for the first colour of a fragment, and none for the others.
    pub(crate) fn alone(self) -> DrawBuffers {
        std::array::from_fn(|at| if at == 0 { self } else { Self::None })
    }
}

/// Where each of a fragment's colours goes.
pub type DrawBuffers = [DrawBuffer; DRAW_BUFFERS];

bitflags::bitflags! {
    /// The buffers that [`clear`](crate::Context::clear) fills.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ClearMask: u32 {
        /// `GL_COLOR_BUFFER_BIT`
        const COLOR = 0x4000;
        /// `GL_DEPTH_BUFFER_BIT`
        const DEPTH = 0x0100;
        /// `GL_STENCIL_BUFFER_BIT`
        const STENCIL = 0x0400;
        /// `GL_ACCUM_BUFFER_BIT`
        const ACCUM = 0x0200;
    }
}

/// A rectangle of pixels, measured from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The bottom edge.
    pub y: i32,
    /// The width, never negative.
    pub width: i32,
    /// The height, never negative.
    pub height: i32,
}

impl Rect {
    /// The rectangle of `size` at the origin.
    pub(crate) fn of_size([width, height]: [u32; 2]) -> Self {
        Self { x: 0, y: 0, width: width as i32, height: height as i32 }
    }

    pub(crate) fn size(self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    /// The lower and then the upper corner.
    pub(crate) fn corners(self) -> [i32; 4] {
        [self.x, self.y, self.x + self.width, self.y + self.height]
    }

    /// The pixels that both have, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let top = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        (x < right && y < top).then(|| Self { x, y, width: right - x, height: top - y })
    }
}

/// The mapping from normalised device coordinates to the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Where x and y land.
    pub rect: Rect,
    /// Where the near and the far plane land. Near may exceed far.
    pub depth_range: [f32; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { rect: Rect::default(), depth_range: [0.0, 1.0] }
    }
}

impl Viewport {
    /// What normalised device coordinates are multiplied by.
    pub(crate) fn scale(&self) -> glam::Vec3 {
        let [near, far] = self.depth_range;
        glam::vec3(self.rect.width as f32, self.rect.height as f32, far - near) * 0.5
    }

    /// How many pixels a point may reach past each edge. Every driver has room for 4,096 in all.
    pub(crate) fn margin(&self) -> i32 {
        (4096 - self.rect.width.max(self.rect.height)).clamp(0, 256) / 2
    }

    /// What points and wide lines are drawn in: drivers cut them off at the viewport, and GL 1.5 does not.
    pub(crate) fn with_margin(mut self) -> Self {
        let (Rect { x, y, width, height }, margin) = (self.rect, self.margin());
        let [x, y] = [x, y].map(|corner| corner.saturating_sub(margin));
        self.rect = Rect { x, y, width: width + 2 * margin, height: height + 2 * margin };
        self
    }

    /// Where their origin lands.
    pub(crate) fn center(&self) -> glam::Vec3 {
        glam::vec3(self.rect.x as f32, self.rect.y as f32, self.depth_range[0]) + self.scale()
    }

    /// The window coordinates of a point in clip coordinates.
    pub(crate) fn to_window(self, clip: glam::Vec4) -> glam::Vec3 {
        clip.truncate() * clip.w.recip() * self.scale() + self.center()
    }
}
