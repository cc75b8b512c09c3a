//! Depth cueing: a crystal is easier to read when its far atoms sink into the background.
//!
//! `DepthCue::apply` is the whole effect. Switch it off to see the depth go.

use common::{Form, Frame, Input, Key, Scale, Scene, shapes::Shape};
use fixedgl::{
    Capability, ClearMask, Context, Face, LightParameter, MaterialParameter, MatrixMode, Mesh,
    fade::DepthCue,
    glam::{IVec3, Mat4, Quat, Vec3, ivec3, vec3, vec4},
};

/// From the camera to the middle of the crystal.
const DISTANCE: f32 = 30.0;
const COLORS: [Vec3; 4] =
    [vec3(0.03, 0.05, 0.12), vec3(0.96, 0.95, 0.92), vec3(0.3, 0.06, 0.1), vec3(0.1, 0.35, 0.4)];

#[derive(clap::Args)]
struct Args {
    /// Where cueing begins; the crystal's middle is 30 away
    #[arg(long, value_name = "DISTANCE", default_value_t = 21.0)]
    near: f32,
    /// Where only the cue colour is left
    #[arg(long, value_name = "DISTANCE", default_value_t = 35.0)]
    far: f32,
    /// The cue colour, with channels from 0 to 1
    #[arg(long, num_args = 3, value_names = ["R", "G", "B"], action = clap::ArgAction::Set, default_values_t = COLORS[0].to_array())]
    color: Vec<f32>,
}

struct Crystal {
    cue: DepthCue,
    cueing: bool,
    lattice: Mesh,
}

/// A ball of zinc blende: each zinc atom is bonded to four of sulphur.
fn lattice() -> Shape {
    const BONDS: [IVec3; 4] =
        [ivec3(1, 1, 1), ivec3(1, -1, -1), ivec3(-1, 1, -1), ivec3(-1, -1, 1)];
    let inside = |site: &IVec3| site.length_squared() <= 75;
    let place = |shape: &Shape, scale: Vec3, turn: Quat, site: IVec3, color: Vec3| {
        let matrix = Mat4::from_scale_rotation_translation(scale, turn, site.as_vec3());
        shape.clone().transformed(matrix).painted(|_| color.extend(1.0))
    };
    let (ball, stick) = (Shape::sphere(14, 8), Shape::lathe([6, 1], |height| [1.0, height].into()));

    let mut parts = Vec::new();
    let cells = (0..11 * 11 * 11).map(|cell| ivec3(cell % 11, cell / 11 % 11, cell / 121) - 5);
    for zinc in cells.filter(|cell| cell.element_sum() % 2 == 0).map(|cell| cell * 2) {
        for (site, radius, color) in
            [(zinc, 0.42, vec3(0.3, 0.65, 1.0)), (zinc + 1, 0.52, vec3(1.0, 0.72, 0.2))]
        {
            if inside(&site) {
                parts.push(place(&ball, Vec3::splat(radius), Quat::IDENTITY, site, color));
            }
        }
        for bond in BONDS.into_iter().filter(|&bond| inside(&zinc) && inside(&(zinc + bond))) {
            let (along, length) = bond.as_vec3().normalize_and_length();
            let turn = Quat::from_rotation_arc(Vec3::Y, along);
            parts.push(place(&stick, vec3(0.1, length, 0.1), turn, zinc, Vec3::splat(0.8)));
        }
    }
    parts.into_iter().fold(Shape::default(), Shape::join)
}

impl Scene for Crystal {
    const NAME: &str = "depth_cue";
    const ABOUT: &str = "A turning crystal whose far atoms sink into the background";
    const KEYS: &[(&str, &str)] = &[
        ("Left Right", "near"),
        ("Down Up", "far"),
        ("C", "next colour"),
        ("Space", "cueing on or off"),
    ];
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> anyhow::Result<Self> {
        for capability in [
            Capability::DepthTest,
            Capability::CullFace,
            Capability::Lighting,
            Capability::Light0,
            Capability::ColorMaterial,
        ] {
            gl.enable(capability);
        }
        gl.light(0, LightParameter::Position(vec4(-0.4, 0.6, 1.0, 0.0)));
        gl.material(Face::Front, MaterialParameter::Specular(vec4(0.5, 0.5, 0.5, 1.0)));
        gl.material(Face::Front, MaterialParameter::Shininess(24.0));
        let cue = DepthCue::new(args.near, args.far, Vec3::from_slice(&args.color))?;
        Ok(Self { cue, cueing: true, lattice: lattice().mesh()? })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        self.cueing ^= input.pressed(Key::Space);
        // The cue refuses to let near pass far, and that is all the limit they need.
        let step = |less, more| input.axis(less, more) * frame.delta * 8.0;
        let _ = self.cue.set_near(self.cue.near() + step(Key::Left, Key::Right));
        let _ = self.cue.set_far(self.cue.far() + step(Key::Down, Key::Up));
        if input.pressed(Key::Char('c')) {
            let next =
                COLORS.iter().position(|&color| color == self.cue.color()).map_or(0, |now| now + 1);
            self.cue.set_color(COLORS[next % COLORS.len()]).expect("the colours are in range");
        }
    }

    fn settings(&mut self, form: &mut Form) {
        let (mut near, mut far, mut color) = (self.cue.near(), self.cue.far(), self.cue.color());
        form.switch("cueing", &mut self.cueing);
        // One distance pushes the other along.
        if form.number("near", &mut near, 0.0..=59.0, Scale::Steps(0.1)) {
            far = far.max(near + 1.0);
        }
        if form.number("far", &mut far, 1.0..=60.0, Scale::Steps(0.1)) {
            near = near.min(far - 1.0);
        }
        form.color("colour", &mut color);
        self.cue = DepthCue::new(near, far, color).unwrap_or(self.cue);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        let [red, green, blue] = self.cue.color().into();
        gl.clear_color(red, green, blue, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(37.0, frame.aspect(), 10.0, 50.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.translatef(0.0, 0.0, -DISTANCE);
        gl.rotatef(32.0 + frame.time * 10.0, 0.15, 1.0, 0.05);

        if self.cueing {
            self.cue.apply(gl);
        } else {
            gl.disable(Capability::Fog);
        }
        gl.draw_mesh(&self.lattice);
    }

    fn status(&self) -> Vec<String> {
        let (near, far, color) = (self.cue.near(), self.cue.far(), self.cue.color());
        let settings = format!("near {near:.1}, far {far:.1}, colour {color:.2}");
        vec![if self.cueing { settings } else { "cueing off".into() }]
    }
}

common::main!(Crystal);
