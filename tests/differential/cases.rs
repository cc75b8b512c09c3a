//! What random scripts have found, each with the spec's result. Mesa 22.3.6 gets all but the last three
//! wrong unless it is helped, so these hold whatever becomes of the generator and the stand-ins.

use crate::common::{Gl, Picture, assert_matches_driver, on_each_api};
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

const RED_THEN_GREEN: [u8; 8] = [255, 0, 0, 255, 0, 255, 0, 255];

fn load(gl: &mut Context, level: i32, bytes: &[u8]) {
    let pixels = Pixels::new(PixelFormat::Rgba, PixelType::UnsignedByte, bytes);
    let size = [bytes.len() as u32 / 4, 1];
    gl.tex_image_2d(ImageTarget::Texture2D, level, InternalFormat::Rgba8, size, pixels);
    for filter in
        [TexParameter::MinFilter(MinFilter::Nearest), TexParameter::MagFilter(MagFilter::Nearest)]
    {
        gl.tex_parameter(TextureTarget::Texture2D, filter);
    }
    gl.enable(Capability::Texture2D);
}

#[track_caller]
fn assert_fills_with(gl: &mut Headless, color: [u8; 4]) {
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
    Picture::of(gl).assert_pixel(0, 0, color);
}

#[test]
fn a_highlight_that_overflows_adds_nothing_from_a_black_light() {
    for mode in [PolygonMode::Fill, PolygonMode::Line] {
        on_each_api([4, 4], |gl| {
            gl.enable(Capability::Lighting);
            gl.enable(Capability::Light1);
            gl.material(Face::Front, MaterialParameter::Shininess(128.0));
            gl.material(Face::Front, MaterialParameter::Specular(Vec3::X.extend(1.0)));
            gl.light(1, LightParameter::Specular(Vec3::X.extend(1.0)));
            gl.normal3f(0.0, 0.0, 3.0);
            // This sends it through the CPU's lighting.
            gl.polygon_mode(Face::Back, mode);
            assert_fills_with(gl, [255, 10, 10, 255]);
        });
    }
}

#[test]
fn a_texture_matrix_outlasts_a_change_to_that_of_another_unit() {
    on_each_api([4, 4], |gl| {
        gl.active_texture(1);
        load(gl, 0, &RED_THEN_GREEN);
        gl.matrix_mode(MatrixMode::Texture);
        gl.translatef(0.75, 0.0, 0.0);
        gl.active_texture(0);
        assert_fills_with(gl, [0, 255, 0, 255]);
        gl.load_matrix(Mat4::from_scale(Vec3::splat(2.0)));
        assert_fills_with(gl, [0, 255, 0, 255]);
    });
}

#[test]
fn a_restored_base_level_can_make_a_texture_incomplete() {
    on_each_api([4, 4], |gl| {
        load(gl, 1, &RED_THEN_GREEN[..4]);
        gl.push_attrib(AttribMask::TEXTURE);
        gl.tex_parameter(TextureTarget::Texture2D, TexParameter::BaseLevel(1));
        assert_fills_with(gl, [255, 0, 0, 255]);
        gl.pop_attrib();
        assert_fills_with(gl, [255; 4]);
    });
}

#[test]
fn the_bytes_of_an_image_are_swapped_where_the_window_cuts_it() {
    on_each_api([4, 4], |gl| {
        let rows = [0x00FF_u16, 0x0080].map(u16::to_ne_bytes);
        gl.set_unpack(PixelStore { swap_bytes: true, ..PixelStore::TIGHT });
        gl.window_pos2f(0.0, -1.0);
        let image = Pixels::new(PixelFormat::Red, PixelType::UnsignedShort, rows.as_flattened());
        gl.draw_pixels([1, 2], image);
        Picture::of(gl).assert_pixel(0, 0, [128, 0, 0, 255]);
    });
}

#[test]
fn the_dashes_of_a_clipped_outline_run_as_the_drivers_do() {
    assert_matches_driver([32, 32], |gl: &mut dyn Gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.enable(Capability::LineStipple);
        gl.line_stipple(1, 0x1C47);
        gl.begin(Primitive::Quads);
        for [x, y] in [[-0.71, -0.63], [1.42, -0.52], [0.83, 0.77], [-0.58, 0.69]] {
            gl.color3f(x, y, 1.0);
            gl.vertex2f(x, y);
        }
        gl.end();
    });
}

#[test]
fn the_corners_of_a_clipped_polygon_overlap_as_the_drivers_do() {
    for side in [-1.0, 1.0] {
        assert_matches_driver([32, 32], |gl: &mut dyn Gl| {
            gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point);
            gl.point_size(11.0);
            gl.enable(Capability::ClipPlane0);
            gl.clip_plane(0, Vec4::new(0.0, side, 0.0, 0.0));
            gl.begin(Primitive::Triangles);
            for [x, y] in [[-0.21, -0.13], [0.22, -0.17], [0.03, 0.27]] {
                gl.color3f(0.5 + 2.0 * x, 0.5 + 2.0 * y, 1.0);
                gl.vertex2f(x, y);
            }
            gl.end();
        });
    }
}

#[test]
fn a_small_level_that_came_first_outlasts_a_copy_into_the_base() {
    let (target, alphas) = (TextureTarget::Texture2D, [10, 90, 200, 0]);
    assert_matches_driver([8, 8], |gl: &mut dyn Gl| {
        let pixels = Pixels::new(PixelFormat::Alpha, PixelType::UnsignedByte, &alphas);
        gl.tex_image_2d(target.into(), 1, InternalFormat::Alpha8, [3, 1], pixels);
        gl.copy_tex_image_2d(target.into(), 0, InternalFormat::Alpha8, [0, 0], [6, 2]);
        gl.tex_parameter(target, TexParameter::BaseLevel(1));
        gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Nearest));
        gl.enable(Capability::Texture2D);
        gl.tex_coord2f(0.5, 0.5);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
    })
    .assert_pixel(0, 0, [255, 255, 255, 90]);
}
