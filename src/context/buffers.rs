//! Buffer objects.
//!
//! A buffer's contents live on the CPU, where they can be checked, converted and mapped. Draws
//! stream from there, until one that stays unchanged has earned a copy on the GPU.

use super::{Context, lock};
use crate::ErrorKind::{InvalidOperation, InvalidValue, OutOfMemory};
use crate::Misuse;
use crate::error::Checked;
use crate::limits::BUFFER_BYTES;
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

gl_enum! {
    /// How a buffer is meant to be used. It is kept for queries; the layer goes by what it sees.
    #[derive(Default)]
    BufferUsage {
        StreamDraw = "GL_STREAM_DRAW" 0x88E0,
        StreamRead = "GL_STREAM_READ" 0x88E1,
        StreamCopy = "GL_STREAM_COPY" 0x88E2,
        #[default]
        StaticDraw = "GL_STATIC_DRAW" 0x88E4,
        StaticRead = "GL_STATIC_READ" 0x88E5,
        StaticCopy = "GL_STATIC_COPY" 0x88E6,
        DynamicDraw = "GL_DYNAMIC_DRAW" 0x88E8,
        DynamicRead = "GL_DYNAMIC_READ" 0x88E9,
        DynamicCopy = "GL_DYNAMIC_COPY" 0x88EA,
    }
}

/// What there is to know of a buffer object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BufferInfo {
    /// Its length in bytes.
    pub size: usize,
    /// The usage that it was made with.
    pub usage: BufferUsage,
    /// Whether its contents are out on loan.
    pub mapped: bool,
}

/// A buffer's contents, on loan until [`unmap_buffer`](Context::unmap_buffer) takes them back.
#[derive(Debug)]
#[must_use = "the buffer stays mapped until this is given to `unmap_buffer`"]
pub struct MappedBuffer {
    name: u32,
    bytes: Vec<u8>,
    identity: Arc<AtomicUsize>,
}

impl Deref for MappedBuffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for MappedBuffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

#[derive(Default)]
pub(super) struct BufferObject {
    info: BufferInfo,
    bytes: Vec<u8>,
    /// Stands for the present contents, and counts the bytes that were streamed from them. A GPU
    /// copy lives as long as this does.
    pub identity: Arc<AtomicUsize>,
}

impl BufferObject {
    pub fn contents(&self) -> Checked<&[u8]> {
        InvalidOperation.unless(!self.info.mapped, "the buffer is mapped")?;
        Ok(&self.bytes)
    }

    /// Notes a draw from `bytes` of this buffer, and tells whether it should use a GPU copy. That
    /// waits until streaming has cost as much as the copy will, so it never costs twice the best.
    pub fn earns_copy(&self, bytes: usize) -> bool {
        let streamed = self.identity.load(Relaxed);
        self.identity.store(streamed.saturating_add(bytes), Relaxed);
        streamed >= self.bytes.len()
    }

    fn changed(&mut self) {
        match Arc::get_mut(&mut self.identity) {
            Some(streamed) => *streamed.get_mut() = 0,
            None => self.identity = Arc::default(),
        }
    }

    fn range(&self, offset: usize, len: usize) -> Checked<Range<usize>> {
        let size = self.contents()?.len();
        InvalidValue.unless(offset <= size && len <= size - offset, "past the buffer's end")?;
        Ok(offset..offset + len)
    }
}

impl Context {
    /// An unused buffer name. Any other number but 0 will do as well.
    #[doc(alias = "glGenBuffers")]
    pub fn gen_buffer(&mut self) -> u32 {
        self.immediate("gen_buffer", |gl| Ok(lock(&gl.shared.buffers).generate())).unwrap_or(0)
    }

    /// Makes buffer `name`, empty, unless it exists. The other calls take names, not bindings.
    #[doc(alias = "glBindBuffer")]
    pub fn create_buffer(&mut self, name: u32) {
        _ = self.with_buffer("create_buffer", name, |_| Ok(()));
    }

    /// Deletes a buffer.
    #[doc(alias = "glDeleteBuffers")]
    pub fn delete_buffer(&mut self, name: u32) {
        _ = self.immediate("delete_buffer", |gl| Ok(lock(&gl.shared.buffers).remove(name)));
    }

    /// What there is to know of buffer `name`, if it exists.
    #[doc(alias("glIsBuffer", "glGetBufferParameteriv"))]
    pub fn buffer_info(&self, name: u32) -> Option<BufferInfo> {
        lock(&self.shared.buffers).get(name).map(|buffer| buffer.info)
    }

    /// Replaces the contents of buffer `name`, and makes it if it is new.
    #[doc(alias = "glBufferData")]
    pub fn buffer_data<T: bytemuck::NoUninit>(
        &mut self,
        name: u32,
        data: &[T],
        usage: BufferUsage,
    ) {
        let data: &[u8] = bytemuck::cast_slice(data);
        self.refill_buffer(name, data.len(), usage, |bytes| bytes.extend_from_slice(data));
    }

    /// Like [`buffer_data`](Self::buffer_data), with `size` zeroes.
    pub fn buffer_zeroed(&mut self, name: u32, size: usize, usage: BufferUsage) {
        self.refill_buffer(name, size, usage, |bytes| bytes.resize(size, 0));
    }

    fn refill_buffer(
        &mut self,
        name: u32,
        size: usize,
        usage: BufferUsage,
        fill: impl FnOnce(&mut Vec<u8>),
    ) {
        _ = self.with_buffer("buffer_data", name, |buffer| {
            OutOfMemory.unless(size <= BUFFER_BYTES, "the buffer is larger than 1 GiB")?;
            buffer.bytes.clear();
            buffer.bytes.shrink_to(2 * size);
            fill(&mut buffer.bytes);
            buffer.info = BufferInfo { size, usage, mapped: false };
            buffer.changed();
            Ok(())
        });
    }

    /// Overwrites part of a buffer, from `offset` bytes on.
    #[doc(alias = "glBufferSubData")]
    pub fn buffer_sub_data<T: bytemuck::NoUninit>(&mut self, name: u32, offset: usize, data: &[T]) {
        let data: &[u8] = bytemuck::cast_slice(data);
        _ = self.with_buffer("buffer_sub_data", name, |buffer| {
            let range = buffer.range(offset, data.len())?;
            buffer.bytes[range].copy_from_slice(data);
            buffer.changed();
            Ok(())
        });
    }

    /// Fills `out` from a buffer, from `offset` bytes on.
    ///
    /// # Errors
    /// If the buffer is mapped, or ends too soon.
    #[doc(alias = "glGetBufferSubData")]
    pub fn get_buffer_sub_data(
        &mut self,
        name: u32,
        offset: usize,
        out: &mut [u8],
    ) -> Result<(), Misuse> {
        self.with_buffer("get_buffer_sub_data", name, |buffer| {
            out.copy_from_slice(&buffer.bytes[buffer.range(offset, out.len())?]);
            Ok(())
        })
    }

    /// Lends out a buffer's contents for reading and writing. Nothing can be drawn from it meanwhile.
    ///
    /// # Errors
    /// If the buffer is already mapped.
    #[doc(alias = "glMapBuffer")]
    pub fn map_buffer(&mut self, name: u32) -> Result<MappedBuffer, Misuse> {
        self.with_buffer("map_buffer", name, |buffer| {
            buffer.contents()?;
            buffer.changed();
            buffer.info.mapped = true;
            let bytes = std::mem::take(&mut buffer.bytes);
            Ok(MappedBuffer { name, bytes, identity: buffer.identity.clone() })
        })
    }

    /// Takes a buffer's contents back.
    #[doc(alias = "glUnmapBuffer")]
    pub fn unmap_buffer(&mut self, mapped: MappedBuffer) {
        let mut buffers = lock(&self.shared.buffers);
        let lender = buffers.get_mut(mapped.name);
        match lender.filter(|buffer| Arc::ptr_eq(&buffer.identity, &mapped.identity)) {
            Some(buffer) => (buffer.bytes, buffer.info.mapped) = (mapped.bytes, false),
            None => {
                drop(buffers);
                self.report("unmap_buffer", InvalidOperation, "the buffer was replaced or deleted");
            }
        }
    }

    fn with_buffer<T>(
        &mut self,
        call: &'static str,
        name: u32,
        run: impl FnOnce(&mut BufferObject) -> Checked<T>,
    ) -> Result<T, Misuse> {
        self.immediate(call, |gl| {
            InvalidOperation.unless(name != 0, "0 is no buffer's name")?;
            run(lock(&gl.shared.buffers).slot(name).get_or_insert_default())
        })
    }
}
