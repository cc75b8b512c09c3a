//! Maps as they are found on disks: in capitals, with coloured light, cut short, corrupt, foreign.

use std::fs;
use std::path::{Path, PathBuf};

use fixedgl::Api;

use super::pictures::expect;
use super::tiny_map::{TinyMap, WALL};
use super::{Level, Viewer};

/// Writes a game folder, and returns the path of its first file.
pub fn game_folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quake").join(name);
    _ = fs::remove_dir_all(&folder);
    for (file, bytes) in files {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), bytes).unwrap();
    }
    folder.join(files[0].0)
}

#[track_caller]
pub fn assert_refused(map: &Path, file: &str, cause: &str) {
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
    assert_refused(&path.with_file_name("../gfx"), "gfx", "no maps");
}

#[test]
fn a_lit_file_that_does_not_fit_gives_a_warning_and_the_maps_own_light() {
    let (map, palette, lit) =
        (TinyMap::default().bytes(), TinyMap::palette(), TinyMap::colored_light([128, 0, 0]));
    let version_2 = [b"QLIT\x02", &lit[5..]].concat();
    for (lit, cause) in
        [(&lit[..50], "cut short"), (&lit.repeat(2), "another map"), (&version_2, "version")]
    {
        let path = game_folder(
            "lit",
            &[("maps/a.bsp", &map), ("gfx/palette.lmp", &palette), ("maps/a.lit", lit)],
        );
        let level = Level::open(&path, None).unwrap();
        assert!(
            matches!(&level.warnings[..], [line] if line.contains("a.lit") && line.contains(cause)),
            "{:?}",
            level.warnings
        );
        let viewer = &mut Viewer::new(level, Api::Core);
        let view = &viewer.start();
        expect(viewer, view, WALL.center, [128; 3]);
    }
}

#[test]
fn fog_comes_from_either_key() {
    for (entities, color) in [
        (r#"{ "classname" "worldspawn" "fog" "0.5 1 0 0" }"#, [1.0, 0.0, 0.0]),
        (r#"{ "classname" "worldspawn" "_fog" "0.5 0 1 0" }"#, [0.0, 1.0, 0.0]),
        (r#"{ "classname" "worldspawn" "_fog" "0.5" }"#, [0.3; 3]),
    ] {
        let haze = TinyMap { entities, ..TinyMap::default() }.level().haze;
        assert_eq!((haze.reach, haze.color.to_array()), (256.0, color));
    }
}
