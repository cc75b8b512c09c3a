//! The GPU buffer behind one stream.
//!
//! Where the driver can map a buffer for good, the stream is moved into it, and from then on
//! it is written where the GPU reads it. Elsewhere each submission copies what is new.

use super::Memory;
use crate::geometry::Stream;
use bytemuck::Pod;
use glow::HasContext;
use std::ptr::NonNull;

pub(super) struct Mirror {
    pub buffer: glow::Buffer,
    target: u32,
    /// How far past the stream's capacity the buffer reaches.
    slack: usize,
    bytes: usize,
    /// Whether to map it. A mapping that fails ends that.
    persistent: bool,
    mapping: Option<NonNull<[u8]>>,
    /// Whether `buffer` is a new object since this was last taken.
    pub replaced: bool,
}

/// Reading is asked for so that the memory is cached: the recorder overwrites and rereads it.
const ACCESS: u32 =
    glow::MAP_READ_BIT | glow::MAP_WRITE_BIT | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;

impl Mirror {
    pub fn new(
        gl: &glow::Context,
        target: u32,
        slack: usize,
        persistent: bool,
    ) -> Result<Self, String> {
        // SAFETY: the context is current.
        let buffer = unsafe { gl.create_buffer() }?;
        Ok(Self { buffer, target, slack, bytes: 0, persistent, mapping: None, replaced: false })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Moves `stream`, which has just been rewound, out of the last set's buffer and into this one.
    /// The GPU must be done with this one.
    pub fn take_turn<T: Pod>(&mut self, gl: &glow::Context, stream: &mut Stream<T>) {
        if stream.is_mapped() {
            self.fit(gl, stream.capacity_in_bytes());
            let capacity = stream.capacity_in_bytes() / size_of::<T>();
            stream.move_into(self.memory().unwrap_or_else(|| vec![T::zeroed(); capacity].into()));
        }
    }

    /// Catches up with `stream`, and gives the bytes that were new.
    pub fn update<T: Pod>(&mut self, gl: &glow::Context, stream: &mut Stream<T>) -> usize {
        let mut sent = std::mem::replace(&mut stream.sent, stream.len);
        if sent < stream.len && !stream.is_mapped() {
            if self.fit(gl, stream.capacity_in_bytes()) {
                sent = 0;
            }
            match self.memory() {
                Some(memory) => stream.move_into(memory),
                // SAFETY: the context is current, and the buffer is its own and long enough.
                None => unsafe {
                    let (offset, new) = (sent * size_of::<T>(), &stream.items()[sent..]);
                    gl.bind_buffer(self.target, Some(self.buffer));
                    gl.buffer_sub_data_u8_slice(
                        self.target,
                        offset as i32,
                        bytemuck::cast_slice(new),
                    );
                },
            }
        }
        stream.len.saturating_sub(sent) * size_of::<T>()
    }

    fn memory<T: Pod>(&self) -> Option<Memory<T>> {
        // SAFETY: GL aligns a mapping to 64 bytes. This one lasts until `fit` replaces the buffer,
        // which it does only while the stream lives elsewhere, or until the context is dropped.
        self.mapping.map(|bytes| unsafe { Memory::mapped(bytes) })
    }

    /// Gives the buffer room for exactly `capacity`, and tells whether that lost its contents.
    fn fit(&mut self, gl: &glow::Context, capacity: usize) -> bool {
        let bytes = capacity + self.slack;
        if std::mem::replace(&mut self.bytes, bytes) == bytes {
            return false;
        }
        // SAFETY: the context is current, the buffer is its own, and `persistent` is gated by the
        // version or extension that has buffer storage.
        unsafe {
            if self.persistent {
                self.renew(gl);
                gl.buffer_storage(
                    self.target,
                    bytes as i32,
                    None,
                    ACCESS | glow::CLIENT_STORAGE_BIT,
                );
                let start = NonNull::new(gl.map_buffer_range(self.target, 0, bytes as i32, ACCESS));
                self.mapping = start.map(|start| NonNull::slice_from_raw_parts(start, capacity));
                if self.mapping.is_some() {
                    return true;
                }
                self.persistent = false;
                self.renew(gl);
            }
            gl.bind_buffer(self.target, Some(self.buffer));
            gl.buffer_data_size(self.target, bytes as i32, glow::DYNAMIC_DRAW);
        }
        true
    }

    /// Binds a new buffer in place of this one, whose storage cannot be changed.
    ///
    /// # Safety
    /// The context must be current.
    unsafe fn renew(&mut self, gl: &glow::Context) {
        // SAFETY: by the caller's promise, and the buffer is the context's own.
        unsafe {
            if let Ok(new) = gl.create_buffer() {
                gl.delete_buffer(std::mem::replace(&mut self.buffer, new));
                self.replaced = true;
            }
            gl.bind_buffer(self.target, Some(self.buffer));
        }
    }
}
