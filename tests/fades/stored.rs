//! The stored form. These fixtures stand for users' saved games: add to them, never edit them.

use std::fmt::Debug;

use fixedgl::fade::{
    Colormap, ColormapFader, DepthCue, DistanceFade, EmitterFade, Fade, FadeRange, FlagRules,
    Light, Polyobject, RangedColormap, Solidity, Steps, Surface, SurfaceRules, Translucency,
};
use serde::{Serialize, de::DeserializeOwned};

/// JSON pins the names, and postcard the order and types that compact formats depend on.
#[track_caller]
fn assert_pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: T,
    json: &str,
    bytes: &[u8],
) {
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(serde_json::to_string(&value).unwrap(), json.split_whitespace().collect::<String>());
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<T>(bytes).unwrap(), value);
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(json: &str, words: &str) {
    let error = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

const LIGHT: &str = r#"{"level": {"from": 200, "to": 40, "timing": {"tics": 300}, "elapsed": 1}, "steps": "software"}"#;

const POLYOBJECT: &str = r#"{
    "translucency": {"from": 2, "to": 9, "timing": {"speed": 3}, "elapsed": 1},
    "rules": {"exists": true, "translucent": false, "solid": "leave"},
    "presence": {"flags": {"exists": true, "translucent": true, "solid": true},
                 "solid_at_first": true, "rising": false}}"#;

#[test]
fn distance_fades_of_0_1() {
    let preset = DistanceFade::new(0.5, 2.0).unwrap();
    let json = r#"{"enabled": true, "near": 0.5, "far": 2.0}"#;
    assert_pinned(preset, json, b"\x01\0\0\0\x3f\0\0\0\x40");
    assert_pinned(
        EmitterFade { preset, placed: Some(DistanceFade::OFF) },
        &format!(
            r#"{{"preset": {json}, "placed": {{"enabled": false, "near": 0.0, "far": 0.0}}}}"#
        ),
        b"\x01\0\0\0\x3f\0\0\0\x40\x01\0\0\0\0\0\0\0\0\0",
    );
}

#[test]
fn a_depth_cue_of_0_1() {
    assert_pinned(
        DepthCue::new(2.0, 8.0, [0.0, 0.5, 1.0]).unwrap(),
        r#"{"near": 2.0, "far": 8.0, "color": [0.0, 0.5, 1.0]}"#,
        b"\0\0\0\x40\0\0\0\x41\0\0\0\0\0\0\0\x3f\0\0\x80\x3f",
    );
}

#[test]
fn a_light_of_0_1() {
    let mut light = Light::with_steps(200, Steps::Software);
    light.fade(Fade::to(40).over(300));
    light.tick();
    assert_pinned(light, LIGHT, &[200, 40, 0, 0xac, 2, 1, 1]);
}

#[test]
fn a_surface_of_0_1() {
    let mut wall = Surface::solid(10);
    let rules =
        SurfaceRules { flags: FlagRules::GHOST, light: false, colormap: true, steps: Steps::Exact };
    wall.fade_with(Fade::to(20), rules);
    wall.fade_with(Fade::to(250).at_speed(7), rules);
    wall.tick();
    let json = r#"{
        "alpha": {"from": 20, "to": 250, "timing": {"speed": 7}, "elapsed": 1},
        "rules": {"flags": {"exists": true, "translucent": true, "solid": "ghost"},
                  "light": false, "colormap": true, "steps": "exact"},
        "presence": {"flags": {"exists": true, "translucent": true, "solid": false},
                     "solid_at_first": true, "rising": true},
        "light_share": 10, "colormap_share": 20}"#;
    assert_pinned(wall, json, &[20, 250, 1, 7, 1, 1, 1, 1, 0, 1, 0, 1, 1, 0, 1, 1, 10, 20]);
}

#[test]
fn a_polyobject_of_0_1() {
    let mut door = Polyobject::solid(Translucency::new(2).unwrap());
    let rules = FlagRules { exists: true, translucent: false, solid: Solidity::Leave };
    door.fade_with(Fade::by(7).stepping(3), rules);
    door.tick();
    assert_pinned(door, POLYOBJECT, &[4, 18, 1, 3, 1, 1, 0, 2, 1, 1, 1, 1, 0]);
    assert_pinned(Solidity::Follow, r#""follow""#, &[0]);
}

#[test]
fn a_colormap_fader_of_0_1() {
    let mut room = ColormapFader::new(Colormap::NONE);
    room.fade(Fade::to(Colormap { tint: [1, 2, 3, 4], fade: [5, 6, 7, 8] }).over(9));
    let json = r#"{"colormap": {
        "from": {"tint": [1, 2, 3, 0], "fade": [5, 6, 7, 0]},
        "to": {"tint": [1, 2, 3, 4], "fade": [5, 6, 7, 8]},
        "timing": {"tics": 9}, "elapsed": 0}}"#;
    assert_pinned(room, json, &[1, 2, 3, 0, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 9, 0]);
}

/// What `read` gives as it is opened from each format, and after each of the next tics.
#[track_caller]
fn assert_steps<T: DeserializeOwned, V: PartialEq + Debug>(
    (json, bytes): (&str, &[u8]),
    tick: fn(&mut T),
    read: fn(&T) -> V,
    expected: &[V],
) {
    for mut fader in [serde_json::from_str(json).unwrap(), postcard::from_bytes(bytes).unwrap()] {
        for value in expected {
            assert_eq!(&read(&fader), value);
            tick(&mut fader);
        }
    }
}

#[test]
fn speeds_of_0_1_still_count_a_channel_s_own_units() {
    assert_steps(
        (POLYOBJECT, &[4, 18, 1, 3, 1, 1, 0, 2, 1, 1, 1, 1, 0]),
        Polyobject::tick,
        |door| (door.translucency().level(), door.is_fading()),
        &[(5, true), (8, true), (9, false)],
    );
    let json = r#"{"colormap": {
        "from": {"tint": [0, 0, 0, 9], "fade": [0, 0, 0, 0]},
        "to": {"tint": [200, 40, 0, 9], "fade": [0, 0, 0, 0]},
        "timing": {"speed": 60}, "elapsed": 1}}"#;
    assert_steps(
        (json, &[0, 0, 0, 9, 0, 0, 0, 0, 200, 40, 0, 9, 0, 0, 0, 0, 1, 60, 1]),
        ColormapFader::<Colormap>::tick,
        |room| room.colormap().tint,
        &[[60, 40, 0, 9], [120, 40, 0, 9], [180, 40, 0, 9], [200, 40, 0, 9]],
    );
}

#[test]
fn a_polyobject_at_the_game_s_speed() {
    let mut door = Polyobject::solid(Translucency::new(2).unwrap());
    let rules = FlagRules { exists: true, translucent: false, solid: Solidity::Leave };
    door.fade_with(Fade::by(7).at_speed(64), rules);
    door.tick();
    let json = POLYOBJECT.replace(r#""speed": 3"#, r#""sweep": 64"#);
    let bytes = [4, 18, 3, 64, 1, 1, 0, 2, 1, 1, 1, 1, 0];
    assert_pinned(door, &json, &bytes);
    assert_steps((&json, &bytes), Polyobject::tick, |door| door.translucency().level(), &[4, 6, 9]);
}

#[test]
fn a_ranged_colormap_at_the_game_s_speed() {
    let mist = Colormap { tint: [1, 2, 3, 4], fade: [5, 6, 7, 8] };
    let mut room = ColormapFader::new(RangedColormap::default());
    room.fade(Fade::to(mist.with_range(FadeRange::new(20, 30).unwrap())).at_speed(100));
    room.tick();
    let json = r#"{"colormap": {
        "from": {"colormap": {"tint": [1, 2, 3, 0], "fade": [5, 6, 7, 0]}, "range": {"start": 0, "end": 31}},
        "to": {"colormap": {"tint": [1, 2, 3, 4], "fade": [5, 6, 7, 8]}, "range": {"start": 20, "end": 30}},
        "timing": {"share": 100}, "elapsed": 1}}"#;
    let bytes = [1, 2, 3, 0, 5, 6, 7, 0, 0, 31, 1, 2, 3, 4, 5, 6, 7, 8, 20, 30, 2, 100, 1];
    assert_pinned(room, json, &bytes);
    type Room = ColormapFader<RangedColormap>;
    assert_steps((json, &bytes), Room::tick, |room| room.colormap().range.start(), &[7, 15, 20]);
    assert_refused::<Room>(&json.replace("30", "32"), "range: `end` must be from 0 to 31");
}

#[test]
fn bad_stored_settings_are_named() {
    let crossed = r#"{"enabled": false, "near": 3, "far": 2}"#;
    assert_refused::<DistanceFade>(crossed, "`near` must not be beyond `far`");
    assert_refused::<DistanceFade>(r#"{"enabled": true, "near": 1, "far": null}"#, "far: ");
    assert_refused::<EmitterFade>(&format!(r#"{{"preset": {crossed}}}"#), "preset: `near`");
    assert_refused::<EmitterFade>(r#"{"plaecd": null}"#, "unknown field `plaecd`");
    assert_refused::<DepthCue>(r#"{"near": 3, "far": 2, "color": [0, 0, 0]}"#, "`near`");
    assert_refused::<DepthCue>(r#"{"near": 1, "far": 2, "color": [0, 255, 0]}"#, "`color`");
    assert_refused::<Light>(&LIGHT.replace("40", "256"), "level.to: ");
    assert_refused::<Polyobject>(
        &POLYOBJECT.replace('9', "11"),
        "translucency.to: `level` must be",
    );
    assert_refused::<Colormap>(r#"{"tint": [0, 0, -1, 0], "fade": [0, 0, 0, 0]}"#, "tint[2]: ");
}

#[test]
fn a_stored_nan_is_refused() {
    // JSON cannot spell NaN, and postcard drops an error's words.
    let read = |near: f32| {
        postcard::from_bytes::<DistanceFade>(
            &postcard::to_allocvec(&(true, near, 2.0_f32)).unwrap(),
        )
    };
    assert_eq!(read(1.0).ok(), DistanceFade::new(1.0, 2.0).ok());
    assert_eq!(read(f32::NAN), Err(postcard::Error::SerdeDeCustom));
}

#[test]
fn a_stored_fade_at_the_end_of_time_does_not_overflow() {
    let stored = |timing: &str, elapsed: u32| {
        let level =
            format!(r#"{{"from": 255, "to": 0, "timing": {timing}, "elapsed": {elapsed}}}"#);
        let mut light: Light =
            serde_json::from_str(&format!(r#"{{"level": {level}, "steps": "exact"}}"#)).unwrap();
        [(); 3].map(|()| {
            let level = light.level();
            light.tick();
            level
        })
    };
    assert_eq!(stored(r#"{"tics": 4294967295}"#, u32::MAX - 1), [1, 0, 0]);
    assert_eq!(stored(r#"{"tics": 5}"#, u32::MAX), [0; 3]);
    assert_eq!(stored(r#"{"speed": 4294967295}"#, u32::MAX), [0; 3]);
    assert_eq!(stored(r#"{"share": 4294967295}"#, u32::MAX), [0; 3]);
    assert_eq!(stored(r#"{"sweep": 4294967295}"#, 0), [255, 0, 0]);
}
