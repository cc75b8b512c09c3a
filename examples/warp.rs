//! A fixed-function scene, drawn into a texture and mirrored in water by a GLSL 1.20 shader.
//!
//! The program has only a fragment shader. Fixed function places the water and hands over its
//! texture coordinates, and the shader takes the fog from `gl_Fog`, so one call thickens both.

use common::{Form, Frame, Input, Key, NoArgs, Scale, Scene, shapes::Shape, textures};
use fixedgl::glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use fixedgl::program::{Program, ShaderKind, UniformLocation};
use fixedgl::{
    Capability, ClearMask, Context, Fog, InternalFormat, MatrixMode, Mesh, Primitive, RenderTarget,
    TextureTarget,
};

const WATER: &str = "#version 120
uniform sampler2D mirrored;
uniform vec2 window;
uniform float time, swell;

void main() {
    vec2 place = gl_TexCoord[0].st;
    vec2 slope = sin(place.yx * vec2(3.1, 1.7) + time * vec2(1.3, 0.9))
               + 0.6 * sin(vec2(length(place), place.x + place.y) * 4 - time * 2);
    // Waves look smaller from afar.
    vec2 at = gl_FragCoord.xy / window + swell * slope / gl_FogFragCoord;
    vec3 water = mix(gl_Color.rgb, texture2D(mirrored, at).rgb, 0.62 + 0.03 * slope.x);
    float visible = exp(-gl_Fog.density * gl_FogFragCoord);
    gl_FragColor = vec4(mix(gl_Fog.color.rgb, water, visible), 1);
}";

const HAZE: Vec4 = vec4(0.93, 0.78, 0.66, 1.0);
const DEEP: Vec4 = vec4(0.02, 0.2, 0.3, 1.0);
const FAR: f32 = 400.0;

struct Warp {
    density: f32,
    swell: f32,
    water: Program,
    /// `window`, `time` and `swell`.
    uniforms: [Option<UniformLocation>; 3],
    mirror: RenderTarget,
    temple: Mesh,
    bricks: u32,
}

impl Scene for Warp {
    const NAME: &str = "warp";
    const ABOUT: &str = "A scene drawn into a texture, and warped by a GLSL 1.20 shader";
    const KEYS: &[(&str, &str)] =
        &[("Up Down", "more fog, less"), ("Right Left", "more swell, less")];
    type Args = NoArgs;

    fn new(gl: &mut Context, _: NoArgs) -> anyhow::Result<Self> {
        let water = gl.build_program(&[(ShaderKind::Fragment, WATER)])?;
        let mut find = |name| gl.uniform_location(water, name);
        Ok(Self {
            density: 0.02,
            swell: 0.05,
            water,
            uniforms: [find("window")?, find("time")?, find("swell")?],
            mirror: gl.create_render_target([1024, 512], InternalFormat::Rgba8)?,
            temple: temple().mesh()?,
            bricks: textures::bricks(gl),
        })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        let factor = |less, more| (input.axis(less, more) * frame.delta).exp();
        self.density = (self.density * factor(Key::Down, Key::Up)).clamp(0.005, 0.2);
        self.swell = (self.swell * factor(Key::Left, Key::Right)).clamp(0.005, 0.5);
    }

    fn settings(&mut self, form: &mut Form) {
        form.number("fog density", &mut self.density, 0.005..=0.2, Scale::Ratios);
        form.number("swell", &mut self.swell, 0.005..=0.5, Scale::Ratios);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        let window = vec2(frame.size[0] as f32, frame.size[1] as f32).max(Vec2::ONE);
        gl.viewport(0, 0, frame.size[0] as _, frame.size[1] as _);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(50.0, (window.x / window.y).into(), 0.5, (2.0 * FAR).into());
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        let around = Vec2::from_angle(frame.time * 0.1) * 17.0;
        gl.look_at(vec3(around.x, 2.6, around.y), Vec3::Y * 0.6, Vec3::Y);
        gl.set_fog(Fog::exp(self.density, HAZE));
        gl.clear_color(HAZE.x, HAZE.y, HAZE.z, 1.0);
        gl.enable(Capability::Fog);
        gl.enable(Capability::DepthTest);

        gl.push_matrix();
        gl.scalef(1.0, -1.0, 1.0);
        gl.draw_into(self.mirror, |gl| self.draw_temple(gl));
        gl.pop_matrix();
        self.draw_temple(gl);
        self.draw_water(gl, window, frame.time);

        gl.disable(Capability::DepthTest);
        gl.disable(Capability::Fog);
    }
}

impl Warp {
    fn draw_temple(&self, gl: &mut Context) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.bind_texture(TextureTarget::Texture2D, self.bricks);
        gl.enable(Capability::Texture2D);
        gl.draw_mesh(&self.temple);
        gl.disable(Capability::Texture2D);
    }

    fn draw_water(&self, gl: &mut Context, size: Vec2, seconds: f32) {
        let [window, time, swell] = self.uniforms;
        gl.use_program(self.water);
        gl.uniform(window, size);
        gl.uniform(time, seconds);
        gl.uniform(swell, self.swell);
        gl.bind_texture(TextureTarget::Texture2D, self.mirror.texture);
        gl.color(DEEP);
        gl.begin(Primitive::Quads);
        for corner in [vec2(-FAR, FAR), vec2(FAR, FAR), vec2(FAR, -FAR), vec2(-FAR, -FAR)] {
            gl.tex_coord(corner);
            gl.vertex3f(corner.x, 0.0, corner.y);
        }
        gl.end();
        gl.use_program(None);
    }
}

/// A ring of columns under a dome.
fn temple() -> Shape {
    let dome = Shape::lathe([40, 10], |v| vec2(4.6 * (1.0 - v * v).max(0.0).sqrt(), 4.0 + 2.2 * v));
    let column = |index: u8| {
        let place = Vec2::from_angle(f32::from(index) * std::f32::consts::TAU / 10.0) * 4.0;
        Shape::lathe([16, 1], |v| vec2(0.42 - 0.08 * v, 4.0 * v))
            .tiled(vec2(3.0, 5.0))
            .transformed(Mat4::from_translation(vec3(place.x, 0.0, place.y)))
    };
    (0..10)
        .map(column)
        .fold(dome.tiled(vec2(24.0, 4.0)), Shape::join)
        .painted(|_| vec4(0.8, 0.4, 0.3, 1.0))
        .shaded()
}

common::main!(Warp);
