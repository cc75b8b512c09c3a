//! The raster position, bitmaps, and drawn and copied pixels.

use crate::common::{Gl, Picture, Reference, c, on_each_api};
use crate::fixtures::*;
use fixedgl::glam::{Vec4, vec4};
use fixedgl::*;

const BYTES: PixelType = PixelType::UnsignedByte;

fn draw_noise(gl: &mut dyn Gl, format: PixelFormat) {
    gl.draw_pixels([9, 7], Pixels::new(format, BYTES, &noise(3, 512)));
}

fn bind_texel(gl: &mut dyn Gl, rgba: [u8; 4]) {
    gl.tex_image_2d(TEXTURE_2D.into(), 0, InternalFormat::Rgba, [1, 1], Pixels::rgba(&rgba));
    gl.enable(Capability::Texture2D);
}

#[test]
fn the_raster_position_is_transformed_lit_and_clipped() {
    let scene = |gl: &mut dyn Gl, x: f32| {
        gl.viewport(3, 4, 20, 24);
        gl.depth_range(0.2, 0.9);
        gl.matrix_mode(MatrixMode::Texture);
        gl.rotatef(30.0, 0.0, 0.0, 1.0);
        gl.matrix_mode(MatrixMode::Projection);
        gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 9.0);
        gl.clip_plane(0, vec4(1.0, 0.0, 0.0, 1.0));
        for capability in [Capability::Lighting, Capability::Light0, Capability::ClipPlane0] {
            gl.enable(capability);
        }
        gl.normal3f(0.0, 0.6, 0.8);
        gl.tex_coord2f(0.3, 0.7);
        gl.raster_pos3f(0.5, 0.25, -2.0);
        gl.raster_pos3f(x, 1.0, -3.0);
    };
    for x in [0.5, -2.0, 4.0] {
        let mut reference = Reference::new(SIZE);
        scene(&mut reference, x);
        let ask = |name| {
            let mut answer = [0.0; 4];
            // SAFETY: the context is current, and no answer has more than four numbers.
            unsafe { reference.raw().GetFloatv(name, answer.as_mut_ptr()) };
            answer
        };
        let names =
            [c::CURRENT_RASTER_POSITION, c::CURRENT_RASTER_COLOR, c::CURRENT_RASTER_TEXTURE_COORDS];
        let (expected, valid) = (names.map(ask), ask(c::CURRENT_RASTER_POSITION_VALID)[0] != 0.0);
        on_each_api(SIZE, |gl| {
            scene(&mut **gl, x);
            let position = gl.state().raster_position;
            let [color, coords] =
                [Attribute::Color, Attribute::TexCoord0].map(|at| position.attributes.get(at));
            let found = [position.window, color, coords].map(|vector| vector.to_array());
            assert_eq!((position.valid, valid), (x == 0.5, x == 0.5));
            assert_floats_near(found.as_flattened(), expected.as_flattened(), 1e-4, "the position");
        });
    }
}

#[test]
fn bitmaps_land_on_the_drivers_pixels() {
    for lsb_first in [false, true] {
        assert_buffers_match_driver("bitmaps", |gl| {
            gl.set_unpack(PixelStore {
                lsb_first,
                skip_pixels: 3,
                row_length: 20,
                ..Default::default()
            });
            gl.enable(Capability::DepthTest);
            gl.enable(Capability::Blend);
            gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
            gl.viewport(4, 4, 8, 8);
            gl.color4f(1.0, 0.5, 0.0, 0.5);
            gl.raster_pos3f(-0.6, 0.3, 0.0);
            gl.color3f(0.0, 0.0, 1.0);
            gl.bitmap([0, 0], [0.0; 2], [-9.0, -9.0], &[]);
            for seed in 0..4 {
                gl.bitmap([11, 9], [1.5, -2.0], [11.3, 8.0], &noise(seed, 64));
            }
        });
    }
}

#[test]
fn text_from_lists_is_one_draw_call() {
    on_each_api(SIZE, |gl| {
        for glyph in 1..=8 {
            gl.new_list(glyph, ListMode::Compile);
            gl.bitmap([8, 13], [0.0; 2], [0.25, 0.0], &noise(glyph.into(), 64));
            gl.end_list();
        }
        for line in 0..20 {
            gl.color3f(line as f32 / 20.0, 1.0, 0.0);
            gl.window_pos2f(0.0, line as f32);
            gl.call_lists(&[1, 2, 3, 4, 5, 6, 7, 8]);
        }
        assert_eq!(gl.end_frame().draw_calls, 1);
        assert!(!Picture::of(gl).is_blank());
    });
}

#[test]
fn zoom_enlarges_and_mirrors_every_buffer() {
    for format in [PixelFormat::Rgba, PixelFormat::DepthComponent, PixelFormat::StencilIndex] {
        for [x, y] in [[1.0, 1.0], [3.0, 2.0], [-2.0, 1.0], [1.0, -3.0]] {
            assert_buffers_match_driver(&format!("{format:?} by {x} and {y}"), |gl| {
                gl.enable(Capability::DepthTest);
                gl.color3f(0.2, 0.4, 0.6);
                gl.window_pos3f(12.0, 15.0, 0.4);
                gl.pixel_zoom(x, y);
                draw_noise(gl, format);
            });
        }
    }
}

#[test]
fn a_centre_between_two_zoomed_pixels_belongs_to_the_right_one() {
    on_each_api(SIZE, |gl| {
        for (x, zoom, reds) in [(7.0, 1.5, [100, 200, 200]), (10.0, -1.5, [200, 100, 100])] {
            gl.window_pos2f(x, 0.0);
            gl.pixel_zoom(zoom, 1.0);
            gl.draw_pixels([2, 1], Pixels::rgba(&[100, 0, 0, 255, 200, 0, 0, 255]));
            let row = gl.read_rgba([7, 0], [3, 1]).unwrap();
            assert_eq!([row[0], row[4], row[8]], reds, "zoomed by {zoom}");
        }
    });
}

#[test]
fn drawn_pixels_meet_the_fragment_tests_but_not_polygon_state() {
    for format in [PixelFormat::Rgba, PixelFormat::StencilIndex] {
        assert_buffers_match_driver(&format!("{format:?}"), |gl| {
            use Capability::*;
            for capability in [AlphaTest, Blend, ScissorTest, StencilTest, CullFace, PolygonStipple]
            {
                gl.enable(capability);
            }
            gl.cull_face(Face::FrontAndBack);
            gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
            gl.polygon_stipple([0; 32]);
            gl.alpha_func(Compare::Greater, 0.3);
            gl.blend_func(BlendFactor::DstColor, BlendFactor::SrcAlpha);
            gl.scissor(2, 1, 5, 20);
            gl.stencil_func(Compare::Less, 60, !0);
            gl.stencil_op(StencilOp::Zero, StencilOp::Keep, StencilOp::Invert);
            gl.stencil_mask(0x3C);
            gl.color_mask([true, false, true, true]);
            draw_noise(gl, format);
        });
    }
}

#[test]
fn pixels_and_bitmaps_are_textured() {
    assert_buffers_match_driver("pixels", |gl| {
        bind_texel(gl, [255, 128, 64, 200]);
        draw_noise(gl, PixelFormat::Rgba);
    });
    assert_buffers_match_driver("a bitmap", |gl| {
        bind_texel(gl, [255, 128, 64, 200]);
        gl.bitmap([8, 8], [0.0; 2], [0.0; 2], &noise(1, 32));
    });
}

/// Mesa does not fog these, so the expected colour is the spec's.
#[test]
fn pixels_and_bitmaps_are_fogged_and_faded_by_every_method() {
    on_each_api(SIZE, |gl| {
        gl.set_fog(Fog::linear(0.0, 1.0, Vec4::Z));
        gl.enable(Capability::Fog);
        gl.set_alpha_scale(0.4);
        gl.color3f(1.0, 0.0, 0.0);
        gl.raster_pos3f(0.0, 0.0, -0.25);
        for method in [FadeMethod::Texture, FadeMethod::Vertex, FadeMethod::Uniform] {
            gl.set_fade_method(method);
            gl.clear(ClearMask::COLOR);
            gl.draw_pixels([1, 1], Pixels::rgba(&[0, 255, 0, 255]));
            gl.bitmap([1, 1], [-1.0, 0.0], [0.0; 2], &[0x80]);
            let picture = Picture::of(gl);
            picture.assert_pixel(16, 16, [0, 191, 64, 102]);
            picture.assert_pixel(17, 16, [191, 0, 64, 102]);
        }
    });
}

#[test]
fn copied_pixels_may_overlap_their_source() {
    for &what in CopyType::ALL {
        assert_buffers_match_driver(&format!("{what:?}"), |gl| {
            gl.enable(Capability::DepthTest);
            gl.depth_func(Compare::Always);
            // Mesa draws no colour for a copy of depths that it can blit.
            gl.color_mask([what == CopyType::Color; 4]);
            gl.window_pos3f(7.0, 9.0, 0.5);
            gl.copy_pixels([2, 3], [15, 14], what);
        });
    }
}

#[test]
fn a_copy_beside_or_onto_its_source_heeds_the_scissor_box_and_blending() {
    let capabilities = [Capability::Dither, Capability::ScissorTest, Capability::Blend];
    for (capability, x) in capabilities.into_iter().flat_map(|it| [(it, 2), (it, 9)]) {
        assert_buffers_match_driver(&format!("{capability:?}"), |gl| {
            gl.enable(capability);
            gl.scissor(19, 3, 5, 20);
            gl.blend_func(BlendFactor::One, BlendFactor::One);
            gl.window_pos3f(17.0, 16.0, 0.0);
            gl.copy_pixels([x, 3], [15, 20], CopyType::Color);
        });
    }
}

#[test]
fn large_images_of_any_encoding_are_scaled_and_biased() {
    use {PixelFormat::*, PixelType::*};
    let bytes = noise(5, 300 * 40 * 16);
    let floats = Vec::from_iter(bytes.iter().flat_map(|&it| (f32::from(it) / 255.0).to_ne_bytes()));
    let colors = [Luminance, LuminanceAlpha, Alpha, Rgb, Bgra].into_iter();
    let plain =
        colors.flat_map(|it| [UnsignedByte, UnsignedShort, UnsignedInt, Float].map(|ty| (it, ty)));
    for (format, ty) in plain.chain([(Rgb, UnsignedShort565), (Bgra, UnsignedInt8888)]) {
        assert_buffers_match_driver(&format!("{format:?} {ty:?}"), |gl| {
            let pixels = Pixels::new(format, ty, if ty == Float { &floats } else { &bytes });
            for (y, red) in [(-5.0, 1.0), (10.0, 1.7), (20.0, -0.5)] {
                let (scale, bias) = (Vec4::ONE.with_x(red), Vec4::splat((1.0 - red) / 4.0));
                gl.set_pixel_transfer(PixelTransfer { scale, bias, ..Default::default() });
                gl.window_pos3f(-200.0, y, 0.0);
                gl.draw_pixels([300, 40], pixels);
            }
        });
    }
}

#[test]
fn integer_depths_and_stencil_indices_may_hang_over_the_edges() {
    for format in [PixelFormat::DepthComponent, PixelFormat::StencilIndex] {
        for ty in [PixelType::UnsignedShort, PixelType::UnsignedInt] {
            assert_buffers_match_driver(&format!("{format:?} {ty:?}"), |gl| {
                gl.enable(Capability::DepthTest);
                gl.enable(Capability::ScissorTest);
                gl.scissor(0, 2, 20, 30);
                gl.window_pos3f(-7.0, -3.0, 0.0);
                gl.draw_pixels([50, 20], Pixels::new(format, ty, &noise(7, 4000)));
            });
        }
    }
}

/// That is the spec's definition. Mesa copies depths without pixel transfer.
#[test]
fn a_copy_is_a_read_and_a_draw_with_one_transfer() {
    let transfer = PixelTransfer {
        bias: Vec4::splat(0.2),
        depth_bias: 0.1,
        index_offset: 1,
        ..Default::default()
    };
    let formats = [PixelFormat::Rgba, PixelFormat::DepthComponent, PixelFormat::StencilIndex];
    on_cpu_and_gpu(|gl| {
        gl.enable(Capability::DepthTest);
        gl.pixel_zoom(-1.5, 0.75);
        gl.window_pos3f(25.0, 9.0, 0.5);
        for (&what, format) in CopyType::ALL.iter().zip(formats) {
            fill_buffers(&mut **gl);
            gl.set_pixel_transfer(transfer);
            gl.copy_pixels([2, 3], [16, 16], what);
            let copied = Buffers::of(&mut **gl);

            fill_buffers(&mut **gl);
            let mut bytes = [0; 4096];
            gl.read_pixels([2, 3], [16, 16], PixelsMut::new(format, PixelType::Float, &mut bytes))
                .unwrap();
            gl.set_pixel_transfer(transfer);
            gl.draw_pixels([16, 16], Pixels::new(format, PixelType::Float, &bytes));
            copied.assert_near(&Buffers::of(&mut **gl), &format!("{what:?}"));
        }
    });
}

#[test]
fn a_clipped_position_draws_nothing_and_the_attribute_stack_brings_one_back() {
    assert_buffers_match_driver("pixels", |gl| {
        gl.window_pos3f(20.0, 20.0, 0.0);
        gl.push_attrib(AttribMask::CURRENT | AttribMask::PIXEL_MODE);
        gl.pixel_zoom(2.0, 2.0);
        gl.raster_pos3f(-1.5, 0.0, 0.0);
        draw_noise(gl, PixelFormat::Rgb);
        gl.bitmap([8, 8], [0.0; 2], [5.0; 2], &[0xFF; 32]);
        gl.pop_attrib();
        draw_noise(gl, PixelFormat::Luminance);
    });
}

#[test]
fn images_keep_their_place_among_primitives() {
    assert_buffers_match_driver("layers", |gl| {
        gl.new_list(1, ListMode::Compile);
        for step in 0..3 {
            gl.color3f(0.3 * step as f32, 1.0, 0.0);
            gl.rectf(-1.0, -1.0, -0.5 - 0.125 * step as f32, 0.0);
            gl.window_pos3f(3.0, 4.0 * step as f32, 0.0);
            gl.draw_pixels([9, 7], Pixels::rgba(&noise(step, 256)));
        }
        gl.end_list();
        gl.call_list(1);
    });
}
