//! The GPU's side of the recorder's streams.
//!
//! There are three sets of buffers, used in turn from one rewind to the next. So no upload touches
//! what the GPU may still be reading, and nothing is reallocated or orphaned once warm.

use super::Backend;
use crate::geometry::{Layout, LayoutId, Recorder, Stream};
use crate::state::Attribute;
use glow::HasContext;
use rustc_hash::FxHashMap;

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
}

pub(super) struct Mirror {
    pub buffer: glow::Buffer,
    bytes: usize,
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
        let set = &mut self.streams.sets[self.streams.turn];
        if recorder.indices.sent < recorder.indices.len {
            // SAFETY: the context is current, and the array is its own.
            unsafe { gl.bind_vertex_array(Some(loose_array)) };
        }
        // A whole window is bound even where it starts near the stream's end.
        let window = self.capabilities.uniform_limits.window * size_of::<glam::Vec4>();
        self.tally.bytes_uploaded +=
            set.vertices.update(gl, glow::ARRAY_BUFFER, &mut recorder.vertices, 0)
                + set.indices.update(gl, glow::ELEMENT_ARRAY_BUFFER, &mut recorder.indices, 0)
                + set.objects.update(gl, glow::UNIFORM_BUFFER, &mut recorder.objects, window)
                + set.uniforms.update(gl, glow::UNIFORM_BUFFER, &mut recorder.uniforms, 0);
    }

    /// Moves on to the next set, and frees what has fallen out of use. No draw may be pending.
    pub fn next_buffers(&mut self) {
        self.streams.turn = (self.streams.turn + 1) % self.streams.sets.len();
        let gl = self.driver.enter();
        self.programs.trim(gl);
        self.residents.sweep(gl);
    }

    pub fn stream_bytes(&self) -> usize {
        self.streams.sets.iter().flat_map(Set::mirrors).map(|mirror| mirror.bytes).sum()
    }
}

impl Streams {
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: the context is current.
        let mirror = || unsafe { gl.create_buffer() }.map(|buffer| Mirror { buffer, bytes: 0 });
        let set = || {
            let (vertices, indices, objects, uniforms) =
                (mirror()?, mirror()?, mirror()?, mirror()?);
            Ok::<_, String>(Set {
                vertices,
                indices,
                objects,
                uniforms,
                arrays: Default::default(),
            })
        };
        // SAFETY: the context is current.
        let loose_array = unsafe { gl.create_vertex_array() }?;
        Ok(Self { sets: [set()?, set()?, set()?], turn: 0, loose_array })
    }

    pub fn current(&mut self) -> &mut Set {
        &mut self.sets[self.turn]
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            gl.delete_vertex_array(self.loose_array);
            for set in &self.sets {
                set.arrays.values().for_each(|&array| gl.delete_vertex_array(array));
                set.mirrors().into_iter().for_each(|mirror| gl.delete_buffer(mirror.buffer));
            }
        }
    }
}

impl Set {
    fn mirrors(&self) -> [&Mirror; 4] {
        [&self.vertices, &self.indices, &self.objects, &self.uniforms]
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

impl Mirror {
    /// Catches up with `stream`, keeping `slack` bytes past its end. Gives the bytes sent.
    fn update<T: bytemuck::Pod>(
        &mut self,
        gl: &glow::Context,
        target: u32,
        stream: &mut Stream<T>,
        slack: usize,
    ) -> usize {
        if stream.sent >= stream.len {
            return 0;
        }
        let wanted = stream.capacity_in_bytes() + slack;
        // SAFETY: the context is current, and the buffer is its own and long enough.
        unsafe {
            gl.bind_buffer(target, Some(self.buffer));
            if self.bytes != wanted {
                gl.buffer_data_size(target, wanted as i32, glow::DYNAMIC_DRAW);
                (self.bytes, stream.sent) = (wanted, 0);
            }
            let sent = std::mem::replace(&mut stream.sent, stream.len);
            let bytes: &[u8] = bytemuck::cast_slice(&stream.items()[sent..]);
            gl.buffer_sub_data_u8_slice(target, (sent * size_of::<T>()) as i32, bytes);
            bytes.len()
        }
    }
}
