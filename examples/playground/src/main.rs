//! egui and the layer on one GL context: fog, fade, stages and lighting on sliders, beside the GLSL
//! that they generate.
//!
//! The lesson is `Playground::frame`: whatever else draws does so inside `hand_over`.

mod panels;
mod scene;

use std::{process::ExitCode, sync::Arc, time::Instant};

use anyhow::Result;
use clap::Parser;
use common::desktop::{self, Options, Output};
use egui::{Key, PlatformOutput, RawInput, Rect, ViewportId};
use fixedgl::{Context, Headless, Stats, Window};

use scene::{Settings, Showroom};

/// Fog, fade, stages and lighting on egui's sliders, beside the generated GLSL
#[derive(Parser)]
#[command(name = "playground")]
struct CommandLine {
    #[command(flatten)]
    options: Options,
}

struct Playground {
    egui: egui::Context,
    painter: egui_glow::Painter,
    showroom: Showroom,
    settings: Settings,
    /// What the last frame's scene cost.
    stats: Stats,
    panels_shown: bool,
}

impl Playground {
    fn new(gl: &mut Context, options: &Options) -> Result<Self> {
        Ok(Self {
            showroom: Showroom::new(gl)?,
            egui: egui::Context::default(),
            painter: gl
                .hand_over(|glow| egui_glow::Painter::new(Arc::clone(glow), "", None, false))?,
            settings: Settings::default(),
            stats: Stats::default(),
            panels_shown: !options.no_overlay,
        })
    }

    fn frame(
        &mut self,
        gl: &mut Context,
        input: RawInput,
        time: f32,
        size: [u32; 2],
    ) -> PlatformOutput {
        let mut free_space = Rect::ZERO;
        let mut output = self.egui.run_ui(input, |ui| {
            if self.panels_shown {
                panels::controls(ui, &mut self.settings, &self.stats, self.showroom.method_used);
                panels::shader(ui, &self.showroom.shader);
            }
            free_space = ui.available_rect_before_wrap();
        });

        let scale = output.pixels_per_point;
        let width = (free_space.width() * scale).max(1.0);
        gl.viewport((free_space.left() * scale) as _, 0, width as _, size[1] as _);
        self.showroom.draw(gl, &self.settings, time, f64::from(width) / f64::from(size[1]));
        self.stats = gl.end_frame();

        // The layer draws what it has recorded, lets egui change any state, and then restores its own.
        let shapes = self.egui.tessellate(output.shapes, scale);
        gl.hand_over(|_| {
            self.painter.paint_and_update_textures(
                size,
                scale,
                &shapes,
                &mut output.textures_delta,
            );
        });
        output.platform_output
    }

    fn destroy(mut self, gl: &mut Context) {
        gl.hand_over(|_| self.painter.destroy());
    }
}

fn animate(window: &mut Window, options: &Options) -> Result<()> {
    let mut playground = Playground::new(window, options)?;
    let (egui, native) = (playground.egui.clone(), window.native());
    let mut input = egui_winit::State::new(egui, ViewportId::ROOT, native, None, None, None);
    let start = Instant::now();
    while window.poll() && !playground.egui.input(|input| input.key_pressed(Key::Escape)) {
        for event in window.events() {
            let _ = input.on_window_event(window.native(), event);
        }
        let time = options.time.unwrap_or(0.0) + start.elapsed().as_secs_f32();
        let (events, size) = (input.take_egui_input(window.native()), window.size());
        let output = playground.frame(window, events, time, size);
        input.handle_platform_output(window.native(), output);
        window.swap_buffers()?;
    }
    playground.destroy(window);
    Ok(())
}

fn photograph(gl: &mut Headless, options: &Options) -> Result<()> {
    let mut playground = Playground::new(gl, options)?;
    let [width, height] = options.size.map(|side| side as f32);
    let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height)));
    // egui takes a few frames to settle its layout.
    for second in 0..4 {
        let input = RawInput { screen_rect, time: Some(second.into()), ..RawInput::default() };
        playground.frame(gl, input, options.time.unwrap_or(1.0), options.size);
    }
    playground.destroy(gl);
    Ok(())
}

fn run(options: &Options) -> Result<()> {
    match options.open("playground")? {
        Output::Window(mut window) => animate(&mut window, options),
        Output::Picture(mut gl, path) => {
            photograph(&mut gl, options)?;
            options.save(&mut gl, &path)
        }
    }
}

fn main() -> ExitCode {
    desktop::exit_code("playground", run(&CommandLine::parse().options))
}
