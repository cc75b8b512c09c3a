//! Where the pixels of an image lie in the caller's memory.

use crate::state::PixelStore;
use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
use crate::vocabulary::{Checked, ErrorKind, Misuse, NO_MEMORY, PixelFormat, PixelType};
use std::ops::Range;

impl PixelStore {
    /// The length that a slice needs to hold an image of `size`, which has 1, 2 or 3 dimensions.
    ///
    /// The last row is not padded, and an empty image needs nothing.
    ///
    /// ```
    /// use fixedgl::{PixelFormat, PixelStore, PixelType};
    ///
    /// let len = |store: PixelStore| store.byte_len(PixelFormat::Alpha, PixelType::Byte, [5, 5]);
    /// assert_eq!(len(PixelStore::default()), Ok(4 * 8 + 5));
    /// assert_eq!(len(PixelStore::TIGHT), Ok(25));
    /// ```
    ///
    /// # Errors
    /// If the format and type do not go together, the alignment is invalid, or the image has more
    /// than [`MAX_IMAGE_PIXELS`] or would not fit in memory.
    pub fn byte_len<const N: usize>(
        &self,
        format: PixelFormat,
        ty: PixelType,
        size: [u32; N],
    ) -> Result<usize, Misuse> {
        let layout = self.layout(format, ty, size).map_err(|refusal| refusal.of("byte_len"))?;
        Ok(layout.end())
    }

    pub(super) fn layout<const N: usize>(
        &self,
        format: PixelFormat,
        ty: PixelType,
        size: [u32; N],
    ) -> Checked<Layout> {
        const { assert!(N >= 1 && N <= 3, "an image has 1, 2 or 3 dimensions") };
        self.layout_of_sides(format, ty, &size)
    }

    fn layout_of_sides(
        &self,
        format: PixelFormat,
        ty: PixelType,
        sides: &[u32],
    ) -> Checked<Layout> {
        self.check()?;
        let bits_per_pixel = format.bits_per_pixel(ty)?;
        let size: [u32; 3] = std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(1));
        let empty = Layout {
            format,
            ty,
            swap_bytes: self.swap_bytes && ty.element_size() > 1,
            lsb_first: self.lsb_first,
            bits_per_pixel,
            size: [0; 3],
            start: 0,
            first_bit: 0,
            row_stride: 0,
            slice_stride: 0,
        };
        if size.contains(&0) {
            return Ok(empty);
        }

        // No product of three 32-bit numbers and a pixel's size overflows 128 bits.
        let [width, height, depth] = size.map(u128::from);
        let given_or = |given: u32, default| if given == 0 { default } else { u128::from(given) };
        let (bits, padding) = (bits_per_pixel as u128, u128::from(self.alignment - 1));
        let row_stride =
            ((given_or(self.row_length, width) * bits).div_ceil(8) + padding) & !padding;
        let slice_stride =
            if sides.len() == 3 { row_stride * given_or(self.image_height, height) } else { 0 };
        let skipped_bits = u128::from(self.skip_pixels) * bits;
        let start = u128::from(self.skip_images) * slice_stride
            + u128::from(self.skip_rows) * row_stride
            + skipped_bits / 8;
        let last_row = start + (depth - 1) * slice_stride + (height - 1) * row_stride;
        let end = last_row + (skipped_bits % 8 + width * bits).div_ceil(8);
        ErrorKind::InvalidValue.unless(
            width * height * depth <= MAX_IMAGE_PIXELS as u128 && end <= isize::MAX as u128,
            "the image is too large",
        )?;
        Ok(Layout {
            size: size.map(|extent| extent as usize),
            start: start as usize,
            first_bit: (skipped_bits % 8) as usize,
            row_stride: row_stride as usize,
            slice_stride: slice_stride as usize,
            ..empty
        })
    }
}

/// The addresses and encoding of one image. All its arithmetic is known to fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub format: PixelFormat,
    pub ty: PixelType,
    pub swap_bytes: bool,
    pub lsb_first: bool,
    pub size: [usize; 3],
    /// Within the first byte of each row. Only bitmaps have any but 0.
    pub first_bit: usize,
    bits_per_pixel: usize,
    start: usize,
    row_stride: usize,
    slice_stride: usize,
}

impl Layout {
    pub fn row_len(&self) -> usize {
        (self.first_bit as u64 + self.size[0] as u64 * self.bits_per_pixel as u64).div_ceil(8)
            as usize
    }

    pub fn row(&self, y: usize, z: usize) -> Range<usize> {
        let start = self.start + z * self.slice_stride + y * self.row_stride;
        start..start + self.row_len()
    }

    /// The bytes of each row, bottom row and nearest slice first.
    pub fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let [_, height, depth] = self.size;
        (0..depth).flat_map(move |z| (0..height).map(move |y| self.row(y, z)))
    }

    /// One past the image's last byte.
    pub fn end(&self) -> usize {
        match self.size {
            [0, ..] => 0,
            [_, height, depth] => self.row(height - 1, depth - 1).end,
        }
    }

    pub fn check_fits(&self, bytes: &[u8]) -> Checked {
        ErrorKind::InvalidOperation
            .unless(self.end() <= bytes.len(), "the slice is too short for the image")
    }

    /// The bytes from the first pixel to the last.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// The bytes of a pixel, for any type but a bitmap.
    pub fn pixel_len(&self) -> usize {
        self.bits_per_pixel / 8
    }

    pub fn is_big_endian(&self) -> bool {
        cfg!(target_endian = "big") != self.swap_bytes
    }

    /// Whether a row of `other`, which has as many pixels, could be a copy of a row's bytes.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |it: &Self| (it.ty, it.swap_bytes, it.bits_per_pixel, it.first_bit);
        let whole_bytes = self.first_bit == 0 && self.size[0].is_multiple_of(8);
        kind(self) == kind(other)
            && (self.ty != PixelType::Bitmap || whole_bytes && self.lsb_first == other.lsb_first)
    }

    /// One row of `width` such pixels.
    pub fn one_row(self, width: usize) -> Self {
        let row = Self { size: [width, 1, 1], start: 0, ..self };
        let stride = row.row_len().next_multiple_of(4);
        Self { row_stride: stride, slice_stride: stride, ..row }
    }

    /// The layout of a copy of this image that GL's default pixel store describes.
    pub fn compacted(self) -> Checked<Self> {
        let row_stride = self.row_len().next_multiple_of(4);
        // Where rows overlap, the copy is larger than the image, and may exceed the address space.
        let slice_stride = row_stride.checked_mul(self.size[1]).ok_or(NO_MEMORY)?;
        slice_stride.checked_mul(self.size[2]).ok_or(NO_MEMORY)?;
        Ok(Self { start: 0, row_stride, slice_stride, ..self })
    }

    /// The alignment, row length and image height under which a driver finds these pixels in
    /// their [span](Self::span), if there are any.
    pub fn driver_store(&self) -> Option<[i32; 3]> {
        let [width, height, depth] = self.size;
        if self.swap_bytes || self.ty == PixelType::Bitmap {
            return None;
        }
        let rows = if depth > 1 { self.slice_stride / self.row_stride } else { height };
        let image_height = if rows == height { 0 } else { i32::try_from(rows).ok()? };
        if height * depth <= 1 && image_height == 0 {
            return Some([4, 0, 0]);
        }
        let longest = self.row_stride / self.pixel_len();
        let aligned = |length: usize| {
            let suits =
                |to: &usize| (length * self.pixel_len() + to - 1) & !(to - 1) == self.row_stride;
            Some(([4, 1, 2, 8].into_iter().find(suits)?, length))
        };
        let store = aligned(width).or_else(|| aligned(longest));
        let (alignment, length) = store.filter(|_| longest >= width && rows >= height)?;
        let row_length = if length == width { 0 } else { i32::try_from(length).ok()? };
        Some([alignment as i32, row_length, image_height])
    }

    /// The part of a box at `origin` that lies within this image.
    pub fn cropped(self, origin: [u32; 3], size: [u32; 3]) -> Self {
        let origin = origin.map(|offset| offset as usize);
        let size: [usize; 3] = std::array::from_fn(|axis| {
            self.size[axis].saturating_sub(origin[axis]).min(size[axis] as usize)
        });
        if size.contains(&0) {
            return Self { size: [0; 3], start: 0, first_bit: 0, ..self };
        }
        let bit = self.first_bit as u64 + origin[0] as u64 * self.bits_per_pixel as u64;
        let start = self.row(origin[1], origin[2]).start + (bit / 8) as usize;
        Self { size, start, first_bit: (bit % 8) as usize, ..self }
    }
}

impl PixelType {
    /// Whether each component is one unsigned byte.
    pub(crate) fn has_whole_bytes(self) -> bool {
        matches!(self, Self::UnsignedByte | Self::UnsignedInt8888 | Self::UnsignedInt8888Rev)
    }

    /// Whether all its components lie within 0..=1.
    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::UnsignedByte | Self::UnsignedShort | Self::UnsignedInt)
            || self.fields().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_beyond_the_address_space_is_refused() {
        let pixel = PixelStore::TIGHT.layout(PixelFormat::Rgba, PixelType::Float, [1]).unwrap();
        for size in [[1, usize::MAX / 8, 1], [1, 1, usize::MAX / 8]] {
            assert_eq!(Layout { size, ..pixel }.compacted().err(), Some(NO_MEMORY));
        }
    }

    #[test]
    fn the_drivers_store_finds_the_same_rows() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut found = 0;
        for _ in 0..2000 {
            let [row_length, image_height, skip_pixels, skip_rows] =
                [(); 4].map(|()| random.u32(..9));
            let alignment = 1 << random.u32(..4);
            let given = PixelStore {
                alignment,
                row_length,
                image_height,
                skip_pixels,
                skip_rows,
                ..PixelStore::TIGHT
            };
            let (size, ty) = ([(); 3].map(|()| random.u32(1..5)), PixelType::UnsignedByte);
            let format = [PixelFormat::Red, PixelFormat::Rgb, PixelFormat::Rgba][random.usize(..3)];
            let layout = given.layout(format, ty, size).unwrap();
            let Some(store) = layout.driver_store() else { continue };
            let [alignment, row_length, image_height] = store.map(|number| number as u32);
            let driver = PixelStore { alignment, row_length, image_height, ..PixelStore::TIGHT };
            let rows = driver.layout(format, ty, size).unwrap().rows();
            assert!(
                rows.map(|row| row.start + layout.start).eq(layout.rows().map(|row| row.start))
            );
            found += 1;
        }
        assert!(found > 1000, "only {found} layouts suit the driver");
    }
}
