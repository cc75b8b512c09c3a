//! The objects and the two-sided state of OpenGL 2.1 and its extensions.

use crate::harness::compile;
use crate::library::{FLAGS, on_core_and_gles};
use std::path::PathBuf;
use std::sync::LazyLock;

fn objects(case: &str) {
    static PROGRAM: LazyLock<PathBuf> =
        LazyLock::new(|| compile("objects", "tests/c/objects.c", FLAGS));
    on_core_and_gles(&PROGRAM, case);
}

cases! { objects:
    array_objects_keep_their_own_arrays
    a_deleted_buffer_lives_while_an_array_object_holds_it
    attribute_0_stands_in_for_the_position
    the_client_stack_saves_generic_arrays_and_bindings
    an_array_is_read_anew_at_each_draw
    a_mapped_range_is_part_of_its_buffer
    a_sync_object_is_signalled_once_the_drawing_is_done
    both_sides_and_both_equations_are_listed_and_pushed
}
