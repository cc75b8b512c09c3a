//! Smooth points and lines against their true shapes, since drivers approximate those freely.

use crate::common::{Picture, on_each_api};
use crate::generate::dice::Dice;
use fixedgl::glam::{Vec2, vec2};
use fixedgl::*;

const SIDE: u32 = 32;

/// Draws in white, in window coordinates, and requires an alpha that is the share of each pixel
/// that is `inside`: in sum to within `slack` pixels of `area`, and roughly in each.
#[track_caller]
fn assert_covers(
    gl: &mut Headless,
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
    for (x, y, [.., alpha]) in Picture::of(gl).pixels() {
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

#[test]
fn smooth_points_cover_their_circles() {
    on_each_api([SIDE; 2], |gl| {
        let dice = Dice::new(0);
        gl.enable(Capability::PointSmooth);
        for _ in 0..30 {
            let (center, radius) = (16.0 + dice.vector(4.0).truncate(), dice.real(0.5..10.0));
            gl.point_size(2.0 * radius);
            let inside = |at: Vec2| at.distance(center) <= radius;
            let area = std::f32::consts::PI * radius * radius;
            assert_covers(gl, Primitive::Points, &[center], inside, [area, 0.5 + 0.01 * area]);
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
