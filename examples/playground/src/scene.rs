//! What the sliders change: a fading knot in an avenue of others.

use common::{FogChoice, MethodChoice, shapes::Shape, textures};
use fixedgl::{
    BlendFactor, Capability, ClearMask, Compare, Context, Error, Face, FadeMethod, Fog,
    LightParameter, MaterialParameter, MatrixMode, Mesh, TextureTarget,
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4},
};

/// Everything that has a control.
pub struct Settings {
    pub fog_mode: FogChoice,
    pub fog_range: [f32; 2],
    pub fog_density: f32,
    pub fog_color: [u8; 3],
    pub radial: bool,
    pub alpha: f32,
    pub method: MethodChoice,
    /// How many stages the card has.
    pub stages: usize,
    /// How many of them the knot fills with textures.
    pub textures: usize,
    pub lights: usize,
    pub light_angle: f32,
    pub shininess: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fog_mode: FogChoice::Exp2,
            fog_range: [3.0, 20.0],
            fog_density: 0.08,
            fog_color: [140, 150, 185],
            radial: false,
            alpha: 0.75,
            method: MethodChoice::Auto,
            stages: 2,
            textures: 1,
            lights: 1,
            light_angle: 50.0,
            shininess: 40.0,
        }
    }
}

/// Each light, with its colour.
pub const LIGHTS: [(Capability, Vec4); 3] = [
    (Capability::Light0, vec4(1.0, 0.95, 0.85, 1.0)),
    (Capability::Light1, vec4(0.2, 0.4, 0.9, 1.0)),
    (Capability::Light2, vec4(0.8, 0.25, 0.2, 1.0)),
];

/// The most textures that the knot takes.
pub const LAYERS: usize = 3;

pub struct Showroom {
    knot: Mesh,
    floor: Mesh,
    layers: [u32; LAYERS],
    /// How the fading knot was last drawn.
    pub method_used: Option<FadeMethod>,
    /// The vertex and the fragment shader that it was drawn with.
    pub shader: [String; 2],
}

impl Showroom {
    pub fn new(gl: &mut Context) -> Result<Self, Error> {
        let knot = Shape::knot(160, 16).tiled(vec2(24.0, 2.0));
        let floor = Shape::surface([1, 1], |uv| vec3(uv.x - 0.5, 0.0, 0.5 - uv.y) * 200.0);
        let floor =
            floor.tiled(Vec2::splat(80.0)).transformed(Mat4::from_translation(Vec3::Y * -1.2));
        let stripes =
            |uv: Vec2| if (uv.x + uv.y) % 0.5 < 0.1 { vec4(0.3, 0.5, 1.0, 1.0) } else { Vec4::ONE };
        Ok(Self {
            knot: knot.painted(|_| vec4(1.0, 0.62, 0.2, 1.0)).mesh()?,
            floor: floor.painted(|_| vec4(0.45, 0.5, 0.5, 1.0)).mesh()?,
            layers: [textures::checker(gl), textures::paint(gl, 64, stripes), textures::bricks(gl)],
            method_used: None,
            shader: Default::default(),
        })
    }

    pub fn draw(&mut self, gl: &mut Context, settings: &Settings, time: f32, aspect: f64) {
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(60.0, aspect, 0.5, 100.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.look_at(vec3(0.0, 0.9, 3.8), Vec3::ZERO, Vec3::Y);
        gl.enable(Capability::DepthTest);
        gl.depth_func(Compare::LessEqual);
        gl.set_stage_limit(settings.stages);
        gl.set_fade_method(settings.method.into());
        clear_to_fog(gl, settings);
        set_lights(gl, settings);

        self.use_textures(gl, 1, settings.stages);
        gl.draw_mesh(&self.floor);
        self.use_textures(gl, settings.textures, settings.stages);
        for row in 1..=6 {
            for x in [-1.8, 1.8] {
                self.draw_knot(gl, vec3(x, 0.0, row as f32 * -4.0), time + row as f32);
            }
        }

        // Depth first, so that the fading knot does not show through itself.
        gl.color_mask([false; 4]);
        self.draw_knot(gl, Vec3::ZERO, time);
        gl.color_mask([true; 4]);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.set_alpha_scale(settings.alpha);
        self.draw_knot(gl, Vec3::ZERO, time);
        self.method_used = gl.fade_method_used();
        let source = gl.shader_source();
        self.shader = [source.vertex, source.fragment];
        gl.set_alpha_scale(1.0);
        gl.disable(Capability::Blend);
    }

    fn draw_knot(&self, gl: &mut Context, place: Vec3, time: f32) {
        gl.push_matrix();
        gl.translatef(place.x, place.y, place.z);
        gl.rotatef(time * 25.0, 0.2, 1.0, 0.1);
        gl.draw_mesh(&self.knot);
        gl.pop_matrix();
    }

    fn use_textures(&self, gl: &mut Context, count: usize, stages: usize) {
        for (unit, texture) in self.layers.into_iter().enumerate().take(stages) {
            gl.active_texture(unit);
            gl.bind_texture(TextureTarget::Texture2D, texture);
            gl.set_enabled(Capability::Texture2D, unit < count);
        }
        gl.active_texture(0);
    }
}

fn clear_to_fog(gl: &mut Context, settings: &Settings) {
    let color = (Vec3::from(settings.fog_color.map(f32::from)) / 255.0).extend(1.0);
    gl.clear_color(color.x, color.y, color.z, color.w);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);

    let fog = match settings.fog_mode {
        FogChoice::Off => return gl.disable(Capability::Fog),
        FogChoice::Linear => Fog::linear(settings.fog_range[0], settings.fog_range[1], color),
        FogChoice::Exp => Fog::exp(settings.fog_density, color),
        FogChoice::Exp2 => Fog::exp2(settings.fog_density, color),
    };
    gl.set_fog(if settings.radial { fog.radial() } else { fog });
    gl.enable(Capability::Fog);
}

fn set_lights(gl: &mut Context, settings: &Settings) {
    gl.set_enabled(Capability::Lighting, settings.lights > 0);
    gl.enable(Capability::ColorMaterial);
    gl.material(Face::Front, MaterialParameter::Specular(Vec4::ONE));
    gl.material(Face::Front, MaterialParameter::Shininess(settings.shininess));
    for (index, (light, color)) in LIGHTS.into_iter().enumerate() {
        let (x, z) = (settings.light_angle - 120.0 * index as f32).to_radians().sin_cos();
        gl.set_enabled(light, index < settings.lights);
        gl.light(index, LightParameter::Position(vec4(x, 0.9, z, 0.0)));
        gl.light(index, LightParameter::Diffuse(color));
        gl.light(index, LightParameter::Specular(color));
    }
}
