//! The client's state: array pointers, buffer bindings, and the stack that saves them.

use super::value::{Value, count, named, number, unsigned};
use super::vertices::unit_index;
use crate::constants::*;
use crate::dispatch::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::pointers::{In, Out};
use crate::session::Session;
use fixedgl::Attribute::{self, *};
use fixedgl::ErrorKind::{
    InvalidEnum, InvalidOperation, InvalidValue, StackOverflow, StackUnderflow,
};
use fixedgl::limits::{ATTRIB_STACK_DEPTH, TEXTURE_UNITS};
use fixedgl::{InterleavedFormat, PixelStore, Scalar};

/// GL's names for what there is to ask of one kind of array.
struct Names {
    attribute: Attribute,
    switch: u32,
    size: Option<u32>,
    ty: Option<u32>,
    stride: u32,
    buffer: u32,
    pointer: u32,
}

macro_rules! names {
    ($($attribute:ident: $switch:ident $stride:ident $buffer:ident $pointer:ident, $size:expr, $ty:expr;)*) => {
        [$(Names {
            attribute: $attribute,
            switch: $switch,
            size: $size,
            ty: $ty,
            stride: $stride,
            buffer: $buffer,
            pointer: $pointer,
        }),*]
    };
}

const NAMES: [Names; 8] = names! {
    Position: GL_VERTEX_ARRAY GL_VERTEX_ARRAY_STRIDE GL_VERTEX_ARRAY_BUFFER_BINDING
        GL_VERTEX_ARRAY_POINTER, Some(GL_VERTEX_ARRAY_SIZE), Some(GL_VERTEX_ARRAY_TYPE);
    TexCoord0: GL_TEXTURE_COORD_ARRAY GL_TEXTURE_COORD_ARRAY_STRIDE
        GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING GL_TEXTURE_COORD_ARRAY_POINTER,
        Some(GL_TEXTURE_COORD_ARRAY_SIZE), Some(GL_TEXTURE_COORD_ARRAY_TYPE);
    Color: GL_COLOR_ARRAY GL_COLOR_ARRAY_STRIDE GL_COLOR_ARRAY_BUFFER_BINDING
        GL_COLOR_ARRAY_POINTER, Some(GL_COLOR_ARRAY_SIZE), Some(GL_COLOR_ARRAY_TYPE);
    Normal: GL_NORMAL_ARRAY GL_NORMAL_ARRAY_STRIDE GL_NORMAL_ARRAY_BUFFER_BINDING
        GL_NORMAL_ARRAY_POINTER, None, Some(GL_NORMAL_ARRAY_TYPE);
    SecondaryColor: GL_SECONDARY_COLOR_ARRAY GL_SECONDARY_COLOR_ARRAY_STRIDE
        GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING GL_SECONDARY_COLOR_ARRAY_POINTER,
        Some(GL_SECONDARY_COLOR_ARRAY_SIZE), Some(GL_SECONDARY_COLOR_ARRAY_TYPE);
    FogCoord: GL_FOG_COORD_ARRAY GL_FOG_COORD_ARRAY_STRIDE GL_FOG_COORD_ARRAY_BUFFER_BINDING
        GL_FOG_COORD_ARRAY_POINTER, None, Some(GL_FOG_COORD_ARRAY_TYPE);
    EdgeFlag: GL_EDGE_FLAG_ARRAY GL_EDGE_FLAG_ARRAY_STRIDE GL_EDGE_FLAG_ARRAY_BUFFER_BINDING
        GL_EDGE_FLAG_ARRAY_POINTER, None, None;
    ColorIndex: GL_INDEX_ARRAY GL_INDEX_ARRAY_STRIDE GL_INDEX_ARRAY_BUFFER_BINDING
        GL_INDEX_ARRAY_POINTER, None, Some(GL_INDEX_ARRAY_TYPE);
};

/// The arguments of `glVertexPointer` or a sibling, and the buffer that was bound then.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub size: usize,
    pub ty: Scalar,
    pub stride: usize,
    pub start: In<u8>,
    pub buffer: u32,
}

#[derive(Clone, Copy)]
pub struct Client {
    pointers: [Pointer; Attribute::COUNT],
    /// A bit for each attribute.
    enabled: u16,
    unit: usize,
    /// The first element and the count. It is kept for queries: each draw copies what it needs.
    lock: Option<[usize; 2]>,
    pub array_buffer: u32,
    pub element_buffer: u32,
}

/// One entry of the client attribute stack.
pub struct SavedClient {
    mask: u32,
    pub client: Client,
    pack: PixelStore,
    unpack: PixelStore,
}

impl Default for Client {
    fn default() -> Self {
        let initial = |attribute| {
            let size = match attribute {
                Normal | SecondaryColor => 3,
                FogCoord | EdgeFlag | ColorIndex => 1,
                _ => 4,
            };
            Pointer { size, ty: Scalar::Float, stride: 0, start: In::default(), buffer: 0 }
        };
        let pointers = Attribute::ALL.map(initial);
        Self { pointers, enabled: 0, unit: 0, lock: None, array_buffer: 0, element_buffer: 0 }
    }
}

impl Client {
    #[inline]
    pub fn enabled_arrays(&self) -> impl Iterator<Item = (Attribute, &Pointer)> {
        let mut rest = self.enabled;
        std::iter::from_fn(move || {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest.wrapping_sub(1);
            Attribute::ALL.get(lowest).copied().zip(self.pointers.get(lowest))
        })
    }

    /// The place of `attribute`, where `TexCoord0` stands for the active unit's coordinates.
    #[inline]
    fn index(&self, attribute: Attribute) -> usize {
        attribute as usize + if attribute == TexCoord0 { self.unit } else { 0 }
    }

    #[inline]
    fn find(&self, is_wanted: impl Fn(&Names) -> bool) -> Option<usize> {
        NAMES.iter().find(|names| is_wanted(names)).map(|names| self.index(names.attribute))
    }

    #[inline]
    pub fn switch(&mut self, name: u32, on: bool) -> Checked {
        let index = self.find(|names| names.switch == name);
        self.switch_at(index.ok_or(Refusal::Because(InvalidEnum, "no such switch"))?, on);
        Ok(())
    }

    #[inline]
    fn switch_at(&mut self, index: usize, on: bool) {
        self.enabled = self.enabled & !(1 << index) | u16::from(on) << index;
    }

    pub fn is_enabled(&self, name: u32) -> Option<bool> {
        self.find(|names| names.switch == name).map(|index| self.enabled >> index & 1 != 0)
    }

    /// Forgets a deleted buffer. An offset into it must not pass for an address afterwards.
    pub fn unbind(&mut self, buffer: u32) {
        for pointer in self.pointers.iter_mut().filter(|pointer| pointer.buffer == buffer) {
            (pointer.buffer, pointer.start) = (0, In::default());
        }
        for binding in [&mut self.array_buffer, &mut self.element_buffer] {
            if *binding == buffer {
                *binding = 0;
            }
        }
    }

    pub(super) fn get(&self, name: u32) -> Option<Value> {
        let of_array = |names: &Names| {
            let pointer = &self.pointers[self.index(names.attribute)];
            Some(match Some(name) {
                asked if asked == names.size => count(pointer.size),
                asked if asked == names.ty => named(pointer.ty),
                _ if name == names.stride => count(pointer.stride),
                _ if name == names.buffer => unsigned(pointer.buffer),
                _ => return None,
            })
        };
        match name {
            GL_CLIENT_ACTIVE_TEXTURE => Some(number(GL_TEXTURE0 + self.unit as u32)),
            GL_SELECTED_TEXTURE_COORD_SET_SGIS => Some(number(GL_TEXTURE0_SGIS + self.unit as u32)),
            GL_ARRAY_BUFFER_BINDING => Some(unsigned(self.array_buffer)),
            GL_ELEMENT_ARRAY_BUFFER_BINDING => Some(unsigned(self.element_buffer)),
            GL_ARRAY_ELEMENT_LOCK_FIRST_EXT => Some(count(self.lock.unwrap_or_default()[0])),
            GL_ARRAY_ELEMENT_LOCK_COUNT_EXT => Some(count(self.lock.unwrap_or_default()[1])),
            // The lengths that `GL_EXT_vertex_array` takes are hints, and are not kept.
            GL_VERTEX_ARRAY_COUNT_EXT
            | GL_NORMAL_ARRAY_COUNT_EXT
            | GL_COLOR_ARRAY_COUNT_EXT
            | GL_INDEX_ARRAY_COUNT_EXT
            | GL_TEXTURE_COORD_ARRAY_COUNT_EXT
            | GL_EDGE_FLAG_ARRAY_COUNT_EXT => Some(count(0)),
            _ => NAMES.iter().find_map(of_array),
        }
    }

    /// Checks the arguments against table 2.4 of the OpenGL 1.5 specification, and keeps them.
    #[inline]
    fn point(
        &mut self,
        attribute: Attribute,
        size: usize,
        ty: Scalar,
        stride: usize,
        start: In<u8>,
    ) -> Checked {
        use Scalar::*;
        let wide = matches!(ty, Short | Int | Float | Double);
        let (sizes, known) = match attribute {
            Position => (2..=4, wide),
            Color => (3..=4, true),
            SecondaryColor => (3..=3, true),
            Normal => (3..=3, wide || ty == Byte),
            FogCoord => (1..=1, matches!(ty, Float | Double)),
            ColorIndex | EdgeFlag => (1..=1, wide || ty == UnsignedByte),
            _ => (1..=4, wide),
        };
        require(known, InvalidEnum, "that array cannot have that type")?;
        require(sizes.contains(&size), InvalidValue, "that array cannot have that size")?;
        let buffer = self.array_buffer;
        self.pointers[self.index(attribute)] = Pointer { size, ty, stride, start, buffer };
        Ok(())
    }
}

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
        let (client, stride) = (&mut self.client, if stride == 0 { format.size() } else { stride });
        NAMES.iter().for_each(|names| client.switch_at(client.index(names.attribute), false));
        format.fields().try_for_each(|field| {
            client.switch_at(client.index(field.attribute), true);
            client.point(
                field.attribute,
                field.components,
                field.scalar,
                stride,
                at.skip(field.offset),
            )
        })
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
        out.write([match self.client.find(|names| names.pointer == name) {
            Some(index) => Out::back(self.client.pointers[index].start),
            None => self.results.pointer(name).ok_or(UNKNOWN_NAME)?,
        }])
    }

    pub fn push_client_attrib(&mut self, mask: u32) -> Checked {
        let room = self.client_stack.len() < ATTRIB_STACK_DEPTH;
        require(room, StackOverflow, "the client attribute stack is full")?;
        let (pack, unpack) = (self.state().pack, self.state().unpack);
        self.client_stack.push(SavedClient { mask, client: self.client, pack, unpack });
        Ok(())
    }

    pub fn pop_client_attrib(&mut self) -> Checked {
        let saved = self.client_stack.pop();
        let saved = saved.ok_or(Refusal::Because(StackUnderflow, "no attributes were pushed"))?;
        if saved.mask & GL_CLIENT_VERTEX_ARRAY_BIT != 0 {
            self.client = saved.client;
        }
        if saved.mask & GL_CLIENT_PIXEL_STORE_BIT != 0 {
            self.gl.set_pack(saved.pack);
            self.gl.set_unpack(saved.unpack);
        }
        Ok(())
    }
}
