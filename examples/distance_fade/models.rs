//! What the forest is made of. Nothing here sets up a fade.

use std::f32::consts::{PI, TAU};

use common::{shapes::Shape, textures};
use fixedgl::{
    Capability, Compare, Context, MatrixMode, Mesh, MeshVertex, Primitive, TextureTarget,
    fade::Model,
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4},
};

/// How far the objects reach from the middle of the world.
pub const RADIUS: f32 = 300.0;
pub const HAZE: Vec4 = vec4(0.93, 0.85, 0.72, 1.0);

#[derive(Clone, Copy)]
pub enum Kind {
    Pine(usize),
    Maple(usize),
    Rock,
    Sunbeam,
    Fire,
}

impl Kind {
    /// Its number, and a sphere around one of `size` from its foot.
    pub fn model(self, size: f32) -> Model {
        let (id, center, radius) = match self {
            Self::Pine(shade) => (shade, vec3(0.0, 4.0, 0.0), 4.6),
            Self::Maple(shade) => (3 + shade, vec3(0.0, 3.2, 0.0), 4.7),
            Self::Rock => (6, Vec3::ZERO, 1.4),
            Self::Sunbeam => (7, vec3(8.0, 15.0, -4.5), 19.6),
            Self::Fire => (8, vec3(1.0, 11.0, 0.0), 13.0),
        };
        Model { id: id as u32, center: center * size, radius: radius * size }
    }
}

pub struct Models {
    ground: Mesh,
    pines: [Mesh; 3],
    maples: [Mesh; 3],
    rock: Mesh,
    sunbeam: Mesh,
    grass: u32,
    leaves: u32,
    puff: u32,
}

/// The point of the hills above `spot`.
pub fn ground(spot: Vec2) -> Vec3 {
    let hills = (spot.x * 0.021).sin() * (spot.y * 0.017 + 1.0).cos();
    let knolls = (spot.x * 0.043 + spot.y * 0.051).sin();
    vec3(spot.x, 11.0 * hills + 2.5 * knolls, spot.y)
}

impl Models {
    pub fn new(gl: &mut Context) -> anyhow::Result<Self> {
        let [a, b, c] =
            [vec3(0.13, 0.38, 0.24), vec3(0.2, 0.46, 0.25), vec3(0.12, 0.32, 0.27)].map(pine);
        let [d, e, f] =
            [vec3(0.95, 0.5, 0.14), vec3(0.98, 0.76, 0.2), vec3(0.8, 0.27, 0.14)].map(maple);
        let grey = |level: f32| Vec3::splat(level).extend(1.0);
        Ok(Self {
            ground: meadow().mesh()?,
            pines: [a.mesh()?, b.mesh()?, c.mesh()?],
            maples: [d.mesh()?, e.mesh()?, f.mesh()?],
            rock: rock().mesh()?,
            sunbeam: sunbeam().mesh()?,
            grass: textures::paint(gl, 128, |uv| grey(0.75 + 0.3 * textures::clouds(uv, 8))),
            leaves: textures::paint(gl, 128, crown),
            puff: textures::paint(gl, 32, |uv| {
                Vec3::ONE.extend((1.0 - 2.0 * uv.distance(Vec2::splat(0.5))).max(0.0))
            }),
        })
    }

    /// Fills the picture, and leaves both matrices at identity.
    pub fn draw_sky(gl: &mut Context) {
        for mode in [MatrixMode::Projection, MatrixMode::Modelview] {
            gl.matrix_mode(mode);
            gl.load_identity();
        }
        for capability in
            [Capability::DepthTest, Capability::Fog, Capability::CullFace, Capability::Texture2D]
        {
            gl.disable(capability);
        }
        gl.begin(Primitive::QuadStrip);
        for (height, color) in [(-1.0, HAZE), (0.45, HAZE), (1.0, vec4(0.5, 0.68, 0.88, 1.0))] {
            gl.color(color);
            gl.vertex2f(-1.0, height);
            gl.vertex2f(1.0, height);
        }
        gl.end();
    }

    pub fn draw_ground(&self, gl: &mut Context) {
        gl.enable(Capability::Texture2D);
        gl.bind_texture(TextureTarget::Texture2D, self.grass);
        gl.draw_mesh(&self.ground);
    }

    /// Draws one object at the origin, for a camera that looks along `ahead`.
    pub fn draw(&self, gl: &mut Context, kind: Kind, time: f32, ahead: Vec3) {
        gl.set_enabled(Capability::CullFace, matches!(kind, Kind::Pine(_) | Kind::Rock));
        gl.set_enabled(Capability::Texture2D, matches!(kind, Kind::Maple(_) | Kind::Fire));
        gl.set_enabled(Capability::AlphaTest, matches!(kind, Kind::Maple(_)));
        match kind {
            Kind::Pine(shade) => gl.draw_mesh(&self.pines[shade]),
            Kind::Rock => gl.draw_mesh(&self.rock),
            Kind::Maple(shade) => {
                gl.alpha_func(Compare::Greater, 0.5);
                gl.bind_texture(TextureTarget::Texture2D, self.leaves);
                gl.draw_mesh(&self.maples[shade]);
            }
            Kind::Sunbeam => gl.draw_mesh(&self.sunbeam),
            Kind::Fire => self.draw_fire(gl, time, ahead.cross(Vec3::Y)),
        }
    }

    /// Particles that rise as flames, and swell and thin out as smoke.
    fn draw_fire(&self, gl: &mut Context, time: f32, right: Vec3) {
        const PARTICLES: u32 = 24;
        gl.bind_texture(TextureTarget::Texture2D, self.puff);
        gl.begin(Primitive::Quads);
        for particle in 0..PARTICLES {
            let age = (time * 0.12 + particle as f32 / PARTICLES as f32).fract();
            let drift = Vec2::from_angle(particle as f32 * 2.4) * age * 1.6;
            let centre = vec3(drift.x + 2.0 * age * age, 0.6 + 18.0 * age.powf(1.4), drift.y);
            let color = vec3(1.0, 0.55, 0.1).lerp(Vec3::splat(0.92), (age * 3.5).min(1.0).powi(2));
            gl.color(color.extend((1.0 - age) * (age * 30.0).min(1.0)));
            for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                let offset = (corner - 0.5) * (2.0 + 5.0 * age);
                gl.tex_coord(corner);
                gl.vertex(centre + right * offset.x + Vec3::Y * offset.y);
            }
        }
        gl.end();
    }
}

/// Gives `shape` a colour, in the light of a low sun.
fn sunlit(shape: Shape, color: impl Fn(&MeshVertex) -> Vec3) -> Shape {
    let sun = vec3(0.7, 0.6, -0.4).normalize();
    shape.painted(|vertex| {
        let light =
            vec3(0.55, 0.6, 0.7) + vec3(0.8, 0.65, 0.4) * sun.dot(vertex.normal.into()).max(0.0);
        (color(vertex) * light).extend(1.0)
    })
}

fn meadow() -> Shape {
    let land = Shape::surface([96, 96], |uv| ground((uv - 0.5) * vec2(3.6, -3.6) * RADIUS));
    let patches = |vertex: &MeshVertex| textures::clouds(vertex.tex_coord.into(), 14);
    sunlit(land, |vertex| vec3(0.22, 0.44, 0.16).lerp(vec3(0.72, 0.68, 0.3), patches(vertex)))
        .tiled(Vec2::splat(24.0))
}

fn pine(needles: Vec3) -> Shape {
    let cone = |radius: f32, bottom: f32, top: f32| {
        Shape::lathe([6, 1], |v| vec2(radius * (1.0 - v), bottom + (top - bottom) * v))
    };
    let trunk = sunlit(cone(0.4, -0.5, 5.0), |_| vec3(0.35, 0.24, 0.16));
    let tiers = [cone(2.2, 1.2, 5.0), cone(1.7, 3.0, 6.8), cone(1.15, 5.0, 8.5)];
    let shaded = |tier| sunlit(tier, |vertex| needles * (1.15 - 0.45 * vertex.tex_coord[1]));
    tiers.into_iter().map(shaded).fold(trunk, Shape::join)
}

/// Three upright cards, each with the picture of a whole tree.
fn maple(leaves: Vec3) -> Shape {
    let card = Shape::surface([1, 3], |uv| vec3(uv.x * 6.0 - 3.0, uv.y * 7.0 - 0.3, 0.0));
    let turned = |third: u8| {
        let color = |vertex: &MeshVertex| match vertex.tex_coord[1] {
            0.0 => vec3(0.25, 0.17, 0.12),
            height => leaves * (0.5 + 0.6 * height) * (1.0 - 0.08 * f32::from(third)),
        };
        let card = card.clone().painted(|vertex| color(vertex).extend(1.0));
        card.transformed(Mat4::from_rotation_y(f32::from(third) * PI / 3.0))
    };
    (0..3).map(turned).fold(Shape::default(), Shape::join)
}

/// A ragged crown on a trunk, as grey and alpha.
fn crown(uv: Vec2) -> Vec4 {
    let clumps = textures::clouds(uv, 10);
    let inside = 0.37 - ((uv - vec2(0.5, 0.6)) * vec2(0.85, 1.05)).length() + (clumps - 0.55) * 0.3;
    let trunk = (uv.x - 0.5).abs() < 0.035 && uv.y < 0.5;
    Vec3::splat(0.6 + 0.6 * clumps).extend(f32::from(inside > 0.0 || trunk))
}

fn rock() -> Shape {
    let lump = Shape::surface([6, 3], |uv| {
        let (around, (ring, height)) = (Vec2::from_angle(-uv.x * TAU), (uv.y * PI).sin_cos());
        let bulge = ring * (0.9 + 0.25 * (2.0 * TAU * uv.x + 5.0 * uv.y).sin());
        vec3(around.x * bulge, 0.2 - 0.7 * height, around.y * bulge)
    });
    sunlit(lump, |_| vec3(0.58, 0.56, 0.54))
}

/// Two crossed strips that lean toward the sun, and are clear at all their edges.
fn sunbeam() -> Shape {
    let strip = |across: Vec3| {
        Shape::surface([2, 4], |uv| vec3(16.0, 30.0, -9.0) * uv.y + across * (uv.x - 0.5) * 7.0)
    };
    strip(Vec3::X).join(strip(Vec3::Z)).painted(|vertex| {
        let [across, along] = vertex.tex_coord.map(|t| (t * PI).sin());
        vec4(1.0, 0.96, 0.75, 0.36 * across * along)
    })
}
