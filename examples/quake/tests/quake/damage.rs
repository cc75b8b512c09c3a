//! Fuzzes the parsers: a damaged file is refused in one line or works, and never panics.
//!
//! `QUAKE_FUZZ_ROUNDS=100000 cargo test --test quake damaged` goes on for longer.

use anyhow::Result;
use common::mdl::Mdl;
use fixedgl::Api;

use super::changes::{self, renderer};
use super::level::bsp::{GAMMA, Map, Palette};
use super::level::{Figure, Level};
use super::loading::game_folder;
use super::models::{Stage, with_things};
use super::tiny_map::TinyMap;
use super::tiny_model::{pak, square};

const NASTY: [u32; 9] = [
    0,
    1,
    0x7fff,
    0xffff,
    0x7fff_ffff,
    0x8000_0000,
    u32::MAX,
    f32::NAN.to_bits(),
    9e5_f32.to_bits(),
];

fn check_damage(file: &[u8], mut try_out: impl FnMut(&[u8]) -> Result<()>) {
    let rounds = std::env::var("QUAKE_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for seed in 0..rounds {
        let (mut random, mut file) = (fastrand::Rng::with_seed(seed), file.to_vec());
        for _ in 0..random.usize(1..=4) {
            // Headers and directories lie at the ends.
            let (last, near) = (file.len() - 4, random.usize(..128));
            let places = [near, last - near, random.usize(..last), random.usize(..last)];
            let at = random.choice(places).unwrap();
            match random.choice(NASTY).filter(|_| random.bool()) {
                Some(word) => file[at & !3..][..4].copy_from_slice(&word.to_le_bytes()),
                None => file[at] = random.u8(..),
            }
        }
        if random.u8(..10) == 0 {
            file.truncate(random.usize(..file.len()));
        }
        if let Err(error) = try_out(&file) {
            assert!(!format!("{error:#}").contains(char::is_control), "seed {seed}: {error:#}");
            refused += 1;
        }
    }
    assert!(0 < refused && refused < rounds, "{refused} of {rounds} were refused");
}

fn palette() -> Palette {
    Palette::parse(&TinyMap::palette(), GAMMA).unwrap()
}

/// What still loads must draw, from inside it and from far outside.
#[test]
fn a_damaged_map() {
    for bsp2 in [false, true] {
        check_damage(&TinyMap { bsp2, ..TinyMap::default() }.bytes(), |file| {
            let level = Map::parse(file)?.into_level(&palette())?;
            let (mut camera, mut gl) = (level.start, changes::Context::default());
            let mut renderer = renderer::Renderer::new(&mut gl, level);
            for multitexture in [true, false] {
                let view =
                    renderer::View { camera, aspect: 1.6, time: 3.0, fog: None, multitexture };
                renderer
                    .draw_with(&mut gl, &view, |_, moment| _ = moment.sees(camera.position, 9.0));
                camera.fly(-5000.0, 0.0, 0.0);
            }
            Ok(())
        });
    }
}

#[test]
fn a_damaged_model() {
    let mut level = with_things(r#"{ "classname" "monster_army" "origin" "100 0 0" }"#, false);
    let mut stage = Stage::new(level.clone(), Api::Core);
    for grouped in [false, true] {
        check_damage(&square([1, 2], grouped), |file| {
            level
                .figures
                .insert("progs/soldier.mdl".into(), Figure::new(Mdl::parse(file)?, &palette()));
            stage.replace_things(&level);
            stage.draw(0.7, 150.0);
            Ok(())
        });
    }
}

#[test]
fn a_damaged_pak() {
    let files =
        [("maps/a.bsp", &TinyMap::default().bytes()[..]), ("gfx/palette.lmp", &TinyMap::palette())];
    let path = game_folder("damaged", &[("a.pak", b"")]);
    check_damage(&pak(&files), |file| {
        std::fs::write(&path, file).unwrap();
        let outcome = Level::open(&path, None).map(drop);
        outcome.inspect_err(|error| assert!(format!("{error:#}").contains("a.pak"), "{error:#}"))
    });
}
