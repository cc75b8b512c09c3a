//! Times the three ways to fade a vertex-coloured mesh: a texture ramp, vertex alpha and a uniform.
//!
//! ```text
//! cargo run --release --example fade_bench -- [--json] [--plot FILE]
//! ```

mod measure;
mod plot;
mod report;
mod scene;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use common::desktop::{self, Options, Output};
use common::{Frame, Input, Key, Play, Player, Scene};
use fixedgl::winit::event::WindowEvent;
use fixedgl::{Api, Context, Headless, Window};
use measuring::Figure;

use measure::{Case, Results};
use scene::{Comparison, Progress};

#[derive(Parser)]
#[command(name = Comparison::NAME, about = Comparison::ABOUT)]
struct Args {
    /// Print the one-object sweep as JSON in place of the table; needs no window
    #[arg(long)]
    json: bool,
    /// Draw the results into this PNG or SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// Where the frames are drawn.
trait Host {
    fn gl(&mut self) -> &mut Context;

    /// Called between timed frames. An error ends the benchmark.
    fn pause(&mut self, _case: Case) -> Result<()> {
        Ok(())
    }
}

impl Host for Headless {
    fn gl(&mut self) -> &mut Context {
        self
    }
}

/// A window that shows the three methods and the progress until the benchmark is over.
struct Live {
    window: Box<Window>,
    player: Player<Comparison>,
    progress: Progress,
    time: f32,
    shown: Instant,
}

impl Host for Live {
    fn gl(&mut self) -> &mut Context {
        &mut self.window
    }

    fn pause(&mut self, case: Case) -> Result<()> {
        if self.shown.elapsed() < Duration::from_millis(200) {
            return Ok(());
        }
        let (is_open, mut input) = (self.window.poll(), Input::default());
        for event in self.window.events() {
            if let WindowEvent::KeyboardInput { event, .. } = event {
                desktop::record_key(&mut input, event);
            }
        }
        ensure!(is_open && !input.pressed(Key::Escape), "stopped before the end");

        self.time += std::mem::replace(&mut self.shown, Instant::now()).elapsed().as_secs_f32();
        self.progress.case.set(Some(case));
        let frame = still(self.time, self.window.size());
        self.player.play(&mut self.window, &input, &frame);
        self.window.swap_buffers()?;
        Ok(())
    }
}

fn still(time: f32, size: [u32; 2]) -> Frame {
    Frame { time, delta: 0.0, size }
}

fn run(Args { json, plot, options }: Args) -> Result<()> {
    let (size, time) = (options.size, options.time.unwrap_or(Comparison::POSTER_TIME));
    let player =
        |gl: &mut Context, progress| Player::<Comparison>::new(gl, progress, !options.no_overlay);
    let results = if json && options.screenshot.is_none() {
        let api = if options.gles { Api::Gles } else { Api::Core };
        Results::measure(&mut Headless::new(size[0], size[1], api)?, size, !json || plot.is_some())?
    } else {
        match options.open(Comparison::NAME)? {
            Output::Window(mut window) => {
                let progress = Progress::default();
                let player = player(&mut window, progress.clone())?;
                Results::measure(
                    &mut Live { window, player, progress, time, shown: Instant::now() },
                    size,
                    true,
                )?
            }
            Output::Picture(mut gl, path) => {
                player(&mut gl, Progress::default())?.play(
                    &mut gl,
                    &Input::default(),
                    &still(time, size),
                );
                options.save(&mut gl, &path)?;
                if options.screenshot.is_some() && !json && plot.is_none() {
                    return Ok(());
                }
                Results::measure(&mut *gl, size, !json || plot.is_some())?
            }
        }
    };
    println!("{}", if json { report::json(&results)? } else { report::table(&results) });
    plot.map_or(Ok(()), |path| results.save(&path))
}

fn main() -> ExitCode {
    desktop::exit_code(Comparison::NAME, run(Args::parse()))
}
