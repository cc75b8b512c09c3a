//! What the renderer draws: known colours on the tiny map, and one picture by every route.

use fixedgl::glam::{Vec3, Vec4};
use fixedgl::image::RgbaImage;
use fixedgl::{Api, Fog};

use super::tiny_map::*;
use super::{Camera, Level, SIZE, View, Viewer};

const BLACK: [u8; 3] = [0; 3];
const HALF_LIT: [u8; 3] = [128; 3];

/// Asserts the colour at the pixel that shows `point`.
#[track_caller]
pub fn expect(viewer: &mut Viewer, view: &View, point: Vec3, color: [u8; 3]) {
    expect_in(&viewer.picture(view), view, point, color);
}

#[track_caller]
pub fn expect_in(picture: &RgbaImage, view: &View, point: Vec3, color: [u8; 3]) {
    let place = (Camera::projection(view.aspect) * view.camera.view()).project_point3(point);
    let (x, y) = ((1.0 + place.x) / 2.0 * SIZE[0] as f32, (1.0 - place.y) / 2.0 * SIZE[1] as f32);
    let found = picture.get_pixel(x as u32, y as u32).0;
    assert!(
        found.iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) <= 2),
        "{found:?} is not {color:?}"
    );
}

/// Core with two stages is the reference for one stage and for GLES.
pub fn check_agreement(viewer: &mut Viewer, level: &Level, views: &[View]) {
    let gles = crate::apis::apis().find(|&api| api == Api::Gles);
    let mut gles = gles.map(|api| Viewer::new(level.clone(), api));
    for view in views {
        let one_stage = View { multitexture: false, ..*view };
        let (reference, in_passes) = (viewer.picture(view), viewer.picture(&one_stage));
        assert_alike(&reference, &in_passes, "one stage", view);
        let Some(gles) = &mut gles else { continue };
        assert_alike(&reference, &gles.picture(view), "GLES", view);
        assert_alike(&in_passes, &gles.picture(&one_stage), "GLES with one stage", view);
    }
}

/// What the PVS leaves out must have been hidden anyway.
pub fn check_pvs(level: &Level, stops: usize) {
    let mut culled = Viewer::new(level.clone(), Api::Core);
    let mut whole = Viewer::new(Level { tree: None, ..level.clone() }, Api::Core);
    let mut saved = 0;
    for view in &culled.tour(stops) {
        assert_alike(&whole.picture(view), &culled.picture(view), "the PVS", view);
        saved += whole.renderer.faces_drawn() - culled.renderer.faces_drawn();
    }
    assert_eq!(saved > 0, level.tree.is_some(), "the PVS saved {saved} faces");
}

/// Within 2/255, but for a few pixels where two faces meet at one depth and so are blended twice.
fn assert_alike(one: &RgbaImage, other: &RgbaImage, what: &str, view: &View) {
    let pairs = one.pixels().zip(other.pixels());
    let strays =
        pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 2)).count();
    assert!(
        strays <= one.pixels().len() / 1000,
        "{what}: {strays} pixels differ, from {:?}",
        view.camera
    );
}

#[test]
fn each_kind_of_face_has_its_colour() {
    for (bsp2, multitexture) in [(false, true), (true, true), (false, false)] {
        let viewer = &mut Viewer::new(TinyMap { bsp2, ..TinyMap::default() }.level(), Api::Core);
        let view = &View { multitexture, ..viewer.start() };
        expect(viewer, view, WALL.center, HALF_LIT);
        expect(viewer, view, WATER.center, [0, 0, 140]);
        expect(viewer, view, SKY.center, [0, 255, 0]);
        expect(viewer, view, FENCE.center + Vec3::Y * 8.0, [128, 0, 0]);
        expect(viewer, view, FENCE.center - Vec3::Y * 8.0, BLACK);
        expect(viewer, view, UNTEXTURED.center + Vec3::new(0.0, 8.0, 8.0), [48; 3]);
        expect(viewer, view, SWITCHED_OFF.center, BLACK);
        expect(viewer, view, UNLIT.center, BLACK);
        expect(viewer, view, LIFT.center + Vec3::Z * 64.0, HALF_LIT);
        expect(viewer, view, TRIGGER.center, BLACK);
    }
}

#[test]
fn textures_and_light_styles_follow_the_time() {
    let viewer = &mut Viewer::new(TinyMap::default().level(), Api::Core);
    for (time, animated, strobe) in
        [(0.05, [128, 0, 0], HALF_LIT), (0.35, [0, 128, 0], BLACK), (0.45, [128, 0, 0], HALF_LIT)]
    {
        let view = &View { time, ..viewer.start() };
        expect(viewer, view, ANIMATED.center, animated);
        expect(viewer, view, STROBE.center, strobe);
    }
}

#[test]
fn fog_follows_its_equation_in_one_pass_and_in_three() {
    let viewer = &mut Viewer::new(TinyMap::default().level(), Api::Core);
    let fog = Some(Fog::linear(0.0, 4.0 * WALL.center.x, Vec4::new(1.0, 0.0, 0.5, 1.0)));
    for multitexture in [true, false] {
        let view = &View { fog, multitexture, ..viewer.start() };
        expect(viewer, view, WALL.center, [160, 96, 128]);
    }
}

#[test]
fn a_map_without_lightmaps_is_fully_bright() {
    let viewer = &mut Viewer::new(TinyMap { lit: false, ..TinyMap::default() }.level(), Api::Core);
    let view = &viewer.start();
    expect(viewer, view, WALL.center, [255; 3]);
}

#[test]
fn the_pvs_hides_a_leaf_unless_water_looks_into_it() {
    for (vised, flooded, color) in
        [(true, false, BLACK), (false, false, HALF_LIT), (true, true, HALF_LIT)]
    {
        let viewer =
            &mut Viewer::new(TinyMap { vised, flooded, ..TinyMap::default() }.level(), Api::Core);
        let view = &viewer.start();
        expect(viewer, view, BEYOND.center, color);
    }
}

#[test]
fn faces_outside_the_frustum_or_turned_away_are_not_sent() {
    let mut viewer = Viewer::new(TinyMap { vised: false, ..TinyMap::default() }.level(), Api::Core);
    let start = viewer.start();
    let mut drawn_from = |x, yaw| {
        viewer
            .picture(&View { camera: Camera { position: Vec3::X * x, yaw, pitch: 0.0 }, ..start });
        viewer.renderer.faces_drawn()
    };
    assert_eq!(
        [drawn_from(0.0, 0.0), drawn_from(0.0, 180.0), drawn_from(600.0, 180.0)],
        [11, 0, 0]
    );
}

#[test]
fn a_door_slides_open_as_the_eye_comes_near() {
    let entities = r#"{ "classname" "func_door" "model" "*2" "angle" "-1" }"#;
    let level = TinyMap { entities, ..TinyMap::default() }.level();
    let risen = |distance: f32| {
        level.models[1].placement(0.0, TRIGGER.center - Vec3::X * distance).w_axis.z
    };
    assert_eq!([risen(200.0), risen(112.0), risen(30.0)], [0.0, 12.0, 24.0]);
}
