//! Entities as MDL models: where they stand, how they move, are lit and fade, and what that costs.

use common::mdl::Mdl;
use fixedgl::fade::DistanceFade;
use fixedgl::glam::{Vec2, Vec3, vec2, vec3};
use fixedgl::{Api, Stats};
use quake::things::Things;

use super::level::bsp::{GAMMA, Palette};
use super::level::{Figure, Level};
use super::loading::game_folder;
use super::pictures::expect_in;
use super::tiny_map::TinyMap;
use super::tiny_model::square;
use super::{View, Viewer, apis::apis};

const RED_AND_GREEN: [u8; 2] = [1, 2];
/// In front of no panel of the tiny map, so that what shows through is black.
const SPOT: Vec3 = vec3(100.0, 0.0, -50.0);
/// Full light on a face that is turned from the sun.
const SHADED: u8 = 168;

/// The tiny map with these entities, each of which looks like the square.
pub fn with_things(entities: &'static str, grouped: bool) -> Level {
    let mut level = TinyMap { entities, ..TinyMap::default() }.level();
    let palette = Palette::parse(&TinyMap::palette(), GAMMA).unwrap();
    let figure = Figure::new(Mdl::parse(&square(RED_AND_GREEN, grouped)).unwrap(), &palette);
    level.figures =
        level.things.iter().map(|thing| (thing.model.clone(), figure.clone())).collect();
    level.start.position = Vec3::ZERO;
    level
}

pub struct Stage {
    viewer: Viewer,
    things: Things,
}

impl Stage {
    pub fn new(level: Level, api: Api) -> Self {
        let mut viewer = Viewer::new(level.clone(), api);
        Self { things: Things::new(&mut viewer.gl, &level), viewer }
    }

    pub fn replace_things(&mut self, level: &Level) {
        self.things.textures().for_each(|texture| self.viewer.gl.delete_texture(texture));
        self.things = Things::new(&mut self.viewer.gl, level);
    }

    /// The things fade out between the eye and `far`.
    pub fn draw(&mut self, time: f32, far: f32) -> Stats {
        let (view, fade) =
            (View { time, ..self.viewer.start() }, DistanceFade::new(0.0, far).unwrap());
        let Viewer { gl, renderer } = &mut self.viewer;
        renderer.draw_with(gl, &view, |gl, moment| _ = self.things.draw(gl, moment, fade));
        assert_eq!(gl.get_error(), None);
        gl.end_frame()
    }

    #[track_caller]
    fn expect(&mut self, point: Vec3, color: [u8; 3]) {
        expect_in(&self.viewer.gl.screenshot().unwrap(), &self.viewer.start(), point, color);
    }
}

#[test]
fn a_model_is_read_with_its_seam_and_winding() {
    let mdl = Mdl::parse(&square(RED_AND_GREEN, false)).unwrap();
    let pose = mdl.frames[1].first();
    assert_eq!((&*pose.name, pose.positions[0]), ("stand2", vec3(0.0, 16.0, 48.0)));
    assert_eq!(pose.normals, [Vec3::NEG_X; 4]);
    let on_the_seam: Vec<Vec2> = mdl.triangles.iter().map(|corners| corners[0].tex_coord).collect();
    assert_eq!(on_the_seam, [vec2(0.125, 0.25), vec2(0.625, 0.25)]);
}

#[test]
fn a_monster_idles_through_its_frames_or_its_group() {
    for (grouped, times) in [(false, [0.05, 0.15, 0.25]), (true, [0.15, 0.65, 1.15])] {
        let level = with_things(r#"{ "classname" "monster_army" "origin" "100 0 -50" }"#, grouped);
        let mut stage = Stage::new(level, Api::Core);
        for (time, red) in times.into_iter().zip([SHADED, 0, SHADED]) {
            stage.draw(time, 1e6);
            stage.expect(SPOT, [red, 0, 0]);
        }
    }
}

#[test]
fn an_entity_chooses_the_skin_and_the_turn_and_a_flame_is_unlit() {
    for (entities, color) in [
        (r#"{ "classname" "item_armor2" "origin" "100 0 -50" }"#, [0, SHADED, 0]),
        (
            r#"{ "classname" "misc_model" "mdl" "a.MDL" "skin" "1" "origin" "100 0 -50" }"#,
            [0, SHADED, 0],
        ),
        (r#"{ "classname" "monster_dog" "origin" "100 0 -50" "angle" "180" }"#, [0; 3]),
        (r#"{ "classname" "monster_dog" "origin" "100 0 -50" "spawnflags" "512" }"#, [0; 3]),
        (r#"{ "classname" "light_flame_small_white" "origin" "100 0 -50" }"#, [255, 0, 0]),
    ] {
        let mut stage =
            Stage::new(Level { glows: Vec::new(), ..with_things(entities, false) }, Api::Core);
        stage.draw(0.0, 1e6);
        stage.expect(SPOT, color);
    }
}

#[test]
fn a_model_fades_with_distance_by_the_ramp() {
    for api in apis() {
        let level = with_things(r#"{ "classname" "monster_army" "origin" "100 0 -50" }"#, false);
        let mut stage = Stage::new(level, api);
        let fades = stage.draw(0.0, 2.0 * SPOT.length()).fades;
        assert!(fades.texture > 0 && fades.vertex + fades.uniform == 0, "{fades:?}");
        stage.expect(SPOT, [SHADED / 2, 0, 0]);

        let gone = stage.draw(0.0, SPOT.length());
        stage.expect(SPOT, [0; 3]);
        // The seam keeps its two triangles apart.
        assert_eq!(stage.draw(0.0, 1e6).vertices - gone.vertices, 6);
    }
}

#[test]
fn a_crowd_is_one_draw_call_and_a_warm_frame_allocates_nothing() {
    let mut level = with_things(r#"{ "classname" "monster_army" "origin" "100 0 -50" }"#, false);
    level.things = vec![level.things[0].clone(); 20];
    let mut stage = Stage::new(level, Api::Core);
    assert_eq!(stage.draw(0.0, 1e6).draw_calls, stage.draw(0.0, 1.0).draw_calls + 1);

    let mut frames =
        || (0..4).for_each(|frame| _ = stage.draw(frame as f32 * 0.1, 150.0 + frame as f32));
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn a_missing_model_is_skipped_and_a_broken_one_is_named() {
    let entities = r#"{ "classname" "monster_army" } { "classname" "monster_dog" } { "classname" "monster_ogre" }
        { "classname" "misc_model" "model" "../outside.mdl" }"#;
    let (map, model) = (TinyMap { entities, ..TinyMap::default() }.bytes(), square([1, 2], false));
    let mut huge = model.clone();
    huge[60..64].copy_from_slice(&70_000_u32.to_le_bytes());
    for (broken, cause) in
        [(&model[..100], "cut short"), (b"IDP3", "Quake III"), (&huge, "limit is 65536")]
    {
        let files = [
            ("game/maps/a.bsp", &map[..]),
            ("game/gfx/palette.lmp", &TinyMap::palette()),
            ("game/PROGS/Soldier.MDL", &model),
            ("game/PROGS/dog.mdl", broken),
            ("outside.mdl", &model),
        ];
        let level = Level::open(&game_folder("models", &files), None).unwrap();
        assert_eq!(Vec::from_iter(level.figures.keys()), ["progs/soldier.mdl"]);
        let is_named = |line: &String| line.contains("dog.mdl") && line.contains(cause);
        assert!(matches!(&level.warnings[..], [line] if is_named(line)), "{:?}", level.warnings);
    }
}
