//! Drawing into textures of every target and format.

use crate::common::{Picture, TOLERANCE};
use crate::fixtures::*;
use fixedgl::*;

fn texels(gl: &mut Context, target: ImageTarget, level: i32) -> Vec<[u8; 4]> {
    let size = gl.tex_level(target, level).unwrap().unwrap().size;
    let mut texels = vec![NOTHING; size.iter().product::<u32>() as usize];
    gl.get_tex_image(target, level, PixelsMut::rgba(texels.as_flattened_mut())).unwrap();
    texels
}

/// Covers the viewport with what sampling the bound 2D texture yields.
fn show_texture(gl: &mut Context) {
    gl.enable(Capability::Texture2D);
    gl.tex_env(TexEnv::Mode(EnvMode::Combine));
    gl.tex_env(TexEnv::CombineRgb(CombineFunction::Replace));
    gl.tex_env(TexEnv::CombineAlpha(CombineFunction::Replace));
    gl.begin(Primitive::Quads);
    for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        gl.tex_coord2f(s, t);
        gl.vertex2f(2.0 * s - 1.0, 2.0 * t - 1.0);
    }
    gl.end();
    gl.disable(Capability::Texture2D);
}

#[test]
fn a_scene_in_a_texture_is_the_scene_in_the_window() {
    let scene = |gl: &mut Context| {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.enable(Capability::DepthTest);
        gl.begin(Primitive::Triangles);
        for [x, y, z] in [[-1, -1, 0], [1, -1, 0], [0, 1, 0], [-1, 1, -1], [1, 1, 1], [0, -1, 0]] {
            gl.color3f(x as f32, y as f32, 0.5);
            gl.vertex3f(x as f32, y as f32, z as f32);
        }
        gl.end();
        gl.disable(Capability::DepthTest);
    };
    without_errors(|gl| {
        scene(gl);
        let direct = Picture::of(gl);
        let target = gl.create_render_target(SIZE, InternalFormat::Rgba8).unwrap();
        gl.clear(ClearMask::COLOR);
        gl.draw_into(target, scene);
        gl.bind_texture(FLAT, target.texture);
        show_texture(gl);
        assert!(!direct.is_blank());
        Picture::of(gl).assert_same(&direct, "the texture");
    });
}

#[test]
fn any_level_face_or_slice_can_be_drawn_into() {
    use ImageTarget::*;
    without_errors(|gl| {
        gl.bind_framebuffer(Both, 1);
        let images = [
            (Texture1D, 0, 0),
            (Texture2D, 2, 0),
            (Rectangle, 0, 0),
            (Texture3D, 0, 2),
            (CubeMapNegativeY, 0, 0),
        ];
        for (name, (target, level, layer)) in (1..).zip(images) {
            gl.bind_texture(target.texture_target(), name);
            let blue = Pixels::rgba([BLUE; 64].as_flattened());
            match target {
                Texture1D => gl.tex_image_1d(target, level, InternalFormat::Rgba, 4, blue),
                Texture3D => gl.tex_image_3d(target, level, InternalFormat::Rgba, [4; 3], blue),
                Texture2D | Rectangle => {
                    gl.tex_image_2d(target, level, InternalFormat::Rgba, [4; 2], blue)
                }
                _ => (ImageTarget::CUBE_FACES.into_iter()).for_each(|face| {
                    gl.tex_image_2d(face, level, InternalFormat::Rgba, [4; 2], blue)
                }),
            }
            gl.attach(
                Both,
                Attachment::Color0,
                AttachedImage::Texture { name, target, level, layer },
            );
            fill(gl, GREEN);
            for (slice, texels) in (0..).zip(texels(gl, target, level).chunks(16)) {
                let expected = if slice == layer { GREEN } else { BLUE };
                assert!(texels.iter().all(|&texel| texel == expected), "{target:?}, slice {slice}");
            }
        }
    });
}

#[test]
fn every_format_keeps_only_its_components_and_blends_with_its_own_alpha() {
    without_errors(|gl| {
        for &format in InternalFormat::ALL {
            let (sampled, alpha) = match format.base() {
                _ if format.block_size().is_some() || format.is_srgb() => continue,
                _ if format.is_float() && !gl.capabilities().images.floats => continue,
                BaseFormat::Alpha => ([0, 0, 0, 170], 170),
                BaseFormat::Luminance => ([51, 51, 51, 255], 255),
                BaseFormat::LuminanceAlpha => ([51, 51, 51, 170], 170),
                BaseFormat::Intensity => ([51; 4], 51),
                BaseFormat::Red => ([51, 0, 0, 255], 255),
                BaseFormat::Rg => ([51, 102, 0, 255], 255),
                BaseFormat::Rgb => ([51, 102, 204, 255], 255),
                BaseFormat::Rgba => ([51, 102, 204, 170], 170),
                _ => continue,
            };
            let target = gl.create_render_target(SIZE, format).unwrap();
            gl.draw_into(target, |gl| fill(gl, [51, 102, 204, 170]));
            gl.bind_texture(FLAT, target.texture);
            show_texture(gl);
            let found = color_at(gl, [4, 4]);
            assert!(
                found.iter().zip(sampled).all(|(a, b)| a.abs_diff(b) <= TOLERANCE),
                "{format:?}: {found:?}"
            );
            let red = gl.draw_into(target, |gl| {
                gl.enable(Capability::Blend);
                gl.blend_func(BlendFactor::DstAlpha, BlendFactor::Zero);
                fill(gl, [255; 4]);
                gl.disable(Capability::Blend);
                color_at(gl, [4, 4])[0]
            });
            assert_eq!(
                red,
                if format.base() == BaseFormat::Alpha { 0 } else { alpha },
                "{format:?}"
            );
            gl.delete_render_target(target);
        }
    });
}

#[test]
fn a_float_target_holds_what_lies_past_one() {
    without_errors(|gl| {
        let target = gl.create_render_target(SIZE, InternalFormat::Rgba16F).unwrap();
        let mut sum = [0.0_f32; 4];
        gl.draw_into(target, |gl| {
            gl.clear(ClearMask::COLOR);
            gl.enable(Capability::Blend);
            gl.blend_func(BlendFactor::One, BlendFactor::One);
            (0..5).for_each(|_| fill(gl, RED));
            let room = PixelsMut::new(
                PixelFormat::Rgba,
                PixelType::Float,
                bytemuck::cast_slice_mut(&mut sum),
            );
            gl.read_pixels([0, 0], [1, 1], room).unwrap();
        });
        assert_eq!(sum, [5.0, 0.0, 0.0, 5.0]);
    });
}

#[test]
fn mipmaps_are_made_from_what_was_just_drawn() {
    without_errors(|gl| {
        let target = gl.create_render_target(SIZE, InternalFormat::Rgba8).unwrap();
        gl.bind_texture(FLAT, target.texture);
        gl.draw_into(target, |gl| {
            fill(gl, GREEN);
            gl.generate_mipmap(FLAT);
        });
        assert_eq!(texels(gl, FLAT.into(), 4), [GREEN]);
    });
}

#[test]
fn a_compact_texture_keeps_its_texels_when_it_is_attached() {
    without_errors(|gl| {
        gl.bind_texture(FLAT, 1);
        let pixels =
            Pixels::new(PixelFormat::LuminanceAlpha, PixelType::UnsignedByte, &[10, 20, 30, 40]);
        gl.tex_image_2d(FLAT, 0, InternalFormat::LuminanceAlpha, [2, 1], pixels);
        gl.bind_framebuffer(Both, 1);
        gl.attach(Both, Attachment::Color0, AttachedImage::texture_2d(1));
        gl.viewport(1, 0, 1, 1);
        fill(gl, [50, 60, 70, 80]);
        assert_eq!(texels(gl, FLAT.into(), 0), [[10, 0, 0, 20], [50, 0, 0, 80]]);
    });
}
