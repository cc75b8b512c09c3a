//! Thousands of objects, of which only the near ones are drawn, and none pops into view.
//!
//! Each object has a `DistanceFade` to suit its size. `forest.rs` holds the lesson: one `FadeQueue`
//! measures, culls, sorts and sets the state, and calls back to draw each object.

mod forest;
mod models;

use common::{Frame, Input, Key, Scene};
use fixedgl::{Context, fade::FadeCounts};

use forest::Forest;

#[derive(clap::Args)]
struct Args {
    /// How many trees, rocks, sunbeams and fires there are
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    objects: u32,
    /// Start with fading switched off
    #[arg(long)]
    no_fading: bool,
}

struct Flight {
    args: Args,
    forest: Forest,
    counts: FadeCounts,
}

impl Scene for Flight {
    const NAME: &str = "distance_fade";
    const ABOUT: &str = "A flight over a forest whose far objects fade out instead of being drawn";
    const KEYS: &[(&str, &str)] = &[("F", "fading on or off")];
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> anyhow::Result<Self> {
        let mut forest = Forest::new(gl, args.objects)?;
        forest.set_fading(!args.no_fading);
        Ok(Self { args, forest, counts: FadeCounts::default() })
    }

    fn update(&mut self, input: &Input, _: &Frame) {
        if input.pressed(Key::Char('f')) {
            self.args.no_fading ^= true;
            self.forest.set_fading(!self.args.no_fading);
        }
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        gl.set_fade_method(frame.controls.method.unwrap_or_default());
        self.counts = self.forest.draw(gl, frame.time, frame.aspect());
    }

    fn status(&self) -> Vec<String> {
        let FadeCounts { drawn, fading, culled } = self.counts;
        let unseen = self.args.objects as usize - drawn - culled;
        vec![
            format!("fading {}", if self.args.no_fading { "off" } else { "on" }),
            format!("{drawn} drawn, {fading} of them fading"),
            format!("{culled} culled by distance, {unseen} out of view"),
        ]
    }
}

common::main!(Flight);
