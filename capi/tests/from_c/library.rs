//! libfixedgl, on core and on GLES.

use crate::harness::*;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const FLAGS: &str = "$(pkg-config --cflags --libs fixedgl egl) -pthread -ldl -lm";

pub fn on_core_and_gles(program: &Path, case: &str) {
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
    a_borrower_cannot_end_the_layer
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
    null_interleaved_arrays_are_left_out
    a_refused_render_mode_writes_nothing
    a_copy_that_does_not_fit_is_out_of_memory
    a_viewport_far_away_leaves_the_front_buffer_usable
}

static MESSAGES: LazyLock<PathBuf> =
    LazyLock::new(|| compile("messages", "tests/c/messages.c", FLAGS));

fn messages(case: &str) {
    on_core_and_gles(&MESSAGES, case);
}

cases! { messages:
    the_callback_hears_every_error
    messages_wait_in_the_log
    groups_scope_the_filter
    labels_go_with_their_objects
    strings_outlive_their_context
    glquake_has_room_for_the_extensions_of_1999
}

#[test]
fn the_log_speaks_c_and_says_each_thing_once() {
    let log = |setting| {
        let mut command = on("libfixedgl/lib", &*MESSAGES);
        command.arg("four_contexts_make_the_same_mistakes").env("FIXEDGL_LOG", setting);
        String::from_utf8(succeed(&mut command).stderr).unwrap()
    };
    assert!(!log("0").contains("fixedgl"));
    let log = log("1");
    let expected = [
        "GL_INVALID_ENUM in glEnable(0x1234):",
        "GL_INVALID_ENUM in glEnable(GL_RASTERIZER_DISCARD=0x8C89):",
        "GL_INVALID_OPERATION in glTranslated:",
        "glTexEnvi(GL_TEXTURE_ENV=0x2300, GL_TEXTURE_ENV_MODE=0x2200): a constant is not accepted: GL_ALPHA=0x1906",
        "GL_INVALID_ENUM in glShadeModel(GL_FOG=0x0B60):",
        "GL_INVALID_ENUM in glShadeModel, run by glCallList:",
    ];
    assert_eq!(expected.map(|line| log.matches(line).count()), [1; 6], "{log}");
}

const SOURCE: &str = "examples/sdl2.c";

#[test]
fn the_example_draws_its_cube_when_linked_statically() {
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
