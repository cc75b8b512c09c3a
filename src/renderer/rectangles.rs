//! The rectangles that bitmaps and images are drawn with.

use super::parts::Renderer;
use crate::geometry::{Assembly, Elements, Primitive, Shape, faded};
use crate::shader::{Feed, Paint, Progress};
use crate::state::{Attribute, Current, State};
use crate::vocabulary::{Checked, saturate, saturate_color};
use glam::{Vec3, Vec4};

/// How many rectangles go into the stream between two looks at its room.
const RECTANGLES_AT_ONCE: usize = 32;

impl Renderer {
    /// Streams rectangles of whole pixels, each from its lower to its upper corner, at the raster
    /// position's depth.
    pub fn draw_rectangles(
        &mut self,
        state: &State,
        paint: Paint,
        attributes: &Current,
        mut rectangles: impl ExactSizeIterator<Item = Vec4>,
    ) -> Checked {
        let extent = self.features().window_extent as f32;
        let z = saturate(state.raster_position.window.z) * 2.0 - 1.0;
        let quads = Assembly { primitive: Primitive::Quads, shape: Shape::default() };
        while rectangles.len() > 0 {
            self.prepare_stream(
                state,
                Feed { progress: Progress::InWindow, paint, ..Feed::default() },
            )?;
            let faded = self.vertex_fade(state).map(|scale| with_faded_color(attributes, scale));
            for rectangle in rectangles.by_ref().take(RECTANGLES_AT_ONCE) {
                // Clipping on the GPU could move the edges off their pixels.
                let [left, bottom, right, top] =
                    (saturate_color(rectangle / extent) * 2.0 - 1.0).to_array();
                for [x, y] in [[left, bottom], [right, bottom], [right, top], [left, top]] {
                    self.recorder
                        .try_vertex(Vec3::new(x, y, z), faded.as_ref().unwrap_or(attributes));
                }
            }
            let count = self.recorder.open_vertices();
            self.recorder.commit(
                quads,
                Elements::Run { first: 0, count },
                0..quads.primitive.parts(count),
            );
            self.count_draw(state, count);
        }
        Ok(())
    }
}

fn with_faded_color(attributes: &Current, scale: f32) -> Current {
    let mut attributes = *attributes;
    attributes.set(Attribute::Color, faded(attributes.get(Attribute::Color), scale));
    attributes
}
