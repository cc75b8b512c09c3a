//! The two sweeps. Within a case the methods take turns frame by frame, so that drift hits all alike.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fixedgl::{Context, FadeMethod, Mesh};
use measuring::Quartiles;

use super::Host;
use super::scene::{METHODS, backdrop, ball, begin_frame, place};

const VERTEX_COUNTS: [u32; 7] = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const OBJECT_COUNTS: [u32; 7] = [1, 3, 10, 30, 100, 300, 1_000];
const VERTICES_OF_MANY: u32 = 1_000;

/// The first round compiles and uploads, and gives the pictures; the second lets buffers settle.
const WARM_UP_ROUNDS: u32 = 2;
const LEAST_ROUNDS: u32 = 9;
const LEAST_TIME: Duration = Duration::from_millis(500);
const TOLERANCE: u8 = 2;

#[derive(Clone, Copy)]
pub struct Case {
    pub objects: u32,
    /// Of each object.
    pub vertices: u32,
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} x {} vertices", self.objects, self.vertices)
    }
}

/// One method in one case.
pub struct Timing {
    /// Applying the fade and uploading for it, without the drawing.
    pub fade_cpu_ms: Quartiles,
    /// From the clear to the end of `finish`.
    pub frame_ms: Quartiles,
    pub uploaded_bytes: usize,
}

pub struct Row {
    /// In the order of [`METHODS`].
    pub timings: [Timing; 3],
    /// The largest difference between the methods' pictures, in 255ths.
    pub difference: u8,
}

/// Cases that differ in one count.
pub struct Sweep {
    pub title: String,
    /// What is counted.
    pub unit: &'static str,
    pub rows: Vec<(u32, Row)>,
}

pub struct Results {
    pub renderer: String,
    pub size: [u32; 2],
    /// That of one object first.
    pub sweeps: Vec<Sweep>,
}

struct Sample {
    fade_cpu: Duration,
    frame: Duration,
    uploaded_bytes: usize,
}

impl Results {
    pub(super) fn measure(
        host: &mut impl Host,
        size: [u32; 2],
        with_many_objects: bool,
    ) -> Result<Self> {
        if cfg!(debug_assertions) {
            eprintln!("this is a debug build; for figures that mean something, add --release");
        }
        let renderer = host.gl().renderer().to_owned();
        let (total, mut number) =
            (VERTEX_COUNTS.len() + usize::from(with_many_objects) * OBJECT_COUNTS.len(), 0);
        let mut sweep =
            |title: &str, unit, counts: &[u32], case: fn(u32) -> Case| -> Result<Sweep> {
                let row = |&count: &u32| {
                    number += 1;
                    eprintln!("[{number:2}/{total}] {}", case(count));
                    Ok((count, measure(host, size, case(count))?))
                };
                Ok(Sweep {
                    title: title.to_owned(),
                    unit,
                    rows: counts.iter().map(row).collect::<Result<_>>()?,
                })
            };
        let mut sweeps = vec![sweep("One object", "vertices", &VERTEX_COUNTS, |vertices| Case {
            objects: 1,
            vertices,
        })?];
        if with_many_objects {
            let title = format!("Objects of {VERTICES_OF_MANY} vertices");
            sweeps.push(sweep(&title, "objects", &OBJECT_COUNTS, |objects| Case {
                objects,
                vertices: VERTICES_OF_MANY,
            })?);
        }
        Ok(Self { renderer, size, sweeps })
    }
}

fn measure(host: &mut impl Host, size: [u32; 2], case: Case) -> Result<Row> {
    let (shape, backdrop) = (ball(case.vertices), backdrop()?);
    let meshes = (0..case.objects).map(|_| shape.mesh()).collect::<Result<Vec<_>, _>>()?;

    let mut pictures = Vec::new();
    for round in 0..WARM_UP_ROUNDS {
        for (method, name) in METHODS {
            let gl = host.gl();
            draw(gl, size, &backdrop, &meshes, method, round);
            ensure!(gl.fade_method_used() == Some(method), "the {name} method did not run");
            if round == 0 {
                pictures.push(gl.read_rgba([0, 0], size)?);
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

    let mut samples: [Vec<Sample>; 3] = Default::default();
    let start = Instant::now();
    for round in (WARM_UP_ROUNDS..)
        .take_while(|&round| round < WARM_UP_ROUNDS + LEAST_ROUNDS || start.elapsed() < LEAST_TIME)
    {
        host.pause(case)?;
        // Each method goes first in its turn.
        for index in (round as usize..).take(3).map(|index| index % 3) {
            samples[index].push(draw(host.gl(), size, &backdrop, &meshes, METHODS[index].0, round));
        }
    }
    let timings = samples.map(|samples| {
        let milliseconds = |time: fn(&Sample) -> Duration| {
            Quartiles::of(samples.iter().map(|sample| time(sample).as_secs_f64() * 1e3))
        };
        Timing {
            fade_cpu_ms: milliseconds(|sample| sample.fade_cpu),
            frame_ms: milliseconds(|sample| sample.frame),
            uploaded_bytes: Quartiles::of(samples.iter().map(|sample| sample.uploaded_bytes as f64))
                .median as usize,
        }
    });
    Ok(Row { timings, difference })
}

/// One frame, in which each object has an alpha that it did not have in the round before.
fn draw(
    gl: &mut Context,
    size: [u32; 2],
    backdrop: &Mesh,
    meshes: &[Mesh],
    method: FadeMethod,
    round: u32,
) -> Sample {
    let count = meshes.len() as u32;
    let rows = (count * size[1] / size[0]).isqrt().clamp(1, count);
    let columns = count.div_ceil(rows);

    let frame_start = Instant::now();
    begin_frame(gl, backdrop, size, [columns, rows]);
    gl.set_fade_method(method);
    // What any frame pays for its first draw stays out of the fade's time.
    gl.upload();

    let fade_start = Instant::now();
    for (index, mesh) in (0..).zip(meshes) {
        place(gl, [index % columns, index / columns]);
        gl.set_alpha_scale(0.25 + ((round + index) * 37 + 50) as f32 % 100.0 / 150.0);
        gl.draw_mesh(mesh);
    }
    gl.upload();
    let fade_cpu = fade_start.elapsed();

    gl.finish();
    let frame = frame_start.elapsed();
    Sample { fade_cpu, frame, uploaded_bytes: gl.end_frame().bytes_uploaded }
}
