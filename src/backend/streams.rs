//! The GPU's side of the recorder's streams.
//!
//! There are three sets of buffers, used in turn from one rewind to the next. So nothing touches
//! what the GPU may still be reading, and nothing is reallocated or orphaned once warm.

use super::mirror::Mirror;
use super::{Backend, Features};
use crate::geometry::{Layout, LayoutId, Recorder};
use crate::state::Attribute;
use glow::HasContext;
use rustc_hash::FxHashMap;
use std::mem::take;

pub(super) struct Streams {
    sets: [Set; 3],
    turn: usize,
    /// For resident draws, which point it wherever they need, and for uploading indices.
    pub loose_array: glow::VertexArray,
}

pub(super) struct Set {
    vertices: Mirror,
    pub indices: Mirror,
    pub objects: Mirror,
    pub uniforms: Mirror,
    arrays: FxHashMap<LayoutId, glow::VertexArray>,
    /// Passes once the GPU has done with this set's last turn.
    last_read: Option<glow::Fence>,
}

/// Where the shader finds a slot of a [`Layout`]. The position itself is at 0, so its slot, which
/// holds w, comes after all the others.
pub(crate) fn slot_location(attribute: Attribute) -> u32 {
    if attribute == Attribute::Position { Attribute::COUNT as u32 } else { attribute as u32 }
}

impl Backend {
    /// Sends the GPU what it lacks of the streams.
    pub fn upload(&mut self, recorder: &mut Recorder) {
        let (gl, loose_array) = (self.driver.enter(), self.streams.loose_array);
        let set = self.streams.current();
        // SAFETY: the context is current, and the array is its own.
        unsafe { gl.bind_vertex_array(Some(loose_array)) };
        self.tally.bytes_uploaded += set.vertices.update(gl, &mut recorder.vertices)
            + set.indices.update(gl, &mut recorder.indices)
            + set.objects.update(gl, &mut recorder.objects)
            + set.uniforms.update(gl, &mut recorder.uniforms);
        set.forget_stale_arrays(gl);
    }

    /// Rewinds `recorder` into the next set, and frees what has fallen out of use. No draw may be
    /// pending.
    pub fn rewind(&mut self, recorder: &mut Recorder) {
        let gl = self.driver.enter();
        self.programs.trim(gl);
        self.residents.sweep(gl);

        let loose_array = self.streams.loose_array;
        recorder.rewind();
        // SAFETY: the context is current, and the fences and the array are its own.
        unsafe {
            // The driver orders its own copies, but knows nothing of writes to mapped memory.
            if self.capabilities.features.persistent_maps {
                self.streams.current().last_read =
                    gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
            }
            self.streams.turn = (self.streams.turn + 1) % self.streams.sets.len();
            if let Some(fence) = self.streams.current().last_read.take() {
                let wait = || gl.client_wait_sync(fence, glow::SYNC_FLUSH_COMMANDS_BIT, i32::MAX);
                while wait() == glow::TIMEOUT_EXPIRED {}
                gl.delete_sync(fence);
            }
            gl.bind_vertex_array(Some(loose_array));
        }
        let set = self.streams.current();
        set.vertices.take_turn(gl, &mut recorder.vertices);
        set.indices.take_turn(gl, &mut recorder.indices);
        set.objects.take_turn(gl, &mut recorder.objects);
        set.uniforms.take_turn(gl, &mut recorder.uniforms);
    }

    pub fn stream_bytes(&self) -> usize {
        self.streams.sets.iter().flat_map(Set::mirrors).map(Mirror::bytes).sum()
    }
}

impl Streams {
    pub fn new(gl: &glow::Context, features: &Features) -> Result<Self, String> {
        // A whole window is bound even where it starts near the stream's end.
        let window = features.object_window * size_of::<glam::Vec4>();
        let persistent = features.persistent_maps;
        let set = || {
            Ok::<_, String>(Set {
                vertices: Mirror::new(gl, glow::ARRAY_BUFFER, 0, persistent)?,
                indices: Mirror::new(gl, glow::ELEMENT_ARRAY_BUFFER, 0, persistent)?,
                objects: Mirror::new(gl, glow::UNIFORM_BUFFER, window, persistent)?,
                uniforms: Mirror::new(gl, glow::UNIFORM_BUFFER, 0, persistent)?,
                arrays: Default::default(),
                last_read: None,
            })
        };
        // SAFETY: the context is current.
        let loose_array = unsafe { gl.create_vertex_array() }?;
        Ok(Self { sets: [set()?, set()?, set()?], turn: 0, loose_array })
    }

    pub fn current(&mut self) -> &mut Set {
        &mut self.sets[self.turn]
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

    /// Binds the vertex array that reads this set's buffers in a layout.
    pub fn bind_array(&mut self, gl: &glow::Context, id @ (attributes, wide): LayoutId) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            if let Some(&array) = self.arrays.get(&id) {
                return gl.bind_vertex_array(Some(array));
            }
            let array = gl.create_vertex_array().ok();
            self.arrays.extend(array.map(|array| (id, array)));
            gl.bind_vertex_array(array);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.buffer));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices.buffer));
            let layout = Layout::new(attributes, wide);
            let slots =
                layout.slots().iter().map(|at| (slot_location(at.attribute), at.offset, at.width));
            for (location, offset, width) in slots.chain([(0, 0, 4)]) {
                let (stride, offset) = (4 * layout.stride as i32, 4 * i32::from(offset));
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    width.into(),
                    glow::FLOAT,
                    false,
                    stride,
                    offset,
                );
            }
        }
    }
}
