//! The flags that every example takes, and its run in a window or to a PNG.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use anyhow::{Context as _, Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser};
use fixedgl::{
    Api, Error, Headless, Window,
    glam::{Vec2, vec2},
    winit::{
        event::{ElementState, KeyEvent, MouseButton, WindowEvent},
        keyboard::{Key as Label, PhysicalKey},
    },
};

use crate::{Frame, Input, Key, Play, Player, Scene};

/// The flags of every example.
#[derive(clap::Args)]
pub struct Options {
    /// Write one frame to this PNG file instead of opening a window
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// The moment to show, or to start from
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, allow_negative_numbers = true)]
    pub time: Option<f32>,
    /// The size of the window or the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "960x600", value_parser = parse_size)]
    pub size: [u32; 2],
    /// Draw with OpenGL ES 3.0 instead of OpenGL 3.3 core
    #[arg(long)]
    pub gles: bool,
    /// Leave out the keys and statistics
    #[arg(long)]
    pub no_overlay: bool,
}

/// Where an example's frames go.
pub enum Output {
    /// To the screen, until the user closes it.
    Window(Box<Window>),
    /// One frame, to this file.
    Picture(Box<Headless>, PathBuf),
}

impl Options {
    /// Opens a window, unless a screenshot is asked for or there is no display.
    pub fn open(&self, name: &str) -> Result<Output> {
        // The layer logs each kind of misuse once.
        let filter = env_logger::Env::new().default_filter_or("fixedgl=warn");
        env_logger::try_init_from_env(filter).ok();
        let (api, [width, height]) = (if self.gles { Api::Gles } else { Api::Core }, self.size);
        let path = match &self.screenshot {
            Some(path) => path.clone(),
            None => match Window::new(&format!("fixedgl: {name}"), width, height, api) {
                Err(Error::NoDisplay(_)) => Path::new(name).with_extension("png"),
                window => return Ok(Output::Window(Box::new(window?))),
            },
        };
        Ok(Output::Picture(Box::new(Headless::new(width, height, api)?), path))
    }

    /// Writes the picture and says where.
    pub fn save(&self, gl: &mut Headless, path: &Path) -> Result<()> {
        gl.save_png(path)?;
        let why = if self.screenshot.is_none() { "there is no display: " } else { "" };
        eprintln!("{why}wrote {}", std::path::absolute(path)?.display());
        Ok(())
    }
}

fn parse_time(text: &str) -> Result<f32> {
    let seconds = text.parse()?;
    ensure!((0.0..=1e6).contains(&seconds), "expected 0 to 1000000 seconds");
    Ok(seconds)
}

/// Reads a size such as `960x600`.
pub fn parse_size(text: &str) -> Result<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X']).context("expected a size like 960x600")?;
    Ok([width.parse()?, height.parse()?])
}

#[derive(Parser)]
struct CommandLine<A: clap::Args> {
    #[command(flatten)]
    scene: A,
    #[command(flatten)]
    options: Options,
}

/// The whole `main` of an example.
pub fn run<S: Scene>() -> ExitCode {
    let command = CommandLine::<S::Args>::command().name(S::NAME).about(S::ABOUT).long_about(None);
    let CommandLine { scene, options } =
        CommandLine::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    let outcome = options.open(S::NAME).and_then(|output| match output {
        Output::Window(mut window) => animate::<S>(&mut window, scene, &options),
        Output::Picture(mut gl, path) => photograph::<S>(&mut gl, &path, scene, &options),
    });
    exit_code(S::NAME, outcome)
}

/// Prints a failure and its causes as one line.
pub fn exit_code(name: &str, outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{name}: {}", format!("{error:#}").replace('\n', " "));
    ExitCode::FAILURE
}

fn photograph<S: Scene>(
    gl: &mut Headless,
    path: &Path,
    args: S::Args,
    options: &Options,
) -> Result<()> {
    let mut player = Player::<S>::new(gl, args, !options.no_overlay)?;
    let time = options.time.unwrap_or(S::POSTER_TIME);
    let frame = Frame { time, delta: 0.0, size: options.size };
    // The second frame's statistics are those of a running program, without the loading.
    for _ in 0..2 {
        player.play(gl, &Input::default(), &frame);
    }
    warn(&mut player);
    options.save(gl, path)
}

fn warn<S: Scene>(player: &mut Player<S>) {
    for warning in player.take_warnings() {
        eprintln!("{}: warning: {}", S::NAME, warning.replace('\n', " "));
    }
}

fn animate<S: Scene>(window: &mut Window, args: S::Args, options: &Options) -> Result<()> {
    let mut player = Player::<S>::new(window, args, !options.no_overlay)?;
    let (mut input, mut mouse) = (Input::default(), Mouse::default());
    let (start, first) = (Instant::now(), options.time.unwrap_or(0.0));
    let mut last = first;
    while window.poll() {
        for event in window.events() {
            match event {
                WindowEvent::KeyboardInput { event, .. } => record_key(&mut input, event),
                _ => mouse.record(event, &mut input),
            }
        }
        if input.pressed(Key::Escape) && !window.is_pointer_grabbed() {
            break;
        }
        // A click captures the mouse; Escape or another window lets it go.
        if input.pressed(Key::Escape) || window.events().contains(&WindowEvent::Focused(false)) {
            window.grab_pointer(false);
        } else if S::MOUSE_LOOK && input.click.is_some() {
            window.grab_pointer(true);
        }
        if window.is_pointer_grabbed() {
            input.look = window.mouse_motion();
        }

        let time = first + start.elapsed().as_secs_f32();
        let (delta, size) = ((time - last).min(0.1), window.size());
        player.play(window, &input, &Frame { time, delta, size });
        window.swap_buffers()?;
        warn(&mut player);
        input.next_frame();
        last = time;
    }
    Ok(())
}

/// Passes a key from winit on to `input`.
pub fn record_key(input: &mut Input, event: &KeyEvent) {
    let label = match &event.logical_key {
        Label::Character(text) => text.to_string(),
        Label::Named(name) => format!("{name:?}"),
        _ => String::new(),
    };
    if let (PhysicalKey::Code(place), false) = (event.physical_key, event.repeat) {
        input.record_key(&label, &format!("{place:?}"), event.state.is_pressed());
    }
}

#[derive(Default)]
struct Mouse {
    position: Vec2,
    dragging: bool,
}

impl Mouse {
    fn record(&mut self, event: &WindowEvent, input: &mut Input) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let position = vec2(position.x as f32, position.y as f32);
                if self.dragging {
                    input.look += position - self.position;
                }
                self.position = position;
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.dragging = state == ElementState::Pressed;
                input.click = input.click.or(self.dragging.then_some(self.position));
            }
            _ => {}
        }
    }
}
