//! Times the layer beside the driver's own fixed function. docs/performance.md has the method.
//!
//! ```text
//! cargo bench --bench speed -- [--map MAP.bsp] [--only WORKLOAD] [--plot FILE]
//! ```

mod c_api;
mod driver;
#[path = "../../tests/common/driver_calls.rs"]
mod driver_calls;
mod driver_programs;
mod measure;
mod report;
mod sides;

use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use fixedgl::{Api, Headless};
use measuring::Figure;
use serde::de::DeserializeOwned;

use measure::{FirstUse, Timings, median};
use report::Report;
use sides::{Setup, Side, Workload};

const NO_SHADER_CACHE: &[(&str, &str)] = &[("MESA_SHADER_CACHE_DISABLE", "true")];
/// The no-op driver's worker thread stays off: with it, a staged buffer update overruns one of
/// Mesa's own allocations and may crash. Without it, all of a frame's work is on the timed thread.
const NO_DRAWING: &[(&str, &str)] = &[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")];

/// Times the layer beside the driver's compatibility profile
#[derive(Parser)]
#[command(name = "speed")]
pub struct Args {
    /// The map for the quake workload [default: the built-in level]
    #[arg(long, value_name = "MAP.bsp")]
    map: Option<PathBuf>,
    /// Run only this workload, and leave out the one-off costs; may be repeated
    #[arg(long, value_enum, value_name = "WORKLOAD")]
    only: Vec<Workload>,
    /// Also time the C API, from this build of the library
    #[arg(long, value_name = "FILE")]
    c_library: Option<PathBuf>,
    /// Run the layer on OpenGL ES, not on a core profile
    #[arg(long)]
    gles: bool,
    /// Where to write the plot, as PNG or SVG
    #[arg(long, value_name = "FILE", default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/speed.png"))]
    plot: PathBuf,
    /// The size of a frame
    #[arg(long, value_name = "WxH", default_value = "320x240", value_parser = common::desktop::parse_size)]
    size: [u32; 2],
    /// How many turns each side takes
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The length of a turn
    #[arg(long, default_value_t = 150)]
    milliseconds: u64,
    /// Be the child process that prints the submit timings
    #[arg(long, hide = true)]
    submit: bool,
    /// Be the child process that prints this side's one-off costs
    #[arg(long, hide = true, value_enum)]
    first_use: Option<Side>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Args {
    /// The driver first.
    fn sides(&self) -> Vec<Side> {
        [Side::Driver, Side::Rust]
            .into_iter()
            .chain(self.c_library.as_ref().map(|_| Side::C))
            .collect()
    }

    fn api(&self) -> Api {
        if self.gles { Api::Gles } else { Api::Core }
    }

    fn workloads(&self) -> Vec<Workload> {
        if self.only.is_empty() { Workload::value_variants().to_vec() } else { self.only.clone() }
    }

    fn setup(&self, workload: Workload) -> Setup<'_> {
        let (map, c_library) = (self.map.as_deref(), self.c_library.as_deref());
        Setup {
            workload,
            api: self.api(),
            scale: 1,
            size: self.size,
            map,
            c_library,
            is_counted: false,
        }
    }
}

/// Runs this program again with more arguments. Mesa reads its switches once in a process.
fn in_child<T: DeserializeOwned>(arguments: &[&str], switches: &[(&str, &str)]) -> Result<T> {
    let mut child = Command::new(std::env::current_exe()?);
    child
        .args(std::env::args_os().skip(1))
        .args(arguments)
        .envs(switches.iter().copied())
        .stderr(Stdio::inherit());
    let output = child.output()?;
    ensure!(output.status.success(), "the run with {switches:?} ended with {}", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn renderer(args: &Args) -> Result<String> {
    Ok(Headless::new(1, 1, args.api())?.renderer().to_owned())
}

/// For each side, the medians of as many fresh processes as there are rounds.
fn first_uses(args: &Args) -> Result<Vec<(Side, FirstUse)>> {
    eprintln!("first use");
    let sides = [(Side::Driver, "driver"), (Side::Rust, "rust")];
    let mut runs = sides.map(|_| Vec::<FirstUse>::new());
    for _ in 0..args.rounds {
        for ((_, name), runs) in sides.iter().zip(&mut runs) {
            runs.push(in_child(&["--first-use", name], NO_SHADER_CACHE)?);
        }
    }
    let medians = runs.map(|runs| FirstUse {
        first_frame: median(runs.iter().map(|run| run.first_frame)),
        variant: median(runs.iter().map(|run| run.variant)),
    });
    Ok(sides.into_iter().map(|(side, _)| side).zip(medians).collect())
}

fn run(args: &Args) -> Result<()> {
    if let Some(side) = args.first_use {
        return Ok(serde_json::to_writer(std::io::stdout(), &measure::first_use(args, side)?)?);
    }
    if args.submit {
        // Only Mesa's Gallium drivers can drop the drawing.
        let timings =
            (renderer(args)? == "NOOP").then(|| measure::timings(args, false)).transpose()?;
        return Ok(serde_json::to_writer(std::io::stdout(), &timings)?);
    }

    let (level, everything) = (args.setup(Workload::Quake).level()?.title, args.only.is_empty());
    let report = Report {
        heading: format!(
            "{}, {:?}, {}x{}",
            renderer(args)?,
            args.api(),
            args.size[0],
            args.size[1]
        ),
        level,
        sides: args.sides(),
        frame: measure::timings(args, true)?,
        submit: in_child::<Option<Timings>>(&["--submit"], NO_DRAWING)?,
        driver_calls: measure::driver_calls(args)?,
        stream_bytes: if everything { measure::stream_bytes(args)? } else { Vec::new() },
        first_uses: if everything { first_uses(args)? } else { Vec::new() },
    };
    print!("{report}");
    report.save(&args.plot)
}

fn main() -> ExitCode {
    // Cargo runs a benchmark in its package's folder. The paths in its arguments start at the root.
    let at_root = std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    common::desktop::exit_code(
        "speed",
        at_root.map_err(Into::into).and_then(|()| run(&Args::parse())),
    )
}
