//! The GPU buffer behind one stream.
//!
//! Where the driver can map a buffer for good, the stream is written straight into it. Elsewhere
//! each submission gives the buffer fresh storage, so nothing is written that a draw may be reading.

use super::stream::Stream;
use bytemuck::Pod;
use glow::HasContext;
use std::ptr::NonNull;

pub(super) struct Mirror {
    pub buffer: glow::Buffer,
    target: u32,
    /// How far past the stream's items the buffer reaches.
    slack: usize,
    pub bytes: usize,
    mapping: Option<NonNull<u8>>,
    /// Whether its storage can no longer be replaced.
    is_fixed: bool,
    /// Whether `buffer` is a new object since this was last taken.
    pub replaced: bool,
}

const WRITING: u32 = glow::MAP_WRITE_BIT | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;

impl Mirror {
    pub fn new(gl: &glow::Context, target: u32, slack: usize) -> Result<Self, String> {
        // SAFETY: the context is current.
        let buffer = unsafe { gl.create_buffer() }?;
        Ok(Self {
            buffer,
            target,
            slack,
            bytes: 0,
            mapping: None,
            is_fixed: false,
            replaced: false,
        })
    }

    /// Rewinds `stream` into this buffer, which the GPU must be done with, and tells whether it
    /// could be mapped. Only a context with buffer storage may ask.
    pub fn map<T: Pod>(&mut self, gl: &glow::Context, stream: &mut Stream<T>, reads: bool) -> bool {
        let access = if reads { WRITING | glow::MAP_READ_BIT } else { WRITING };
        let capacity = stream.next_capacity();
        let bytes = capacity * size_of::<T>() + self.slack;
        // SAFETY: the context is current and has buffer storage, and the buffer is its own. GL
        // aligns a mapping to 64 bytes, and this one lasts until the stream is rewound into it again.
        unsafe {
            if std::mem::replace(&mut self.bytes, bytes) != bytes {
                self.bind_for_new_storage(gl);
                gl.buffer_storage(self.target, bytes as i32, None, access);
                self.mapping =
                    NonNull::new(gl.map_buffer_range(self.target, 0, bytes as i32, access));
                self.is_fixed = true;
            }
            let items =
                self.mapping.map(|start| NonNull::slice_from_raw_parts(start.cast(), capacity));
            items.map(|items| stream.rewind_into(items, reads)).is_some()
        }
    }

    /// Catches up with `stream`, and gives the bytes that were new.
    pub fn update<T: Pod>(&mut self, gl: &glow::Context, stream: &mut Stream<T>) -> usize {
        let new = stream.len.saturating_sub(std::mem::replace(&mut stream.sent, stream.len));
        if let Some(items) = stream.on_heap().filter(|_| new > 0) {
            let bytes: &[u8] = bytemuck::cast_slice(items);
            self.bytes = bytes.len() + self.slack;
            // SAFETY: the context is current, and the buffer is its own and is made long enough.
            unsafe {
                self.bind_for_new_storage(gl);
                if self.slack == 0 {
                    gl.buffer_data_u8_slice(self.target, bytes, glow::STREAM_DRAW);
                } else {
                    gl.buffer_data_size(self.target, self.bytes as i32, glow::STREAM_DRAW);
                    gl.buffer_sub_data_u8_slice(self.target, 0, bytes);
                }
            }
        }
        new * size_of::<T>()
    }

    /// Fills `out` from `offset` bytes on. Only desktop GL may ask.
    pub fn read(&self, gl: &glow::Context, offset: usize, out: &mut [u8]) {
        // SAFETY: the context is current, and the driver checks the range.
        unsafe {
            gl.bind_buffer(glow::COPY_READ_BUFFER, Some(self.buffer));
            gl.get_buffer_sub_data(glow::COPY_READ_BUFFER, offset as i32, out);
        }
    }

    /// # Safety
    /// The context must be current, and the stream must not be in this buffer.
    unsafe fn bind_for_new_storage(&mut self, gl: &glow::Context) {
        // SAFETY: by the caller's promise, and the buffer is the context's own.
        unsafe {
            if self.is_fixed
                && let Ok(new) = gl.create_buffer()
            {
                gl.delete_buffer(std::mem::replace(&mut self.buffer, new));
                (self.mapping, self.is_fixed, self.replaced) = (None, false, true);
            }
            gl.bind_buffer(self.target, Some(self.buffer));
        }
    }
}
