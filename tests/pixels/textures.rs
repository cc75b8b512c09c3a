//! Texture images: making, changing, copying and reading them.

use crate::common::{Gl, Reference, assert_matches_driver, c, on_each_api};
use crate::fixtures::*;
use fixedgl::InternalFormat::*;
use fixedgl::*;

const IMAGE_2D: ImageTarget = ImageTarget::Texture2D;
const BASES: [InternalFormat; 6] = [Alpha, Luminance, LuminanceAlpha, Intensity, Rgb, Rgba];
const S3TC: [InternalFormat; 4] =
    [CompressedRgbS3tcDxt1, CompressedRgbaS3tcDxt1, CompressedRgbaS3tcDxt3, CompressedRgbaS3tcDxt5];

fn draw_texture(gl: &mut dyn Gl) {
    gl.enable(Capability::Texture2D);
    gl.begin(Primitive::Quads);
    for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        gl.tex_coord2f(s, t);
        gl.vertex2f(2.0 * s - 1.0, 2.0 * t - 1.0);
    }
    gl.end();
}

#[test]
fn each_format_keeps_its_components_in_a_lone_level() {
    for format in BASES.into_iter().chain([Components1, Components2, Components3, Components4]) {
        assert_texels_match_driver(IMAGE_2D, 2..3, format, |gl| {
            gl.tex_image_2d(IMAGE_2D, 2, format, [7, 5], Pixels::rgba(&noisy_rgba(1, [7, 5])));
            gl.tex_sub_image_2d(IMAGE_2D, 2, [2, 1], [3, 4], Pixels::rgba(&noisy_rgba(2, [3, 4])));
        });
    }
}

#[test]
fn sub_images_land_in_lines_volumes_and_faces() {
    let (whole, part) = (noise(1, 1024), noise(2, 1024));
    let (whole, part) = (Pixels::rgba(&whole), Pixels::rgba(&part));
    let target = ImageTarget::Texture1D;
    assert_texels_match_driver(target, 0..1, Rgba, |gl| {
        gl.tex_image_1d(target, 0, Rgba, 9, whole);
        gl.tex_sub_image_1d(target, 0, 4, 5, part);
    });
    let target = ImageTarget::Texture3D;
    assert_texels_match_driver(target, 0..1, Rgb, |gl| {
        gl.tex_image_3d(target, 0, Rgb, [5, 4, 3], whole);
        gl.tex_sub_image_3d(target, 0, [1, 2, 1], [3, 2, 2], part);
    });
    let target = ImageTarget::CubeMapNegativeY;
    assert_texels_match_driver(target, 0..1, Rgba, |gl| {
        ImageTarget::CUBE_FACES
            .into_iter()
            .for_each(|face| gl.tex_image_2d(face, 0, Rgba, [6, 6], whole));
        gl.tex_sub_image_2d(target, 0, [3, 0], [3, 5], part);
    });
}

#[test]
fn copies_take_colour_or_depth_with_or_without_transfer() {
    let halving =
        PixelTransfer { scale: glam::Vec4::splat(0.5), depth_scale: 0.5, ..Default::default() };
    for format in BASES.into_iter().chain([DepthComponent24]) {
        for transfer in [PixelTransfer::default(), halving] {
            assert_texels_match_driver(IMAGE_2D, 1..2, format, |gl| {
                fill_buffers(gl);
                gl.set_pixel_transfer(transfer);
                gl.copy_tex_image_2d(IMAGE_2D, 1, format, [3, 5], [20, 11]);
                gl.copy_tex_sub_image_2d(IMAGE_2D, 1, [6, 2], [22, 21], [9, 7]);
                gl.set_pixel_transfer(PixelTransfer::default());
            });
        }
    }
}

#[test]
fn a_copy_sees_what_was_drawn_and_uploads_nothing() {
    assert_matches_driver(SIZE, |gl| {
        fill_buffers(gl);
        gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Nearest));
        for _ in 0..3 {
            gl.copy_tex_image_2d(IMAGE_2D, 0, Rgb, [0, 0], SIZE);
            gl.scalef(0.5, 0.5, 1.0);
            draw_texture(gl);
        }
    });
    on_each_api(SIZE, |gl| {
        for format in BASES.into_iter().chain([DepthComponent]) {
            gl.copy_tex_image_2d(IMAGE_2D, 0, format, [0, 0], SIZE);
            assert_eq!(gl.end_frame().bytes_uploaded, 0, "{format:?} went through the CPU");
        }
    });
}

#[test]
fn copies_land_in_lines_slices_and_faces() {
    on_each_api(SIZE, |gl| {
        fill_buffers(&mut **gl);
        let pixels = gl.read_rgba([2, 3], [8, 8]).unwrap();
        gl.copy_tex_image(ImageTarget::Texture1D, 0, Rgba, [1, 3], [10], true);
        assert_eq!(layer_texels(gl, ImageTarget::Texture1D, 0)[4..36], pixels[..32]);
        gl.tex_image_3d(ImageTarget::Texture3D, 0, Rgba, [8, 8, 3], None);
        gl.copy_tex_sub_image_3d(ImageTarget::Texture3D, 0, [0, 0, 2], [2, 3], [8, 8]);
        assert_eq!(layer_texels(gl, ImageTarget::Texture3D, 0)[512..], pixels);
        gl.copy_tex_image_2d(ImageTarget::CubeMapPositiveZ, 0, Rgba, [2, 3], [8, 8]);
        assert_eq!(layer_texels(gl, ImageTarget::CubeMapPositiveZ, 0), pixels);
        assert_driver_is_content(gl);
    });
}

#[test]
fn a_copy_is_not_counted_by_a_query() {
    on_each_api(SIZE, |gl| {
        gl.begin_query(QueryTarget::AnySamplesPassed, 1);
        gl.copy_tex_image_2d(IMAGE_2D, 0, Luminance, [0, 0], SIZE);
        gl.end_query();
        assert_eq!(gl.query_result(1), Ok(0));
    });
}

#[test]
fn mipmaps_follow_the_base_level() {
    let depths = |seed| noise(seed, 256);
    for (format, source) in
        [(Rgba, PixelFormat::Luminance), (DepthComponent24, PixelFormat::DepthComponent)]
    {
        assert_texels_match_driver(IMAGE_2D, 1..5, format, |gl| {
            let [whole, part] = [1, 2].map(depths);
            let pixels = |bytes| Pixels::new(source, PixelType::UnsignedByte, bytes);
            gl.tex_parameter(TEXTURE_2D, TexParameter::BaseLevel(1));
            gl.tex_parameter(TEXTURE_2D, TexParameter::GenerateMipmap(true));
            gl.tex_image_2d(IMAGE_2D, 1, format, [8, 4], pixels(&whole));
            gl.tex_sub_image_2d(IMAGE_2D, 1, [4, 0], [4, 4], pixels(&part));
        });
    }
}

#[test]
fn a_list_keeps_the_store_of_its_making_and_takes_the_transfer_of_its_call() {
    assert_texels_match_driver(IMAGE_2D, 0..1, Rgba, |gl| {
        gl.set_unpack(PixelStore {
            row_length: 9,
            skip_pixels: 2,
            skip_rows: 1,
            ..PixelStore::TIGHT
        });
        gl.new_list(1, ListMode::Compile);
        gl.tex_image_2d(IMAGE_2D, 0, Rgba, [4, 4], Pixels::rgba(&noise(1, 256)));
        gl.end_list();
        gl.set_unpack(PixelStore::default());
        gl.set_pixel_transfer(PixelTransfer { bias: glam::Vec4::splat(0.2), ..Default::default() });
        gl.call_list(1);
        gl.set_pixel_transfer(PixelTransfer::default());
    });
}

#[test]
fn a_border_is_reported_and_addressed_but_not_stored() {
    on_each_api(SIZE, |gl| {
        let grey = |bytes| Pixels::new(PixelFormat::Red, PixelType::UnsignedByte, bytes);
        let reds = |gl: &mut Context| -> Vec<u8> {
            layer_texels(gl, IMAGE_2D, 0).into_iter().step_by(4).collect()
        };
        gl.set_unpack(PixelStore::TIGHT);
        let image = [9, 9, 9, 9, 9, 1, 2, 9, 9, 3, 4, 9, 9, 9, 9, 9];
        gl.tex_image(IMAGE_2D, 0, Rgb, [4, 4], true, Some(grey(&image)));
        let info = gl.tex_level(IMAGE_2D, 0).unwrap().unwrap();
        assert_eq!((info.size, info.border), ([4, 4, 1], true));
        gl.tex_sub_image_2d(IMAGE_2D, 0, [-1, -1], [2, 2], grey(&[9, 9, 9, 5]));
        gl.tex_sub_image_2d(IMAGE_2D, 0, [2, 0], [1, 2], grey(&[9, 9]));
        assert_eq!(reds(gl), [5, 5, 2, 2, 5, 5, 2, 2, 3, 3, 4, 4, 3, 3, 4, 4]);
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn a_depth_stencil_image_keeps_both_halves() {
    on_each_api(SIZE, |gl| {
        let (format, ty) = (PixelFormat::DepthStencil, PixelType::UnsignedInt248);
        let (mut expected, mut found) = (noise(1, 64), [0; 64]);
        fill_buffers(&mut **gl);
        gl.tex_image_2d(IMAGE_2D, 0, Depth24Stencil8, [4, 4], Pixels::new(format, ty, &expected));
        gl.tex_sub_image_2d(IMAGE_2D, 0, [1, 1], [1, 1], Pixels::new(format, ty, &[1, 2, 3, 4]));
        expected[20..24].copy_from_slice(&[1, 2, 3, 4]);
        gl.copy_tex_sub_image_2d(IMAGE_2D, 0, [0, 3], [2, 9], [4, 1]);
        gl.read_pixels([2, 9], [4, 1], PixelsMut::new(format, ty, &mut expected[48..])).unwrap();
        gl.get_tex_image(IMAGE_2D, 0, PixelsMut::new(format, ty, &mut found)).unwrap();
        for (&found, &expected) in found.as_chunks().0.iter().zip(expected.as_chunks().0) {
            // On GLES a depth comes back through a float, which can cost its last bit.
            let gap = u32::from_ne_bytes(found).abs_diff(u32::from_ne_bytes(expected));
            assert!(
                gap == 0 || gap == 1 << 8 && gl.capabilities().is_embedded(),
                "{found:?}, not {expected:?}"
            );
        }
    });
}

#[test]
fn a_proxy_tells_what_fits_even_while_a_list_is_compiled() {
    on_each_api(SIZE, |gl| {
        let (proxy, largest) = (ImageTarget::Proxy2D, gl.capabilities().max_texture_size);
        gl.new_list(1, ListMode::Compile);
        gl.tex_image_2d(proxy, 0, CompressedRgb, [largest, 2], None);
        gl.end_list();
        let info = gl.tex_level(proxy, 0).unwrap().unwrap();
        assert_eq!((info.format, info.size), (Rgb, [largest, 2, 1]));
        gl.tex_image_2d(proxy, 0, Rgb, [largest + 1, 2], None);
        assert_eq!((gl.tex_level(proxy, 0), gl.tex_level(IMAGE_2D, 0)), (Ok(None), Ok(None)));
        assert_eq!(gl.get_error(), None);
    });
}

#[test]
fn s3tc_decodes_as_on_the_driver_and_gives_its_blocks_back() {
    for format in S3TC {
        let block = format.block_size().unwrap();
        let (mut blocks, patch) = (noise(1, 6 * block), noise(2, block));
        let original = blocks.clone();
        blocks[5 * block..].copy_from_slice(&patch);
        let reference = Reference::new(SIZE);
        let (len, at) = (blocks.len() as i32, blocks.as_ptr().cast());
        // SAFETY: the context is current, and `len` is the data's length.
        unsafe {
            reference.raw().CompressedTexImage2D(
                c::TEXTURE_2D,
                0,
                format.to_gl(),
                10,
                7,
                0,
                len,
                at,
            )
        };
        let expected = driver_texels(&reference, IMAGE_2D, 0, format);
        on_each_api(SIZE, |gl| {
            gl.compressed_tex_image_2d(IMAGE_2D, 0, format, [10, 7], &original);
            gl.compressed_tex_sub_image_2d(IMAGE_2D, 0, [8, 4], [2, 3], format, &patch);
            assert_bytes_near(&layer_texels(gl, IMAGE_2D, 0), &expected, 2, &format!("{format:?}"));
            assert_eq!(gl.get_compressed_tex_image(IMAGE_2D, 0).unwrap(), blocks);
        });
    }
}

#[test]
fn blocks_that_were_encoded_here_give_the_same_texels_again() {
    on_each_api(SIZE, |gl| {
        for format in S3TC {
            let ramp: Vec<u8> = (0..64).flat_map(|at| [at, at, 200, 255]).collect();
            gl.tex_image_2d(IMAGE_2D, 0, format, [8, 8], Pixels::rgba(&ramp));
            let blocks = gl.get_compressed_tex_image(IMAGE_2D, 0).unwrap();
            let texels = layer_texels(gl, IMAGE_2D, 0);
            assert_bytes_near(&texels, &ramp, 12, &format!("{format:?}"));
            gl.compressed_tex_image_2d(IMAGE_2D, 0, format, [8, 8], &blocks);
            assert_eq!(layer_texels(gl, IMAGE_2D, 0), texels);
        }
    });
}

#[test]
fn an_uploaded_image_is_complete_whatever_the_store() {
    on_each_api(SIZE, |gl| {
        let image = image::RgbImage::from_fn(5, 3, |_, y| image::Rgb([100 * y as u8, 50, 0]));
        gl.set_unpack(PixelStore { skip_rows: 1, ..PixelStore::TIGHT });
        gl.upload_image(&image.into());
        gl.tex_parameter(TEXTURE_2D, TexParameter::MagFilter(MagFilter::Nearest));
        draw_texture(&mut **gl);
        assert_eq!(gl.read_rgba([9, 31], [1, 1]).unwrap(), [200, 50, 0, 255]);
        assert_eq!((gl.state().unpack.skip_rows, gl.get_error()), (1, None));
    });
}

#[test]
fn an_image_of_any_type_is_uploaded_and_one_too_large_is_refused() {
    let grey = image::DynamicImage::from(image::GrayImage::from_pixel(3, 2, image::Luma([51])));
    let images: [image::DynamicImage; 4] = [
        grey.to_luma_alpha8().into(),
        grey.to_rgb16().into(),
        grey.to_rgba32f().into(),
        grey.clone(),
    ];
    on_each_api(SIZE, |gl| {
        for image in &images {
            gl.upload_image(image);
            let texels = layer_texels(gl, IMAGE_2D, 0);
            assert_bytes_near(&texels, &[51, 51, 51, 255].repeat(6), 1, "grey");
        }
        gl.upload_image(&image::GrayImage::new(1 << 20, 1).into());
        assert_eq!(gl.get_error().map(|it| it.kind), Some(ErrorKind::InvalidValue));
    });
}
