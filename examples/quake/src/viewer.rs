//! The arguments, the keys and the status line.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use common::{FogChoice, Font, Frame, Input, Key, Scene, pixel_projection};
use fixedgl::{Context, Fog};

use crate::level::{Camera, Haze, Level};
use crate::renderer::{Renderer, View};

/// Units a second, as when running in Quake.
const SPEED: f32 = 320.0;
const DEGREES_PER_SECOND: f32 = 120.0;
const DEGREES_PER_PIXEL: f32 = 0.15;
const FOG_REACHES: std::ops::RangeInclusive<f32> = 16.0..=1e6;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// A Quake map (BSP version 29 or BSP2) to show instead of the built-in level
    #[arg(value_name = "MAP.bsp")]
    map: Option<PathBuf>,
    /// The map's palette [default: ../gfx/palette.lmp from the map]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// How the fog thickens with distance
    #[arg(long, value_enum, default_value = "exp2")]
    fog: FogChoice,
    /// How far the fog lets you see; GLQuake's classic is linear, 512 [default: the level's own]
    #[arg(long, value_name = "UNITS", value_parser = parse_reach, allow_negative_numbers = true)]
    fog_distance: Option<f32>,
    /// How many texture stages the card has; with 1, lightmaps take a second pass
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    stages: u8,
}

fn parse_reach(text: &str) -> Result<f32> {
    let units = text.parse()?;
    ensure!(
        FOG_REACHES.contains(&units),
        "expected {} to {}",
        FOG_REACHES.start(),
        FOG_REACHES.end()
    );
    Ok(units)
}

pub struct Quake {
    renderer: Renderer,
    font: Font,
    camera: Camera,
    fog: FogChoice,
    haze: Haze,
    stages: u8,
}

impl Scene for Quake {
    const NAME: &str = "quake";
    const ABOUT: &str = "A GLQuake-style renderer: lightmaps, water, sky and fog in immediate mode";
    const KEYS: &[(&str, &str)] = &[
        ("W A S D", "fly; Shift is faster"),
        ("Space C", "up, down"),
        ("arrows", "look"),
        ("click", "look with the mouse"),
        ("F", "fog mode"),
        ("- =", "fog distance"),
        ("T", "one stage or two"),
        ("R", "back to the start"),
    ];
    const MOUSE_LOOK: bool = true;
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> Result<Self> {
        let level = match &args.map {
            Some(map) => Level::open(map, args.palette.as_deref())?,
            None => Level::built_in(),
        };
        Ok(Self {
            camera: level.start,
            fog: args.fog,
            haze: Haze { reach: args.fog_distance.unwrap_or(level.haze.reach), ..level.haze },
            stages: args.stages,
            font: Font::new(gl),
            renderer: Renderer::new(gl, level),
        })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        let axis = |negative, positive| input.axis(Key::Char(negative), Key::Char(positive));
        let stride = SPEED * frame.delta * if input.held(Key::Shift) { 3.0 } else { 1.0 };
        let climb = input.axis(Key::Char('c'), Key::Space);
        self.camera.fly(axis('s', 'w') * stride, axis('a', 'd') * stride, climb * stride);

        let (turn, look) = (DEGREES_PER_SECOND * frame.delta, input.look * DEGREES_PER_PIXEL);
        let (left, up) = (input.axis(Key::Right, Key::Left), input.axis(Key::Down, Key::Up));
        self.camera.turn(left * turn - look.x, up * turn - look.y);

        let pressed = |label| input.pressed(Key::Char(label));
        if pressed('f') {
            self.fog = match self.fog {
                FogChoice::Off => FogChoice::Linear,
                FogChoice::Linear => FogChoice::Exp,
                FogChoice::Exp => FogChoice::Exp2,
                FogChoice::Exp2 => FogChoice::Off,
            };
        }
        let doublings = (f32::from(pressed('=') || pressed('+')) - f32::from(pressed('-'))) / 2.0;
        self.haze.reach =
            (self.haze.reach * doublings.exp2()).clamp(*FOG_REACHES.start(), *FOG_REACHES.end());
        if pressed('t') {
            self.stages = if self.stages == 1 { 2 } else { 1 };
        }
        if pressed('r') {
            self.camera = self.renderer.level().start;
        }
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        let choice = frame.controls.fog.unwrap_or(self.fog);
        let (reach, color) =
            (self.haze.reach / frame.controls.fog_thickness, self.haze.color.extend(1.0));
        let (fog, fog_name) = match choice {
            FogChoice::Off => (None, "no"),
            FogChoice::Linear => (Some(Fog::linear(0.0, reach, color)), "linear"),
            FogChoice::Exp => (Some(Fog::exp(Haze::THICKNESS / reach, color)), "exp"),
            FogChoice::Exp2 => (Some(Fog::exp2(Haze::THICKNESS / reach, color)), "exp2"),
        };
        gl.set_stage_limit(self.stages.into());
        let (aspect, multitexture) = (frame.aspect() as f32, self.stages > 1);
        self.renderer
            .draw(gl, &View { camera: self.camera, aspect, time: frame.time, fog, multitexture });

        // The status line. The renderer has switched the fog off again, in the same frame.
        let passes = if multitexture { "on a second stage" } else { "in a second pass" };
        let line =
            format!("{}  |  {fog_name} fog  |  lightmaps {passes}", self.renderer.level().title);
        let [width, height] = frame.size.map(|pixels| pixels as f32);
        let top = height - Font::CELL.y - 6.0;
        pixel_projection(gl, frame.size);
        gl.color3f(0.08, 0.06, 0.1);
        gl.rectf(0.0, top, width, height);
        gl.color3f(1.0, 1.0, 1.0);
        self.font.draw(gl, [12.0, top + 3.0], &line);
    }

    fn status(&self) -> Vec<String> {
        let (drawn, total) = (self.renderer.faces_drawn(), self.renderer.level().faces.len());
        let [x, y, z] = self.camera.position.to_array();
        vec![format!("{drawn} of {total} faces, from {x:.0} {y:.0} {z:.0}")]
    }
}
