//! One frame of any scene, with its keys and statistics on top.

use clap::{Args, Command, FromArgMatches};
use fixedgl::{Context, Stats};

use crate::{Frame, Input, Key, Scene, overlay::Overlay};

/// A [`Player`] of whichever scene.
pub trait Play {
    /// Updates and draws the scene, then the overlay.
    fn play(&mut self, gl: &mut Context, input: &Input, frame: &Frame);
}

type Start = fn(&mut Context, &[String]) -> anyhow::Result<Box<dyn Play>>;

/// A [`Scene`] with its type forgotten, for a list of them.
#[derive(Clone, Copy)]
pub struct Entry {
    /// [`Scene::NAME`]
    pub name: &'static str,
    /// [`Scene::ABOUT`]
    pub about: &'static str,
    /// [`Scene::MOUSE_LOOK`]
    pub mouse_look: bool,
    /// Starts it, given the arguments that are its own.
    pub start: Start,
}

impl Entry {
    /// The entry of `S`.
    pub const fn of<S: Scene + 'static>() -> Self {
        let start: Start = |gl, args| {
            let command = S::Args::augment_args(Command::new(S::NAME).no_binary_name(true));
            let args = S::Args::from_arg_matches(&command.try_get_matches_from(args)?)?;
            Ok(Box::new(Player::<S>::new(gl, args, true)?))
        };
        Self { name: S::NAME, about: S::ABOUT, mouse_look: S::MOUSE_LOOK, start }
    }
}

/// A running scene.
pub struct Player<S> {
    scene: S,
    overlay: Overlay,
    overlay_shown: bool,
    /// Smoothed. It stays zero in a screenshot, which so shows no timing.
    seconds_per_frame: f32,
    last_time: Option<f32>,
}

impl<S: Scene> Player<S> {
    /// Sets the scene up.
    pub fn new(gl: &mut Context, args: S::Args, overlay_shown: bool) -> anyhow::Result<Self> {
        let scene = S::new(gl, args)?;
        Ok(Self {
            scene,
            overlay: Overlay::new(gl)?,
            overlay_shown,
            seconds_per_frame: 0.0,
            last_time: None,
        })
    }

    fn status(&self, stats: &Stats) -> Vec<String> {
        let Stats { draw_calls, vertices, bytes_uploaded, programs_compiled, fades, .. } = stats;
        let mut lines = self.scene.status();
        lines.push(format!("{draw_calls} draw calls, {vertices} vertices"));
        lines.push(format!(
            "{bytes_uploaded} bytes uploaded, {programs_compiled} programs compiled"
        ));
        if fades.texture + fades.vertex + fades.uniform > 0 {
            let (texture, vertex, uniform) = (fades.texture, fades.vertex, fades.uniform);
            lines.push(format!("fades: {texture} texture, {vertex} vertex, {uniform} uniform"));
        }
        if self.seconds_per_frame > 0.0 {
            lines.push(format!("{:.1} ms a frame", self.seconds_per_frame * 1e3));
        }
        lines
    }

    fn keys() -> Vec<String> {
        let keys = || S::KEYS.iter().chain(&[("H", "hide this text")]);
        let width = keys().map(|(key, _)| key.len()).max().unwrap_or(0);
        keys().map(|(key, action)| format!("{key:width$}  {action}")).collect()
    }
}

impl<S: Scene> Play for Player<S> {
    fn play(&mut self, gl: &mut Context, input: &Input, frame: &Frame) {
        self.overlay_shown ^= input.pressed(Key::Char('h'));
        let elapsed = frame.time - self.last_time.replace(frame.time).unwrap_or(frame.time);
        self.seconds_per_frame += (elapsed - self.seconds_per_frame) * 0.1;

        self.scene.update(input, frame);
        gl.viewport(0, 0, frame.size[0] as _, frame.size[1] as _);
        self.scene.draw(gl, frame);
        let stats = gl.end_frame();
        if self.overlay_shown {
            self.overlay.draw(gl, frame.size, &self.status(&stats), &Self::keys());
        }
    }
}
