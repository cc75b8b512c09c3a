//! Smooth points and lines against their true shapes, since drivers approximate those freely, and
//! against the driver where the layer follows it.

use crate::common::{Picture, apis, assert_matches_driver, c, on_each_api};
use crate::generate::dice::Dice;
use fixedgl::glam::{Vec2, vec2};
use fixedgl::*;
use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;

const SIDE: u32 = 32;

/// Draws in white, in window coordinates, and requires an alpha that is the share of each pixel
/// that is `inside`: in sum to within `slack` pixels of `area`, and roughly in each.
#[track_caller]
fn assert_covers(
    gl: &mut Context,
    primitive: Primitive,
    vertices: &[Vec2],
    inside: impl Fn(Vec2) -> bool,
    [area, slack]: [f32; 2],
) {
    gl.clear(ClearMask::COLOR);
    gl.load_identity();
    gl.ortho(0.0, SIDE.into(), 0.0, SIDE.into(), -1.0, 1.0);
    gl.begin(primitive);
    vertices.iter().for_each(|at| gl.vertex2f(at.x, at.y));
    gl.end();
    let mut sum = 0.0;
    let picture = Picture::new([SIDE; 2], gl.read_rgba([0, 0], [SIDE; 2]).unwrap());
    for (x, y, [.., alpha]) in picture.pixels() {
        let corner = vec2(x as f32, y as f32);
        let samples =
            (0..64).map(|at| corner + (vec2((at % 8) as f32, (at / 8) as f32) + 0.5) / 8.0);
        let share = samples.filter(|&at| inside(at)).count() as f32 / 64.0;
        let found = f32::from(alpha) / 255.0;
        assert!((found - share).abs() <= 0.25, "{vertices:?}: ({x}, {y}) has {found}, not {share}");
        sum += found;
    }
    assert!((sum - area).abs() <= slack, "{vertices:?} cover {sum} pixels, not {area}");
}

/// The driver's `function`, but that its renderer has a name for which the layer knows no quirks.
fn incognito(name: &CStr, function: *const c_void) -> *const c_void {
    type GetString = extern "system" fn(u32) -> *const c_char;
    static REAL: OnceLock<GetString> = OnceLock::new();
    extern "system" fn get_string(name: u32) -> *const c_char {
        if name == c::RENDERER { c"unknown".as_ptr() } else { REAL.wait()(name) }
    }
    if name != c"glGetString" {
        return function;
    }
    // SAFETY: that is the function's signature.
    REAL.get_or_init(|| unsafe { std::mem::transmute::<*const c_void, GetString>(function) });
    get_string as GetString as _
}

#[test]
fn smooth_points_cover_their_circles() {
    for api in apis() {
        let host = Offscreen::new(SIDE, SIDE, api.into()).unwrap();
        let loader = |name: &CStr| incognito(name, host.get_proc_address(name));
        // SAFETY: the host is current until both are dropped, and these are its functions.
        let gl = &mut unsafe { Context::from_loader(loader) }.unwrap();
        let dice = Dice::new(0);
        gl.enable(Capability::PointSmooth);
        for _ in 0..30 {
            let (center, radius) = (16.0 + dice.vector(4.0).truncate(), dice.real(0.5..10.0));
            gl.point_size(2.0 * radius);
            let inside = |at: Vec2| at.distance(center) <= radius;
            let area = std::f32::consts::PI * radius * radius;
            assert_covers(gl, Primitive::Points, &[center], inside, [area, 0.5 + 0.01 * area]);
        }
    }
}

#[test]
fn smooth_points_are_the_drivers() {
    assert_matches_driver([64; 2], |gl| {
        gl.enable(Capability::PointSmooth);
        gl.color4f(1.0, 1.0, 1.0, 0.3);
        for (size, x, y) in
            [(1.0, -0.8, 0.7), (1.7, -0.4, 0.71), (3.0, 0.1, 0.72), (20.3, 0.01, -0.3)]
        {
            gl.point_size(size);
            gl.begin(Primitive::Points);
            gl.vertex2f(x, y);
            gl.end();
        }
    });
}

#[test]
fn thin_and_short_smooth_lines_are_the_drivers() {
    assert_matches_driver([64; 2], |gl| {
        gl.enable(Capability::LineSmooth);
        for (width, length, y) in [(0.7, 1.5, -0.5), (1.0, 0.02, 0.0), (3.0, 0.01, 0.5)] {
            gl.line_width(width);
            gl.begin(Primitive::Lines);
            gl.vertex2f(-0.8, y);
            gl.vertex2f(length - 0.8, y + 0.1 * length);
            gl.end();
        }
    });
}

#[test]
fn smooth_lines_cover_their_rectangles() {
    on_each_api([SIDE; 2], |gl| {
        let dice = Dice::new(0);
        gl.enable(Capability::LineSmooth);
        gl.alpha_func(Compare::Greater, 0.0);
        // Under the alpha test the line is the layer's own on core too.
        for tested in [false, true].repeat(15) {
            if tested {
                gl.enable(Capability::AlphaTest)
            } else {
                gl.disable(Capability::AlphaTest)
            }
            let center = 16.0 + dice.vector(2.0).truncate();
            let along = Vec2::from_angle(dice.around(std::f32::consts::PI));
            let size = vec2(dice.real(6.0..20.0), dice.pick(&[1.0, dice.real(1.0..7.0)]));
            gl.line_width(size.y);
            let inside = |at: Vec2| {
                let offset = vec2(along.dot(at - center), along.perp_dot(at - center));
                offset.abs().cmple(size / 2.0).all()
            };
            let ends = [-0.5, 0.5].map(|side| center + side * size.x * along);
            let area = size.x * size.y;
            // Edges fade over one pixel, which on a diagonal is off by up to an eighth of the length.
            assert_covers(gl, Primitive::Lines, &ends, inside, [area, 0.5 + size.x / 8.0]);
        }
    });
}

/// Section 3.12 of OpenGL 1.5 applies coverage before any test.
#[test]
fn the_alpha_test_sees_a_smooth_lines_coverage() {
    on_each_api([SIDE; 2], |gl| {
        gl.enable(Capability::LineSmooth);
        gl.enable(Capability::AlphaTest);
        gl.alpha_func(Compare::Greater, 0.5);
        gl.begin(Primitive::Lines);
        gl.vertex2f(-0.9, -0.3);
        gl.vertex2f(0.9, 0.4);
        gl.end();
        let picture = Picture::of(gl);
        let mut drawn = picture.pixels().filter(|pixel| pixel.2 != [0; 4]);
        assert!(picture.coverage() > 25);
        assert_eq!(drawn.find(|pixel| pixel.2[3] < 127), None);
    });
}
