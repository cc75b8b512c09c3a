//! Thousands of objects, of which only the near ones are drawn, and none pops into view.
//!
//! Each object has a `DistanceFade` to suit its size. `forest.rs` holds the lesson: one `FadeQueue`
//! measures, culls, sorts and sets the state, and calls back to draw each object.

mod forest;
mod models;

use common::{Fading, Form, Frame, Input, Key, Scale, Scene};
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
    #[command(flatten)]
    fading: Fading,
}

struct Flight {
    args: Args,
    forest: Forest,
    counts: FadeCounts,
}

impl Scene for Flight {
    const NAME: &str = "distance_fade";
    const ABOUT: &str = "A flight over a forest whose far objects fade out instead of being drawn";
    const KEYS: &[(&str, &str)] = &[("F", "fading on or off"), Fading::KEYS[0], Fading::KEYS[1]];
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
        self.args.fading.update(input);
    }

    fn settings(&mut self, form: &mut Form) {
        let (mut objects, mut on) = (self.args.objects as f32, !self.args.no_fading);
        if form.number("objects", &mut objects, 0.0..=50_000.0, Scale::Steps(1000.0)) {
            self.args.objects = objects as u32;
            self.forest
                .plant(self.args.objects)
                .expect("it was planted with the same fades before");
            self.forest.set_fading(on);
        }
        if form.switch("fading", &mut on) {
            self.args.no_fading = !on;
            self.forest.set_fading(on);
        }
        self.args.fading.settings(form);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        self.args.fading.apply(gl);
        self.counts = self.forest.draw(gl, frame.time, frame.aspect());
    }

    fn status(&self) -> Vec<String> {
        let FadeCounts { drawn, fading, culled } = self.counts;
        let unseen = (self.args.objects as usize).saturating_sub(drawn + culled);
        vec![
            format!("fading {}", if self.args.no_fading { "off" } else { "on" }),
            format!("{drawn} drawn, {fading} of them fading"),
            format!("{culled} culled by distance, {unseen} out of view"),
            self.args.fading.flags(),
        ]
    }
}

common::main!(Flight);
