//! From an image of any encoding to room of any other.

use super::bytes::ByteConversion;
use super::image::{Destination, Encoding, Image, OwnedImage};
use crate::state::PixelState;
use crate::vocabulary::{Checked, PixelFormat, PixelType, Swizzle, saturate};

/// What happens to pixels between being read and being written.
#[derive(Clone, Copy)]
pub(crate) struct Conversion<'a> {
    pub transfer: Option<&'a PixelState>,
    /// What colours go through after pixel transfer.
    pub swizzle: Swizzle,
    /// Whether colours are kept within 0..=1 even as floats.
    pub clamps: bool,
    /// Whether a luminance is the sum of red, green and blue, and not red alone.
    pub sums_luminance: bool,
}

impl<'a> Conversion<'a> {
    pub const PLAIN: Self =
        Self { transfer: None, swizzle: Swizzle::IDENTITY, clamps: false, sums_luminance: false };

    pub fn through(transfer: &'a PixelState) -> Self {
        Self { transfer: Some(transfer), ..Self::PLAIN }
    }
}

impl Image<'_> {
    pub fn converted(&self, encoding: Encoding, conversion: Conversion) -> Checked<OwnedImage> {
        let mut copy = OwnedImage::blank(encoding, self.size())?;
        copy.destination().write(self, conversion);
        Ok(copy)
    }
}

impl Destination<'_> {
    /// Writes what `image`, which has the same size, has in common with this: colours, or else
    /// depths, indices or both.
    pub fn write(&mut self, image: &Image, conversion: Conversion) {
        let (from, to) = (image.layout, self.layout);
        let transfer = conversion.transfer.filter(|state| state.changes(from.format));
        if !to.format.has_depth() && !to.format.has_stencil() {
            return self.write_colors(image, Conversion { transfer, ..conversion });
        }
        if from.format.has_depth() && to.format.has_depth() {
            self.write_each(image, |source, row, x| {
                let depth = from.read_components(source, x)[0];
                let depth = transfer.map_or(depth.clamp(0.0, 1.0), |state| state.depth(depth));
                to.write_components(row, x, [depth; 4]);
            });
        }
        if from.format.has_stencil() && to.format.has_stencil() {
            self.write_each(image, |source, row, x| {
                let index = from.read_index(source, x);
                to.write_index(row, x, transfer.map_or(index, |state| state.stencil(index)));
            });
        }
    }

    fn write_colors(&mut self, image: &Image, conversion: Conversion) {
        let (from, to) = (image.layout, self.layout);
        let to_rgba = from.format.components().1.then(image.view);
        let from_rgba = conversion.swizzle.then(to.format.components().2);
        let sums = conversion.sums_luminance && to.format.is_luminance();
        if conversion.transfer.is_none() && !sums {
            let (swizzle, count) = (to_rgba.then(from_rgba), to.format.components().0);
            let rows = to.rows().zip(image.rows());
            let alike = (from.ty, from.swap_bytes, from.pixel_len())
                == (to.ty, to.swap_bytes, to.pixel_len());
            let unclamped =
                !conversion.clamps || to.ty == PixelType::UnsignedByte || to.ty.fields().is_some();
            if alike && unclamped && swizzle.keeps(count) {
                return rows.for_each(|(row, source)| self.bytes[row].copy_from_slice(source));
            }
            if let Some(bytes) = ByteConversion::new(&from, &to, swizzle) {
                return rows.for_each(|(row, source)| bytes.convert(source, &mut self.bytes[row]));
            }
        }
        let clamp = |component| if conversion.clamps { saturate(component) } else { component };
        self.write_each(image, |source, row, x| {
            let read = || to_rgba.apply(from.read_components(source, x).map(|it| it as f32));
            let color = match conversion.transfer {
                Some(state) if from.format == PixelFormat::ColorIndex => {
                    state.color_of_index(from.read_index(source, x))
                }
                Some(state) => state.color(read()),
                None => read(),
            };
            let [r, g, b, a] = color.map(clamp);
            let first = if sums { clamp(r + g + b) } else { r };
            to.write_components(row, x, from_rgba.apply([first, g, b, a]).map(f64::from));
        });
    }

    fn write_each(&mut self, image: &Image, write: impl Fn(&[u8], &mut [u8], usize)) {
        for (row, source) in self.layout.rows().zip(image.rows()) {
            let row = &mut self.bytes[row];
            (0..self.layout.size[0]).for_each(|x| write(source, row, x));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::PixelStore;
    use crate::vocabulary::{GlEnum, Pixels};

    #[test]
    fn integer_conversions_agree_with_those_through_floats() {
        let bytes: Vec<u8> = std::iter::repeat_with({
            let mut random = fastrand::Rng::with_seed(1);
            move || random.u8(..)
        })
        .take(300 * 16)
        .collect();
        let is_color = |format: &&PixelFormat| {
            !format.has_depth() && !format.has_stencil() && **format != PixelFormat::ColorIndex
        };
        let formats = || PixelFormat::ALL.iter().filter(is_color).copied();
        for (format, &ty) in formats().flat_map(|it| PixelType::ALL.iter().map(move |ty| (it, ty)))
        {
            let Ok(image) = Image::new(&PixelStore::TIGHT, [300], Pixels::new(format, ty, &bytes))
            else {
                continue;
            };
            let convert = |image: Image, to| image.converted(to, Conversion::PLAIN).unwrap();
            let wide = convert(image, (PixelFormat::Rgba, PixelType::UnsignedInt));
            for to in formats().map(|format| (format, PixelType::UnsignedByte)) {
                let [found, expected] = [image, wide.image()].map(|image| convert(image, to));
                let mut pairs = found.bytes().iter().zip(expected.bytes());
                let tolerance = u8::from(ty.element_size() > 1 && ty.fields().is_none());
                assert!(
                    pairs.all(|(a, b)| a.abs_diff(*b) <= tolerance),
                    "{format:?} {ty:?} {to:?}"
                );
            }
        }
    }
}
