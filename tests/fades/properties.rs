//! What holds for every timed fade, on seeded random ones.

use std::fmt::Debug;

use fastrand::Rng;
use fixedgl::fade::{
    Colormap, ColormapFader, Fade, FlagRules, Level, Light, Polyobject, Solidity, Steps, Surface,
    SurfaceRules, Timing, Translucency,
};
use serde::{Serialize, de::DeserializeOwned};

trait Fader: Copy + Debug + PartialEq + Serialize + DeserializeOwned {
    type Value: Level;

    fn any_value(random: &mut Rng) -> Self::Value;
    fn channels(value: Self::Value) -> Vec<u8>;
    fn any(random: &mut Rng) -> Self;
    fn start(&mut self, fade: Fade<Self::Value>, random: &mut Rng);
    fn step(&mut self);
    /// The value on show, and whether it is fading.
    fn show(&self) -> (Self::Value, bool);
}

fn any_steps(random: &mut Rng) -> Steps {
    if random.bool() { Steps::Exact } else { Steps::Software }
}

fn any_rules(random: &mut Rng) -> FlagRules {
    let solid = [Solidity::Follow, Solidity::Ghost, Solidity::Leave][random.usize(..3)];
    FlagRules { exists: random.bool(), translucent: random.bool(), solid }
}

macro_rules! fader {
    ($type:ty, $value:ty, $read:ident, $any_value:expr, $channels:expr, $any:expr, $start:expr) => {
        impl Fader for $type {
            type Value = $value;

            fn any_value(random: &mut Rng) -> $value {
                ($any_value as fn(&mut Rng) -> _)(random)
            }
            fn channels(value: $value) -> Vec<u8> {
                ($channels as fn($value) -> _)(value)
            }
            fn any(random: &mut Rng) -> Self {
                ($any as fn($value, &mut Rng) -> _)(Self::any_value(random), random)
            }
            fn start(&mut self, fade: Fade<$value>, random: &mut Rng) {
                assert!(($start as fn(&mut Self, _, &mut Rng) -> bool)(self, fade, random));
            }
            fn step(&mut self) {
                self.tick();
            }
            fn show(&self) -> ($value, bool) {
                (self.$read(), self.is_fading())
            }
        }
    };
}

fader!(
    Light,
    u8,
    level,
    |random| random.u8(..),
    |level| vec![level],
    |level, random| Light::with_steps(level, any_steps(random)),
    |light, fade, _| light.fade(fade)
);
fader!(
    Surface,
    u8,
    alpha,
    |random| random.u8(..),
    |alpha| vec![alpha],
    |alpha, random| if random.bool() { Surface::solid(alpha) } else { Surface::intangible(alpha) },
    |surface, fade, random| {
        let (flags, steps) = (any_rules(random), any_steps(random));
        surface.fade_with(
            fade,
            SurfaceRules { flags, light: random.bool(), colormap: random.bool(), steps },
        )
    }
);
fader!(
    Polyobject,
    Translucency,
    translucency,
    |random| Translucency::new(random.i32(0..=10)).unwrap(),
    |translucency| vec![translucency.level()],
    |translucency, _| Polyobject::solid(translucency),
    |object, fade, random| object.fade_with(fade, any_rules(random))
);
fader!(
    ColormapFader,
    Colormap,
    colormap,
    |random| Colormap { tint: random.u32(..).to_le_bytes(), fade: random.u32(..).to_le_bytes() },
    |colormap| [colormap.tint, colormap.fade].concat(),
    |colormap, _| ColormapFader::new(colormap),
    |room, fade, _| room.fade(fade)
);

/// Runs `check` on fades that have just begun, each interrupting another, with their target and the
/// number of tics that they should take.
fn on_random_fades<F: Fader>(check: impl Fn(F, Vec<u8>, u32, &mut Rng)) {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let mut fader = F::any(random);
        fader.start(Fade::to(F::any_value(random)).over(20), random);
        (0..random.u32(..25)).for_each(|_| fader.step());

        let (shown, target) = (F::channels(fader.show().0), F::any_value(random));
        let gaps = shown.iter().zip(F::channels(target)).map(|(from, to)| from.abs_diff(to));
        let gap = u32::from(gaps.max().unwrap());
        let number = random.u32(..80);
        let (timing, tics) = match random.u8(..3) {
            0 => (Timing::Tics(number), number),
            1 => (Timing::Speed(number), gap.div_ceil(number.max(1))),
            _ => (Timing::Share(number), 256_u32.div_ceil(number.max(1))),
        };
        let tics = if gap == 0 || number == 0 { 0 } else { tics };
        fader.start(Fade { timing, ..Fade::to(target) }, random);
        check(fader, F::channels(target), tics, random);
    }
}

fn never_overshoots_and_lands_on_its_last_tic<F: Fader>() {
    on_random_fades::<F>(|mut fader, target, tics, _| {
        for _ in 0..tics {
            let (before, fading) = fader.show();
            assert!(fading, "{fader:?} ended early");
            fader.step();
            let moves = F::channels(before).into_iter().zip(F::channels(fader.show().0));
            for ((before, now), &to) in moves.zip(&target) {
                assert!((before.min(to)..=before.max(to)).contains(&now), "{fader:?} strayed");
            }
        }
        let landed = fader;
        assert_eq!((F::channels(fader.show().0), fader.show().1), (target, false), "{fader:?}");
        fader.step();
        assert_eq!(fader, landed);
    });
}

fn continues_identically_after_a_round_trip<F: Fader>() {
    on_random_fades::<F>(|mut fader, _, tics, random| {
        (0..random.u32(..=tics)).for_each(|_| fader.step());
        let from_text = serde_json::from_str(&serde_json::to_string(&fader).unwrap()).unwrap();
        let from_bytes = postcard::from_bytes(&postcard::to_allocvec(&fader).unwrap()).unwrap();
        let mut copies: [F; 2] = [from_text, from_bytes];
        for _ in 0..=tics {
            assert_eq!(copies, [fader; 2]);
            fader.step();
            copies.iter_mut().for_each(F::step);
        }
    });
}

#[test]
fn a_fade_never_overshoots_and_lands_on_its_last_tic() {
    never_overshoots_and_lands_on_its_last_tic::<Light>();
    never_overshoots_and_lands_on_its_last_tic::<Surface>();
    never_overshoots_and_lands_on_its_last_tic::<Polyobject>();
    never_overshoots_and_lands_on_its_last_tic::<ColormapFader>();
}

#[test]
fn a_fade_continues_identically_after_a_round_trip() {
    continues_identically_after_a_round_trip::<Light>();
    continues_identically_after_a_round_trip::<Surface>();
    continues_identically_after_a_round_trip::<Polyobject>();
    continues_identically_after_a_round_trip::<ColormapFader>();
}
