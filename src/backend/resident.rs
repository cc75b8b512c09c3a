//! GPU copies of meshes, baked lists and buffer objects, and the vertex arrays that read them.
//!
//! Each copy is filed under its [`Store`]'s identity, and is freed by the first sweep after that ends.

use super::driver::exhausted;
use super::recording::Pointer;
use super::vertex_arrays::point;
use crate::geometry::{Format, Identity, Shape, Store};
use crate::vocabulary::{Checked, check_room_for};
use glow::HasContext;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Residents {
    copies: FxHashMap<(usize, CopyKind), GpuCopy>,
    /// Each with the copy that it has for indices, if it has one.
    arrays: FxHashMap<Box<[Pointer]>, (glow::VertexArray, Option<glow::Buffer>)>,
    /// Buffers whose faded colours went unused for a frame. The next frame's can have them.
    spare: Vec<glow::Buffer>,
    /// What was added since the last sweep, in bytes.
    unswept: usize,
}

/// What a copy holds of its store.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CopyKind {
    Vertices,
    /// The same bytes: WebGL keeps buffers of indices apart.
    Indices,
    /// A geometry's parts, broken down.
    Assembled(Shape),
    /// Some colours, by their offset, stride, format and count, at a scale given by its bits.
    Faded((usize, usize, Format, usize), u32),
}

struct GpuCopy {
    identity: Identity,
    buffer: glow::Buffer,
    bytes: usize,
    /// Whether it was asked for since the last sweep.
    used: bool,
}

/// A program that never ends a frame still gets a sweep after this many new bytes.
const SWEEP_BYTES: usize = 64 << 20;
/// What a driver's record of an object is taken to weigh.
const OBJECT_BYTES: usize = 4 << 10;
const VERTEX_ARRAYS: usize = 1 << 14;

impl Residents {
    /// A copy and its size, if there is one.
    #[inline]
    pub fn find(&mut self, store: &Store, kind: CopyKind) -> Option<(glow::Buffer, usize)> {
        let copy = self.copies.get_mut(&(store.address(), kind))?;
        copy.used = true;
        Some((copy.buffer, copy.bytes))
    }

    /// Makes a copy that holds `bytes`. The loose vertex array must be bound.
    pub fn add(
        &mut self,
        gl: &glow::Context,
        store: &Store,
        kind: CopyKind,
        bytes: &[u8],
    ) -> Checked<glow::Buffer> {
        let (target, usage, spare) = match kind {
            CopyKind::Vertices => (glow::ARRAY_BUFFER, glow::STATIC_DRAW, None),
            CopyKind::Indices | CopyKind::Assembled(_) => {
                (glow::ELEMENT_ARRAY_BUFFER, glow::STATIC_DRAW, None)
            }
            CopyKind::Faded(..) => (glow::ARRAY_BUFFER, glow::DYNAMIC_DRAW, self.spare.pop()),
        };
        // A draw from a buffer that the driver had no room for could read anything.
        check_room_for(bytes.len())?;
        // SAFETY: the context is current, and the buffer is its own.
        let buffer = unsafe {
            let buffer = spare.map_or_else(|| gl.create_buffer(), Ok).map_err(exhausted)?;
            gl.bind_buffer(target, Some(buffer));
            gl.buffer_data_u8_slice(target, bytes, usage);
            buffer
        };
        self.unswept += bytes.len() + OBJECT_BYTES;
        let copy = GpuCopy { identity: store.identity(), buffer, bytes: bytes.len(), used: true };
        self.copies.insert((store.address(), kind), copy);
        Ok(buffer)
    }

    /// The vertex array with these pointers, if they are worth one. A new one is left bound.
    #[inline]
    pub fn array(
        &mut self,
        gl: &glow::Context,
        pointers: &[Pointer],
    ) -> Option<&mut (glow::VertexArray, Option<glow::Buffer>)> {
        let first = pointers
            .first()?
            .buffer
            .filter(|_| pointers.iter().all(|pointer| pointer.is_lasting))?;
        if !self.arrays.contains_key(pointers) && self.arrays.len() < VERTEX_ARRAYS {
            // SAFETY: the context is current, and the objects are its own.
            unsafe {
                let array = gl.create_vertex_array().ok()?;
                gl.bind_vertex_array(Some(array));
                point(gl, pointers.iter().copied(), first, 0);
                self.arrays.insert(pointers.into(), (array, None));
            }
        }
        self.arrays.get_mut(pointers)
    }

    #[inline]
    pub fn needs_sweep(&self) -> bool {
        self.unswept > SWEEP_BYTES
    }

    /// Frees what has fallen out of use. No draw may be pending.
    pub fn sweep(&mut self, gl: &glow::Context) {
        self.unswept = 0;
        let mut freed: FxHashSet<_> = self.spare.drain(..).collect();
        self.copies.retain(|(_, kind), copy| {
            let idle = !std::mem::take(&mut copy.used) && matches!(kind, CopyKind::Faded(..));
            match (copy.identity.is_gone(), idle) {
                (true, _) => _ = freed.insert(copy.buffer),
                (false, true) => self.spare.push(copy.buffer),
                (false, false) => return true,
            }
            false
        });
        if freed.is_empty() {
            return;
        }
        let is_freed = |buffer: Option<glow::Buffer>| buffer.is_some_and(|it| freed.contains(&it));
        let stale = self.arrays.extract_if(|pointers, (_, indices)| {
            is_freed(*indices) || pointers.iter().any(|pointer| is_freed(pointer.buffer))
        });
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            stale.for_each(|(_, (array, _))| gl.delete_vertex_array(array));
            freed.iter().for_each(|&buffer| gl.delete_buffer(buffer));
        }
    }

    pub fn vertex_arrays(&self) -> impl Iterator<Item = glow::VertexArray> {
        self.arrays.values().map(|array| array.0)
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        for buffer in self.copies.drain().map(|(_, copy)| copy.buffer).chain(self.spare.drain(..)) {
            // SAFETY: the context is current, and the buffer is its own.
            unsafe { gl.delete_buffer(buffer) };
        }
    }
}
