//! From the caller's memory to tight texels.

use super::layout::Layout;
use crate::state::{PixelState, PixelStore};
use crate::vocabulary::{Checked, PixelFormat, PixelType, Pixels, Rgba8, to_unorm8};
use std::borrow::Cow;

/// A caller's image whose bytes are known to be all there.
///
/// The pixel store is spent in making one; pixel transfer is still to come. That is the point at
/// which GL compiles an image into a display list.
#[derive(Clone, Debug)]
pub(crate) struct ClientImage<'a> {
    layout: Layout,
    bytes: Cow<'a, [u8]>,
}

impl<'a> ClientImage<'a> {
    pub fn new<const N: usize>(
        store: &PixelStore,
        size: [u32; N],
        pixels: Pixels<'a>,
    ) -> Checked<Self> {
        let layout = store.layout(pixels.format, pixels.ty, size)?;
        layout.check_fits(pixels.bytes)?;
        Ok(Self { layout, bytes: pixels.bytes.into() })
    }

    pub fn format(&self) -> PixelFormat {
        self.layout.format
    }

    /// A copy that holds the image's rows and nothing else.
    pub fn to_owned(&self) -> ClientImage<'static> {
        let rows: Vec<_> = self.rows().collect();
        ClientImage { layout: self.layout.tightened(), bytes: rows.concat().into() }
    }

    /// The part of a box at `origin` that lies within the image.
    pub fn cropped(&self, origin: [u32; 3], size: [u32; 3]) -> ClientImage<'_> {
        ClientImage { layout: self.layout.cropped(origin, size), bytes: Cow::Borrowed(&self.bytes) }
    }

    /// The image as colours. Tight RGBA bytes are not copied.
    pub fn colors(&self, state: &PixelState) -> Cow<'_, [Rgba8]> {
        if self.format() == PixelFormat::ColorIndex {
            return self.indices(|index| state.color_of_index(index).map(to_unorm8)).into();
        }
        if !state.changes_color()
            && let Some(colors) = self.common_colors()
        {
            return colors;
        }
        let colors = self.collect(|row, x| {
            let rgba @ [red, _, _, alpha] = self.layout.read_components(row, x);
            let rgba = if self.format().is_luminance() { [red, red, red, alpha] } else { rgba };
            state.color(rgba).map(to_unorm8)
        });
        colors.into()
    }

    pub fn depths(&self, state: &PixelState) -> Vec<f32> {
        self.collect(|row, x| state.depth(self.layout.read_components(row, x)[0]))
    }

    pub fn stencils(&self, state: &PixelState) -> Vec<u8> {
        self.indices(|index| state.stencil(index) as u8)
    }

    /// Each colour or stencil index, or bit of a bitmap, put through `convert`.
    pub fn indices<T>(&self, convert: impl Fn(u32) -> T) -> Vec<T> {
        self.collect(|row, x| convert(self.layout.read_index(row, x)))
    }

    /// The formats that programs upload in every frame, without the general path's detours.
    fn common_colors(&self) -> Option<Cow<'_, [Rgba8]>> {
        let layout = &self.layout;
        if layout.ty == PixelType::Float && !layout.swap_bytes {
            return self.swizzle(|bytes| to_unorm8(f32::from_ne_bytes(bytes))).map(Cow::from);
        }
        match (layout.is_one_byte_per_component(), self.format(), layout.contiguous()) {
            (true, PixelFormat::Rgba, Some(all)) => Some(self.bytes[all].as_chunks().0.into()),
            (true, ..) => self.swizzle(|[byte]| byte).map(Cow::from),
            _ => None,
        }
    }

    /// The colours, if the format is a common one, from components that `read` takes to bytes.
    fn swizzle<const SIZE: usize>(&self, read: impl Fn([u8; SIZE]) -> u8) -> Option<Vec<Rgba8>> {
        Some(match self.format() {
            PixelFormat::Rgba => self.shuffle(read, |rgba| rgba),
            PixelFormat::Bgra => self.shuffle(read, |[b, g, r, a]| [r, g, b, a]),
            PixelFormat::Rgb => self.shuffle(read, |[r, g, b]| [r, g, b, 255]),
            PixelFormat::Bgr => self.shuffle(read, |[b, g, r]| [r, g, b, 255]),
            PixelFormat::Luminance => self.shuffle(read, |[l]| [l, l, l, 255]),
            PixelFormat::LuminanceAlpha => self.shuffle(read, |[l, a]| [l, l, l, a]),
            PixelFormat::Alpha => self.shuffle(read, |[a]| [0, 0, 0, a]),
            _ => return None,
        })
    }

    fn shuffle<const SIZE: usize, const N: usize>(
        &self,
        read: impl Fn([u8; SIZE]) -> u8,
        to_rgba: impl Fn([u8; N]) -> Rgba8,
    ) -> Vec<Rgba8> {
        let mut colors = Vec::with_capacity(self.layout.pixel_count());
        for row in self.rows() {
            let pixels = row.as_chunks().0.as_chunks().0.iter();
            colors.extend(pixels.map(|pixel| to_rgba(pixel.map(&read))));
        }
        colors
    }

    fn collect<T>(&self, read: impl Fn(&[u8], usize) -> T) -> Vec<T> {
        let mut pixels = Vec::with_capacity(self.layout.pixel_count());
        for row in self.rows() {
            pixels.extend((0..self.layout.size[0]).map(|x| read(row, x)));
        }
        pixels
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.layout.rows().map(|row| &self.bytes[row])
    }
}

impl Layout {
    /// Whether memory holds the components as unsigned bytes, in the format's order.
    pub(super) fn is_one_byte_per_component(&self) -> bool {
        let little_endian = cfg!(target_endian = "little") != self.swap_bytes;
        match self.ty {
            PixelType::UnsignedByte => true,
            PixelType::UnsignedInt8888Rev => little_endian,
            PixelType::UnsignedInt8888 => !little_endian,
            _ => false,
        }
    }
}
