//! The quake example: how it reads maps, what it draws, and what its frames cost the layer.
//!
//! The same checks run on any real map:
//! `QUAKE_MAP=id1/maps/start.bsp cargo test --test quake -- --ignored`

#[path = "../../../../tests/common/apis.rs"]
mod apis;
mod changes;
mod costs;
mod damage;
mod games;
mod loading;
mod models;
mod pictures;
mod tiny_map;
mod tiny_model;

use fixedgl::glam::Vec3;
use fixedgl::image::RgbaImage;
use fixedgl::{Api, Fog, Headless};

use quake::level::{self, Camera, Level};
use quake::renderer::{Renderer, View};

const SIZE: [u32; 2] = [320, 200];

/// A level on a context of its own.
struct Viewer {
    gl: Headless,
    renderer: Renderer,
}

impl Viewer {
    fn new(level: Level, api: Api) -> Self {
        let mut gl = Headless::new(SIZE[0], SIZE[1], api).unwrap();
        gl.viewport(0, 0, SIZE[0] as _, SIZE[1] as _);
        Self { renderer: Renderer::new(&mut gl, level), gl }
    }

    /// The view from the start, without fog.
    fn start(&self) -> View {
        let aspect = SIZE[0] as f32 / SIZE[1] as f32;
        View {
            camera: self.renderer.level().start,
            aspect,
            time: 0.0,
            fog: None,
            multitexture: true,
        }
    }

    /// Views from the start and from in front of some faces, with every kind of fog in turn.
    fn tour(&self, stops: usize) -> Vec<View> {
        let Level { faces, models, haze, .. } = self.renderer.level();
        let (reach, color) = (haze.reach / 2.0, haze.color.extend(1.0));
        let fogs = [
            Fog::linear(0.0, reach, color),
            Fog::exp(2.0 / reach, color),
            Fog::exp2(2.0 / reach, color),
        ];
        let fogs = fogs.map(Some).into_iter().chain([None]).cycle();
        let floors: Vec<_> =
            faces[models[0].faces.clone()].iter().filter(|face| face.plane.z > 0.9).collect();
        let stop = |number: usize| {
            let floor = floors.get(number * floors.len() / stops).filter(|_| number > 0)?;
            Some(Camera {
                position: floor.center() + Vec3::Z * 40.0,
                yaw: number as f32 * 100.0,
                pitch: -5.0,
            })
        };
        let view = |(number, fog)| {
            let start = self.start();
            View {
                camera: stop(number).unwrap_or(start.camera),
                time: number as f32 * 0.7,
                fog,
                ..start
            }
        };
        (0..stops).zip(fogs).map(view).collect()
    }

    fn picture(&mut self, view: &View) -> RgbaImage {
        self.gl.set_stage_limit(if view.multitexture { 2 } else { 1 });
        self.renderer.draw(&mut self.gl, view);
        assert_eq!(self.gl.get_error(), None);
        self.gl.screenshot().unwrap()
    }
}

fn check_level(level: &Level, stops: usize) {
    let mut viewer = Viewer::new(level.clone(), Api::Core);
    let views = viewer.tour(stops);
    costs::check_draw_calls(&mut viewer, level, &views);
    costs::check_warm_frames(&mut viewer, &views);
    pictures::check_agreement(&mut viewer, level, &views);
}

#[test]
fn built_in_level_is_cheap_and_the_same_everywhere() {
    check_level(&Level::built_in(), 4);
}

#[test]
fn tiny_map_is_cheap_and_the_same_everywhere() {
    check_level(&tiny_map::TinyMap::default().level(), 4);
}

#[test]
#[ignore = "needs a real map, named in QUAKE_MAP"]
fn real_map_is_cheap_and_the_same_everywhere() {
    let path = std::env::var_os("QUAKE_MAP").expect("QUAKE_MAP names a map");
    // Cargo runs a test in its package's folder, not in the one where the user typed the path.
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let level = Level::open(&root.join(path), None).unwrap();
    check_level(&level, 16);
    pictures::check_pvs(&level, 16);
}
