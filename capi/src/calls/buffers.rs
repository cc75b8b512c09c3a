//! Buffer objects. The core knows them by name; the bindings and the loans to C are kept here.

use crate::constants::*;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{count, named, number};
use fixedgl::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use fixedgl::{BufferUsage, MappedBuffer};

const READ_AND_WRITE: u32 = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;

/// The bits that allow a buffer's contents to be wrong. Here they are right all the same.
const UNDEFINED_CONTENTS: u32 =
    GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;

/// `glMapBuffer`'s names for `glMapBufferRange`'s bits.
const ACCESSES: [(u32, u32); 3] = [
    (GL_READ_ONLY, GL_MAP_READ_BIT),
    (GL_WRITE_ONLY, GL_MAP_WRITE_BIT),
    (GL_READ_WRITE, READ_AND_WRITE),
];

// OpenGL 3.0's, which drivers answer wherever they have `glMapBufferRange`.
const GL_BUFFER_ACCESS_FLAGS: u32 = 0x911F;
const GL_BUFFER_MAP_LENGTH: u32 = 0x9120;
const GL_BUFFER_MAP_OFFSET: u32 = 0x9121;

impl Session {
    fn binding(&mut self, target: u32) -> Checked<&mut u32> {
        match target {
            GL_ARRAY_BUFFER => Ok(&mut self.client.array_buffer),
            GL_ELEMENT_ARRAY_BUFFER => Ok(&mut self.client.objects.bound.element_buffer),
            GL_PIXEL_PACK_BUFFER => Ok(&mut self.client.pack_buffer),
            GL_PIXEL_UNPACK_BUFFER => Ok(&mut self.client.unpack_buffer),
            _ => Err(Refusal::Because(InvalidEnum, "no such kind of buffer")),
        }
    }

    fn bound_buffer(&mut self, target: u32) -> Checked<u32> {
        let name = *self.binding(target)?;
        require(name != 0, InvalidOperation, "no buffer is bound").map(|()| name)
    }

    /// Takes back the contents of buffer `name`, and tells whether they were out.
    fn end_loan(&mut self, name: u32) -> bool {
        let loan = self.group.mappings().remove(&name);
        loan.map(|(mapped, _)| self.gl.unmap_buffer(mapped)).is_some()
    }

    pub fn gen_buffers(&mut self, count: usize, out: Out<u32>) -> Checked {
        out.check(count)?.write((0..count).map(|_| self.gl.gen_buffer()))
    }

    pub fn delete_buffers(&mut self, count: usize, names: In<u32>) -> Checked {
        for name in names.iter(count)?.filter(|&name| name != 0) {
            self.end_loan(name);
            self.client_stack.iter_mut().for_each(|saved| saved.unbind(name));
            if !self.client.unbind(name) {
                self.gl.delete_buffer(name);
            }
            self.forget_label(GL_BUFFER, name);
        }
        self.delete_released_buffers();
        Ok(())
    }

    pub fn is_buffer(&self, name: u32) -> bool {
        self.buffer_info(name).is_some() && !self.client.objects.is_deleted(name)
    }

    #[inline]
    pub fn bind_buffer(&mut self, target: u32, name: u32) -> Checked {
        if std::mem::replace(self.binding(target)?, name) != name && name != 0 {
            self.client.objects.revive(name);
            self.gl.create_buffer(name);
            self.client.map_pixels = Some(|gl, name| Ok(Box::new(gl.map_buffer(name)?)));
        }
        Ok(())
    }

    pub fn buffer_data(
        &mut self,
        target: u32,
        size: usize,
        data: In<u8>,
        usage: BufferUsage,
    ) -> Checked {
        let name = self.bound_buffer(target)?;
        self.end_loan(name);
        if data.is_null() {
            self.gl.buffer_zeroed(name, size, usage);
        } else {
            self.gl.buffer_data(name, data.bytes(size)?, usage);
        }
        Ok(())
    }

    pub fn buffer_sub_data(
        &mut self,
        target: u32,
        offset: usize,
        size: usize,
        data: In<u8>,
    ) -> Checked {
        let name = self.bound_buffer(target)?;
        data.bytes(size).map(|bytes| self.gl.buffer_sub_data(name, offset, bytes))
    }

    pub fn get_buffer_sub_data(
        &mut self,
        target: u32,
        offset: usize,
        size: usize,
        out: Out<u8>,
    ) -> Checked {
        let name = self.bound_buffer(target)?;
        Ok(self.gl.get_buffer_sub_data(name, offset, out.bytes(size)?)?)
    }

    pub fn map_buffer(&mut self, target: u32, access: u32) -> Checked<Out<u8>> {
        let known = ACCESSES.iter().find(|known| known.0 == access);
        let &(_, bits) = known.ok_or(Refusal::Because(InvalidEnum, "no such access"))?;
        let name = self.bound_buffer(target)?;
        let mapped = self.gl.map_buffer(name)?;
        Ok(self.lend_to_c(name, mapped, bits))
    }

    pub fn map_buffer_range(
        &mut self,
        target: u32,
        offset: usize,
        len: usize,
        bits: u32,
    ) -> Checked<Out<u8>> {
        let name = self.bound_buffer(target)?;
        let has = |any: u32| bits & any != 0;
        let known = READ_AND_WRITE | UNDEFINED_CONTENTS | GL_MAP_FLUSH_EXPLICIT_BIT;
        require(len > 0, InvalidOperation, "there is nothing to map")?;
        require(!has(!known), InvalidValue, "no such access")?;
        require(has(READ_AND_WRITE), InvalidOperation, "it is for neither reading nor writing")?;
        let readable = !has(GL_MAP_READ_BIT) || !has(UNDEFINED_CONTENTS);
        require(readable, InvalidOperation, "such a range cannot be read")?;
        let flushable = has(GL_MAP_WRITE_BIT) || !has(GL_MAP_FLUSH_EXPLICIT_BIT);
        require(flushable, InvalidOperation, "only what is written can be flushed")?;
        let mapped = self.gl.map_buffer_range(name, offset, len)?;
        Ok(self.lend_to_c(name, mapped, bits))
    }

    fn lend_to_c(&mut self, name: u32, mut mapped: MappedBuffer, bits: u32) -> Out<u8> {
        // The bytes are on the heap, so they stay where they are.
        let pointer = Out::to(&mut mapped);
        self.group.mappings().insert(name, (mapped, bits));
        pointer
    }

    /// C writes the buffer itself, so only the checks are left.
    pub fn flush_mapped_buffer_range(&mut self, target: u32, offset: usize, len: usize) -> Checked {
        let name = self.bound_buffer(target)?;
        let (bits, _, mapped) = self.loan(name);
        let explicit = bits & GL_MAP_FLUSH_EXPLICIT_BIT != 0;
        require(explicit, InvalidOperation, "the buffer is not mapped for explicit flushes")?;
        require(offset.saturating_add(len) <= mapped, InvalidValue, "past the mapped range's end")
    }

    /// The access bits, offset and length that buffer `name` is mapped with, or zeroes.
    fn loan(&self, name: u32) -> (u32, usize, usize) {
        let mappings = self.group.mappings();
        let loan = mappings.get(&name);
        loan.map(|(mapped, bits)| (*bits, mapped.range().start, mapped.range().len()))
            .unwrap_or_default()
    }

    pub fn unmap_buffer(&mut self, target: u32) -> Checked<bool> {
        let name = self.bound_buffer(target)?;
        require(self.end_loan(name), InvalidOperation, "the buffer is not mapped").map(|()| true)
    }

    pub fn get_buffer_parameter(&mut self, target: u32, name: u32, out: Out<i32>) -> Checked {
        let buffer = self.bound_buffer(target)?;
        let info = self.buffer_info(buffer).unwrap_or_default();
        let (bits, offset, len) = self.loan(buffer);
        let value = match name {
            GL_BUFFER_SIZE => count(info.size),
            GL_BUFFER_USAGE => named(info.usage),
            GL_BUFFER_MAPPED => number(info.mapped),
            GL_BUFFER_ACCESS => {
                let known = ACCESSES.iter().find(|known| known.1 == bits & READ_AND_WRITE);
                number(known.map_or(GL_READ_WRITE, |known| known.0))
            }
            GL_BUFFER_ACCESS_FLAGS => number(bits),
            GL_BUFFER_MAP_OFFSET => count(offset),
            GL_BUFFER_MAP_LENGTH => count(len),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn get_buffer_pointerv(&mut self, target: u32, name: u32, out: Out<Out<u8>>) -> Checked {
        require(name == GL_BUFFER_MAP_POINTER, InvalidEnum, "no such parameter")?;
        let buffer = self.bound_buffer(target)?;
        let pointer = self.group.mappings().get_mut(&buffer).map(|loan| Out::to(&mut loan.0));
        out.write([pointer.unwrap_or_default()])
    }
}
