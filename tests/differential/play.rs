//! Plays a script on each side, and compares what can be observed.

use super::draw::UNITS;
use super::queries;
use super::rules::Tally;
use super::script::{Script, Step};
use crate::common::{Gl, Picture, Reference, TOLERANCE, apis, layer};
use fixedgl::glam::{Vec3, vec3};
use fixedgl::*;

pub const SIDE: u32 = 24;
const SIZE: [u32; 2] = [SIDE; 2];

/// A change so small that only what hangs on rounding can show it.
#[derive(Clone, Copy, Default)]
pub struct Nudge {
    /// How far the picture moves, in steps of twice the grid of 1/256 pixel that vertices are snapped
    /// to. It is also turned and scaled, by half as much at its edge.
    shift: Vec3,
    /// What is added to each texel, since drivers filter some formats in 8 bits and some in floats.
    pub texels: i8,
}

/// The driver plays a script as it is, and while the layer differs, with each of these in turn.
const NUDGES: [Nudge; 7] = [
    Nudge { shift: Vec3::ZERO, texels: 0 },
    Nudge { shift: vec3(1.0, 0.4, 0.02), texels: 0 },
    Nudge { shift: vec3(-1.0, -0.4, -0.02), texels: 0 },
    Nudge { shift: vec3(-0.4, 1.0, 0.02), texels: 0 },
    Nudge { shift: vec3(0.4, -1.0, -0.02), texels: 0 },
    Nudge { shift: Vec3::ZERO, texels: 1 },
    Nudge { shift: Vec3::ZERO, texels: -1 },
];

/// Numbers that all sides should agree on.
#[derive(Clone, PartialEq)]
pub struct Observation {
    what: String,
    values: Vec<f64>,
    tolerance: f64,
}

/// One side, as a script's calls see it.
pub struct Player<'a> {
    pub gl: &'a mut dyn Gl,
    pub is_driver: bool,
    pub nudge: Nudge,
    flush_each_draw: bool,
    seen: Vec<Observation>,
}

impl<'a> Player<'a> {
    pub fn new(gl: &'a mut dyn Gl) -> Self {
        Self {
            gl,
            is_driver: false,
            nudge: Nudge::default(),
            flush_each_draw: false,
            seen: Vec::new(),
        }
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
            Step::Fragments(fragments) => (fragments.call.run)(self),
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

    /// Plays groups of steps, noting the error that each leaves.
    fn play<'s>(&mut self, groups: impl IntoIterator<Item = Vec<&'s Step>>) {
        // A coordinate of exactly 0 lies on the border between two texels.
        UNITS.into_iter().for_each(|unit| self.gl.multi_tex_coord2f(unit, 0.31, 0.57));
        self.gl.matrix_mode(MatrixMode::Projection);
        self.load_nudge();
        self.gl.matrix_mode(MatrixMode::Modelview);
        for (index, group) in groups.into_iter().enumerate() {
            group.into_iter().for_each(|step| self.step(step));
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
        self.observe("depth", bytemuck::pod_collect_to_vec::<u8, f32>(&depths), 1e-3);
        self.observe("stencil", stencil, 0.0);
        self.observe("colour", colors, TOLERANCE.into());
        self.seen
    }
}

fn on_layer(
    script: &Script,
    api: Api,
    flush_each_draw: bool,
) -> (Vec<Observation>, Vec<queries::Answer>) {
    let gl: &mut Context = &mut layer(SIZE, api);
    let mut player = Player { flush_each_draw, ..Player::new(gl) };
    player.play(script.0.iter().map(|step| vec![step]));
    let seen = player.seen;
    let answers = queries::survey(gl);
    (Player { seen, ..Player::new(gl) }.finish(answers.clone()), answers)
}

fn on_driver(script: &Script, nudge: Nudge, questions: &[queries::Answer]) -> Vec<Observation> {
    let mut reference = Reference::new(SIZE);
    let mut player = Player { is_driver: true, nudge, ..Player::new(&mut reference) };
    player.play(script.unlisted());
    let seen = player.seen;
    let answers = queries::ask(&reference, questions);
    Player { seen, ..Player::new(&mut reference) }.finish(answers)
}

/// A difference between the layer and what it was compared with.
pub struct Fault {
    pub comparison: Comparison,
    found: Observation,
    expected: Observation,
    /// The indices of the values that differ.
    wrong: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    WithDriver(Api),
    WithFlushed(Api),
}

impl Comparison {
    pub fn api(self) -> Api {
        let (Self::WithDriver(api) | Self::WithFlushed(api)) = self;
        api
    }
}

impl Fault {
    pub fn describe(&self, seed: u64) -> String {
        let Self { comparison, found, expected, wrong } = self;
        let per_pixel = found.values.len() / (SIDE * SIDE) as usize;
        let pixel = wrong[0].checked_div(per_pixel);
        let shown =
            pixel.map_or(0..wrong[0] + 8, |pixel| pixel * per_pixel..(pixel + 1) * per_pixel);
        let [ours, theirs] =
            [found, expected].map(|side| side.values.get(shown.clone()).unwrap_or(&side.values));
        let (count, what) = (wrong.len(), &found.what);
        let mut text =
            format!("{comparison:?}: {count} values of {what} differ: {ours:?}, not {theirs:?}");
        if let Some(pixel) = pixel {
            text += &format!(" at ({}, {})", pixel as u32 % SIDE, pixel as u32 / SIDE);
        }
        if per_pixel == 4 {
            let [ours, theirs] = [found, expected]
                .map(|side| Picture::new(SIZE, side.values.iter().map(|&it| it as u8).collect()));
            text += &format!(
                "; see {}",
                ours.save_beside(&theirs, TOLERANCE, &format!("seed-{seed}")).display()
            );
        }
        text
    }
}

/// The last observation with values beyond the tolerance of the first of `runs`. A value on which
/// the runs themselves disagree by more than that may lie anywhere among theirs.
fn first_fault(
    comparison: Comparison,
    seen: &[Observation],
    runs: &[Vec<Observation>],
) -> Option<Fault> {
    seen.iter().enumerate().rev().find_map(|(index, found)| {
        let expected = &runs[0][index];
        let tolerance =
            if matches!(comparison, Comparison::WithDriver(_)) { found.tolerance } else { 0.0 };
        let is_wrong = |&at: &usize| {
            let Some(&value) = found.values.get(at) else { return true };
            let others = runs.iter().filter_map(|run| run[index].values.get(at).copied());
            let Some(usual) = others.clone().next() else { return true };
            let [low, high] = [f64::min, f64::max].map(|outer| others.clone().fold(usual, outer));
            let [low, high] = if high - low > tolerance { [low, high] } else { [usual; 2] };
            !(low - tolerance..=high + tolerance).contains(&value)
        };
        let wrong: Vec<usize> =
            (0..found.values.len().max(expected.values.len())).filter(is_wrong).collect();
        (!wrong.is_empty()).then(|| Fault {
            comparison,
            found: found.clone(),
            expected: expected.clone(),
            wrong,
        })
    })
}

/// The driver's runs of one script, made when they are first needed.
#[derive(Default)]
struct DriverRuns(Vec<Vec<Observation>>);

impl DriverRuns {
    fn judge(&mut self, script: &Script, comparison: Comparison) -> Option<Fault> {
        let api = comparison.api();
        let (seen, questions) = on_layer(script, api, false);
        let mut fault = None;
        for (run, nudge) in NUDGES.into_iter().enumerate() {
            if run == self.0.len() {
                self.0.push(on_driver(script, nudge, &questions));
            }
            fault = first_fault(Comparison::WithDriver(api), &seen, &self.0[..=run]);
            if fault.is_none() {
                break;
            }
        }
        match comparison {
            Comparison::WithDriver(_) => fault,
            Comparison::WithFlushed(_) => {
                fault.or_else(|| first_fault(comparison, &seen, &[on_layer(script, api, true).0]))
            }
        }
    }
}

/// Makes one of the comparisons.
pub fn compare(script: &Script, comparison: Comparison) -> Option<Fault> {
    DriverRuns::default().judge(script, comparison)
}

/// Makes every comparison that applies to `script`.
pub fn check(script: &Script, suits_gles: bool, tally: &mut Tally) -> Option<Fault> {
    let mut runs = DriverRuns::default();
    let mut comparisons = Vec::from_iter(
        apis().filter(|&api| suits_gles || api != Api::Gles).map(Comparison::WithDriver),
    );
    if tally.scripts.is_multiple_of(4) {
        comparisons[0] = Comparison::WithFlushed(Api::Core);
    }
    tally.on_gles += comparisons.len() - 1;
    let fault = comparisons.into_iter().find_map(|comparison| runs.judge(script, comparison));
    let colors = &runs.0[0].last().expect("colour is observed").values;
    tally.scripts += 1;
    tally.blank += usize::from(colors.chunks(4).all(|pixel| pixel == &colors[..4]));
    tally.nudged += usize::from(runs.0.len() > 1);
    fault
}
