use fixedgl::fade::{Body, DistanceFade, EmitterFade, FadeCounts, FadeQueue, FadingObject, Pass};
use fixedgl::glam::{Vec3, vec3};

use crate::refused;

fn fade(near: f32, far: f32) -> DistanceFade {
    DistanceFade::new(near, far).unwrap()
}

#[test]
fn alpha_is_linear_between_near_and_far() {
    let alphas = [0.0, 10.0, 15.0, 25.0, 30.0, 1e30, f32::NAN].map(|at| fade(10.0, 30.0).alpha(at));
    assert_eq!(alphas, [1.0, 1.0, 0.75, 0.25, 0.0, 0.0, 0.0]);
}

#[test]
fn a_fade_can_be_switched_off() {
    let mut off = fade(10.0, 30.0);
    off.enabled = false;
    assert_eq!([off.alpha(1e9), DistanceFade::OFF.alpha(1e9)], [1.0, 1.0]);
    assert_eq!((off.near(), off.far()), (10.0, 30.0));
}

#[test]
fn near_equal_to_far_is_a_hard_cut() {
    assert_eq!([9.999, 10.0, 10.001].map(|at| fade(10.0, 10.0).alpha(at)), [1.0, 1.0, 0.0]);
}

#[test]
fn bad_ranges_are_named() {
    assert_eq!(refused(DistanceFade::new(2.0, 1.0)), "near");
    assert_eq!(refused(DistanceFade::new(f32::NAN, 1.0)), "near");
    assert_eq!(refused(DistanceFade::new(0.0, f32::NAN)), "far");
    assert_eq!(refused(DistanceFade::new(0.0, f32::INFINITY)), "far");
    assert_eq!(refused(DistanceFade::new(f32::MIN, f32::MAX)), "far");
}

#[test]
fn the_pass_follows_alpha() {
    use Pass::{Culled, Opaque, Translucent};
    let passes = [0.0009, 0.001, 0.999, 0.9991].map(Pass::at);
    assert_eq!(passes, [Culled, Translucent, Translucent, Opaque]);
}

#[test]
fn an_object_is_measured_from_the_camera_and_remembers_its_alpha() {
    let mut rock = FadingObject::new([4.0, 5.0, 1.0], fade(4.0, 8.0), Body::Solid);
    assert_eq!((rock.update(Vec3::ONE), rock.alpha()), (Pass::Translucent, 0.75));
    assert_eq!((rock.update(vec3(4.0, 5.0, 0.0)), rock.alpha()), (Pass::Opaque, 1.0));
    assert_eq!((rock.update(Vec3::splat(50.0)), rock.alpha()), (Pass::Culled, 0.0));
}

#[test]
fn an_emitter_takes_its_preset_unless_overridden_and_measures_from_its_centre() {
    let bounds = [vec3(2.0, -1.0, -7.0), vec3(10.0, 1.0, 7.0)];
    let alpha = |placed| {
        let mut smoke =
            FadingObject::emitter(bounds, EmitterFade { preset: fade(0.0, 8.0), placed });
        assert_eq!(smoke.update(Vec3::ZERO), Pass::Translucent);
        smoke.alpha()
    };
    assert_eq!([None, Some(fade(4.0, 8.0)), Some(DistanceFade::OFF)].map(alpha), [0.25, 0.5, 1.0]);
}

#[test]
fn the_queue_culls_then_orders_the_opaque_before_the_rest_back_to_front() {
    let mut objects = [
        ("near fading", 12.5, Body::Solid),
        ("glass", 2.0, Body::Translucent),
        ("opaque", 3.0, Body::Solid),
        ("gone", 20.0, Body::Solid),
        ("far fading", -17.5, Body::Cutout),
        ("as far", 17.5, Body::Solid),
        ("nowhere", f32::NAN, Body::Solid),
        ("bush", 9.0, Body::Cutout),
    ]
    .map(|(name, x, body)| (name, FadingObject::new([x, 0.0, 0.0], fade(10.0, 20.0), body)));

    let mut queue = FadeQueue::new();
    for _frame in 0..2 {
        let counts =
            queue.arrange(Vec3::ZERO, objects.iter_mut().map(|(name, object)| (*name, object)));
        assert_eq!(counts, FadeCounts { drawn: 6, fading: 3, culled: 2 });
        let (names, alphas): (Vec<&str>, Vec<f32>) = queue.order().unzip();
        assert_eq!(names, ["opaque", "bush", "far fading", "as far", "near fading", "glass"]);
        assert_eq!(alphas, [1.0, 1.0, 0.25, 0.25, 0.75, 1.0]);
    }
}

#[test]
fn the_queue_allocates_nothing_after_its_first_frame_wherever_the_camera_goes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut objects: Vec<_> = (0..100_000)
        .map(|_| {
            FadingObject::new([random.f32(), random.f32(), 0.0], fade(10.0, 20.0), Body::Solid)
        })
        .collect();
    let mut queue = FadeQueue::new();
    let mut frame = |z| queue.arrange(Vec3::Z * z, objects.iter_mut().enumerate());
    assert_eq!(frame(99.0).culled, 100_000);

    let allocations = allocation_counter::measure(|| {
        assert_eq!(frame(15.0), FadeCounts { drawn: 100_000, fading: 100_000, culled: 0 });
        assert_eq!(frame(0.0), FadeCounts { drawn: 100_000, fading: 0, culled: 0 });
    });
    assert_eq!(allocations.count_total, 0);
}
