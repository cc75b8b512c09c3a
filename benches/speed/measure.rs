//! The measurements. Whatever is compared takes turns, round after round, in one process.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use measuring::Quartiles;
use serde::{Deserialize, Serialize};

use crate::Args;
use crate::driver_calls::DriverCalls;
use crate::sides::{Runner, Setup, Side, Workload};

const WARM_UP_FRAMES: usize = 4;
const LEAST_FRAMES: usize = 3;
/// Two pictures agree if no more than this share of their channels is further apart than that.
/// Edges may fall on another pixel, since the driver multiplies its matrices in another order.
const STRAY_SHARE: f64 = 0.002;
const TOLERANCE: u8 = 2;

/// Milliseconds per frame, with or without the drawing.
#[derive(Serialize, Deserialize)]
pub struct Timings {
    /// For each workload, a time for each of [`Args::sides`].
    pub workloads: Vec<(Workload, Vec<f64>)>,
    /// For each workload that can grow, how many times as long the Rust API takes over ten times as much.
    pub tenfold: Vec<(Workload, f64)>,
}

/// What a program pays once, in milliseconds.
#[derive(Serialize, Deserialize)]
pub struct FirstUse {
    /// From before the GL context is made to the end of the first frame.
    pub first_frame: f64,
    /// How much longer a frame takes for being the first in its state.
    pub variant: f64,
}

pub fn timings(args: &Args, pictures_show: bool) -> Result<Timings> {
    let compare = |workload| {
        eprintln!("{} {workload:?}", if pictures_show { "frame " } else { "submit" });
        let runners = args.sides().into_iter().map(|side| warmed_up(side, &args.setup(workload)));
        let mut runners = runners.collect::<Result<Vec<_>>>()?;
        if pictures_show {
            check_pictures(workload, &args.sides(), &runners)?;
        }
        Ok((workload, in_turns(&mut runners, args)?))
    };
    let grow = |workload| {
        let [small, large] =
            [1, 10].map(|scale| warmed_up(Side::Rust, &Setup { scale, ..args.setup(workload) }));
        let times = in_turns(&mut [small?, large?], args)?;
        Ok((workload, times[1] / times[0]))
    };
    let grown = args.workloads().into_iter().filter(|workload| workload.things() > 0);
    Ok(Timings {
        workloads: args.workloads().into_iter().map(compare).collect::<Result<_>>()?,
        tenfold: grown.map(grow).collect::<Result<_>>()?,
    })
}

/// What the layer asks of the driver in a warm frame of each workload.
pub fn driver_calls(args: &Args) -> Result<Vec<(Workload, DriverCalls)>> {
    let count = |workload| {
        let mut runner =
            warmed_up(Side::Rust, &Setup { is_counted: true, ..args.setup(workload) })?;
        // Each set of streams grows to its size in its own turn.
        (0..3 * WARM_UP_FRAMES).try_for_each(|_| runner.time_frame().map(drop))?;
        let mut drawn = Ok(0.0);
        let calls = DriverCalls::of(|| drawn = runner.time_frame());
        ensure!(calls.queries == 0, "a warm frame of {workload:?} asks the driver: {calls:?}");
        drawn.map(|_| (workload, calls))
    };
    args.workloads().into_iter().map(count).collect()
}

/// The size of the streaming buffers after frames of `world` with so many polygons.
pub fn stream_bytes(args: &Args) -> Result<Vec<(usize, usize)>> {
    let after = |scale| {
        let runner = warmed_up(Side::Rust, &Setup { scale, ..args.setup(Workload::World) })?;
        Ok((Workload::World.things() * scale, runner.stream_bytes))
    };
    [1, 10, 100].into_iter().map(after).collect()
}

/// Only the first context of a process pays for loading the driver, so call this in a fresh one.
pub fn first_use(args: &Args, side: Side) -> Result<FirstUse> {
    let start = Instant::now();
    let mut runner = Runner::new(side, &args.setup(Workload::Variants))?;
    runner.time_frame()?;
    let first_frame = start.elapsed().as_secs_f64() * 1e3;

    let mut median_of =
        |frames| (0..frames).map(|_| runner.time_frame()).collect::<Result<Vec<_>>>().map(median);
    let (new, seen) = (median_of(Workload::VARIANTS - 1)?, median_of(Workload::VARIANTS)?);
    Ok(FirstUse { first_frame, variant: new - seen })
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    Quartiles::of(samples).median
}

fn warmed_up(side: Side, setup: &Setup) -> Result<Runner> {
    let mut runner = Runner::new(side, setup)?;
    for _ in 0..WARM_UP_FRAMES {
        runner.time_frame()?;
    }
    Ok(runner)
}

/// For each runner, the best of its rounds' median frame times: noise only ever adds.
fn in_turns(runners: &mut [Runner], args: &Args) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; runners.len()];
    for _ in 0..args.rounds {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            runner.rewind()?;
            let (start, mut times) = (Instant::now(), Vec::new());
            while times.len() < LEAST_FRAMES
                || start.elapsed() < Duration::from_millis(args.milliseconds)
            {
                times.push(runner.time_frame()?);
            }
            *best = best.min(median(times));
        }
    }
    Ok(best)
}

fn check_pictures(workload: Workload, sides: &[Side], runners: &[Runner]) -> Result<()> {
    let reference = runners[0].picture()?;
    let drawn = reference.chunks(4).filter(|pixel| *pixel != &reference[..4]).count();
    ensure!(drawn > reference.len() / 4 / 50, "{workload:?} drew next to nothing");
    for (side, runner) in sides.iter().zip(runners).skip(1) {
        let strays = reference
            .iter()
            .zip(runner.picture()?)
            .filter(|(a, b)| a.abs_diff(*b) > TOLERANCE)
            .count();
        let share = strays as f64 / reference.len() as f64;
        ensure!(
            share <= STRAY_SHARE,
            "{workload:?} through {side:?}: {:.2} % differs from the driver's picture",
            share * 100.0
        );
    }
    Ok(())
}
