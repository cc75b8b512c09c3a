//! `gluScaleImage`.

use fixedgl::{Context, PixelStore, Pixels, PixelsMut};

use super::layout::Layout;
use super::resample::{Footprint, Rounding, resample};
use crate::error::{Error, require};

/// Resizes an image: by a box filter to shrink it, and by linear interpolation to enlarge it.
///
/// The context's unpack store lays out `source` and its pack store `target`. Their types may differ.
/// An empty image is no error, and nothing is written.
///
/// ```
/// # let gl = fixedgl::Headless::new(1, 1, fixedgl::Api::Core)?;
/// use fixedgl::{Pixels, PixelsMut};
///
/// let (red_and_blue, mut mean) = ([200, 0, 0, 255, 0, 0, 100, 255], [0; 4]);
/// let (source, target) = (Pixels::rgba(&red_and_blue), PixelsMut::rgba(&mut mean));
/// fixedgl_glu::scale_image(&gl, [2, 1], source, [1, 1], target)?;
/// assert_eq!(mean, [100, 0, 50, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the formats differ, a type does not suit the format, a slice is too short, or memory runs out.
#[doc(alias = "gluScaleImage")]
pub fn scale_image(
    gl: &Context,
    source_size: [u32; 2],
    source: Pixels,
    target_size: [u32; 2],
    target: PixelsMut,
) -> Result<(), Error> {
    if source_size.contains(&0) || target_size.contains(&0) {
        return Ok(());
    }
    require(source.format == target.format, "the two images differ in format")?;
    let layout = |store, ty, [width, height]: [u32; 2]| {
        Layout::new(PixelStore { skip_images: 0, ..store }, (source.format, ty), [width, height, 1])
    };
    let from = layout(gl.state().unpack, source.ty, source_size)?;
    let to = layout(gl.state().pack, target.ty, target_size)?;
    from.check_fits(source.bytes)?;
    to.check_fits(target.bytes)?;
    let footprint = Footprint::AtLeastAPixel;
    resample((&from, source.bytes), (&to, target.bytes), footprint, Rounding::Nearest)
}
