//! The viewer's own arguments.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use common::FogChoice;
use fixedgl::glam::Vec3;

use crate::level::Camera;
use crate::level::bsp::GAMMA;

pub const DISTANCES: RangeInclusive<f32> = 16.0..=1e6;
pub const GAMMAS: RangeInclusive<f32> = 0.1..=3.0;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// A game folder, a .pak archive or a .bsp map, to show instead of the built-in level. Later
    /// ones override earlier ones
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Which of the game's maps to show [default: start, or else the first]
    #[arg(long, value_name = "NAME", requires = "paths")]
    pub map: Option<String>,
    /// The palette [default: the game's gfx/palette.lmp]
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
    /// Where the eye starts, in degrees to the left of the x axis and above the horizon
    #[arg(long, num_args = 5, value_names = ["X", "Y", "Z", "YAW", "PITCH"], action = clap::ArgAction::Set, value_parser = within(-1e6..=1e6), allow_negative_numbers = true)]
    position: Vec<f32>,
    /// The power to which the palette is raised; less is brighter, and 1 leaves it as it is
    #[arg(long, default_value_t = GAMMA, value_parser = within(GAMMAS), allow_negative_numbers = true)]
    pub gamma: f32,
    /// How the fog thickens with distance
    #[arg(long, value_enum, default_value = "exp2")]
    pub fog: FogChoice,
    /// How far the fog lets you see; GLQuake's classic is linear, 512 [default: the level's own]
    #[arg(long, value_name = "UNITS", value_parser = within(DISTANCES), allow_negative_numbers = true)]
    pub fog_distance: Option<f32>,
    /// Where monsters, items and flames have faded out; they start to at half of that
    #[arg(long, value_name = "UNITS", default_value_t = 1024.0, value_parser = within(DISTANCES), allow_negative_numbers = true)]
    pub model_distance: f32,
    /// How many texture stages the card has; with 1, lightmaps take a second pass
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    pub stages: u8,
}

impl Args {
    pub fn camera(&self) -> Option<Camera> {
        let [x, y, z, yaw, pitch] = self.position[..] else { return None };
        let mut camera = Camera { position: Vec3::new(x, y, z), yaw: 0.0, pitch: 0.0 };
        camera.turn(yaw, pitch);
        Some(camera)
    }
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32> + Clone {
    move |text| {
        let number = text.parse()?;
        ensure!(range.contains(&number), "expected {} to {}", range.start(), range.end());
        Ok(number)
    }
}
