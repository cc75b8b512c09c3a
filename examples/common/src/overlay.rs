//! Panels of text over a scene.

use std::sync::Arc;

use fixedgl::{
    BlendFactor, Capability, Context, Error, Primitive,
    glam::{Vec2, vec2},
};

use crate::{Font, pixel_projection};

const MARGIN: f32 = 6.0;

/// A second layer on the scene's GL context, so that the scene's state and statistics stay its own.
pub struct Overlay {
    gl: Context,
    font: Font,
}

impl Overlay {
    pub fn new(scene: &mut Context) -> Result<Self, Error> {
        scene.hand_over(|glow| {
            // SAFETY: the scene's context is current here and in `draw`, and outlives the player.
            let mut gl = unsafe { Context::from_glow(Arc::clone(glow)) }?;
            let font = Font::new(&mut gl);
            gl.enable(Capability::Blend);
            gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
            gl.flush();
            Ok(Self { gl, font })
        })
    }

    /// Draws one panel in each of the top corners, or both on the left if the frame is narrow.
    pub fn draw(&mut self, scene: &mut Context, size: [u32; 2], left: &[String], right: &[String]) {
        // The bottom quarter is for the scene's own captions.
        let fits = place(size, left, right).y + panel_size(right).y <= size[1] as f32 * 0.75;
        let hint = ["enlarge this to see the keys".into()];
        let right = if fits { right } else { &hint };
        scene.hand_over(|_| {
            // The scene has used the context since this layer last did.
            self.gl.hand_over(|_| ());
            self.gl.viewport(0, 0, size[0] as _, size[1] as _);
            pixel_projection(&mut self.gl, size);
            self.panel(Vec2::splat(MARGIN), left);
            self.panel(place(size, left, right), right);
            self.gl.end_frame();
        });
    }

    fn panel(&mut self, corner: Vec2, lines: &[String]) {
        self.gl.color4f(0.0, 0.0, 0.0, 0.55);
        self.gl.begin(Primitive::Quads);
        for offset in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
            self.gl.vertex((corner + offset * panel_size(lines)).extend(0.0));
        }
        self.gl.end();

        self.gl.color3f(1.0, 1.0, 1.0);
        self.font.draw_lines(&mut self.gl, corner + MARGIN, lines);
    }
}

/// The corner of the `right` panel.
fn place([width, _]: [u32; 2], left: &[String], right: &[String]) -> Vec2 {
    let beside = width as f32 - panel_size(right).x - MARGIN;
    if beside > panel_size(left).x + MARGIN {
        vec2(beside, MARGIN)
    } else {
        vec2(MARGIN, panel_size(left).y + 2.0 * MARGIN)
    }
}

fn panel_size(lines: &[String]) -> Vec2 {
    let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    Font::CELL * vec2(columns as f32, lines.len() as f32) + 2.0 * MARGIN
}
