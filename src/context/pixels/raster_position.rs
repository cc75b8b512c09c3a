//! The raster position, and bitmaps, which move it.

use crate::context::layer::Context;
use crate::pixels::{AtlasPlace, Image, Placement};
use crate::render_mode::FeedbackToken;
use crate::shader::Paint;
use crate::software::{Clipper, Shaded, VertexStage};
use crate::state::{Attribute, Attributes, Current, FogSource, RasterPosition, RenderMode};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::limits::BITMAP_PIXELS;
use crate::vocabulary::{saturate, saturate_color};
use glam::{Vec2, Vec4};

/// Keeps a position that should be whole, but was rounded down a little, in its pixel.
const NUDGE: f32 = 1e-4;

impl Context {
    /// Sets where bitmaps and pixels are drawn. It is transformed, lit and clipped like a point.
    #[doc(alias("glRasterPos4f", "glRasterPos4d", "glRasterPos4i"))]
    #[track_caller]
    pub fn raster_pos4f(&mut self, x: f32, y: f32, z: f32, w: f32) {
        self.command("raster_pos", move |gl| {
            let vertex = Clipper::new(&gl.state).place(Vec4::new(x, y, z, w));
            if !vertex.beyond.is_empty() {
                gl.state.raster_position.valid = false;
                return Ok(());
            }
            let (mut attributes, mut shaded) = (gl.state.current, Shaded::default());
            attributes.set(Attribute::Position, Vec4::new(x, y, z, w));
            VertexStage::new(&gl.state).shade(&attributes, Attributes::TEX_COORDS, &mut shaded);
            attributes = gl.state.current;
            shaded.store(&mut attributes);
            // The origin of clip space is within every plane, and has no direction to divide by.
            let clip = if vertex.clip.w == 0.0 { Vec4::W } else { vertex.clip };
            let window = gl.state.viewport.to_window(clip).extend(vertex.clip.w);
            gl.place_raster(window, shaded.eye, attributes);
            Ok(())
        });
    }

    /// [`raster_pos4f`](Self::raster_pos4f) with a w of 1.
    #[doc(alias("glRasterPos3f", "glRasterPos3d", "glRasterPos3i"))]
    #[track_caller]
    pub fn raster_pos3f(&mut self, x: f32, y: f32, z: f32) {
        self.raster_pos4f(x, y, z, 1.0);
    }

    /// [`raster_pos4f`](Self::raster_pos4f) with a z of 0 and a w of 1.
    #[doc(alias("glRasterPos2f", "glRasterPos2d", "glRasterPos2i"))]
    #[track_caller]
    pub fn raster_pos2f(&mut self, x: f32, y: f32) {
        self.raster_pos4f(x, y, 0.0, 1.0);
    }

    /// Sets the raster position in window coordinates, with the current attributes as they are.
    /// `z` goes from 0 to 1 across the depth range.
    #[doc(alias("glWindowPos3f", "glWindowPos3d", "glWindowPos3i"))]
    #[track_caller]
    pub fn window_pos3f(&mut self, x: f32, y: f32, z: f32) {
        self.command("window_pos", move |gl| {
            let [near, far] = gl.state.viewport.depth_range;
            let mut attributes = gl.state.current;
            for color in [Attribute::Color, Attribute::SecondaryColor] {
                attributes.set(color, saturate_color(attributes.get(color)));
            }
            let window = Vec4::new(x, y, near + saturate(z) * (far - near), 1.0);
            gl.place_raster(window, Vec4::W, attributes);
            Ok(())
        });
    }

    /// [`window_pos3f`](Self::window_pos3f) with a z of 0.
    #[doc(alias("glWindowPos2f", "glWindowPos2d", "glWindowPos2i"))]
    #[track_caller]
    pub fn window_pos2f(&mut self, x: f32, y: f32) {
        self.window_pos3f(x, y, 0.0);
    }

    fn place_raster(&mut self, window: Vec4, eye: Vec4, mut attributes: Current) {
        let distance = match self.state.fog.source {
            FogSource::FragmentDepth => {
                // What is drawn here gets the fog of a polygon in the same place.
                attributes.set(Attribute::FogCoord, Vec4::splat(self.state.fog.distance_of(eye)));
                eye.truncate().length()
            }
            FogSource::FogCoord => attributes.get(Attribute::FogCoord).x,
        };
        self.state.raster_position = RasterPosition { window, valid: true, distance, attributes };
        if self.state.render_mode == RenderMode::Select {
            self.renderer.reports.selection.hit(window.z);
        }
    }

    /// Draws the raster colour where `bits` are set, and then moves the raster position on.
    ///
    /// The pixel `origin` of the bitmap lands on the raster position. The unpack store applies. Text
    /// is drawn as one batch, with a quad for each letter.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(64, 64, Api::Core)?;
    /// let letter_t = [0x20, 0x20, 0x20, 0x20, 0xF8];
    /// gl.set_unpack(PixelStore::TIGHT);
    /// gl.window_pos2f(10.0, 10.0);
    /// for _ in 0..3 {
    ///     gl.bitmap([5, 5], [0.0, 0.0], [6.0, 0.0], &letter_t);
    /// }
    /// assert_eq!(gl.state().raster_position.window.x, 28.0);
    /// assert_eq!(gl.end_frame().draw_calls, 1);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "glBitmap")]
    #[track_caller]
    pub fn bitmap(&mut self, size: [u32; 2], origin: [f32; 2], advance: [f32; 2], bits: &[u8]) {
        let fits = u64::from(size[0]) * u64::from(size[1]) <= BITMAP_PIXELS as u64;
        let bits = InvalidValue
            .unless(fits, "the bitmap is too large")
            .and_then(|()| Image::of_bits(&self.state.unpack, size, bits));
        let place = AtlasPlace::default();
        self.image_command("bitmap", bits, move |gl, bits| {
            let bits = bits?;
            gl.state.framebuffers.check_complete()?;
            if gl.draws_at_raster(FeedbackToken::Bitmap) {
                let corner = gl.state.raster_position.window.truncate().truncate() + NUDGE
                    - Vec2::from(origin);
                let placement = Placement { corner: corner.floor(), zoom: Vec2::ONE };
                gl.draw_tiles(Paint::Bitmap, &bits, placement, |atlas, tile, _| {
                    let part = AtlasPlace::default();
                    atlas.add_bitmap(tile, if tile.size() == bits.size() { &place } else { &part })
                })?;
            }
            let position = &mut gl.state.raster_position;
            if position.valid {
                position.window += Vec4::from((Vec2::from(advance), Vec2::ZERO));
            }
            Ok(())
        });
    }

    /// Whether a bitmap or pixels make fragments now. In feedback they make `token` instead.
    pub(super) fn draws_at_raster(&mut self, token: FeedbackToken) -> bool {
        let position = &self.state.raster_position;
        if position.valid && self.state.render_mode == RenderMode::Feedback {
            let feedback = &mut self.renderer.reports.feedback;
            feedback.start(token, 1);
            feedback.add_vertex(position.window, || &position.attributes);
        }
        position.valid && self.state.render_mode == RenderMode::Render
    }
}
