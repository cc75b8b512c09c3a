//! Unchanged C in a browser, with each of Emscripten's ways to get a context.

use crate::harness::{CRATE, succeed};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

const PROGRAMS: [(&str, &str); 5] = [
    ("sdl", "-DWITH_SDL -DWITH_GLU -sUSE_SDL=1"),
    ("glut", "-DWITH_GLUT"),
    ("glfw", "-DWITH_GLFW -sUSE_GLFW=3 -sASYNCIFY"),
    ("egl", "-DWITH_EGL"),
    ("html5", ""),
];

/// The width of each program's frame in the page.
const CELL: u32 = 40;

#[test]
#[ignore = "it needs Chromium, and fetches Emscripten"]
fn every_kind_of_context_shows_its_frames_unasked() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    let library = format!("{CRATE}/../target/emscripten");
    succeed(&mut Command::new(format!("{CRATE}/../scripts/build-emscripten")));
    fs::create_dir_all(&folder).unwrap();

    let mut page = String::from("<body style='margin: 0; display: flex'>");
    for (name, flags) in PROGRAMS {
        let script = format!(
            "source \"$1/env\" && emcc \"$2\" \"@$1/flags\" -Wall -Werror -sSINGLE_FILE {flags} -o {name}.js"
        );
        let arguments = ["-c", &script, "bash", &library, &format!("{CRATE}/tests/c/web.c")];
        succeed(Command::new("bash").args(arguments).current_dir(&folder));
        let frame = format!(
            "<meta charset=utf-8><body style='margin: 0'><canvas id=canvas></canvas><canvas id=other></canvas>\
            <script>var Module = {{ canvas }}</script><script src={name}.js></script>"
        );
        fs::write(folder.join(format!("{name}.html")), frame).unwrap();
        page +=
            &format!("<iframe src={name}.html width={CELL} frameborder=0 scrolling=no></iframe>");
    }
    fs::write(folder.join("index.html"), page).unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
    chromium.args([
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    chromium.args(["--user-data-dir=profile", "--enable-logging=stderr", "--screenshot=page.png"]);
    // Chromium refuses to start as root with its sandbox.
    chromium.args((fs::metadata(&folder).unwrap().uid() == 0).then_some("--no-sandbox"));
    let output =
        succeed(chromium.args(["--virtual-time-budget=3000", "index.html"]).current_dir(&folder));

    let log = String::from_utf8_lossy(&output.stderr);
    let console: Vec<_> = log.lines().filter(|line| line.contains("CONSOLE")).collect();
    let picture = image::open(folder.join("page.png")).unwrap().into_rgb8();
    for (cell, (name, _)) in (0..).zip(PROGRAMS) {
        assert_eq!(picture[(cell * CELL + 16, 16)].0, [0, 255, 0], "{name}: {console:#?}");
    }
}
