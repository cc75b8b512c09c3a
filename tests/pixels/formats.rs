//! Every pixel format and type, under random pixel stores and transfers, against the driver.

use crate::common::{Gl, Reference, apis, layer, on_each_api};
use crate::fixtures::*;
use fastrand::Rng;
use fixedgl::glam::Vec4;
use fixedgl::*;

/// Every format with every type, but for what `GL_EXT_packed_pixels` allows and Mesa does not.
fn pairs() -> impl Iterator<Item = (PixelFormat, PixelType)> {
    use PixelType::*;
    let uneven =
        [UnsignedShort5551, UnsignedShort1555Rev, UnsignedInt1010102, UnsignedInt2101010Rev];
    let all = PixelFormat::ALL
        .iter()
        .flat_map(|&format| PixelType::ALL.iter().map(move |&ty| (format, ty)));
    all.filter(move |(format, ty)| *format != PixelFormat::Abgr || !uneven.contains(ty))
}

/// The pairs that go together.
fn encodings() -> impl Iterator<Item = (PixelFormat, PixelType)> {
    pairs().filter(|&(format, ty)| PixelStore::TIGHT.byte_len(format, ty, [1]).is_ok())
}

fn is_color(format: PixelFormat) -> bool {
    use PixelFormat::*;
    !matches!(format, ColorIndex | StencilIndex | DepthComponent | DepthStencil)
}

fn random_store(random: &mut Rng, [width, height]: [u32; 2]) -> PixelStore {
    let [skip_pixels, skip_rows, skip_images] = [10, 3, 2].map(|most| random.u32(..most));
    PixelStore {
        alignment: 1 << random.u32(..4),
        row_length: width + skip_pixels + random.u32(..3),
        image_height: height + skip_rows + random.u32(..2),
        skip_pixels,
        skip_rows,
        skip_images,
        swap_bytes: random.bool(),
        lsb_first: random.bool(),
    }
}

/// Random bytes, or for floats random numbers around 0..1.
fn random_image(random: &mut Rng, len: usize, ty: PixelType, swapped: bool) -> Vec<u8> {
    if ty != PixelType::Float {
        return noise(random.u64(..), len);
    }
    let bits = std::iter::repeat_with(|| (random.f32() * 1.4 - 0.2).to_bits());
    bits.flat_map(|bits| if swapped { bits.swap_bytes() } else { bits }.to_ne_bytes())
        .take(len)
        .collect()
}

fn set_random_maps(gl: &mut dyn Gl) {
    let mut random = Rng::with_seed(5);
    for &map in PixelMap::ALL {
        let largest = if map.holds_indices() { 255.0 } else { 1.0 };
        let entries: Vec<_> =
            (0..16).map(|_| (random.f32() * 255.0).round() / 255.0 * largest).collect();
        gl.pixel_map(map, &entries);
    }
}

#[test]
fn every_color_encoding_unpacks_as_on_the_driver() {
    const VOLUME: [u32; 3] = [5, 3, 2];
    let (mut reference, mut random) = (Reference::new(SIZE), Rng::with_seed(2));
    let (mut layers, target) =
        (Vec::from_iter(apis().map(|api| layer(SIZE, api))), ImageTarget::Texture3D);
    for (format, ty) in encodings().filter(|&(format, _)| is_color(format)) {
        let mut store = random_store(&mut random, [5, 3]);
        // Mesa swaps the bytes of a volume as if its slices had no gaps.
        if store.swap_bytes {
            store = PixelStore { swap_bytes: true, ..PixelStore::TIGHT };
        }
        let bytes = random_image(
            &mut random,
            store.byte_len(format, ty, VOLUME).unwrap(),
            ty,
            store.swap_bytes,
        );
        let upload = |gl: &mut dyn Gl| {
            gl.set_unpack(store);
            gl.tex_image_3d(
                target,
                0,
                InternalFormat::Rgba8,
                VOLUME,
                Pixels::new(format, ty, &bytes),
            );
            assert_eq!(gl.error(), None, "{format:?} {ty:?}");
        };
        upload(&mut reference);
        let expected = driver_texels(&reference, target, 0, InternalFormat::Rgba8);
        for gl in &mut layers {
            upload(&mut **gl);
            assert_bytes_near(
                &layer_texels(gl, target, 0),
                &expected,
                1,
                &format!("{format:?} {ty:?} {store:?}"),
            );
        }
    }
}

#[test]
fn formats_and_types_go_together_as_on_the_driver() {
    let (mut reference, mut gl) = (Reference::new(SIZE), layer(SIZE, Api::Core));
    for (format, ty) in pairs() {
        let draw = |gl: &mut dyn Gl| {
            gl.draw_pixels([0, 0], Pixels::new(format, ty, &[]));
            gl.error().is_some()
        };
        assert_eq!(draw(&mut *gl), draw(&mut reference), "{format:?} {ty:?}");
    }
}

/// What is packed is compared once the layer has unpacked it, which the test above vouches for.
#[test]
fn every_color_encoding_packs_as_on_the_driver() {
    const PART: [u32; 2] = [7, 5];
    let (mut reference, mut random) = (Reference::new(SIZE), Rng::with_seed(3));
    fill_buffers(&mut reference);
    on_each_api(SIZE, |gl| {
        fill_buffers(&mut **gl);
        for (format, ty) in encodings().filter(|&(format, _)| is_color(format)) {
            // Mesa overflows a luminance of 1 in 32 bits.
            let wide = matches!(ty, PixelType::Int | PixelType::UnsignedInt);
            if wide && matches!(format, PixelFormat::Luminance | PixelFormat::LuminanceAlpha) {
                continue;
            }
            let store = random_store(&mut random, PART);
            let read = |gl: &mut dyn Gl| {
                let mut bytes = vec![0xA5; store.byte_len(format, ty, PART).unwrap()];
                gl.set_pack(store);
                gl.read_pixels([2, 3], PART, PixelsMut::new(format, ty, &mut bytes));
                assert_eq!(gl.error(), None, "{format:?} {ty:?}");
                bytes
            };
            let [found, expected] = [read(&mut **gl), read(&mut reference)].map(|bytes| {
                gl.set_unpack(store);
                gl.set_pack(PixelStore::TIGHT);
                gl.tex_image_2d(
                    TEXTURE_2D,
                    0,
                    InternalFormat::Rgba,
                    PART,
                    Pixels::new(format, ty, &bytes),
                );
                layer_texels(gl, TEXTURE_2D.into(), 0)
            });
            assert_bytes_near(&found, &expected, 2, &format!("{format:?} {ty:?} {store:?}"));
        }
    });
}

#[test]
fn packing_touches_only_the_pixels_and_unpacking_undoes_it() {
    use PixelFormat::{DepthStencil, StencilIndex};
    let (mut gl, mut random) = (layer(SIZE, Api::Core), Rng::with_seed(4));
    gl.enable(Capability::DepthTest);
    gl.depth_func(Compare::Always);
    for (format, ty) in encodings().filter(|&(format, _)| format != PixelFormat::ColorIndex) {
        let size = [random.u32(1..20), random.u32(1..6)];
        let store = random_store(&mut random, size);
        let read = |gl: &mut Context, filler| {
            let mut bytes = vec![filler; store.byte_len(format, ty, size).unwrap() + 3];
            gl.set_pack(store);
            gl.read_pixels([0, 0], size, PixelsMut::new(format, ty, &mut bytes)).unwrap();
            bytes
        };
        fill_buffers(&mut *gl);
        let (on_zeros, on_ones) = (read(&mut gl, 0), read(&mut gl, 0xFF));
        let written: u32 = on_zeros.iter().zip(&on_ones).map(|(a, b)| (a ^ b).count_zeros()).sum();
        let bits = PixelStore::TIGHT.byte_len(format, ty, [8]).unwrap() as u32;
        assert_eq!(written, bits * size[0] * size[1], "{format:?} {ty:?} {store:?}");

        // A luminance is a sum, and some depths have more bits than the buffer.
        let luminance = matches!(format, PixelFormat::Luminance | PixelFormat::LuminanceAlpha);
        if is_color(format) && !luminance || matches!(format, StencilIndex | DepthStencil) {
            gl.clear(ClearMask::all());
            gl.set_unpack(store);
            gl.draw_pixels(size, Pixels::new(format, ty, &on_ones));
            assert_eq!(read(&mut gl, 0), on_zeros, "{format:?} {ty:?} {store:?}");
        }
    }
}

#[test]
fn scale_and_bias_act_on_drawn_pixels() {
    let transfer = PixelTransfer {
        scale: Vec4::new(0.5, 2.0, -1.0, 0.8),
        bias: Vec4::new(0.2, -0.3, 1.0, 0.1),
        depth_scale: 0.5,
        depth_bias: 0.25,
        ..Default::default()
    };
    for format in [PixelFormat::Rgba, PixelFormat::LuminanceAlpha, PixelFormat::DepthComponent] {
        assert_buffers_match_driver(&format!("{format:?}"), |gl| {
            gl.enable(Capability::DepthTest);
            gl.set_pixel_transfer(transfer);
            gl.draw_pixels([16, 16], Pixels::new(format, PixelType::UnsignedByte, &noise(6, 1024)));
        });
    }
    assert_buffers_match_driver("depths that are scaled before they are clamped", |gl| {
        let depths = [-0.75_f32, -0.25, 1.25, 1.75];
        let bytes = bytemuck::cast_slice(&depths);
        gl.enable(Capability::DepthTest);
        gl.set_pixel_transfer(transfer);
        gl.draw_pixels([2, 2], Pixels::new(PixelFormat::DepthComponent, PixelType::Float, bytes));
    });
}

#[test]
fn colors_go_through_the_color_maps() {
    assert_texels_match_driver(TEXTURE_2D.into(), 0..1, InternalFormat::Rgba, |gl| {
        set_random_maps(gl);
        gl.set_pixel_transfer(PixelTransfer { map_color: true, ..Default::default() });
        gl.tex_image_2d(
            TEXTURE_2D.into(),
            0,
            InternalFormat::Rgba,
            [8, 8],
            Pixels::rgba(&noise(6, 256)),
        );
        gl.set_pixel_transfer(PixelTransfer::default());
    });
}

/// Mesa leaves the shift and offset out, so the expected indices are the spec's.
#[test]
fn transfer_and_maps_act_on_drawn_stencil_indices() {
    on_each_api(SIZE, |gl| {
        let indices =
            Pixels::new(PixelFormat::StencilIndex, PixelType::UnsignedByte, &[0, 7, 9, 255]);
        let shifted = PixelTransfer { index_shift: -2, index_offset: -1, ..Default::default() };
        gl.pixel_map(PixelMap::SToS, &[10.0, 20.0, 30.0, 300.0]);
        for (map_stencil, expected) in [(false, [255, 0, 1, 62]), (true, [44, 10, 20, 30])] {
            gl.set_pixel_transfer(PixelTransfer { map_stencil, ..shifted });
            gl.draw_pixels([4, 1], indices);
            assert_eq!(Buffers::of(&mut **gl).stencils[..4], expected);
        }
    });
}

#[test]
fn color_indices_go_through_the_index_maps() {
    for ty in [PixelType::UnsignedByte, PixelType::Short, PixelType::Bitmap] {
        assert_texels_match_driver(TEXTURE_2D.into(), 0..1, InternalFormat::Rgba, |gl| {
            set_random_maps(gl);
            gl.set_pixel_transfer(PixelTransfer {
                index_shift: 1,
                index_offset: 3,
                ..Default::default()
            });
            let indices = noise(7, 512);
            let pixels = Pixels::new(PixelFormat::ColorIndex, ty, &indices);
            gl.tex_image_2d(TEXTURE_2D.into(), 0, InternalFormat::Rgba, [32, 8], pixels);
        });
    }
}

#[test]
fn transfer_acts_on_pixels_that_are_read() {
    let transfer = PixelTransfer {
        scale: Vec4::splat(0.3),
        bias: Vec4::splat(0.05),
        depth_scale: -1.0,
        depth_bias: 1.0,
        index_offset: 7,
        map_stencil: true,
        ..Default::default()
    };
    for format in [
        PixelFormat::Bgra,
        PixelFormat::Luminance,
        PixelFormat::DepthComponent,
        PixelFormat::StencilIndex,
    ] {
        let read = |gl: &mut dyn Gl| {
            let mut bytes = vec![0; 4 * 32 * 32];
            fill_buffers(gl);
            set_random_maps(gl);
            gl.set_pixel_transfer(transfer);
            gl.read_pixels(
                [0, 0],
                SIZE,
                PixelsMut::new(format, PixelType::UnsignedByte, &mut bytes),
            );
            bytes
        };
        let expected = read(&mut Reference::new(SIZE));
        on_each_api(SIZE, |gl| {
            assert_bytes_near(&read(&mut **gl), &expected, 1, &format!("{format:?}"))
        });
    }
}
