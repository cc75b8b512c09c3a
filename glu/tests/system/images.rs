use std::ffi::c_void;

use fastrand::Rng;
use fixedgl::TextureTarget::{self, Texture1D, Texture2D, Texture3D};
use fixedgl::{
    Context, ErrorKind, GlEnum, InternalFormat, PixelFormat, PixelStore, PixelType, Pixels,
    PixelsMut,
};
use fixedgl_glu::{
    Levels, build_1d_mipmaps, build_2d_mipmaps, build_3d_mipmaps, build_mipmap_levels, scale_image,
};

use crate::reference::{Driver, GLU, c, layer};

const RGBA8: InternalFormat = InternalFormat::Rgba8;

/// Each level that is there: its number, its size, and its texels as RGBA.
type Chain = Vec<(i32, [u32; 3], Vec<u8>)>;

fn noise(len: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(len as u64);
    (0..len).map(|_| random.u8(..)).collect()
}

fn our_chain(gl: &mut Context, target: TextureTarget) -> Chain {
    assert_eq!(gl.get_error(), None);
    let read = |level| {
        let size = gl.tex_level(target, level).unwrap()?.size;
        let mut texels = vec![0; 4 * size.iter().product::<u32>() as usize];
        gl.get_tex_image(target, level, PixelsMut::rgba(&mut texels)).unwrap();
        Some((level, size, texels))
    };
    (0..10).filter_map(read).collect()
}

fn their_chain(gl: &c::Gl, target: TextureTarget) -> Chain {
    // SAFETY: the context is current, and the texels have room for the size that it reports.
    let read = |level| unsafe {
        let size = [c::TEXTURE_WIDTH, c::TEXTURE_HEIGHT, c::TEXTURE_DEPTH].map(|name| {
            let mut side = 0;
            gl.GetTexLevelParameteriv(target.to_gl(), level, name, &mut side);
            side as u32
        });
        let mut texels = vec![0_u8; 4 * size.iter().product::<u32>() as usize];
        gl.GetTexImage(
            target.to_gl(),
            level,
            c::RGBA,
            c::UNSIGNED_BYTE,
            texels.as_mut_ptr().cast(),
        );
        (size[0] > 0).then_some((level, size, texels))
    };
    (0..10).filter_map(read).collect()
}

fn largest_difference(ours: &[u8], theirs: &[u8]) -> u8 {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(a, &b)| a.abs_diff(b)).max().unwrap()
}

/// The largest difference in any level, when both have the same levels.
#[track_caller]
fn chain_difference(gl: &mut Context, driver: &Driver, target: TextureTarget) -> u8 {
    let (ours, theirs) = (our_chain(gl, target), their_chain(driver.current(), target));
    let sizes = |chain: &Chain| Vec::from_iter(chain.iter().map(|level| (level.0, level.1)));
    assert_eq!(sizes(&ours), sizes(&theirs));
    ours.iter().zip(&theirs).map(|(a, b)| largest_difference(&a.2, &b.2)).max().unwrap()
}

fn difference_in_2d([width, height]: [u32; 2], pixels: Pixels, store: PixelStore) -> u8 {
    let (mut gl, driver) = (layer(), Driver::new());
    gl.set_unpack(store);
    build_2d_mipmaps(&mut gl, Texture2D, RGBA8, [width, height], pixels).unwrap();
    assert_eq!(gl.state().unpack, store);
    for (name, value) in [
        (c::UNPACK_ALIGNMENT, store.alignment),
        (c::UNPACK_ROW_LENGTH, store.row_length),
        (c::UNPACK_SKIP_PIXELS, store.skip_pixels),
        (c::UNPACK_SKIP_ROWS, store.skip_rows),
    ] {
        // SAFETY: the context is current.
        unsafe { driver.current().PixelStorei(name, value as i32) };
    }
    let code = call!(GLU, gluBuild2DMipmaps(c::TEXTURE_2D => u32, c::RGBA8 => u32, width => u32,
        height => u32, pixels.format.to_gl() => u32, pixels.ty.to_gl() => u32,
        pixels.bytes.as_ptr() => *const u8) -> i32);
    assert_eq!(code, 0);
    chain_difference(&mut gl, &driver, Texture2D)
}

#[test]
fn the_mipmaps_of_a_power_of_two_are_exactly_those_of_glu() {
    let bytes = noise(1 << 16);
    let window = PixelStore { row_length: 70, skip_pixels: 3, skip_rows: 2, ..PixelStore::TIGHT };
    for (size, format, store) in [
        ([32, 32], PixelFormat::Rgba, PixelStore::default()),
        ([64, 4], PixelFormat::Bgr, window),
        ([2, 32], PixelFormat::LuminanceAlpha, PixelStore::TIGHT),
        ([1, 1], PixelFormat::Luminance, PixelStore::default()),
    ] {
        let pixels = Pixels::new(format, PixelType::UnsignedByte, &bytes);
        assert_eq!(difference_in_2d(size, pixels, store), 0, "{size:?} {format:?}");
    }
}

/// libGLU rounds down where it scales, and this crate to the nearest.
#[test]
fn other_sizes_are_scaled_as_in_glu() {
    let bytes = noise(1 << 17);
    let pixels = Pixels::new(PixelFormat::Rgb, PixelType::UnsignedByte, &bytes);
    for size in [[5, 11], [47, 48], [100, 30], [3, 6], [95, 40], [64, 70]] {
        let difference = difference_in_2d(size, pixels, PixelStore::default());
        assert!(difference <= 1, "{size:?}: {difference}");
    }
}

#[test]
fn wider_and_packed_types_are_averaged_as_in_glu() {
    let bytes = noise(1 << 16);
    let floats = Vec::from_iter(bytes.iter().flat_map(|&at| (f32::from(at) / 255.0).to_ne_bytes()));
    // A packed type may differ by one of its own steps.
    for (format, ty, bytes, step) in [
        (PixelFormat::Rgba, PixelType::Float, &floats, 1),
        (PixelFormat::Rgb, PixelType::UnsignedShort, &bytes, 1),
        (PixelFormat::Rgb, PixelType::UnsignedInt, &bytes, 1),
        (PixelFormat::Bgra, PixelType::UnsignedInt8888Rev, &bytes, 1),
        (PixelFormat::Rgb, PixelType::UnsignedShort565, &bytes, 9),
    ] {
        let difference =
            difference_in_2d([16, 16], Pixels::new(format, ty, bytes), PixelStore::TIGHT);
        assert!(difference <= step, "{ty:?}: {difference}");
    }
}

#[test]
fn lines_volumes_and_single_levels_are_those_of_glu() {
    let (mut gl, driver, bytes) = (layer(), Driver::new(), noise(1 << 14));
    let (pixels, data) = (Pixels::rgba(&bytes), bytes.as_ptr());
    build_1d_mipmaps(&mut gl, Texture1D, RGBA8, 256, pixels).unwrap();
    build_3d_mipmaps(&mut gl, Texture3D, RGBA8, [8, 8, 8], pixels).unwrap();
    let levels = Levels { given: 1, loaded: 2..=4 };
    build_mipmap_levels(&mut gl, Texture2D, RGBA8, [32, 16], pixels, levels).unwrap();

    driver.current();
    call!(GLU, gluBuild1DMipmaps(c::TEXTURE_1D => u32, c::RGBA8 => u32, 256 => u32, c::RGBA => u32,
        c::UNSIGNED_BYTE => u32, data => *const u8) -> i32);
    call!(GLU, gluBuild3DMipmaps(c::TEXTURE_3D => u32, c::RGBA8 => u32, 8 => u32, 8 => u32,
        8 => u32, c::RGBA => u32, c::UNSIGNED_BYTE => u32, data => *const u8) -> i32);
    call!(GLU, gluBuild2DMipmapLevels(c::TEXTURE_2D => u32, c::RGBA8 => u32, 32 => u32, 16 => u32,
        c::RGBA => u32, c::UNSIGNED_BYTE => u32, 1 => u32, 2 => u32, 4 => u32,
        data => *const u8) -> i32);
    let differences =
        [Texture1D, Texture2D, Texture3D].map(|at| chain_difference(&mut gl, &driver, at));
    // libGLU averages a line in 16 bits.
    assert_eq!(differences, [1, 0, 0]);
}

#[test]
fn an_image_too_large_for_the_driver_is_halved() {
    let mut gl = layer();
    let longest = gl.capabilities().max_texture_size;
    let white = vec![255; 16 * longest as usize];
    let pixels = Pixels::new(PixelFormat::Luminance, PixelType::UnsignedByte, &white);
    build_2d_mipmaps(&mut gl, Texture2D, RGBA8, [3 * longest - 4, 5], pixels).unwrap();
    let chain = our_chain(&mut gl, Texture2D);
    assert_eq!(chain[0].1, [longest, 2, 1]);
    assert!(chain.iter().flat_map(|level| &level.2).all(|&byte| byte == 255));
}

#[test]
fn images_are_scaled_as_in_glu() {
    let (gl, driver, source) = (layer(), Driver::new(), noise(1 << 14));
    driver.current();
    let sizes = [[16, 16], [8, 8], [7, 13], [40, 9], [1, 1]];
    for (from, to) in sizes.into_iter().flat_map(|from| sizes.map(|to| (from, to))) {
        for ty in [PixelType::UnsignedByte, PixelType::UnsignedShort] {
            let [mut ours, mut theirs] = [(); 2].map(|()| vec![0_u8; 1 << 12]);
            let target = PixelsMut::new(PixelFormat::Rgb, PixelType::UnsignedByte, &mut ours);
            scale_image(&gl, from, Pixels::new(PixelFormat::Rgb, ty, &source), to, target).unwrap();
            let out = theirs.as_mut_ptr().cast();
            call!(GLU, gluScaleImage(c::RGB => u32, from[0] => u32, from[1] => u32,
                ty.to_gl() => u32, source.as_ptr() => *const u8, to[0] => u32, to[1] => u32,
                c::UNSIGNED_BYTE => u32, out => *mut c_void) -> i32);
            let difference = largest_difference(&ours, &theirs);
            assert!(difference <= 1, "{from:?} to {to:?} from {ty:?}: {difference}");
        }
    }
}

#[test]
fn signed_and_swapped_numbers_are_averaged_as_numbers() {
    let mut gl = layer();
    gl.set_unpack(PixelStore { swap_bytes: true, ..PixelStore::TIGHT });
    let source = [-300_i16, 100].map(|number| number.swap_bytes().to_ne_bytes()).concat();
    let (format, ty, mut mean) = (PixelFormat::Luminance, PixelType::Short, [0; 2]);
    let target = PixelsMut::new(format, ty, &mut mean);
    scale_image(&gl, [2, 1], Pixels::new(format, ty, &source), [1, 1], target).unwrap();
    assert_eq!(i16::from_ne_bytes(mean), -100);
}

#[test]
fn bad_images_are_refused_and_change_nothing() {
    let (mut gl, bytes) = (layer(), [0; 64]);
    let mut refusal =
        |size, pixels| build_2d_mipmaps(&mut gl, Texture2D, RGBA8, size, pixels).unwrap_err().kind;
    for size in [[0, 4], [4, 5], [u32::MAX; 2]] {
        assert_eq!(refusal(size, Pixels::rgba(&bytes)), ErrorKind::InvalidValue);
    }
    let mismatched = Pixels::new(PixelFormat::Rgba, PixelType::UnsignedShort565, &bytes);
    assert_eq!(refusal([2, 2], mismatched), ErrorKind::InvalidOperation);
    for (given, loaded) in [(0, 0..=3), (2, 1..=2), (u32::MAX, 0..=u32::MAX)] {
        let (levels, pixels) = (Levels { given, loaded }, Pixels::rgba(&bytes));
        assert!(build_mipmap_levels(&mut gl, Texture2D, RGBA8, [4, 4], pixels, levels).is_err());
    }
    let mut room = [0; 15];
    let short = PixelsMut::rgba(&mut room);
    assert!(scale_image(&gl, [4, 4], Pixels::rgba(&bytes), [2, 2], short).is_err());
    assert_eq!(our_chain(&mut gl, Texture2D), []);
}
