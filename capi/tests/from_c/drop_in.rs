//! The drop-in, under programs that are built against the system's GL.

use crate::harness::*;
use std::path::PathBuf;
use std::sync::LazyLock;

const BYPASSED: &str = "cannot be batched";
const CORE_ONLY: &str = "MESA_GL_VERSION_OVERRIDE=3.3FC";

const GLES_ONLY: [&str; 2] = ["MESA_GL_VERSION_OVERRIDE=2.1", "MESA_GLES_VERSION_OVERRIDE=3.0"];
const TOO_OLD: [&str; 2] = ["MESA_GL_VERSION_OVERRIDE=2.1", "MESA_GLES_VERSION_OVERRIDE=2.0"];

static GLX: LazyLock<PathBuf> =
    LazyLock::new(|| compile("glx", "tests/c/glx.c", "-lGL -lX11 -pthread -ldl"));
static LOADING: LazyLock<PathBuf> =
    LazyLock::new(|| compile("loading", "tests/c/loading.c", "-lX11 -pthread -ldl"));
static REQUESTS: LazyLock<PathBuf> =
    LazyLock::new(|| compile("requests", "tests/c/requests.c", "-lGL -lEGL -lX11 -pthread -ldl"));

fn requests(case: &str) {
    in_x("libgl", &[], &REQUESTS, &[case]);
}

cases! { requests:
    glx_leaves_core_and_es_to_the_driver
    egl_leaves_core_and_es_to_the_driver
    later_legacy_versions_are_refused
    bad_requests_get_the_drivers_error
    a_debug_context_starts_with_its_output_on
    a_render_thread_need_not_bind_the_api
    a_context_is_freed_though_its_thread_kept_it
    closing_the_display_releases_its_contexts
}

#[test]
fn gles_is_taken_where_there_is_no_core_profile() {
    in_x("libgl", &GLES_ONLY, &REQUESTS, &["legacy_contexts_are_gles_ones"]);
}

#[test]
fn gles_has_a_front_buffer_too() {
    for case in [
        "swapping_and_flushing_show_everything",
        "both_buffers_can_be_drawn_at_once",
        "a_single_buffered_window_shows_each_flush",
    ] {
        in_x("libgl", &GLES_ONLY, &GLX, &[case]);
    }
}

#[test]
fn an_egl_without_desktop_gl_seems_to_have_it() {
    let vendor = compile("gles_vendor.so", "tests/c/gles_vendor.c", "-shared -fPIC -ldl");
    let listing = vendor.with_extension("json");
    let text = r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./gles_vendor.so"}}"#;
    std::fs::write(&listing, text).unwrap();
    let setting = format!("__EGL_VENDOR_LIBRARY_FILENAMES={}", listing.display());
    let program = compile("egl_on_gles", "tests/c/egl.c", "-lEGL -lGL -lX11");
    for case in ["nothing_is_lost_at_a_swap", "nothing_is_lost_at_a_switch"] {
        in_x("libgl", &[&setting], &program, &[case]);
    }
}

#[test]
fn frames_show_on_wayland() {
    const IN_WESTON: &str = r#"
        export XDG_RUNTIME_DIR=$(mktemp -d) WAYLAND_DISPLAY=display
        LD_LIBRARY_PATH= weston --no-config --backend=x11-backend.so --shell=kiosk-shell.so \
            --use-pixman --width=128 --height=128 --socket=display &
        trap 'kill $!; wait; rm -r "$XDG_RUNTIME_DIR"' EXIT
        until [ -S "$XDG_RUNTIME_DIR/display" ]; do kill -0 $! && sleep 0.1 || exit; done
        "$0""#;
    let flags = "$(pkg-config --cflags --libs sdl2) -lGL -lX11";
    let program = compile("wayland", "tests/c/wayland.c", flags);
    for settings in [&[CORE_ONLY][..], &GLES_ONLY] {
        in_x("libgl", settings, "sh".as_ref(), &["-c", IN_WESTON, program.to_str().unwrap()]);
    }
}

#[test]
fn a_driver_that_is_too_old_is_named_in_one_line() {
    let log = in_x("libgl", &TOO_OLD, &REQUESTS, &["no_legacy_context_can_be_had"]);
    assert_eq!(log.matches("OpenGL 3.3 or OpenGL ES 3.0 is needed").count(), 1, "{log}");
}

#[test]
fn every_library_name_leads_to_the_layer() {
    let pairs = [
        ["libGL.so.1", "libGL.so"],
        ["libGL.so", "libOpenGL.so"],
        ["libGLX.so.0", "libOpenGL.so.0"],
        ["libGLX.so", "libGL.so.1"],
        ["libEGL.so.1", "libOpenGL.so"],
        ["libEGL.so", "libGL.so"],
    ];
    for names in pairs {
        let log = in_x("libgl", &["FIXEDGL_LOG=1", CORE_ONLY], &LOADING, &names);
        assert!(log.contains("attached") && !log.contains(BYPASSED), "{names:?}: {log}");
    }
}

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
    a_single_buffered_window_shows_each_flush
    exiting_with_draws_queued_is_harmless
    one_context_serves_two_windows
    a_context_may_start_without_a_window
    shared_objects_outlive_their_context
    a_destroyed_context_works_until_released
    shutting_down_in_any_order_is_harmless
    each_thread_has_its_context
    pixels_keep_their_way_up_in_a_framebuffer_object
    a_pixmap_becomes_a_texture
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
        let batched = |folder, setting| {
            !in_x(folder, &["FIXEDGL_LOG=1", setting], &program, &[case]).contains(BYPASSED)
        };
        assert!(batched("libgl", "LD_PRELOAD=") && batched("alone", "LD_PRELOAD=libGL.so.1"));
        assert!(!batched("alone", "LD_PRELOAD="));
    }
}

#[test]
fn unsupported_calls_are_told_once_unasked() {
    let log = in_x("libgl", &[], &GLX, &["later_functions_are_errors"]);
    assert_eq!(log.matches("glDispatchCompute: unsupported").count(), 1, "{log}");
}

#[test]
fn the_driver_is_asked_to_copy_its_own_contexts() {
    let log = in_x("libgl", &[], &REQUESTS, &["core_contexts_are_copied"]);
    assert!(!log.contains("unsupported"), "{log}");
}

#[test]
fn preloading_wins_over_a_gles_library_that_is_linked_first() {
    let flags = "-Wl,--no-as-needed -l:libGLESv2.so.2 -lEGL -lGL -lX11";
    let program = compile("gles_first", "tests/c/egl.c", flags);
    in_x("libgl", &[CORE_ONLY, "LD_PRELOAD=libGL.so.1"], &program, &["nothing_is_lost_at_a_swap"]);
}
