//! The sky: two layers of cloud that scroll over a dome around the camera.

use std::f32::consts::{PI, TAU};

use fixedgl::glam::{Vec2, Vec3};
use fixedgl::{BlendFactor, Capability, Compare, MinFilter, Primitive};

use super::level::{Camera, Finish, Level};
use super::{Context, View, bind, blended, textures};

const RINGS: usize = 24;
const SECTORS: usize = 24;
/// Any will do between the near and the far plane.
const RADIUS: f32 = 256.0;
/// Repeats of the texture per second.
const BACK_SPEED: f32 = 1.0 / 32.0;
const FRONT_SPEED: f32 = 1.0 / 16.0;

pub struct Sky {
    pub front: u32,
    pub back: u32,
    /// Directions, as one triangle strip for each ring from the bottom up.
    dome: Vec<Vec<Vec3>>,
}

impl Sky {
    /// A level has one sky at most.
    pub fn new(gl: &mut Context, level: &Level) -> Option<Self> {
        let texture = level.textures.iter().find(|texture| texture.finish == Finish::Sky)?;
        let (width, height) = (texture.size[0] as usize, texture.size[1]);
        let [front, back] = [0, width / 2].map(|left| {
            let half: Vec<_> = texture
                .texels
                .chunks(width)
                .flat_map(|row| &row[left..][..width / 2])
                .copied()
                .collect();
            textures::upload(gl, [width as u32 / 2, height], &half, MinFilter::Linear)
        });

        let direction = |ring: usize, sector: usize| {
            let (sine, cosine) = (ring as f32 / RINGS as f32 * PI).sin_cos();
            (Vec2::from_angle((sector % SECTORS) as f32 / SECTORS as f32 * TAU) * sine.max(0.0))
                .extend(-cosine)
        };
        let strip = |ring| {
            (0..=SECTORS)
                .flat_map(|sector| [direction(ring, sector), direction(ring + 1, sector)])
                .collect()
        };
        Some(Self { front, back, dome: (0..RINGS).map(strip).collect() })
    }

    /// Paints every pixel whose depth has been written since the clear.
    pub fn draw(&self, gl: &mut Context, view: &View) {
        gl.load_matrix(Camera { position: Vec3::ZERO, ..view.camera }.view());
        gl.depth_range(1.0, 1.0);
        gl.depth_func(Compare::Greater);
        blended(gl, BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, |gl| {
            for (texture, speed) in [(self.back, BACK_SPEED), (self.front, FRONT_SPEED)] {
                bind(gl, texture);
                let scroll = (view.time * speed).fract();
                self.draw_dome(gl, |gl, way| {
                    // Flattened, so that clouds crowd toward the horizon.
                    let place = way.with_z(way.z * 3.0).normalize() * 2.0 + scroll;
                    gl.tex_coord2f(place.x, place.y);
                });
            }
            // Real fog would hide a sky that is endlessly far away. Let it veil the horizon alone.
            if let Some(fog) = view.fog {
                gl.disable(Capability::Texture2D);
                self.draw_dome(gl, |gl, way| {
                    gl.color(fog.color.with_w((1.0 - way.z.max(0.0)).powi(4)));
                });
                gl.enable(Capability::Texture2D);
            }
        });
        gl.depth_func(Compare::Less);
        gl.depth_range(0.0, 1.0);
    }

    fn draw_dome(&self, gl: &mut Context, attributes: impl Fn(&mut Context, Vec3)) {
        for strip in &self.dome {
            gl.begin(Primitive::TriangleStrip);
            for &way in strip {
                attributes(gl, way);
                gl.vertex(way * RADIUS);
            }
            gl.end();
        }
    }
}
