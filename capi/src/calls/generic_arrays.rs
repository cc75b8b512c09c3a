//! The arrays of generic vertex attributes.

use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::{Session, Slot};
use crate::value::{count, named, number, numbers, unsigned};
use fixedgl::ErrorKind::{InvalidOperation, InvalidValue};

#[inline]
fn slot(index: u32) -> Checked<Slot> {
    Slot::generic(index).ok_or(Refusal::Because(InvalidValue, "no such attribute"))
}

impl Session {
    pub fn vertex_attrib_pointer(
        &mut self,
        index: u32,
        size: usize,
        ty: fixedgl::Scalar,
        normalized: bool,
        stride: usize,
        at: In<u8>,
    ) -> Checked {
        let slot = slot(index)?;
        require((1..=4).contains(&size), InvalidValue, "that array cannot have that size")?;
        self.client.point_slot(slot, (size, ty, normalized), stride, at)
    }

    pub fn enable_vertex_attrib_array(&mut self, index: u32) -> Checked {
        slot(index).map(|slot| self.client.objects.bound.switch(slot, true))
    }

    pub fn disable_vertex_attrib_array(&mut self, index: u32) -> Checked {
        slot(index).map(|slot| self.client.objects.bound.switch(slot, false))
    }

    pub fn get_vertex_attrib<T: Scalar>(&mut self, index: u32, name: u32, out: Out<T>) -> Checked {
        let (slot, bound) = (slot(index)?, &self.client.objects.bound);
        let pointer = bound.pointer(slot);
        let value = match name {
            GL_VERTEX_ATTRIB_ARRAY_ENABLED => number(bound.is_enabled(slot)),
            GL_VERTEX_ATTRIB_ARRAY_SIZE => number(pointer.size),
            GL_VERTEX_ATTRIB_ARRAY_TYPE => named(pointer.ty),
            GL_VERTEX_ATTRIB_ARRAY_NORMALIZED => number(pointer.normalized),
            GL_VERTEX_ATTRIB_ARRAY_STRIDE => count(pointer.stride),
            GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING => unsigned(pointer.buffer),
            GL_CURRENT_VERTEX_ATTRIB => {
                require(index != 0, InvalidOperation, "attribute 0 has no current value")?;
                numbers(self.state().current.get(slot.attribute()).to_array())
            }
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn get_vertex_attrib_pointerv(&self, index: u32, name: u32, out: Out<Out<u8>>) -> Checked {
        let pointer = self.client.objects.bound.pointer(slot(index)?);
        match name {
            GL_VERTEX_ATTRIB_ARRAY_POINTER => out.write([Out::back(pointer.start)]),
            _ => Err(UNKNOWN_NAME),
        }
    }
}
