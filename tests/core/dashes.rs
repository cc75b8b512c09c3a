//! Line stipple, pixel for pixel by the rule of the specification.

use crate::common::on_each_api;
use fixedgl::glam::IVec2;
use fixedgl::{Capability, ClearMask, Primitive};

#[test]
fn dashes_between_pixel_centres_land_exactly_in_every_direction() {
    const PATTERN: u16 = 0x8CEF;
    const LENGTH: i32 = 41;
    on_each_api([150, 150], |gl| {
        gl.ortho(0.0, 150.0, 0.0, 150.0, -1.0, 1.0);
        gl.enable(Capability::LineStipple);
        for (repeat, start) in [(1, IVec2::new(56, 49)), (2, IVec2::new(83, 97))] {
            gl.line_stipple(repeat, PATTERN);
            for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                gl.clear(ClearMask::COLOR);
                gl.begin(Primitive::Lines);
                for end in [start, start + LENGTH * step] {
                    gl.vertex((end.as_vec2() + 0.5).extend(0.0));
                }
                gl.end();
                // Drivers may differ by a pixel at a line's own ends.
                for at in 1..LENGTH - 1 {
                    let pixel = gl.read_rgba((start + at * step).to_array(), [1, 1]).unwrap();
                    let lit = PATTERN >> (at / repeat % 16) & 1 != 0;
                    assert_eq!(pixel[0] == 255, lit, "pixel {at} from {start} along {step}");
                }
            }
        }
    });
}
