//! Builds the libraries with the project's scripts, and runs the programs in `c/` on them.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{LazyLock, Mutex};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Holds `libgl/`, `libfixedgl/`, `alone/` with nothing but `libGL.so.1`, and the programs.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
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

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| {
        panic!("{command:?}: {error}. scripts/test installs what the tests need")
    });
    let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}: {}\n{out}{err}", output.status);
    output
}

/// Compiles `source` to `name`. `flags` is shell text, in which pkg-config knows the library.
fn compile(name: &str, source: &str, flags: &str) -> PathBuf {
    let program = BUILT.join(name);
    let script = format!("cc -std=gnu11 -g -Wall -Wextra -Werror \"$1\" -o \"$2\" {flags}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh", &format!("{CRATE}/{source}")]).arg(&program);
    command.current_dir(&*BUILT).env("PKG_CONFIG_PATH", "libfixedgl/lib/pkgconfig");
    succeed(&mut command);
    program
}

/// A command for `program` that looks for libraries in `folder` first.
fn on(folder: &str, program: impl AsRef<Path>) -> Command {
    let others = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
    let mut command = Command::new(program.as_ref());
    command.env("LD_LIBRARY_PATH", format!("{}:{others}", BUILT.join(folder).display()));
    command.env("TEST_VERSION", concat!("1.5 fixedgl ", env!("CARGO_PKG_VERSION")));
    command.env("MESA_SHADER_CACHE_DISABLE", "true");
    command.env_remove("FIXEDGL_LOG").stdin(File::open(BUILT.join("names")).unwrap());
    command
}

/// Runs `program` with an X server of its own, and gives all that it printed.
fn in_x(folder: &str, settings: &[&str], program: &Path, arguments: &[&str]) -> String {
    // Two at once could pick the same display.
    static SERVER: Mutex<()> = Mutex::new(());
    let mut command = on(folder, "xvfb-run");
    command.args(["-a", "-s", "-screen 0 640x480x24 -noreset", "env"]).args(settings);
    let _turn = SERVER.lock();
    let output = succeed(command.arg(program).args(arguments));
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

mod library {
    use super::*;

    const FLAGS: &str = "$(pkg-config --cflags --libs fixedgl egl) -pthread -ldl -lm";

    fn on_core_and_gles(program: &Path, case: &str) {
        succeed(on("libfixedgl/lib", program).arg(case));
        let gles = succeed(on("libfixedgl/lib", program).arg(case).env("TEST_GLES", "1"));
        if gles.stdout == b"no GLES\n" {
            assert!(std::env::var_os("FIXEDGL_REQUIRE_GLES").is_none(), "the driver has no GLES");
            // Past the test harness, which would hide it.
            writeln!(std::io::stderr(), "{case}: the driver has no GLES, so only core ran").ok();
        }
    }

    fn library(case: &str) {
        static PROGRAM: LazyLock<PathBuf> =
            LazyLock::new(|| compile("library", "tests/c/library.c", FLAGS));
        on_core_and_gles(&PROGRAM, case);
    }

    static CALLS: LazyLock<PathBuf> = LazyLock::new(|| compile("calls", "tests/c/calls.c", FLAGS));

    fn calls(case: &str) {
        on_core_and_gles(&CALLS, case);
    }

    cases! { library:
        calls_without_a_context_do_nothing
        every_function_survives_zeroes
        creation_fails_with_a_reason
        two_threads_keep_apart
        objects_outlive_their_context
        destroying_a_lost_context_spares_the_current_one
        every_method_fades
        other_code_can_borrow_the_context
    }

    cases! { calls:
        null_pointers_are_errors
        bad_enums_and_values_change_nothing
        errors_come_when_gl_says
        typed_variants_convert
        list_names_come_in_every_type
        quakes_multitexture_works
        arrays_mix_memory_and_buffers
        selection_and_feedback_fill_the_callers_buffers
    }

    #[test]
    fn errors_are_logged_only_on_request() {
        let log = |setting| {
            let mut command = on("libfixedgl/lib", &*CALLS);
            command.arg("null_pointers_are_errors").env("FIXEDGL_LOG", setting);
            String::from_utf8(succeed(&mut command).stderr).unwrap()
        };
        assert!(log("1").contains("glVertex3fv: the pointer is null"));
        assert!(!log("0").contains("glVertex3fv"));
    }
}

mod example {
    use super::*;

    const SOURCE: &str = "examples/sdl2.c";

    #[test]
    fn draws_its_cube_when_linked_statically() {
        let flags = "libfixedgl/lib/libfixedgl.a -Wl,--as-needed $(pkg-config --cflags --libs sdl2) \
            $(pkg-config --static --cflags --libs fixedgl)";
        let (program, picture) = (compile("cube-static", SOURCE, flags), BUILT.join("cube.bmp"));
        in_x("nowhere", &[], &program, &["3", picture.to_str().unwrap()]);

        let file = fs::read(picture).unwrap();
        let pixels = file[file.len() - 480 * 360 * 3..].as_chunks().0;
        assert_eq!(pixels[0], [51, 0, 0]);
        let [blue, green, red] = pixels[180 * 480 + 240];
        assert!(red > 200 && (100..150).contains(&green) && blue < 4, "{red} {green} {blue}");
    }
}

mod drop_in {
    use super::*;

    const BYPASSED: &str = "cannot be batched";
    const CORE_ONLY: &str = "MESA_GL_VERSION_OVERRIDE=3.3FC";

    static GLX: LazyLock<PathBuf> =
        LazyLock::new(|| compile("glx", "tests/c/glx.c", "-lGL -lX11 -pthread -ldl"));

    fn glx(case: &str) {
        in_x("alone", &[], &GLX, &[case]);
        in_x("libgl", &[CORE_ONLY], &GLX, &[case]);
    }

    /// Draws are batched wherever the library can see the swap, and are right everywhere.
    fn egl(case: &str) {
        static PROGRAMS: LazyLock<[PathBuf; 3]> = LazyLock::new(|| {
            ["-lEGL -lGL", "-lGL -lEGL", "-lOpenGL -lEGL"].map(|order| {
                compile(&format!("egl{order}"), "tests/c/egl.c", &format!("{order} -lX11"))
            })
        });
        let [egl_first, gl_first, glvnd] = &*PROGRAMS;
        let batched = |folder, setting, program| {
            !in_x(folder, &["FIXEDGL_LOG=1", setting], program, &[case]).contains(BYPASSED)
        };
        assert!(batched("libgl", CORE_ONLY, egl_first) && batched("libgl", CORE_ONLY, glvnd));
        assert!(batched("alone", CORE_ONLY, gl_first));
        assert!(!batched("alone", "FIXEDGL_LOG=1", egl_first));
    }

    cases! { glx:
        a_legacy_context_is_a_core_one
        functions_are_found_by_name
        later_functions_are_errors
        swapping_and_flushing_show_everything
        both_buffers_can_be_drawn_at_once
        exiting_with_draws_queued_is_harmless
        one_context_serves_two_windows
        a_context_may_start_without_a_window
        shared_objects_outlive_their_context
        a_destroyed_context_works_until_released
        shutting_down_in_any_order_is_harmless
        each_thread_has_its_context
        accumulation_and_aux_configs_exist
        x_fonts_look_as_the_server_draws_them
    }

    cases! { egl:
        nothing_is_lost_at_a_swap
        nothing_is_lost_at_a_switch
        a_new_context_starts_afresh
    }

    #[test]
    fn contexts_from_the_systems_glx_work_too() {
        let program = compile("glvnd", "tests/c/glx.c", "-lGLX -lGL -lX11 -pthread -ldl");
        for case in ["one_context_serves_two_windows", "each_thread_has_its_context"] {
            let batched = |setting| {
                !in_x("libgl", &["FIXEDGL_LOG=1", setting], &program, &[case]).contains(BYPASSED)
            };
            assert!(!batched("LD_PRELOAD=") && batched("LD_PRELOAD=libGL.so.1"));
        }
    }

    #[test]
    fn unsupported_calls_are_logged() {
        let log = in_x("libgl", &["FIXEDGL_LOG=1"], &GLX, &["later_functions_are_errors"]);
        assert!(log.contains("glCreateProgram: unsupported"), "{log}");
    }
}
