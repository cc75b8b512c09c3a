//! Builds the libraries, and compiles and runs C programs on them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Holds `libgl/`, `libfixedgl/`, `alone/` with nothing but `libGL.so.1`, and the programs.
pub static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("capi");
    for name in ["libgl", "libfixedgl"] {
        let script = format!("{CRATE}/../scripts/build-{name}");
        succeed(Command::new(script).args(["--dev", "--out"]).arg(folder.join(name)));
    }
    fs::create_dir_all(folder.join("alone")).unwrap();
    fs::copy(folder.join("libgl/libGL.so.1"), folder.join("alone/libGL.so.1")).unwrap();

    let header = fs::read_to_string(folder.join("libfixedgl/include/fixedgl_gl.h")).unwrap();
    let names =
        header.lines().filter_map(|line| line.split_once(" GLAPIENTRY gl")?.1.split_once('('));
    let names: String = names.map(|(name, _)| format!("gl{name}\n")).collect();
    fs::write(folder.join("names"), names).unwrap();
    folder
});

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| {
        panic!("{command:?}: {error}. scripts/test installs what the tests need")
    });
    let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}: {}\n{out}{err}", output.status);
    output
}

/// Compiles `source` to `name`. `flags` is shell text, in which pkg-config knows the library.
pub fn compile(name: &str, source: &str, flags: &str) -> PathBuf {
    let program = BUILT.join(name);
    let script = format!("cc -std=gnu11 -g -Wall -Wextra -Werror \"$1\" -o \"$2\" {flags}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh", &format!("{CRATE}/{source}")]).arg(&program);
    command.current_dir(&*BUILT).env("PKG_CONFIG_PATH", "libfixedgl/lib/pkgconfig");
    succeed(&mut command);
    program
}

/// A command for `program` that looks for libraries in `folder` first.
pub fn on(folder: &str, program: impl AsRef<Path>) -> Command {
    let others = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
    let mut command = Command::new(program.as_ref());
    command.env("LD_LIBRARY_PATH", format!("{}:{others}", BUILT.join(folder).display()));
    command.env("TEST_VERSION", env!("FIXEDGL_GL_VERSION"));
    command.env("MESA_SHADER_CACHE_DISABLE", "true");
    command.env_remove("FIXEDGL_LOG").stdin(File::open(BUILT.join("names")).unwrap());
    command
}

struct XServer {
    process: Child,
    display: String,
}

impl XServer {
    /// The server picks a free display, and prints its number once it is ready.
    fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 640x480x24 -noreset -nolisten tcp".split(' '));
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = process.expect("scripts/test installs Xvfb");
        let number = BufReader::new(process.stdout.take().unwrap()).lines().next();
        Self { process, display: format!(":{}", number.expect("Xvfb starts").unwrap()) }
    }
}

impl Drop for XServer {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Runs `program` on this test's own X server, and gives all that it printed.
pub fn in_x(folder: &str, settings: &[&str], program: &Path, arguments: &[&str]) -> String {
    thread_local!(static SERVER: XServer = XServer::start());
    let mut command = on(folder, "timeout");
    command.env("DISPLAY", SERVER.with(|server| server.display.clone()));
    let output = succeed(command.args(["120", "env"]).args(settings).arg(program).args(arguments));
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
}

/// A test for each name, which `$run` is given.
macro_rules! cases {
    ($run:ident: $($name:ident)*) => {$(
        #[test]
        fn $name() {
            $run(stringify!($name));
        }
    )*};
}
