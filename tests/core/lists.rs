//! Display lists: nesting, and the state that they inherit and leave.

use crate::common::{Gl, Pointer, assert_matches_driver, on_each_api};
use crate::routes::{MODEL_SIDES, Model, Route};
use crate::scenes::*;
use fixedgl::glam::Vec4;
use fixedgl::*;

fn list(gl: &mut dyn Gl, name: u32, calls: impl FnOnce(&mut dyn Gl)) {
    gl.new_list(name, ListMode::Compile);
    calls(gl);
    gl.end_list();
}

#[test]
fn a_list_that_calls_itself_stops_at_the_nesting_limit() {
    let picture = assert_matches_driver([128, 1], |gl| {
        gl.ortho(0.0, 128.0, 0.0, 1.0, -1.0, 1.0);
        list(gl, 1, |gl| {
            gl.rectf(0.0, 0.0, 1.0, 1.0);
            gl.translatef(1.0, 0.0, 0.0);
            gl.call_list(1);
        });
        gl.call_list(1);
    });
    assert_eq!(picture.coverage(), limits::LIST_NESTING);
}

#[test]
fn a_nested_list_is_looked_up_when_it_runs() {
    let picture = assert_matches_driver(SIZE, |gl| {
        list(gl, 1, |gl| paint(gl, RED));
        list(gl, 2, |gl| [1, 77].into_iter().for_each(|name| gl.call_list(name)));
        list(gl, 1, |gl| paint(gl, GREEN));
        gl.call_list(2);
        quad(gl, LEFT);
        paint(gl, BLUE);
        gl.delete_lists(1, 1);
        gl.call_list(2);
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [GREEN, BLUE]);
}

#[test]
fn a_block_may_begin_in_one_list_and_end_in_another() {
    let picture = assert_matches_driver(SIZE, |gl| {
        list(gl, 1, |gl| {
            gl.begin(Primitive::Triangles);
            gl.vertex2f(-1.0, -1.0);
        });
        list(gl, 2, |gl| gl.vertex2f(3.0, -1.0));
        list(gl, 3, |gl| {
            gl.vertex2f(-1.0, 3.0);
            gl.end();
        });
        gl.list_base(1);
        gl.call_lists(&[0, 1, 2]);
    });
    assert_eq!(picture.coverage(), 32 * 32);
}

#[test]
fn vertices_before_a_lists_first_colour_inherit_the_current_one() {
    // Current Mesa draws such lists differently from the same calls made at once.
    for cells in [1, 30, 300] {
        on_each_api(SIZE, |gl| {
            list(&mut **gl, 1, |gl| {
                gl.begin(Primitive::Quads);
                for (left, right) in [(-1.0, 0.0), (0.0, 1.0)] {
                    let corners = [[left, -1.0], [right, -1.0], [right, 1.0], [left, 1.0]];
                    corners.repeat(cells).iter().for_each(|&[x, y]| gl.vertex2f(x, y));
                    paint(gl, BLUE);
                }
                gl.end();
            });
            for inherited in [RED, GREEN] {
                paint(&mut **gl, inherited);
                gl.call_list(1);
                assert_eq!(gl.read_rgba([15, 0], [2, 1]).unwrap(), [inherited, BLUE].concat());
            }
        });
    }
}

#[test]
fn a_list_leaves_its_last_attributes_current_and_compiling_leaves_none() {
    for model in MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side)) {
        on_each_api(SIZE, |gl| {
            let untouched = gl.state().current;
            let draw = model.load(gl, Route::List);
            assert_eq!(gl.state().current, untouched);
            draw(gl);
            let left = gl.state().current;
            gl.color(Vec4::ZERO);
            model.draw_immediately(&mut **gl);
            assert_eq!(left, gl.state().current);
        });
    }
}

#[test]
fn compile_and_execute_does_both() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.new_list(1, ListMode::CompileAndExecute);
        quad(gl, LEFT);
        gl.translatef(1.0, 0.0, 0.0);
        paint(gl, RED);
        gl.end_list();
        gl.call_list(1);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [WHITE, RED]);
}

#[test]
fn a_list_keeps_its_own_copy_of_arrays_and_images() {
    let picture = assert_matches_driver(SIZE, |gl| {
        let mut corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        list(gl, 1, |gl| {
            texture(gl, InternalFormat::Rgba, &[GREEN]);
            gl.draw_arrays(
                Primitive::Triangles,
                &[Pointer::new(Attribute::Position, &corners)],
                0,
                3,
            );
        });
        corners.fill([0.0; 2]);
        gl.set_unpack(PixelStore { skip_pixels: 9, ..PixelStore::TIGHT });
        gl.call_list(1);
    });
    assert_eq!(picture.at(16, 16), GREEN);
}

#[test]
fn an_error_in_a_list_comes_each_time_that_it_runs() {
    on_each_api(SIZE, |gl| {
        list(&mut **gl, 1, |gl| gl.line_width(-1.0));
        assert_eq!(gl.get_error(), None);
        for _ in 0..2 {
            gl.call_list(1);
            assert_refused(gl, ErrorKind::InvalidValue);
        }
    });
}

#[test]
fn a_list_that_is_deleted_or_replaced_is_still_drawn_where_it_was_called() {
    for model in MODEL_SIDES.map(|side| Model::new(Primitive::Triangles, side)) {
        assert_matches_driver(SIZE, |gl| {
            gl.scalef(0.5, 1.0, 1.0);
            for (name, x) in [(1, -1.0), (2, 2.0)] {
                list(gl, name, |gl| model.draw_immediately(gl));
                gl.translatef(x, 0.0, 0.0);
                gl.call_list(name);
            }
            gl.delete_lists(1, 1);
            list(gl, 2, |_| ());
        });
    }
}

/// GL leaves them undefined, but drivers keep them, and programs go on to draw with them.
#[test]
fn arrays_in_a_list_leave_the_current_attributes_alone() {
    let corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
    let (colors, normals) = ([[0_u8, 255, 0, 255]; 3], [[1.0_f32, 0.0, 0.0]; 3]);
    let arrays = Arrays::new()
        .vertex(Array::new(&corners))
        .color(Array::new(&colors))
        .normal(Array::new(&normals));
    on_each_api([4, 4], |gl| {
        for mode in [ListMode::Compile, ListMode::CompileAndExecute] {
            gl.normal3f(0.0, 1.0, 0.0);
            gl.new_list(1, mode);
            gl.color3f(0.0, 0.0, 1.0);
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
            gl.end_list();
            gl.color3f(1.0, 0.0, 0.0);
            gl.call_list(1);
            assert_eq!(gl.read_rgba([0, 0], [1, 1]).unwrap(), [0, 255, 0, 255]);
            assert_eq!(gl.state().current.get(Attribute::Color), Vec4::new(0.0, 0.0, 1.0, 1.0));
            assert_eq!(gl.state().current.get(Attribute::Normal).y, 1.0);
        }
    });
}
