//! Rectangles of pixels, and the state that shapes them.

use super::pixel_buffers::PixelBytes;
use crate::constants::*;
use crate::convert::{Scalar, padded};
use crate::pointers::{In, Numbers, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{Value, count, number};
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::{
    GlEnum, MAX_PIXEL_MAP_SIZE, PixelFormat, PixelMap, PixelStore, PixelType, Pixels, PixelsMut,
    State, TransferParameter,
};

const STIPPLE_SIZE: [u32; 2] = [32, 32];

type Encoding = (PixelFormat, PixelType);

const BITS: Encoding = (PixelFormat::ColorIndex, PixelType::Bitmap);

enum StoreField<'a> {
    Count(&'a mut u32),
    Flag(&'a mut bool),
}

/// The field of `pack` or `unpack` that GL calls `name`.
fn store_field([pack, unpack]: &mut [PixelStore; 2], name: u32) -> Option<StoreField<'_>> {
    use StoreField::{Count, Flag};
    let packs = matches!(
        name,
        GL_PACK_SWAP_BYTES..=GL_PACK_ALIGNMENT | GL_PACK_SKIP_IMAGES | GL_PACK_IMAGE_HEIGHT
    );
    let store = if packs { pack } else { unpack };
    Some(match name {
        GL_PACK_ALIGNMENT | GL_UNPACK_ALIGNMENT => Count(&mut store.alignment),
        GL_PACK_ROW_LENGTH | GL_UNPACK_ROW_LENGTH => Count(&mut store.row_length),
        GL_PACK_IMAGE_HEIGHT | GL_UNPACK_IMAGE_HEIGHT => Count(&mut store.image_height),
        GL_PACK_SKIP_PIXELS | GL_UNPACK_SKIP_PIXELS => Count(&mut store.skip_pixels),
        GL_PACK_SKIP_ROWS | GL_UNPACK_SKIP_ROWS => Count(&mut store.skip_rows),
        GL_PACK_SKIP_IMAGES | GL_UNPACK_SKIP_IMAGES => Count(&mut store.skip_images),
        GL_PACK_SWAP_BYTES | GL_UNPACK_SWAP_BYTES => Flag(&mut store.swap_bytes),
        GL_PACK_LSB_FIRST | GL_UNPACK_LSB_FIRST => Flag(&mut store.lsb_first),
        _ => return None,
    })
}

pub(super) fn get(state: &State, name: u32) -> Option<Value> {
    let transfer = &state.pixel.transfer;
    Some(match name {
        GL_RED_SCALE => number(transfer.scale.x),
        GL_GREEN_SCALE => number(transfer.scale.y),
        GL_BLUE_SCALE => number(transfer.scale.z),
        GL_ALPHA_SCALE => number(transfer.scale.w),
        GL_RED_BIAS => number(transfer.bias.x),
        GL_GREEN_BIAS => number(transfer.bias.y),
        GL_BLUE_BIAS => number(transfer.bias.z),
        GL_ALPHA_BIAS => number(transfer.bias.w),
        GL_DEPTH_SCALE => number(transfer.depth_scale),
        GL_DEPTH_BIAS => number(transfer.depth_bias),
        GL_INDEX_SHIFT => number(transfer.index_shift),
        GL_INDEX_OFFSET => number(transfer.index_offset),
        GL_MAP_COLOR => number(transfer.map_color),
        GL_MAP_STENCIL => number(transfer.map_stencil),
        GL_ZOOM_X => number(state.pixel.zoom.x),
        GL_ZOOM_Y => number(state.pixel.zoom.y),
        GL_PIXEL_MAP_I_TO_I_SIZE..=GL_PIXEL_MAP_A_TO_A_SIZE => {
            let map = PixelMap::ALL[(name - GL_PIXEL_MAP_I_TO_I_SIZE) as usize];
            count(state.pixel.maps.get(map).len())
        }
        _ => match store_field(&mut [state.pack, state.unpack], name)? {
            StoreField::Count(count) => number(*count),
            StoreField::Flag(flag) => number(*flag),
        },
    })
}

pub fn byte_len<const N: usize>(
    store: &PixelStore,
    size: [u32; N],
    of: Encoding,
) -> Checked<usize> {
    store.byte_len(of.0, of.1, size).map_err(|misuse| Refusal::Because(misuse.kind, misuse.cause))
}

impl Session {
    /// The bytes of the image at `data`. Null is one that is too short, which the core refuses only
    /// after its other checks.
    pub(super) fn unpacked<'a, const N: usize>(
        &mut self,
        size: [u32; N],
        encoding: Encoding,
        data: In<u8>,
    ) -> Checked<PixelBytes<&'a [u8]>> {
        let len = self.names_pixels(data).then(|| byte_len(&self.state().unpack, size, encoding));
        self.unpack_bytes(data, len.unwrap_or(Ok(0))?, encoding.1.element_size())
    }

    /// The room at `out` for an image.
    pub(super) fn packed<'a, const N: usize>(
        &mut self,
        size: [u32; N],
        encoding: Encoding,
        out: Out<u8>,
    ) -> Checked<PixelBytes<&'a mut [u8]>> {
        let len = byte_len(&self.state().pack, size, encoding)?;
        self.pack_bytes(out, len, encoding.1.element_size())
    }

    pub fn pixel_store<T: Scalar>(&mut self, name: u32, value: Numbers<T>) -> Checked {
        let mut stores = [self.state().pack, self.state().unpack];
        match store_field(&mut stores, name).ok_or(UNKNOWN_NAME)? {
            StoreField::Count(count) => *count = value.unsigned()?,
            StoreField::Flag(flag) => *flag = value.flag()?,
        }
        self.gl.set_pack(stores[0]);
        self.gl.set_unpack(stores[1]);
        Ok(())
    }

    pub fn pixel_transfer<T: Scalar>(&mut self, name: u32, value: Numbers<T>) -> Checked {
        use TransferParameter::*;
        let float = value.float()?;
        self.gl.pixel_transfer(match name {
            GL_RED_SCALE => RedScale(float),
            GL_GREEN_SCALE => GreenScale(float),
            GL_BLUE_SCALE => BlueScale(float),
            GL_ALPHA_SCALE => AlphaScale(float),
            GL_RED_BIAS => RedBias(float),
            GL_GREEN_BIAS => GreenBias(float),
            GL_BLUE_BIAS => BlueBias(float),
            GL_ALPHA_BIAS => AlphaBias(float),
            GL_DEPTH_SCALE => DepthScale(float),
            GL_DEPTH_BIAS => DepthBias(float),
            GL_INDEX_SHIFT => IndexShift(value.integer()?),
            GL_INDEX_OFFSET => IndexOffset(value.integer()?),
            GL_MAP_COLOR => MapColor(value.flag()?),
            GL_MAP_STENCIL => MapStencil(value.flag()?),
            _ => return Err(UNKNOWN_NAME),
        });
        Ok(())
    }

    pub fn pixel_map<T: Scalar>(&mut self, map: PixelMap, len: usize, entries: In<T>) -> Checked {
        require(len <= MAX_PIXEL_MAP_SIZE, InvalidValue, "the map is too long")?;
        let convert = if map.holds_indices() { T::float } else { T::unit };
        let bytes = self.unpack_bytes(entries.cast(), len * size_of::<T>(), size_of::<T>())?;
        let entries: Vec<_> = In::to(&bytes).cast().iter(len)?.map(convert).collect();
        self.gl.pixel_map(map, &entries);
        Ok(())
    }

    pub fn get_pixel_map<T: Scalar>(&mut self, map: PixelMap, out: Out<T>) -> Checked {
        let convert = if map.holds_indices() { T::nearest } else { T::from_unit };
        let len = self.state().pixel.maps.get(map).len() * size_of::<T>();
        let mut room = self.pack_bytes(out.cast(), len, size_of::<T>())?;
        let out = Out::to(&mut room).cast::<T>();
        out.write(self.state().pixel.maps.get(map).iter().map(|&entry| convert(entry.into())))
    }

    pub fn read_pixels(
        &mut self,
        from: [i32; 2],
        size: [u32; 2],
        format: PixelFormat,
        ty: PixelType,
        out: Out<u8>,
    ) -> Checked {
        let mut room = self.packed(size, (format, ty), out)?;
        Ok(self.gl.read_pixels(from, size, PixelsMut::new(format, ty, &mut room))?)
    }

    pub fn draw_pixels(
        &mut self,
        size: [u32; 2],
        format: PixelFormat,
        ty: PixelType,
        data: In<u8>,
    ) -> Checked {
        let bytes = self.unpacked(size, (format, ty), data);
        bytes.map(|bytes| self.gl.draw_pixels(size, Pixels::new(format, ty, &bytes)))
    }

    /// A null bitmap is the customary way to move the raster position.
    pub fn bitmap(
        &mut self,
        size: [u32; 2],
        origin: [f32; 2],
        by: [f32; 2],
        at: In<u8>,
    ) -> Checked {
        let size = if self.names_pixels(at) { size } else { [0; 2] };
        self.unpacked(size, BITS, at).map(|bits| self.gl.bitmap(size, origin, by, &bits))
    }

    pub fn polygon_stipple(&mut self, bits: In<u8>) -> Checked {
        self.unpacked(STIPPLE_SIZE, BITS, bits).map(|bits| self.gl.unpack_polygon_stipple(&bits))
    }

    pub fn get_polygon_stipple(&mut self, out: Out<u8>) -> Checked {
        let mut room = self.packed(STIPPLE_SIZE, BITS, out)?;
        Ok(self.gl.pack_polygon_stipple(&mut room)?)
    }

    pub fn raster_pos<T: Scalar, const N: usize>(&mut self, position: [T; N]) {
        let [x, y, z, w] = padded(position, T::float);
        self.gl.raster_pos4f(x, y, z, w);
    }

    pub fn window_pos<T: Scalar, const N: usize>(&mut self, position: [T; N]) {
        let [x, y, z, _] = padded(position, T::float);
        self.gl.window_pos3f(x, y, z);
    }
}
