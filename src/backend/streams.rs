//! The GPU's side of the streams.
//!
//! Mapped buffers come in three sets that are each guarded by a fence. A rewind stays with
//! the same set if the GPU is done with it, since that one is in the cache, and else takes the next.
//! Without buffer storage there is one set, and a rewind after each submission.

use super::mirror::Mirror;
use super::recording::Recording;
use super::vertex_arrays::{point, stream_pointers};
use crate::geometry::{Layout, LayoutId};
use crate::vocabulary::Features;
use glow::HasContext;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::mem::take;

const USUAL_LAYOUTS: usize = 28;

pub(super) struct Streams {
    sets: [Set; 3],
    turn: usize,
    /// A mapping that fails ends this.
    pub is_mapped: bool,
    maps_for_reading: bool,
    /// For draws whose pointers are not worth an array of their own, and for uploading indices.
    pub loose_array: glow::VertexArray,
    pub loose_locations: u64,
}

pub(super) struct Set {
    pub vertices: Mirror,
    pub indices: Mirror,
    pub objects: Mirror,
    pub uniforms: Mirror,
    arrays: FxHashMap<LayoutId, glow::VertexArray>,
    /// Passes once the GPU has done with this set's last turn.
    last_read: Option<glow::Fence>,
}

impl Streams {
    pub fn new(gl: &glow::Context, features: &Features) -> Result<Self, String> {
        // A whole window is bound even where it starts near the stream's end.
        let window = features.object_window * size_of::<glam::Vec4>();
        let set = || {
            Ok::<_, String>(Set {
                vertices: Mirror::new(gl, glow::ARRAY_BUFFER, 0)?,
                indices: Mirror::new(gl, glow::ELEMENT_ARRAY_BUFFER, 0)?,
                objects: Mirror::new(gl, glow::UNIFORM_BUFFER, window)?,
                uniforms: Mirror::new(gl, glow::UNIFORM_BUFFER, 0)?,
                // A set may first be needed in any frame, and a warm one allocates nothing.
                arrays: FxHashMap::with_capacity_and_hasher(USUAL_LAYOUTS, FxBuildHasher),
                last_read: None,
            })
        };
        // SAFETY: the context is current.
        let loose_array = unsafe { gl.create_vertex_array() }?;
        let sets = [set()?, set()?, set()?];
        Ok(Self {
            sets,
            turn: 0,
            is_mapped: features.persistent_maps,
            maps_for_reading: features.quirks.maps_plain_memory,
            loose_array,
            loose_locations: 0,
        })
    }

    #[inline]
    pub fn current(&mut self) -> &mut Set {
        &mut self.sets[self.turn]
    }

    /// Sends the GPU what it lacks, and counts the bytes. Unless the streams are mapped, the loose
    /// array must be bound.
    pub fn upload(&mut self, gl: &glow::Context, recording: &mut Recording) -> usize {
        let set = self.current();
        let bytes = set.vertices.update(gl, &mut recording.vertices)
            + set.indices.update(gl, &mut recording.indices)
            + set.objects.update(gl, &mut recording.objects)
            + set.uniforms.update(gl, &mut recording.uniforms);
        set.forget_stale_arrays(gl);
        bytes
    }

    /// Starts the streams afresh. No draw may be pending, and the loose array must be bound.
    pub fn rewind(&mut self, gl: &glow::Context, recording: &mut Recording) {
        if self.is_mapped {
            self.take_next_set(gl);
            let (reads, set) = (self.maps_for_reading, self.current());
            let mapped = set.vertices.map(gl, &mut recording.vertices, reads)
                && set.indices.map(gl, &mut recording.indices, reads)
                && set.objects.map(gl, &mut recording.objects, reads)
                && set.uniforms.map(gl, &mut recording.uniforms, reads);
            set.forget_stale_arrays(gl);
            self.is_mapped = mapped;
        }
        if !self.is_mapped {
            recording.vertices.rewind_on_heap();
            recording.indices.rewind_on_heap();
            recording.objects.rewind_on_heap();
            recording.uniforms.rewind_on_heap();
        }
    }

    /// Notes that nothing more is drawn from the streams until they are rewound.
    pub fn retire(&mut self, gl: &glow::Context) {
        if self.is_mapped && self.current().last_read.is_none() {
            // The driver orders its own copies, but knows nothing of writes to mapped memory.
            // SAFETY: the context is current.
            self.current().last_read =
                unsafe { gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) }.ok();
        }
    }

    fn take_next_set(&mut self, gl: &glow::Context) {
        self.retire(gl);
        // SAFETY: the context is current, and the fences are its own.
        unsafe {
            let is_busy = |fence, flags, time| {
                gl.client_wait_sync(fence, flags, time) == glow::TIMEOUT_EXPIRED
            };
            if self.current().last_read.is_some_and(|fence| is_busy(fence, 0, 0)) {
                self.turn = (self.turn + 1) % self.sets.len();
                if let Some(fence) = self.current().last_read {
                    while is_busy(fence, glow::SYNC_FLUSH_COMMANDS_BIT, i32::MAX) {}
                }
            }
            self.current().last_read.take().into_iter().for_each(|fence| gl.delete_sync(fence));
        }
    }

    pub fn bytes(&self) -> usize {
        self.sets.iter().flat_map(Set::mirrors).map(|mirror| mirror.bytes).sum()
    }

    pub fn vertex_arrays(&self) -> impl Iterator<Item = glow::VertexArray> {
        self.sets.iter().flat_map(|set| set.arrays.values().copied()).chain([self.loose_array])
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            for set in &self.sets {
                set.last_read.into_iter().for_each(|fence| gl.delete_sync(fence));
                set.mirrors().into_iter().for_each(|mirror| gl.delete_buffer(mirror.buffer));
            }
        }
    }
}

impl Set {
    fn mirrors(&self) -> [&Mirror; 4] {
        [&self.vertices, &self.indices, &self.objects, &self.uniforms]
    }

    fn forget_stale_arrays(&mut self, gl: &glow::Context) {
        if take(&mut self.vertices.replaced) | take(&mut self.indices.replaced) {
            // SAFETY: the context is current, and the arrays are its own.
            self.arrays.drain().for_each(|(_, array)| unsafe { gl.delete_vertex_array(array) });
        }
    }

    /// The vertex array that reads this set's buffers in a layout. A new one is left bound.
    #[inline]
    pub fn array(
        &mut self,
        gl: &glow::Context,
        id @ (attributes, wide): LayoutId,
    ) -> Option<glow::VertexArray> {
        if let Some(&array) = self.arrays.get(&id) {
            return Some(array);
        }
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            let array = gl.create_vertex_array().ok()?;
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices.buffer));
            point(gl, stream_pointers(&Layout::new(attributes, wide)), self.vertices.buffer, 0);
            self.arrays.insert(id, array);
            Some(array)
        }
    }
}
