//! Short slices, huge sizes and wild numbers give errors, never a panic or a stray access.

use crate::common::on_each_api;
use crate::fixtures::*;
use fastrand::Rng;
use fixedgl::*;

fn pick<T: Copy>(random: &mut Rng, from: &[T]) -> T {
    from[random.usize(..from.len())]
}

/// Mostly small, and sometimes at the edge of a type.
fn wild(random: &mut Rng) -> u32 {
    let edges = [1 << 29, i32::MAX as u32, 1 << 31, u32::MAX - 1, u32::MAX];
    if random.u8(..10) == 0 { pick(random, &edges) } else { random.u32(..9) }
}

fn wild_float(random: &mut Rng) -> f32 {
    pick(random, &[0.0, 1.0, 1.0, -2.5, 0.3, 1e-30, 1e30, -1e30, f32::INFINITY, f32::NAN])
}

#[test]
fn the_stated_length_is_enough_and_one_byte_less_is_refused() {
    let mut random = Rng::with_seed(1);
    on_each_api(SIZE, |gl| {
        for _ in 0..200 {
            let [row_length, image_height, skip_pixels, skip_rows, skip_images] =
                [(); 5].map(|()| random.u32(..7));
            let alignment = 1 << random.u32(..4);
            let store = PixelStore {
                alignment,
                row_length,
                image_height,
                skip_pixels,
                skip_rows,
                skip_images,
                ..PixelStore::TIGHT
            };
            let format =
                pick(&mut random, &[PixelFormat::Alpha, PixelFormat::Rgb, PixelFormat::Bgra]);
            let ty =
                pick(&mut random, &[PixelType::UnsignedByte, PixelType::Short, PixelType::Float]);
            let (target, size) = (ImageTarget::Texture3D, [(); 3].map(|()| random.u32(1..6)));
            let mut bytes = vec![0; store.byte_len(format, ty, size).unwrap()];
            gl.set_unpack(store);
            gl.set_pack(store);
            for short in [0, 1] {
                gl.tex_image_3d(
                    target,
                    0,
                    InternalFormat::Rgba,
                    size,
                    Pixels::new(format, ty, &bytes[short..]),
                );
                assert_eq!(gl.get_error().is_some(), short == 1);
                _ = gl.get_tex_image(target, 0, PixelsMut::new(format, ty, &mut bytes[short..]));
                assert_eq!(gl.get_error().is_some(), short == 1);
            }
        }
    });
}

#[test]
fn huge_sizes_are_refused_at_once() {
    const HUGE: [u32; 2] = [u32::MAX; 2];
    let calls: [fn(&mut Context); 9] = [
        |gl| gl.tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgba, HUGE, None),
        |gl| gl.tex_image_3d(ImageTarget::Texture3D, 0, InternalFormat::Rgba, [2048; 3], None),
        |gl| gl.copy_tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgba, [0, 0], HUGE),
        |gl| {
            gl.compressed_tex_image_2d(
                TEXTURE_2D,
                0,
                InternalFormat::CompressedRgbaS3tcDxt5,
                HUGE,
                &[],
            )
        },
        |gl| gl.draw_pixels(HUGE, Pixels::rgba(&[])),
        |gl| gl.copy_pixels([0, 0], HUGE, CopyType::Color),
        |gl| gl.bitmap(HUGE, [0.0; 2], [0.0; 2], &[]),
        |gl| gl.eval_mesh2(PolygonMode::Fill, i32::MIN..=i32::MAX, i32::MIN..=i32::MAX),
        |gl| gl.map1(Map1::Vertex3, MapAxis::new(0.0, 1.0, usize::MAX, 3), &[0.0; 9]),
    ];
    on_each_api(SIZE, |gl| {
        for (index, call) in calls.iter().enumerate() {
            call(gl);
            assert!(gl.get_error().is_some(), "call {index} passed");
        }
        assert!(gl.read_rgba([0, 0], HUGE).is_err());
    });
}

#[test]
fn wild_calls_neither_panic_nor_reach_the_driver_as_errors() {
    on_each_api(SIZE, |gl| {
        let (mut random, mut accepted) = (Rng::with_seed(2), 0);
        for step in 0..20_000 {
            wild_call(gl, &mut random);
            accepted += usize::from(gl.get_error().is_none());
            // SAFETY: the context is current while it is lent.
            let error = gl.hand_over(|glow| unsafe { glow::HasContext::get_error(&**glow) });
            assert_eq!(error, glow::NO_ERROR, "at step {step}");
        }
        assert!(accepted > 5_000, "only {accepted} calls were valid");
    });
}

fn wild_call(gl: &mut Context, random: &mut Rng) {
    let likely = [ImageTarget::Texture2D, ImageTarget::Texture3D, ImageTarget::CubeMapNegativeX];
    let target = pick(random, [&likely, ImageTarget::ALL][random.clone().usize(..2)]);
    let internal = pick(random, InternalFormat::ALL);
    let format = pick(random, PixelFormat::ALL);
    let ty = if random.bool() { PixelType::UnsignedByte } else { pick(random, PixelType::ALL) };
    let [w, h, d, x, y, z] = [(); 6].map(|()| wild(random));
    let ([x, y, z], level) =
        ([x, y, z].map(|at| (at as i32).wrapping_sub(1) / 2), wild(random) as i32 / 4);
    let [a, b, c] = [(); 3].map(|()| wild_float(random));
    let mut bytes = noise(random.u64(..), pick(random, &[0, 16, 32, 2048, 2048]));
    let pixels = Pixels::new(format, ty, &bytes);
    let store = PixelStore {
        row_length: w,
        skip_pixels: h,
        skip_rows: d,
        swap_bytes: random.bool(),
        ..Default::default()
    };
    match random.u8(..24) {
        0 => gl.tex_image(target, level, internal, [w, h], random.bool(), Some(pixels)),
        1 => gl.tex_image(target, level, internal, [w, h, d], random.bool(), None),
        2 => gl.tex_image(target, level, internal, [w], random.bool(), Some(pixels)),
        3 => gl.tex_sub_image_2d(target, level, [x, y], [w, h], pixels),
        4 => gl.tex_sub_image_3d(target, level, [x, y, z], [w, h, d], pixels),
        5 => gl.copy_tex_image(target, level, internal, [x, y], [w, w], random.bool()),
        6 => gl.copy_tex_sub_image_2d(target, level, [z, z], [x, y], [w, h]),
        7 => gl.copy_tex_sub_image_3d(target, level, [0, 0, z], [x, y], [w, h]),
        8 => gl.compressed_tex_image_2d(
            target,
            level,
            InternalFormat::CompressedRgbaS3tcDxt3,
            [w, h],
            &bytes,
        ),
        9 => gl.compressed_tex_sub_image_2d(
            target,
            level,
            [0, 0],
            [w, h],
            InternalFormat::CompressedRgbaS3tcDxt3,
            &bytes,
        ),
        10 => _ = gl.get_compressed_tex_image(target, level),
        11 => _ = gl.get_tex_image(target, level, PixelsMut::new(format, ty, &mut bytes)),
        12 => gl.generate_mipmap(target.texture_target()),
        13 => gl.tex_parameter(
            target.texture_target(),
            pick(
                random,
                &[
                    TexParameter::BaseLevel(w / 4),
                    TexParameter::MaxLevel(w),
                    TexParameter::GenerateMipmap(w > 4),
                ],
            ),
        ),
        14 => _ = gl.read_pixels([x, y], [w, h], PixelsMut::new(format, ty, &mut bytes)),
        15 => gl.draw_pixels([w, h], pixels),
        16 => gl.copy_pixels([x, y], [w, h], pick(random, CopyType::ALL)),
        17 => gl.bitmap([w, h], [a, b], [c, a], &bytes),
        18 => gl.window_pos3f(a, b, c),
        19 => gl.pixel_zoom(a, b),
        20 => gl.set_unpack(store),
        21 => gl.set_pack(store),
        22 => gl.accum(pick(random, AccumOp::ALL), a),
        _ => {
            gl.pixel_map(pick(random, PixelMap::ALL), &[a, b]);
            let (map_color, map_stencil, scale) =
                (random.bool(), random.bool(), glam::Vec4::splat(a));
            let transfer = PixelTransfer {
                scale,
                depth_bias: b,
                index_shift: x,
                index_offset: y,
                map_color,
                map_stencil,
                ..Default::default()
            };
            gl.set_pixel_transfer(if random.bool() { transfer } else { PixelTransfer::default() });
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_list_whose_image_does_not_fit_leaves_the_old_one() {
    if crate::common::capped::ran_under_a_cap() {
        return;
    }
    let gl = &mut crate::common::layer(SIZE, Api::Core);
    gl.new_list(1, ListMode::Compile);
    gl.list_base(7);
    gl.end_list();
    gl.new_list(1, ListMode::Compile);
    // Its rows overlap, so 512 KiB stand for 4 GiB.
    gl.set_unpack(PixelStore { row_length: 1, ..PixelStore::TIGHT });
    let floats = vec![0; 1 << 19];
    gl.draw_pixels([1 << 14; 2], Pixels::new(PixelFormat::Rgba, PixelType::Float, &floats));
    gl.end_list();
    assert_eq!(gl.get_error().map(|it| it.kind), Some(ErrorKind::OutOfMemory));
    gl.call_list(1);
    assert_eq!(gl.state().list_base, 7);
}
