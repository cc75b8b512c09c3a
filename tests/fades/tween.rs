use fixedgl::fade::{Easing, Tween};
use fixedgl::glam::{Vec4, vec4};

use crate::refused;

fn linear(from: f32, to: f32, duration: f32) -> Tween {
    Tween::new(from, to, duration, Easing::Linear).unwrap()
}

#[test]
fn each_easing_has_its_curve() {
    let curve = |easing| {
        [0.0, 1.0, 2.0, 4.0].map(|time| Tween::new(0.0, 128.0, 4.0, easing).unwrap().at(time))
    };
    assert_eq!(curve(Easing::Linear), [0.0, 32.0, 64.0, 128.0]);
    assert_eq!(curve(Easing::In), [0.0, 11.0, 40.0, 128.0]);
    assert_eq!(curve(Easing::Out), [0.0, 47.0, 88.0, 128.0]);
    assert_eq!(curve(Easing::InOut), [0.0, 20.0, 64.0, 128.0]);
}

#[test]
fn a_tween_holds_its_ends() {
    let times = [f32::NEG_INFINITY, -1.0, f32::NAN, 3.0, f32::INFINITY];
    assert_eq!(times.map(|time| linear(0.1, 0.7, 2.0).at(time)), [0.1, 0.1, 0.1, 0.7, 0.7]);
}

#[test]
fn a_reversed_tween_retraces_its_path() {
    let back = Tween::new(0.0, 128.0, 4.0, Easing::In).unwrap().reversed();
    assert_eq!([0.0, 2.0, 3.0, 4.0].map(|time| back.at(time)), [128.0, 40.0, 11.0, 0.0]);
}

#[test]
fn a_chain_plays_in_order_and_stays_at_its_end() {
    let chain = linear(0.0, 1.0, 1.0).then(linear(9.0, 5.0, 0.0)).then(linear(5.0, 3.0, 2.0));
    assert_eq!(chain.duration(), 3.0);
    assert_eq!([-1.0, 0.5, 1.0, 2.0, 50.0].map(|time| chain.at(time)), [0.0, 0.5, 5.0, 4.0, 3.0]);
}

#[test]
fn the_classic_demo_loops() {
    let up = Tween::new(0.25, 1.0, 2.0, Easing::InOut).unwrap();
    let pulse = up.then(up.reversed()).looping();
    let times = [0.0, 1.0, 2.0, 3.5, 4.0, 4002.0, -1.0];
    assert_eq!(times.map(|time| pulse.at(time)), [0.25, 0.625, 1.0, 0.3671875, 0.25, 1.0, 0.625]);
}

#[test]
fn colours_tween_by_channel() {
    let tween = Tween::new(Vec4::ONE, vec4(0.0, 0.5, 1.0, 0.0), 2.0, Easing::Linear).unwrap();
    assert_eq!(tween.at(1.0), vec4(0.5, 0.75, 1.0, 0.5));
}

#[test]
fn zero_and_huge_durations_work() {
    assert_eq!(linear(1.0, 2.0, 0.0).at(0.0), 2.0);
    assert_eq!(linear(1.0, 2.0, 0.0).looping().at(7.0), 2.0);
    let long = linear(-f32::MAX, f32::MAX, f32::MAX);
    assert_eq!(long.then(long).looping().at(f32::MAX / 2.0), 0.0);
}

#[test]
fn bad_settings_are_named() {
    assert_eq!(refused(Tween::new(f32::NAN, 1.0, 1.0, Easing::In)), "from");
    assert_eq!(refused(Tween::new(0.0, f32::INFINITY, 1.0, Easing::In)), "to");
    for duration in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(refused(Tween::new(0.0, 1.0, duration, Easing::In)), "duration");
    }
}
