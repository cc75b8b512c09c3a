//! The client's state: array pointers, buffer bindings, and the stack that saves them.

use crate::constants::*;
use crate::pointers::In;
use crate::refusal::{Checked, Refusal, require};
use crate::value::{Value, count, named, number, unsigned};
use fixedgl::Attribute::{self, *};
use fixedgl::ErrorKind::{InvalidEnum, InvalidValue};
use fixedgl::{Array, ArraySource, Arrays, InterleavedFormat, PixelStore, Scalar};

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
    pub unit: usize,
    /// The first element and the count. It is kept for queries: each draw copies what it needs.
    pub lock: Option<[usize; 2]>,
    pub array_buffer: u32,
    pub element_buffer: u32,
    pub pack_buffer: u32,
    pub unpack_buffer: u32,
}

/// One entry of the client attribute stack.
pub struct SavedClient {
    pub mask: u32,
    pub client: Client,
    pub pack: PixelStore,
    pub unpack: PixelStore,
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
        Self {
            pointers,
            enabled: 0,
            unit: 0,
            lock: None,
            array_buffer: 0,
            element_buffer: 0,
            pack_buffer: 0,
            unpack_buffer: 0,
        }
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
        for binding in [
            &mut self.array_buffer,
            &mut self.element_buffer,
            &mut self.pack_buffer,
            &mut self.unpack_buffer,
        ] {
            if *binding == buffer {
                *binding = 0;
            }
        }
    }

    pub fn get(&self, name: u32) -> Option<Value> {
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

    /// Checks the arguments against table 2.4 of the OpenGL 1.5 specification, and keeps them.
    #[inline]
    pub fn point(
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

    pub fn interleave(&mut self, format: InterleavedFormat, stride: usize, at: In<u8>) -> Checked {
        let stride = if stride == 0 { format.size() } else { stride };
        NAMES.iter().for_each(|names| self.switch_at(self.index(names.attribute), false));
        format.fields().try_for_each(|field| {
            self.switch_at(self.index(field.attribute), true);
            self.point(
                field.attribute,
                field.components,
                field.scalar,
                stride,
                at.skip(field.offset),
            )
        })
    }

    /// The pointer that `glGetPointerv` knows by `name`.
    pub fn pointer(&self, name: u32) -> Option<In<u8>> {
        self.find(|names| names.pointer == name).map(|index| self.pointers[index].start)
    }

    /// Fills `arrays` with the enabled ones, each `count` elements long. An array that was never
    /// given is left out: programs leave such arrays enabled while nothing reads them.
    #[inline]
    pub fn lend(&self, arrays: &mut Arrays, count: usize) -> Checked {
        for (attribute, array) in self.enabled_arrays() {
            let source = if array.buffer != 0 {
                ArraySource::Buffer { name: array.buffer, offset: array.start.offset() }
            } else if array.start.is_null() {
                continue;
            } else {
                let element = array.size * array.ty.size();
                let stride = if array.stride == 0 { element } else { array.stride };
                let end = |last: usize| last.saturating_mul(stride).saturating_add(element);
                ArraySource::Client(array.start.bytes(count.checked_sub(1).map_or(0, end))?)
            };
            arrays.set(attribute, Array::strided(source, array.size, array.ty, array.stride));
        }
        Ok(())
    }
}
