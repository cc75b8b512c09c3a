//! The controls on the left of the scene, and the GLSL on its right.

use clap::ValueEnum;
use common::FogChoice;
use egui::{Label, Panel, RichText, ScrollArea, Slider, Ui};
use fixedgl::{FadeMethod, Stats, limits::TEXTURE_UNITS};

use crate::scene::{LAYERS, LIGHTS, Settings};

pub fn controls(ui: &mut Ui, settings: &mut Settings, stats: &Stats, used: Option<FadeMethod>) {
    Panel::left("controls").resizable(false).exact_size(255.0).show(ui, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            ui.heading("Fog");
            choose(ui, &mut settings.fog_mode);
            if settings.fog_mode == FogChoice::Linear {
                ui.add(Slider::new(&mut settings.fog_range[0], 0.0..=40.0).text("start"));
                ui.add(Slider::new(&mut settings.fog_range[1], 0.0..=40.0).text("end"));
            } else {
                ui.add(Slider::new(&mut settings.fog_density, 0.0..=0.5).text("density"));
            }
            ui.horizontal(|ui| {
                ui.color_edit_button_srgb(&mut settings.fog_color);
                ui.checkbox(&mut settings.radial, "radial distance");
            });

            section(ui, "Fade");
            choose(ui, &mut settings.method);
            ui.add(Slider::new(&mut settings.alpha, 0.0..=1.0).text("alpha"));
            ui.label(used.map_or("Not fading".into(), |method| format!("In use: {method:?}")));

            section(ui, "Texture stages");
            ui.add(Slider::new(&mut settings.stages, 1..=TEXTURE_UNITS).text("on the card"));
            let most = LAYERS.min(settings.stages);
            ui.add(Slider::new(&mut settings.textures, 0..=most).text("in use"));

            section(ui, "Lighting");
            ui.add(Slider::new(&mut settings.lights, 0..=LIGHTS.len()).text("lights"));
            ui.add(Slider::new(&mut settings.light_angle, -180.0..=180.0).text("angle"));
            ui.add(Slider::new(&mut settings.shininess, 1.0..=128.0).text("shininess"));

            section(ui, "This frame");
            ui.monospace(format!("{:>7} draw calls", stats.draw_calls));
            ui.monospace(format!("{:>7} vertices", stats.vertices));
            ui.monospace(format!("{:>7} bytes uploaded", stats.bytes_uploaded));
            ui.monospace(format!("{:>7} programs compiled", stats.programs_compiled));
        });
    });
}

pub fn shader(ui: &mut Ui, [vertex, fragment]: &[String; 2]) {
    Panel::right("shader").default_size(340.0).show(ui, |ui| {
        ui.heading("The fading knot's GLSL");
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for (title, source) in [("Fragment shader", fragment), ("Vertex shader", vertex)] {
                egui::CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
                    ui.add(Label::new(RichText::new(source).monospace().size(10.0)).extend());
                });
            }
        });
    });
}

fn section(ui: &mut Ui, title: &str) {
    ui.separator();
    ui.heading(title);
}

/// A row of buttons, named as on the command line.
fn choose<T: ValueEnum + PartialEq>(ui: &mut Ui, chosen: &mut T) {
    ui.horizontal(|ui| {
        for choice in T::value_variants() {
            if let Some(value) = choice.to_possible_value() {
                ui.selectable_value(chosen, choice.clone(), value.get_name());
            }
        }
    });
}
