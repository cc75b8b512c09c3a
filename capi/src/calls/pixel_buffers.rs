//! Where a pixel call's bytes are: in the caller's memory, or in the bound pixel buffer.

use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, require};
use crate::session::{BufferBytes, Session};
use fixedgl::ErrorKind::InvalidOperation;
use std::ops::{Deref, DerefMut, Range};

/// Bytes that must not outlive the call. A buffer has its contents back when this is dropped.
pub enum PixelBytes<Memory> {
    Client(Memory),
    Buffer(BufferBytes, Range<usize>),
}

impl<Memory: Deref<Target = [u8]>> Deref for PixelBytes<Memory> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Client(bytes) => bytes,
            Self::Buffer(all, range) => &all[range.clone()],
        }
    }
}

impl DerefMut for PixelBytes<&mut [u8]> {
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Client(bytes) => bytes,
            Self::Buffer(all, range) => &mut all[range.clone()],
        }
    }
}

impl Session {
    /// Whether `data` names any bytes. In a buffer, null is the first.
    pub fn names_pixels(&self, data: In<u8>) -> bool {
        self.client.unpack_buffer != 0 || !data.is_null()
    }

    /// The `len` bytes that a call is to read at `data`, as numbers of `unit` bytes each.
    pub fn unpack_bytes<'a>(
        &mut self,
        data: In<u8>,
        len: usize,
        unit: usize,
    ) -> Checked<PixelBytes<&'a [u8]>> {
        match self.client.unpack_buffer {
            0 => data.bytes(len).map(PixelBytes::Client),
            buffer => self.in_buffer(buffer, data.offset(), len, unit),
        }
    }

    /// The `len` bytes that a call is to write at `out`, as numbers of `unit` bytes each.
    pub fn pack_bytes<'a>(
        &mut self,
        out: Out<u8>,
        len: usize,
        unit: usize,
    ) -> Checked<PixelBytes<&'a mut [u8]>> {
        match self.client.pack_buffer {
            0 => out.bytes(len).map(PixelBytes::Client),
            buffer => self.in_buffer(buffer, out.into_in().offset(), len, unit),
        }
    }

    fn in_buffer<Memory>(
        &mut self,
        buffer: u32,
        offset: usize,
        len: usize,
        unit: usize,
    ) -> Checked<PixelBytes<Memory>> {
        let aligned = offset.is_multiple_of(unit.max(1));
        require(aligned, InvalidOperation, "the offset is no multiple of the type's size")?;
        let all = self.client.map_pixels.ok_or(Refusal::Unsupported)?(&mut self.gl, buffer)?;
        let range = if len == 0 { 0..0 } else { offset..offset.saturating_add(len) };
        require(range.end <= all.len(), InvalidOperation, "the pixel buffer is too short")?;
        Ok(PixelBytes::Buffer(all, range))
    }
}
