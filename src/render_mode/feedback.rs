//! The feedback buffer: primitives as they would have been rasterised.

use super::bounded::Bounded;
use crate::state::{Attribute, Current};
use crate::vocabulary::GlEnum;
use glam::Vec4;

gl_enum! {
    /// What is fed back of each vertex.
    #[derive(Default)]
    FeedbackType {
        #[default]
        Xy = "GL_2D" 0x0600,
        Xyz = "GL_3D" 0x0601,
        XyzColor = "GL_3D_COLOR" 0x0602,
        XyzColorTexture = "GL_3D_COLOR_TEXTURE" 0x0603,
        XyzwColorTexture = "GL_4D_COLOR_TEXTURE" 0x0604,
    }

    /// The number that starts each item in the feedback buffer.
    FeedbackToken {
        PassThrough = "GL_PASS_THROUGH_TOKEN" 0x0700,
        Point = "GL_POINT_TOKEN" 0x0701,
        Line = "GL_LINE_TOKEN" 0x0702,
        Polygon = "GL_POLYGON_TOKEN" 0x0703,
        Bitmap = "GL_BITMAP_TOKEN" 0x0704,
        DrawPixel = "GL_DRAW_PIXEL_TOKEN" 0x0705,
        CopyPixel = "GL_COPY_PIXEL_TOKEN" 0x0706,
        LineReset = "GL_LINE_RESET_TOKEN" 0x0707,
    }
}

/// The feedback buffer.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    buffer: Bounded<f32>,
    ty: FeedbackType,
}

impl Feedback {
    /// What the last pass gathered: for each item a [`FeedbackToken`]'s number, for a polygon the count of
    /// its vertices, and then the vertices.
    pub fn values(&self) -> &[f32] {
        &self.buffer.finished
    }

    /// The most values that the buffer takes.
    #[doc(alias = "GL_FEEDBACK_BUFFER_SIZE")]
    pub fn capacity(&self) -> usize {
        self.buffer.capacity
    }

    /// What is fed back of each vertex.
    #[doc(alias = "GL_FEEDBACK_BUFFER_TYPE")]
    pub fn ty(&self) -> FeedbackType {
        self.ty
    }

    pub(crate) fn set_buffer(&mut self, capacity: usize, ty: FeedbackType) {
        (self.buffer.capacity, self.ty) = (capacity, ty);
    }

    /// Counts the values, unless they overflowed.
    pub(crate) fn finish(&mut self) -> Option<usize> {
        self.buffer.finish().then_some(self.values().len())
    }

    pub(crate) fn pass_through(&mut self, marker: f32) {
        self.buffer.write(&[FeedbackToken::PassThrough.to_gl() as f32, marker]);
    }

    /// Starts an item of so many `vertices`.
    pub(crate) fn start(&mut self, token: FeedbackToken, vertices: usize) {
        self.buffer.write(&[token.to_gl() as f32]);
        if token == FeedbackToken::Polygon {
            self.buffer.write(&[vertices as f32]);
        }
    }

    /// `position` is the window's x, y and z, and the clip w. Only some types ask to `shade` it.
    #[inline]
    pub(crate) fn add_vertex<'a>(&mut self, position: Vec4, shade: impl FnOnce() -> &'a Current) {
        let (place, shading) = match self.ty {
            FeedbackType::Xy => (2, 0),
            FeedbackType::Xyz => (3, 0),
            FeedbackType::XyzColor => (3, 4),
            FeedbackType::XyzColorTexture => (3, 8),
            FeedbackType::XyzwColorTexture => (4, 8),
        };
        let mut values = [0.0; 12];
        position.write_to_slice(&mut values);
        if let Some(attributes) = (shading > 0).then(shade) {
            attributes.get(Attribute::Color).write_to_slice(&mut values[place..]);
            attributes.get(Attribute::TexCoord0).write_to_slice(&mut values[place + 4..]);
        }
        self.buffer.write(&values[..place + shading]);
    }
}
