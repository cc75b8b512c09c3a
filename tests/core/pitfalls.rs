//! Kinds of fault that users have reported against other layers. Each test is checked against the
//! driver, and states the right result too.

use crate::common::{Gl, Picture, Pointer, apis, assert_matches_driver, c, on_each_api};
use crate::scenes::*;
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

const COVERING: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

#[test]
fn a_colour_holds_for_later_vertices_and_blocks() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.begin(Primitive::Triangles);
        paint(gl, RED);
        [[-1.0, -1.0], [0.0, -1.0], [-1.0, 1.0]].iter().for_each(|&[x, y]| gl.vertex2f(x, y));
        gl.end();
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(2, 16), picture.at(24, 16)], [RED; 2]);
}

#[test]
fn arrays_without_normals_take_the_current_one() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        gl.normal3f(0.0, 0.8, 0.6);
        gl.draw_arrays(Primitive::Triangles, &[Pointer::new(Attribute::Position, &COVERING)], 0, 3);
    });
    let lit = (255.0 * (0.2 * 0.2 + 0.8 * 0.6)) as u8;
    picture.assert_pixel(16, 16, [lit, lit, lit, 255]);
}

#[test]
fn a_block_ignores_the_arrays() {
    let picture = assert_matches_driver(SIZE, |gl| {
        let arrays = [
            Pointer::new(Attribute::Position, &COVERING),
            Pointer::new(Attribute::Color, &[RED; 3]),
        ];
        gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
        paint(gl, GREEN);
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [RED, GREEN]);
}

#[test]
fn leftover_vertices_and_empty_blocks_are_dropped() {
    let picture = assert_matches_driver(SIZE, |gl| {
        block(gl, Primitive::Triangles, &[[-1.0, -1.0], [-0.5, -1.0], [-1.0, -0.4], [-1.0, 1.0]]);
        Primitive::ALL.iter().for_each(|&primitive| block(gl, primitive, &[]));
        block(gl, Primitive::Triangles, &[[1.0, 1.0], [0.5, 1.0], [1.0, 0.4]]);
    });
    assert_eq!([picture.at(1, 1), picture.at(16, 30), picture.at(30, 30)], [WHITE, NOTHING, WHITE]);
}

/// Red goes from -1 on the left to 3 on the right.
fn overbright_gradient(gl: &mut dyn Gl) {
    gl.begin(Primitive::QuadStrip);
    for (x, red) in [(-1.0, -1.0), (1.0, 3.0)] {
        gl.color4f(red, 0.0, 0.0, 7.0);
        gl.vertex2f(x, 1.0);
        gl.vertex2f(x, -1.0);
    }
    gl.end();
}

#[test]
fn vertex_colours_are_clamped_before_interpolation() {
    assert_matches_driver(SIZE, overbright_gradient).assert_pixel(16, 16, [131, 0, 0, 255]);
}

#[test]
fn vertex_colours_are_clamped_only_after_lighting() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::ColorMaterial);
        overbright_gradient(gl);
    });
    // The default ambient light of 0.2 takes the right edge to 0.6.
    picture.assert_pixel(16, 16, [79, 0, 0, 255]);
}

#[test]
fn the_fog_colour_is_clamped() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.enable(Capability::Fog);
        gl.set_fog(Fog::linear(-1.0, 1.0, [5.0, -5.0, 0.0, 1.0]));
        gl.color3f(0.0, 1.0, 0.0);
        quad(gl, WHOLE);
    });
    picture.assert_pixel(16, 16, [128, 128, 0, 255]);
}

#[test]
fn flat_shading_takes_the_colour_of_the_vertex_that_the_spec_names() {
    use Primitive::*;
    let ring = [[2.0, 2.0], [30.0, 2.0], [30.0, 29.0], [2.0, 29.0]];
    let zigzag = [ring[0], ring[1], ring[3], ring[2]];
    let path = [[2.5, 2.5], [29.5, 2.5], [29.5, 29.5], [2.5, 29.5]];
    // The vertices that colour a pixel near the bottom edge, and one near the top edge.
    for (primitive, corners, provoking) in [
        (Polygon, ring, [0, 0]),
        (Quads, ring, [3, 3]),
        (QuadStrip, zigzag, [3, 3]),
        (TriangleStrip, zigzag, [2, 3]),
        (TriangleFan, ring, [2, 3]),
        (Lines, path, [1, 3]),
        (LineStrip, path, [1, 3]),
        (LineLoop, [path[1], path[2], path[3], path[0]], [0, 2]),
    ] {
        let colors = [RED, GREEN, BLUE, WHITE];
        let picture = assert_matches_driver(SIZE, |gl| {
            pixel_coordinates(gl);
            gl.shade_model(ShadeModel::Flat);
            gl.begin(primitive);
            for (color, [x, y]) in colors.into_iter().zip(corners) {
                paint(gl, color);
                gl.vertex2f(x, y);
            }
            gl.end();
        });
        let found = [picture.at(16, 2), picture.at(16, corners[2][1] as u32 - 1)];
        let top = if found[1] == NOTHING { picture.at(16, 29) } else { found[1] };
        assert_eq!([found[0], top], provoking.map(|vertex| colors[vertex]), "{primitive:?}");
    }
}

#[test]
fn a_quad_after_texturing_is_switched_off_is_untextured() {
    let picture = assert_matches_driver(SIZE, |gl| {
        texture(gl, InternalFormat::Rgba, &[RED]);
        quad(gl, LEFT);
        gl.disable(Capability::Texture2D);
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [RED, WHITE]);
}

#[test]
fn a_million_vertices_in_one_block_are_all_drawn() {
    let picture = assert_matches_driver([1000, 1001], |gl| {
        gl.push_matrix();
        gl.ortho(-0.5, 999.5, -0.5, 1000.5, -1.0, 1.0);
        paint(gl, RED);
        gl.begin(Primitive::Points);
        (0..1_000_000).for_each(|at| gl.vertex2f((at % 1000) as f32, (at / 1000) as f32));
        gl.end();
        gl.pop_matrix();
        gl.rectf(0.0, 0.998, 1.0, 1.0);
    });
    assert_eq!(picture.coverage(), 1_000_000 + 500);
    assert_eq!(picture.at(999, 1000), RED);
}

#[test]
fn a_thousand_fans_take_one_draw_call() {
    on_each_api(SIZE, |gl| {
        pixel_coordinates(&mut **gl);
        for at in 0..1000 {
            let [x, y] = [(at % 32) as f32, (at / 32) as f32];
            let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
            block(&mut **gl, Primitive::TriangleFan, &corners);
        }
        assert_eq!(gl.end_frame().draw_calls, 1);
        assert_eq!(Picture::of(gl).coverage(), 1000);
    });
}

#[test]
fn a_clear_comes_after_the_quads_before_it() {
    let picture = assert_matches_driver(SIZE, |gl| {
        quad(gl, WHOLE);
        gl.clear_color(0.0, 0.0, 1.0, 1.0);
        gl.clear(ClearMask::COLOR);
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [BLUE, WHITE]);
}

#[test]
fn a_quad_keeps_the_texels_that_its_texture_had() {
    let updates: [Calls; 3] = [
        |gl| gl.tex_sub_image_2d(TEXTURE_2D.into(), 0, [0, 0], [1, 1], Pixels::rgba(&GREEN)),
        |gl| texture(gl, InternalFormat::Rgba, &[GREEN; 4]),
        |gl| {
            gl.delete_texture(3);
            gl.bind_texture(TEXTURE_2D, 3);
            texture(gl, InternalFormat::Rgba, &[GREEN]);
        },
    ];
    for update in updates {
        let picture = assert_matches_driver(SIZE, |gl| {
            gl.bind_texture(TEXTURE_2D, 3);
            texture(gl, InternalFormat::Rgba, &[RED]);
            quad(gl, LEFT);
            update(gl);
            quad(gl, RIGHT);
        });
        assert_eq!([picture.at(8, 16), picture.at(24, 16)], [RED, GREEN]);
    }
}

#[test]
fn matrices_multiply_on_the_right() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.rotatef(90.0, 0.0, 0.0, 1.0);
        gl.mult_matrix(Mat4::from_translation(Vec3::X / 2.0));
        quad(gl, [-0.25, -0.25, 0.25, 0.25]);
    });
    assert_eq!([picture.at(16, 24), picture.at(24, 16)], [WHITE, NOTHING]);
}

#[test]
fn each_matrix_mode_and_texture_unit_has_its_own_stack() {
    use MatrixMode::*;
    let stacks = [(Modelview, 0), (Projection, 0), (Texture, 0), (Texture, 1), (Texture, 7)];
    on_each_api(SIZE, |gl| {
        for (pushes, (mode, unit)) in stacks.into_iter().enumerate() {
            gl.matrix_mode(mode);
            gl.active_texture(unit);
            for _ in 0..pushes {
                gl.push_matrix();
                gl.translatef(1.0, 0.0, 0.0);
            }
        }
        for (pushes, (mode, unit)) in stacks.into_iter().enumerate() {
            gl.active_texture(unit);
            assert_eq!(gl.matrix_depth(mode), pushes + 1);
            assert_eq!(gl.matrix(mode), Mat4::from_translation(Vec3::X * pushes as f32));
        }
    });
}

/// Rust cannot even say this; a binding finds out through `from_gl`, and reports it.
#[test]
fn alpha_is_no_environment_mode() {
    assert_eq!(EnvMode::from_gl(c::ALPHA), None);
    on_each_api(SIZE, |gl| {
        gl.tex_env(TexEnv::Mode(EnvMode::Decal));
        gl.report_command("glTexEnvi", ErrorKind::InvalidEnum, "no such mode");
        assert_refused(gl, ErrorKind::InvalidEnum);
        assert_eq!(gl.state().unit().env.mode, EnvMode::Decal);
        assert_usable(gl);
    });
}

#[test]
fn a_name_that_was_never_generated_and_name_0_are_textures() {
    let picture = assert_matches_driver(SIZE, |gl| {
        for (name, color) in [(7, RED), (0, GREEN)] {
            gl.bind_texture(TEXTURE_2D, name);
            texture(gl, InternalFormat::Rgba, &[color]);
        }
        for (name, bounds) in [(7, LEFT), (0, RIGHT)] {
            gl.bind_texture(TEXTURE_2D, name);
            quad(gl, bounds);
        }
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [RED, GREEN]);
}

#[test]
fn each_base_format_follows_the_table_under_each_mode() {
    use {EnvMode::*, InternalFormat::*};
    let formats = [Alpha, Luminance, LuminanceAlpha, Intensity, Rgb, Rgba];
    let picture = assert_matches_driver(SIZE, |gl| {
        pixel_coordinates(gl);
        paint(gl, [200, 100, 50, 150]);
        gl.tex_env(TexEnv::Color(Vec4::new(0.1, 0.9, 0.5, 0.3)));
        for (x, format) in (0_u8..).map(f32::from).zip(formats) {
            texture(gl, format, &[[90, 140, 30, 102]]);
            for (y, mode) in (0_u8..).map(f32::from).zip([Modulate, Replace, Blend, Add, Decal]) {
                // The table leaves the other decals undefined.
                if mode != Decal || matches!(format, Rgb | Rgba) {
                    gl.tex_env(TexEnv::Mode(mode));
                    quad(gl, [x, y, x + 1.0, y + 1.0]);
                }
            }
        }
    });
    picture.assert_pixel(0, 0, [200, 100, 50, 60]);
    picture.assert_pixel(0, 1, [200, 100, 50, 102]);
    picture.assert_pixel(1, 1, [90, 90, 90, 150]);
    picture.assert_pixel(3, 1, [90; 4]);
}

#[test]
fn internal_format_3_ignores_the_alpha_of_its_data() {
    let picture = assert_matches_driver(SIZE, |gl| {
        texture(gl, InternalFormat::Components3, &[[255, 0, 0, 9]]);
        quad(gl, WHOLE);
    });
    assert_eq!(picture.at(16, 16), RED);
}

#[test]
fn a_texture_without_its_mipmaps_switches_the_stage_off() {
    let picture = assert_matches_driver(SIZE, |gl| {
        let texels = Pixels::rgba([RED; 4].as_flattened());
        gl.enable(Capability::Texture2D);
        gl.tex_image_2d(TEXTURE_2D.into(), 0, InternalFormat::Rgba, [2, 2], texels);
        quad(gl, LEFT);
        gl.tex_image_2d(TEXTURE_2D.into(), 1, InternalFormat::Rgba, [1, 1], texels);
        quad(gl, RIGHT);
    });
    assert_eq!([picture.at(8, 16), picture.at(24, 16)], [WHITE, RED]);
}

#[test]
fn rows_of_five_bytes_follow_the_unpack_alignment() {
    let bytes: [u8; 40] = std::array::from_fn(|at| 6 * at as u8);
    for (store, row) in [(PixelStore::default(), 8), (PixelStore::TIGHT, 5)] {
        let picture = assert_matches_driver([5, 5], |gl| {
            texture(gl, InternalFormat::Rgba, &[RED]);
            gl.set_unpack(store);
            let pixels = Pixels::new(PixelFormat::Luminance, PixelType::UnsignedByte, &bytes);
            gl.tex_image_2d(TEXTURE_2D.into(), 0, InternalFormat::Luminance, [5, 5], pixels);
            quad(gl, WHOLE);
        });
        for (x, y, [luminance, ..]) in picture.pixels() {
            assert_eq!(luminance, bytes[(y * row + x) as usize]);
        }
    }
}

#[test]
fn the_alpha_scale_fades_a_replacing_stage_and_a_lit_model() {
    let scenes: [Calls; 2] = [
        |gl| {
            texture(gl, InternalFormat::Rgba, &[[200, 100, 50, 255]]);
            gl.tex_env(TexEnv::Mode(EnvMode::Replace));
        },
        |gl| {
            gl.enable(Capability::Lighting);
            gl.enable(Capability::Light0);
            let orange = Vec4::new(0.8, 0.4, 0.2, 1.0);
            gl.material(Face::Front, MaterialParameter::Diffuse(orange));
        },
    ];
    for scene in scenes {
        let unfaded = assert_matches_driver(SIZE, |gl| {
            scene(gl);
            quad(gl, WHOLE);
        });
        let [red, green, blue, _] = unfaded.at(16, 16);
        for (api, stages) in apis().flat_map(|api| [(api, 1), (api, 8)]) {
            let faded = crate::common::layer_picture(SIZE, api, |gl| {
                gl.set_stage_limit(stages);
                scene(&mut **gl);
                gl.set_alpha_scale(0.4);
                quad(&mut **gl, WHOLE);
            });
            faded.assert_pixel(16, 16, [red, green, blue, 102]);
        }
    }
}

#[test]
fn fog_over_one_huge_quad_is_per_pixel_and_leaves_alpha() {
    let picture = assert_matches_driver(SIZE, |gl| {
        perspective(gl, 0.5, 2000.0);
        gl.enable(Capability::Fog);
        gl.set_fog(Fog::exp(0.3, [0.0, 0.0, 1.0, 0.0]));
        gl.color4f(1.0, 0.0, 0.0, 0.5);
        gl.begin(Primitive::Quads);
        for [x, z] in [[-1e3, -0.6], [1e3, -0.6], [1e3, -1e3], [-1e3, -1e3]] {
            gl.vertex3f(x, -1.0, z);
        }
        gl.end();
    });
    for y in 0..15 {
        let distance = 16.0 / (15.5 - y as f32);
        let red = (255.0 * (-0.3 * distance).exp()) as u8;
        picture.assert_pixel(16, y, [red, 0, 255 - red, 128]);
    }
}

#[test]
fn a_quad_in_line_mode_has_no_diagonal() {
    let picture = assert_matches_driver(SIZE, |gl| {
        pixel_coordinates(gl);
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        quad(gl, [4.5, 4.5, 24.5, 24.5]);
    });
    let edges = [(14, 4), (24, 14), (14, 24), (4, 14)];
    assert_eq!(edges.map(|(x, y)| picture.at(x, y)), [WHITE; 4]);
    assert!((5..24).all(|x| (5..24).all(|y| picture.at(x, y) == NOTHING)));
}

#[test]
fn wide_lines_and_big_points_have_their_full_width() {
    let picture = assert_matches_driver(SIZE, |gl| {
        pixel_coordinates(gl);
        gl.line_width(7.0);
        block(gl, Primitive::Lines, &[[2.0, 5.5], [30.0, 5.5]]);
        gl.point_size(15.0);
        block(gl, Primitive::Points, &[[15.5, 21.5]]);
    });
    assert_eq!(picture.coverage(), 7 * 28 + 15 * 15);
}

#[test]
fn a_reversed_depth_range_on_every_other_frame_needs_no_clear() {
    for frames in 1..=3 {
        let picture = assert_matches_driver(SIZE, |gl| {
            gl.enable(Capability::DepthTest);
            for frame in 0..frames {
                let (near, func) =
                    [(0.0, Compare::LessEqual), (1.0, Compare::GreaterEqual)][frame % 2];
                gl.depth_range(near, 0.5);
                gl.depth_func(func);
                for (z, bounds, shade) in [(-0.5, LEFT, 255), (0.5, WHOLE, 100)] {
                    gl.load_identity();
                    gl.translatef(0.0, 0.0, z);
                    paint(gl, [shade, frame as u8 * 100, 0, 255]);
                    quad(gl, bounds);
                }
            }
        });
        let green = (frames as u8 - 1) * 100;
        assert_eq!(picture.at(8, 16), [255, green, 0, 255]);
        assert_eq!(picture.at(24, 16), [100, green, 0, 255]);
    }
}
