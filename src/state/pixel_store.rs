//! How images are laid out in the caller's memory.

use crate::vocabulary::{Checked, ErrorKind};

/// The parameters of `glPixelStore`, for one direction.
#[doc(alias = "glPixelStorei")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelStore {
    /// Rows start at multiples of this many bytes: 1, 2, 4 or 8.
    pub alignment: u32,
    /// The pixels in a row of memory, or 0 for the image's width.
    pub row_length: u32,
    /// The rows in a slice of a 3D image, or 0 for the image's height.
    pub image_height: u32,
    /// The pixels to pass over at the start of each row.
    pub skip_pixels: u32,
    /// The rows to pass over at the start of each slice.
    pub skip_rows: u32,
    /// The slices to pass over at the start of a 3D image.
    pub skip_images: u32,
    /// Elements of 2 and 4 bytes have the opposite of the machine's byte order.
    pub swap_bytes: bool,
    /// The first pixel in a byte of a bitmap is its lowest bit.
    pub lsb_first: bool,
}

impl Default for PixelStore {
    /// GL's initial state, in which rows are padded to 4 bytes.
    fn default() -> Self {
        Self { alignment: 4, ..Self::TIGHT }
    }
}

impl PixelStore {
    /// Rows follow each other without padding.
    pub const TIGHT: Self = Self {
        alignment: 1,
        row_length: 0,
        image_height: 0,
        skip_pixels: 0,
        skip_rows: 0,
        skip_images: 0,
        swap_bytes: false,
        lsb_first: false,
    };

    pub(crate) fn check(&self) -> Checked {
        ErrorKind::InvalidValue
            .unless(matches!(self.alignment, 1 | 2 | 4 | 8), "the alignment must be 1, 2, 4 or 8")
    }
}
