//! From an image of any encoding to room of any other.

use super::bytes;
use super::field::{RUN, each, nearest, update};
use super::image::{Destination, Encoding, Image, OwnedImage};
use crate::state::{PixelMap, PixelState, PixelTransfer};
use crate::vocabulary::{Checked, PixelFormat, Swizzle};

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
    /// From its components to a colour. An index gives every channel.
    fn to_rgba(self) -> Swizzle {
        match self.format() {
            PixelFormat::ColorIndex => Swizzle::of(b"rrrr"),
            format => format.components().1.then(self.view),
        }
    }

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
        let conversion = Conversion {
            transfer: conversion.transfer.filter(|state| state.changes(from.format)),
            swizzle: conversion.swizzle.then(to.format.components().2),
            clamps: conversion.clamps || to.format.has_depth(),
            sums_luminance: conversion.sums_luminance && to.format.is_luminance(),
        };
        if conversion.sums_luminance || self.write_bytewise(image, conversion).is_none() {
            self.write_numbers(image, conversion);
        }
    }

    /// The quick ways, if one is open. Here and below, `conversion` ends in the order of memory.
    fn write_bytewise(&mut self, image: &Image, conversion: Conversion) -> Option<()> {
        let (from, to) = (image.layout, self.layout);
        let (swizzle, rows) =
            (image.to_rgba().then(conversion.swizzle), to.rows().zip(image.rows()));
        let is_copy = from.is_like(&to) && swizzle.keeps(to.format.components().0);
        let is_large = to.size.iter().product::<usize>() > 512;
        let convert = match conversion.transfer {
            None if is_copy && (!conversion.clamps || to.ty.is_unsigned()) => {
                rows.for_each(|(row, source)| self.bytes[row].copy_from_slice(source));
                return Some(());
            }
            None => bytes::converter(from, to, swizzle, None)?,
            // Each channel goes through pixel transfer by itself, so a ramp tells all.
            Some(_) if from.ty.has_whole_bytes() && to.ty.has_whole_bytes() && is_large => {
                let mut table = [0; 1024];
                let ramp: [u8; 1024] = std::array::from_fn(|at| (at / from.pixel_len()) as u8);
                let ramp = Image { layout: from.one_row(256), bytes: &ramp, view: image.view };
                Destination { layout: to.one_row(256), bytes: &mut table }
                    .write_numbers(&ramp, conversion);
                bytes::converter(from, to, swizzle, Some(&table))?
            }
            Some(_) => return None,
        };
        rows.for_each(|(row, source)| convert(source, &mut self.bytes[row]));
        Some(())
    }

    fn write_numbers(&mut self, image: &Image, conversion: Conversion) {
        let Conversion { transfer, swizzle, clamps, sums_luminance: sums } = conversion;
        let (from, to, places) = (image.layout, self.layout, image.to_rgba().places());
        let read = |channel: usize, source: &[u8], x, values: &mut [f64]| {
            match (transfer, places[channel]) {
                (Some(state), _) if from.format == PixelFormat::ColorIndex => {
                    let indices = &mut [0; RUN][..values.len()];
                    from.index().read_indices(source, x, indices);
                    state.transfer.shift_and_offset(indices);
                    return each(values, indices, state.by_index(PixelMap::FROM_INDEX[channel]));
                }
                (_, Ok(place)) => from.component(place).read(source, x, values),
                (_, Err(constant)) => values.fill(constant),
            }
            transfer.inspect(|state| state.change(from.format, channel, values));
            if clamps {
                update(values, saturate);
            }
        };
        // Stencil alone has no components, and gives none.
        let has_components = ![from.format, to.format].contains(&PixelFormat::StencilIndex);
        let channels = &swizzle.places()[..usize::from(has_components) * to.format.components().0];
        let (mut values, mut more, mut indices) = ([0.0; RUN], [0.0; RUN], [0; RUN]);
        for (row, source) in to.rows().zip(image.rows()) {
            let row = &mut self.bytes[row];
            for x in (0..to.size[0]).step_by(RUN) {
                let len = RUN.min(to.size[0] - x);
                let (values, indices) = (&mut values[..len], &mut indices[..len]);
                for (place, &channel) in channels.iter().enumerate() {
                    match channel {
                        Ok(channel) => read(channel, source, x, values),
                        Err(constant) => values.fill(constant),
                    }
                    for other in (1..3).filter(|_| sums && channel == Ok(0)) {
                        read(other, source, x, &mut more[..len]);
                        let most = if clamps { 1.0 } else { f64::INFINITY };
                        values
                            .iter_mut()
                            .zip(&more)
                            .for_each(|(it, more)| *it = most.min(*it + more));
                    }
                    to.component(place).write(row, x, values);
                }
                if from.format.has_stencil() && to.format.has_stencil() {
                    from.index().read_indices(source, x, indices);
                    transfer.inspect(|state| state.change_stencils(indices));
                    to.index().write_indices(row, x, indices);
                }
            }
        }
    }
}

impl Swizzle {
    /// For each channel, where it comes from, or else the constant that it is.
    fn places(self) -> [Result<usize, f64>; 4] {
        self.pick([0, 1, 2, 3].map(Ok), Err(0.0), Err(1.0))
    }
}

impl PixelTransfer {
    fn shift_and_offset(&self, indices: &mut [u32]) {
        let [left, right] =
            [self.index_shift.max(0), self.index_shift.min(0)].map(i32::unsigned_abs);
        let shifted = |index: u32| index.unbounded_shl(left).unbounded_shr(right);
        update(indices, |index| shifted(index).wrapping_add_signed(self.index_offset));
    }
}

impl PixelState {
    /// Pixel transfer for depths or for one channel of colours. The results are not clamped.
    fn change(&self, format: PixelFormat, channel: usize, values: &mut [f64]) {
        let (it, entries) = (&self.transfer, self.maps.get(PixelMap::FROM_COLOR[channel]));
        let (scale, bias) = match format.has_depth() {
            true => (it.depth_scale, it.depth_bias),
            false => (it.scale[channel], it.bias[channel]),
        };
        update(values, |value| value * f64::from(scale) + f64::from(bias));
        if it.map_color && !format.has_depth() {
            let last = (entries.len() - 1) as f64;
            update(values, |value| entries[nearest(saturate(value) * last) as usize].into());
        }
    }

    fn change_stencils(&self, indices: &mut [u32]) {
        self.transfer.shift_and_offset(indices);
        if self.transfer.map_stencil {
            let look_up = self.by_index(PixelMap::SToS);
            update(indices, |index| look_up(index) as i64 as u32);
        }
    }

    fn by_index(&self, map: PixelMap) -> impl Fn(u32) -> f64 {
        let entries = self.maps.get(map);
        move |index| entries[index as usize & (entries.len() - 1)].into()
    }
}

/// Clamps to 0..1, and takes NaN for 0.
fn saturate(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::PixelStore;
    use crate::vocabulary::{GlEnum, PixelType, Pixels};

    fn is_color(format: PixelFormat) -> bool {
        format.is_color() && format != PixelFormat::ColorIndex
    }

    #[test]
    fn integer_conversions_agree_with_those_through_floats() {
        let bytes: Vec<u8> = std::iter::repeat_with({
            let mut random = fastrand::Rng::with_seed(1);
            move || random.u8(..)
        })
        .take(300 * 16)
        .collect();
        let formats = || PixelFormat::ALL.iter().copied().filter(|&it| is_color(it));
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

    #[test]
    fn a_table_of_pixel_transfer_agrees_with_the_arithmetic() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut state = PixelState::default();
        for &map in PixelMap::ALL {
            state.maps.set(map, &[(); 64].map(|()| random.f32())).unwrap();
        }
        (state.transfer.scale.y, state.transfer.bias.w, state.transfer.index_shift) =
            (1.5, -0.2, -1);
        let bytes = [(); 1 << 14].map(|()| random.u8(..));
        for (at, &format) in PixelFormat::ALL
            .iter()
            .enumerate()
            .filter(|it| is_color(*it.1) || *it.1 == PixelFormat::ColorIndex)
        {
            state.transfer.map_color = at % 2 == 1;
            let pixels = Pixels::new(format, PixelType::UnsignedByte, &bytes);
            let image = Image::new(&PixelStore::TIGHT, [64, 64], pixels).unwrap();
            let to = (PixelFormat::Bgra, PixelType::UnsignedInt8888);
            let convert = |image: Image| image.converted(to, Conversion::through(&state)).unwrap();
            let first_row = convert(image.cropped([0; 3], [64, 1, 1]));
            assert_eq!(&convert(image).bytes()[..256], first_row.bytes(), "{format:?}");
        }
    }
}
