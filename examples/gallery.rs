//! The example scenes as one WebAssembly module, for the page in `web/`. `scripts/web` builds it.
#![cfg(target_family = "wasm")]

use std::sync::Arc;

use anyhow::{Context as _, ensure};
use common::{Entry, Form, Frame, Input, Kind, Play, Scale, files};
use fixedgl::{Context, glam::vec2, glow};
use quake::game::Lack;
use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext, js_sys};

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
mod warp;

const SCENES: &[Entry] = &[
    Entry::of::<quake::Quake>(),
    fog::ENTRY,
    alpha_fade::ENTRY,
    distance_fade::ENTRY,
    depth_cue::ENTRY,
    timed_fades::ENTRY,
    lod_fade::ENTRY,
    gears::ENTRY,
    warp::ENTRY,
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

    /// Each key, a tab, and what the key does.
    #[wasm_bindgen(getter)]
    pub fn keys(&self) -> Vec<String> {
        self.0.keys.iter().map(|(key, action)| format!("{key}\t{action}")).collect()
    }

    /// Starts the scene on a canvas's context, with the arguments that it takes on the desktop.
    ///
    /// If all that is wrong is a lack of files, the error's name is `NoMap` or `NoPalette`.
    pub fn start(
        &self,
        webgl: WebGl2RenderingContext,
        args: Vec<String>,
    ) -> Result<Show, js_sys::Error> {
        let show = attach(webgl).and_then(|mut gl| {
            let player = (self.0.start)(&mut gl, &args)?;
            Ok(Show { player, gl, input: Input::default() })
        });
        show.map_err(|cause| {
            let error = js_sys::Error::new(&format!("{cause:#}"));
            if let Some(lack) = cause.downcast_ref::<Lack>() {
                error.set_name(&format!("No{lack:?}"));
            }
            error
        })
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
}

#[wasm_bindgen]
impl Show {
    /// Draws one frame.
    pub fn draw(&mut self, time: f32, delta: f32, width: u32, height: u32) {
        let size = [width.max(1), height.max(1)];
        let frame = Frame { time, delta, size };
        self.player.play(&mut self.gl, &self.input, &frame);
        self.input.next_frame();
    }

    /// Calls `other`, which may use the WebGL context as it likes, even to run another scene.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&mut self, other: &js_sys::Function) -> Result<JsValue, JsValue> {
        self.gl.hand_over(|_| other.call0(&JsValue::UNDEFINED))
    }

    /// Lines about the last frame.
    pub fn status(&self) -> Vec<String> {
        self.player.status()
    }

    /// What the last frame sent to the GPU.
    #[wasm_bindgen(js_name = bytesUploaded)]
    pub fn bytes_uploaded(&self) -> usize {
        self.player.stats().bytes_uploaded
    }

    /// What has gone wrong since the last call.
    #[wasm_bindgen(js_name = takeWarnings)]
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.player.take_warnings()
    }

    /// The scene's settings as they are now.
    pub fn settings(&mut self) -> Vec<Setting> {
        let mut form = Form::default();
        self.player.settings(&mut form);
        form.settings.into_iter().map(Setting::from).collect()
    }

    /// Changes one of them.
    pub fn set(&mut self, name: &str, value: f64) {
        self.player.settings(&mut Form::changing(name, value));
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

/// A [`common::Setting`], flattened for JavaScript.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Setting {
    /// Its label.
    pub name: String,
    /// `switch`, `choice`, `steps`, `ratios` or `color`.
    pub kind: String,
    /// A number, an index into `choices`, 0 or 1, or `0xRRGGBB`.
    pub value: f64,
    /// Of a choice.
    pub choices: Vec<String>,
    /// Of a number.
    pub min: f64,
    /// Of a number.
    pub max: f64,
    /// Of `steps`.
    pub step: f64,
}

impl From<common::Setting> for Setting {
    fn from(common::Setting { name, kind, value }: common::Setting) -> Self {
        let plain =
            |kind: &str| Self { name: name.into(), kind: kind.into(), value, ..Self::default() };
        match kind {
            Kind::Switch => plain("switch"),
            Kind::Color => plain("color"),
            Kind::Choice(choices) => Self { choices, ..plain("choice") },
            Kind::Number(range, scale) => {
                let (min, max) = range.into_inner();
                match scale {
                    Scale::Steps(step) => Self { min, max, step, ..plain("steps") },
                    Scale::Ratios => Self { min, max, ..plain("ratios") },
                }
            }
        }
    }
}

/// Lets the scenes read a file. It hides an earlier one of its name, until [`keep_files`] decides.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(name: String, bytes: Vec<u8>) {
    files::dropped().push((name.into(), bytes.into()));
}

/// Forgets all files but those at these places in the order of adding, which become the new order.
#[wasm_bindgen(js_name = keepFiles)]
pub fn keep_files(places: Vec<usize>) {
    let mut dropped = files::dropped();
    *dropped = places.into_iter().filter_map(|place| dropped.get(place).cloned()).collect();
}

#[wasm_bindgen(start)]
fn report_to_the_console() -> Result<(), JsError> {
    console_error_panic_hook::set_once();
    console_log::init_with_level(log::Level::Warn).map_err(|error| JsError::new(&error.to_string()))
}
