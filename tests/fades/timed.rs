use std::array;

use fixedgl::fade::{
    Colormap, ColormapFader, ColormapShift, Fade, FadeRange, FlagRules, Flags, Level, Light,
    Polyobject, RangedColormap, RangedShift, Solidity, Steps, Surface, SurfaceRules, Translucency,
};
use fixedgl::glam::vec4;

use crate::refused;

/// What `read` gives after each of the next `N` tics.
macro_rules! tics {
    ($fader:ident . $($read:tt)+) => {
        array::from_fn(|_| {
            $fader.tick();
            $fader.$($read)+
        })
    };
}

fn exact() -> SurfaceRules {
    SurfaceRules { steps: Steps::Exact, ..SurfaceRules::default() }
}

fn level(level: i32) -> Translucency {
    Translucency::new(level).unwrap()
}

/// The flags that are on, as the letters e, t and s.
fn letters(Flags { exists, translucent, solid }: Flags) -> String {
    [(exists, 'e'), (translucent, 't'), (solid, 's')]
        .iter()
        .filter(|on| on.0)
        .map(|on| on.1)
        .collect()
}

/// The flags as a two-tic fade begins, half-way and at its end. Surfaces and objects must agree.
fn flag_story(solid: bool, [from, to]: [i32; 2], flags: FlagRules) -> [String; 3] {
    let alpha = |level| ((10 - level) * 255 / 10) as u8;
    let mut surface = if solid { Surface::solid } else { Surface::intangible }(alpha(from));
    let mut object = if solid { Polyobject::solid } else { Polyobject::intangible }(level(from));
    surface.fade_with(Fade::to(alpha(to)).over(2), SurfaceRules { flags, ..exact() });
    object.fade_with(Fade::to(level(to)).over(2), flags);
    array::from_fn(|_| {
        assert_eq!(surface.flags(), object.flags());
        let now = letters(surface.flags());
        surface.tick();
        object.tick();
        now
    })
}

#[test]
fn a_duration_gives_the_elapsed_share_of_the_difference() {
    let mut light = Light::new(10);
    light.fade(Fade::to(20).over(3));
    assert_eq!((light.level(), light.is_fading()), (10, true));
    assert_eq!(tics!(light.level()), [13, 16, 20, 20]);
    light.fade(Fade::to(18).over(4));
    assert_eq!(tics!(light.level()), [20, 19, 19, 18]);
    assert!(!light.is_fading());
}

#[test]
fn a_speed_stops_at_the_target() {
    let mut light = Light::new(100);
    light.fade(Fade::to(75).at_speed(10));
    assert_eq!(tics!(light.level()), [90, 80, 75, 75]);
}

#[test]
fn a_relative_target_is_clamped() {
    let after = |change| {
        let mut light = Light::new(100);
        light.fade(Fade::by(change));
        light.level()
    };
    assert_eq!([30, -30, 200, -200, i32::MAX, i32::MIN].map(after), [130, 70, 255, 0, 255, 0]);
}

#[test]
fn zero_means_at_once_and_huge_timings_do_not_overflow() {
    for fade in [Fade::to(9).over(0), Fade::to(9).at_speed(0)] {
        let mut light = Light::new(200);
        light.fade(fade);
        assert_eq!((light.level(), light.is_fading()), (9, false));
    }
    let mut light = Light::new(0);
    light.fade(Fade::to(255).over(u32::MAX));
    assert_eq!(tics!(light.level()), [0, 0]);
    light.fade(Fade::to(255).at_speed(u32::MAX));
    assert_eq!(tics!(light.level()), [255, 255]);
}

#[test]
fn a_new_fade_starts_from_the_value_on_show_or_is_ignored() {
    let mut light = Light::new(0);
    assert!(light.fade(Fade::to(100).over(4).unless_fading()));
    light.tick();
    assert!(!light.fade(Fade::to(0).unless_fading()));
    assert_eq!(tics!(light.level()), [50]);
    assert!(light.fade(Fade::by(-20).over(2)));
    assert_eq!(tics!(light.level()), [40, 30]);
}

#[test]
fn each_kind_is_stopped_where_it_is_and_set_at_once() {
    let (mut light, mut surface) = (Light::new(0), Surface::solid(0));
    let (mut object, mut room) = (Polyobject::solid(level(0)), ColormapFader::new(Colormap::NONE));
    macro_rules! all {
        ($method:ident) => {
            light.$method();
            surface.$method();
            object.$method();
            room.$method();
        };
    }
    let grey = |value| Colormap { tint: [value; 4], fade: [value; 4] };
    light.fade(Fade::to(200).over(2));
    surface.fade(Fade::to(200).over(2));
    object.fade(Fade::to(level(8)).over(2));
    room.fade_from_black(Fade::to(grey(200)).over(2));
    all!(tick);
    all!(stop);
    all!(tick);
    let values = (light.level(), surface.alpha(), object.translucency(), room.colormap());
    assert_eq!(values, (100, 102, level(4), grey(100)));

    light.set(7);
    surface.set(7);
    object.set(level(7));
    room.set(grey(7));
    let values = (light.level(), surface.alpha(), object.translucency(), room.colormap());
    assert_eq!(values, (7, 7, level(7), grey(7)));
}

#[test]
fn a_light_snaps_to_the_software_levels() {
    let mut light = Light::with_steps(255, Steps::Software);
    light.fade(Fade::to(227).at_speed(5));
    assert_eq!(tics!(light.level()), [248, 240, 240, 232, 227, 227]);
    assert_eq!(
        [0, 7, 8, 227, 255].map(|level| Light::new(level).software_level()),
        [0, 0, 1, 28, 31]
    );
}

#[test]
fn a_surface_snaps_at_each_division() {
    let mut surface = Surface::solid(0);
    surface.fade(Fade::to(255).at_speed(1));
    let alphas: [u8; 255] = tics!(surface.alpha());
    let changes = (1..255).filter(|&i| alphas[i] != alphas[i - 1]).map(|i| (i + 1, alphas[i]));
    let (divisions, steps): (Vec<_>, Vec<_>) = changes.unzip();
    assert_eq!(alphas[0], 0);
    assert_eq!(divisions, [12, 38, 64, 89, 115, 140, 166, 192, 217, 243]);
    assert_eq!(steps, [25, 51, 76, 102, 128, 154, 179, 204, 230, 255]);
}

#[test]
fn snapping_stays_within_the_fade_and_exact_alpha_does_not_snap() {
    let mut surface = Surface::solid(60);
    surface.fade(Fade::to(100).over(8));
    assert_eq!(tics!(surface.alpha()), [76, 76, 76, 76, 76, 100, 100, 100]);
    surface.fade_with(Fade::to(60).over(4), exact());
    assert_eq!(tics!(surface.alpha()), [90, 80, 70, 60]);
}

#[test]
fn a_surface_turns_back_from_its_snapped_alpha() {
    let mut surface = Surface::solid(255);
    surface.fade(Fade::to(0).at_speed(40));
    assert_eq!(tics!(surface.alpha()), [204]);
    surface.fade_with(Fade::by(10).over(2), exact());
    assert_eq!(tics!(surface.alpha()), [209, 214]);
}

#[test]
fn flags_follow_a_fade() {
    let all = FlagRules::default();
    assert_eq!(flag_story(true, [0, 10], all), ["ets", "ets", "t"]);
    assert_eq!(flag_story(true, [0, 4], all), ["ets", "ets", "et"]);
    assert_eq!(flag_story(true, [10, 4], all), ["ets", "ets", "ets"]);
    assert_eq!(flag_story(true, [10, 0], all), ["ets", "ets", "es"]);
    assert_eq!(flag_story(false, [10, 0], all), ["et", "et", "e"]);
}

#[test]
fn a_ghost_is_solid_only_at_the_end_of_a_fade_up() {
    assert_eq!(flag_story(true, [10, 0], FlagRules::GHOST), ["et", "et", "es"]);
    assert_eq!(flag_story(true, [0, 10], FlagRules::GHOST), ["et", "et", "t"]);
    assert_eq!(flag_story(false, [10, 0], FlagRules::GHOST), ["et", "et", "e"]);
}

#[test]
fn each_flag_can_be_left_alone() {
    let down = |rules| flag_story(true, [0, 10], rules);
    let all = FlagRules::default();
    assert_eq!(down(FlagRules { exists: false, ..all }), ["ets", "ets", "et"]);
    assert_eq!(down(FlagRules { translucent: false, ..all }), ["es", "es", ""]);
    assert_eq!(down(FlagRules { solid: Solidity::Leave, ..all }), ["ets", "ets", "ts"]);
}

#[test]
fn solidity_comes_back_and_a_repeated_fade_down_does_not_revive_it() {
    let mut bridge = Surface::solid(255);
    bridge.fade(Fade::to(0));
    bridge.fade(Fade::to(0).over(35));
    assert_eq!(letters(bridge.flags()), "t");
    bridge.fade(Fade::to(255).over(2));
    assert_eq!(tics!(bridge.flags().solid), [true, true]);

    // It still shows 255 here, so the way back has no length.
    bridge.fade(Fade::to(0).at_speed(1));
    bridge.tick();
    bridge.fade(Fade::to(255).over(35));
    assert_eq!(letters(bridge.flags()), "es");
}

#[test]
fn stopping_settles_solid_by_direction_unless_asked_not_to() {
    let stopped = |up: bool, flags, leave: bool| {
        let (mut surface, mut object) = (Surface::solid(128), Polyobject::solid(level(5)));
        surface.fade_with(
            Fade::by(if up { 99 } else { -99 }).over(9),
            SurfaceRules { flags, ..exact() },
        );
        object.fade_with(Fade::by(if up { -4 } else { 4 }).over(9), flags);
        if leave {
            surface.stop_leaving_solid();
            object.stop_leaving_solid();
        } else {
            surface.stop();
            object.stop();
        }
        assert_eq!(surface.flags(), object.flags());
        letters(surface.flags())
    };
    assert_eq!(stopped(false, FlagRules::default(), false), "et");
    assert_eq!(stopped(false, FlagRules::default(), true), "ets");
    assert_eq!(stopped(true, FlagRules::GHOST, false), "ets");
    assert_eq!(stopped(true, FlagRules::GHOST, true), "et");
}

#[test]
fn cast_light_and_colormap_fade_with_the_surface_unless_switched_off() {
    let water = Colormap { tint: [0, 90, 255, 200], fade: [0, 0, 60, 255] };
    let cast = |light, colormap| {
        let mut surface = Surface::solid(255);
        surface.fade_with(Fade::to(0).over(5), SurfaceRules { light, colormap, ..exact() });
        surface.tick();
        (surface.cast_light(200, 100), surface.cast_colormap(Colormap::NONE, water))
    };
    let thinner = Colormap { tint: [0, 90, 255, 160], fade: [0, 0, 60, 204] };
    assert_eq!(cast(true, false), (120, water));
    assert_eq!(cast(false, true), (100, thinner));
    assert_eq!(Surface::solid(0).cast_colormap(Colormap::NONE, water), Colormap::NONE);
}

#[test]
fn cast_light_that_was_left_behind_catches_up_without_a_jump() {
    let mut surface = Surface::solid(255);
    surface.fade_with(Fade::to(100), SurfaceRules { light: false, ..exact() });
    surface.fade_with(Fade::to(0).over(5), exact());
    assert_eq!(surface.cast_light(0, 255), 255);
    assert_eq!(tics!(surface.cast_light(0, 255)), [204, 153]);
    surface.stop();
    assert_eq!(tics!(surface.cast_light(0, 255)), [153]);
}

#[test]
fn translucency_has_eleven_levels_also_given_in_thousandths() {
    let from_thousandths = |value| Translucency::from_thousandths(value).unwrap().level();
    assert_eq!([0, 99, 100, 550, 1000].map(from_thousandths), [0, 0, 1, 5, 10]);
    assert_eq!([0, 3, 10].map(|value| level(value).alpha_scale()), [1.0, 0.7, 0.0]);
    assert_eq!([-1, 11].map(|value| refused(Translucency::new(value))), ["level"; 2]);
    assert_eq!(refused(Translucency::from_thousandths(1001)), "thousandths");

    let mut door = Polyobject::solid(level(3));
    door.fade(Fade::by(50).stepping(3));
    assert_eq!(tics!(door.translucency().level()), [6, 9, 10, 10]);
}

#[test]
fn a_colormap_shifts_by_channel_from_the_current_or_a_given_one() {
    let shift = ColormapShift { tint: [10, -10, 300, -50], fade: [-300, 0, 1, 5] };
    let mut room = ColormapFader::new(Colormap { tint: [100; 4], fade: [200; 4] });
    room.fade(Fade::by(shift).over(2));
    let half = Colormap { tint: [105, 95, 177, 75], fade: [100, 200, 200, 202] };
    let end = Colormap { tint: [110, 90, 255, 50], fade: [0, 200, 201, 205] };
    assert_eq!(tics!(room.colormap()), [half, end]);

    room.fade(Fade::to(Colormap { tint: [20; 4], fade: [30; 4] }.shifted(shift)));
    assert_eq!(room.colormap(), Colormap { tint: [30, 10, 255, 0], fade: [0, 30, 31, 35] });
}

#[test]
fn stepping_each_channel_arrives_in_its_own_time() {
    let mut room = ColormapFader::new(Colormap { tint: [100; 4], ..Colormap::NONE });
    room.fade(Fade::to(Colormap { tint: [105, 75, 100, 120], ..Colormap::NONE }).stepping(10));
    assert_eq!(
        tics!(room.colormap().tint),
        [[105, 90, 100, 110], [105, 80, 100, 120], [105, 75, 100, 120]]
    );
}

#[test]
fn a_fade_from_no_colormap_starts_from_the_target_or_from_black() {
    let lava = Fade::to(Colormap { tint: [200, 100, 0, 80], fade: [60, 0, 0, 250] }).over(2);
    let [mut plain, mut black] = [ColormapFader::new(Colormap::NONE); 2];
    plain.fade(lava);
    black.fade_from_black(lava);
    assert_eq!(plain.colormap(), Colormap { tint: [200, 100, 0, 0], fade: [60, 0, 0, 0] });
    assert_eq!(tics!(plain.colormap().tint), [[200, 100, 0, 40]]);
    assert_eq!(tics!(black.colormap().tint), [[100, 50, 0, 40]]);
}

#[test]
fn a_colormap_tints_then_fades_and_leaves_alpha() {
    // The colour's length is 0.5, and k is the square root of 0.2.
    let (color, k) = (vec4(0.3, 0.4, 0.0, 0.7), 0.447_213_6);
    let blue = Colormap { tint: [0, 0, 255, 51], fade: [255, 0, 0, 255] };
    let tinted = vec4(0.3 * (1.0 - k), 0.4 * (1.0 - k), 0.5 * k, 0.7);
    let dim = vec4(0.8 + 0.2 * tinted.x, 0.2 * tinted.y, 0.2 * tinted.z, 0.7);
    assert!(blue.shade(color, 255).abs_diff_eq(tinted, 1e-6));
    assert!(blue.shade(color, 51).abs_diff_eq(dim, 1e-6));
    assert!(Colormap::NONE.shade(color, 51).abs_diff_eq(vec4(0.06, 0.08, 0.0, 0.7), 1e-6));

    // White is 1.73 long, and is clamped before it fades.
    let white = Colormap { tint: [255; 4], ..Colormap::NONE };
    assert!(white.shade(vec4(1.0, 1.0, 1.0, 1.0), 51).abs_diff_eq(vec4(0.2, 0.2, 0.2, 1.0), 1e-6));
}

#[test]
fn setting_a_value_leaves_solid_alone_and_a_fade_of_no_time_settles_it() {
    let (mut surface, mut object) = (Surface::solid(255), Polyobject::solid(level(0)));
    for (alpha, translucency, expected) in [(200, 1, "ets"), (0, 10, "ts"), (255, 0, "es")] {
        surface.set(alpha);
        object.set(level(translucency));
        assert_eq!([surface.flags(), object.flags()].map(letters), [expected; 2]);
        assert_eq!(surface.cast_light(0, 255), alpha);
    }
    surface.fade(Fade::to(200));
    object.fade(Fade::to(level(1)));
    assert_eq!([surface.flags(), object.flags()].map(letters), ["et"; 2]);
    surface.set(255);
    object.set(level(0));
    assert_eq!([surface.flags(), object.flags()].map(letters), ["e"; 2]);
}

#[test]
fn a_polyobject_s_ten_levels_span_256() {
    let tics = |from, to, speed| {
        let mut door = Polyobject::solid(level(from));
        door.fade(Fade::to(level(to)).at_speed(speed));
        std::iter::from_fn(|| door.is_fading().then(|| door.tick())).count()
    };
    assert_eq!([tics(0, 10, 8), tics(10, 0, 1), tics(3, 4, 1), tics(2, 7, 64)], [32, 256, 26, 2]);
    assert_eq!([tics(0, 10, 0), tics(0, 10, 256), tics(0, 10, u32::MAX)], [0, 1, 1]);
}

#[test]
fn a_colormap_gains_256ths_of_its_fade_and_lands_all_at_once() {
    let from = Colormap { tint: [0, 0, 0, 255], ..Colormap::NONE };
    let mut room = ColormapFader::new(from);
    room.fade(Fade::to(Colormap { tint: [200, 40, 0, 255], ..from }).at_speed(16));
    let tints: [_; 16] = tics!(room.colormap().tint);
    assert_eq!(
        [tints[7], tints[14], tints[15]],
        [[100, 20, 0, 255], [187, 37, 0, 255], [200, 40, 0, 255]]
    );

    // The last tic is a short one.
    room.fade(Fade::to(from).at_speed(100));
    assert_eq!(tics!(room.colormap().tint[0]), [122, 44, 0]);
}

#[test]
fn a_fade_range_fades_and_shifts_like_the_other_channels() {
    let range = |start, end| FadeRange::new(start, end).unwrap();
    let mist = Colormap { tint: [0; 4], fade: [200, 200, 200, 100] }.with_range(range(8, 15));
    let mut room = ColormapFader::new(RangedColormap::default());
    room.fade(Fade::to(mist).at_speed(128));
    let half = Colormap { tint: [0; 4], fade: [200, 200, 200, 50] }.with_range(range(4, 23));
    assert_eq!(tics!(room.colormap()), [half, mist]);
    room.fade(Fade::by(RangedShift { range: [-20, 20], ..RangedShift::default() }));
    assert_eq!(room.colormap().range, FadeRange::FULL);
    assert_eq!(Surface::solid(128).cast_colormap(RangedColormap::default(), mist), half);
    assert_eq!([FadeRange::new(32, 0), FadeRange::new(0, 32)].map(refused), ["start", "end"]);
}

#[test]
fn a_fade_range_stretches_the_darkness() {
    let amounts = |start, end| {
        let colormap = Colormap::NONE.with_range(FadeRange::new(start, end).unwrap());
        [255, 204, 153, 0].map(|light| (colormap.grade(light).fade_amount * 100.0).round())
    };
    assert_eq!(amounts(0, 31), [0.0, 20.0, 40.0, 100.0]);
    assert_eq!(amounts(10, 20), [0.0, 0.0, 24.0, 100.0]);
    assert_eq!([amounts(10, 10), amounts(10, 3)], [[0.0, 0.0, 100.0, 100.0]; 2]);
}
