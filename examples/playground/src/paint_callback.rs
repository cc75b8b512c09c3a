//! The layer as one widget of an egui program, through a paint callback. docs/egui.md explains it.
//!
//! Here egui draws into a framebuffer, which is saved as `paint_callback.png`. Under eframe, `View`
//! is the same.

use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result};
use egui::{PaintCallback, PaintCallbackInfo, RawInput, Rect, Sense, Ui};
use egui_glow::{CallbackFn, Painter};
use fixedgl::image::{RgbaImage, imageops};
use fixedgl::{Capability, ClearMask, Context, Offscreen, Primitive, Profile, glow};

struct View(Arc<Mutex<Context>>);

impl View {
    /// # Safety
    /// `glow` must be the context that egui paints with, and be current now and when this is dropped.
    unsafe fn new(glow: Arc<glow::Context>) -> Result<Self, fixedgl::Error> {
        // SAFETY: egui runs paint callbacks with its context current.
        Ok(Self(Arc::new(Mutex::new(unsafe { Context::from_glow(glow) }?))))
    }

    fn show(&self, ui: &mut Ui, degrees: f32) -> Rect {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(200.0, 200.0), Sense::drag());
        let layer = Arc::clone(&self.0);
        let paint = move |info: PaintCallbackInfo, _: &Painter| {
            let gl = &mut *layer.lock().expect("no callback has panicked");
            // egui has changed the driver's state since the last frame.
            gl.hand_over(|_| ());
            let view = info.viewport_in_pixels();
            gl.viewport(view.left_px, view.from_bottom_px, view.width_px, view.height_px);
            let clip = PaintCallbackInfo { viewport: info.clip_rect.intersect(rect), ..info };
            let clip = clip.viewport_in_pixels();
            gl.scissor(clip.left_px, clip.from_bottom_px, clip.width_px, clip.height_px);
            gl.enable(Capability::ScissorTest);

            draw_scene(gl, degrees);

            gl.end_frame();
            // Switches off the tests and masks that egui does not know of.
            gl.hand_over(|_| ());
        };
        ui.painter().add(PaintCallback { rect, callback: Arc::new(CallbackFn::new(paint)) });
        rect
    }
}

fn draw_scene(gl: &mut Context, degrees: f32) {
    gl.clear_color(0.0, 0.0, 0.5, 1.0);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
    gl.enable(Capability::DepthTest);
    gl.load_identity();
    gl.rotatef(degrees, 0.0, 0.0, 1.0);
    gl.begin(Primitive::Triangles);
    gl.color3f(1.0, 0.5, 0.0);
    [[-0.8, -0.6], [0.8, -0.6], [0.0, 0.9]].into_iter().for_each(|[x, y]| gl.vertex2f(x, y));
    gl.end();
}

const SIZE: [u32; 2] = [260, 300];

/// Stands in for eframe: runs a few frames of `app`, and gives the last.
fn run(profile: Profile, mut app: impl FnMut(&mut Ui, &View)) -> Result<RgbaImage> {
    let offscreen = Offscreen::new(SIZE[0], SIZE[1], profile)?;
    let mut painter = Painter::new(Arc::clone(offscreen.glow()), "", None, false)?;
    // SAFETY: no other context is made current, and `view` is dropped before `offscreen`.
    let view = unsafe { View::new(Arc::clone(offscreen.glow())) }?;
    let (egui, [width, height]) = (egui::Context::default(), SIZE.map(|side| side as f32));
    let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height)));
    for _ in 0..3 {
        let input = RawInput { screen_rect, ..RawInput::default() };
        let mut output = egui
            .run_ui(input, |ui| _ = egui::CentralPanel::default().show(ui, |ui| app(ui, &view)));
        let shapes = egui.tessellate(output.shapes, 1.0);
        painter.paint_and_update_textures(SIZE, 1.0, &shapes, &mut output.textures_delta);
    }
    painter.destroy();
    let rows =
        RgbaImage::from_raw(SIZE[0], SIZE[1], offscreen.read_rgba()?).context("no picture")?;
    Ok(imageops::flip_vertical(&rows))
}

fn main() -> Result<()> {
    let mut degrees = 20.0;
    let picture = run(Profile::Core, |ui, view| {
        ui.heading("OpenGL 1.1 in egui");
        view.show(ui, degrees);
        ui.add(egui::Slider::new(&mut degrees, 0.0..=360.0).text("degrees"));
    })?;
    picture.save("paint_callback.png")?;
    eprintln!("wrote paint_callback.png");
    Ok(())
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Pos2, vec2};

    use super::*;

    #[test]
    fn the_layer_draws_within_its_clipped_widget_and_egui_draws_over_it() {
        for profile in [Profile::Core, Profile::Gles] {
            let mut rect = Rect::ZERO;
            let picture = run(profile, |ui, view| {
                ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::GREEN);
                ui.add_space(30.0);
                ui.set_clip_rect(Rect::everything_left_of(180.0));
                rect = view.show(ui, 0.0);
                let badge = Rect::from_center_size(rect.center(), vec2(9.0, 9.0));
                ui.painter().rect_filled(badge, 0.0, Color32::WHITE);
            })
            .unwrap();
            let at =
                |point: Pos2| picture[(point.x as u32, point.y as u32)].0.map(|value| value / 64);
            assert_eq!(at(rect.center() + vec2(0.0, 30.0)), [3, 2, 0, 3]);
            assert_eq!(at(rect.min + vec2(2.0, 2.0))[2], 2);
            assert_eq!(at(rect.center()), [3; 4]);
            for outside in [rect.min - vec2(0.0, 3.0), rect.right_center() - vec2(5.0, 0.0)] {
                assert_eq!(at(outside), [0, 3, 0, 3]);
            }
        }
    }

    #[test]
    fn the_docs_show_this_program() {
        let page = include_str!("../../../docs/egui.md");
        let code = page.split("```").find_map(|block| block.strip_prefix("rust")).unwrap();
        assert!(code.contains("struct View") && include_str!("paint_callback.rs").contains(code));
    }
}
