//! What distance fading saves on a whole frame, and how its queue scales. docs/fades.md has the
//! figures.
//!
//! ```text
//! cargo bench --bench distance_fade
//! ```

#[path = "../examples/distance_fade/forest.rs"]
mod forest;
#[path = "../examples/distance_fade/models.rs"]
mod models;

use std::{hint::black_box, time::Instant};

use anyhow::Result;
use fixedgl::{
    Api, Headless,
    fade::{Body, DistanceFade, FadeQueue, FadingObject},
    glam::{Vec2, Vec3},
};
use measuring::Quartiles;

use forest::Forest;

const OBJECTS: u32 = 10_000;
const SIZE: [u32; 2] = [960, 600];
/// Moments of the flight, two seconds apart, which make up one lap.
const FRAMES: u32 = 45;

fn seconds_for<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// Draws each moment with fading off and then on, so that both see the same machine.
fn time_the_forest() -> Result<()> {
    let [width, height] = SIZE;
    let mut gl = Headless::new(width, height, Api::Core)?;
    let mut forest = Forest::new(&mut gl, OBJECTS)?;
    println!(
        "{OBJECTS} objects, {width}x{height}, {}; medians of {FRAMES} frames\n",
        gl.renderer()
    );

    let mut lap = || -> Vec<_> {
        let mut frame = |time: f32, fading: bool| {
            forest.set_fading(fading);
            let (seconds, (counts, stats)) = seconds_for(|| {
                let counts = forest.draw(&mut gl, time, f64::from(width) / f64::from(height));
                gl.finish();
                (counts, gl.end_frame())
            });
            [seconds * 1e3, counts.drawn as f64, counts.fading as f64, stats.draw_calls as f64]
        };
        (0..FRAMES)
            .map(|moment| [false, true].map(|fading| frame(moment as f32 * 2.0, fading)))
            .collect()
    };
    let (_warm_up, frames) = (lap(), lap());

    println!("| Fading | Frame | Drawn | Of those, fading | Draw calls |\n|---|---|---|---|---|");
    for (side, name) in ["off", "on"].into_iter().enumerate() {
        let [time, drawn, fading, calls] = [0, 1, 2, 3]
            .map(|column| Quartiles::of(frames.iter().map(|pair| pair[side][column])).median);
        println!("| {name} | {time:.1} ms | {drawn} | {fading} | {calls} |");
    }
    let Quartiles { low, median, high } =
        Quartiles::of(frames.iter().map(|[off, on]| off[0] / on[0]));
    println!(
        "\nWith fading on, a frame is {median:.2} times as fast (quartiles {low:.2} and {high:.2}).\n"
    );
    Ok(())
}

/// The worst case: every object is fading, and they come in no order.
fn time_the_queue() -> Result<()> {
    let (fade, mut random) = (DistanceFade::new(0.0, 4.0)?, fastrand::Rng::with_seed(1));
    println!("| Objects | `arrange` | Per n log₂ n |\n|---|---|---|");
    for count in [100_u32, 1000, 10_000, 100_000] {
        let mut place = || FadingObject::new([random.f32(), random.f32(), 0.0], fade, Body::Solid);
        let mut objects: Vec<_> = (0..count).map(|_| place()).collect();
        let mut queue = FadeQueue::new();
        // A new viewpoint each time, so that the processor cannot learn the order.
        let seconds = Quartiles::of((0..101_u8).map(|turn| {
            let eye: Vec3 = Vec2::from_angle(turn.into()).extend(1.0);
            let (seconds, counts) =
                seconds_for(|| queue.arrange(eye, objects.iter_mut().enumerate()));
            assert_eq!(counts.fading, objects.len());
            seconds
        }))
        .median;
        let steps = f64::from(count) * f64::from(count).log2();
        println!("| {count} | {:.1} µs | {:.2} ns |", seconds * 1e6, seconds * 1e9 / steps);
    }
    Ok(())
}

fn main() -> Result<()> {
    time_the_forest()?;
    time_the_queue()
}
