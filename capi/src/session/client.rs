//! The client's state: array pointers, buffer bindings, and the stack that saves them.

use super::array_objects::ArrayObjects;
use super::vertex_array::{Pointer, Slot, VertexArray};
use crate::constants::*;
use crate::pointers::In;
use crate::refusal::{Checked, Refusal, require};
use crate::value::{Value, count, named, number, unsigned};
use fixedgl::Attribute::{self, *};
use fixedgl::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use fixedgl::{Context, InterleavedFormat, PixelStore, Scalar};
use std::ops::DerefMut;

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

/// A buffer's contents, which it has back when this is dropped.
pub type BufferBytes = Box<dyn DerefMut<Target = [u8]>>;

#[derive(Default)]
pub struct Client {
    pub objects: ArrayObjects,
    pub unit: usize,
    /// The first element and the count. It is kept for queries: each draw copies what it needs.
    pub lock: Option<[usize; 2]>,
    pub array_buffer: u32,
    pub pack_buffer: u32,
    pub unpack_buffer: u32,
    /// Maps either of those. `glBindBuffer` sets it, so that other programs link no mapping.
    pub map_pixels: Option<fn(&mut Context, u32) -> Checked<BufferBytes>>,
}

/// One entry of the client attribute stack.
pub struct SavedClient {
    pub arrays: Option<SavedArrays>,
    /// For packing and for unpacking, each with its buffer.
    pub pixels: Option<[(PixelStore, u32); 2]>,
}

pub struct SavedArrays {
    object: u32,
    contents: Box<VertexArray>,
    unit: usize,
    lock: Option<[usize; 2]>,
    array_buffer: u32,
}

fn unbind<'a>(bindings: impl IntoIterator<Item = &'a mut u32>, buffer: u32) {
    bindings.into_iter().filter(|binding| **binding == buffer).for_each(|binding| *binding = 0);
}

impl SavedClient {
    /// Forgets a deleted buffer.
    pub fn unbind(&mut self, buffer: u32) {
        unbind(self.pixels.iter_mut().flatten().map(|(_, binding)| binding), buffer);
        if let Some(arrays) = &mut self.arrays {
            unbind([&mut arrays.array_buffer], buffer);
            arrays.contents.unbind(buffer);
        }
    }
}

impl Client {
    pub fn save_arrays(&self) -> SavedArrays {
        let &Self { ref objects, unit, lock, array_buffer, .. } = self;
        let (object, contents) = (objects.name, objects.bound.clone());
        SavedArrays { object, contents, unit, lock, array_buffer }
    }

    /// An object that was deleted meanwhile does not come back.
    pub fn restore_arrays(&mut self, saved: SavedArrays) {
        (self.unit, self.lock, self.array_buffer) = (saved.unit, saved.lock, saved.array_buffer);
        if self.objects.bind(saved.object).is_ok() {
            self.objects.restore(saved.contents);
        }
    }

    #[inline]
    fn find(&self, is_wanted: impl Fn(&Names) -> bool) -> Option<Slot> {
        NAMES.iter().find(|names| is_wanted(names)).map(|it| Slot::of(it.attribute, self.unit))
    }

    #[inline]
    pub fn switch(&mut self, name: u32, on: bool) -> Checked {
        let slot = self.find(|names| names.switch == name);
        self.objects.bound.switch(slot.ok_or(Refusal::Because(InvalidEnum, "no such switch"))?, on);
        Ok(())
    }

    pub fn is_enabled(&self, name: u32) -> Option<bool> {
        self.find(|names| names.switch == name).map(|slot| self.objects.bound.is_enabled(slot))
    }

    /// Forgets a deleted buffer, and tells whether a vertex array object keeps it alive.
    pub fn unbind(&mut self, buffer: u32) -> bool {
        unbind([&mut self.array_buffer, &mut self.pack_buffer, &mut self.unpack_buffer], buffer);
        self.objects.delete_buffer(buffer)
    }

    pub fn get(&self, name: u32) -> Option<Value> {
        let of_array = |names: &Names| {
            let pointer = self.objects.bound.pointer(Slot::of(names.attribute, self.unit));
            Some(match Some(name) {
                asked if asked == names.size => number(pointer.size),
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
            GL_ELEMENT_ARRAY_BUFFER_BINDING => Some(unsigned(self.objects.bound.element_buffer)),
            GL_VERTEX_ARRAY_BINDING => Some(unsigned(self.objects.name)),
            GL_PIXEL_PACK_BUFFER_BINDING => Some(unsigned(self.pack_buffer)),
            GL_PIXEL_UNPACK_BUFFER_BINDING => Some(unsigned(self.unpack_buffer)),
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

    /// Checks the arguments against table 2.4 of the OpenGL 2.1 specification, and keeps them.
    #[inline(always)]
    pub fn point(
        &mut self,
        attribute: Attribute,
        size: usize,
        ty: Scalar,
        stride: usize,
        start: In<u8>,
    ) -> Checked {
        use Scalar::*;
        let wide = matches!(ty, Short | Int | HalfFloat | Float | Double);
        let (sizes, known) = match attribute {
            Position => (2..=4, wide),
            Color => (3..=4, true),
            SecondaryColor => (3..=3, true),
            Normal => (3..=3, wide || ty == Byte),
            FogCoord => (1..=1, matches!(ty, HalfFloat | Float | Double)),
            ColorIndex | EdgeFlag => (1..=1, wide && ty != HalfFloat || ty == UnsignedByte),
            _ => (1..=4, wide),
        };
        require(known, InvalidEnum, "that array cannot have that type")?;
        require(sizes.contains(&size), InvalidValue, "that array cannot have that size")?;
        self.point_slot(Slot::of(attribute, self.unit), (size, ty, false), stride, start)
    }

    #[inline]
    pub fn point_slot(
        &mut self,
        slot: Slot,
        (size, ty, normalized): (usize, Scalar, bool),
        stride: usize,
        start: In<u8>,
    ) -> Checked {
        let (buffer, size) = (self.array_buffer, size as u8);
        let allowed = self.objects.name == 0 || buffer != 0 || start.is_null();
        require(allowed, InvalidOperation, "a vertex array object's arrays must be in buffers")?;
        self.objects.bound.point(slot, Pointer { start, stride, buffer, size, ty, normalized });
        Ok(())
    }

    pub fn interleave(&mut self, format: InterleavedFormat, stride: usize, at: In<u8>) -> Checked {
        let stride = if stride == 0 { format.size() } else { stride };
        for names in &NAMES {
            let on = format.fields().any(|field| field.attribute == names.attribute);
            self.objects.bound.switch(Slot::of(names.attribute, self.unit), on);
        }
        // Null with an offset added must not pass for an address.
        let is_missing = at.is_null() && self.array_buffer == 0;
        format.fields().try_for_each(|field| {
            let start = if is_missing { at } else { at.skip(field.offset) };
            self.point(field.attribute, field.components, field.scalar, stride, start)
        })
    }

    /// The pointer that `glGetPointerv` knows by `name`.
    pub fn pointer(&self, name: u32) -> Option<In<u8>> {
        self.find(|names| names.pointer == name).map(|slot| self.objects.bound.pointer(slot).start)
    }
}
