//! Corners of the spec that random calls reach too seldom for the quick batch to guard them.

use crate::common::{assert_matches_driver, on_each_api};
use crate::scenes::*;
use fixedgl::glam::Vec4;
use fixedgl::*;

#[test]
fn a_point_is_clipped_by_its_centre_and_may_reach_past_the_viewport() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.viewport(8, 8, 16, 16);
        gl.ortho(8.0, 24.0, 8.0, 24.0, -1.0, 1.0);
        gl.point_size(6.0);
        block(gl, Primitive::Points, &[[8.2, 12.0], [24.2, 20.0]]);
    });
    assert_eq!((picture.coverage(), picture.at(5, 12)), (36, WHITE));
}

#[test]
fn a_clip_plane_gives_a_wide_line_a_new_end() {
    let picture = assert_matches_driver(SIZE, |gl| {
        pixel_coordinates(gl);
        gl.enable(Capability::ClipPlane0);
        gl.clip_plane(0, Vec4::new(-1.0, -1.0, 0.0, 32.5));
        gl.line_width(9.0);
        block(gl, Primitive::Lines, &[[2.0, 16.5], [30.0, 16.5]]);
    });
    assert_eq!(picture.coverage(), 9 * 14);
}

#[test]
fn depth_textures_are_filtered_within_and_between_levels() {
    for &filter in MinFilter::ALL {
        assert_matches_driver(SIZE, |gl| {
            gl.enable(Capability::Texture2D);
            gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(filter));
            let depths: [f32; 64] = std::array::from_fn(|at| (at * 37 % 64) as f32 / 64.0);
            for level in 0..4 {
                let bytes = bytemuck::cast_slice(&depths[level as usize..]);
                let pixels = Pixels::new(PixelFormat::DepthComponent, PixelType::Float, bytes);
                let format = InternalFormat::DepthComponent24;
                gl.tex_image_2d(TEXTURE_2D.into(), level, format, [8 >> level; 2], pixels);
            }
            quad(gl, LEFT);
            gl.matrix_mode(MatrixMode::Texture);
            gl.translatef(0.013, 0.021, 0.0);
            gl.scalef(4.0, 8.0, 1.0);
            quad(gl, RIGHT);
        });
    }
}

#[test]
fn the_border_colour_follows_the_level_of_detail() {
    for wrap in [Wrap::Clamp, Wrap::ClampToBorder] {
        assert_matches_driver(SIZE, |gl| {
            texture(gl, InternalFormat::Rgba, &[GREEN; 256]);
            gl.generate_mipmap(TEXTURE_2D);
            use TexParameter::{BorderColor, WrapS, WrapT};
            let min = TexParameter::MinFilter(MinFilter::LinearMipmapLinear);
            let mag = TexParameter::MagFilter(MagFilter::Linear);
            for parameter in [min, mag, WrapS(wrap), WrapT(wrap), BorderColor(Vec4::X)] {
                gl.tex_parameter(TEXTURE_2D, parameter);
            }
            quad(gl, LEFT);
            gl.matrix_mode(MatrixMode::Texture);
            gl.translatef(-1.3, -1.7, 0.0);
            gl.scalef(4.0, 8.0, 1.0);
            quad(gl, RIGHT);
        });
    }
}

#[test]
fn an_outline_keeps_the_edge_that_a_clip_plane_cuts() {
    assert_matches_driver(SIZE, |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.enable(Capability::ClipPlane0);
        for step in 0..10 {
            gl.clip_plane(0, Vec4::new(0.645, 0.841, 0.0, 0.5 - 0.113 * step as f32));
            block(gl, Primitive::Triangles, &[[-0.91, -0.83], [0.87, -0.52], [0.33, 0.9]]);
        }
    });
}

#[test]
fn a_dot_product_in_alpha_takes_the_alpha_scale() {
    let picture = assert_matches_driver(SIZE, |gl| {
        texture(gl, InternalFormat::Rgba, &[[153, 128, 128, 255]]);
        gl.tex_env(TexEnv::Mode(EnvMode::Combine));
        gl.tex_env(TexEnv::CombineRgb(CombineFunction::Dot3Rgba));
        gl.tex_env(TexEnv::AlphaScale(2.0));
        quad(gl, WHOLE);
    });
    picture.assert_pixel(16, 16, [53, 53, 53, 106]);
}

#[test]
fn popping_the_binding_of_a_deleted_texture_makes_it_anew() {
    on_each_api([1, 1], |gl| {
        gl.bind_texture(TextureTarget::Texture2D, 2);
        gl.tex_parameter(TextureTarget::Texture2D, TexParameter::LodBias(2.0));
        gl.push_attrib(AttribMask::TEXTURE);
        gl.delete_texture(2);
        gl.pop_attrib();
        assert_eq!(gl.state().unit().binding(TextureTarget::Texture2D), 2);
        assert_eq!(gl.tex_parameters(TextureTarget::Texture2D).lod_bias, 2.0);
    });
}

#[test]
fn a_polygons_corners_are_drawn_in_their_own_order() {
    assert_matches_driver([16, 16], |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point);
        gl.point_size(6.0);
        gl.begin(Primitive::Triangles);
        for (red, x, y) in [(0.2, -0.2, -0.2), (0.6, 0.2, -0.2), (1.0, 0.05, 0.2)] {
            gl.color3f(red, 0.0, 0.0);
            gl.vertex2f(x, y);
        }
        gl.end();
    });
}
