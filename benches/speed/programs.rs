//! Frames of OpenGL 2's time: shaders, uniforms and render targets. Like `workloads.rs`, this file
//! is compiled twice.

use anyhow::Result;
use fixedgl::glam::Vec3;
use fixedgl::program::{Program, ShaderKind, UniformLocation};
use fixedgl::{Capability, ClearMask, InternalFormat, TextureTarget};

use super::workloads::{Props, cycle, square};
use super::{Context, RenderTarget};

const MODEL: [(ShaderKind, &str); 2] = [
    (
        ShaderKind::Vertex,
        "varying vec3 eye;
        void main() {
            gl_Position = ftransform();
            eye = (gl_ModelViewMatrix * gl_Vertex).xyz;
            gl_FrontColor = gl_Color;
            gl_TexCoord[0] = gl_MultiTexCoord0;
        }",
    ),
    (
        ShaderKind::Fragment,
        "uniform sampler2D skin;
        varying vec3 eye;
        void main() {
            vec4 color = gl_Color * texture2D(skin, gl_TexCoord[0].st);
            float visible = clamp((gl_Fog.end - length(eye)) * gl_Fog.scale, 0.0, 1.0);
            gl_FragColor = mix(gl_Fog.color, color, visible);
        }",
    ),
];

const SPRITE: [(ShaderKind, &str); 2] = [
    (
        ShaderKind::Vertex,
        "uniform vec3 place;
        void main() {
            gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(place, 0.0));
            gl_TexCoord[0] = gl_MultiTexCoord0;
        }",
    ),
    (
        ShaderKind::Fragment,
        "uniform sampler2D image;
        uniform float glow;
        void main() { gl_FragColor = texture2D(image, gl_TexCoord[0].st) * glow; }",
    ),
];

pub struct Programs {
    model: Program,
    sprite: Program,
    place: Option<UniformLocation>,
    glow: Option<UniformLocation>,
    targets: Vec<RenderTarget>,
}

impl Programs {
    pub fn new(gl: &mut Context) -> Result<Self> {
        let sprite = gl.build_program(&SPRITE)?;
        let targets = (0..8).map(|_| gl.create_render_target([128, 128], InternalFormat::Rgba8));
        Ok(Self {
            targets: targets.collect::<Result<_, _>>()?,
            model: gl.build_program(&MODEL)?,
            sprite,
            place: gl.uniform_location(sprite, "place")?,
            glow: gl.uniform_location(sprite, "glow")?,
        })
    }

    pub fn shaders(&self, gl: &mut Context, props: &Props, frame: usize) {
        gl.use_program(self.model);
        props.models(gl, frame);
    }

    pub fn uniforms(&self, gl: &mut Context, places: &[Vec3], frame: usize) {
        gl.use_program(self.sprite);
        for (index, &place) in places.iter().enumerate() {
            gl.uniform(self.place, place);
            gl.uniform(self.glow, cycle(index + frame));
            square(gl, 1.5);
        }
    }

    pub fn targets(&self, gl: &mut Context, props: &Props, frame: usize) {
        for (index, &target) in self.targets.iter().enumerate() {
            props.bind(gl, index);
            gl.draw_into(target, |gl| {
                gl.clear_color(0.1, 0.2, 0.3, 1.0);
                gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
                gl.clear_color(0.0, 0.0, 0.0, 0.0);
                props.sprites(gl, frame + 9 * index);
            });
            gl.disable(Capability::Blend);
            gl.bind_texture(TextureTarget::Texture2D, target.texture);
            gl.push_matrix();
            gl.translatef((index % 4) as f32 * 40.0 - 80.0, (index / 4) as f32 * 40.0 - 40.0, 0.0);
            square(gl, 18.0);
            gl.pop_matrix();
        }
    }
}
