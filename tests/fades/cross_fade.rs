use fixedgl::fade::{CrossFade, Overlay};

use crate::refused;

/// The opaque level, and the blended one with its alpha, after `seconds` more.
fn after(fade: &mut CrossFade<char>, seconds: f32) -> (char, Option<(char, f32)>) {
    fade.advance(seconds);
    (fade.opaque(), fade.overlay().map(|Overlay { level, alpha, .. }| (level, alpha)))
}

#[test]
fn the_new_level_blends_in_then_the_old_blends_out_in_half_a_second() {
    let mut fade = CrossFade::new('a');
    assert_eq!(after(&mut fade, 0.375), ('a', None));
    fade.switch_to('b');
    assert_eq!(after(&mut fade, 0.0), ('a', Some(('b', 0.0))));
    assert_eq!(after(&mut fade, 0.0625), ('a', Some(('b', 0.25))));
    assert_eq!(after(&mut fade, 0.1875), ('b', Some(('a', 1.0))));
    assert_eq!(after(&mut fade, 0.1875), ('b', Some(('a', 0.25))));
    assert_eq!(after(&mut fade, 0.0625), ('b', None));
}

#[test]
fn a_switch_during_a_fade_waits_and_the_last_one_wins() {
    let mut fade = CrossFade::new('a');
    fade.switch_to('b');
    fade.advance(0.125);
    fade.switch_to('c');
    fade.switch_to('d');
    assert_eq!(after(&mut fade, 0.25), ('b', Some(('a', 0.5))));
    assert_eq!(after(&mut fade, 0.25), ('b', Some(('d', 0.5))));
}

#[test]
fn asking_again_for_the_incoming_level_drops_the_waiting_one() {
    let mut fade = CrossFade::new('a');
    for level in ['b', 'a', 'b'] {
        fade.switch_to(level);
    }
    assert_eq!(after(&mut fade, 0.625), ('b', None));
}

#[test]
fn odd_times_and_durations_work() {
    let mut fade = CrossFade::with_duration('a', 0.0).unwrap();
    fade.switch_to('b');
    assert_eq!((fade.opaque(), fade.is_fading()), ('b', false));

    let mut fade = CrossFade::with_duration('a', f32::MAX).unwrap();
    fade.switch_to('b');
    fade.switch_to('c');
    assert_eq!(after(&mut fade, f32::MAX / 4.0), ('a', Some(('b', 0.5))));
    assert_eq!(after(&mut fade, f32::NAN), ('a', Some(('b', 0.5))));
    assert_eq!(after(&mut fade, -1e38), ('a', Some(('b', 0.5))));
    assert_eq!(after(&mut fade, f32::INFINITY), ('c', None));

    assert_eq!(refused(CrossFade::with_duration('a', f32::NAN)), "duration");
    assert_eq!(refused(CrossFade::with_duration('a', -0.5)), "duration");
}
