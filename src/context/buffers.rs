//! Buffer objects.
//!
//! A buffer's contents live on the CPU, where they can be checked, converted and mapped. Draws
//! stream from there, until one that stays unchanged has earned a copy on the GPU.

use super::layer::{Context, Shared};
use crate::geometry::{BufferInfo, BufferObject, BufferUsage, Identity};
use crate::renderer::Renderer;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Misuse, lock};
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

/// A buffer's contents, or a range of them, on loan until this is dropped or given to
/// [`unmap_buffer`](Context::unmap_buffer).
pub struct MappedBuffer {
    name: u32,
    bytes: Vec<u8>,
    range: Range<usize>,
    /// What the buffer is while it waits for them.
    lender: Identity,
    objects: Arc<Shared>,
}

impl MappedBuffer {
    /// Which of the buffer's bytes these are.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether the buffer was still there to take its contents back.
    fn give_back(&mut self) -> bool {
        let mut buffers = lock(&self.objects.buffers);
        let lender = buffers.get_mut(self.name).filter(|_| !self.lender.is_gone());
        lender.map(|buffer| buffer.unmap(std::mem::take(&mut self.bytes))).is_some()
    }
}

impl Drop for MappedBuffer {
    fn drop(&mut self) {
        self.give_back();
    }
}

impl std::fmt::Debug for MappedBuffer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("MappedBuffer").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Deref for MappedBuffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.range()]
    }
}

impl DerefMut for MappedBuffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.range.clone()]
    }
}

impl Context {
    /// An unused buffer name. Any other number but 0 will do as well.
    #[doc(alias = "glGenBuffers")]
    #[track_caller]
    pub fn gen_buffer(&mut self) -> u32 {
        self.immediate("gen_buffer", |gl| lock(&gl.shared.buffers).generate()).unwrap_or(0)
    }

    /// Makes buffer `name`, empty, unless it exists. The other calls take names, not bindings.
    #[doc(alias = "glBindBuffer")]
    #[track_caller]
    pub fn create_buffer(&mut self, name: u32) {
        // Merely naming a buffer must not count as a change to it.
        if self.in_begin_end() || self.buffer_info(name).is_none() {
            _ = self.with_buffer("create_buffer", name, |_| Ok(()));
        }
    }

    /// Deletes a buffer.
    #[doc(alias = "glDeleteBuffers")]
    #[track_caller]
    pub fn delete_buffer(&mut self, name: u32) {
        _ = self.immediate("delete_buffer", |gl| Ok(lock(&gl.shared.buffers).remove(name)));
    }

    /// What there is to know of buffer `name`, if it exists.
    #[doc(alias("glIsBuffer", "glGetBufferParameteriv"))]
    pub fn buffer_info(&self, name: u32) -> Option<BufferInfo> {
        lock(&self.shared.buffers).get(name).map(|buffer| buffer.info())
    }

    /// Replaces the contents of buffer `name`, and makes it if it is new.
    #[doc(alias = "glBufferData")]
    #[track_caller]
    pub fn buffer_data<T: bytemuck::NoUninit>(
        &mut self,
        name: u32,
        data: &[T],
        usage: BufferUsage,
    ) {
        let data: &[u8] = bytemuck::cast_slice(data);
        _ = self.with_buffer("buffer_data", name, |buffer| buffer.refill(data, data.len(), usage));
    }

    /// Like [`buffer_data`](Self::buffer_data), with `size` zeroes.
    #[track_caller]
    pub fn buffer_zeroed(&mut self, name: u32, size: usize, usage: BufferUsage) {
        _ = self.with_buffer("buffer_data", name, |buffer| buffer.refill(&[], size, usage));
    }

    /// Overwrites part of a buffer, from `offset` bytes on.
    #[doc(alias = "glBufferSubData")]
    #[track_caller]
    pub fn buffer_sub_data<T: bytemuck::NoUninit>(&mut self, name: u32, offset: usize, data: &[T]) {
        let data: &[u8] = bytemuck::cast_slice(data);
        _ = self.with_buffer("buffer_sub_data", name, |buffer| {
            buffer.part_mut(offset, data.len())?.copy_from_slice(data);
            Ok(())
        });
    }

    /// Fills `out` from a buffer, from `offset` bytes on.
    ///
    /// # Errors
    /// If the buffer is mapped, or ends too soon.
    #[doc(alias = "glGetBufferSubData")]
    #[track_caller]
    pub fn get_buffer_sub_data(
        &mut self,
        name: u32,
        offset: usize,
        out: &mut [u8],
    ) -> Result<(), Misuse> {
        self.with_buffer("get_buffer_sub_data", name, |buffer| {
            out.copy_from_slice(buffer.part(offset, out.len())?);
            Ok(())
        })
    }

    /// Lends out a buffer's contents for reading and writing. Nothing can be drawn from it meanwhile.
    ///
    /// # Errors
    /// If the buffer is already mapped.
    #[doc(alias = "glMapBuffer")]
    #[track_caller]
    pub fn map_buffer(&mut self, name: u32) -> Result<MappedBuffer, Misuse> {
        let (bytes, lender) = self.with_buffer("map_buffer", name, BufferObject::map)?;
        Ok(MappedBuffer {
            name,
            range: 0..bytes.len(),
            bytes,
            lender,
            objects: self.shared.clone(),
        })
    }

    /// Like [`map_buffer`](Self::map_buffer), for `len` bytes from `offset` on. Neither call copies
    /// anything or waits for the GPU, so there is nothing to invalidate or flush.
    ///
    /// # Errors
    /// If the buffer is already mapped, or ends too soon.
    #[doc(alias("glMapBufferRange", "glFlushMappedBufferRange"))]
    #[track_caller]
    pub fn map_buffer_range(
        &mut self,
        name: u32,
        offset: usize,
        len: usize,
    ) -> Result<MappedBuffer, Misuse> {
        let (range, (bytes, lender)) = self.with_buffer("map_buffer_range", name, |buffer| {
            Ok((buffer.range(offset, len)?, buffer.map()?))
        })?;
        Ok(MappedBuffer { name, bytes, range, lender, objects: self.shared.clone() })
    }

    /// Takes a buffer's contents back.
    #[doc(alias = "glUnmapBuffer")]
    #[track_caller]
    pub fn unmap_buffer(&mut self, mut mapped: MappedBuffer) {
        if !mapped.give_back() {
            self.report("unmap_buffer", InvalidOperation, "the buffer was replaced or deleted");
        }
    }

    #[track_caller]
    fn with_buffer<T>(
        &mut self,
        call: &'static str,
        name: u32,
        run: impl FnOnce(&mut BufferObject) -> Checked<T>,
    ) -> Result<T, Misuse> {
        self.immediate(call, |gl| {
            InvalidOperation.unless(name != 0, "0 is no buffer's name")?;
            gl.shared.draw_buffered.get_or_init(|| Renderer::draw_buffered);
            run(lock(&gl.shared.buffers).slot(name)?.get_or_insert_default())
        })
    }
}
