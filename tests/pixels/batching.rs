//! Pixels that share a submission, and still land in GL's order.

use crate::common::{Gl, assert_matches_driver, on_each_api};
use crate::fixtures::*;
use fixedgl::*;

#[test]
fn small_images_are_one_draw() {
    on_each_api(SIZE, |gl| {
        for icon in 0..40 {
            gl.window_pos2f(icon as f32 / 2.0, 3.0);
            gl.draw_pixels([9, 7], Pixels::rgba(&noisy_rgba(icon, [9, 7])));
        }
        assert_eq!(gl.end_frame().draw_calls, 1);
    });
}

#[test]
fn images_and_bitmaps_keep_their_order_while_the_atlas_fills_and_empties() {
    assert_matches_driver(SIZE, |gl| {
        let mut random = fastrand::Rng::with_seed(1);
        gl.new_list(1, ListMode::Compile);
        gl.bitmap([7, 5], [0.0; 2], [3.0, 0.0], &noise(1, 20));
        gl.end_list();
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        for seed in 0..60 {
            let size = [(); 2].map(|()| [3, 20, 200, 300][random.usize(..4)]);
            let [x, y] = size.map(|side| random.i32(4 - side as i32..28) as f32);
            gl.color4f(random.f32(), random.f32(), random.f32(), 0.75);
            gl.window_pos3f(x, y, 0.0);
            match seed % 3 {
                0 => gl.draw_pixels(size, Pixels::rgba(&noisy_rgba(seed, size))),
                _ => gl.bitmap(size, [0.0; 2], [0.0; 2], &noisy_rgba(seed, size)),
            }
            gl.window_pos3f(random.u8(..24).into(), random.u8(..24).into(), 0.0);
            (0..2).for_each(|_| gl.call_list(1));
        }
    });
}

/// Draws each pixel of the top rows with a texel that is replaced right afterwards.
fn stream_lightmap(gl: &mut dyn Gl, format: PixelFormat, ty: PixelType, frame: u64) {
    gl.tex_coord2f(0.3, 0.3);
    for at in 0..48 {
        gl.viewport(at % 32, at / 32 + 2 * frame as i32, 1, 1);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        let corner = [at % 3, at % 2];
        gl.tex_sub_image_2d(
            TEXTURE_2D.into(),
            0,
            corner,
            [3, 2],
            Pixels::new(format, ty, &noise(frame * 99 + at as u64, 24)),
        );
    }
}

#[test]
fn each_draw_sees_a_streamed_texture_as_it_was() {
    for (internal, format, ty) in [
        (InternalFormat::Luminance, PixelFormat::Luminance, PixelType::UnsignedByte),
        (InternalFormat::Alpha, PixelFormat::Rgba, PixelType::UnsignedByte),
        (InternalFormat::Rgba, PixelFormat::Bgra, PixelType::UnsignedByte),
        (InternalFormat::Rgb, PixelFormat::Rgb, PixelType::UnsignedShort565),
    ] {
        assert_matches_driver(SIZE, |gl| {
            gl.tex_image_2d(
                TEXTURE_2D.into(),
                0,
                internal,
                [8, 4],
                Pixels::new(format, ty, &noise(0, 128)),
            );
            gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Linear));
            gl.enable(Capability::Texture2D);
            for frame in 0..4 {
                stream_lightmap(gl, format, ty, frame);
                gl.tex_parameter(
                    TEXTURE_2D,
                    TexParameter::MagFilter(
                        [MagFilter::Nearest, MagFilter::Linear][frame as usize % 2],
                    ),
                );
                if frame == 2 {
                    gl.copy_tex_sub_image_2d(TEXTURE_2D.into(), 0, [0, 0], [0, 0], [8, 4]);
                }
            }
        });
    }
}

/// A program without a font: one texture for all labels, or else a new one for each.
fn draw_labels(gl: &mut dyn Gl, reuses: bool) {
    gl.enable(Capability::Texture2D);
    gl.tex_coord2f(0.3, 0.3);
    for at in 0..300 {
        let (size, name) = ([2 + at / 2 % 3, 2], if reuses { 1 } else { 1 + at });
        let texels = noisy_rgba(at.into(), size);
        gl.bind_texture(TEXTURE_2D, name);
        gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Linear));
        if reuses && at % 2 == 1 {
            gl.tex_sub_image_2d(TEXTURE_2D.into(), 0, [0; 2], size, Pixels::rgba(&texels));
        } else {
            gl.tex_image_2d(
                TEXTURE_2D.into(),
                0,
                InternalFormat::Rgba,
                size,
                Pixels::rgba(&texels),
            );
        }
        gl.viewport(at as i32 % 32, at as i32 / 32, 1, 1);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        if !reuses {
            gl.delete_texture(name);
        }
    }
}

#[test]
fn each_draw_sees_a_replaced_or_deleted_texture_as_it_was() {
    for reuses in [true, false] {
        assert_matches_driver(SIZE, |gl| draw_labels(gl, reuses));
    }
}
