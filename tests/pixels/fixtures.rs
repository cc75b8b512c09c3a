//! Images and scenes that several of these tests use.

use crate::common::{Gl, Reference, c};
use fixedgl::*;

pub const SIZE: [u32; 2] = [32, 32];
pub const TEXTURE_2D: TextureTarget = TextureTarget::Texture2D;

pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Random RGBA pixels for an image of `size`.
pub fn noisy_rgba<const N: usize>(seed: u64, size: [u32; N]) -> Vec<u8> {
    noise(seed, 4 * size.iter().product::<u32>() as usize)
}

/// Gives colour, depth and stencil a different value in every part of the framebuffer.
pub fn fill_buffers(gl: &mut dyn Gl) {
    let mut random = fastrand::Rng::with_seed(1);
    gl.enable(Capability::ScissorTest);
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (4 * x, 4 * y))) {
        let [r, g, b, a] = [(); 4].map(|()| f32::from(random.u8(..)) / 255.0);
        gl.scissor(x, y, 4, 4);
        gl.clear_color(r, g, b, a);
        gl.clear_depth(random.f64());
        gl.clear_stencil(random.u8(..).into());
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
    }
    gl.disable(Capability::ScissorTest);
}

/// The colours, depths and stencil indices of a framebuffer of [`SIZE`].
#[derive(Debug)]
pub struct Buffers {
    pub colors: Vec<u8>,
    pub depths: Vec<f32>,
    pub stencils: Vec<u8>,
}

impl Buffers {
    pub fn of(gl: &mut dyn Gl) -> Self {
        gl.set_pack(PixelStore::TIGHT);
        gl.set_pixel_transfer(PixelTransfer::default());
        let mut read = |format, ty| {
            let mut bytes = vec![0; PixelStore::TIGHT.byte_len(format, ty, SIZE).unwrap()];
            gl.read_pixels([0, 0], SIZE, PixelsMut::new(format, ty, &mut bytes));
            bytes
        };
        let buffers = Self {
            colors: read(PixelFormat::Rgba, PixelType::UnsignedByte),
            depths: floats(&read(PixelFormat::DepthComponent, PixelType::Float)),
            stencils: read(PixelFormat::StencilIndex, PixelType::UnsignedByte),
        };
        assert_eq!(gl.error(), None);
        buffers
    }

    #[track_caller]
    pub fn assert_near(&self, expected: &Self, what: &str) {
        assert_bytes_near(&self.colors, &expected.colors, crate::common::TOLERANCE, what);
        assert_floats_near(&self.depths, &expected.depths, 1e-6, what);
        assert_bytes_near(&self.stencils, &expected.stencils, 0, what);
    }
}

/// Plays `scene` over [filled buffers](fill_buffers), and requires the driver's colours, depths
/// and stencil indices of both back ends.
#[track_caller]
pub fn assert_buffers_match_driver(what: &str, scene: impl Fn(&mut dyn Gl)) {
    let play = |gl: &mut dyn Gl| {
        fill_buffers(gl);
        let before = Buffers::of(gl);
        scene(gl);
        let after = Buffers::of(gl);
        let changed = before.colors != after.colors
            || before.depths != after.depths
            || before.stencils != after.stencils;
        assert!(changed, "{what}: the scene draws nothing");
        after
    };
    let expected = play(&mut Reference::new(SIZE));
    on_cpu_and_gpu(|gl| play(&mut **gl).assert_near(&expected, what));
}

/// A software rasteriser that is not paced is taken for a GPU, and does more by itself.
pub fn on_cpu_and_gpu(test: impl Fn(&mut Headless)) {
    for paced in [true, false] {
        crate::common::on_each_api(SIZE, |gl| {
            gl.set_pacing(paced);
            test(gl);
            assert_driver_is_content(gl);
        });
    }
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&float| f32::from_ne_bytes(float)).collect()
}

#[track_caller]
pub fn assert_bytes_near(found: &[u8], expected: &[u8], tolerance: u8, what: &str) {
    let widen = |bytes: &[u8]| bytes.iter().map(|&byte| f32::from(byte)).collect::<Vec<_>>();
    assert_floats_near(&widen(found), &widen(expected), tolerance.into(), what);
}

#[track_caller]
pub fn assert_floats_near(found: &[f32], expected: &[f32], tolerance: f32, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "{what}: [{at}] is {found}, not {expected}");
    }
}

/// The bytes of a texture's image in `format`, as floats for depth.
pub fn layer_texels(gl: &mut Context, target: ImageTarget, level: i32) -> Vec<u8> {
    let info = gl.tex_level(target, level).unwrap().expect("the level has an image");
    let (format, ty) = read_back_format(info.format);
    let mut bytes = vec![0; 4 * info.size.iter().product::<u32>() as usize];
    gl.get_tex_image(target, level, PixelsMut::new(format, ty, &mut bytes)).unwrap();
    bytes
}

pub fn driver_texels(
    reference: &Reference,
    target: ImageTarget,
    level: i32,
    internal: InternalFormat,
) -> Vec<u8> {
    let (gl, target, (format, ty)) = (reference.raw(), target.to_gl(), read_back_format(internal));
    // SAFETY: the context is current, its pack store is the default, and each texel has 4 bytes.
    unsafe {
        let size = [c::TEXTURE_WIDTH, c::TEXTURE_HEIGHT, c::TEXTURE_DEPTH].map(|name| {
            let mut side = 0;
            gl.GetTexLevelParameteriv(target, level, name, &mut side);
            side as usize
        });
        let mut bytes = vec![0_u8; 4 * size.iter().product::<usize>()];
        gl.GetTexImage(target, level, format.to_gl(), ty.to_gl(), bytes.as_mut_ptr().cast());
        bytes
    }
}

fn read_back_format(internal: InternalFormat) -> (PixelFormat, PixelType) {
    match internal.base() {
        BaseFormat::Depth => (PixelFormat::DepthComponent, PixelType::Float),
        _ => (PixelFormat::Rgba, PixelType::UnsignedByte),
    }
}

/// Plays `scene`, and requires the driver's texels, in some `levels` of `target`, of both back ends.
#[track_caller]
pub fn assert_texels_match_driver(
    target: ImageTarget,
    levels: std::ops::Range<i32>,
    format: InternalFormat,
    scene: impl Fn(&mut dyn Gl),
) {
    let mut reference = Reference::new(SIZE);
    scene(&mut reference);
    let expected: Vec<_> =
        levels.clone().map(|level| driver_texels(&reference, target, level, format)).collect();
    assert_eq!((&mut reference as &mut dyn Gl).error(), None);
    crate::common::on_each_api(SIZE, |gl| {
        scene(&mut **gl);
        assert_eq!(gl.get_error(), None);
        for (level, expected) in levels.clone().zip(&expected) {
            let (found, what) =
                (layer_texels(gl, target, level), format!("{format:?} {target:?} {level}"));
            match format.base() {
                BaseFormat::Depth => {
                    assert_floats_near(&floats(&found), &floats(expected), 1e-6, &what)
                }
                _ => assert_bytes_near(&found, expected, 1, &what),
            }
        }
        assert_driver_is_content(gl);
    });
}

/// Requires that the layer has made no call that the driver refused.
#[track_caller]
pub fn assert_driver_is_content(gl: &mut Context) {
    // SAFETY: the context is current while it is lent.
    let error = gl.hand_over(|glow| unsafe { glow::HasContext::get_error(&**glow) });
    assert_eq!(error, glow::NO_ERROR, "the layer misused the driver");
}
