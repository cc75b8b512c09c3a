//! What a vertex array object holds: the pointers, their switches and the buffer of indices.

use crate::pointers::In;
use fixedgl::Attribute::{self, *};
use fixedgl::limits::GENERIC_ATTRIBUTES;
use fixedgl::{Array, ArraySource, Arrays, Scalar};

/// The arguments of `glVertexPointer` or a sibling, and the buffer that was bound then.
#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    pub start: In<u8>,
    pub stride: usize,
    pub buffer: u32,
    pub size: u8,
    pub ty: Scalar,
    pub normalized: bool,
}

impl Pointer {
    /// `None` if it was never given: programs leave such arrays enabled while nothing reads them.
    #[inline]
    fn array(&self) -> Option<Array<'static>> {
        let &Self { start, stride, buffer, size, ty, normalized } = self;
        let array = match buffer {
            0 if start.is_null() => return None,
            // SAFETY: C promises an enabled array's elements to each draw that reads them.
            0 => unsafe { Array::unmeasured(start.raw(), size.into(), ty, stride) },
            name => {
                let source = ArraySource::Buffer { name, offset: start.offset() };
                Array::strided(source, size.into(), ty, stride)
            }
        };
        Some(if normalized { array.normalized() } else { array })
    }
}

/// Which of the arrays.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(usize);

impl Slot {
    /// It has a pointer of its own, which stands in for the position's while it is enabled.
    const GENERIC_0: Self = Self(Generic15 as usize + 1);
    const COUNT: usize = Self::GENERIC_0.0 + 1;

    /// That of a fixed `attribute`, where `TexCoord0` stands for the coordinates of `unit`.
    #[inline]
    pub fn of(attribute: Attribute, unit: usize) -> Self {
        Self(attribute as usize + if attribute == TexCoord0 { unit } else { 0 })
    }

    #[inline]
    pub fn generic(index: u32) -> Option<Self> {
        match index as usize {
            0 => Some(Self::GENERIC_0),
            index @ ..GENERIC_ATTRIBUTES => Some(Self(Generic1 as usize - 1 + index)),
            _ => None,
        }
    }

    #[inline]
    pub fn attribute(self) -> Attribute {
        if self == Self::GENERIC_0 { Position } else { Attribute::ALL[self.0] }
    }
}

#[derive(Clone)]
pub struct VertexArray {
    pointers: [Pointer; Slot::COUNT],
    /// A bit for each slot.
    enabled: u32,
    pub element_buffer: u32,
    /// The enabled arrays as the core takes them, unless they are `stale`.
    arrays: Arrays<'static>,
    stale: bool,
    /// Whether any pointer has come to name another buffer since this was last reset.
    pub rebound: bool,
}

impl Default for VertexArray {
    fn default() -> Self {
        let initial = |slot| {
            let size = match Slot(slot).attribute() {
                Normal | SecondaryColor => 3,
                FogCoord | EdgeFlag | ColorIndex => 1,
                _ => 4,
            };
            let start = In::default();
            Pointer { start, stride: 0, buffer: 0, size, ty: Scalar::Float, normalized: false }
        };
        let (pointers, arrays) = (std::array::from_fn(initial), Arrays::new());
        Self { pointers, enabled: 0, element_buffer: 0, arrays, stale: false, rebound: false }
    }
}

impl VertexArray {
    pub fn pointer(&self, slot: Slot) -> &Pointer {
        &self.pointers[slot.0]
    }

    #[inline]
    pub fn point(&mut self, slot: Slot, pointer: Pointer) {
        let old = std::mem::replace(&mut self.pointers[slot.0], pointer);
        self.stale |= old != pointer;
        self.rebound |= old.buffer != pointer.buffer;
    }

    pub fn is_enabled(&self, slot: Slot) -> bool {
        self.enabled >> slot.0 & 1 != 0
    }

    #[inline]
    pub fn switch(&mut self, slot: Slot, on: bool) {
        self.stale |= self.is_enabled(slot) != on;
        self.enabled = self.enabled & !(1 << slot.0) | u32::from(on) << slot.0;
    }

    /// The buffers that the pointers name, with repeats.
    pub fn vertex_buffers(&self) -> impl Iterator<Item = u32> {
        self.pointers.iter().map(|pointer| pointer.buffer).filter(|&name| name != 0)
    }

    /// Forgets a deleted buffer. An offset into it must not pass for an address afterwards.
    pub fn unbind(&mut self, buffer: u32) {
        for pointer in self.pointers.iter_mut().filter(|pointer| pointer.buffer == buffer) {
            (pointer.buffer, pointer.start) = (0, In::default());
            (self.stale, self.rebound) = (true, true);
        }
        if self.element_buffer == buffer {
            self.element_buffer = 0;
        }
    }

    /// The enabled arrays.
    #[inline]
    pub fn arrays(&mut self) -> &Arrays<'static> {
        if self.stale {
            self.refresh();
        }
        &self.arrays
    }

    fn refresh(&mut self) {
        let mut rest = self.enabled;
        if self.is_enabled(Slot::GENERIC_0) {
            rest &= !(1 << Position as u32);
        }
        self.arrays.clear();
        self.stale = false;
        while rest != 0 {
            let slot = Slot(rest.trailing_zeros() as usize);
            rest &= rest - 1;
            if let Some(array) = self.pointers[slot.0].array() {
                self.arrays.set(slot.attribute(), array);
            }
        }
    }
}
