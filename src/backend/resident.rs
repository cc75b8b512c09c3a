//! GPU copies of meshes, baked lists and buffer objects, and the vertex arrays that read them.
//!
//! Each copy is filed under its [`Store`]'s identity, and is freed by the first sweep after that ends.
//! A converted one also goes once it is unused from one sweep to the next.

use super::driver::exhausted;
use super::recording::Pointer;
use super::vertex_arrays::point;
use crate::geometry::{Format, Identity, Shape, Store};
use crate::vocabulary::{Checked, assign, check_room_for};
use glow::HasContext;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Residents {
    /// By the address of their store.
    copies: FxHashMap<usize, Copies>,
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
    /// A column, by its offset, stride, format and count, and the bits of a scale that fades it.
    Converted((usize, usize, Format, usize), Option<u32>),
}

impl CopyKind {
    fn target(self) -> u32 {
        match self {
            Self::Indices | Self::Assembled(_) => glow::ELEMENT_ARRAY_BUFFER,
            Self::Vertices | Self::Converted(..) => glow::ARRAY_BUFFER,
        }
    }

    fn is_faded(self) -> bool {
        matches!(self, Self::Converted(_, Some(_)))
    }
}

struct Copies {
    identity: Identity,
    /// How many of the store's patches they have.
    patches: usize,
    kinds: FxHashMap<CopyKind, GpuCopy>,
}

struct GpuCopy {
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
        let copy = self.copies.get_mut(&store.address())?.kinds.get_mut(&kind)?;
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
        let (target, spare) = (kind.target(), self.spare.pop_if(|_| kind.is_faded()));
        let usage = if kind.is_faded() { glow::DYNAMIC_DRAW } else { glow::STATIC_DRAW };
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
        let none = || Copies {
            identity: store.identity(),
            patches: store.patches().len(),
            kinds: Default::default(),
        };
        let copy = GpuCopy { buffer, bytes: bytes.len(), used: true };
        self.copies.entry(store.address()).or_insert_with(none).kinds.insert(kind, copy);
        Ok(buffer)
    }

    pub fn is_behind(&self, store: &Store) -> bool {
        self.copies.get(&store.address()).is_some_and(|it| it.patches < store.patches().len())
    }

    /// Gives the copies of `store` its new patches, and counts the bytes. No draw may be pending,
    /// and the loose vertex array must be bound.
    pub fn patch(&mut self, gl: &glow::Context, store: &Store) -> usize {
        let Some(copies) = self.copies.get_mut(&store.address()) else { return 0 };
        let new = &store.patches()[std::mem::replace(&mut copies.patches, store.patches().len())..];
        let converted = copies.kinds.extract_if(|kind, _| matches!(kind, CopyKind::Converted(..)));
        let freed = converted.map(|(_, copy)| copy.buffer).collect();
        for (kind, copy) in &copies.kinds {
            // SAFETY: the context is current, and the buffer is its own and as long as the store.
            unsafe {
                gl.bind_buffer(kind.target(), Some(copy.buffer));
                for range in new {
                    gl.buffer_sub_data_u8_slice(
                        kind.target(),
                        range.start as i32,
                        &store.bytes()[range.clone()],
                    );
                }
            }
        }
        let bytes = copies.kinds.len() * new.iter().map(|range| range.len()).sum::<usize>();
        self.free(gl, freed);
        bytes
    }

    /// The vertex array with these pointers, if they are worth one, and whether it already has the
    /// copy of `indices`. If not, the caller must bind that. A new array is left bound.
    #[inline]
    pub fn array(
        &mut self,
        gl: &glow::Context,
        pointers: &[Pointer],
        indices: Option<Option<glow::Buffer>>,
    ) -> Option<(glow::VertexArray, bool)> {
        let first = pointers.first()?.buffer.filter(|_| pointers.iter().all(|it| it.is_lasting))?;
        if let Some((array, held)) = self.arrays.get_mut(pointers) {
            return Some((
                *array,
                indices.is_some_and(|copy| !assign(held, copy) && copy.is_some()),
            ));
        }
        // SAFETY: the context is current, and the objects are its own.
        (self.arrays.len() < VERTEX_ARRAYS).then(|| unsafe {
            let array = gl.create_vertex_array().ok()?;
            gl.bind_vertex_array(Some(array));
            point(gl, pointers.iter().copied(), first, 0);
            self.arrays.insert(pointers.into(), (array, indices.flatten()));
            Some((array, false))
        })?
    }

    #[inline]
    pub fn needs_sweep(&self) -> bool {
        self.unswept > SWEEP_BYTES
    }

    /// Frees what has fallen out of use. No draw may be pending.
    pub fn sweep(&mut self, gl: &glow::Context) {
        self.unswept = 0;
        let mut freed: FxHashSet<_> = self.spare.drain(..).collect();
        self.copies.retain(|_, Copies { identity, kinds, .. }| {
            if identity.is_gone() {
                freed.extend(kinds.drain().map(|(_, copy)| copy.buffer));
            }
            let is_idle = |kind: &CopyKind, copy: &mut GpuCopy| {
                matches!(kind, CopyKind::Converted(..)) && !std::mem::take(&mut copy.used)
            };
            for (kind, GpuCopy { buffer, .. }) in kinds.extract_if(is_idle) {
                if kind.is_faded() { self.spare.push(buffer) } else { _ = freed.insert(buffer) }
            }
            !kinds.is_empty()
        });
        self.free(gl, freed);
    }

    fn free(&mut self, gl: &glow::Context, freed: FxHashSet<glow::Buffer>) {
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
        let copies = self.copies.drain().flat_map(|(_, copies)| copies.kinds.into_values());
        for buffer in copies.map(|copy| copy.buffer).chain(self.spare.drain(..)) {
            // SAFETY: the context is current, and the buffer is its own.
            unsafe { gl.delete_buffer(buffer) };
        }
    }
}
