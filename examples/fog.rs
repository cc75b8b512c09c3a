//! The three fog modes side by side, each above its curve.
//!
//! All three keep half of a surface's colour at the same distance, so what differs is the shape:
//! linear fog ends in a wall, exp hazes even what is near, and exp2 keeps the foreground clear.

use std::f32::consts::LN_2;

use common::{
    FogChoice, Font, Form, Frame, Input, Key, NoArgs, Scale, Scene, pixel_projection,
    shapes::Shape, textures,
};
use fixedgl::{
    Capability, ClearMask, Context, Fog, MatrixMode, Mesh, Primitive, TextureTarget,
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4},
};

const FOG_COLOR: Vec4 = vec4(0.74, 0.79, 0.85, 1.0);
/// How far the road and the plots reach.
const FAR: f32 = 80.0;
/// The distance from one pair of columns to the next.
const BAY: f32 = 4.0;
const CHOICES: [(&str, Option<FogChoice>); 5] = [
    ("one of each", None),
    ("off", Some(FogChoice::Off)),
    ("linear", Some(FogChoice::Linear)),
    ("exp", Some(FogChoice::Exp)),
    ("exp2", Some(FogChoice::Exp2)),
];
/// Pixels across a plot, for its longest formula.
const PLOT_WIDTH: u32 = 250;

struct FogModes {
    /// Where half of a surface's colour is left.
    half_distance: f32,
    radial: bool,
    /// The one mode that all three panels show, if not one each.
    only: Option<FogChoice>,
    column: Mesh,
    bricks: u32,
    tiles: u32,
    font: Font,
}

impl Scene for FogModes {
    const NAME: &str = "fog";
    const ABOUT: &str = "Linear, exp and exp2 fog side by side, with their curves";
    const KEYS: &[(&str, &str)] =
        &[("Up Down", "thicker, thinner"), ("R", "planar or radial"), ("F", "one mode for all")];
    type Args = NoArgs;

    fn new(gl: &mut Context, _: NoArgs) -> anyhow::Result<Self> {
        Ok(Self {
            half_distance: 16.0,
            radial: false,
            only: None,
            column: column().mesh()?,
            bricks: textures::bricks(gl),
            tiles: textures::checker(gl),
            font: Font::new(gl),
        })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        let change = (input.axis(Key::Up, Key::Down) * frame.delta).exp();
        self.half_distance = (self.half_distance * change).clamp(2.0, FAR);
        self.radial ^= input.pressed(Key::Char('r'));
        if input.pressed(Key::Char('f')) {
            self.only = CHOICES[(self.choice() + 1) % CHOICES.len()].1;
        }
    }

    fn settings(&mut self, form: &mut Form) {
        let mut choice = self.choice();
        form.index("fog", &mut choice, CHOICES.map(|(name, _)| name.into()).into());
        self.only = CHOICES[choice].1;
        form.number("half fogged at", &mut self.half_distance, 2.0..=FAR, Scale::Ratios);
        form.switch("radial distance", &mut self.radial);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        gl.clear_color(0.09, 0.1, 0.13, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);

        let viewport = |gl: &mut Context, [x, y, width, height]: [u32; 4]| {
            gl.viewport(x as _, y as _, width as _, height as _);
            [width.max(1), height.max(1)]
        };
        let modes = [FogChoice::Linear, FogChoice::Exp, FogChoice::Exp2];
        for (place, mode) in (0..).zip(modes) {
            let (fog, formula) = fog_with_half_at(self.half_distance, self.only.unwrap_or(mode));
            let [road, plot] = layout(place, frame.size);

            gl.set_fog(if self.radial { fog.radial() } else { fog });
            gl.enable(Capability::Fog);
            let [width, height] = viewport(gl, road);
            self.draw_road(gl, frame.time, f64::from(width) / f64::from(height));

            // Fog is state like any other: off again, and the plot is untouched by it.
            gl.disable(Capability::Fog);
            let size = viewport(gl, plot);
            self.draw_plot(gl, size, &fog, &formula);
        }
    }

    fn status(&self) -> Vec<String> {
        vec![format!("{} distance", if self.radial { "radial" } else { "planar" })]
    }
}

/// The fog whose factor is one half at the distance `half`, and its equation.
fn fog_with_half_at(half: f32, mode: FogChoice) -> (Fog, String) {
    let (start, end) = (0.25 * half, 1.75 * half);
    let (exp, exp2) = (LN_2 / half, LN_2.sqrt() / half);
    match mode {
        FogChoice::Off => (Fog::exp(0.0, FOG_COLOR), "no fog: f = 1".into()),
        FogChoice::Linear => (
            Fog::linear(start, end, FOG_COLOR),
            format!("linear: f = ({end:.0} - z) / ({end:.0} - {start:.0})"),
        ),
        FogChoice::Exp => (Fog::exp(exp, FOG_COLOR), format!("exp: f = e^-({exp:.3} z)")),
        FogChoice::Exp2 => (Fog::exp2(exp2, FOG_COLOR), format!("exp2: f = e^-({exp2:.3} z)^2")),
    }
}

/// The viewports of a mode's road and plot: a column for each mode, or on a narrow screen a row.
fn layout(place: u32, [width, height]: [u32; 2]) -> [[u32; 4]; 2] {
    let gap = if place < 2 { 3 } else { 0 };
    if width >= 3 * PLOT_WIDTH {
        let (left, across, plot) = (width * place / 3, width / 3 - gap, height / 4);
        return [[left, plot, across, height - plot], [left, 0, across, plot]];
    }
    let (bottom, high) = (height * (2 - place) / 3 + gap, (height / 3).saturating_sub(gap));
    let road = width.saturating_sub(PLOT_WIDTH).max(width / 3);
    [[0, bottom, road, high], [road, bottom, width - road, high]]
}

impl FogModes {
    fn choice(&self) -> usize {
        CHOICES.iter().position(|&(_, only)| only == self.only).unwrap_or(0)
    }

    fn draw_road(&self, gl: &mut Context, time: f32, aspect: f64) {
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(62.0, aspect, 0.2, FAR.into());
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        let eye = vec3(0.3, 1.6, -(time * 1.5) % BAY);
        gl.look_at(eye, eye + vec3(0.0, 0.08, -1.0), Vec3::Y);

        // The sky has the fog's colour, so that what is far melts into it.
        gl.color(FOG_COLOR);
        gl.push_matrix();
        gl.translatef(0.0, 0.0, -0.8 * FAR);
        gl.rectf(-100.0 * FAR, -FAR, 100.0 * FAR, FAR);
        gl.pop_matrix();

        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Texture2D);

        // The ground is one quad. Fog is worked out for each pixel, so it needs no more vertices.
        gl.bind_texture(TextureTarget::Texture2D, self.tiles);
        gl.color3f(0.36, 0.42, 0.34);
        gl.begin(Primitive::Quads);
        for corner in [vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let Vec2 { x, y: z } = corner * 2.0 * FAR;
            gl.tex_coord2f(x / 2.0, z / 2.0);
            gl.vertex3f(x, 0.0, z);
        }
        gl.end();

        gl.bind_texture(TextureTarget::Texture2D, self.bricks);
        for bay in 0..=(FAR / BAY) as u32 {
            for x in [-6.5, -2.0, 2.0, 6.5] {
                gl.push_matrix();
                gl.translatef(x, 0.0, bay as f32 * -BAY);
                gl.draw_mesh(&self.column);
                gl.pop_matrix();
            }
        }
        gl.disable(Capability::Texture2D);
        gl.disable(Capability::DepthTest);
    }

    /// Plots [`Fog::factor`], which is the shader's equation on the CPU.
    fn draw_plot(&self, gl: &mut Context, size: [u32; 2], fog: &Fog, formula: &str) {
        pixel_projection(gl, size);
        let size = vec2(size[0] as f32, size[1] as f32);

        // Through pixel centres, so that the axes are sharp.
        let (origin, opposite) = (vec2(22.5, size.y - 22.5), vec2(size.x - 14.5, 30.5));
        let point = |z: f32, f: f32| (origin + (opposite - origin) * vec2(z / FAR, f)).extend(0.0);
        gl.color3f(0.5, 0.53, 0.6);
        gl.begin(Primitive::LineStrip);
        for (z, factor) in [(0.0, 1.0), (0.0, 0.0), (FAR, 0.0)] {
            gl.vertex(point(z, factor));
        }
        gl.end();
        self.font.draw(gl, [10.0, opposite.y - 6.0], "1");
        self.font.draw(gl, [10.0, origin.y], "0");
        self.font.draw(gl, [opposite.x - 42.0, origin.y + 4.0], &format!("z = {FAR}"));

        gl.color3f(1.0, 0.72, 0.3);
        gl.begin(Primitive::LineStrip);
        for z in (0..=160).map(|step| step as f32 / 160.0 * FAR) {
            gl.vertex(point(z, fog.factor(z)));
        }
        gl.end();
        self.font.draw(gl, [origin.x - 12.0, 8.0], formula);
    }
}

/// A brick shaft with a slab at each end.
fn column() -> Shape {
    let slab = |y| {
        let place = Mat4::from_translation(Vec3::Y * y) * Mat4::from_scale(vec3(0.5, 0.15, 0.5));
        Shape::cube().tiled(vec2(1.0, 0.25)).transformed(place)
    };
    Shape::lathe([16, 1], |v| vec2(0.38 - 0.06 * v, 4.5 * v))
        .tiled(vec2(3.0, 5.0))
        .join(slab(0.15))
        .join(slab(4.5))
        .painted(|_| vec4(0.85, 0.42, 0.28, 1.0))
        .shaded()
}

common::main!(FogModes);
