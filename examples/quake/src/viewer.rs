//! The keys, the settings and the status line.

use anyhow::Result;
use common::{
    FogChoice, Font, Form, Frame, Input, Key, Scale, Scene, next_choice, pixel_projection,
};
use fixedgl::fade::{DistanceFade, FadeCounts};
use fixedgl::{Context, Fog};

use crate::args::{Args, DISTANCES, GAMMAS};
use crate::game::Game;
use crate::level::{Camera, Haze, Level};
use crate::renderer::{Renderer, View};
use crate::things::Things;

/// Units a second, as when running in Quake.
const SPEED: f32 = 320.0;
const DEGREES_PER_SECOND: f32 = 120.0;
const DEGREES_PER_PIXEL: f32 = 0.15;

pub struct Quake {
    /// The settings as they are now.
    args: Args,
    /// Without one, the built-in level shows.
    game: Option<Game>,
    maps: Vec<String>,
    /// An index into `maps`.
    map: usize,
    /// The last that was asked for, which may have been broken.
    tried: usize,
    loaded: Loaded,
    font: Font,
    camera: Camera,
    start: Camera,
    counts: FadeCounts,
    warnings: Vec<String>,
}

/// A level in GL, and the settings that it was read with.
struct Loaded {
    renderer: Renderer,
    things: Things,
    map: usize,
    gamma: f32,
}

impl Loaded {
    fn new(
        gl: &mut Context,
        game: Option<&Game>,
        maps: &[String],
        map: usize,
        gamma: f32,
    ) -> Result<Self> {
        let level = match game {
            Some(game) => game.level(&maps[map], gamma)?,
            None => Level::built_in().with_gamma(gamma),
        };
        Ok(Self { things: Things::new(gl, &level), renderer: Renderer::new(gl, level), map, gamma })
    }
}

impl Quake {
    fn level(&self) -> &Level {
        self.loaded.renderer.level()
    }

    fn fog_distance(&self) -> f32 {
        self.args.fog_distance.unwrap_or(self.level().haze.reach)
    }

    /// Reads the level again if the map or the gamma has changed. If that fails, the old one stays.
    fn follow_settings(&mut self, gl: &mut Context) {
        if (self.map, self.args.gamma) == (self.loaded.map, self.loaded.gamma) {
            return;
        }
        self.tried = self.map;
        match Loaded::new(gl, self.game.as_ref(), &self.maps, self.map, self.args.gamma) {
            Ok(new) => {
                let old = std::mem::replace(&mut self.loaded, new);
                let textures = old.renderer.textures().chain(old.things.textures());
                textures.for_each(|texture| gl.delete_texture(texture));
                if old.map != self.map {
                    (self.camera, self.start) = (self.level().start, self.level().start);
                    self.warnings = self.level().warnings.clone();
                }
            }
            Err(error) => {
                self.warnings.push(format!("{error:#}"));
                (self.map, self.args.gamma) = (self.loaded.map, self.loaded.gamma);
            }
        }
    }

    fn draw_status_line(&self, gl: &mut Context, size: [u32; 2], fog: &str) {
        let passes = if self.args.stages > 1 { "on a second stage" } else { "in a second pass" };
        let text = format!("{}  |  {fog} fog  |  lightmaps {passes}", self.level().title);
        let [width, height] = size.map(|pixels| pixels as f32);
        let lines = Font::wrap(&text, width - 24.0);
        let top = height - Font::CELL.y * lines.len() as f32 - 6.0;
        pixel_projection(gl, size);
        gl.color3f(0.08, 0.06, 0.1);
        gl.rectf(0.0, top, width, height);
        gl.color3f(1.0, 1.0, 1.0);
        self.font.draw_lines(gl, [12.0, top + 3.0], &lines);
    }
}

impl Scene for Quake {
    const NAME: &str = "quake";
    const ABOUT: &str = "A GLQuake-style renderer: lightmaps, water, sky and fog in immediate mode";
    const KEYS: &[(&str, &str)] = &[
        ("W A S D", "fly; Shift is faster"),
        ("Space C", "up, down"),
        ("arrows", "look"),
        ("click", "look with the mouse"),
        ("F", "fog mode"),
        ("- =", "fog distance"),
        ("T", "one stage or two"),
        ("N", "next map"),
        ("R", "back to the start"),
    ];
    const MOUSE_LOOK: bool = true;
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> Result<Self> {
        let open = || Game::open(&args.paths, args.palette.as_deref());
        let game = (!args.paths.is_empty()).then(open).transpose()?;
        let (mut maps, mut map) = (Vec::new(), 0);
        if let Some(game) = &game {
            let name = game.choose_map(args.map.as_deref())?;
            maps = game.maps();
            map = maps.iter().position(|each| *each == name).unwrap_or_else(|| {
                maps.push(name);
                maps.len() - 1
            });
        }
        let loaded = Loaded::new(gl, game.as_ref(), &maps, map, args.gamma)?;
        let level = loaded.renderer.level();
        let (start, warnings) = (args.camera().unwrap_or(level.start), level.warnings.clone());
        let (font, counts) = (Font::new(gl), FadeCounts::default());
        Ok(Self {
            args,
            game,
            maps,
            map,
            tried: map,
            loaded,
            font,
            camera: start,
            start,
            counts,
            warnings,
        })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        let axis = |negative, positive| input.axis(Key::Char(negative), Key::Char(positive));
        let stride = SPEED * frame.delta * if input.held(Key::Shift) { 3.0 } else { 1.0 };
        let climb = input.axis(Key::Char('c'), Key::Space);
        self.camera.fly(axis('s', 'w') * stride, axis('a', 'd') * stride, climb * stride);

        let (turn, look) = (DEGREES_PER_SECOND * frame.delta, input.look * DEGREES_PER_PIXEL);
        let (left, up) = (input.axis(Key::Right, Key::Left), input.axis(Key::Down, Key::Up));
        self.camera.turn(left * turn - look.x, up * turn - look.y);

        let pressed = |label| input.pressed(Key::Char(label));
        if pressed('f') {
            self.args.fog = next_choice(&self.args.fog);
        }
        let doublings = (f32::from(pressed('=') || pressed('+')) - f32::from(pressed('-'))) / 2.0;
        if doublings != 0.0 {
            let distance = self.fog_distance() * doublings.exp2();
            self.args.fog_distance = Some(distance.clamp(*DISTANCES.start(), *DISTANCES.end()));
        }
        if pressed('t') {
            self.args.stages = if self.args.stages == 1 { 2 } else { 1 };
        }
        if pressed('n') {
            self.map = (self.tried + 1) % self.maps.len().max(1);
        }
        if pressed('r') {
            self.camera = self.start;
        }
    }

    fn settings(&mut self, form: &mut Form) {
        if !self.maps.is_empty() {
            form.index("map", &mut self.map, self.maps.clone());
        }
        form.choice("fog", &mut self.args.fog);
        let mut distance = self.fog_distance();
        if form.number("fog distance", &mut distance, DISTANCES, Scale::Ratios) {
            self.args.fog_distance = Some(distance);
        }
        if !self.maps.is_empty() {
            form.number("model distance", &mut self.args.model_distance, DISTANCES, Scale::Ratios);
        }
        form.stages(&mut self.args.stages);
        form.number("gamma", &mut self.args.gamma, GAMMAS, Scale::Steps(0.05));
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        self.follow_settings(gl);
        let (reach, color) = (self.fog_distance(), self.level().haze.color.extend(1.0));
        let (fog, fog_name) = match self.args.fog {
            FogChoice::Off => (None, "no"),
            FogChoice::Linear => (Some(Fog::linear(0.0, reach, color)), "linear"),
            FogChoice::Exp => (Some(Fog::exp(Haze::THICKNESS / reach, color)), "exp"),
            FogChoice::Exp2 => (Some(Fog::exp2(Haze::THICKNESS / reach, color)), "exp2"),
        };
        let far = self.args.model_distance;
        let fade = DistanceFade::new(far / 2.0, far).expect("the distance is positive");
        let (aspect, multitexture) = (frame.aspect() as f32, self.args.stages > 1);
        let view = View { camera: self.camera, aspect, time: frame.time, fog, multitexture };

        gl.set_stage_limit(self.args.stages.into());
        let Loaded { renderer, things, .. } = &mut self.loaded;
        renderer.draw_with(gl, &view, |gl, moment| self.counts = things.draw(gl, moment, fade));
        // The renderer has switched the fog off again, in the same frame.
        self.draw_status_line(gl, frame.size, fog_name);
    }

    fn status(&self) -> Vec<String> {
        let (drawn, total) = (self.loaded.renderer.faces_drawn(), self.level().faces.len());
        let Camera { position, yaw, pitch } = self.camera;
        let [x, y, z] = position.to_array();
        let mut lines = vec![format!(
            "{drawn} of {total} faces, from {x:.0} {y:.0} {z:.0} {yaw:.0} {pitch:.0}"
        )];
        if let total @ 1.. = self.loaded.things.count() {
            let FadeCounts { drawn, fading, .. } = self.counts;
            lines.push(format!("{drawn} of {total} models, {fading} of them fading"));
        }
        lines
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
