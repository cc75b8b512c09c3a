//! A planet that changes its level of detail as it comes and goes: popping on the left, and
//! cross-fading on the right.
//!
//! Both sides are a `CrossFade` that is told the wanted level on every frame. The left one has a
//! duration of zero.

use std::f32::consts::{PI, TAU};

use common::{
    Fading, Font, Form, Frame, Input, Key, Scale, Scene, field_of_view, pixel_projection,
    shapes::Shape,
};
use fixedgl::{
    AttribMask, Capability, ClearMask, Context, LightParameter, MatrixMode, Mesh, Primitive,
    fade::CrossFade,
    glam::{Vec3, vec2, vec3, vec4},
};

/// Seconds for the way there and back.
const PERIOD: f32 = 10.0;
/// Each level's slices, and the distance from which the next takes over.
const LEVELS: [(u32, f32); 3] = [(192, 4.4), (40, 5.8), (14, f32::INFINITY)];

#[derive(clap::Args)]
struct Args {
    /// The length of a cross-fade
    #[arg(long, value_name = "SECONDS", default_value_t = 0.5)]
    duration: f32,
    #[command(flatten)]
    fading: Fading,
}

struct Planet {
    args: Args,
    levels: Vec<Mesh>,
    /// The two sides at the start of the round.
    sides: [CrossFade; 2],
    tinted: bool,
    font: Font,
}

fn distance(time: f32) -> f32 {
    5.1 + 1.6 * (time / PERIOD * TAU).cos()
}

/// Plays the round up to `time`, as a game's loop would, so that any moment can be shown.
fn replay(mut fade: CrossFade, time: f32) -> CrossFade {
    const STEP: f32 = 1.0 / 120.0;
    for now in (0..(time % PERIOD / STEP) as u32).map(|step| step as f32 * STEP) {
        fade.switch_to(LEVELS.partition_point(|&(_, limit)| limit < distance(now)));
        fade.advance(STEP);
    }
    fade
}

/// The height of the land above the sea, in about -1..1: a sum of ever finer waves.
fn altitude(direction: Vec3) -> f32 {
    let mut random = fastrand::Rng::with_seed(11);
    let mut wave = |index: i32| {
        let axis = (vec3(random.f32(), random.f32(), random.f32()) - 0.5).normalize();
        let fineness = 1.09_f32.powi(index);
        (axis.dot(direction) * 4.0 * fineness + random.f32() * TAU).sin() * 0.22
            / fineness.powf(0.8)
    };
    (0..24).map(&mut wave).sum()
}

fn planet(slices: u32) -> Shape {
    let globe = Shape::surface([slices, slices / 2], |uv| {
        let ((east, front), (ring, south)) = ((uv.x * TAU).sin_cos(), (uv.y * PI).sin_cos());
        let direction = vec3(east * ring, -south, front * ring);
        direction * (1.0 + 0.07 * altitude(direction).max(0.0))
    });
    globe.painted(|vertex| terrain(altitude(Vec3::from(vertex.position).normalize())).extend(1.0))
}

/// The colour at an altitude: deep sea, shallows, sand, forest, rock and snow.
fn terrain(altitude: f32) -> Vec3 {
    let bands = [
        (-0.45, 0.0, vec3(0.12, 0.55, 0.72)),
        (-0.06, 0.06, vec3(0.8, 0.75, 0.48)),
        (0.04, 0.2, vec3(0.18, 0.5, 0.18)),
        (0.3, 0.6, vec3(0.5, 0.42, 0.3)),
        (0.62, 0.85, Vec3::splat(0.95)),
    ];
    bands.into_iter().fold(vec3(0.04, 0.16, 0.45), |below, (start, end, color)| {
        below.lerp(color, ((altitude - start) / (end - start)).clamp(0.0, 1.0))
    })
}

impl Planet {
    fn draw_side(
        &self,
        gl: &mut Context,
        fade: &CrossFade,
        time: f32,
        size @ [width, height]: [u32; 2],
    ) {
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        let aspect = f64::from(width) / f64::from(height);
        gl.perspective(field_of_view(48.0, aspect), aspect, 1.0, 10.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.light(0, LightParameter::Position(vec4(-0.7, 0.5, 0.8, 0.0)));
        gl.translatef(0.0, 0.0, -distance(time));
        gl.rotatef(time * 8.0, 0.2, 1.0, 0.1);

        gl.push_attrib(AttribMask::ENABLE);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::CullFace);
        gl.enable(Capability::Lighting);
        fade.draw(gl, |gl, level| {
            let tint = if self.tinted { Vec3::AXES[level] * 0.6 + 0.4 } else { Vec3::ONE };
            gl.light(0, LightParameter::Diffuse(tint.extend(1.0)));
            gl.draw_mesh(&self.levels[level]);
        });
        gl.pop_attrib();

        let label = match fade.overlay() {
            Some(over) => {
                format!("level {}, and {} at {:.2}", fade.opaque(), over.level, over.alpha)
            }
            None => format!("level {}", fade.opaque()),
        };
        pixel_projection(gl, size);
        gl.color3f(1.0, 1.0, 1.0);
        let middle =
            vec2(width as f32 - label.len() as f32 * Font::CELL.x, height as f32 * 1.8) / 2.0;
        self.font.draw(gl, middle, &label);
    }
}

fn draw_stars(gl: &mut Context, size: [u32; 2]) {
    let mut random = fastrand::Rng::with_seed(5);
    gl.viewport(0, 0, size[0] as i32, size[1] as i32);
    pixel_projection(gl, [1, 1]);
    gl.begin(Primitive::Points);
    for _ in 0..500 {
        gl.color(Vec3::splat(0.2 + 0.8 * random.f32().powi(3)).extend(1.0));
        gl.vertex2f(random.f32(), random.f32());
    }
    gl.end();
}

impl Scene for Planet {
    const NAME: &str = "lod_fade";
    const ABOUT: &str = "Levels of detail that pop, beside ones that cross-fade";
    const KEYS: &[(&str, &str)] = &[("T", "tint the levels"), Fading::KEYS[0], Fading::KEYS[1]];
    const POSTER_TIME: f32 = 3.37;
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> anyhow::Result<Self> {
        gl.enable(Capability::Light0);
        gl.enable(Capability::ColorMaterial);
        let coarsest = LEVELS.len() - 1;
        Ok(Self {
            sides: [
                CrossFade::with_duration(coarsest, 0.0)?,
                CrossFade::with_duration(coarsest, args.duration)?,
            ],
            levels: LEVELS
                .iter()
                .map(|&(slices, _)| planet(slices).mesh())
                .collect::<Result<_, _>>()?,
            tinted: false,
            args,
            font: Font::new(gl),
        })
    }

    fn update(&mut self, input: &Input, _: &Frame) {
        self.tinted ^= input.pressed(Key::Char('t'));
        self.args.fading.update(input);
    }

    fn settings(&mut self, form: &mut Form) {
        if form.number("seconds to fade", &mut self.args.duration, 0.0..=2.0, Scale::Steps(0.05)) {
            self.sides[1] = CrossFade::with_duration(LEVELS.len() - 1, self.args.duration)
                .expect("it is in range");
        }
        form.switch("tint the levels", &mut self.tinted);
        self.args.fading.settings(form);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        self.args.fading.apply(gl);
        gl.clear_color(0.02, 0.02, 0.06, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        draw_stars(gl, frame.size);
        let half @ [width, height] = [frame.size[0].div_ceil(2), frame.size[1]];
        for (left, fade) in [0, width].into_iter().zip(self.sides) {
            gl.viewport(left as i32, 0, width as i32, height as i32);
            self.draw_side(gl, &replay(fade, frame.time), frame.time, half);
        }
    }

    fn status(&self) -> Vec<String> {
        vec!["left: popping, right: cross-fading".into(), self.args.fading.flags()]
    }
}

common::main!(Planet);
