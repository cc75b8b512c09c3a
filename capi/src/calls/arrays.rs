//! The calls that change the client's state.

use super::vertices::unit_index;
use crate::constants::*;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::{SavedClient, Session};
use fixedgl::Attribute::*;
use fixedgl::ErrorKind::{
    InvalidEnum, InvalidOperation, InvalidValue, StackOverflow, StackUnderflow,
};
use fixedgl::limits::{ATTRIB_STACK_DEPTH, TEXTURE_UNITS};
use fixedgl::{InterleavedFormat, Scalar};

/// Declares the pointer functions that take a size.
macro_rules! sized_pointers {
    ($($name:ident: $attribute:ident,)*) => {$(
        pub fn $name(&mut self, size: usize, ty: Scalar, stride: usize, at: In<u8>) -> Checked {
            self.client.point($attribute, size, ty, stride, at)
        }
    )*};
}

impl Session {
    sized_pointers! {
        vertex_pointer: Position,
        color_pointer: Color,
        secondary_color_pointer: SecondaryColor,
        tex_coord_pointer: TexCoord0,
    }

    pub fn normal_pointer(&mut self, ty: Scalar, stride: usize, at: In<u8>) -> Checked {
        self.client.point(Normal, 3, ty, stride, at)
    }

    pub fn fog_coord_pointer(&mut self, ty: Scalar, stride: usize, at: In<u8>) -> Checked {
        self.client.point(FogCoord, 1, ty, stride, at)
    }

    pub fn index_pointer(&mut self, ty: Scalar, stride: usize, at: In<u8>) -> Checked {
        self.client.point(ColorIndex, 1, ty, stride, at)
    }

    pub fn edge_flag_pointer(&mut self, stride: usize, at: In<u8>) -> Checked {
        self.client.point(EdgeFlag, 1, Scalar::UnsignedByte, stride, at)
    }

    pub fn interleaved_arrays(
        &mut self,
        format: InterleavedFormat,
        stride: usize,
        at: In<u8>,
    ) -> Checked {
        self.client.interleave(format, stride, at)
    }

    pub fn enable_client_state(&mut self, name: u32) -> Checked {
        self.client.switch(name, true)
    }

    pub fn disable_client_state(&mut self, name: u32) -> Checked {
        self.client.switch(name, false)
    }

    pub fn client_active_texture(&mut self, unit: u32) -> Checked {
        require(unit_index(unit) < TEXTURE_UNITS, InvalidEnum, "no such texture unit")?;
        self.client.unit = unit_index(unit);
        Ok(())
    }

    pub fn lock_arrays(&mut self, first: usize, count: usize) -> Checked {
        require(count > 0, InvalidValue, "there is nothing to lock")?;
        require(self.client.lock.is_none(), InvalidOperation, "the arrays are locked already")?;
        self.client.lock = Some([first, count]);
        Ok(())
    }

    pub fn unlock_arrays(&mut self) -> Checked {
        require(self.client.lock.take().is_some(), InvalidOperation, "the arrays are not locked")
    }

    pub fn get_pointerv(&mut self, name: u32, out: Out<Out<u8>>) -> Checked {
        let pointer = self.client.pointer(name).or_else(|| self.results.pointer(name));
        out.write([Out::back(pointer.or_else(|| self.debug.pointer(name)).ok_or(UNKNOWN_NAME)?)])
    }

    pub fn push_client_attrib(&mut self, mask: u32) -> Checked {
        let room = self.client_stack.len() < ATTRIB_STACK_DEPTH;
        require(room, StackOverflow, "the client attribute stack is full")?;
        let (client, state) = (&self.client, self.gl.state());
        let pixels = [(state.pack, client.pack_buffer), (state.unpack, client.unpack_buffer)];
        self.client_stack.push(SavedClient {
            arrays: (mask & GL_CLIENT_VERTEX_ARRAY_BIT != 0).then(|| client.save_arrays()),
            pixels: (mask & GL_CLIENT_PIXEL_STORE_BIT != 0).then_some(pixels),
        });
        Ok(())
    }

    pub fn pop_client_attrib(&mut self) -> Checked {
        let saved = self.client_stack.pop();
        let saved = saved.ok_or(Refusal::Because(StackUnderflow, "no attributes were pushed"))?;
        if let Some(arrays) = saved.arrays {
            self.client.restore_arrays(arrays);
            self.delete_released_buffers();
        }
        if let Some([(pack, pack_buffer), (unpack, unpack_buffer)]) = saved.pixels {
            (self.client.pack_buffer, self.client.unpack_buffer) = (pack_buffer, unpack_buffer);
            self.gl.set_pack(pack);
            self.gl.set_unpack(unpack);
        }
        Ok(())
    }
}
