//! Buffer objects. The core knows them by name; the bindings and the loans to C are kept here.

use crate::constants::*;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{count, named, number};
use fixedgl::BufferUsage;
use fixedgl::ErrorKind::{InvalidEnum, InvalidOperation};

impl Session {
    fn binding(&mut self, target: u32) -> Checked<&mut u32> {
        match target {
            GL_ARRAY_BUFFER => Ok(&mut self.client.array_buffer),
            GL_ELEMENT_ARRAY_BUFFER => Ok(&mut self.client.element_buffer),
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
            self.client.unbind(name);
            self.client_stack.iter_mut().for_each(|saved| saved.client.unbind(name));
            self.gl.delete_buffer(name);
            self.forget_labels(GL_BUFFER, name..=name);
        }
        Ok(())
    }

    pub fn is_buffer(&self, name: u32) -> bool {
        self.buffer_info(name).is_some()
    }

    #[inline]
    pub fn bind_buffer(&mut self, target: u32, name: u32) -> Checked {
        *self.binding(target)? = name;
        if name != 0 {
            self.gl.create_buffer(name);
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
        let known = [GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE].contains(&access);
        require(known, InvalidEnum, "no such access")?;
        let name = self.bound_buffer(target)?;
        let mut mapped = self.gl.map_buffer(name)?;
        // The bytes are on the heap, so they stay where they are.
        let pointer = Out::to(&mut mapped);
        self.group.mappings().insert(name, (mapped, access));
        Ok(pointer)
    }

    pub fn unmap_buffer(&mut self, target: u32) -> Checked<bool> {
        let name = self.bound_buffer(target)?;
        require(self.end_loan(name), InvalidOperation, "the buffer is not mapped").map(|()| true)
    }

    pub fn get_buffer_parameter(&mut self, target: u32, name: u32, out: Out<i32>) -> Checked {
        let buffer = self.bound_buffer(target)?;
        let info = self.buffer_info(buffer).unwrap_or_default();
        let value = match name {
            GL_BUFFER_SIZE => count(info.size),
            GL_BUFFER_USAGE => named(info.usage),
            GL_BUFFER_MAPPED => number(info.mapped),
            GL_BUFFER_ACCESS => {
                number(self.group.mappings().get(&buffer).map_or(GL_READ_WRITE, |loan| loan.1))
            }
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
