//! One frame of any scene, with its keys and statistics on top.

#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

use clap::{Args, Command, FromArgMatches};
use fixedgl::{Context, Stats};
#[cfg(target_family = "wasm")]
use web_time::Instant;

use crate::{Form, Frame, Input, Key, Scene, overlay::Overlay};

/// A [`Player`] of whichever scene.
pub trait Play {
    /// Updates and draws the scene, then the overlay.
    fn play(&mut self, gl: &mut Context, input: &Input, frame: &Frame);

    /// What the last frame cost the layer.
    fn stats(&self) -> &Stats;

    /// Lines about the last frame: the scene's, and its costs.
    fn status(&self) -> Vec<String>;

    /// [`Scene::settings`]
    fn settings(&mut self, form: &mut Form);

    /// [`Scene::take_warnings`]
    fn take_warnings(&mut self) -> Vec<String>;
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
    /// [`Scene::KEYS`]
    pub keys: &'static [(&'static str, &'static str)],
    /// Starts it with no overlay, given the arguments that are its own.
    pub start: Start,
}

impl Entry {
    /// The entry of `S`.
    pub const fn of<S: Scene + 'static>() -> Self {
        let start: Start = |gl, args| {
            let command = S::Args::augment_args(Command::new(S::NAME).no_binary_name(true));
            let args = S::Args::from_arg_matches(&command.try_get_matches_from(args)?)?;
            Ok(Box::new(Player::<S>::with_overlay(gl, args, None)?))
        };
        Self { name: S::NAME, about: S::ABOUT, mouse_look: S::MOUSE_LOOK, keys: S::KEYS, start }
    }
}

/// A running scene.
pub struct Player<S> {
    scene: S,
    /// A web page has none, and shows the same text as text.
    overlay: Option<Overlay>,
    overlay_shown: bool,
    stats: Stats,
    /// Seconds from one frame to the next, smoothed. It stays zero in a screenshot.
    interval: f32,
    /// Seconds that a frame takes to issue, smoothed. The display's rate does not hide this one.
    work: f32,
    last_time: Option<f32>,
}

impl<S: Scene> Player<S> {
    /// Sets the scene up.
    pub fn new(gl: &mut Context, args: S::Args, overlay_shown: bool) -> anyhow::Result<Self> {
        let overlay = Overlay::new(gl)?;
        Ok(Self { overlay_shown, ..Self::with_overlay(gl, args, Some(overlay))? })
    }

    fn with_overlay(
        gl: &mut Context,
        args: S::Args,
        overlay: Option<Overlay>,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            scene: S::new(gl, args)?,
            overlay,
            overlay_shown: false,
            stats: Stats::default(),
            interval: 0.0,
            work: 0.0,
            last_time: None,
        })
    }

    fn keys() -> Vec<String> {
        let keys = || S::KEYS.iter().chain(&[("H", "hide this text")]);
        let width = keys().map(|(key, _)| key.len()).max().unwrap_or(0);
        keys().map(|(key, action)| format!("{key:width$}  {action}")).collect()
    }
}

impl<S: Scene> Play for Player<S> {
    fn play(&mut self, gl: &mut Context, input: &Input, frame: &Frame) {
        let began = Instant::now();
        self.scene.update(input, frame);
        gl.viewport(0, 0, frame.size[0] as _, frame.size[1] as _);
        self.scene.draw(gl, frame);
        self.stats = gl.end_frame();

        let interval = frame.time - self.last_time.replace(frame.time).unwrap_or(frame.time);
        if interval > 0.0 {
            let weight = if self.interval == 0.0 { 1.0 } else { 0.1 };
            self.interval += (interval - self.interval) * weight;
            self.work += (began.elapsed().as_secs_f32() - self.work) * weight;
        }

        self.overlay_shown ^= input.pressed(Key::Char('h'));
        if let Some(status) = self.overlay_shown.then(|| self.status())
            && let Some(overlay) = &mut self.overlay
        {
            overlay.draw(gl, frame.size, &status, &Self::keys());
        }
    }

    fn stats(&self) -> &Stats {
        &self.stats
    }

    fn status(&self) -> Vec<String> {
        let Stats { draw_calls, vertices, bytes_uploaded, programs_compiled, fades, .. } =
            &self.stats;
        let mut lines = self.scene.status();
        lines.push(format!("{draw_calls} draw calls, {vertices} vertices"));
        lines.push(format!(
            "{bytes_uploaded} bytes uploaded, {programs_compiled} programs compiled"
        ));
        if fades.texture + fades.vertex + fades.uniform > 0 {
            let (texture, vertex, uniform) = (fades.texture, fades.vertex, fades.uniform);
            lines.push(format!("fades: {texture} texture, {vertex} vertex, {uniform} uniform"));
        }
        if self.interval > 0.0 {
            let (work, rate) = (self.work * 1e3, self.interval.recip());
            lines.push(format!("{work:.2} ms to issue a frame, {rate:.0} frames a second"));
        }
        lines
    }

    fn settings(&mut self, form: &mut Form) {
        self.scene.settings(form);
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.scene.take_warnings()
    }
}
