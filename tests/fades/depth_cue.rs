use fixedgl::fade::DepthCue;
use fixedgl::glam::{Vec3, Vec4, vec3, vec4};

use crate::refused;

#[test]
fn a_sample_is_shaded_by_its_true_distance() {
    let cue = DepthCue::new(5.0, 13.0, Vec3::Z).unwrap();
    let eye = vec3(10.0, 20.0, 30.0);
    let shade = |offset| cue.shade(vec4(1.0, 0.5, 0.0, 0.3), eye, eye + offset);
    assert_eq!(shade(vec3(0.0, 0.0, -1.0)), vec4(1.0, 0.5, 0.0, 0.3));
    assert_eq!(shade(vec3(3.0, 4.0, 0.0)), vec4(1.0, 0.5, 0.0, 0.3));
    assert_eq!(shade(vec3(2.0, 3.0, 6.0)), vec4(0.75, 0.375, 0.25, 0.3));
    assert_eq!(shade(vec3(5.0, 12.0, 0.0)), vec4(0.0, 0.0, 1.0, 0.3));
    assert_eq!(shade(vec3(0.0, 0.0, -1e6)), vec4(0.0, 0.0, 1.0, 0.3));
}

#[test]
fn near_equal_to_far_is_a_hard_cut() {
    for cut in [0.0, 0.25, 50_000.0] {
        let cue = DepthCue::new(cut, cut, Vec3::ZERO).unwrap();
        let red = |distance| cue.shade(Vec4::ONE, Vec3::ZERO, Vec3::X * distance).x;
        assert_eq!([cut * 0.9999, cut * 1.0001 + 1e-6].map(red), [1.0, 0.0]);
    }
}

#[test]
fn each_setting_is_read_and_set_on_its_own_copy() {
    let original = DepthCue::new(1.0, 2.0, Vec3::X).unwrap();
    let mut cue = original;
    cue.set_far(9.0).unwrap();
    cue.set_near(3.0).unwrap();
    cue.set_color(Vec3::Y).unwrap();
    assert_eq!((cue.near(), cue.far(), cue.color()), (3.0, 9.0, Vec3::Y));
    cue.set_range(20.0, 30.0).unwrap();
    assert_eq!((cue.near(), cue.far()), (20.0, 30.0));
    assert_eq!((original.near(), original.far(), original.color()), (1.0, 2.0, Vec3::X));
}

#[test]
fn bad_settings_are_named_and_change_nothing() {
    let original = DepthCue::new(1.0, 2.0, Vec3::X).unwrap();
    let mut cue = original;
    assert_eq!(refused(cue.set_near(3.0)), "near");
    assert_eq!(refused(cue.set_far(f32::NAN)), "far");
    assert_eq!(refused(cue.set_color([0.0, 1.5, 0.0])), "color");
    assert_eq!(refused(cue.set_color(Vec3::NAN)), "color");
    assert_eq!(cue, original);
}
