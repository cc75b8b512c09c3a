//! Plays a script on one side, and notes what can be observed.

use crate::common::{Gl, Reference, TOLERANCE, layer};
use crate::draw::UNITS;
use crate::nudge::Nudge;
use crate::script::{Script, Step};
use crate::{queries, workers};
use fixedgl::glam::Vec3;
use fixedgl::*;

pub const SIDE: u32 = 24;
pub const SIZE: [u32; 2] = [SIDE; 2];

/// How far a depth may be from the reference.
pub const DEPTH_TOLERANCE: f64 = 1e-5;

/// Numbers that all sides should agree on.
#[derive(Clone, PartialEq)]
pub struct Observation {
    pub what: String,
    pub values: Vec<f64>,
    pub tolerance: f64,
}

/// What a program of the script's own has and reads.
#[derive(Clone, Copy, Default)]
pub struct Stages {
    pub vertex: bool,
    pub fragment: bool,
    pub materials: bool,
    pub textures: bool,
    /// Whether its fragment shader reads the fog's distance.
    pub fog: bool,
}

/// The programs of a script, each with its name on one side. Fixed function has the name 0.
#[derive(Clone, Copy, Default)]
pub struct Programs {
    pub linked: [(u32, Stages); 2],
    pub in_use: (u32, Stages),
}

/// One side, as a script's calls see it.
pub struct Player<'a> {
    pub gl: &'a mut dyn Gl,
    pub nudge: Nudge,
    pub programs: Programs,
    flush_each_draw: bool,
    seen: Vec<Observation>,
}

impl<'a> Player<'a> {
    pub fn new(gl: &'a mut dyn Gl) -> Self {
        Self {
            gl,
            nudge: Nudge::default(),
            programs: Programs::default(),
            flush_each_draw: false,
            seen: Vec::new(),
        }
    }

    pub fn is_driver(&self) -> bool {
        self.gl.reference().is_some()
    }

    /// For calls that are made only on the driver.
    pub fn driver(&self) -> &Reference {
        self.gl.reference().expect("only the driver has stand-ins")
    }

    pub fn use_program(&mut self, slot: Option<usize>) {
        self.programs.in_use = slot.map(|slot| self.programs.linked[slot]).unwrap_or_default();
        self.gl.use_linked(self.programs.in_use.0);
    }

    pub fn observe<T: Into<f64>>(
        &mut self,
        what: impl Into<String>,
        values: impl IntoIterator<Item = T>,
        tolerance: f64,
    ) {
        let values = values.into_iter().map(T::into).collect();
        self.seen.push(Observation { what: what.into(), values, tolerance });
    }

    /// Starts a projection matrix.
    pub fn load_nudge(&mut self) {
        self.gl.load_identity();
        let Vec3 { x, y, z } = self.nudge.shift / 128.0 * 2.0 / SIDE as f32;
        self.gl.translatef(x, y, z);
        self.gl.rotatef(y.to_degrees() / 2.0, 0.0, 0.0, 1.0);
        self.gl.scalef(1.0 + x / 2.0, 1.0 + x / 2.0, 1.0);
    }

    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Call(call) => (call.run)(self),
            Step::Fragments(fragments) => fragments.all().for_each(|call| (call.run)(self)),
            Step::Draw(draw) => draw.play(self.gl),
            Step::List { name, mode, steps } => {
                self.gl.new_list(*name, *mode);
                steps.iter().for_each(|step| self.step(step));
                self.gl.end_list();
            }
            Step::CallList(name) => self.gl.call_list(*name),
        }
        if self.flush_each_draw && !matches!(step, Step::Call(_)) {
            self.gl.flush();
        }
    }

    /// What comes before every script.
    pub fn begin(&mut self) {
        // A coordinate of exactly 0 lies on the border between two texels.
        UNITS.into_iter().for_each(|unit| self.gl.multi_tex_coord2f(unit, 0.31, 0.57));
        self.gl.matrix_mode(MatrixMode::Projection);
        self.load_nudge();
        self.gl.matrix_mode(MatrixMode::Modelview);
    }

    /// Plays groups of steps, noting the error that each leaves.
    fn play<'s>(&mut self, groups: impl IntoIterator<Item = &'s [Step]>) {
        self.begin();
        for (index, group) in groups.into_iter().enumerate() {
            group.iter().for_each(|step| self.step(step));
            let error = self.gl.error().map_or(0, GlEnum::to_gl);
            self.observe(format!("the error of step {index}"), [error], 0.0);
        }
    }

    /// Observes the answers to queries, and then the three buffers.
    fn finish(mut self, answers: Vec<queries::Answer>) -> Vec<Observation> {
        for (query, values) in answers {
            let largest = values.iter().fold(1.0, |largest: f64, value| largest.max(value.abs()));
            self.observe(format!("{query:X?}"), values, 1e-4 * largest);
        }
        self.gl.set_pixel_transfer(PixelTransfer::default());
        let mut read = |format, ty, bytes_per_pixel| {
            let mut bytes = vec![0; bytes_per_pixel * (SIDE * SIDE) as usize];
            self.gl.read_pixels([0, 0], SIZE, PixelsMut::new(format, ty, &mut bytes));
            bytes
        };
        let depths = read(PixelFormat::DepthComponent, PixelType::Float, 4);
        let stencil = read(PixelFormat::StencilIndex, PixelType::UnsignedByte, 1);
        let colors = read(PixelFormat::Rgba, PixelType::UnsignedByte, 4);
        self.observe("depth", bytemuck::pod_collect_to_vec::<u8, f32>(&depths), DEPTH_TOLERANCE);
        self.observe("stencil", stencil, 0.0);
        self.observe("colour", colors, TOLERANCE.into());
        self.seen
    }
}

/// What the layer makes of `script`, and what it then says of its state.
pub fn on_layer(
    script: &Script,
    api: Api,
    flush_each_draw: bool,
) -> (Vec<Observation>, Vec<queries::Answer>) {
    let gl: &mut Context = &mut layer(SIZE, api);
    let mut player = Player { flush_each_draw, ..Player::new(gl) };
    player.play(script.0.chunks(1));
    let seen = player.seen;
    let answers = queries::survey(gl);
    (Player { seen, ..Player::new(gl) }.finish(answers.clone()), answers)
}

pub fn on_driver(
    groups: &[Vec<Step>],
    nudge: Nudge,
    questions: &[queries::Answer],
) -> Vec<Observation> {
    workers::in_reference(|| {
        let mut reference = Reference::new(SIZE);
        let mut player = Player { nudge, ..Player::new(&mut reference) };
        player.play(groups.iter().map(Vec::as_slice));
        let seen = player.seen;
        let answers = queries::ask(&reference, questions);
        Player { seen, ..Player::new(&mut reference) }.finish(answers)
    })
}
