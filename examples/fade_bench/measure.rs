//! The timing. Within a case the methods take turns frame by frame, so that drift hits all alike.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use fixedgl::{Context, FadeMethod, Headless, Mesh};
use measuring::Quartiles;

use crate::case::{Case, Series};
use crate::gpu_timer::GpuTimer;
use crate::model::ball;
use crate::route::{Object, Route};
use crate::scene::{METHODS, backdrop, begin_frame, place};

/// The first round compiles and uploads, and gives the pictures; the second lets buffers settle.
const WARM_UP_ROUNDS: u32 = 2;
const LEAST_ROUNDS: u32 = 9;
const LEAST_TIME: Duration = Duration::from_millis(500);
const TOLERANCE: u8 = 2;

/// Where the frames are drawn.
pub trait Host {
    fn gl(&mut self) -> &mut Context;

    /// Called between timed frames. An error ends the benchmark.
    fn pause(&mut self, _case: &Case) -> Result<()> {
        Ok(())
    }
}

impl Host for Headless {
    fn gl(&mut self) -> &mut Context {
        self
    }
}

/// One method in one case.
pub struct Timing {
    /// Applying the fade and uploading for it, without the drawing.
    pub fade_cpu_ms: Quartiles,
    /// From the clear to the end of `finish`.
    pub frame_ms: Quartiles,
    /// The same frame by the driver's timer, if it has one.
    pub gpu_ms: Option<Quartiles>,
    pub uploaded_bytes: usize,
}

pub struct Row {
    pub case: Case,
    /// In the order of [`METHODS`].
    pub timings: [Timing; 3],
    /// The largest difference between the methods' pictures, in 255ths.
    pub difference: u8,
}

/// A [`Series`], measured.
pub struct Sweep {
    pub title: String,
    /// What is counted.
    pub unit: &'static str,
    pub rows: Vec<(u32, Row)>,
}

pub struct Results {
    pub renderer: String,
    pub size: [u32; 2],
    pub route: Route,
    pub sweeps: Vec<Sweep>,
}

struct Sample {
    fade_cpu: Duration,
    frame: Duration,
    gpu: Option<Duration>,
    uploaded_bytes: usize,
}

/// What stays the same through all cases.
struct Bench {
    size: [u32; 2],
    route: Route,
    backdrop: Mesh,
    timer: Option<GpuTimer>,
}

impl Results {
    pub fn measure(
        host: &mut impl Host,
        size: [u32; 2],
        route: Route,
        all: Vec<Series>,
    ) -> Result<Self> {
        if cfg!(debug_assertions) {
            eprintln!("this is a debug build; for figures that mean something, add --release");
        }
        let bench = Bench { size, route, backdrop: backdrop()?, timer: GpuTimer::new(host.gl()) };
        let (total, mut number) = (all.iter().map(|series| series.cases.len()).sum::<usize>(), 0);
        let mut sweeps = Vec::new();
        for Series { title, unit, cases } in all {
            let rows = cases.into_iter().map(|(count, case)| {
                number += 1;
                eprintln!("[{number:2}/{total}] {case}");
                Ok((count, bench.measure(host, case)?))
            });
            sweeps.push(Sweep { title, unit, rows: rows.collect::<Result<_>>()? });
        }
        Ok(Self { renderer: host.gl().renderer().to_owned(), size, route, sweeps })
    }
}

impl Bench {
    fn measure(&self, host: &mut impl Host, case: Case) -> Result<Row> {
        let (shape, copies) = match &case.model {
            Some(model) => (Rc::clone(model), 1),
            None => (Rc::new(ball(case.vertices)), case.objects),
        };
        let objects = (0..copies).map(|_| self.route.prepare(host.gl(), &shape));
        let objects = objects.collect::<Result<Vec<_>>>()?;
        let difference = self.warm_up(host.gl(), &case, &objects)?;

        let mut samples: [Vec<Sample>; 3] = Default::default();
        let start = Instant::now();
        let goes_on =
            |&round: &u32| round < WARM_UP_ROUNDS + LEAST_ROUNDS || start.elapsed() < LEAST_TIME;
        for round in (WARM_UP_ROUNDS..).take_while(goes_on) {
            host.pause(&case)?;
            // Each method goes first in its turn.
            for index in (round as usize..).take(3).map(|index| index % 3) {
                samples[index].push(self.draw(host.gl(), &case, &objects, METHODS[index].0, round));
            }
        }
        objects.into_iter().for_each(|object| object.delete(host.gl()));
        Ok(Row { case, timings: samples.map(|samples| Timing::of(&samples)), difference })
    }

    /// Checks that each method runs and gives the same picture, and tells how nearly.
    fn warm_up(&self, gl: &mut Context, case: &Case, objects: &[Object]) -> Result<u8> {
        let mut pictures = Vec::new();
        for round in 0..WARM_UP_ROUNDS {
            for (method, name) in METHODS {
                self.draw(gl, case, objects, method, round);
                if let Some(misuse) = gl.get_error() {
                    bail!("cannot draw {case}: {misuse}");
                }
                ensure!(gl.fade_method_used() == Some(method), "the {name} method did not run");
                if round == 0 {
                    pictures.push(gl.read_rgba([0, 0], self.size)?);
                }
            }
        }
        let differences = (0..3).flat_map(|at| {
            pictures[at].iter().zip(&pictures[(at + 1) % 3]).map(|(a, b)| a.abs_diff(*b))
        });
        let difference = differences.max().unwrap_or(0);
        ensure!(
            difference <= TOLERANCE,
            "with {case}, the methods' pictures differ by {difference}/255"
        );
        Ok(difference)
    }

    /// One frame, in which each object has an alpha that it did not have in the round before.
    fn draw(
        &self,
        gl: &mut Context,
        case: &Case,
        objects: &[Object],
        method: FadeMethod,
        round: u32,
    ) -> Sample {
        let (count, [width, height]) = (case.objects, self.size);
        let rows = (count * height / width).isqrt().clamp(1, count);
        let columns = count.div_ceil(rows);

        self.timer.iter().for_each(|timer| timer.start(gl));
        let frame_start = Instant::now();
        begin_frame(gl, &self.backdrop, self.size, [columns, rows]);
        gl.set_fade_method(method);
        // What any frame pays for its first draw stays out of the fade's time.
        gl.upload();

        let fade_start = Instant::now();
        for (index, object) in (0..count).zip(objects.iter().cycle()) {
            place(gl, [index % columns, index / columns]);
            // In 255ths, so that no method rounds it: a model's layers would add up the differences.
            gl.set_alpha_scale((64 + ((round + index) * 63 + 85) % 170) as f32 / 255.0);
            object.draw(gl);
        }
        gl.upload();
        let fade_cpu = fade_start.elapsed();

        self.timer.iter().for_each(|timer| timer.stop(gl));
        gl.finish();
        let frame = frame_start.elapsed();
        let gpu = self.timer.as_ref().and_then(|timer| timer.elapsed(gl));
        Sample { fade_cpu, frame, gpu, uploaded_bytes: gl.end_frame().bytes_uploaded }
    }
}

impl Timing {
    fn of(samples: &[Sample]) -> Self {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        let each = |figure: &dyn Fn(&Sample) -> f64| Quartiles::of(samples.iter().map(figure));
        let gpu: Option<Vec<_>> =
            samples.iter().map(|sample| sample.gpu.map(milliseconds)).collect();
        Self {
            fade_cpu_ms: each(&|sample| milliseconds(sample.fade_cpu)),
            frame_ms: each(&|sample| milliseconds(sample.frame)),
            gpu_ms: gpu.map(Quartiles::of),
            uploaded_bytes: each(&|sample| sample.uploaded_bytes as f64).median as usize,
        }
    }
}
