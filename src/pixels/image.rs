//! Pixels whose bytes are known to be all there, and room that is known to be enough.

use super::field::{each, update};
use super::layout::Layout;
use crate::state::{PixelStore, Rect};
use crate::vocabulary::{Checked, PixelFormat, PixelType, Pixels, PixelsMut, Swizzle, zeroes};

/// What the pixels of an image consist of.
pub(crate) type Encoding = (PixelFormat, PixelType);

pub(crate) const RGBA8: Encoding = (PixelFormat::Rgba, PixelType::UnsignedByte);

/// Pixels as the driver is told of them.
pub(crate) struct Transfer<B> {
    pub encoding: Encoding,
    pub size: [usize; 3],
    /// The alignment, the row length and the image height.
    pub store: [i32; 3],
    /// From the first pixel to the last.
    pub bytes: B,
}

impl Layout {
    fn transfer<B: AsRef<[u8]>>(&self, bytes: B) -> Option<Transfer<B>> {
        // WebGL is given typed arrays.
        let aligned = bytes.as_ref().as_ptr().addr().is_multiple_of(self.ty.element_size());
        let store = self.driver_store().filter(|_| aligned)?;
        Some(Transfer { encoding: (self.format, self.ty), size: self.size, store, bytes })
    }
}

/// An image of up to three dimensions, with its bottom row first.
///
/// The pixel store is spent in making one; pixel transfer is still to come. That is the point at
/// which GL compiles an image into a display list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Image<'a> {
    pub(super) layout: Layout,
    pub(super) bytes: &'a [u8],
    /// From the colours that its format gives to those that it stands for.
    pub(super) view: Swizzle,
}

impl<'a> Image<'a> {
    pub fn new<const N: usize>(
        store: &PixelStore,
        size: [u32; N],
        pixels: Pixels<'a>,
    ) -> Checked<Self> {
        let layout = store.layout(pixels.format, pixels.ty, size)?;
        layout.check_fits(pixels.bytes)?;
        Ok(Self { layout, bytes: pixels.bytes, view: Swizzle::IDENTITY })
    }

    /// Bits, as GL lays out a bitmap or a stipple.
    pub fn of_bits(store: &PixelStore, size: [u32; 2], bits: &'a [u8]) -> Checked<Self> {
        Self::new(store, size, Pixels::new(PixelFormat::ColorIndex, PixelType::Bitmap, bits))
    }

    pub fn format(&self) -> PixelFormat {
        self.layout.format
    }

    pub fn encoding(&self) -> Encoding {
        (self.layout.format, self.layout.ty)
    }

    pub fn size(&self) -> [u32; 3] {
        self.layout.size.map(|side| side as u32)
    }

    /// The same bytes under an encoding whose pixels have the same size.
    pub fn reinterpreted(mut self, encoding: Encoding) -> Self {
        (self.layout.format, self.layout.ty) = encoding;
        self
    }

    /// The part of a box at `origin` that lies within the image.
    pub fn cropped(self, origin: [u32; 3], size: [u32; 3]) -> Self {
        Self { layout: self.layout.cropped(origin, size), ..self }
    }

    /// `None` if no driver could take the bytes where they are.
    pub fn transfer(&self) -> Option<Transfer<&'a [u8]>> {
        self.layout
            .transfer(&self.bytes[self.layout.span()])
            .filter(|_| self.view == Swizzle::IDENTITY)
    }

    /// A copy that holds the image's rows and nothing else.
    pub fn copied(&self) -> Checked<OwnedImage> {
        let mut copy = OwnedImage::laid_out(self.layout.compacted()?)?.viewed(self.view);
        for (to, row) in copy.layout.rows().zip(self.rows()) {
            copy.bytes_mut()[to].copy_from_slice(row);
        }
        Ok(copy)
    }

    /// A copy with `margin` more pixels on both sides of each axis, which repeat the edges.
    pub fn bordered(&self, margin: [u32; 3]) -> Checked<OwnedImage> {
        let size = std::array::from_fn(|axis| self.size()[axis] + 2 * margin[axis]);
        let mut copy = OwnedImage::blank(self.encoding(), size)?.viewed(self.view);
        let inner = |axis: usize, at: usize| {
            at.saturating_sub(margin[axis] as usize).min(self.layout.size[axis] - 1)
        };
        let (len, height) = (self.layout.pixel_len(), size[1] as usize);
        for (at, to) in copy.layout.rows().enumerate() {
            let row = &self.bytes[self.layout.row(inner(1, at % height), inner(2, at / height))];
            for (x, pixel) in copy.bytes_mut()[to].chunks_mut(len).enumerate() {
                pixel.copy_from_slice(&row[inner(0, x) * len..][..len]);
            }
        }
        Ok(copy)
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let bytes = self.bytes;
        self.layout.rows().map(move |row| &bytes[row])
    }
}

/// An image of the layer's own, laid out as by GL's default pixel store.
#[derive(Debug)]
pub(crate) struct OwnedImage {
    layout: Layout,
    /// Words, so that every type of element is aligned.
    words: Vec<u32>,
    view: Swizzle,
}

impl OwnedImage {
    pub fn blank((format, ty): Encoding, size: [u32; 3]) -> Checked<Self> {
        Self::laid_out(PixelStore::default().layout(format, ty, size)?)
    }

    /// One of the size of `rect`.
    pub fn covering(encoding: Encoding, rect: Rect) -> Checked<Self> {
        Self::blank(encoding, [rect.width as u32, rect.height as u32, 1])
    }

    fn laid_out(layout: Layout) -> Checked<Self> {
        Ok(Self { layout, words: zeroes(layout.end().div_ceil(4))?, view: Swizzle::IDENTITY })
    }

    pub fn viewed(self, swizzle: Swizzle) -> Self {
        Self { view: self.view.then(swizzle), ..self }
    }

    /// The same bytes under an encoding whose pixels have the same size.
    pub fn reinterpreted(mut self, encoding: Encoding) -> Self {
        (self.layout.format, self.layout.ty) = encoding;
        self
    }

    /// RGBA bytes as windows hold them: in the order BGRA, and the top row first.
    pub fn in_window_order(mut self) -> Self {
        let [width, ..] = self.layout.size;
        self.words.reverse();
        self.words.chunks_mut(width.max(1)).for_each(<[u32]>::reverse);
        let red_and_blue = u32::from_ne_bytes([0xFF, 0, 0xFF, 0]);
        update(&mut self.words, |it| it & !red_and_blue | (it & red_and_blue).rotate_left(16));
        self.reinterpreted((PixelFormat::Bgra, PixelType::UnsignedByte))
    }

    /// Stencil indices of a byte each, as a depth and stencil texture takes them. The depths are 0.
    pub fn packed_with_depths(&self) -> Checked<Self> {
        let (encoding, image) =
            ((PixelFormat::DepthStencil, PixelType::UnsignedInt248), self.image());
        let mut packed = Self::blank(encoding, image.size())?;
        for (words, row) in packed.words.chunks_mut(self.layout.size[0].max(1)).zip(image.rows()) {
            each(words, row, u32::from);
        }
        Ok(packed)
    }

    pub fn image(&self) -> Image<'_> {
        Image { layout: self.layout, bytes: self.bytes(), view: self.view }
    }

    pub fn destination(&mut self) -> Destination<'_> {
        Destination { layout: self.layout, bytes: self.bytes_mut() }
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// All the pixels, if each has four bytes.
    pub fn pixels<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        const { assert!(size_of::<T>() == 4) };
        bytemuck::cast_slice_mut(&mut self.words)
    }
}

/// Room for an image. The bytes between its rows are left alone.
#[derive(Debug)]
pub(crate) struct Destination<'a> {
    pub(super) layout: Layout,
    pub(super) bytes: &'a mut [u8],
}

impl<'a> Destination<'a> {
    pub fn new<const N: usize>(
        store: &PixelStore,
        size: [u32; N],
        pixels: PixelsMut<'a>,
    ) -> Checked<Self> {
        let layout = store.layout(pixels.format, pixels.ty, size)?;
        layout.check_fits(pixels.bytes)?;
        Ok(Self { layout, bytes: pixels.bytes })
    }

    pub fn encoding(&self) -> Encoding {
        (self.layout.format, self.layout.ty)
    }

    /// The part of a box at `origin` that lies within the room.
    pub fn cropped(&mut self, origin: [u32; 3], size: [u32; 3]) -> Destination<'_> {
        Destination { layout: self.layout.cropped(origin, size), bytes: self.bytes }
    }

    /// `None` if no driver could write the bytes where they are.
    pub fn transfer(&mut self) -> Option<Transfer<&mut [u8]>> {
        self.layout.transfer(&mut self.bytes[self.layout.span()])
    }

    /// For any type but a bitmap.
    pub fn fill_with_zeroes(&mut self) {
        self.layout.rows().for_each(|row| self.bytes[row].fill(0));
    }
}
