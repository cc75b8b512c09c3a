//! Times the three ways to fade a vertex-coloured mesh: a texture ramp, vertex alpha and a uniform.
//!
//! ```text
//! scripts/run fade_bench [--model FILE] [--objects N] [--route ROUTE] [--json] [--plot FILE]
//! ```

mod case;
mod gpu_timer;
mod measure;
mod model;
mod plot;
mod report;
mod route;
mod scene;
mod verdict;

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

use case::{Case, Subject};
use measure::{Host, Results};
use scene::{Comparison, Show};

#[derive(Parser)]
#[command(name = Comparison::NAME, about = Comparison::ABOUT)]
struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Print the scene, or the one-object sweep, as JSON in place of the table; needs no window
    #[arg(long)]
    json: bool,
    /// Draw the results into this PNG or SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// A window that shows the three methods and the progress until the benchmark is over.
struct Live {
    window: Box<Window>,
    player: Player<Comparison>,
    show: Show,
    time: f32,
    shown: Instant,
}

impl Host for Live {
    fn gl(&mut self) -> &mut Context {
        &mut self.window
    }

    fn pause(&mut self, case: &Case) -> Result<()> {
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
        self.show.status.replace(vec![format!("measuring {case}")]);
        let frame = still(self.time, self.window.size());
        self.player.play(&mut self.window, &input, &frame);
        self.window.swap_buffers()?;
        Ok(())
    }
}

fn still(time: f32, size: [u32; 2]) -> Frame {
    Frame { time, delta: 0.0, size }
}

fn run(Args { subject, json, plot, options }: Args) -> Result<()> {
    let (size, time) = (options.size, options.time.unwrap_or(Comparison::POSTER_TIME));
    let (route, mut series) = (subject.route, subject.series()?);
    if json && plot.is_none() {
        series.truncate(1);
    }
    let show = Show { model: series[0].cases[0].1.model.clone(), route, ..Show::default() };
    let player =
        |gl: &mut Context| Player::<Comparison>::new(gl, show.clone(), !options.no_overlay);

    let results = if json && options.screenshot.is_none() {
        let api = if options.gles { Api::Gles } else { Api::Core };
        Results::measure(&mut Headless::new(size[0], size[1], api)?, size, route, series)?
    } else {
        match options.open(Comparison::NAME)? {
            Output::Window(mut window) => {
                let player = player(&mut window)?;
                let live = &mut Live { window, player, show, time, shown: Instant::now() };
                Results::measure(live, size, route, series)?
            }
            Output::Picture(mut gl, path) => {
                player(&mut gl)?.play(&mut gl, &Input::default(), &still(time, size));
                options.save(&mut gl, &path)?;
                if options.screenshot.is_some() && !json && plot.is_none() {
                    return Ok(());
                }
                Results::measure(&mut *gl, size, route, series)?
            }
        }
    };

    println!("{}", if json { report::json(&results)? } else { report::table(&results) });
    let saved = plot.map_or(Ok(()), |path| results.save(&path));
    let verdict = verdict::sentence(&results);
    // The JSON has stdout to itself.
    if json {
        eprintln!("{verdict}")
    } else {
        println!("{verdict}")
    }
    saved
}

fn main() -> ExitCode {
    desktop::exit_code(Comparison::NAME, run(Args::parse()))
}
