//! `gluBuild2DMipmaps` and its kin.

use std::ops::RangeInclusive;

use fixedgl::{Context, ImageTarget, InternalFormat, PixelStore, Pixels, TextureTarget};

use super::layout::Layout;
use super::resample::{Footprint, Rounding, resample};
use crate::error::{Error, require, zeroes};

/// Which part of a chain of mipmaps [`build_mipmap_levels`] makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels {
    /// The level that the given image is.
    pub given: u32,
    /// The levels that go into the texture: none above the given one, or past the one of 1 texel.
    pub loaded: RangeInclusive<u32>,
}

/// Makes an image of any size the bound 2D texture, or a face of the cube map, with all its mipmaps.
///
/// As in GLU, each side is first scaled to the nearest power of two, and the image is halved until
/// the driver can hold it. The unpack store lays out `pixels`.
///
/// ```
/// # let mut gl = fixedgl::Headless::new(1, 1, fixedgl::Api::Core)?;
/// use fixedgl::{InternalFormat, Pixels, TextureTarget::Texture2D};
///
/// let grey = Pixels::rgba(&[128; 100 * 30 * 4]);
/// fixedgl_glu::build_2d_mipmaps(&mut gl, Texture2D, InternalFormat::Rgb, [100, 30], grey)?;
/// assert_eq!(gl.tex_level(Texture2D, 0)?.map(|level| level.size), Some([128, 32, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the image is empty, its type does not suit its format, or its slice is too short. What
/// [`tex_image_2d`](Context::tex_image_2d) refuses is recorded as a GL error.
#[doc(alias = "gluBuild2DMipmaps")]
pub fn build_2d_mipmaps(
    gl: &mut Context,
    target: impl Into<ImageTarget>,
    format: InternalFormat,
    size: [u32; 2],
    pixels: Pixels,
) -> Result<(), Error> {
    build(gl, target.into(), format, &size, pixels, None)
}

/// [`build_2d_mipmaps`] for the bound 1D texture.
///
/// # Errors
/// The same.
#[doc(alias = "gluBuild1DMipmaps")]
pub fn build_1d_mipmaps(
    gl: &mut Context,
    target: impl Into<ImageTarget>,
    format: InternalFormat,
    width: u32,
    pixels: Pixels,
) -> Result<(), Error> {
    build(gl, target.into(), format, &[width], pixels, None)
}

/// [`build_2d_mipmaps`] for the bound 3D texture.
///
/// # Errors
/// The same.
#[doc(alias = "gluBuild3DMipmaps")]
pub fn build_3d_mipmaps(
    gl: &mut Context,
    target: impl Into<ImageTarget>,
    format: InternalFormat,
    size: [u32; 3],
    pixels: Pixels,
) -> Result<(), Error> {
    build(gl, target.into(), format, &size, pixels, None)
}

/// Makes only some levels, from an image of 1, 2 or 3 dimensions that is not scaled first.
///
/// # Errors
/// As [`build_2d_mipmaps`], and if the chain has no such `levels`.
#[doc(alias("gluBuild1DMipmapLevels", "gluBuild2DMipmapLevels", "gluBuild3DMipmapLevels"))]
pub fn build_mipmap_levels<const N: usize>(
    gl: &mut Context,
    target: impl Into<ImageTarget>,
    format: InternalFormat,
    size: [u32; N],
    pixels: Pixels,
    levels: Levels,
) -> Result<(), Error> {
    const { assert!(N >= 1 && N <= 3, "an image has 1, 2 or 3 dimensions") };
    build(gl, target.into(), format, &size, pixels, Some(levels))
}

fn build(
    gl: &mut Context,
    target: ImageTarget,
    format: InternalFormat,
    sides: &[u32],
    pixels: Pixels,
    levels: Option<Levels>,
) -> Result<(), Error> {
    let mut size: [u32; 3] = std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(1));
    let (unpack, encoding) = (gl.state().unpack, (pixels.format, pixels.ty));
    let skip_images = if sides.len() == 3 { unpack.skip_images } else { 0 };
    let mut layout = Layout::new(PixelStore { skip_images, ..unpack }, encoding, size)?;
    layout.check_fits(pixels.bytes)?;

    if levels.is_none() {
        size = fitted(size.map(nearest_power_of_two), longest_side(gl, target));
    }
    let halvings = size.into_iter().fold(1, u32::max).ilog2();
    let Levels { given, loaded } = levels.unwrap_or(Levels { given: 0, loaded: 0..=halvings });
    let in_chain = given <= *loaded.start() && *loaded.end() <= given.saturating_add(halvings);
    require(in_chain && !loaded.is_empty(), "the image has no such levels")?;

    let mut made = Vec::new();
    for level in given..=*loaded.end() {
        let next = Layout::new(PixelStore::TIGHT, encoding, size)?;
        let mut bytes = zeroes(next.byte_len)?;
        let source = if level == given { pixels.bytes } else { &made };
        // libGLU's means are rounded down in a volume, and once an image is one texel across.
        let is_thin = sides.len() == 2 && layout.size[..2].contains(&1);
        let truncates = level > given && (is_thin || sides.len() == 3);
        let rounding = if truncates { Rounding::Down } else { Rounding::Nearest };
        resample((&layout, source), (&next, &mut bytes), Footprint::Own, rounding)?;
        if loaded.contains(&level) {
            let pixels = Pixels::new(pixels.format, pixels.ty, &bytes);
            gl.set_unpack(PixelStore::TIGHT);
            match (level as i32, &size[..sides.len()]) {
                (level, &[width]) => gl.tex_image_1d(target, level, format, width, pixels),
                (level, &[x, y]) => gl.tex_image_2d(target, level, format, [x, y], pixels),
                (level, _) => gl.tex_image_3d(target, level, format, size, pixels),
            }
            gl.set_unpack(unpack);
        }
        size = halved(size);
        // A line's levels all come from its first, as libGLU's gather no rounding.
        if level == given || sides.len() > 1 {
            (layout, made) = (next, bytes);
        }
    }
    Ok(())
}

fn longest_side(gl: &Context, target: ImageTarget) -> u32 {
    let capabilities = gl.capabilities();
    match target.texture_target() {
        TextureTarget::Texture3D => capabilities.max_3d_texture_size,
        TextureTarget::CubeMap => capabilities.max_cube_map_size,
        _ => capabilities.max_texture_size,
    }
}

/// Half-way between two powers counts as the larger.
fn nearest_power_of_two(side: u32) -> u32 {
    1 << side.saturating_add(side / 3).ilog2()
}

fn fitted(mut size: [u32; 3], longest: u32) -> [u32; 3] {
    while size.iter().any(|&side| side > longest.max(1)) {
        size = halved(size);
    }
    size
}

fn halved(size: [u32; 3]) -> [u32; 3] {
    size.map(|side| (side / 2).max(1))
}
