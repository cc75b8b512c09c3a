//! What q does to a cube map's coordinates, which GL leaves open.

use crate::common::assert_matches_driver;
use fixedgl::*;

#[test]
fn a_negative_q_acts_as_on_the_driver() {
    assert_matches_driver([8, 8], |gl| {
        for (face, red) in ImageTarget::CUBE_FACES.into_iter().zip((0..).step_by(40)) {
            gl.tex_image_2d(face, 0, InternalFormat::Rgba, [1, 1], Pixels::rgba(&[red, 9, 9, 255]));
        }
        gl.tex_parameter(TextureTarget::CubeMap, TexParameter::MagFilter(MagFilter::Nearest));
        gl.enable(Capability::TextureCubeMap);
        for (q, left) in [(2.0, -1.0), (-2.0, 0.0)] {
            gl.tex_coord4f(0.3, 1.0, 0.2, q);
            gl.rectf(left, -1.0, left + 1.0, 1.0);
        }
    });
}

/// OpenSceneGraph generates q along with a reflection's s, t and r, from a plane of zeroes.
#[test]
fn a_q_of_zero_acts_as_on_the_driver() {
    assert_matches_driver([8, 8], |gl| {
        for (face, red) in ImageTarget::CUBE_FACES.into_iter().zip((0..).step_by(40)) {
            let texels: Vec<u8> = (0..16).flat_map(|at| [red, 16 * at, 9, 255]).collect();
            gl.tex_image_2d(face, 0, InternalFormat::Rgba, [4, 4], Pixels::rgba(&texels));
        }
        gl.tex_parameter(TextureTarget::CubeMap, TexParameter::MinFilter(MinFilter::Linear));
        gl.enable(Capability::TextureCubeMap);
        for (r, left) in [(0.2, -1.0), (-0.2, 0.0)] {
            gl.tex_coord4f(0.3, 1.0, r, 0.0);
            gl.rectf(left, -1.0, left + 1.0, 1.0);
        }
    });
}
