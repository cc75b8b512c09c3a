//! Halos around flames, added onto the picture like those of GLQuake's `gl_flashblend`.

use fixedgl::glam::{Vec2, vec2};
use fixedgl::{BlendFactor, MinFilter, Primitive};

use super::level::Glow;
use super::{Context, Styles, View, bind, blended, set_fog, textures, to_black};

const SIDE: u32 = 32;

pub struct Glows {
    pub texture: u32,
}

impl Glows {
    pub fn new(gl: &mut Context) -> Self {
        let texel = |index: u32| {
            let from_center =
                vec2((index % SIDE) as f32, (index / SIDE) as f32) / (SIDE - 1) as f32 * 2.0 - 1.0;
            [((1.0 - from_center.length()).max(0.0).powi(2) * 255.0) as u8; 4]
        };
        let texels: Vec<_> = (0..SIDE * SIDE).map(texel).collect();
        Self { texture: textures::upload(gl, [SIDE; 2], &texels, MinFilter::Linear) }
    }

    pub fn draw(&self, gl: &mut Context, glows: &[Glow], view: &View, styles: &Styles) {
        let (eye, right) = (view.camera.position, view.camera.right());
        let up = right.cross(view.camera.forward());
        set_fog(gl, view.fog.map(to_black));
        bind(gl, self.texture);
        blended(gl, BlendFactor::One, BlendFactor::One, |gl| {
            for glow in glows {
                // Drawn nearer and smaller, it looks the same but does not cut into the walls.
                let nearness = (1.0 - glow.radius / glow.position.distance(eye)).max(0.0);
                let brightness =
                    f32::from(styles.brightness(glow.style)) / f32::from(Styles::STEADY);
                gl.color((glow.color * brightness * nearness).extend(1.0));
                gl.begin(Primitive::Quads);
                for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                    let offset = (corner * 2.0 - 1.0) * glow.radius;
                    gl.tex_coord2f(corner.x, corner.y);
                    gl.vertex(eye.lerp(glow.position + right * offset.x + up * offset.y, nearness));
                }
                gl.end();
            }
        });
    }
}
