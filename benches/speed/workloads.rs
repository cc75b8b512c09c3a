//! Frames as old renderers send them. This file is compiled twice, with `Context` standing for the
//! layer and for the C entry points, so both get the same calls and neither pays for dispatch.

use std::f32::consts::TAU;

use anyhow::{Result, bail};
use fixedgl::glam::{Vec2, Vec3, Vec4, vec2, vec3};
use fixedgl::{
    BlendFactor, Capability, ClearMask, Compare, EnvMode, Fog, InternalFormat, ListMode,
    MatrixMode, MinFilter, Pixels, Primitive, TexEnv, TexParameter, TextureTarget,
};

use super::programs::Programs;
use super::renderer::{Renderer, View};
use super::{Context, draw_arrays, enable_arrays};
use crate::sides::{Disc, Frames, Setup, Workload};

const TEXTURES: usize = 24;
const GEM: u32 = 1;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
const MIST: Vec4 = Vec4::new(0.4, 0.45, 0.5, 1.0);

pub struct Player {
    gl: Context,
    workload: Workload,
    props: Props,
    quake: Option<Renderer>,
    programs: Option<Programs>,
}

/// What the workloads draw with, made ahead so that their own arithmetic hardly counts.
pub struct Props {
    textures: [u32; TEXTURES],
    /// One for each thing that a frame draws.
    places: Vec<Vec3>,
    circle: [Vec2; 12],
    aspect: f64,
}

impl Player {
    pub fn new(mut gl: Context, setup: &Setup) -> Result<Self> {
        let [width, height] = setup.size;
        gl.viewport(0, 0, width as _, height as _);
        let mut random = fastrand::Rng::with_seed(1);
        let place = |_| vec3(random.f32(), random.f32(), random.f32()) * 120.0 - 60.0;
        let props = Props {
            places: (0..setup.workload.things() * setup.scale).map(place).collect(),
            textures: std::array::from_fn(|_| speckles(&mut gl, &mut random)),
            circle: std::array::from_fn(|corner| Vec2::from_angle(corner as f32 * TAU / 12.0)),
            aspect: f64::from(width) / f64::from(height),
        };
        if setup.workload == Workload::Lists {
            compile_gem(&mut gl);
        }
        let level = (setup.workload == Workload::Quake).then(|| setup.level()).transpose()?;
        let quake = level.map(|level| Renderer::new(&mut gl, level));
        let is_modern =
            matches!(setup.workload, Workload::Shaders | Workload::Uniforms | Workload::Targets);
        let programs = is_modern.then(|| Programs::new(&mut gl)).transpose()?;
        Ok(Self { gl, workload: setup.workload, props, quake, programs })
    }
}

impl Frames for Player {
    fn draw(&mut self, frame: usize) -> Result<usize> {
        let Self { gl, props, .. } = self;
        if let Some(renderer) = &mut self.quake {
            quake(gl, renderer, props.aspect as f32, frame);
        } else if let Some(programs) = &self.programs {
            props.begin_frame(gl, frame);
            match self.workload {
                Workload::Shaders => programs.shaders(gl, props, frame),
                Workload::Uniforms => programs.uniforms(gl, &props.places, frame),
                _ => programs.targets(gl, props, frame),
            }
        } else {
            props.begin_frame(gl, frame);
            match self.workload {
                Workload::World => props.world(gl),
                Workload::Models => props.models(gl, frame),
                Workload::Particles => props.particles(gl, frame),
                Workload::Sprites => props.sprites(gl, frame),
                Workload::Text => props.text(gl, frame),
                Workload::Lists => props.lists(gl, frame),
                Workload::Arrays => props.arrays(gl, frame),
                Workload::Churn => props.churn(gl),
                _ => props.variant(gl, frame),
            }
        }
        gl.finish();
        match gl.get_error() {
            Some(error) => bail!("{:?} caused {error:?}", self.workload),
            None => Ok(gl.end_frame().stream_bytes),
        }
    }
}

impl Props {
    fn begin_frame(&self, gl: &mut Context, frame: usize) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.frustum(-0.6 * self.aspect, 0.6 * self.aspect, -0.6, 0.6, 1.0, 500.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.translatef(0.0, 0.0, -150.0);
        gl.rotatef((frame % 120) as f32 * 0.25, 0.2, 1.0, 0.0);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Texture2D);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.set_fog(Fog::linear(50.0, 300.0, MIST));
    }

    pub fn bind(&self, gl: &mut Context, texture: usize) {
        gl.bind_texture(TextureTarget::Texture2D, self.textures[texture % TEXTURES]);
    }

    /// Draws something at each place, under a matrix of its own.
    fn each_moved(&self, gl: &mut Context, draw: impl Fn(&mut Context, usize)) {
        for (index, place) in self.places.iter().enumerate() {
            gl.push_matrix();
            gl.translatef(place.x, place.y, place.z);
            draw(gl, index);
            gl.pop_matrix();
        }
    }

    fn world(&self, gl: &mut Context) {
        gl.enable(Capability::Fog);
        gl.active_texture(1);
        gl.enable(Capability::Texture2D);
        for (index, &place) in self.places.iter().enumerate() {
            gl.active_texture(1);
            self.bind(gl, index / 1500);
            gl.active_texture(0);
            self.bind(gl, index / 300);
            gl.begin(Primitive::Polygon);
            for corner in self.circle.iter().step_by([3, 2, 3, 4, 2][index % 5]) {
                gl.multi_tex_coord2f(0, corner.x, corner.y);
                gl.multi_tex_coord2f(1, corner.x / 16.0, corner.y / 16.0);
                gl.vertex(place + corner.extend(0.0));
            }
            gl.end();
        }
    }

    pub fn models(&self, gl: &mut Context, frame: usize) {
        gl.enable(Capability::Fog);
        self.each_moved(gl, |gl, index| {
            gl.rotatef((index * 11 + frame) as f32, 1.0, 0.0, 0.0);
            self.bind(gl, index);
            for band in 0..40 {
                gl.begin(Primitive::TriangleStrip);
                for (corner, way) in self.circle.iter().enumerate() {
                    let (height, shade) = ((band + corner % 2) as f32 / 40.0, 0.7 + 0.3 * way.x);
                    gl.color3f(shade, shade, shade);
                    gl.tex_coord2f(way.y, height);
                    gl.vertex(vec3(way.x * 2.0, height * 6.0, way.y * 2.0));
                }
                gl.end();
            }
        });
    }

    fn particles(&self, gl: &mut Context, frame: usize) {
        gl.enable(Capability::Blend);
        gl.begin(Primitive::Triangles);
        for (index, &place) in self.places.iter().enumerate() {
            gl.color4f(0.4, 0.7, 1.0, cycle(index + frame));
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y] {
                gl.tex_coord2f(corner.x, corner.y);
                gl.vertex(place + corner.extend(0.0));
            }
        }
        gl.end();
    }

    pub fn sprites(&self, gl: &mut Context, frame: usize) {
        gl.enable(Capability::Blend);
        self.each_moved(gl, |gl, index| {
            gl.rotatef((index + 2 * frame) as f32, 0.0, 0.0, 1.0);
            gl.color4f(1.0, 0.9, 0.8, cycle(index + frame));
            square(gl, 1.5);
        });
    }

    fn text(&self, gl: &mut Context, frame: usize) {
        gl.disable(Capability::DepthTest);
        gl.load_identity();
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho(0.0, 80.0, (self.places.len() / 80) as f64, 0.0, -1.0, 1.0);
        for index in 0..self.places.len() {
            let cell = vec2((index % 80) as f32, (index / 80) as f32);
            let glyph = vec2(((index + frame) % 8) as f32, (index / 7 % 8) as f32);
            gl.enable(Capability::AlphaTest);
            gl.alpha_func(Compare::Greater, 0.7);
            self.bind(gl, 0);
            gl.begin(Primitive::Quads);
            for corner in SQUARE {
                gl.tex_coord2f((glyph.x + corner.x) / 8.0, (glyph.y + corner.y) / 8.0);
                gl.vertex2f(cell.x + corner.x, cell.y + corner.y);
            }
            gl.end();
            gl.disable(Capability::AlphaTest);
        }
    }

    fn lists(&self, gl: &mut Context, frame: usize) {
        gl.disable(Capability::Texture2D);
        for capability in [
            Capability::Lighting,
            Capability::Light0,
            Capability::ColorMaterial,
            Capability::CullFace,
        ] {
            gl.enable(capability);
        }
        self.each_moved(gl, |gl, index| {
            gl.rotatef((index * 3 + frame) as f32, 0.0, 1.0, 1.0);
            gl.color3f(1.0, cycle(index), cycle(index * 7));
            gl.call_list(GEM);
        });
    }

    fn arrays(&self, gl: &mut Context, frame: usize) {
        enable_arrays(gl);
        let tex_coords = self.circle.map(Into::into);
        for (index, &place) in self.places.iter().enumerate() {
            let positions = self.circle.map(|corner| (place + corner.extend(0.0) * 1.2).into());
            let colors =
                std::array::from_fn(|corner| [255, (index + frame + corner * 20) as u8, 160, 255]);
            self.bind(gl, index / 100);
            draw_arrays(gl, &Disc { positions, tex_coords, colors });
        }
    }

    fn churn(&self, gl: &mut Context) {
        gl.enable(Capability::Blend);
        gl.color3f(1.0, 0.8, 0.6);
        self.each_moved(gl, |gl, index| {
            self.bind(gl, index);
            gl.tex_env(TexEnv::Mode(
                [EnvMode::Modulate, EnvMode::Replace, EnvMode::Modulate][index % 3],
            ));
            switch(gl, Capability::Fog, index % 2 == 0);
            square(gl, 3.0);
        });
    }

    /// One quad, in a state that the frames before have not had until all have had their turn.
    fn variant(&self, gl: &mut Context, frame: usize) {
        let modes = [EnvMode::Modulate, EnvMode::Decal, EnvMode::Blend, EnvMode::Add];
        gl.tex_env(TexEnv::Mode(modes[frame % 4]));
        gl.alpha_func(Compare::Greater, 0.1);
        switch(gl, Capability::Fog, frame & 4 != 0);
        switch(gl, Capability::AlphaTest, frame & 8 != 0);
        square(gl, 10.0);
    }
}

/// The view from the player's start, swinging a little to each side.
///
/// It has no fog, which Mesa gets wrong on walls and floors that reach behind the eye.
fn quake(gl: &mut Context, renderer: &mut Renderer, aspect: f32, frame: usize) {
    let (time, mut camera) = (frame as f32 / 60.0, renderer.level().start);
    camera.turn((time * 20.0).sin() * 10.0, 0.0);
    renderer.draw(gl, &View { camera, aspect, time, fog: None, multitexture: true });
}

pub fn square(gl: &mut Context, side: f32) {
    gl.begin(Primitive::Quads);
    for corner in SQUARE {
        gl.tex_coord2f(corner.x, corner.y);
        gl.vertex((corner * side).extend(0.0));
    }
    gl.end();
}

fn switch(gl: &mut Context, capability: Capability, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

/// Rises from 0 to 1, over and over.
pub fn cycle(step: usize) -> f32 {
    (step % 128) as f32 / 127.0
}

fn speckles(gl: &mut Context, random: &mut fastrand::Rng) -> u32 {
    let (name, target) = (gl.gen_texture(), TextureTarget::Texture2D);
    let texels: Vec<_> = (0..32 * 32 * 4).map(|_| random.u8(120..)).collect();
    gl.bind_texture(target, name);
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, [32, 32], Pixels::rgba(&texels));
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Linear));
    name
}

/// An octahedron.
fn compile_gem(gl: &mut Context) {
    gl.new_list(GEM, ListMode::Compile);
    gl.begin(Primitive::Triangles);
    for octant in 0..8 {
        let signs = Vec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
        gl.normal(signs.normalize());
        let order = if signs.element_product() > 0.0 { [0, 1, 2] } else { [2, 1, 0] };
        order.into_iter().for_each(|axis| gl.vertex(Vec3::AXES[axis] * signs * 1.5));
    }
    gl.end();
    gl.end_list();
}
