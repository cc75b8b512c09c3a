//! Maps as they are found on disks: in capitals, with coloured light, cut short, corrupt, foreign.

use std::fs;
use std::path::{Path, PathBuf};

use fixedgl::Api;

use super::changes::{self, renderer};
use super::level::bsp::{Map, Palette};
use super::pictures::expect;
use super::tiny_map::{TinyMap, WALL};
use super::{Level, Viewer};

/// Writes a game folder, and returns the path of its first file.
fn game_folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quake").join(name);
    _ = fs::remove_dir_all(&folder);
    for (file, bytes) in files {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), bytes).unwrap();
    }
    folder.join(files[0].0)
}

#[track_caller]
fn assert_refused(map: &Path, file: &str, cause: &str) {
    let message = format!("{:#}", Level::open(map, None).err().expect("it was accepted"));
    assert!(
        message.contains(file) && message.contains(cause) && !message.contains('\n'),
        "{message}"
    );
}

#[test]
fn capitals_spaces_and_a_lit_file() {
    let (map, palette, lit) =
        (TinyMap::default().bytes(), TinyMap::palette(), TinyMap::colored_light([128, 64, 0]));
    let path = game_folder(
        "My Game",
        &[("MAPS/A MAP.BSP", &map), ("GFX/PALETTE.LMP", &palette), ("MAPS/A MAP.LIT", &lit)],
    );
    let level = Level::open(&path, None).unwrap();
    assert_eq!(level.title, "Tiny {map}");
    let viewer = &mut Viewer::new(level, Api::Core);
    let view = &viewer.start();
    expect(viewer, view, WALL.center, [255, 128, 0]);
}

#[test]
fn the_palette_can_be_named_and_the_entities_left_out() {
    let map = TinyMap { entities: "", ..TinyMap::default() }.bytes();
    let path = game_folder("loose", &[("box.bsp", &map), ("colors", &TinyMap::palette())]);
    assert_refused(&path, "palette.lmp", "--palette");
    assert_eq!(Level::open(&path, Some(&path.with_file_name("colors"))).unwrap().title, "box");
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let (map, palette) = (TinyMap::default().bytes(), TinyMap::palette());
    let mut odd_planes = map.clone();
    odd_planes[16] += 1;
    let maps: [(&[u8], _); 7] = [
        (b"", "an empty file"),
        (b"\x89PNG\r\n", "not a Quake map"),
        (b"IBSP\x2e\0\0\0", "Quake III"),
        (b"\x1e\0\0\0", "Half-Life"),
        (&map[..60], "cut short"),
        (&map[..map.len() - 1], "cut short"),
        (&odd_planes, "corrupt"),
    ];
    for (bytes, cause) in maps {
        assert_refused(
            &game_folder("bad", &[("maps/a.bsp", bytes), ("gfx/palette.lmp", &palette)]),
            "a.bsp",
            cause,
        );
    }

    let path = game_folder("bad", &[("maps/a.bsp", &map), ("gfx/palette.lmp", &palette[..700])]);
    assert_refused(&path, "palette.lmp", "700 bytes");
    assert_refused(&path.with_file_name("absent.bsp"), "absent.bsp", "os error 2");
    assert_refused(path.parent().unwrap(), "maps", "not a file");
    fs::write(path.with_extension("lit"), &TinyMap::colored_light([0; 3])[..50]).unwrap();
    assert_refused(&path, "a.lit", "cut short");
}

/// Damages a map in many ways. What still loads must draw, from inside it and from far outside.
fn check_damage(map: &[u8], palette: &[u8], rounds: u64) {
    let palette = Palette::parse(palette).unwrap();
    let nasty = [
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
    let mut refused = 0;
    for seed in 0..rounds {
        let (mut random, mut map) = (fastrand::Rng::with_seed(seed), map.to_vec());
        for _ in 0..random.usize(1..=4) {
            let at = random.usize(..map.len() - 4);
            match random.choice(nasty).filter(|_| random.bool()) {
                Some(word) => map[at..at + 4].copy_from_slice(&word.to_le_bytes()),
                None => map[at] = random.u8(..),
            }
        }
        match Map::parse(&map).and_then(|map| map.into_level(&palette)) {
            Ok(level) => {
                let (mut camera, mut gl) = (level.start, changes::Context::default());
                let mut renderer = renderer::Renderer::new(&mut gl, level);
                for multitexture in [true, false] {
                    renderer.draw(
                        &mut gl,
                        &renderer::View { camera, aspect: 1.6, time: 3.0, fog: None, multitexture },
                    );
                    camera.fly(-5000.0, 0.0, 0.0);
                }
            }
            Err(error) => {
                assert!(!format!("{error:#}").contains('\n'), "seed {seed}: {error:#}");
                refused += 1;
            }
        }
    }
    assert!(0 < refused && refused < rounds, "{refused} of {rounds} were refused");
}

#[test]
fn a_damaged_map_is_refused_or_drawn_but_never_panics() {
    for bsp2 in [false, true] {
        check_damage(&TinyMap { bsp2, ..TinyMap::default() }.bytes(), &TinyMap::palette(), 200);
    }
}
