//! The example scenes as one WebAssembly module, for the page in `web/`. `scripts/web` builds it.
#![cfg(target_family = "wasm")]

use std::sync::Arc;

use anyhow::{Context as _, ensure};
use clap::ValueEnum;
use common::{Controls, Entry, FogChoice, Frame, Input, MethodChoice, Play};
use fixedgl::{Context, glam::vec2, glow};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

mod alpha_fade;
mod depth_cue;
#[path = "distance_fade/main.rs"]
mod distance_fade;
#[path = "features/main.rs"]
mod features;
mod fog;
mod gears;
mod lod_fade;
#[path = "timed_fades/main.rs"]
mod timed_fades;

const SCENES: &[Entry] = &[
    Entry::of::<quake::Quake>(),
    fog::ENTRY,
    alpha_fade::ENTRY,
    distance_fade::ENTRY,
    depth_cue::ENTRY,
    timed_fades::ENTRY,
    lod_fade::ENTRY,
    gears::ENTRY,
    features::ENTRY,
];

/// A scene that the page can show.
#[wasm_bindgen]
pub struct Exhibit(Entry);

#[wasm_bindgen]
impl Exhibit {
    /// Every scene.
    pub fn all() -> Vec<Exhibit> {
        SCENES.iter().copied().map(Exhibit).collect()
    }

    /// The example's name.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.name.into()
    }

    /// One line about it.
    #[wasm_bindgen(getter)]
    pub fn about(&self) -> String {
        self.0.about.into()
    }

    /// Whether a click captures the mouse.
    #[wasm_bindgen(getter, js_name = mouseLook)]
    pub fn mouse_look(&self) -> bool {
        self.0.mouse_look
    }

    /// Starts the scene on a canvas's context, with the arguments that it takes on the desktop.
    pub fn start(&self, webgl: WebGl2RenderingContext, args: Vec<String>) -> Result<Show, JsError> {
        let show = attach(webgl).and_then(|mut gl| {
            let player = (self.0.start)(&mut gl, &args)?;
            Ok(Show { player, gl, input: Input::default(), controls: Controls::default() })
        });
        show.map_err(|error| JsError::new(&format!("{error:#}")))
    }
}

#[expect(clippy::arc_with_non_send_sync, reason = "the layer shares glow as egui_glow does")]
fn attach(webgl: WebGl2RenderingContext) -> anyhow::Result<Context> {
    // glow would panic.
    ensure!(!webgl.is_context_lost(), "the WebGL context is lost");
    let glow = Arc::new(glow::Context::from_webgl2_context(webgl));
    // SAFETY: a WebGL context is always current, and the page runs one scene on it at a time.
    unsafe { Context::from_glow(glow) }.context("cannot draw on this canvas")
}

/// A running scene.
#[wasm_bindgen]
pub struct Show {
    player: Box<dyn Play>,
    gl: Context,
    input: Input,
    controls: Controls,
}

#[wasm_bindgen]
impl Show {
    /// Draws one frame.
    pub fn draw(&mut self, time: f32, delta: f32, width: u32, height: u32) {
        let size = [width.max(1), height.max(1)];
        let frame = Frame { time, delta, size, controls: self.controls };
        self.player.play(&mut self.gl, &self.input, &frame);
        self.input.next_frame();
    }

    /// Takes the page's controls. What is undefined stays as the scene has it.
    pub fn control(
        &mut self,
        fog: Option<String>,
        fog_thickness: f32,
        alpha: Option<f32>,
        method: Option<String>,
    ) -> Result<(), JsError> {
        let (fog, method) = (choice::<FogChoice>(fog)?, choice::<MethodChoice>(method)?);
        self.controls = Controls { fog, fog_thickness, alpha, method: method.map(Into::into) };
        Ok(())
    }

    /// Takes a keyboard event's `key` and `code`.
    pub fn key(&mut self, label: &str, place: &str, down: bool) {
        self.input.record_key(label, place, down);
    }

    /// Lets go of every key, since a page that lacks the focus is not told of releases.
    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.input = Input::default();
    }

    /// Takes a movement of the captured or dragged mouse.
    pub fn look(&mut self, x: f32, y: f32) {
        self.input.look += vec2(x, y);
    }

    /// Takes a click, in the canvas's own pixels.
    pub fn click(&mut self, x: f32, y: f32) {
        self.input.click = Some(vec2(x, y));
    }
}

fn choice<T: ValueEnum>(name: Option<String>) -> Result<Option<T>, JsError> {
    name.map(|name| T::from_str(&name, false)).transpose().map_err(|error| JsError::new(&error))
}

/// Lets the scenes read a dropped file.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(name: String, bytes: Vec<u8>) {
    common::files::add_dropped(name.into(), bytes);
}

#[wasm_bindgen(start)]
fn report_to_the_console() -> Result<(), JsError> {
    console_error_panic_hook::set_once();
    console_log::init_with_level(log::Level::Warn).map_err(|error| JsError::new(&error.to_string()))
}
