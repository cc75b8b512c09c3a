//! Games as players have them: folders and PAK archives, through the program itself.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::Level;
use super::loading::{assert_refused, game_folder};
use super::pictures::expect_in;
use super::tiny_map::{TinyMap, WALL};
use super::tiny_model::{pak, square};
use super::{Api, Camera, SIZE, Vec3, View, Viewer};

fn titled(title: &str) -> Vec<u8> {
    let entities = format!(r#"{{ "classname" "worldspawn" "message" "{title}" }}"#).leak();
    TinyMap { entities, ..TinyMap::default() }.bytes()
}

fn title(path: &Path) -> String {
    Level::open(path, None).unwrap().title
}

/// Runs the viewer in `folder`, and returns its picture or what it said as it failed.
fn quake(folder: &Path, args: &[&str]) -> Result<fixedgl::image::RgbaImage, String> {
    let size = format!("{}x{}", SIZE[0], SIZE[1]);
    let flags = ["--screenshot", "shot.png", "--size", &size, "--no-overlay", "--time", "0"];
    let mut command = Command::new(env!("CARGO_BIN_EXE_quake"));
    let output = command.current_dir(folder).args(args).args(flags).output().unwrap();
    match output.status.success() {
        true => Ok(fixedgl::image::open(folder.join("shot.png")).unwrap().into_rgba8()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

#[test]
fn a_pak_gives_the_picture_of_its_loose_files() {
    let entities =
        r#"{ "classname" "info_player_start" } { "classname" "monster_dog" "origin" "90 0 0" }"#;
    let map = TinyMap { entities, ..TinyMap::default() }.bytes();
    let (palette, lit, model) =
        (TinyMap::palette(), TinyMap::colored_light([128, 64, 0]), square([1, 2], false));
    let files = [
        ("maps/a.bsp", &map[..]),
        ("gfx/palette.lmp", &palette),
        ("maps/a.lit", &lit),
        ("progs/dog.mdl", &model),
    ];
    let loose = game_folder("same/loose", &files);
    let folder = loose.ancestors().nth(3).unwrap();
    game_folder("same/My Quake", &[("ID1/PAK0.PAK", &pak(&files))]);
    game_folder("same/dogless", &[("pak0.pak", &pak(&files[..3]))]);

    let picture = quake(folder, &["loose/maps/a.bsp"]).unwrap();
    for path in ["loose", "My Quake", "My Quake/ID1/", "My Quake/ID1/PAK0.PAK"] {
        assert!(quake(folder, &[path]).unwrap() == picture, "{path}");
    }
    assert!(quake(folder, &["dogless"]).unwrap() != picture);
}

#[test]
fn later_paks_and_loose_files_override_earlier_ones() {
    let with = |title| pak(&[("MAPS\\START.BSP", &titled(title))]);
    let files = [
        (
            "id1/Pak0.pak",
            &pak(&[("gfx/palette.lmp", &TinyMap::palette()), ("maps/start.bsp", &titled("0"))])[..],
        ),
        ("id1/PAK2.PAK", &with("2")),
        ("id1/pak10.pak", &with("10")),
        ("id1/extra.pak", &with("extra")),
        ("id1/maps/Start.bsp", &titled("loose")),
        ("mod/pak0.pak", &pak(&[("maps/own.bsp", &titled("mod"))])),
    ];
    let first = game_folder("order", &files);
    let game = first.ancestors().nth(2).unwrap();
    assert_eq!(title(&game.join("mod")), "mod");
    assert_eq!(title(&game.join("mod/pak0.pak")), "mod");
    assert_eq!(title(&game.join("id1/PAK2.PAK")), "2");
    for ((file, _), winner) in files[..5].iter().zip(["0", "2", "10", "extra", "loose"]).rev() {
        assert_eq!(title(game), winner);
        fs::remove_file(game.join(file)).unwrap();
    }
}

#[test]
fn the_map_is_the_named_one_or_start_or_the_first() {
    let (map, palette) = (titled(""), TinyMap::palette());
    let files = [
        ("gfx/palette.lmp", &palette[..]),
        ("maps/e1m2.bsp", &map),
        ("maps/b_shell0.bsp", &map),
        ("maps/e1m1.bsp", &map),
    ];
    let path = game_folder("choice", &[("pak0.pak", &pak(&files)), ("maps/start.bsp", &map)]);
    let folder = path.parent().unwrap();
    assert_eq!([title(&path), title(folder)], ["e1m1", "start"]);

    let game = quake::game::Game::open(&[folder.into()], None).unwrap();
    for name in ["e1m2", "E1M2.BSP", "maps/e1m2.bsp"] {
        assert_eq!(game.choose_map(Some(name)).unwrap(), "e1m2");
    }
    assert_eq!(
        quake(folder, &[".", "--map", "e9m9"]).unwrap_err(),
        "quake: no map \"e9m9\"; the maps are e1m1, e1m2, start, b_shell0\n"
    );
}

#[test]
fn position_and_gamma_reach_the_picture() {
    let mut palette = TinyMap::palette();
    palette[12..15].fill(64);
    let path = game_folder(
        "flags",
        &[("maps/a.bsp", &TinyMap::default().bytes()), ("gfx/palette.lmp", &palette)],
    );
    let camera = Camera { position: Vec3::new(-40.0, 200.0, 60.0), yaw: -30.0, pitch: -15.0 };
    let view = View { camera, ..Viewer::new(TinyMap::default().level(), Api::Core).start() };
    for (gamma, grey) in [("1", 32), ("0.5", 64)] {
        let args =
            [".", "--position", "-40", "200", "60", "-30", "-15", "--gamma", gamma, "--fog", "off"];
        let picture = quake(path.ancestors().nth(2).unwrap(), &args).unwrap();
        expect_in(&picture, &view, WALL.center, [grey; 3]);
    }
}

#[test]
fn a_bad_pak_is_named_with_the_cause() {
    let (map, palette) = (titled(""), TinyMap::palette());
    let good = pak(&[("gfx/palette.lmp", &palette), ("maps/a.bsp", &map)]);
    let (mut odd, mut overlong) = (good.clone(), good.clone());
    odd[8] -= 1;
    *overlong.last_mut().unwrap() = 0x7f;
    let cases: [(&[u8], _); 9] = [
        (b"", "an empty file"),
        (b"PK\x03\x04", "ZIP"),
        (&good[..7], "cut short"),
        (&good[..good.len() - 1], "cut short"),
        (&odd, "corrupt"),
        (&overlong, "maps/a.bsp ends at"),
        (&pak(&[]), "no maps"),
        (&pak(&[("maps/a.bsp", &map)]), "no palette"),
        (&pak(&[("maps/a.bsp", &map[..200])]), "maps/a.bsp: cut short"),
    ];
    for (bytes, cause) in cases {
        assert_refused(&game_folder("bad pak", &[("PAK0.PAK", bytes)]), "PAK0.PAK", cause);
    }

    // Sparse, so they take no room.
    let path = game_folder("bad pak", &[("PAK0.PAK", &overlong)]);
    for (length, cause) in
        [(3 << 30, "limit of 2 GiB"), (2 << 30, "maps/a.bsp: larger than the limit")]
    {
        fs::File::options().write(true).open(&path).unwrap().set_len(length).unwrap();
        assert_refused(path.parent().unwrap(), "PAK0.PAK", cause);
    }
    fs::remove_file(path).unwrap();
}
